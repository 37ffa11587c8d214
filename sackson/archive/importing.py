"""An import. Files are kept first and indexed second, a batch at a time, so stopping it anywhere loses nothing."""

import io
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

from sackson.archive import originals, sources, store
from sackson.archive.catalogue import Catalogue
from sackson.archive.sources import Source
from sackson.archive.store import Store, StoreError
from sackson.archive.words import counted
from sackson.diary import Page, readers
from sackson.diary.readers.notes import notes_of, with_notes
from sackson.diary.wikitext import printable
from sackson.files import MAX_BYTES

_BATCH_FILES = 1500
_BATCH_BYTES = 3_000_000  # a larger file is streamed, in a batch of its own
_BATCH_SECONDS = 3


class Failure(NamedTuple):
    source: str
    reason: str

    def __str__(self) -> str:
        return printable(" ".join(f"{self.source}: {self.reason}".splitlines()))


@dataclass(repr=False)
class Report:
    """What an import has done. `done` and `total` count files, or a site's items, and `total` can grow."""

    done: int = 0
    total: int = 0
    read: int = 0  # pages
    pages: int = 0  # that the archive lacked
    versions: int = 0  # new copies of pages that it had
    held: int = 0  # files that it had
    failures: list[Failure] = field(default_factory=list)
    last: int | None = None  # the id of the last page that was read

    @property
    def summary(self) -> str:
        said = [
            counted(self.pages, "new page"),
            counted(self.versions, "new version") * bool(self.versions),
            f"{counted(self.held, 'file')} already held" * bool(self.held),
            f"{len(self.failures):,} failed" * bool(self.failures),
        ]
        return ", ".join(filter(None, said)) + "."

    def __repr__(self) -> str:
        return "\n".join([self.summary, *map(str, self.failures)])


Watcher = Callable[[Report], None]


class _Read(NamedTuple):
    digest: str
    name: str
    data: bytes
    notes: bytes
    pages: list[Page]


class Import:
    def __init__(self, into: Store, watcher: Watcher) -> None:
        self.store = into
        self.report = Report()
        self._watcher = watcher
        self._batch: dict[str, _Read] = {}
        self._bytes = 0
        self._unsynced = False
        self._started = time.monotonic()

    def advance(self, by: int = 1) -> None:
        self.report.done += by
        self._watcher(self.report)

    @contextmanager
    def going_on_past(self, label: str) -> Iterator[None]:
        """A fault of this source is listed. One of the archive's own ends the import."""
        try:
            yield
        except StoreError:
            raise
        except sources.FAULTS as error:
            reason = error.strerror if isinstance(error, OSError) else None
            self.report.failures.append(Failure(label, reason or str(error) or "it is cut off"))

    def catch_up(self, *, afresh: bool = False) -> None:
        """Index the originals that the index lacks: those of an import that was stopped, or all of them."""
        with self._cataloguing(afresh) as (db, catalogue):
            folder = self.store.folder
            for number, digest, path in originals.listed(folder, originals.last_number(db)) if folder else ():
                if folder and not db.execute("SELECT 1 FROM files WHERE digest = ?", [digest]).fetchone():
                    source = sources.on_disk(str(folder / path))
                    with self.going_on_past(source.label):
                        if source.is_notes():
                            continue
                        with source.open() as file:
                            notes, size = source.notes(), file.seek(0, io.SEEK_END)
                            if sources.digest(file, notes) != digest:
                                raise ValueError("it has changed since it was imported. Import it again")
                            self._index(catalogue, source.name, self._pages(file, size, source.name, notes))
                        db.execute("INSERT INTO files VALUES (?, ?, ?)", [digest, number, path])
                    self.report.total += 1
                    self.advance()

    def add_paths(self, paths: Iterable[Path]) -> None:
        def unreadable(error: OSError) -> None:
            self.report.failures.append(Failure(error.filename, error.strerror or "it cannot be read"))

        files: list[str] = []
        for path in paths:
            with self.going_on_past(str(path)):
                found = list(sources.walk(path, self.store.folder, unreadable))
                if not found:
                    raise ValueError("the folder holds no files")
                files += found
        self.add(map(sources.on_disk, files), len(files))

    def add(self, found: Iterable[Source], count: int, *, may_unzip: bool = True) -> None:
        self.report.total += count
        for source in found:
            with self.going_on_past(source.label):
                self.take(source, may_unzip=may_unzip)
            self.advance()
            growth = min(1 + self.report.done // 15_000, 3)  # a commit costs more as the index grows, so make fewer
            waited = time.monotonic() - self._started
            if max(len(self._batch) / _BATCH_FILES, self._bytes / _BATCH_BYTES, waited / _BATCH_SECONDS) >= growth:
                self.commit()

    def take(self, source: Source, *, may_unzip: bool = False) -> None:
        """Read one file into the batch."""
        if source.is_notes():
            return
        with source.open() as file:
            if may_unzip and file.read(4) in (b"PK\x03\x04", b"PK\x05\x06"):
                with sources.unzipped(source) as members:
                    self.add(members, len(members), may_unzip=False)
                return
            size = file.seek(0, io.SEEK_END) if source.size is None else source.size
            if size > MAX_BYTES:
                readers.stream(file, size)  # which refuses at once what is past a limit
            notes = source.notes()
            digest = sources.digest(file, notes)
            if digest in self._batch or self._holds(digest, size):
                self.report.held += 1
            elif size > _BATCH_BYTES:
                self._take_large(digest, source.name, file, size, notes)
            else:
                file.seek(0)
                data = file.read(size)
                pages = list(self._pages(io.BytesIO(data), len(data), source.name, notes))
                self._batch[digest] = _Read(digest, source.name, data, notes, pages)
                self._bytes += size

    def commit(self, also: Callable[[sqlite3.Connection], object] | None = None) -> None:
        batch, self._batch, self._bytes = list(self._batch.values()), {}, 0
        if batch or also:
            with self._cataloguing() as (db, catalogue):
                kept = [(self._enter(db, read.digest, read.name), read.data, read.notes) for read in batch]
                if self.store.folder:
                    self._unsynced |= originals.keep(self.store.folder, kept)
                for read in batch:
                    self._index(catalogue, read.name, read.pages)
                if also:
                    also(db)
        self._started = time.monotonic()

    def finish(self) -> Report:
        self.commit()
        with self._cataloguing() as (_, catalogue):
            self.report.last = catalogue.place_strays(self.report.last)
        if self._unsynced:
            os.sync()
        return self.report

    def _take_large(self, digest: str, name: str, file: IO[bytes], size: int, notes: bytes) -> None:
        self.commit()
        with self._cataloguing() as (db, catalogue):
            folder, path = self.store.folder, self._enter(db, digest, name)
            with originals.keeping(folder / path, file, notes) if folder else nullcontext(file) as copy:
                self._index(catalogue, name, self._pages(copy, size, name, notes))

    def _holds(self, digest: str, size: int) -> bool:
        with self.store.reading() as db:
            row = db.execute("SELECT path FROM files WHERE digest = ?", [digest]).fetchone()
        if not row or self.store.folder is None:
            return bool(row)
        try:
            return bool((self.store.folder / row[0]).stat().st_size == size)
        except FileNotFoundError:  # so importing a file again mends its original
            return False

    def _enter(self, db: sqlite3.Connection, digest: str, name: str) -> str:
        number = originals.last_number(db) + 1
        entry = [digest, number, originals.path_for(number, digest, name)]
        db.execute("INSERT OR IGNORE INTO files VALUES (?, ?, ?)", entry)
        return str(db.execute("SELECT path FROM files WHERE digest = ?", [digest]).fetchone()[0])

    def _pages(self, file: IO[bytes], size: int, name: str, notes: bytes) -> Iterator[Page]:
        said = notes_of(name, notes, sources.safe_name) if notes else None
        for page in readers.stream(file, size):
            self.report.read += 1
            yield with_notes(page, said)
            if self.report.read % 200 == 0:
                self.advance(0)

    def _index(self, catalogue: Catalogue, name: str, pages: Iterable[Page]) -> None:
        for page in pages:
            catalogue.add(page, sources.safe_name(name))

    @contextmanager
    def _cataloguing(self, afresh: bool = False) -> Iterator[tuple[sqlite3.Connection, Catalogue]]:
        with self.store.writing() as db:
            if afresh or not self.store.is_current(db):
                store.make_tables(db)
            catalogue = Catalogue(db)
            yield db, catalogue
            catalogue.flush()
        self.report.pages = max(0, self.report.pages + catalogue.new_pages)
        self.report.versions += catalogue.new_versions
        self.report.last = catalogue.last or self.report.last


@contextmanager
def progress_bar() -> Iterator[Watcher]:
    """On standard error, for an import that takes more than a second."""
    from tqdm import tqdm

    shape = "Importing: {n_fmt} of {total_fmt} |{bar}| {elapsed}, {remaining} left{postfix}"
    interval = 0.2 if sys.stderr.isatty() else 2
    with tqdm(total=1, delay=1, mininterval=interval, miniters=0, bar_format=shape) as bar:

        def watch(report: Report) -> None:
            bar.total = max(report.total, report.done, 1)
            bar.set_postfix_str(f"{report.read:,} pages read", refresh=False)
            bar.update(report.done - bar.n)

        yield watch
