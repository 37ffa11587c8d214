"""The score sheet, with an A and a B half to each column."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sackson.engine import Rules

GAMES_TO_CLOSE = 4


class Entry(NamedTuple):
    """One game in a column: its side scores `run` times `tricks`."""

    side: int
    run: int
    tricks: int


class Result(NamedTuple):
    """What a column is worth to the side with more points in it. A tied column has no side."""

    side: int | None
    totals: tuple[int, int]
    multiplier: int

    @property
    def score(self) -> int:
        return abs(self.totals[0] - self.totals[1]) * self.multiplier


class Column(NamedTuple):
    """A column that is open has no result."""

    entries: tuple[Entry, ...]
    result: Result | None


# "Play in each column until each item has a won one game in that column or until one team has won 4 games."


def is_full(entries: Sequence[Entry]) -> bool:
    return entries[0].side != entries[-1].side or len(entries) == GAMES_TO_CLOSE


# "The score for the column is the difference between the team's totals multiplied by the number of games won by
# the leading team in that column"


def result(rules: Rules, entries: Sequence[Entry]) -> Result:
    points, games = [0, 0], [0, 0]
    for side, run, tricks in entries:
        points[side] += run * tricks
        games[side] += 1
    totals = points[0], points[1]
    if points[0] == points[1]:
        return Result(None, totals, 0)
    ahead = points.index(max(points))
    multiplier = rules.leading_team((points[ahead], points[1 - ahead]), (games[ahead], games[1 - ahead]))
    return Result(ahead, totals, multiplier)


def written(column: Column) -> dict[str, Any]:
    """A column as a view holds it."""
    entries, closed = column
    return {
        "entries": [{"side": side, "run": run, "tricks": tricks} for side, run, tricks in entries],
        "result": closed and closed._asdict() | {"totals": list(closed.totals), "score": closed.score},
    }


def read(column: dict[str, Any]) -> Column:
    closed = column["result"]
    return Column(
        tuple(Entry(**entry) for entry in column["entries"]),
        closed and Result(closed["side"], tuple(closed["totals"]), closed["multiplier"]),
    )
