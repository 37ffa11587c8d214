"""Which page a copy belongs to, which of a page's copies is shown, and the index of that one."""

import datetime
import hashlib
import json
import sqlite3
from collections import Counter
from dataclasses import dataclass, field, fields
from itertools import pairwise
from typing import NamedTuple

from sackson.archive import entries, names, words
from sackson.diary import Page, dates, writing
from sackson.diary.readers import own
from sackson.diary.wikitext import STYLES

UNDATED = "undated"  # the place, after every year, of a page with no year

_SAME_DAY = 0.25  # the share of word pairs that two copies with one date must have in common
_STRAY = 0.6  # and that an excerpt with no title or date must have in common with its page


@dataclass(frozen=True, repr=False)
class HeldPage(Page):
    """A page from an archive: its `id` there, and the name of the `file` that this copy came from."""

    id: int = field(default=0, compare=False)
    file: str = field(default="", compare=False)


class _Identity(NamedTuple):
    title: str | None
    item: int | None
    date: str | None
    address: str | None

    def joined(self, other: "_Identity") -> "_Identity":
        date = other.date if other.title and other.date and not self.title else self.date or other.date
        return _Identity(self.title or other.title, self.item or other.item, date, self.address or other.address)

    def conflicts(self, other: "_Identity") -> bool:
        if self.title and other.title:
            return self.title.lower() != other.title.lower()
        return bool(self.item and other.item and self.item != other.item)


def _identity(page: Page) -> _Identity:
    return _Identity(page.title, page.item, page.date.isoformat() if page.date else None, page.address)


def load(db: sqlite3.Connection, number: int) -> HeldPage:
    """The best copy of a page, with what its other copies tell of it."""
    row = db.execute(
        "SELECT title, item, date, address, file, data FROM pages JOIN versions ON versions.id = version"
        " WHERE pages.id = ?",
        [number],
    ).fetchone()
    if row is None:
        raise ValueError(f"The archive has no page with the id {number}.")
    return _held(_page(row[5]), number, row[4], _Identity(*row[:4]))


def versions(db: sqlite3.Connection, number: int) -> list[HeldPage]:
    """A page's copies, best first. Those that read and are marked alike count once."""
    best = load(db, number)
    identity = _identity(best)
    rows = db.execute("SELECT file, data FROM versions WHERE page = ? ORDER BY id DESC", [number])
    others = [_held(_page(data), number, file, identity) for file, data in rows]
    others.sort(key=lambda page: (not page.excerpt, page.revised or "now"), reverse=True)
    distinct: dict[object, HeldPage] = {}
    for page in [best, *others]:
        styled = tuple((mark.kind, page.reading.position(mark.start)) for mark in page.marks if mark.kind in STYLES)
        distinct.setdefault((page.text, styled), page)
    return list(distinct.values())


def _page(data: str) -> Page:
    return own.from_dict(json.loads(data))


def _held(page: Page, number: int, file: str, identity: _Identity) -> HeldPage:
    known = {part.name: getattr(page, part.name) for part in fields(page)}
    known |= {"title": identity.title, "item": identity.item, "address": page.address or identity.address}
    known["date"] = datetime.date.fromisoformat(identity.date) if identity.date else None
    return HeldPage(**known, id=number, file=file)


class Catalogue:
    """Adds pages within one transaction, which `flush` must end."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._words: Counter[str] = Counter()
        self.new_pages = self.new_versions = 0
        self.last: int | None = None

    def add(self, page: Page, file: str) -> None:
        db = self._db
        stored = [_stored(copy) for copy in (*page.earlier, page)]
        held = db.execute("SELECT page FROM versions WHERE digest = ?", [stored[-1][0]]).fetchone()
        identity = _identity(page)
        same, identity = ([held[0]], identity) if held else self._same_pages(page, identity)
        number = self.last = min(same) if same else db.execute("INSERT INTO pages DEFAULT VALUES").lastrowid or 0
        for digest, data in stored:
            row = [number, digest, data is not stored[-1][1], file, data]
            version = db.execute("INSERT OR IGNORE INTO versions VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0
        if held:
            return
        if same:
            self.new_versions += 1
            self._merge(same, identity)
        else:
            self.new_pages += 1
            self._index(number, version, page, identity)

    def place_strays(self, followed: int | None) -> int | None:
        """Join each excerpt that has no title or date to the page that has its words. Gives a page's id after that."""
        db = self._db
        strays = "SELECT id FROM pages WHERE place = ? AND excerpt AND +item IS NULL"
        for [number] in db.execute(strays, [UNDATED]).fetchall():
            still_stray = db.execute(f"{strays} AND id = ?", [UNDATED, number]).fetchone()
            home = still_stray and self._home_of(number)
            if home:
                known = db.execute("SELECT title, item, date, address FROM pages WHERE id = ?", [home]).fetchone()
                self._merge([home, number], _Identity(*known))
                self.new_pages -= 1
                self.new_versions += 1
                followed = min(home, number) if followed in (home, number) else followed
        return followed

    def flush(self) -> None:
        db = self._db
        db.executemany(
            "INSERT INTO words (word, pages) VALUES (?, ?) ON CONFLICT DO UPDATE SET pages = pages + excluded.pages",
            sorted(item for item in self._words.items() if item[1] and words.may_be_misspelt(item[0])),
        )
        new = db.execute("SELECT word FROM words WHERE sound IS NULL").fetchall()
        described = [(words.sound(word), words.letters(word), word) for [word] in new]
        db.executemany("UPDATE words SET sound = ?, letters = ? WHERE word = ?", described)
        self._words.clear()

    def _home_of(self, number: int) -> int | None:
        said = words.folded(self._text(number))
        starts = range(0, len(said) - 5, max(6, len(said) // 8))
        phrases = " OR ".join(f'"{" ".join(said[at : at + 6])}"' for at in starts)
        if len(said) < 12:
            return None
        best = "SELECT rowid FROM search WHERE search MATCH ? AND rowid != ? ORDER BY bm25(search) LIMIT 3"
        for [other] in self._db.execute(best, [phrases, number]).fetchall():
            theirs = words.folded(self._text(other))
            if len(theirs) >= 12 and _shared(said, theirs) >= _STRAY:
                return int(other)
        return None

    def _same_pages(self, page: Page, identity: _Identity) -> tuple[list[int], _Identity]:
        """By title, then by the portal's id, and then by date, where the words bear that out."""
        same: list[int] = []
        for column in ("title", "item", "date"):
            query = f"SELECT id, excerpt, title, item, date, address FROM pages WHERE {column} = ? ORDER BY id"
            if column == "date" and identity.title:
                query = query.replace("ORDER", "AND +title IS NULL ORDER")
            for number, excerpt, *known in self._db.execute(query, [getattr(identity, column)]).fetchall():
                other = _Identity(*known)
                if number in same or identity.conflicts(other):
                    continue
                if column != "date" or excerpt or page.excerpt or _alike(page.text, self._text(number)):
                    same.append(number)
                    identity = other.joined(identity)
        return same, identity

    def _merge(self, same: list[int], identity: _Identity) -> None:
        db, kept = self._db, min(same)
        for number in same:
            text = self._text(number)
            self._words.subtract(set(words.folded(text)))
            db.execute("INSERT INTO search (search, rowid, text) VALUES ('delete', ?, ?)", [number, text])
            for table, column in (("texts", "id"), ("mentions", "page"), ("parts", "page")):
                db.execute(f"DELETE FROM {table} WHERE {column} = ?", [number])
        shown = [db.execute("SELECT version FROM pages WHERE id = ?", [number]).fetchone()[0] for number in same]
        for number in set(same) - {kept}:
            db.execute("UPDATE versions SET page = ? WHERE page = ?", [kept, number])
            db.execute("DELETE FROM pages WHERE id = ?", [number])
        [newest] = db.execute("SELECT max(id) FROM versions WHERE page = ? AND NOT earlier", [kept]).fetchone()
        rivals = [
            (version, _page(db.execute("SELECT data FROM versions WHERE id = ?", [version]).fetchone()[0]))
            for version in sorted({*shown, newest})
        ]
        version, best = rivals[0]
        for rival in rivals[1:]:
            if _outranks(rival[1], best):
                version, best = rival
        self._index(kept, version, best, identity)

    def _index(self, number: int, version: int, page: Page, identity: _Identity) -> None:
        db, text = self._db, page.text
        said = set(words.folded(text))
        year = dates.TITLE.match(identity.title or "")
        day = identity.date or (f"{year['year']}-00-00" if year else UNDATED)
        place = f"{day} {identity.title}" if identity.title else day
        db.execute(
            "UPDATE pages SET (title, item, date, address, place, excerpt, rules, version) = (?, ?, ?, ?, ?, ?, ?, ?)"
            " WHERE id = ?",
            [*identity, place, page.excerpt, len(names.rule_cues(said)), version, number],
        )
        db.execute("INSERT INTO texts VALUES (?, ?)", [number, text])
        db.execute("INSERT INTO search (rowid, text) VALUES (?, ?)", [number, text])
        self._words.update(said)
        mentioned = [(number, name, kind, count) for (name, kind), count in names.found_on(page).items()]
        db.executemany("INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?)", mentioned)
        claimed = [(number, block.entry or block.source) for block in entries.blocks(page) if block.source]
        db.executemany("INSERT OR IGNORE INTO parts VALUES (?, ?)", claimed)

    def _text(self, number: int) -> str:
        return str(self._db.execute("SELECT text FROM texts WHERE id = ?", [number]).fetchone()[0])


def _stored(page: Page) -> tuple[bytes, str]:
    data = json.dumps(writing.essentials(page), ensure_ascii=False, separators=(",", ":"))
    return hashlib.sha256(data.encode()).digest()[:12], data


def _outranks(later: Page, shown: Page) -> bool:
    """Whether a copy that was imported later is the better one."""
    if later.excerpt != shown.excerpt:
        return shown.excerpt
    if later.revised and shown.revised and later.revised != shown.revised:
        return later.revised > shown.revised
    styled = [any(mark.kind in STYLES for mark in page.marks) for page in (later, shown)]
    if styled[0] != styled[1]:
        return styled[0]  # in a plain copy, struck words pass for ordinary ones
    if later.text == shown.text:
        return (len(later.marks), later.verbatim.count("\n")) > (len(shown.marks), shown.verbatim.count("\n"))
    return later.text not in shown.text


def _alike(one: str, other: str) -> bool:
    first, second = (words.folded(text[dates.header_end(text) :]) for text in (one, other))
    return min(len(first), len(second)) < 12 or _shared(first, second) >= _SAME_DAY


def _shared(one: list[str], other: list[str]) -> float:
    first, second = set(pairwise(one)), set(pairwise(other))
    return len(first & second) / min(len(first), len(second))
