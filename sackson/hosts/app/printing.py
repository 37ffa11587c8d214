"""The app's pages for paper: the groups' diaries, and the controls that go above anything that is to be printed."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from sackson import classroom
from sackson.classroom.classes import Class
from sackson.markup import Markup, tag
from sackson.paper.document import SIZES, document, size_called

_CONTROLS = """
.app-print { display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: 8px 16px; }
.app-print { padding-top: 14px; font: 16px system-ui, sans-serif; }
.app-print button { min-height: 44px; padding: 0 24px; font: inherit; }
.app-print :is(a, b) { padding: 12px 4px; }
@media print { .app-print { display: none; } }
"""


def with_controls(page: str, query: str, size: str) -> str:
    """A document of `sackson.paper`, with a Print button and a link for each other size of paper."""
    asked = [(name, value) for name, value in parse_qsl(query) if name != "size"]
    sizes = [
        tag("b", name) if name == size else tag("a", name, href=f"?{urlencode([*asked, ('size', name)])}")
        for name in SIZES
    ]
    controls = tag("p", tag("button", "Print", onclick="print()"), "Paper:", sizes, class_="app-print")
    return page.replace("<main>", f"<main>{tag('style', Markup(_CONTROLS))}{controls}", 1)


def diaries(course: Class, drawn: Sequence[Markup], size: str) -> str:
    """Each begins a leaf."""
    title = " · ".join(dict.fromkeys([course.title, course.fit.now.title]))
    bodies = drawn or [tag("p", "No group has kept a version yet.")]
    leaves = [tag("div", tag("h1", title), body, class_="leaf pt-leaf") for body in bodies]
    return document(f"{title}: the groups’ diaries", size_called(size), "paper", tag("style", Markup(_style())), leaves)


@cache
def _style() -> str:
    files = Path(classroom.__file__).with_name("static") / "findings.css", Path(__file__).with_name("diary.css")
    return "\n".join(file.read_text(encoding="utf-8") for file in files)
