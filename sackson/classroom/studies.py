"""A teacher's study of two rulesets. Each class's last one is kept in the file."""

import json
from functools import partial
from typing import Any, NamedTuple

from sackson import lab
from sackson.classroom.store import Store
from sackson.engine import Game
from sackson.explorer import experiments
from sackson.explorer.experiments import Sheet
from sackson.lab.sketching import Sketching
from sackson.lab.witnesses import Finding
from sackson.screens.runner import Report, Work


class Order(NamedTuple):
    first: dict[str, Any]
    second: dict[str, Any]
    matches: int
    bot: str

    def run(self, game: Game, report: Report) -> Sheet:
        """A sketch of it is the order that would give the same figures, and their sheet."""
        first, second = game.with_rules(**self.first), game.with_rules(**self.second)
        progress = Sketching(
            report, lambda so_far: (self._replace(matches=so_far.old.matches), experiments.sheet(so_far))
        )
        return experiments.sheet(lab.compare(first, second, self.matches, self.bot, progress=progress))


class Studies:
    """The file has no pointers to a study's examples. After a restart, the study is run again to find one."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._last: dict[str, tuple[Order, Sheet] | None] = {}

    def keep(self, course: str, order: Order, sheet: Sheet) -> None:
        self._store.write(
            "UPDATE classes SET study = ? WHERE code = ?", json.dumps([order, sheet.table, sheet.csv]), course
        )
        self._last[course] = order, sheet

    def last(self, course: str) -> tuple[Order, Sheet] | None:
        if course not in self._last:
            self._last[course] = None
            for [text] in self._store.rows("SELECT study FROM classes WHERE code = ? AND study IS NOT NULL", course):
                order, table, csv = json.loads(text)
                self._last[course] = Order(*order), Sheet(table, [], csv)
        return self._last[course]

    def forget(self, course: str) -> None:
        self._last.pop(course, None)


def example(game: Game, order: Order, sheet: Sheet, row: int) -> Work:
    if not sheet.table["examples"][row]:
        raise ValueError("No match of the study shows that.")
    if sheet.examples and (pointer := sheet.examples[row]):
        return partial(experiments.example, pointer)
    return partial(_found_again, game, order, sheet.csv, row)


def _found_again(game: Game, order: Order, csv: str, row: int, report: Report) -> Finding:
    sheet = order.run(game, report)
    if sheet.csv != csv or (pointer := sheet.examples[row]) is None:
        raise ValueError("The game has changed since this study. Run it again.")
    return experiments.example(pointer, report)
