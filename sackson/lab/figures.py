"""The figures of a study: what each counts, and how it is written."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import mul
from typing import NamedTuple

from sackson.engine import Game, Measure
from sackson.lab import intervals
from sackson.lab.intervals import Estimate, Sample
from sackson.lab.outcomes import Outcome


class Series(NamedTuple):
    """A figure before it is summed: one entry for each match."""

    name: str
    label: str
    share: bool
    sample: Sample
    even: float = 0  # for an edge, the even share that has been taken from each match's share of the win


class Figure(NamedTuple):
    """A value with its 95% interval. A `share` runs from 0 to 1, and is shown as a percentage."""

    name: str
    label: str
    share: bool
    value: float
    low: float
    high: float

    def shown(self, *, signed: bool = False) -> str:
        """Like "54.1% (51.0 to 57.2)". A difference of shares is in points."""
        if math.isnan(self.value):
            return "not measured"
        unit = "" if not self.share else " points" if signed else "%"
        value, low, high = (self.number(part, signed=signed) for part in (self.value, self.low, self.high))
        return f"{value}{unit} ({low} to {high})" if math.isfinite(self.low) else f"{value}{unit} (too few to say more)"

    def number(self, part: float, *, signed: bool = False) -> str:
        scale = 100 if self.share else 1
        size = max(abs(self.value), self.high - self.low if math.isfinite(self.low) else 0)
        digits = 1 if self.share else 0 if size >= 1000 else 1 if size >= 10 else 2
        return f"{part * scale:{'+' * signed}z,.{digits}f}".replace("-", "−")

    def __repr__(self) -> str:
        return f"<{self.label}: {self.shown()}>"


def summed(series: Series) -> Figure:
    name, label, share, sample, even = series
    if even:
        shares = intervals.wilson(math.fsum(top + even for top in sample.tops), sample.counted)
        return Figure(name, label, share, *(part - even for part in shares))
    return Figure(name, label, share, *intervals.estimate(sample, share))


def all_series(
    game: Game, outcomes: Sequence[Outcome], measures: Sequence[Measure], rivals: Sequence[str]
) -> Iterator[Series]:
    """Win rates and endings are shares of all matches. The rest count only those that were finished.

    `rivals` names a bot that took each side in turn, and the one that it played against.
    """
    sides = game.sides
    moves, turns, rounds, choices, endings, winners, margins, changes, comebacks, _, measured, _ = zip(
        *outcomes, strict=True
    )
    every, finished = [1] * len(outcomes), [ending == "finished" for ending in endings]

    def if_finished(name: str, label: str, tops: Sequence[float], per: Sequence[float] | None = None) -> Series:
        bottoms: Sequence[float] = finished if per is None else list(map(mul, per, finished))
        return Series(name, label, name in _SHARES, Sample(list(map(mul, tops, finished)), bottoms))

    yield if_finished("length", "Moves in a match", moves)
    turn = game.strides[1] if game.strides else "turn"
    yield if_finished("turns", f"Length, by {turn}", turns)
    yield if_finished("turns_per_round", f"Length of a round, by {turn}", turns, rounds)
    for seat, name in enumerate(game.seat_names):
        yield Series(f"win_rate_{seat}", f"{name} wins", True, Sample([seat in won for won in winners], every))
    winning_sides = {won: sum(side[0] in won for side in sides) for won in set(winners)}
    yield if_finished("shared_wins", "Shared wins", [winning_sides[won] > 1 for won in winners])
    yield if_finished("margin", "Margin", margins)
    yield if_finished("choices", "Choices for a move", choices, moves)
    yield if_finished("lead_changes", "Lead changes", changes)
    yield if_finished("comebacks", "Comebacks", comebacks)
    for ending, label in (("blocked", "Blocked"), ("move_limit", "At the move limit")):
        yield Series(ending, label, True, Sample([how == ending for how in endings], every))
    if rivals:
        edges = [
            (sides[number % len(sides)][0] in won) / winning_sides[won] - 1 / len(sides) if won else 0.0
            for number, won in enumerate(winners)
        ]
        better, worse = rivals
        yield Series("edge", f"Edge of {better} over {worse}", True, Sample(edges, every), 1 / len(sides))
    for measure, pairs in zip(measures, zip(*measured, strict=True), strict=True):
        yield Series(measure.name, measure.label, measure.share, Sample(*zip(*pairs, strict=True)))


_SHARES = ("shared_wins", "comebacks")


def seat_gap(win_rates: Sequence[Sample]) -> Figure:
    """The best side's win rate less the worst's. Its interval holds for every pair of sides at once."""
    pairs = list(combinations(win_rates, 2))
    gaps = [size(intervals.difference(one, other, True, intervals.jointly(len(pairs)))) for one, other in pairs]
    value, low, high = map(max, zip(*gaps or [Estimate(0.0, 0.0, 0.0)], strict=True))
    return Figure("seat_gap", "Gap between the seats", True, value, low, high)


def size(estimate: Estimate) -> Estimate:
    """How large something is, whatever its sign."""
    value, low, high = estimate
    return Estimate(abs(value), max(0.0, low, -high), max(-low, high))
