"""A bot for VEROQ that looks no further than the trick on the table."""

from collections.abc import Sequence
from random import Random

from sackson.engine import Game, Rules, View
from sackson.games.veroq.rules import Veroq
from sackson.parts import HIGH_DECK

CLOSING_TRICKS = 3  # in which it leads its best card, and not its worst


def greedy(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """Take the trick as cheaply as possible, or else throw the weakest card. Save the best leads for the end."""
    seat, turn = view["to_move"], view["turn"]
    plays = view["trick"] if len(view["trick"]) < 4 else []
    holders = {play["card"]: play["seat"] for play in plays} | dict.fromkeys(moves, int(turn))
    ours = [card for hand in view["hands"][seat % 2 :: 2] for card in hand or ()]
    harmless = {*holders, *ours, *(card for trick in view["line"] for card in trick["cards"])}
    beaten_by = game.rulings.table(_beaten_by)

    def threats(move: str) -> int:
        return len(beaten_by[move] - harmless)

    def takes(move: str) -> bool:
        _, winning = view["would"][move]
        return bool(holders[winning] % 2 == seat % 2)

    shuffled = rng.sample(moves, len(moves))
    if not plays and len(moves) <= CLOSING_TRICKS:
        return min(shuffled, key=threats)
    return max(shuffled, key=lambda move: (takes(move), threats(move)))


def _beaten_by(rules: Rules) -> dict[str, set[str]]:
    """For each card, those that would take over if they were played straight after it was led."""
    contest, deck = Veroq(rules).contest, HIGH_DECK.cards
    return {led: {card for card in deck if card != led and contest((led,), led, card)[1] != led} for led in deck}
