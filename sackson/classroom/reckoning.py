"""Figures that are worked out away from the server's thread, when a screen first asks, and then shared by all."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sackson import lab
from sackson.engine import Game, Match, record
from sackson.engine.errors import sentence
from sackson.engine.watchdog import Stalled, watching
from sackson.screens.runner import Job, Report, Runner, Work
from sackson.tables import Table

BOT_MATCHES = 200
PACE = 6  # seconds to a move at a table, by our guess
MINUTES = 25  # that a class has for playing
AGAIN_MS = 800  # after which a screen that waits for figures asks again
_SAMPLE = 20  # matches, for a length
_MOST_SLOTS = 2000


class Reckoned(NamedTuple):
    """While it is `pending`, `value` is the one before, if any."""

    value: Any = None
    fault: str = ""
    pending: bool = False


@dataclass
class _Slot:
    stamp: Hashable = None
    job: Job | None = None
    last: Reckoned = field(default_factory=Reckoned)


class Reckoner:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._slots: dict[Hashable, _Slot] = {}

    def get(self, key: Hashable, stamp: Hashable, work: Callable[[], Work]) -> Reckoned:
        """It never waits. What is under `key` is worked out again whenever its `stamp` is new."""
        slot = self._slots.pop(key, _Slot())
        self._slots[key] = slot  # as the latest
        if len(self._slots) > _MOST_SLOTS:
            del self._slots[next(iter(self._slots))]
        if slot.stamp != stamp:
            if slot.job:
                slot.job.stop()
            slot.stamp = slot.job = None
            try:
                slot.job, slot.stamp = self._runner.start(work()), stamp
            except ValueError:  # the server is too busy, and the screen will ask again
                return slot.last._replace(pending=True)
        if slot.job and slot.job.progress() is None:
            job, slot.job = slot.job, None
            try:
                slot.last = Reckoned(job.result())
            except Exception as error:  # a game's fault must not take down the class's screens
                slot.last = Reckoned(fault=sentence(error))
        return slot.last._replace(pending=slot.job is not None)


def observed(game: Game, records: Mapping[int, str], report: Report) -> tuple[list[Table], list[str]]:
    """The figures of these matches beside the bots', and a line for each that could not be counted."""
    matches: dict[str, Match] = {}
    left_out = []
    for number, text in records.items():
        try:
            with watching():
                matches[f"Match {number}"] = record.loads(text, lambda name: game)
        except Stalled:
            left_out.append(f"Match {number} is not counted. A rule did not return, and was stopped.")
        except Exception as error:
            left_out.append(f"Match {number} is not counted. {sentence(error)}")
    observation = lab.observe(matches, bot_matches=BOT_MATCHES, progress=report)
    left_out += [f"{each.name} is not counted. {each.reason}" for each in observation.left_out]
    return [_frozen(playtest._table()) for playtest in observation.playtests], left_out


def _frozen(table: Table) -> Table:
    """So that its drawing can be cached."""
    return table._replace(columns=tuple(table.columns), rows=tuple(map(tuple, table.rows)), notes=tuple(table.notes))


def length(game: Game, report: Report) -> dict[str, Any]:
    """How long a match is. If that is too long for a class, also the least change of one number that mends it."""
    usual = _length_of(game)
    if usual["minutes"] <= MINUTES:
        return usual
    shorter: list[dict[str, Any]] = []
    for name, number in game.numbers.items():
        for value in range(int(game.rules[name]) - 1, number.low - 1, -1)[:_SAMPLE]:
            try:
                other = game.with_rules(**{name: value})
            except ValueError:
                break
            if other.players != game.players:
                break
            if (found := _length_of(other))["minutes"] <= MINUTES and found["finishes"] >= usual["finishes"]:
                shorter.append(found | {"name": name, "wording": number.wording, "value": value})
                break
    shorter.sort(key=lambda each: -each["moves"])
    return usual | {"too_long": True, "shorter": next(iter(shorter), None)}


def _length_of(game: Game) -> dict[str, Any]:
    study = lab.simulate(game, _SAMPLE)
    moves, finishes = study.moves / study.matches, 1 - study["blocked"].value - study["move_limit"].value
    return {"moves": round(moves), "minutes": max(1, round(moves * PACE / 60)), "finishes": finishes}
