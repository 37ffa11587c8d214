"""What the rule sheet and the kit share: the paper, the frame of the file, and the credits."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from sackson.diary import Page
from sackson.editions import default
from sackson.engine import Game
from sackson.engine.errors import unknown
from sackson.markup import Content, Markup, join, tag

SIZES: Mapping[str, tuple[float, float]] = MappingProxyType({"A4": (210, 297), "Letter": (215.9, 279.4)})
MARGIN = 12  # that nothing is printed in, in millimetres


class Size(NamedTuple):
    name: str
    width: float
    height: float


def size_called(name: str) -> Size:
    for known, sides in SIZES.items():
        if isinstance(name, str) and name.lower() == known.lower():
            return Size(known, *sides)
    raise unknown("a size of paper", name, SIZES)


def game_of(subject: Game | str) -> Game:
    return subject if isinstance(subject, Game) else default().game(subject)


def diary_pages(game: Game) -> list[Page]:
    return [page for page in game.pages if page.is_from_the_diary]


def document(title: str, size: Size, style: str, *body: Content, running_foot: str = "") -> str:
    """A whole file, with the shared style sheet and the one called `style`."""
    foot = f"@bottom-left {{ content: {_css_string(running_foot)}; }}" * bool(running_foot)
    paper = (
        f":root {{ --width: {size.width}mm; --height: {size.height}mm; --margin: {MARGIN}mm; }}\n"
        f"@page {{ size: {size.name}; margin: {MARGIN}mm; {foot} }}\n"
    )
    head = [
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        Markup('<link rel="icon" href="data:,">'),
        tag("title", title),
        tag("style", Markup(paper + _style("paper") + _style(style))),
    ]
    hint = f"Print this page on {size.name} paper at 100% (“actual size”), with the default margins."
    page = tag("html", tag("head", head), tag("body", tag("main", tag("p", hint, class_="hint"), body)), lang="en")
    return f"<!doctype html>\n{join(page)}\n"


@cache
def _style(name: str) -> str:
    return Path(__file__).with_name(f"{name}.css").read_text(encoding="utf-8")


def _css_string(text: str) -> str:
    return (
        '"' + "".join(letter if letter.isalnum() or letter == " " else f"\\{ord(letter):06x} " for letter in text) + '"'
    )
