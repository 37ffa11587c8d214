"""The High Deck of Arthur and Wald Amberstone. Its key says what is attested and what is inferred."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from sackson.engine import Game, Key
from sackson.engine.paper import Piece
from sackson.engine.svg import Content
from sackson.parts.art import high_deck as art
from sackson.parts.art import high_deck_key
from sackson.parts.art.high_deck import HOUSES, MAJORS, MINORS
from sackson.parts.decks import Card, Deck

_PAIRS = dict(zip(MAJORS + MINORS, MINORS + MAJORS, strict=True))


class HighDeck(Deck):
    """A card like "sun-knight" has `.house`, `.figure`, `.hierarchy`, `.pair` and `.rank`, from 4 at the top to 1."""

    houses, majors, minors = HOUSES, MAJORS, MINORS

    def __init__(self, orders: Mapping[str, Sequence[str]]) -> None:
        cards = []
        for house in HOUSES:
            for figure in MAJORS + MINORS:
                hierarchy, order = ("major", MAJORS) if figure in MAJORS else ("minor", orders.get(house, MINORS))
                known = {"house": house, "figure": figure, "hierarchy": hierarchy, "pair": _PAIRS[figure]}
                cards.append(Card(f"{house}-{figure}", **known, rank=len(order) - order.index(figure)))
        note = "The signs, emblems and rank numbers are ours: we have not seen the High Deck."
        super().__init__(cards, size=(art.WIDTH, art.HEIGHT), printed=art.printed, note=note)
        self.key = Key(high_deck_key.TITLE, self._key)

    def ranked(self, orders: Mapping[str, Sequence[str]]) -> "HighDeck":
        """The deck with each house's minors in another order, from the top."""
        return _ranked(tuple(tuple(orders.get(house, MINORS)) for house in HOUSES))

    def face(self, piece: Any) -> Content:
        card = self.named[piece]
        return art.face(card.house, card.figure, card.pair, card.rank)

    def back(self) -> Content:
        return art.back()

    def spoken(self, piece: Any) -> str:
        return str(piece).replace("-", " ").title()

    def described(self, piece: str) -> str:
        """All that its face shows, in words."""
        card = self.named[piece]
        return f"{self.spoken(card)}, {card.hierarchy}, rank {card.rank}, pair of the {card.pair.title()}"

    def arranged(self, hand: Iterable[str]) -> list[Card]:
        """A hand as a player would hold it: by house, with the majors first, from the top."""
        return sorted(map(self.named.__getitem__, hand), key=lambda c: (HOUSES.index(c.house), c.hierarchy, -c.rank))

    def reminder(self, *lines: str) -> Piece:
        """A card to print that lists the pairs, above a few lines of a game's own."""
        return art.reminder(self.cards, lines)

    def _key(self, game: Game) -> str:
        return high_deck_key.picture(self)


@lru_cache(maxsize=32)
def _ranked(orders: tuple[tuple[str, ...], ...]) -> HighDeck:
    return HighDeck(dict(zip(HOUSES, orders, strict=True)))


HIGH_DECK = HighDeck({})
