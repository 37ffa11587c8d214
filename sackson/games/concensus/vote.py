"""How ballots become a direction.

"In case of ties there is a preference. A move to the right is first, then down, left, up."
"""

from collections.abc import Sequence

DIRECTIONS = ("right", "down", "left", "up")  # in order of preference


def decide(ballots: Sequence[str]) -> str:
    """The direction with the most votes. Of several, `max` keeps the first, which is the preferred one."""
    return max(DIRECTIONS, key=ballots.count)


def tied(ballots: Sequence[str]) -> list[str]:
    """The directions that had as many votes as the one chosen, and lost to it by the preference."""
    chosen = decide(ballots)
    return [other for other in DIRECTIONS if other != chosen and ballots.count(other) == ballots.count(chosen)]
