"""The front end's files, joined into one module when first needed. There is no build step.

A screen is a package with a folder `static/`, whose scripts define `mountName(host, send)`. Any screen can use
`dom.js`, and show a board.
"""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_BOARD = "explorer"


@cache
def script(adapter: Path, screen: str = _BOARD) -> str:
    """A screen's scripts, followed by a host's adapter, which calls `mount`."""
    mount = f"const mount = mount{screen.title().replace('_', '')};"
    return "\n".join([_joined(screen, "*.js"), mount, _text(adapter)])


@cache
def stylesheet(screen: str = _BOARD) -> str:
    return _joined(screen, "*.css")


def theme() -> str:
    return _text(_PACKAGE / "screens" / "static" / "theme.css")


def _joined(screen: str, pattern: str) -> str:
    folders = [_PACKAGE / name / "static" for name in dict.fromkeys(("screens", _BOARD, screen))]
    return "\n".join(_text(path) for folder in folders for path in sorted(folder.glob(pattern)))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
