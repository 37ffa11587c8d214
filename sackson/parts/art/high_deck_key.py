"""The key to the High Deck: all 32 cards, how to read one, and what is attested and what inferred."""

from collections.abc import Iterator
from typing import Any

from sackson.engine import svg
from sackson.engine.svg import Content, tag
from sackson.parts.art.high_deck import HOUSES, MAJORS, MINORS, colour, emblem

PITCH = 52
TITLE = "Key to the High Deck"
INFERRED = "#2d5a8a"

EVIDENCE = (
    (
        "Attested",
        svg.GREEN,
        [
            "The names, and the pair Knight and Vassal: pages",
            "of 27 December 1963 and 17 December 1965.",
            "The page of 10 September 1970 explains no card.",
        ],
    ),
    ("Inferred", INFERRED, ["The other three pairs, and the order of rank."]),
    ("Ours", svg.FAINT, ["The signs, the emblems and the rank numbers."]),
)
READING_A_CARD = (
    "A solid band marks a major. The number is the rank: 4 is high.",
    "A minor overturning a major makes a rebellion,",
    "and a major that beats a winning minor is a suppression.",
)


def picture(deck: Any) -> str:
    evidence = " ".join(f"{kind}: {' '.join(lines)}" for kind, _, lines in EVIDENCE)
    return svg.picture(
        440,
        562,
        f"32 cards in four houses, each of four majors and four minors. {evidence}",
        svg.text(220, 19, TITLE, 17),
        svg.text(114, 43, "majors", fill=svg.FAINT, font_style="italic"),
        svg.text(326, 43, "minors", fill=svg.FAINT, font_style="italic"),
        (_house(house, deck, 54 + 74 * row) for row, house in enumerate(HOUSES)),
        svg.group("pairs", _pairs(358)),
        svg.group("reading", (svg.text(220, 413 + 17 * row, line) for row, line in enumerate(READING_A_CARD))),
        tag("path", d="M12 462h416", stroke=svg.RULE),
        svg.group("evidence", _evidence(477)),
    )


def _house(house: str, deck: Any, y: float) -> Content:
    held = deck.arranged(card for card in deck.cards if card.house == house)
    name = f"{house.title()}, a {'red' if colour(house) == svg.RED else 'black'} house"
    return svg.group(
        house,
        (svg.moved(12 + index * PITCH + 4 * (index > 3), y, deck.face(card)) for index, card in enumerate(held)),
        svg.text(220, y + 63, name, fill=colour(house), font_style="italic"),
        label=f"{name}. {'. '.join(map(deck.described, held))}.",
    )


def _pairs(y: float) -> Iterator[Content]:
    """Each pair shares an emblem. The one that is attested has a firm frame, and the others a broken one."""
    for index, (major, minor) in enumerate(zip(MAJORS, MINORS, strict=True)):
        x = 12 + index * 105
        kind, ink, dashes = ("inferred", INFERRED, "4 3") if index else ("attested", svg.GREEN, None)
        yield svg.rect((x, y - 4, 101, 44), svg.CARD, rx=5, stroke=ink, stroke_dasharray=dashes)
        yield svg.text(x + 50.5, y + 8, f"{major.title()} & {minor.title()}")
        yield emblem(major, x + 22, y + 27, 1.3)
        yield svg.text(x + 36, y + 27, kind, 13.5, ink, "start", font_style="italic")


def _evidence(y: float) -> Iterator[Content]:
    for kind, ink, lines in EVIDENCE:
        yield svg.text(14, y, kind, 13.5, ink, "start", font_weight="bold")
        for line in lines:
            yield svg.text(86, y, line, anchor="start")
            y += 16
        y += 3
