"""The deck of OUTER LIMITS, its four areas, and how a move is written."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sackson.engine.errors import brief

SCREEN, WILD, END = "screen", "wild", "end"
MONSTERS = ("m1", "m2", "m3", "m4", "m5", "m6", "m7", "m8")
PIECES = 4  # to a monster
AREAS = (1, 2, 3, 4)

COPIES = {**dict.fromkeys(MONSTERS, PIECES), SCREEN: 8, WILD: 2}
DECK = tuple(Counter(COPIES).elements())

# The page names no monster. These names are ours, like the drawings.
NAMES = dict(zip(MONSTERS, ("Ogle", "Tangle", "Clank", "Flit", "Munch", "Shag", "Drip", "Pinch"), strict=True))

MOVE_TO = {area: {card: f"{card}@{area}" for card in (SCREEN, *MONSTERS)} for area in AREAS}
CARD_AND_AREA = {move: (card, area) for area in AREAS for card, move in MOVE_TO[area].items()}


def called(card: str) -> str:
    """Like "Ogle (m1)" or "screen"."""
    return f"{NAMES[card]} ({card})" if card in NAMES else card


def rest_of_deck(*places: Iterable[str]) -> list[str]:
    """The cards that are in none of these places."""
    rest = list(DECK)
    for place in places:
        for card in place:
            rest.remove(card)
    return rest


def checked_hands(hands: Any, players: int) -> list[list[str]]:
    """The hands, each sorted, or a `ValueError` with the reason. Cards that are in no hand stay out of the match."""
    if not isinstance(hands, list | tuple) or not all(isinstance(hand, list | tuple) for hand in hands):
        raise ValueError(f"A set-up is a list of hands, and a hand is a list of cards, not {brief(hands)}.")
    if len(hands) != players:
        raise ValueError(f"There must be one hand for each of the {players} players, not {len(hands)}.")
    for hand in hands:
        for card in hand:
            if not isinstance(card, str) or card not in COPIES:
                raise ValueError(f"{brief(card)} is not a card. The cards are screen, wild, and m1 to m8.")
    for card, dealt in Counter(card for hand in hands for card in hand).items():
        if dealt > COPIES[card]:
            raise ValueError(f"The hands hold {dealt} {card} cards, and the deck has only {COPIES[card]}.")
    for place, hand in zip(("first", "second", "third", "fourth"), hands, strict=False):
        if hand.count(WILD) == len(hand):
            fault = "holds only wild cards" if hand else "is empty"
            raise ValueError(f"The {place} hand {fault}. Everyone needs a card to play to the board.")
    return [sorted(map(str, hand)) for hand in hands]
