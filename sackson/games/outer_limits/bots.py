"""A greedy bot for OUTER LIMITS."""

from collections.abc import Sequence
from random import Random

from sackson.engine import Game, View
from sackson.games.outer_limits.cards import CARD_AND_AREA, END, SCREEN


def greedy(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """Always plays a card if it can. It builds before it begins, and begins the monster that it holds most of."""
    hand = view["hands"][view["to_move"]]
    on_board = {card for area in view["areas"] for card in area["cards"]}

    def worth(move: str) -> int:
        if move == END:
            return -1
        card, area = CARD_AND_AREA.get(move, (SCREEN, 0))
        if card == SCREEN or view["areas"][area - 1]["cards"]:
            return 10
        return 0 if card in on_board else int(hand.count(card))  # it splits a monster only as a last resort

    return max(rng.sample(moves, len(moves)), key=worth)
