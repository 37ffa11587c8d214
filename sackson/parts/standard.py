"""The standard deck of 52 cards, and a set of dominoes."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

from sackson.engine import svg
from sackson.engine.paper import Piece
from sackson.engine.svg import Content, tag
from sackson.parts.art import playing_cards
from sackson.parts.art.faces import FIGURES, PIPS, blank, pips
from sackson.parts.decks import Card, Deck
from sackson.parts.declaring import require

# Each is drawn about (0, 0), and reaches 10 each way.
_SUITS = {
    "clubs": "M0-10a4.7 4.7 0 0 1 3.6 7.7a4.7 4.7 0 1 1-2.5 6.6q.4 4.2 3 5.7h-8.2q2.6-1.5 3-5.7a4.7 4.7 0 1 1-2.5-6.6"
    "A4.7 4.7 0 0 1 0-10z",
    "diamonds": "M0-10Q3.5-4 8 0Q3.5 4 0 10Q-3.5 4-8 0Q-3.5-4 0-10z",
    "hearts": "M0 9.5C-4 4-9.5.5-9.5-4.2a4.9 4.9 0 0 1 9.5-1.3a4.9 4.9 0 0 1 9.5 1.3C9.5.5 4 4 0 9.5z",
    "spades": "M0-10C4-4.5 9-2 9 2.3a4.2 4.2 0 0 1-8 1.9q.4 4.3 3 5.8h-8q2.6-1.5 3-5.8a4.2 4.2 0 0 1-8-1.9"
    "C-9-2-4-4.5 0-10z",
}
_COURT = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
_CROWN = "M-9 4-11-6-5-1 0-8 5-1 11-6 9 4z"


def _index(rank: int) -> str:
    return _COURT[rank][0].upper() if rank in _COURT else str(rank)


class _Standard(Deck):
    peek = 27, 21

    def face(self, piece: Any) -> Content:
        card = self.named[piece]
        ink = svg.RED if card.colour == "red" else "#23262e"

        def suit(x: float, y: float, scale: float) -> Content:
            return svg.moved(x, y, tag("path", d=_SUITS[card.suit], fill=ink), scale=scale)

        return [
            blank(*self.size),
            svg.text(13.5, 11.5, _index(card.rank), 20, ink, font_weight="bold", font_family=FIGURES),
            [suit(37, 11, 0.62), suit(13.5, 30, 0.62), suit(31, 49, 1.2)],
            10 < card.rank < 14 and svg.moved(34, 31, tag("path", d=_CROWN, fill=svg.GOLD), scale=0.65),
        ]

    def printed(self, card: Any) -> Piece:
        return playing_cards.printed(self.named[card], _SUITS[self.named[card].suit])

    def spoken(self, piece: Any) -> str:
        card = self.named[piece]
        return f"{_COURT.get(card.rank, card.rank)} of {card.suit}"


STANDARD_DECK: Deck = _Standard(
    Card(
        _index(rank) + suit[0].upper(),
        suit=suit,
        rank=rank,
        value=1 if rank == 14 else rank,
        colour="red" if suit in ("diamonds", "hearts") else "black",
    )
    for suit in _SUITS
    for rank in range(2, 15)
)


class Dominoes(Deck):
    """A set up to the double of `highest`. A tile like "2-5" has `.ends`, and their sum as its `.value`."""

    def __init__(self, highest: int = 6) -> None:
        require(highest in range(1, len(PIPS)), f"The highest double must be from 1 to {len(PIPS) - 1}.")
        pairs = combinations_with_replacement(range(highest + 1), 2)
        super().__init__((Card(f"{a}-{b}", ends=(a, b), value=a + b) for a, b in pairs), noun="tile", size=(56, 28))

    def face(self, piece: Any) -> Content:
        left, right = map(int, piece.split("-"))
        bar = tag("path", d="M28 3v22", stroke=svg.FAINT)
        return blank(*self.size), bar, pips(left, 14, 14, 7.3), pips(right, 42, 14, 7.3)

    def in_a_row(self, pieces: Sequence[Any]) -> Sequence[Any]:
        """Turned so that like ends touch, if they make a line."""
        tiles = [self.named[name].ends for name in pieces if name]
        for end in tiles[0] if len(tiles) == len(pieces) > 0 else ():
            line = []
            for tile in tiles:
                if end in tile:
                    line.append(f"{end}-{(end := sum(tile) - end)}")
            if len(line) == len(tiles):
                return line
        return pieces
