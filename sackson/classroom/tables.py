"""The shared tables. Each is in the store, and in memory too while a browser is at it."""

import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from sackson.classroom.seating import Seat, Seating
from sackson.classroom.store import Store
from sackson.classroom.table import Table
from sackson.editions import default
from sackson.engine import Game, Match, record
from sackson.screens.runner import Runner

MAX_TABLES = 1000
MAX_IN_A_CLASS = 120
KEPT_SECONDS = 7 * 24 * 3600  # after its last use


class Tables:
    def __init__(self, store: Store, runner: Runner, clock: Callable[[], float], announce: Callable[..., None]) -> None:
        self._store, self._runner, self._clock = store, runner, clock
        self._announce: Callable[[Hashable], None] = announce
        self._open: dict[str, Table] = {}

    def create(self, game: Game, course: str | None = None) -> str:
        """The code of a new table, which may belong to a class."""
        for [code] in self._store.rows("SELECT code FROM tables WHERE touched < ?", time.time() - KEPT_SECONDS):
            self._delete(code)
        [[in_all, in_class]] = self._store.rows("SELECT count(*), total(class = ?) FROM tables", course)
        if in_all >= MAX_TABLES or in_class >= MAX_IN_A_CLASS:
            raise ValueError(
                f"A class can have {MAX_IN_A_CLASS} tables, and a server {MAX_TABLES:,}. Use one of those."
            )
        code, seating = self._store.new_code(), Seating(game.changes, (Seat(),) * game.players)
        row = code, course, game.name, seating.dumps(), time.time()
        self._store.write("INSERT INTO tables VALUES (?, ?, ?, ?, NULL, ?)", *row)
        self._announce(("class", course))
        return code

    def find(self, code: str) -> Table:
        if code not in self._open:
            name, seating, text = self._row(code, "game, seating, record")
            self._open[code] = Table(
                default().game(name),
                Seating.loads(seating),
                record.loads(text, default().game) if text else None,
                runner=self._runner,
                clock=self._clock,
                keep=partial(self._keep, code),
                tell=partial(self._announce, ("table", code)),
            )
        return self._open[code]

    def class_of(self, code: str) -> str | None:
        course: str | None = self._row(code, "class")[0]
        return course

    def _row(self, code: str, columns: str) -> tuple[Any, ...]:
        if not (found := self._store.rows(f"SELECT {columns} FROM tables WHERE code = ?", code)):
            raise ValueError(f"There is no table with the code {code or '(none)'}. It may have been cleared away.")
        return found[0]

    def _keep(self, code: str, seating: Seating, match: Match | None) -> None:
        course, before, unstarted = self._row(code, "class, seating, record IS NULL")
        row = seating.dumps(), match and record.dumps(match), time.time(), code
        self._store.write("UPDATE tables SET seating = ?, record = ?, touched = ? WHERE code = ?", *row)
        if (before, unstarted) != (row[0], match is None):
            self._announce(("class", course))

    def depart(self, code: str, visitor: str) -> None:
        if table := self._open.get(code):
            table.depart(visitor)
            if not table.present:
                del self._open[code]

    def of_class(self, course: str, visitor: str | None = None) -> list[dict[str, Any]]:
        """A line about each of a class's tables, with nothing of its match."""
        query = "SELECT code, seating, record IS NOT NULL FROM tables WHERE class = ? ORDER BY rowid"
        tables = [(code, Seating.loads(seating), begun) for code, seating, begun in self._store.rows(query, course)]
        return [
            {
                "code": code,
                "seats": [seat.name or None for seat in seating.seats],
                "stage": "over" if seating.over else "playing" if begun else "seating",
                "mine": visitor is not None and seating.seat_of(visitor) is not None,
            }
            for code, seating, begun in tables
        ]

    def clear(self, course: str) -> None:
        for [code] in self._store.rows("SELECT code FROM tables WHERE class = ?", course):
            self._delete(code)

    def _delete(self, code: str) -> None:
        self._store.write("DELETE FROM tables WHERE code = ?", code)
        if table := self._open.pop(code, None):
            table.stop_thinking()
        self._announce(("table", code))
