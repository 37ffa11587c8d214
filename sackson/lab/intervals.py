"""Estimates with their intervals. Every figure of a study is a ratio of two sums over its matches."""

import math
from collections.abc import Sequence
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

LEVEL = 0.95


class Estimate(NamedTuple):
    """A value and its interval. With nothing to go on the value is NaN, and with too little the ends are infinite."""

    value: float
    low: float
    high: float


UNKNOWN = Estimate(math.nan, -math.inf, math.inf)


class Sample(NamedTuple):
    """For each match, so many (`tops`) out of so many (`bottoms`). A match that does not count has 0 out of 0."""

    tops: Sequence[float]
    bottoms: Sequence[float]

    @property
    def is_yes_or_no(self) -> bool:
        return {*self.tops, *self.bottoms} <= {0, 1}

    @property
    def counted(self) -> int:
        return len(self.bottoms) - self.bottoms.count(0)

    @property
    def ratio(self) -> float:
        bottom = math.fsum(self.bottoms)
        return math.fsum(self.tops) / bottom if bottom else math.nan

    def influences(self) -> list[float]:
        """Each match's pull on the ratio (the delta method). Their squares add up to its variance."""
        ratio, bottom = self.ratio, math.fsum(self.bottoms)
        return [(top - ratio * under) / bottom for top, under in zip(self.tops, self.bottoms, strict=True)]

    def spread(self) -> float:
        """The standard deviation from one match to the next."""
        return _root_of_squares(self.influences()) * math.sqrt(self.counted) if self.counted else math.nan


def estimate(sample: Sample, share: bool, level: float = LEVEL) -> Estimate:
    """Wilson's interval for a share of matches, and Student's for anything else."""
    if not sample.counted:
        return UNKNOWN
    if share and sample.is_yes_or_no:
        return wilson(math.fsum(sample.tops), sample.counted, level)
    return _student(sample.ratio, sample.influences(), sample.counted, level)


def difference(old: Sample, new: Sample, share: bool, level: float = LEVEL) -> Estimate:
    """New minus old, where the nth matches of the two had the same deals."""
    if not old.counted or not new.counted:
        return UNKNOWN
    value, matches = new.ratio - old.ratio, min(old.counted, new.counted)
    pulls = [now - was for was, now in zip(old.influences(), new.influences(), strict=True)]
    if not (share and old.is_yes_or_no and new.is_yes_or_no):
        return _student(value, pulls, matches, level)
    # Bonett and Price add one pair that goes each way, so that a change never seen is not taken as impossible.
    shrink = matches / (matches + 2)
    reach = _normal(level) * math.hypot(_root_of_squares(pulls) * shrink, math.sqrt(2) / (matches + 2))
    return Estimate(value, max(-1, min(value, value * shrink - reach)), min(1, max(value, value * shrink + reach)))


def wilson(successes: float, trials: int, level: float = LEVEL) -> Estimate:
    z, share = _normal(level), successes / trials
    middle = (successes + z * z / 2) / (trials + z * z)
    reach = z * math.sqrt(max(0.0, trials * share * (1 - share)) + z * z / 4) / (trials + z * z)
    return Estimate(share, middle - reach if successes else 0.0, middle + reach if successes < trials else 1.0)


def jointly(statements: int) -> float:
    """The level for each of several intervals, so that they all hold together at `LEVEL` (Bonferroni)."""
    return 1 - (1 - LEVEL) / max(1, statements)


def _student(value: float, pulls: list[float], matches: int, level: float) -> Estimate:
    if matches < 2:
        return UNKNOWN._replace(value=value)
    reach = _t(level, matches - 1) * _root_of_squares(pulls) * math.sqrt(matches / (matches - 1))
    return Estimate(value, value - reach, value + reach)


def _root_of_squares(values: list[float]) -> float:
    return math.sqrt(math.fsum(map(mul, values, values)))


def _normal(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


def _t(level: float, freedom: int) -> float:
    """Student's two-sided quantile: exact for 1 and 2 degrees of freedom, and Fisher's series beyond."""
    if freedom < 3:
        return math.tan(math.pi * level / 2) if freedom == 1 else level * math.sqrt(2 / (1 - level * level))
    z = _normal(level)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))
