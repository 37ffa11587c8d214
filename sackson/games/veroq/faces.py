"""The cards, as we draw them. The signs and emblems are ours: we have not seen the High Deck's own."""

from collections.abc import Iterable, Mapping
from functools import cache

from sackson.engine import svg
from sackson.engine.svg import Box, tag
from sackson.games.veroq.deck import HOUSES, MAJORS, Card, spoken
from sackson.markup import Content, Markup, join

WIDTH, HEIGHT = 48, 54
PITCH = 52  # from one card of a row to the next
BLACK, BACK, BAND = "#23262e", "#51657f", 17
FIGURES = "'Times New Roman', Times, serif"  # whose numerals all stand on the line
SIDE_COLOURS = ("#2d5a8a", "#8a5410")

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


def box(x: float, y: float, margin: float = 0) -> Box:
    return x - margin, y - margin, WIDTH + 2 * margin, HEIGHT + 2 * margin


def face(card: Card, x: float, y: float, **attributes: str | float | None) -> Markup:
    """A major has its name on a solid band. Below are the house's sign, the rank and the pair's emblem."""
    return tag("g", _face(card), transform=f"translate({x:g} {y:g})", **attributes)


@cache
def _face(card: Card) -> Markup:
    ink, major = colour(card.house), card.hierarchy == "major"
    band = f"M0 {BAND}V4a4 4 0 0 1 4-4H{WIDTH - 4}a4 4 0 0 1 4 4V{BAND}z" if major else f"M5 {BAND}H{WIDTH - 5}v.7H5z"
    parts: Content = [
        svg.rect(box(0, 0), svg.CARD, rx=4, stroke=svg.FAINT, stroke_width=0.8),
        tag("path", d=band, fill=ink),
        svg.text(WIDTH / 2, 9, card.figure.title(), 13.5, svg.CARD if major else ink),
        sign(card.house, 17, 35.5, 1.2),
        svg.text(39, 27.5, card.rank, 15, ink, font_weight="bold", font_family=FIGURES),
        emblem(card.figure if major else card.pair, 39, 44.5),
    ]
    return join(parts)


def back(x: float, y: float) -> Markup:
    return tag(
        "g",
        svg.rect(box(0, 0), BACK, rx=4, stroke=svg.FAINT, stroke_width=0.8),
        tag("path", d="M5 5h38v44h-38zM24 13l11 14-11 14-11-14zM24 21l5 6-5 6-5-6z", fill="none", stroke="#b9c3cf"),
        transform=f"translate({x:g} {y:g})",
    )


def described(card: Card) -> str:
    """All that its face shows, in words."""
    return f"{spoken(card.name)}, {card.hierarchy}, rank {card.rank}, pair of the {card.pair.title()}"


def arranged(hand: Iterable[str], cards: Mapping[str, Card]) -> list[Card]:
    """A hand as a player would hold it: by house, with the majors first, from the top."""
    return sorted((cards[name] for name in hand), key=lambda c: (HOUSES.index(c.house), c.hierarchy, -c.rank))
