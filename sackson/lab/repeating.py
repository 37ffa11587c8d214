"""Finding out a bot or a reading that does not do the same thing twice: one with a memory, or luck of its own."""

import inspect
import warnings
from collections.abc import Sequence

from sackson.lab.outcomes import Outcome
from sackson.lab.playouts import Plan

FEWEST, MOST = 3, 20  # matches that are played again; between these, one in twenty


def doubt(plan: Plan, outcomes: Sequence[Outcome]) -> str:
    """Nothing, unless a match goes otherwise when it is played again. They are tried last first, to upset a memory."""
    suspects = [f"the bot {name}" for name in plan.own_bots]
    suspects += [f"your reading of {name}" for name in plan.game.own_readings]
    if not suspects:
        return ""
    tries, last = min(max(FEWEST, len(outcomes) // 20), MOST), len(outcomes) - 1
    for number in sorted({last * step // (tries - 1) for step in range(tries)}, reverse=True):
        if plan.outcomes(range(number, number + 1))[0].trace != outcomes[number].trace:
            return (
                f"Warning: the same match went differently a second time, so {' or '.join(suspects)} has a "
                "memory, or uses chance other than the rng that it is given. These figures do not depend on the seed "
                "alone, and a match may change under a rule that does nothing."
            )
    return ""


def warn(doubt: str) -> None:
    """At the line that called the lab."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("sackson.lab."):
        frame, level = frame.f_back, level + 1
    warnings.warn(doubt.replace("Warning: the", "The", 1), stacklevel=level)
