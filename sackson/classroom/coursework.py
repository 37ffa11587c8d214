"""Each student's work on each lesson: his progress, to go on from, and the sheet that his teacher reads.

The lesson makes both. A sheet holds its own prompts and results, so it can be read when the lesson has changed or gone.
"""

import json
from collections.abc import Callable, Hashable
from typing import NamedTuple

from sackson.classroom.store import Store
from sackson.screens.presenter import Json

_UNJUDGED = ("working", "failed")


class Handed(NamedTuple):
    """`lesson` is the lesson's key, and `student` his id."""

    lesson: str
    student: int
    sheet: Json


class Coursework:
    def __init__(self, store: Store, announce: Callable[[Hashable], None]) -> None:
        self._store, self._announce = store, announce

    def progress(self, student: int, lesson: str) -> str | None:
        return self._kept(student, lesson)[1]

    def keep(self, student: int, lesson: str, progress: str, sheet: Json) -> None:
        code, _, stored = self._kept(student, lesson)
        text = json.dumps(_with_verdicts(sheet, json.loads(stored)) if stored else sheet)
        statement = "REPLACE INTO coursework (student, lesson, progress, sheet) VALUES (?, ?, ?, ?)"
        self._store.write(statement, student, lesson, progress, text)
        if text != stored:
            self._announce(("teacher", code))

    def of_class(self, code: str) -> list[Handed]:
        """The latest comes last."""
        query = (
            "SELECT lesson, student, sheet FROM coursework JOIN students ON id = student WHERE class = ?"
            " ORDER BY coursework.rowid"
        )
        return [Handed(lesson, student, json.loads(sheet)) for lesson, student, sheet in self._store.rows(query, code)]

    def _kept(self, student: int, lesson: str) -> tuple[str, str | None, str | None]:
        query = (
            "SELECT class, progress, sheet FROM students LEFT JOIN coursework ON student = id AND lesson = ?"
            " WHERE id = ?"
        )
        if not (rows := self._store.rows(query, lesson, student)):
            raise ValueError("You are no longer in the class.")
        return rows[0]


def _with_verdicts(sheet: Json, before: Json) -> Json:
    """A lesson that is opened again judges its answers again. Meanwhile they keep the results that they had."""
    earlier = {(row["name"], row["answer"], row["tries"]): row for row in before["rows"]}
    rows = [
        earlier.get((row["name"], row["answer"], row["tries"]), row) if row["result"] in _UNJUDGED else row
        for row in sheet["rows"]
    ]
    return sheet | {"rows": rows}
