"""The shared tables. Each is in the store, and in memory too while a browser is at it."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from sackson.classroom.fits import Fits, OnHold
from sackson.classroom.groups import Version
from sackson.classroom.matches import Matches, Move
from sackson.classroom.repertoire import Repertoire
from sackson.classroom.seating import Seat, Seating
from sackson.classroom.store import NotSaved, Store
from sackson.classroom.table import Table
from sackson.classroom.wording import label
from sackson.editions import blame
from sackson.engine import Game, IllegalMove, Match, record
from sackson.engine.errors import sentence
from sackson.engine.imprint import stopped
from sackson.engine.watchdog import Stalled, watching
from sackson.screens.runner import Runner

MAX_TABLES = 1000
MAX_IN_A_CLASS = 120
KEPT_SECONDS = 7 * 24 * 3600  # after its last use
SWEPT_AT_ONCE = 10  # each is replayed first, while every other visitor waits
HANG_SECONDS = 5.0

_seating = lru_cache(maxsize=MAX_TABLES)(Seating.loads)  # each student's screen lists all the tables of his class


class Tables:
    """A table that cannot open is on hold: it is never written to or swept away, and has a week more once it can."""

    def __init__(
        self,
        store: Store,
        repertoire: Repertoire,
        fits: Fits,
        runner: Runner,
        clock: Callable[[], float],
        announce: Callable[..., None],
    ) -> None:
        self._store, self._repertoire, self._fits, self._runner, self._clock = store, repertoire, fits, runner, clock
        self._matches = Matches(store)
        self._announce: Callable[[Hashable], None] = announce
        self._open: dict[str, Table] = {}
        self._faults: dict[str, str | None] = {}  # of those that have been looked at since the server started
        for [basis] in store.rows("SELECT DISTINCT basis FROM tables WHERE NOT on_hold"):
            if fits.fit(basis).game is None:
                store.write("UPDATE tables SET on_hold = 1 WHERE basis = ?", basis)

    def create(self, game: Game, course: str | None = None, version: Version | None = None) -> str:
        """The code of a new table, which may belong to a class."""
        self._sweep()
        query = "SELECT count(*), total(class = ?) FROM tables WHERE NOT on_hold"
        [[in_all, in_class]] = self._store.rows(query, course)
        if in_all >= MAX_TABLES or in_class >= MAX_IN_A_CLASS:
            raise ValueError(
                f"A class can have {MAX_IN_A_CLASS} tables, and a server {MAX_TABLES:,}. Use one of those."
            )
        code, seating = self._store.new_code(), Seating(game.changes, (Seat(),) * game.players)
        if version:
            seating = replace(seating, ruleset=version.name, version=version.id)
        [[number]] = self._store.rows("SELECT coalesce(max(number), 0) + 1 FROM tables WHERE class = ?", course)
        row = code, course, game.name, seating.dumps(), time.time(), self._fits.number_of(game.name)
        self._store.write("INSERT INTO tables VALUES (?, ?, ?, ?, NULL, ?, ?, 0, ?)", *row, course and number)
        self._faults[code] = None
        self._announce(("tables", course))
        return code

    def seat(self, game: Game, course: str, visitor: str, name: str, version: Version | None = None) -> str:
        """The code of a table under these rules at which he now sits. It is new only if no other will do."""
        wanted = game.changes, version and version.id
        for code, seating, begun in self._in_use(course):
            is_his = (seating.rules, seating.version) == wanted and seating.seat_of(visitor) is not None
            if is_his and (version or not begun):
                return code
        self._require_idle(course, visitor)
        waiting = (
            code
            for code, seating, begun in self._in_use(course)
            if version and seating.version == version.id and not begun and Seat() in seating.seats
        )
        code = next(waiting, None) or self.create(game, course, version)
        with self._visited(code) as table:
            self.sit(code, visitor, table.seating.seats.index(Seat()), name)
        return code

    def sit(self, code: str, visitor: str, seat: object, name: object) -> None:
        """In a class he gives up any seat at another table, unless its match is under way."""
        course = self.class_of(code)
        self._require_idle(course, visitor, but=code)
        self.find(code).sit(visitor, seat, name)
        for other, seating, _ in self._in_use(course):
            if other != code and seating.seat_of(visitor) is not None:
                with self._visited(other) as table:
                    table.leave(visitor)

    def _require_idle(self, course: str | None, visitor: str, but: str | None = None) -> None:
        for code, seating, begun in self._in_use(course):
            if code != but and begun and seating.seat_of(visitor) is not None:
                raise ValueError(f"You are playing at table {self.number_of(code)}. Finish there, or leave it, first.")

    def seated_elsewhere(self, code: str) -> set[str]:
        others = (seating for other, seating, _ in self._in_use(self.class_of(code)) if other != code)
        return {seat.visitor for seating in others for seat in seating.seats if seat.visitor}

    def seats_under(self, game: Game, course: str) -> int:
        return sum(len(s.seats) for _, s, _ in self._in_use(course) if s.rules == game.changes and not s.version)

    def remove(self, course: str, visitor: str) -> None:
        """One who is no longer in the class loses his seats."""
        for code, seating, _ in self._laid(course):
            if seating != seating.without_a_trace_of(visitor) and not self.fault(code):
                with self._visited(code) as table:
                    table.remove(visitor)

    def _laid(self, course: str | None) -> list[tuple[str, Seating, bool]]:
        """A class's tables, and whether each has a match."""
        query = "SELECT code, seating, record IS NOT NULL FROM tables WHERE class = ? ORDER BY rowid"
        return [(code, _seating(seating), bool(begun)) for code, seating, begun in self._store.rows(query, course)]

    def _in_use(self, course: str | None) -> list[tuple[str, Seating, bool]]:
        return [each for each in self._laid(course) if not each[1].over and not self.fault(each[0])]

    @contextmanager
    def _visited(self, code: str) -> Iterator[Table]:
        """A table, which does not stay in memory unless a browser is at it."""
        table = self.find(code)
        try:
            yield table
        finally:
            if not table.present:
                self._open.pop(code, None)

    def _sweep(self) -> None:
        stale = time.time() - KEPT_SECONDS
        query = "SELECT code, basis, on_hold FROM tables WHERE touched < ? ORDER BY touched"
        old = [row for row in self._store.rows(query, stale) if self._fits.fit(row[1]).game]
        for code, _, was_on_hold in [row for row in old if not self._faults.get(row[0])][:SWEPT_AT_ONCE]:
            if not self.fault(code) and not was_on_hold:
                self._delete(code)

    def find(self, code: str) -> Table:
        if fault := self._faults.get(code):
            raise OnHold(fault)
        if code not in self._open:
            self._open[code] = self._loaded(code)
        return self._open[code]

    def fault(self, code: str) -> str | None:
        """Why a table is on hold."""
        if code not in self._faults:
            with suppress(OnHold):
                self._loaded(code)
        return self._faults[code]

    def _loaded(self, code: str) -> Table:
        basis, seats, text, was_on_hold = self._row(code, "basis, seating, record, on_hold")
        fit, seating = self._fits.fit(basis), Seating.loads(seats)
        if (game := fit.game) is None:
            raise self._hold(code, f"{fit.matter} The table is kept. {fit.remedy}")
        with self.minding(code, f"{game.title} has changed since this table was laid."):
            for name, value in seating.rules.items():
                if name not in game.rules or (name in game.questions and value not in game.questions[name].readings):
                    raise ValueError(f"It no longer has the table’s rule {name}={value}.")
            match = record.loads(text, lambda name: game) if text else None
            if match and match._caveat:
                raise ValueError(match._caveat)
            keep, tell = partial(self._keep, code), partial(self._announce, ("table", code))
            last = self._last_match(code, game) if seating.lingering else None
            table = Table(game, seating, match, last, runner=self._runner, clock=self._clock, keep=keep, tell=tell)
            if table.game.players != len(seating.seats):
                raise ValueError(f"The table has {len(seating.seats)} seats, and the game {table.game.players}.")
        if was_on_hold:
            self._store.write("UPDATE tables SET on_hold = 0, touched = ? WHERE code = ?", time.time(), code)
        self._faults[code] = None
        return table

    def _last_match(self, code: str, game: Game) -> Match | None:
        with suppress(ValueError, IndexError):  # it is only to be looked at, so the table can do without it
            return record.loads(self._matches.record(self._matches.finished_at(code)[-1]), lambda name: game)
        return None

    @contextmanager
    def minding(self, code: str, matter: str, refusals: tuple[type[Exception], ...] = ()) -> Iterator[None]:
        """If the game's code fails or hangs in this block, its table goes on hold, and the server goes on."""
        with watching(HANG_SECONDS) as dog:
            try:
                yield
            except (Exception, Stalled) as error:
                dog.beats += 1
                if isinstance(error, (OnHold, NotSaved, *refusals)):
                    raise
                remedy = (
                    "The table is kept. It opens again once the server is started with the game mended, or as it was."
                )
                raise self._hold(code, f"{matter} {self._cause(code, error)} {remedy}") from None

    def _cause(self, code: str, error: BaseException) -> str:
        """A refused move is not quoted, for it may be a secret, and so may those that were legal."""
        if isinstance(error, Stalled):
            return f"The game did not answer within {HANG_SECONDS:g} seconds."
        if isinstance(error, IllegalMove) or "does not replay" in str(error):
            return "One of the match’s moves is no longer legal."
        if isinstance(error, ValueError) and not blame.frames(error):
            return self._repertoire.discreet(sentence(error).partition(" Choose from: ")[0])
        game = self._repertoire.game(self._row(code, "game")[0])
        return stopped(self._repertoire.discreet(self._repertoire.edition.fault_in(game, error)))

    def _hold(self, code: str, fault: str) -> OnHold:
        self._faults[code] = fault
        if table := self._open.pop(code, None):
            table.stop_thinking()
            self._announce(("table", code))
            self._announce(("tables", self.class_of(code)))
        self._store.write("UPDATE tables SET on_hold = 1 WHERE code = ?", code)
        return OnHold(fault)

    def class_of(self, code: str) -> str | None:
        course: str | None = self._row(code, "class")[0]
        return course

    def number_of(self, code: str) -> int | None:
        """In its class."""
        number: int | None = self._row(code, "number")[0]
        return number

    def _row(self, code: str, columns: str) -> tuple[Any, ...]:
        if not (found := self._store.rows(f"SELECT {columns} FROM tables WHERE code = ?", code)):
            raise ValueError(f"There is no table with the code {code or '(none)'}. It may have been cleared away.")
        return found[0]

    def _keep(self, code: str, seating: Seating, match: Match | None, move: Move | None) -> None:
        course, before, unstarted = self._row(code, "class, seating, record IS NULL")
        text = record.dumps(match) if match else None
        row = seating.dumps(), text, time.time(), code
        with self._store.writing() as db:
            db.execute("UPDATE tables SET seating = ?, record = ?, touched = ? WHERE code = ?", row)
            if match and unstarted:
                self._matches.begin(db, code, seating, match)
            if match and text:
                self._matches.keep(db, code, seating, match, text, move)
        if (before, unstarted) != (row[0], match is None):
            self._announce(("tables", course))

    def depart(self, code: str, visitor: str) -> None:
        if table := self._open.get(code):
            table.depart(visitor)
            if not table.present:
                del self._open[code]

    def of_class(self, course: str, visitor: str | None = None, *, names: bool = True) -> list[dict[str, Any]]:
        """A line about each of a class's tables, with nothing of its match."""
        numbers = dict(self._store.rows("SELECT code, number FROM tables WHERE class = ?", course))
        return [
            {
                "code": code,
                "number": numbers[code],
                "rules": label(seating.rules, seating.ruleset),
                "seats": [(seat.name if names else bool(seat.visitor)) or None for seat in seating.seats],
                "stage": "over" if seating.over else "playing" if begun else "seating",
                "mine": visitor is not None and not seating.over and seating.seat_of(visitor) is not None,
                "on_hold": self.fault(code),
            }
            for code, seating, begun in self._laid(course)
        ]

    def clear(self, course: str) -> None:
        for [code] in self._store.rows("SELECT code FROM tables WHERE class = ?", course):
            self._delete(code)

    def _delete(self, code: str) -> None:
        with self._store.writing() as db:
            db.execute("DELETE FROM tables WHERE code = ?", [code])
            db.execute("DELETE FROM matches WHERE at_table = ? AND class IS NULL", [code])
        self._faults.pop(code, None)
        if table := self._open.pop(code, None):
            table.stop_thinking()
        self._announce(("table", code))
