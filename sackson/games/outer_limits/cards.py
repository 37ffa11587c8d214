"""The deck of OUTER LIMITS, its four areas, and how a move is written."""

SCREEN, WILD, END = "screen", "wild", "end"
MONSTERS = ("m1", "m2", "m3", "m4", "m5", "m6", "m7", "m8")
PIECES = 4  # to a monster
AREAS = (1, 2, 3, 4)

# The page names no monster. These names are ours, like the drawings.
NAMES = dict(zip(MONSTERS, ("Ogle", "Tangle", "Clank", "Flit", "Munch", "Shag", "Drip", "Pinch"), strict=True))

CARD_AND_AREA = {f"{card}@{area}": (card, area) for area in AREAS for card in (SCREEN, *MONSTERS)}


def called(card: str) -> str:
    """Like "Ogle (m1)" or "screen"."""
    return f"{NAMES[card]} ({card})" if card in NAMES else card


def fit_to_play(table: object, hands: list[list[str]]) -> list[list[str]]:
    for place, hand in zip(("first", "second", "third", "fourth"), hands, strict=False):
        if hand.count(WILD) == len(hand):
            fault = "holds only wild cards" if hand else "is empty"
            raise ValueError(f"The {place} hand {fault}. Everyone needs a card to play to the board.")
    return hands
