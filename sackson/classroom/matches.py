"""Every match that was begun at a table: its record, who made each move and how fast, and its players' verdicts."""

import json
import sqlite3
import time
from typing import Any, NamedTuple

from sackson.classroom.seating import Seating
from sackson.classroom.store import Store, as_text
from sackson.engine import Match, links, record
from sackson.engine.errors import unknown
from sackson.engine.vantage import Vantage
from sackson.explorer.session import PERSON

MAX_MATCHES = 2000  # of a class, or of a table that has none
MAX_WORDS = 200

VERDICT = {
    "fun": ("Was it fun?", ("dull", "so-so", "fun")),
    "fair": ("Was it fair?", ("unfair", "not sure", "fair")),
    "length": ("How long was it?", ("too short", "about right", "too long")),
}


class Move(NamedTuple):
    """It is `by` a "person", a "bot", a "stand_in" for a person, or is a pass that was "forced" on one."""

    seat: int
    by: str
    visitor: str | None
    seconds: float | None


class Player(NamedTuple):
    """A person who had a seat. Only a student has a `name`. `verdict` has his taps, and perhaps his "words"."""

    seat: int
    name: str | None
    verdict: dict[str, str]


class Kept(NamedTuple):
    """`by_people` counts the moves that people chose, and `timed` those of them that took `thought` seconds in all.

    A match from a file of format 1 has no `begun`, and nothing is known of its earlier moves.
    """

    id: int
    table: int | None
    version: int | None
    ruleset: str
    rules: dict[str, Any]
    bot: str
    begun: float | None
    over: bool
    result: dict[str, Any]
    moves: int
    by_people: int
    timed: int
    thought: float
    players: list[Player]

    @property
    def is_a_playtest(self) -> bool:
        return self.over and (self.by_people > 0 or self.begun is None)


class Matches:
    """A class's matches outlast its tables. Those of a table with no class go with it."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def begin(self, db: sqlite3.Connection, table: str, seating: Seating, match: Match) -> None:
        query = "SELECT count(*) FROM matches WHERE at_table = ?1 OR class = (SELECT class FROM tables WHERE code = ?1)"
        if db.execute(query, [table]).fetchone()[0] >= MAX_MATCHES:
            raise ValueError(f"{MAX_MATCHES:,} matches are kept here already, which is the most. Start a new class.")
        db.execute(
            "INSERT INTO matches (class, at_table, table_number, version, ruleset, rules, bot, begun, record)"
            " SELECT class, code, number, (SELECT id FROM versions WHERE id = ?), ?, ?, ?, ?, '' FROM tables"
            " WHERE code = ?",
            (seating.version, seating.ruleset, json.dumps(match.game.changes), seating.bot, time.time(), table),
        )

    def keep(
        self, db: sqlite3.Connection, table: str, seating: Seating, match: Match, text: str, move: Move | None
    ) -> None:
        """The match that is at this table now, as part of the table's own transaction."""
        [number], moves = db.execute("SELECT max(id) FROM matches WHERE at_table = ?", [table]).fetchone(), match.moves
        row = text, seating.over, json.dumps(record.result(match) if seating.over else {}), len(moves), number
        db.execute("UPDATE matches SET record = ?, over = ?, result = ?, moves = ? WHERE id = ?", row)
        if move is None:
            seated = [(number, seat.visitor, index) for index, seat in enumerate(seating.seats) if seat.visitor]
            db.executemany("INSERT OR IGNORE INTO players (match, visitor, seat) VALUES (?, ?, ?)", seated)
            return
        db.execute(
            "INSERT OR REPLACE INTO moves"
            " VALUES (?1, ?2, ?3, ?4, (SELECT id FROM players WHERE match = ?1 AND visitor = ?5), ?6)",
            (number, len(moves), *move),
        )
        if move.by == "person":
            db.execute(
                "UPDATE matches SET by_people = by_people + 1, timed = timed + ?, thought = thought + ? WHERE id = ?",
                (move.seconds is not None, move.seconds or 0, number),
            )

    def of_class(self, course: str) -> list[Kept]:
        return self._where("matches.class = ?", course)

    def of_group(self, group: int) -> list[Kept]:
        return self._where("version IN (SELECT id FROM versions WHERE team = ?)", group)

    def _where(self, condition: str, value: object) -> list[Kept]:
        query = (
            "SELECT id, table_number, version, ruleset, rules, bot, begun, over, result, moves, by_people, timed,"
            f" thought FROM matches WHERE {condition} ORDER BY id"
        )
        found = {}
        for row in self._store.rows(query, value):
            raw = Kept._make([*row, []])
            found[raw.id] = raw._replace(rules=json.loads(row[4]), over=bool(raw.over), result=json.loads(row[8]))
        query = (
            "SELECT match, seat, name, verdict FROM matches JOIN players ON match = matches.id LEFT JOIN students"
            f" ON students.class = matches.class AND students.visitor = players.visitor WHERE {condition} ORDER BY seat"
        )
        for number, seat, name, verdict in self._store.rows(query, value):
            found[number].players.append(Player(seat, name, json.loads(verdict)))
        return list(found.values())

    def finished_at(self, table: str) -> list[int]:
        query = "SELECT id FROM matches WHERE at_table = ? AND over ORDER BY id"
        return [number for [number] in self._store.rows(query, table)]

    def record(self, number: int) -> str:
        return str(self._store.rows("SELECT record FROM matches WHERE id = ?", number)[0][0])

    def moves(self, number: int) -> dict[int, tuple[int, str, str | None, float | None]]:
        """By its number from 1: each known move's seat, what made it, the student in that seat, and its seconds."""
        query = (
            "SELECT number, moves.seat, made_by, name, seconds FROM moves JOIN matches ON matches.id = moves.match"
            " LEFT JOIN players ON players.id = player"
            " LEFT JOIN students ON students.class = matches.class AND students.visitor = players.visitor"
            " WHERE moves.match = ?"
        )
        return {row[0]: row[1:] for row in self._store.rows(query, number)}

    def token(self, code: str, number: int, *, unfinished: bool) -> str:
        """A link's token for a match of this class or table: at its start, with all in sight and no bot to play on."""
        query = "SELECT record, over FROM matches WHERE id = ?1 AND (class = ?2 OR at_table = ?2)"
        if not (found := self._store.rows(query, number, code)):
            raise ValueError("There is no such match here. Its class or table may be gone.")
        if not (found[0][1] or unfinished):
            raise ValueError("A record holds every hand, so only the teacher can open a match that is not over.")
        data = json.loads(found[0][0])
        seats = len(data.pop("result", {}).get("scores", ()))
        shown = {"shown": Vantage(0, 0, (PERSON,) * seats, "all")._asdict()} if seats else {}
        return links.packed(json.dumps(data | shown | {"at": 0}, separators=(",", ":")))

    def last_verdict(self, table: str, visitor: str) -> tuple[int, dict[str, str]] | None:
        """The last match that he finished at this table, and what he has said of it."""
        query = (
            "SELECT match, verdict FROM matches JOIN players ON match = matches.id"
            " WHERE at_table = ? AND over AND visitor = ? ORDER BY match DESC LIMIT 1"
        )
        return next(((number, json.loads(said)) for number, said in self._store.rows(query, table, visitor)), None)

    def judge(self, number: int, visitor: str, about: str, answer: object) -> None:
        """One part of a verdict, which takes the place of what he said of that before."""
        query = "SELECT verdict FROM matches JOIN players ON match = ?1 WHERE matches.id = ?1 AND over AND visitor = ?2"
        if not (found := self._store.rows(query, number, visitor)):
            raise ValueError("A verdict is for those who played, once the match is over.")
        if about == "words":
            answer = as_text("A verdict", answer, MAX_WORDS)
        elif about not in VERDICT:
            raise unknown("a part of a verdict", about, [*VERDICT, "words"])
        elif answer not in VERDICT[about][1]:
            raise unknown("an answer", str(answer), VERDICT[about][1])
        verdict = {key: said for key, said in (json.loads(found[0][0]) | {about: answer}).items() if said}
        statement = "UPDATE players SET verdict = ? WHERE match = ? AND visitor = ?"
        self._store.write(statement, json.dumps(verdict), number, visitor)

    def players(self, number: int) -> list[Player]:
        return self._where("matches.id = ?", number)[0].players

    def forget(self, course: str, visitor: str) -> None:
        """His moves stay, as somebody's. His verdicts go."""
        self._store.write(
            "UPDATE players SET visitor = NULL, verdict = '{}'"
            " WHERE visitor = ? AND match IN (SELECT id FROM matches WHERE class = ?)",
            *(visitor, course),
        )
