"""The High Deck, as we draw it. The signs and emblems are ours: we have not seen the deck's own."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sackson.engine import svg
from sackson.engine.paper import CARD, GREY, Piece
from sackson.engine.svg import Content, Markup, tag
from sackson.markup import join
from sackson.parts.art.faces import BACK, FIGURES, blank

HOUSES = ("sun", "flower", "arrow", "pyramid")
MAJORS = ("knight", "priest", "father", "lover")
MINORS = ("vassal", "sinner", "child", "maid")

WIDTH, HEIGHT = 48, 54
BLACK, BAND = "#23262e", 17

# Each is drawn about (0, 0): a house's sign reaches 10 each way, and a pair's emblem 5.
_SIGNS = {
    "sun": (
        "M0-4.8a4.8 4.8 0 1 0 0 9.6a4.8 4.8 0 1 0 0-9.6zM0-10.5l1.8 4.5h-3.6zM0 10.5l-1.8-4.5h3.6z"
        "M10.5 0l-4.5 1.8v-3.6zM-10.5 0l4.5-1.8v3.6zM7.4-7.4l-1.9 4.4-2.5-2.5zM-7.4 7.4l1.9-4.4 2.5 2.5z"
        "M7.4 7.4l-4.4-1.9 2.5-2.5zM-7.4-7.4l4.4 1.9-2.5 2.5z"
    ),
    "flower": (
        "M-6.5-9l3.5 3 3-4 3 4 3.5-3c.6 7-1.5 10.3-5.5 11v4.5q2.5-3.5 7.5-3.5-1.5 6.5-7.5 7h-2"
        "q-6-.5-7.5-7 5 0 7.5 3.5v-4.5c-4-.7-6.1-4-5.5-11z"
    ),
    "arrow": "M9.5-9.5l-2.8 10.5-3-3-5.7 5.7v3.3l-3.7 3.7-.8-4.2-4.2-.8 3.7-3.7h3.3l5.7-5.7-3-3z",
    "pyramid": "M0-9l3 17.5-14-2.5zM1.8-8.2l9.7 12.7-7 3.8z",
}
_EMBLEMS = {
    "shield": "M-4.5-5h9v4.5q0 4-4.5 6-4.5-2-4.5-6z",
    "bell": "M0-5.5q3.3 0 3.3 4.5 0 2.5 1.9 4.2h-3.6a1.6 2 0 0 1-3.2 0h-3.6q1.9-1.7 1.9-4.2 0-4.5 3.3-4.5z",
    "moon": "M1-5.2a5.3 5.3 0 1 0 4.2 7.4 4.6 4.6 0 0 1-4.2-7.4z",
    "heart": "M0 5l-4.4-4.8a2.9 2.9 0 0 1 4.4-3.7 2.9 2.9 0 0 1 4.4 3.7z",
}
EMBLEM_OF = dict(zip(MAJORS, _EMBLEMS, strict=True))


def colour(house: str) -> str:
    return svg.RED if house in HOUSES[:2] else BLACK


def sign(house: str, x: float, y: float, scale: float = 1) -> Markup:
    return tag("path", d=_SIGNS[house], fill=colour(house), transform=f"translate({x:g} {y:g}) scale({scale:g})")


def emblem(major: str, x: float, y: float, scale: float = 1) -> Markup:
    """The mark that a major and its minor share."""
    path = _EMBLEMS[EMBLEM_OF[major]]
    return tag("path", d=path, fill="#8a6d2f", transform=f"translate({x:g} {y:g}) scale({scale:g})")


@cache
def face(house: str, figure: str, pair: str, rank: int) -> Markup:
    """A major has its name on a solid band. Below are the house's sign, the rank and the pair's emblem."""
    ink, major = colour(house), figure in MAJORS
    band = f"M0 {BAND}V4a4 4 0 0 1 4-4H{WIDTH - 4}a4 4 0 0 1 4 4V{BAND}z" if major else f"M5 {BAND}H{WIDTH - 5}v.7H5z"
    parts: Content = [
        blank(WIDTH, HEIGHT),
        tag("path", d=band, fill=ink),
        svg.text(WIDTH / 2, 9, figure.title(), 13.5, svg.CARD if major else ink),
        sign(house, 17, 35.5, 1.2),
        svg.text(39, 27.5, rank, 15, ink, font_weight="bold", font_family=FIGURES),
        emblem(figure if major else pair, 39, 44.5),
    ]
    return join(parts)


def back() -> Content:
    pattern = "M5 5h38v44h-38zM24 13l11 14-11 14-11-14zM24 21l5 6-5 6-5-6z"
    return blank(WIDTH, HEIGHT, BACK), tag("path", d=pattern, fill="none", stroke="#b9c3cf")


def printed(card: Any) -> Piece:
    """It reads either way up, and its corner shows all that matters when the hand is fanned."""
    (width, height), ink, major = CARD, colour(card.house), card.hierarchy == "major"
    end = [
        svg.rect((3, 3, 8, 9), ink if major else "none", rx=1, stroke=ink, stroke_width=0.3),
        svg.text(7, 7.5, card.rank, 7, "#fff" if major else ink, font_weight="bold"),
        sign(card.house, 7, 17, 0.34),
        emblem(card.figure if major else card.pair, 7, 24.5, 0.5),
        svg.text(14, 7.5, card.figure.title(), 6.2, ink, "start", font_weight="bold" if major else None),
        svg.text(14, 14, f"{card.house.title()} {card.hierarchy}", 3.2, anchor="start"),
        svg.text(14, 18.2, f"pair: {card.pair.title()}", 3.2, GREY, "start", font_style="italic"),
    ]
    turned = tag("g", end, transform=f"rotate(180 {width / 2:g} {height / 2:g})")
    return Piece(card.name, width, height, [end, turned, sign(card.house, width / 2, height / 2, 0.95)])


def reminder(cards: Sequence[Any], lines: Sequence[str]) -> Piece:
    """The pairs, with the minors' ranks if every house agrees on them."""
    width, height = CARD
    drawn: list[Content] = [
        svg.text(width / 2, 8, "The pairs", 4.6),
        svg.text(5, 17, "majors", 3.2, GREY, "start", font_style="italic"),
        svg.text(width - 5, 17, "minors", 3.2, GREY, "end", font_style="italic"),
    ]
    for row, (major, minor) in enumerate(zip(MAJORS, MINORS, strict=True)):
        y, ranks = 25 + 9 * row, {card.rank for card in cards if card.figure == minor}
        drawn += [
            svg.text(5, y, f"{4 - row} {major.title()}", 4, anchor="start", font_weight="bold"),
            emblem(major, width / 2 + 1, y, 0.5),
            svg.text(width - 5, y, minor.title() + f" {min(ranks)}" * (len(ranks) == 1), 4, anchor="end"),
        ]
    drawn += [svg.text(width / 2, 64 + 5 * row, line, 3.2, font_style="italic") for row, line in enumerate(lines)]
    return Piece("reminder", width, height, drawn)
