"""What the diarist says of a game, and the experiment by which we try it. The lab carries it out."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from sackson.diary import Quote

if TYPE_CHECKING:
    from sackson.engine.match import Match


class Measure(NamedTuple):
    """A figure of one's own for a study.

    `of(match)` gives a number, a pair (so many, out of so many), or None to leave the match out. A `share` is
    shown as a percentage.
    """

    name: str
    label: str
    of: Callable[["Match"], float | tuple[float, float] | None]
    share: bool = False


class Check(NamedTuple):
    """The range in which a figure must lie. `figure` is a `Measure`, or the name of one of a study's figures."""

    figure: str | Measure
    low: float = -math.inf
    high: float = math.inf


@dataclass(frozen=True, eq=False)
class Claim:
    """His words, and `meaning`: how we take them, so that figures can bear them out.

    The checks are made for each combination in `vary`, whose keys are "bots", questions and numbers. With a
    `change` of rules they apply to the difference that it makes. `matches` is the default for each combination.
    """

    name: str
    quote: Quote
    meaning: str
    checks: Sequence[Check]
    vary: Mapping[str, Sequence[Any]] = field(default_factory=lambda: {"bots": ("random", "greedy")})
    change: Mapping[str, Any] = field(default_factory=dict)
    against: str | None = None
    matches: int = 400
    caveat: str = ""
