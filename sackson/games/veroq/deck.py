"""The High Deck. The page explains none of it: key.py says what is attested and what is inferred."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sackson.engine import Rules
from sackson.engine.errors import brief
from sackson.engine.telling import count, series

SEATS = ("South", "West", "North", "East")
SIDES = ("A", "B")  # seat s is on side s % 2

HOUSES = ("sun", "flower", "arrow", "pyramid")
MAJORS = ("knight", "priest", "father", "lover")
MINORS = ("vassal", "sinner", "child", "maid")
PAIRS = dict(zip(MAJORS + MINORS, MINORS + MAJORS, strict=True))

DECK = tuple(f"{house}-{figure}" for house in HOUSES for figure in MAJORS + MINORS)
PLACE = {name: place for place, name in enumerate(DECK)}
HAND = len(DECK) // len(SEATS)


class Card(NamedTuple):
    """A card as a reading is given it. `rank` runs from 4, the top of its hierarchy, down to 1."""

    house: str
    figure: str
    hierarchy: str
    pair: str
    rank: int

    @property
    def name(self) -> str:
        return f"{self.house}-{self.figure}"

    def __repr__(self) -> str:
        return f"<{self.name}>"


def card(name: str, minors: Sequence[str] = MINORS) -> Card:
    """The card with this name, when the minors of its house rank in this order from the top."""
    house, figure = name.split("-")
    hierarchy, order = ("major", MAJORS) if figure in MAJORS else ("minor", minors)
    return Card(house, figure, hierarchy, PAIRS[figure], len(order) - order.index(figure))


def minor_orders(rules: Rules) -> dict[str, Sequence[str]]:
    """Each house's minors from the top, by the reading in force."""
    return {house: rules.minor_order(house, MINORS) for house in HOUSES}


def ranked(rules: Rules) -> dict[str, Card]:
    return all_cards(rules.table(minor_orders))


def all_cards(minors: Mapping[str, Sequence[str]]) -> dict[str, Card]:
    """Every card by name, given the order of each house's minors."""
    return {name: card(name, minors[name.partition("-")[0]]) for name in DECK}


def spoken(name: str) -> str:
    """Like "Sun Knight"."""
    return name.replace("-", " ").title()


def in_order(names: Sequence[str]) -> list[str]:
    return sorted(names, key=PLACE.__getitem__)


def checked_hands(hands: Any) -> list[list[str]]:
    """Four hands of eight in the order of the deck, or a `ValueError` that says why they are not a deal."""
    if not isinstance(hands, list | tuple) or len(hands) != len(SEATS):
        raise ValueError(f"A deal is a list of four hands, for {series(SEATS)}, not {brief(hands)}.")
    holders: dict[str, str] = {}
    for seat, hand in zip(SEATS, hands, strict=True):
        if not isinstance(hand, list | tuple):
            raise ValueError(f"{seat}’s hand must be a list of cards, not {brief(hand)}.")
        for name in hand:
            if not isinstance(name, str) or name not in PLACE:
                raise ValueError(f"{brief(name)} is not a card of the High Deck. {NOTATION}")
            if name in holders:
                to = seat if holders[name] == seat else f"{holders[name]} and to {seat}"
                raise ValueError(f"The {spoken(name)} is dealt twice, to {to}.")
            holders[name] = seat
    sizes = zip(SEATS, map(len, hands), strict=True)
    if uneven := [f"{seat} has {count(size, 'card')}" for seat, size in sizes if size != HAND]:
        raise ValueError(f"The High Deck “is dealt out evenly”, {HAND} cards each, but {series(uneven)}.")
    return [in_order(hand) for hand in hands]


NOTATION = (
    f"A card is written like “sun-knight”: a house ({', '.join(HOUSES)}), then a figure ({', '.join(MAJORS + MINORS)})."
)
