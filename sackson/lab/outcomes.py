"""What the figures need to know of one match, whoever played it."""

from collections.abc import Sequence
from numbers import Real
from operator import ne
from typing import NamedTuple
from zlib import compress, crc32, decompress

from sackson.engine import Match, Measure, State
from sackson.engine.errors import brief
from sackson.engine.state import Playout

Sides = Sequence[Sequence[int]]
Measured = tuple[tuple[float, float], ...]


class Outcome(NamedTuple):
    moves: int
    turns: int
    rounds: int
    choices: int
    ending: str
    winners: tuple[int, ...]
    margin: float
    lead_changes: int
    comeback: bool
    trace: int  # a checksum of the moves and the scores along the way
    measured: Measured
    kept: bytes  # the moves, packed, if playing the match again might not give them


class Judge:
    """Sums up the matches of a game with these sides."""

    def __init__(self, sides: Sides) -> None:
        self._firsts = [side[0] for side in sides]
        self._sizes = {seat: len(side) for side in sides for seat in side}

    def outcome(self, state: State, played: Playout, rounds: int, measured: Measured, keep: bool = False) -> Outcome:
        moves, standings, choices = played
        winners, final = tuple(state.winners()), sorted([state.scores[seat] for seat in self._firsts])
        halfway = standings[(len(standings) - 1) // 2] if standings else state.scores
        return Outcome(
            len(moves),
            len(standings),
            rounds,
            choices,
            state.ending or "",
            winners,
            final[-1] - final[-2] if len(final) > 1 else 0,
            lead_changes(standings, self._sizes),
            bool(winners) and max([halfway[seat] for seat in winners]) < max(halfway),
            hash((crc32(" ".join(moves).encode()), *halfway, *state.scores, winners)),  # numbers hash alike anywhere
            measured,
            compress("\0".join(moves).encode(), 1) if keep else b"",
        )


def unpacked(kept: bytes) -> list[str]:
    return [*filter(None, decompress(kept).decode().split("\0"))]


def lead_changes(standings: list[list[float]], sizes: dict[int, int]) -> int:
    """How often one side took the sole lead from another. `sizes` has the size of each seat's side."""
    if len(sizes) == 2 == sum(sizes.values()):  # two seats, which is the common case, need only be compared
        leads = [one > other for one, other in standings if one != other]
        return sum(map(ne, leads, leads[1:]))
    changes, leader = 0, None
    for scores, best in zip(standings, map(max, standings), strict=True):
        if leader is None or scores[leader] < best:
            ahead = scores.index(best)
            if scores.count(best) == sizes[ahead]:  # partners share a score
                changes += leader is not None
                leader = ahead
    return changes


def measure_all(measures: Sequence[Measure], match: Match) -> Measured:
    pairs = []
    for measure in measures:
        value = measure.of(match)
        pair = (0, 0) if value is None else value if isinstance(value, tuple) else (value, 1)
        if len(pair) != 2 or not all(isinstance(part, Real) and abs(part) < 1e100 for part in pair):
            raise ValueError(f"The measure {measure.name} gave {brief(value)}, not a number, a pair of them or None.")
        pairs.append((float(pair[0]), float(pair[1])))
    return tuple(pairs)
