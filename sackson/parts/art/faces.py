"""The faces of pieces that bring none of their own: cards, dice, spinners and markers."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

from sackson.engine import svg
from sackson.engine.svg import Content, tag

FIGURES = "'Times New Roman', Times, serif"  # whose numerals all stand on the line
BACK = "#51657f"
COLOURS = {
    "black": svg.INK,
    "white": svg.CARD,
    "red": "#b5382b",
    "blue": "#2a5fa5",
    "green": "#2c7a45",
    "yellow": "#d9a521",
    "purple": "#7b449c",
    "orange": "#c8641b",
    "brown": "#7a4a21",
    "grey": "#77726a",
    "gray": "#77726a",
}
INKS = ("#b5382b", "#2a5fa5", "#2c7a45", "#9a5a00", "#7b449c", "#34312d")
PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")  # in a grid of nine


def blank(width: float, height: float, fill: str = svg.CARD) -> Content:
    return svg.rect((0, 0, width, height), fill, rx=4, stroke=svg.FAINT, stroke_width=0.8)


def back(width: float, height: float) -> Content:
    x, y = width / 2, height / 2
    across, down = min(11, x - 7), min(14, y - 7)
    path = f"M4 4H{width - 4:g}V{height - 4:g}H4zM{x:g} {y - down:g}l{across} {down}-{across} {down}-{across}-{down}z"
    return blank(width, height, BACK), tag("path", d=path, fill="none", stroke="#b9c3cf")


def plain(card: str, deck: Sequence[str], width: float, height: float) -> Content:
    """A number large, with any other attribute on a band of its own colour. Words are set as large as they fit."""
    values = list(getattr(card, "__dict__", {}).items())
    kind = next(((name, value) for name, value in values if isinstance(value, str)), None) if len(values) > 1 else None
    if kind is None:
        ink = COLOURS.get(card, svg.INK) if card != "white" else svg.INK
        frame = svg.rect((3, 3, width - 6, height - 6), "none", rx=2.5, stroke=svg.RULE)
        return blank(width, height), frame, _words(card.replace("_", " "), (0, 0, width, height), ink)
    kinds = list(dict.fromkeys(getattr(other, kind[0], None) for other in deck))
    ink = COLOURS.get(kind[1].lower(), INKS[kinds.index(kind[1]) % len(INKS)])
    pale = ink in (svg.CARD, COLOURS["yellow"])
    band = f"M0 19V4a4 4 0 0 1 4-4H{width - 4:g}a4 4 0 0 1 4 4V19z"
    rest = " ".join(str(value) for name, value in values if name != kind[0])
    return [
        blank(width, height),
        tag("path", d=band, fill=ink, stroke=svg.FAINT, stroke_width=0.8),
        _words(kind[1], (0, 0, width, 19), svg.INK if pale else svg.CARD, 13.5),
        _words(rest, (0, 19, width, height - 19), svg.INK if pale else ink),
    ]


def _words(words: str, box: svg.Box, ink: str, largest: float = 30) -> Content:
    x, y, width, height = box
    lines = textwrap.wrap(words, max(7, *map(len, words.replace("-", " ").split() or [""])), max_lines=4) or [""]
    is_a_figure = len(words) < 4 and not words.islower()
    letters = max(*map(len, lines), 2 if is_a_figure else 4)
    size = min(largest, 1.8 * (width - 7) / letters, (height - 4) / (1.15 * len(lines)))
    top = y + height / 2 - 0.575 * size * (len(lines) - 1)
    font = {"font_family": FIGURES, "font_weight": "bold"} if is_a_figure else {}
    return [svg.text(x + width / 2, top + 1.15 * size * row, line, size, ink, **font) for row, line in enumerate(lines)]


def pips(number: int, x: float, y: float, pitch: float) -> Content:
    places = (divmod(int(place), 3) for place in PIPS[number])
    dots = [tag("circle", cx=x + pitch * (c - 1), cy=y + pitch * (r - 1), r=pitch * 0.38) for r, c in places]
    return tag("g", dots, fill=svg.INK)


def die(shows: Any, fill: str = svg.CARD) -> svg.Markup:
    """A die, from (0, 0) to (44, 44)."""
    body = svg.rect((1, 1, 42, 42), fill, rx=8, stroke=svg.INK, stroke_width=2)
    dotted = type(shows) is int and 0 <= shows < len(PIPS)
    return tag("g", body, pips(shows, 22, 22, 11) if dotted else _words(str(shows), (0, 0, 44, 44), svg.INK, 22))


def hidden_die() -> Content:
    body = svg.rect((1, 1, 42, 42), BACK, rx=8, stroke=svg.INK, stroke_width=2)
    return body, svg.text(22, 22, "?", 28, svg.CARD, font_weight="bold")


def spinner(sectors: Sequence[Any], shows: Any) -> Content:
    """In a square of 64. With nothing to show, the pointer is left off, for printing."""
    angle, kinds = math.tau / len(sectors), list(dict.fromkeys(sectors))

    def at(turn: float, radius: float) -> tuple[float, float]:
        return round(32 + radius * math.sin(turn * angle), 2), round(32 - radius * math.cos(turn * angle), 2)

    stop = sectors.index(shows) if shows in sectors else None
    drawn: list[Content] = [tag("circle", cx=32, cy=32, r=31, fill=svg.CARD)]
    for index, sector in enumerate(sectors):
        wedge = "M32 32L{} {}A31 31 0 0 1 {} {}z".format(*at(index, 31), *at(index + 1, 31))
        ink, is_lit = COLOURS.get(sector, INKS[kinds.index(sector) % len(INKS)]), index == stop
        size = min(12, 100 / len(sectors), 150 / max(len(sectors), 4) / len(str(sector)))
        drawn += [
            tag("path", d=wedge, fill=ink, fill_opacity=1 if is_lit else 0.2, stroke=svg.FAINT, stroke_width=0.6),
            svg.text(*at(index + 0.5, 21), str(sector), size, _legible_on(ink) if is_lit else svg.INK),
        ]
    if stop is not None:
        turn = f"rotate({(stop + 0.5) * 360 / len(sectors):.1f} 32 32)"
        drawn.append(tag("path", d="M32 18l4 17-4 4-4-4z", fill=svg.INK, stroke=svg.CARD, transform=turn))
    return drawn, tag("circle", cx=32, cy=32, r=0.8, fill=svg.INK)


def _legible_on(fill: str) -> str:
    return svg.INK if fill in (svg.CARD, COLOURS["yellow"]) else svg.CARD


def figure(colour: str, x: float, y: float, many: int, radius: float) -> Content:
    """A number on a marker."""
    ink = _legible_on(COLOURS.get(colour, colour))
    return svg.text(x, y, many, round(min(22, radius * 1.5), 1), ink, font_family=FIGURES, font_weight="bold")


def marker(colour: str, x: float, y: float, radius: float) -> Content:
    fill = COLOURS.get(colour, colour)
    ring = svg.RULE if fill == svg.CARD else "#6d6453" if fill == svg.INK else "#ffffff66"
    return [
        tag("circle", cx=x, cy=y, r=radius, fill=fill, stroke=svg.INK, stroke_width=min(1.2, radius / 8)),
        tag("circle", cx=x, cy=y, r=radius * 0.64, fill="none", stroke=ring, stroke_width=min(1, radius / 10)),
    ]


def seat_colours(names: Sequence[str]) -> list[str]:
    """A seat that is named for a colour has that colour."""
    wanted = [name.lower() for name in names]
    usual = ["black", "white"] if len(names) <= 2 else []
    spare = (colour for colour in [*usual, *list(COLOURS)[2:], *COLOURS, *COLOURS] if colour not in wanted)
    return [name if name in COLOURS else next(spare) for name in wanted]


def badge(x: float, y: float, many: int) -> Content:
    """How many lie in one pile."""
    half = 4.5 + 3.5 * len(str(many))
    disc = svg.rect((x - half, y - 8, 2 * half, 16), svg.INK, rx=8, stroke=svg.CARD)
    return disc, svg.text(x, y, many, fill=svg.CARD, font_family=FIGURES, font_weight="bold")
