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


def keep(folder: Path, files: list[tuple[str, bytes, bytes]]) -> None:
    """Write each path's bytes and notes. Together, since a disk takes hardly longer to sync many than one."""
    from concurrent.futures import ThreadPoolExecutor

    def write(path: str, data: bytes, notes: bytes) -> None:
        if notes:
            write_atomically((folder / path).with_suffix(".toml"), notes)
        write_atomically(folder / path, data)

    with _as_store_error(), ThreadPoolExecutor(8) as pool:
        for shelf in {path.rpartition("/")[0] for path, _, _ in files}:
            (folder / shelf).mkdir(parents=True, exist_ok=True)
        list(pool.map(lambda file: write(*file), files))


@contextmanager
def keeping(target: Path, source: IO[bytes], notes: bytes) -> Iterator[IO[bytes]]:
    """Copy a large file and give the copy to read. It takes its place only if the block succeeds."""
    draft = target.with_name(".large.part")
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
