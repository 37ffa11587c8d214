"""How a caller names a page, and a part of a list."""

import datetime
import re
import sqlite3

from sackson.archive import query
from sackson.archive.catalogue import HeldPage
from sackson.archive.results import Hit
from sackson.diary import Page
from sackson.engine.errors import brief

Key = Page | Hit | str | int | datetime.date
"""What names a page: its title, its date, its id, or a page or a hit that the archive gave."""

_ALL = 2**62


def window(limit: int | None, offset: int) -> tuple[int, int]:
    limit = _ALL if limit is None else limit
    if not all(type(number) is int and number >= 0 for number in (limit, offset)):
        raise ValueError(f"A limit and an offset are whole numbers from 0, not {brief(limit)} and {brief(offset)}.")
    return min(limit, _ALL), min(offset, _ALL)


def day_of(key: Key) -> datetime.date | None:
    if isinstance(key, datetime.date) or (isinstance(key, str) and re.fullmatch(r"\s*\d{4}-\d\d?-\d\d?\s*", key)):
        return datetime.date.fromisoformat(query.bound(key))
    return None


def find(db: sqlite3.Connection, key: Key) -> int:
    if isinstance(key, HeldPage | Hit):
        return key.id
    if type(key) is int and 0 <= key < _ALL:
        return key
    wanted = key.title or key.date if isinstance(key, Page) else key
    if not isinstance(wanted, str | datetime.date):
        raise ValueError(f"{brief(key)} does not name a page. Give a title, a date or an id.")
    day = day_of(wanted)
    value = (
        day.isoformat() if day else re.sub(r"(?i)\.jpe?g$", "", str(wanted).strip()).encode(errors="replace").decode()
    )
    query = f"SELECT id, title FROM pages WHERE {'date' if day else 'title'} = ? ORDER BY id"
    found = db.execute(query, [value]).fetchall()
    if not found:
        hint = "" if day else " Give a title like 1965_Sackson_330_November 06, or a date like 1970-09-10."
        raise ValueError(f"The archive has no page {'of' if day else 'called'} {brief(value)}.{hint}")
    if len(found) > 1:
        choices = ", ".join(title or f"id {number}" for number, title in found)
        raise ValueError(f"The archive has {len(found)} pages of {value}. Choose one: {choices}.")
    return int(found[0][0])
