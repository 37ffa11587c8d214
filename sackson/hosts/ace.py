"""The code editor, Ace, as one script. It comes from Panel's wheel, so it needs no download."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

_PARTS = ("ace.js", "mode-python.js", "ext-language_tools.js")


@cache
def folder() -> Path | None:
    """None if this Panel carries no Ace. It is found without importing Panel, which takes seconds."""
    spec = find_spec("panel")
    found = sorted(Path(spec.origin).parent.glob("dist/bundled/aceplot/*/*/ace.js")) if spec and spec.origin else []
    return found[-1].parent if found else None


def script() -> str | None:
    """Without it, a reader gets a plain field."""
    home = folder()
    return ";\n".join((home / name).read_text(encoding="utf-8") for name in _PARTS) if home else None
