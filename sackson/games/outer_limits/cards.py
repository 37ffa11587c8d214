"""The deck of OUTER LIMITS: its cards, how a move is written, and their faces on the table and in print."""

from typing import Any

from sackson.engine import svg
from sackson.engine.paper import CARD, GREY, Piece
from sackson.engine.svg import Box, Content, tag
from sackson.games.outer_limits import monsters

SCREEN, WILD, END = "screen", "wild", "end"
MONSTERS = ("m1", "m2", "m3", "m4", "m5", "m6", "m7", "m8")
PIECES = 4  # to a monster
AREAS = (1, 2, 3, 4)

# The page names no monster. These names are ours, like the drawings.
NAMES = dict(zip(MONSTERS, ("Ogle", "Tangle", "Clank", "Flit", "Munch", "Shag", "Drip", "Pinch"), strict=True))

CARD_AND_AREA = {f"{card}@{area}": (card, area) for area in AREAS for card in (SCREEN, *MONSTERS)}

SIZE = 46, 66
NIGHT, GLOW, CABINET = "#2b3550", "#a9e3c4", "#b08d5b"
STAR = "M20 1l4 11 10-5-5 10 10 4-11 4 5 10-10-5-4 9-3-10-10 4 5-10-10-4 11-3-4-10 9 5z"
WAVE = "M12 24h7q4-20 8 0t8 0 8 0 8 0h7"
PLANET = (
    tag("circle", cx=10, cy=14, r=4.2, fill="#d9b866"),
    tag("path", d="M6 13.7c-9 6 2 4.6 8.5 1s3-5-1.3-3.6", fill="none", stroke=GLOW, stroke_width=0.8),
)
TELEVISION = (
    svg.rect((1, 1, 82, 46), CABINET, rx=6, stroke=svg.INK, stroke_width=1.5),
    svg.rect((6, 6, 58, 36), NIGHT, rx=10, stroke=svg.INK),
    tag("path", d=WAVE, fill="none", stroke=GLOW, stroke_width=2.2, stroke_linecap="round"),
    [tag("circle", cx=73.5, cy=y, r=4, fill=svg.CARD, stroke=svg.INK) for y in (13, 25)],
    tag("path", d="M69 35h9m-9 4h9", stroke=svg.INK),
)


def called(card: str) -> str:
    """Like "Ogle (m1)" or "screen"."""
    return f"{NAMES[card]} ({card})" if card in NAMES else card


def fit_to_play(table: object, hands: list[list[str]]) -> list[list[str]]:
    for place, hand in zip(("first", "second", "third", "fourth"), hands, strict=False):
        if hand.count(WILD) == len(hand):
            fault = "holds only wild cards" if hand else "is empty"
            raise ValueError(f"The {place} hand {fault}. Everyone needs a card to play to the board.")
    return hands


def emblem(card: str, box: Box) -> Content:
    if card == WILD:
        return svg.fitted(box, 40, 40, tag("path", d=STAR, fill=svg.GOLD, stroke=svg.INK, stroke_linejoin="round"))
    if card == SCREEN:
        return svg.fitted(box, 84, 48, TELEVISION)
    return svg.fitted(box, monsters.WIDTH, monsters.HEIGHT, monsters.LOOKS[card][0])


def face(card: str) -> Content:
    blank = svg.rect((0, 0, *SIZE), monsters.LOOKS[card][1] if card in NAMES else svg.CARD, rx=3, stroke=svg.FAINT)
    return blank, emblem(card, (2, 3, 42, 48)), svg.text(23, 58, NAMES.get(card, card))


def printed(card: str) -> Piece:
    """Its name is at the top, where it shows when a monster's cards overlap."""
    (width, height), note = CARD, {SCREEN: "must be played", WILD: "thrown off last"}.get(card, f"one of {PIECES}")
    name = svg.text(4, 7.5, NAMES.get(card, card.title()), 6, anchor="start", font_weight="bold")
    written = card in NAMES and svg.text(width - 4, 7.5, card, 3.4, GREY, "end")
    picture = emblem(card, (16, 27, 25, 25) if card == WILD else (11, 17, 35, 46))
    return Piece(card, width, height, [name, written, picture, svg.note(width / 2, height - 7, note, 3.4)])


BACK = svg.rect((0, 0, *SIZE), NIGHT, rx=4, stroke=svg.PAPER), svg.fitted((0, 0, *SIZE), 20, 28, PLANET)
NOTE = "The drawings and the monsters’ names are ours: the page describes no card."
LOOK: dict[str, Any] = {"size": SIZE, "face": face, "back": BACK, "spoken": called, "printed": printed, "note": NOTE}
