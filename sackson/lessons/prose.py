"""The lessons' prose: paragraphs and lists, with **bold**, *italic* and `code`."""

import re
from collections.abc import Iterator

from sackson.markup import Markup, join, tag

_INLINE = re.compile(r"(`[^`]+`|\*\*[^*]+\*\*|\*[^*]+\*)")


def html(text: str) -> Markup:
    return join(
        tag("ul", (tag("li", _inline(item)) for item in items)) if is_list else tag("p", _inline(items[0]))
        for is_list, items in _paragraphs(text)
    )


def plain(text: str) -> str:
    lines = ["- " * is_list + item for is_list, items in _paragraphs(text) for item in items]
    return _INLINE.sub(lambda found: found[0].strip("*`"), "\n".join(lines))


def _paragraphs(text: str) -> list[tuple[bool, list[str]]]:
    """A blank line ends a paragraph, and a list is a paragraph whose items begin with a dash."""
    found = []
    for paragraph in filter(None, map(str.strip, re.split(r"\n\s*\n", text))):
        is_list = paragraph.startswith("- ")
        items = re.split(r"(?:^|\n)\s*- ", paragraph)[1:] if is_list else [paragraph]
        found.append((is_list, [" ".join(item.split()) for item in items]))
    return found


def _inline(text: str) -> Iterator[str]:
    for index, part in enumerate(_INLINE.split(text)):
        name = "code" if part[:1] == "`" else "b" if part[:2] == "**" else "i"
        yield tag(name, part.strip(part[0])) if index % 2 else part
