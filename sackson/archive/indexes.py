"""The automatic indexes: games, people, and the pages that seem to record rules."""

import re
import sqlite3
from typing import NamedTuple

from sackson.archive import names, results, words
from sackson.archive.query import Clause
from sackson.archive.results import Hit, Listing
from sackson.archive.words import counted
from sackson.diary import Page
from sackson.editions import Edition

AUTOMATIC = "This index is automatic: it is drawn from capitals and underlining, and has both misses and mistakes."
GUESSED = "This list is automatic: it counts the words that rules are written in."


class Name(NamedTuple):
    """A line of an index. `years` gives its mentions in each year, with `None` for pages that have no year."""

    name: str
    mentions: int
    pages: int
    years: dict[int | None, int]

    def __repr__(self) -> str:
        years = ", ".join(f"{year or 'undated'}: {count}" for year, count in self.years.items())
        return f"{self.name}: {counted(self.mentions, 'mention')} on {counted(self.pages, 'page')} ({years})"


def listed(db: sqlite3.Connection, kind: str, containing: str, order: str, limit: int, offset: int) -> Listing[Name]:
    if order not in ("mentions", "name"):
        raise ValueError(f"{order!r} is not an order. The orders are mentions, name.")
    rows = db.execute("SELECT name, sum(count), count(*) FROM mentions WHERE kind = ? GROUP BY name", [kind])
    wanted = words.fold(containing.strip())
    found = [row for row in rows if wanted in words.fold(row[0])]
    found.sort(key=lambda row: (-row[1] * (order == "mentions"), words.fold(row[0])))
    shown = [Name(name, count, pages, years(db, name)) for name, count, pages in found[offset:][:limit]]
    return Listing(shown, len(found), AUTOMATIC)


_MENTIONS = "FROM mentions JOIN pages ON id = page WHERE kind IN ('game', 'person') AND name = ?"


def years(db: sqlite3.Connection, name: str) -> dict[int | None, int]:
    rows = db.execute(f"SELECT substr(place, 1, 4), sum(count) {_MENTIONS} GROUP BY 1 ORDER BY 1", [name])
    return {int(year) if year.isdigit() else None: count for year, count in rows}


def mentions(db: sqlite3.Connection, typed: str, limit: int, offset: int) -> Listing[Hit]:
    typed = typed.encode(errors="replace").decode()
    spellings = (typed, typed.upper(), typed.title())
    name = next((name for name in spellings if db.execute(f"SELECT 1 {_MENTIONS}", [name]).fetchone()), typed)
    found = [number for [number] in db.execute(f"SELECT id {_MENTIONS} ORDER BY place, id", [name])]
    hits = [results.hit(db, number, [Clause(tuple(words.folded(name)))]) for number in found[offset:][:limit]]
    return Listing(hits, len(found), f"{name} is named on {counted(len(found), 'page')}.")


def on_page(db: sqlite3.Connection, number: int, kind: str) -> list[str]:
    query = "SELECT name FROM mentions WHERE page = ? AND +kind = ? ORDER BY count DESC, name LIMIT 40"
    return [name for [name] in db.execute(query, [number, kind])]


def with_rules(db: sqlite3.Connection, edition: Edition, limit: int, offset: int) -> Listing[Hit]:
    [total] = db.execute("SELECT count(*) FROM pages WHERE rules >= ?", [names.ENOUGH_CUES]).fetchone()
    query = "SELECT id FROM pages WHERE rules >= ? ORDER BY rules DESC, place, id LIMIT ? OFFSET ?"
    cues = [Clause((word,)) for word in names.cue_words()]
    hits = []
    for [number] in db.execute(query, [names.ENOUGH_CUES, limit, offset]).fetchall():
        named = [name + " [playable]" * bool(playable(edition, [name])) for name in on_page(db, number, names.GAME)[:6]]
        hits.append(results.hit(db, number, cues)._replace(note=", ".join(named)))
    return Listing(hits, total, GUESSED)


def playable(edition: Edition, named: list[str], page: Page | None = None) -> list[str]:
    """The games that we can play, among those with these names or taken from this page."""
    found = []
    for name in edition.game_names():
        game = edition.game(name)
        capitals = re.match(r"[^a-z]+(?= )", game.title)  # as in "CONSTELLATION for partners"
        is_named = game.title.upper() in named or (capitals and capitals[0] in named)
        if is_named or (page and any(_is_same(page, own) for own in game.pages)):
            found.append(name)
    return found


def _is_same(one: Page, other: Page) -> bool:
    return one.title == other.title if one.title and other.title else one.text == other.text
