"""A greedy bot for THE WEIRDOS."""

from collections.abc import Sequence
from random import Random

from sackson.engine import Game, View
from sackson.games.weirdos.board import ROLLS
from sackson.games.weirdos.rules import Weirdos


def greedy(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """Gains the most steps on its rivals, less those that it can expect to lose to their next rolls."""
    if len(moves) == 1:
        return moves[0]
    state, seat = Weirdos.imagine(game.rulings, view, rng), view["to_move"]

    def worth(move: str) -> float:
        after = state.copy()
        after.play(move)
        rivals = (sum(after.scores) - after.scores[seat]) / (game.players - 1)
        return float(after.scores[seat] - rivals - _at_risk(after, seat))

    return max(rng.sample(moves, len(moves)), key=worth)


def _at_risk(state: Weirdos, seat: int) -> float:
    lost: int = sum(
        step - state.rules.meeting(step, roll)
        for step in state.steps[seat]
        for rival, his_step in state.prey(seat, step)
        for roll in ROLLS
        for at in state.steps[rival]
        if state.reach(at, roll) == his_step
    )
    return lost / len(ROLLS)
