"""The exact value of the rest of a round between two seats: alpha-beta search over the game's own rules."""

from collections.abc import Hashable
from typing import NamedTuple

from sackson.engine import Match, State
from sackson.engine.errors import tidy, whole_number
from sackson.engine.watchdog import PATIENCE, Watchdog
from sackson.lab.bots import watched
from sackson.lab.progress import Progress, part, reporting

MAX_POSITIONS = 1_000_000
MAX_DEPTH = 200
_FAR: float = 10**9
_LEAST = 0.5  # by which two values can differ


class TooLarge(ValueError):
    """The round has more positions than the solver was allowed to keep."""


class Solution(NamedTuple):
    """With best play by both, the mover's points in the rest of this round, less the other seat's.

    `values` has that figure for each legal move, or for the best alone if no more was asked.
    """

    value: float
    best: str
    values: dict[str, float]

    def __repr__(self) -> str:
        return (
            f"<With best play, the mover gains {self.value:+g} in the rest of the round. A best move is {self.best}.>"
        )


def can_solve(match: Match) -> bool:
    state = match._state
    return match.ending is None and match.game.players == 2 and not state.has_secrets() and state.essence() is not None


def solve(
    match: Match,
    *,
    every_move: bool = False,
    positions: int = MAX_POSITIONS,
    progress: Progress = None,
    patience: float = PATIENCE,
) -> Solution:
    """Solve the round in play, under the match's readings. It gives up after `positions` positions."""
    if not can_solve(match):
        raise ValueError("The solver needs a round in play between two seats, in a game such as constellation.")
    state = match._state
    with watched(patience) as dog, reporting(progress) as report:
        solver = _Solver(whole_number("positions", positions, 1, 10**9), dog)
        options = solver.options(state)
        values: dict[str, float] = {}
        for index, (_, move, after) in enumerate(options):
            part(report, index, len(options))(0)
            floor = -_FAR if every_move or not values else max(values.values())
            if floor == -_FAR or solver.after(state, after, floor, floor + _LEAST) > floor:
                values[move] = tidy(solver.exactly(state, after, max(values.values(), default=0)))
    best = max(values, key=values.__getitem__)
    return Solution(values[best], best, values if every_move else {best: values[best]})


class _Solver:
    def __init__(self, limit: int, dog: Watchdog) -> None:
        self.limit, self.dog, self.depth = limit, dog, 0
        self.known: dict[Hashable, tuple[float, float, str]] = {}  # the bounds on a value, and the move that was best

    def exactly(self, state: State, after: State, guess: float) -> float:
        """Close in on a move's value with searches that ask only whether it is above a guess."""
        low, high = -_FAR, _FAR
        while low < high:
            bar = max(guess, low + _LEAST)
            guess = self.after(state, after, bar - _LEAST, bar)
            low, high = (guess, high) if guess >= bar else (low, guess)
        return low

    def after(self, state: State, after: State, alpha: float, beta: float) -> float:
        """The value to the seat that moved, or a bound on it if that lies outside the window."""
        seat = state.to_move
        gain = after.scores[seat] - state.scores[seat] - after.scores[1 - seat] + state.scores[1 - seat]
        if after.ending or after.chance:
            return gain
        if after.to_move == seat:
            return gain + self.value(after, alpha - gain, beta - gain)
        return gain - self.value(after, gain - beta, gain - alpha)

    def value(self, state: State, alpha: float, beta: float) -> float:
        key = state.essence()
        low, high, first = self.known.get(key) or (-_FAR, _FAR, "")
        if low >= beta or high <= alpha:
            return low if low >= beta else high
        if len(self.known) >= self.limit:
            raise TooLarge(f"The round is too large to solve: it has more than {self.limit:,} positions.")
        if self.depth == MAX_DEPTH:
            raise TooLarge(f"The round is too large to solve: it can last more than {MAX_DEPTH} moves.")
        self.depth += 1
        self.dog.beats += 1
        best = -_FAR
        if first in state.legal_moves():
            after = state.copy()
            after.play(first)
            best = self.after(state, after, alpha, beta)
        if best < beta:
            for _, move, after in self.options(state):
                if (value := self.after(state, after, alpha, beta)) > best:
                    best, first = value, move
                    if best >= beta:
                        break
        self.depth -= 1
        self.known[key] = (best, high, first) if best >= beta else (low, best, first)
        return best

    def options(self, state: State) -> list[tuple[float, str, State]]:
        """Each move and its position, the most profitable first."""
        seat, options = state.to_move, []
        for move in state.legal_moves():
            after = state.copy()
            after.play(move)
            options.append((after.scores[1 - seat] - after.scores[seat], move, after))
        return sorted(options)
