"""An archive's folder and its SQLite index. The originals are the truth, and the index is made from them."""

import json
import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sackson.files import read_text, write_atomically

FORMAT = 1  # of the folder
INDEX_VERSION = 1  # raise it when the schema or what the readers give changes: an older index is then rebuilt

MARKER, INDEX, ORIGINALS = "archive.json", "index.sqlite", "originals"

_PATIENCE = 600  # seconds that one import waits for another's turn to end
_TABLES = {
    "files": "(digest TEXT PRIMARY KEY, number INTEGER NOT NULL, path TEXT NOT NULL) WITHOUT ROWID",
    "versions": "(id INTEGER PRIMARY KEY, page INTEGER, digest BLOB UNIQUE, earlier INTEGER, file TEXT, data TEXT)",
    "pages": "(id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT COLLATE NOCASE, item INTEGER, date TEXT, address TEXT,"
    " place TEXT, excerpt INTEGER, rules INTEGER, version INTEGER)",
    "texts": "(id INTEGER PRIMARY KEY, text TEXT)",
    "words": "(word TEXT PRIMARY KEY, pages INTEGER, sound TEXT, letters INTEGER) WITHOUT ROWID",
    "mentions": "(page INTEGER, name TEXT, kind TEXT, count INTEGER, PRIMARY KEY (page, name)) WITHOUT ROWID",
    "parts": "(page INTEGER, entry TEXT, PRIMARY KEY (page, entry)) WITHOUT ROWID",
    "bookmarks": "(address TEXT PRIMARY KEY, bookmark TEXT) WITHOUT ROWID",
}
_INDEXES = (
    *("files (number)", "versions (page)", "words (sound)", "mentions (kind, name, count)", "parts (entry)"),
    *("pages (title)", "pages (item)", "pages (date, title)", "pages (place)", "pages (rules)"),
)
_SEARCH = "fts5(text, content=texts, content_rowid=id, tokenize='unicode61 remove_diacritics 2')"


class StoreError(OSError):
    """The archive itself cannot be read or written, as against a file that is being imported."""


class Store:
    """Readers share one connection. In a folder each write has its own, so that they never wait for it."""

    def __init__(self, folder: Path | None, *, create: bool = True, mend: bool = False) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        if folder:
            _check_folder(folder, create)
        with self._explained():
            try:
                self._db = self._connect()
            except sqlite3.DatabaseError as error:
                if not (folder and mend and _is_damage(error)):
                    raise
                self._db = self._afresh(folder)
        self.close = weakref.finalize(self, self._db.close)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One unchanging view of the index."""
        with self._lock, self._explained():
            if self._db.in_transaction:
                yield self._db
                return
            self._db.execute("BEGIN")
            try:
                yield self._db
            finally:
                self._db.rollback()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of a block's changes, or none."""
        with self._explained(), closing(self._connect()) if self.folder else self._held() as db:
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.commit()
            finally:
                db.rollback()

    def is_current(self, db: sqlite3.Connection) -> bool:
        [version] = db.execute("PRAGMA user_version").fetchone()
        if version > INDEX_VERSION:
            raise ValueError(f"{self.folder}: its index was made by a newer sackson. Upgrade, or rebuild the index.")
        return bool(version == INDEX_VERSION)

    def drop_if_damaged(self) -> None:
        """A sound index is rebuilt in place, so that readers can go on. A damaged one has to go first."""
        with self._lock, self._explained():
            try:
                sound = self._db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            except sqlite3.DatabaseError as error:
                sound = not _is_damage(error)
            if self.folder and not sound:
                self.close()
                self._db = self._afresh(self.folder)
                self.close = weakref.finalize(self, self._db.close)

    def _afresh(self, folder: Path) -> sqlite3.Connection:
        for suffix in ("-wal", "-shm", ""):
            (folder / f"{INDEX}{suffix}").unlink(missing_ok=True)
        return self._connect()

    @contextmanager
    def _held(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            yield self._db

    def _connect(self) -> sqlite3.Connection:
        address = (self.folder / INDEX).resolve().as_uri() if self.folder else "file::memory:"
        writable = self.folder is not None and os.access(self.folder, os.W_OK)
        address += "?immutable=1" if self.folder and not writable else ""
        db = sqlite3.connect(address, _PATIENCE, isolation_level=None, check_same_thread=False, uri=True)
        try:
            db.execute("PRAGMA cache_size = -96000")
            if writable:
                _write_ahead(db)
        except sqlite3.Error:
            db.close()
            raise
        return db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            advice = f" Run: sackson import --rebuild --archive {self.folder}" * _is_damage(error)
            raise StoreError(f"{self.folder or 'The archive'}: its index cannot be used: {error}.{advice}") from None


def make_tables(db: sqlite3.Connection) -> None:
    """An empty index, in place of whatever was there."""
    for kind in ("CREATE VIRTUAL TABLE%", "CREATE TABLE%"):
        listed = "SELECT name FROM sqlite_master WHERE sql LIKE ? AND name NOT LIKE 'sqlite%'"
        for [name] in db.execute(listed, [kind]).fetchall():
            db.execute('DROP TABLE "{}"'.format(name.replace('"', '""')))
    for name, columns in _TABLES.items():
        db.execute(f"CREATE TABLE {name} {columns}")
    for number, index in enumerate(_INDEXES):
        db.execute(f"CREATE INDEX index_{number} ON {index}")
    db.execute(f"CREATE VIRTUAL TABLE search USING {_SEARCH}")
    db.execute("INSERT INTO search (search, rank) VALUES ('automerge', 12)")  # a large index is rewritten less often
    db.execute(f"PRAGMA user_version = {INDEX_VERSION}")


def _write_ahead(db: sqlite3.Connection) -> None:
    """SQLite does not wait its turn to change the journal, as it must when two programs open a new archive."""
    for tries_left in reversed(range(100)):
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if not tries_left or "locked" not in str(error):
                raise
            time.sleep(0.05)
    db.execute("PRAGMA synchronous = NORMAL")  # a lost commit is made again from the originals
    db.execute("PRAGMA journal_size_limit = 8000000")


def _is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _check_folder(folder: Path, create: bool) -> None:
    marker = folder / MARKER
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder}: it is a file, and an archive is a folder")
    taken = [name for name in (INDEX, ORIGINALS) if (folder / name).exists()]
    if not marker.exists():
        if not create:
            raise ValueError(f"{folder}: there is no archive there. `sackson import` makes one.")
        if taken:
            raise ValueError(f"{folder}: it has no {MARKER}, so its {taken[0]} is not an archive's. Choose another.")
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(marker, json.dumps({"sackson": "archive", "format": FORMAT}).encode() + b"\n")
    found = format_of(folder)
    if found is None:
        raise ValueError(f"{marker}: it does not describe an archive of sackson's")
    if found != FORMAT:
        raise ValueError(f"{folder}: the archive has format {found}, and this release reads format {FORMAT}")


def format_of(folder: Path) -> int | None:
    """The format of the archive in a folder, if there is one."""
    try:
        said = json.loads(read_text(folder / MARKER))
        return int(said["format"]) if said["sackson"] == "archive" else None
    except (FileNotFoundError, ValueError, TypeError, KeyError):
        return None
