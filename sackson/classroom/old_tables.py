"""The tables of a file of format 1, whose matches become kept matches."""

import json
import sqlite3
from collections import Counter
from contextlib import suppress
from typing import Any

from sackson.editions import default
from sackson.engine import links, record


def convert(db: sqlite3.Connection) -> None:
    """Each has its present match, and may have the one before as a link. No match is replayed."""
    laid: Counter[str | None] = Counter()
    for code, course, seats, text in db.execute(
        "SELECT code, class, seating, record FROM tables ORDER BY rowid"
    ).fetchall():
        laid[course] += 1
        seating, number = json.loads(seats), course and laid[course]
        db.execute("UPDATE tables SET number = ? WHERE code = ?", (number, code))
        place = course, code, number, seating["bot"]
        if seating["last"]:
            with suppress(ValueError):  # the table still has the link
                data = {key: value for key, value in links.unpacked(seating["last"]).items() if key != "at"}
                _add(db, place, record.as_text(data), _changes(db, code, data["rules"]), True)
        if text:
            match = _add(db, place, text, seating["rules"], seating["over"])
            held = [(match, visitor, seat) for visitor, seat in seating["held"].items()]
            db.executemany("INSERT INTO players (match, visitor, seat) VALUES (?, ?, ?)", held)


def _changes(db: sqlite3.Connection, code: str, rules: dict[str, Any]) -> dict[str, Any]:
    """A link has all its rules, and not only those that differ from the defaults."""
    [name] = db.execute("SELECT game FROM tables WHERE code = ?", [code]).fetchone()
    return default().game(name).with_rules(**rules).changes


def _add(db: sqlite3.Connection, place: tuple[Any, ...], text: str, rules: dict[str, Any], over: bool) -> int | None:
    data: dict[str, Any] = {}
    with suppress(ValueError):  # a damaged record is kept as it is
        data = record.parsed(text)
    result = data.get("result", {}) if over else {}
    return db.execute(
        "INSERT INTO matches (class, at_table, table_number, bot, ruleset, rules, record, over, result, moves)"
        " VALUES (?, ?, ?, ?, '', ?, ?, ?, ?, ?)",
        (*place, json.dumps(rules), text, over, json.dumps(result), len(data.get("moves", ()))),
    ).lastrowid
