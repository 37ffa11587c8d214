"""The front end's files, joined into one module when first needed. There is no build step.

A screen is a folder of `static/`, and defines `mountName(host, send)`. Any screen can use `dom.js` and show a board.
"""

from functools import cache
from pathlib import Path

_STATIC = Path(__file__).with_name("static")


@cache
def script(adapter: Path, screen: str = "explorer") -> str:
    """A screen's scripts, followed by a host's adapter, which calls `mount`."""
    return "\n".join([_joined(screen, "*.js"), f"const mount = mount{screen.title()};", _text(adapter)])


@cache
def stylesheet(screen: str = "explorer") -> str:
    return _joined(screen, "*.css")


def theme() -> str:
    return _text(_STATIC / "theme.css")


def _joined(screen: str, pattern: str) -> str:
    folders = dict.fromkeys((_STATIC, _STATIC / "explorer", _STATIC / screen))
    return "\n".join(_text(path) for folder in folders for path in sorted(folder.glob(pattern)))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
