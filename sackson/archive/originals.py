"""The imported files, byte for byte: `originals/0001/0001234-DIGEST-name`, numbered in the order of import."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from sackson.archive.sources import KEPT_NAME, safe_name
from sackson.archive.store import ORIGINALS, StoreError
from sackson.files import write_atomically

_IN_A_FOLDER = 1000
_FEW = 20
_DRAFT = ".draft.part"  # one name will do, since only the import that has the index's lock writes


def last_number(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT max(number) FROM files").fetchone()[0] or 0)


def path_for(number: int, digest: str, name: str) -> str:
    return f"{ORIGINALS}/{number // _IN_A_FOLDER:04}/{number:07}-{digest}-{safe_name(name)}"


def listed(folder: Path, since: int) -> Iterator[tuple[int, str, str]]:
    """The number, digest and path of each original from about this number on. It clears what a stopped write left."""
    shelves = (folder / ORIGINALS).glob("[0-9][0-9][0-9][0-9]*/")
    for shelf in sorted(shelf for shelf in shelves if shelf.name >= f"{since // _IN_A_FOLDER:04}"):
        for name in sorted(path.name for path in shelf.iterdir()):
            if name.startswith(".") and name.endswith(".part"):
                (shelf / name).unlink()
            elif found := KEPT_NAME.fullmatch(name):
                yield int(found[1]), found[2], f"{ORIGINALS}/{shelf.name}/{name}"


def keep(folder: Path, files: list[tuple[str, bytes, bytes]]) -> bool:
    """Write each path's bytes and notes, whole or not at all. Says whether they still need `os.sync`.

    To sync each of thousands of files would take longer than all the rest of their import.
    """
    hurried = len(files) > _FEW and hasattr(os, "sync")
    with _as_store_error():
        for shelf in {path.rpartition("/")[0] for path, _, _ in files}:
            (folder / shelf).mkdir(parents=True, exist_ok=True)
        for path, data, notes in files:
            target = folder / path
            if notes:
                write_atomically(target.with_suffix(".toml"), notes)
            if hurried:
                draft = target.with_name(_DRAFT)
                draft.write_bytes(data)
                draft.replace(target)
            else:
                write_atomically(target, data)
    return hurried


@contextmanager
def keeping(target: Path, source: IO[bytes], notes: bytes) -> Iterator[IO[bytes]]:
    """Copy a large file and give the copy to read. It takes its place only if the block succeeds."""
    draft = target.with_name(_DRAFT)
    try:
        with _as_store_error():
            target.parent.mkdir(parents=True, exist_ok=True)
            copy = draft.open("w+b")
        with copy:
            source.seek(0)
            shutil.copyfileobj(source, copy)
            yield copy
            with _as_store_error():
                copy.flush()
                os.fsync(copy.fileno())
        with _as_store_error():
            if notes:
                write_atomically(target.with_suffix(".toml"), notes)
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(error.errno, error.strerror, error.filename) from None
