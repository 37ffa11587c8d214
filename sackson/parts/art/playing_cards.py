"""A card of the standard deck at its printed size, with its pips laid out and an index at each end."""

from typing import Any

from sackson.engine import svg
from sackson.engine.paper import CARD, Piece
from sackson.engine.svg import Content, tag
from sackson.parts.art.faces import FIGURES

_CORNERS = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [(x, y) for x in (-1, 1) for y in (-1, -1 / 3, 1 / 3, 1)]
_PIPS: dict[int, list[Any]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}
_HATS = {
    11: "M-7 1Q-12-5-2-6Q10-6 7 1zM-8 1H8V4H-8zM3 0Q3-9 12-11Q11-3 3 0z",
    12: "M-8 4-11-4Q-7-2-5-6Q-2-3 0-8Q2-3 5-6Q7-2 11-4L8 4z",
    13: "M-9 4-11-6-5-1-1-6V-7H-3V-9H-1V-11H1V-9H3V-7H1V-6L5-1 11-6 9 4z",
}


def printed(card: Any, sign: str) -> Piece:
    """`sign` is the path of its suit, about (0, 0) and reaching 10 each way."""
    ink = svg.RED if card.colour == "red" else svg.INK

    def pip(x: float, y: float, scale: float) -> Content:
        path = tag("path", d=sign, fill=ink, transform="rotate(180)" if y > 0 else None)
        return svg.moved(round(x, 1), round(y, 1), path, scale=scale)

    font = {"font_family": FIGURES, "font_weight": "bold"}
    end = [svg.text(-22, -31.5, card[:-1], 8, ink, "middle", **font), pip(-22, -24, 0.27)]
    if card.rank in _HATS:
        hat = tag("path", d=_HATS[card.rank], fill=svg.GOLD, stroke=ink, stroke_width=0.5, stroke_linejoin="round")
        end += [svg.moved(0, -17, hat, scale=0.85), svg.moved(0, -6.5, pip(0, 0, 0.55))]
        middle = svg.rect((-16, -30, 32, 60), "none", rx=2, stroke=ink, stroke_width=0.4)
    else:
        middle = tag("g", [pip(11 * x, 23 * y, 0.52) for x, y in _PIPS.get(card.rank, [])] or pip(0, 0, 1.3))
    return Piece(
        str(card), *CARD, svg.moved(CARD[0] / 2, CARD[1] / 2, middle, end, tag("g", end, transform="rotate(180)"))
    )
