"""The files in what a reader names: files, folders, zip files and other archives."""

import hashlib
import io
import os
import re
import tomllib
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from sackson.archive import store
from sackson.diary.readers import MAX_EXPORT_BYTES
from sackson.diary.readers.notes import notes_of
from sackson.files import MAX_BYTES, decode

MAX_ZIPPED_FILES = 200_000

FAULTS = (ValueError, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
"""What reading a bad file can raise."""

KEPT_NAME = re.compile(r"(\d{7,})-([0-9a-f]{24})-(.+)", re.DOTALL)

_LITTER = re.compile(r"\.(?!\.$).*|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*", re.IGNORECASE | re.DOTALL)
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]')

Opener = Callable[[], IO[bytes]]


class Source(NamedTuple):
    """One file to import. `label` is how a message names it, and `beside` opens the TOML file of the same stem."""

    label: str
    name: str
    open: Opener
    beside: Opener | None = None
    size: int | None = None

    def notes(self) -> bytes:
        """The notes on this file, if it has any."""
        if self.beside is None:
            return b""
        with self.beside() as file:
            toml = file.read(MAX_BYTES)
        return toml if toml and notes_of(self.name, toml, safe_name) else b""

    def is_notes(self) -> bool:
        if not self.name.endswith(".toml"):
            return False
        with self.open() as file:
            try:
                return {"format", "file"} <= tomllib.loads(decode(file.read(MAX_BYTES))).keys()
            except (ValueError, RecursionError):
                return False


def from_bytes(label: str, name: str, data: bytes) -> Source:
    return Source(label, name, partial(io.BytesIO, data), size=len(data))


def digest(file: IO[bytes], notes: bytes) -> str:
    hashed = hashlib.sha256()
    file.seek(0)
    while piece := file.read(1 << 20):
        hashed.update(piece)
    hashed.update(notes)
    return hashed.hexdigest()[:24]


def safe_name(name: str) -> str:
    """A name that every file system takes, and that is no path."""
    name = _UNSAFE.sub("_", name).rstrip(". ") or "page"
    return name.encode()[-200:].decode(errors="ignore")


def on_disk(path: str) -> Source:
    """A file, which may be one of an archive's originals."""
    name = path.rpartition(os.sep)[2]
    kept = KEPT_NAME.fullmatch(name)
    beside = None if name.endswith(".toml") else partial(_open_beside, path)
    return Source(path, kept[3] if kept else name, partial(_open, path), beside)


def walk(path: Path, own_folder: Path | None, unreadable: Callable[[OSError], None]) -> Iterator[str]:
    """The files to import, in order of name, without what a system or a browser leaves among them."""
    if not path.is_dir():
        yield str(path)
        return
    for folder, folders, names in os.walk(path, onerror=unreadable):
        companions = {f"{name.rpartition('.')[0]}_files" for name in names} if folders else set()
        folders[:] = sorted(name for name in folders if name not in companions and not _LITTER.fullmatch(name))
        if store.MARKER in names and store.format_of(Path(folder)):
            names = [name for name in names if name != store.MARKER and not name.startswith(store.INDEX)]
            if own_folder and own_folder.samefile(folder) and store.ORIGINALS in folders:
                folders.remove(store.ORIGINALS)
        yield from (f"{folder}{os.sep}{name}" for name in sorted(names) if not _LITTER.fullmatch(name))


@contextmanager
def unzipped(source: Source) -> Iterator[list[Source]]:
    """The files in a zip. They are read where they are, so no path in it is ever used."""
    with source.open() as file, zipfile.ZipFile(file) as packed:
        members = {info.filename.replace("\\", "/"): info for info in packed.infolist() if not info.is_dir()}
        if "[Content_Types].xml" in members or "mimetype" in members:
            raise ValueError("it is an office document, and a page is read from text, HTML, JSON or XML")
        if sum(info.file_size for info in packed.infolist()) > MAX_EXPORT_BYTES or len(members) > MAX_ZIPPED_FILES:
            limit = f"{MAX_EXPORT_BYTES // 10**6} MB or {MAX_ZIPPED_FILES:,} files"
            raise ValueError(f"unpacked, it is larger than the limit of {limit}")
        companions = {f"{PurePosixPath(name).stem}_files" for name in members}
        found = []
        for info in sorted(packed.infolist(), key=lambda info: info.filename):
            path = PurePosixPath(info.filename.replace("\\", "/"))
            if info.is_dir() or any(map(_LITTER.fullmatch, path.parts)) or not companions.isdisjoint(path.parts[:-1]):
                continue
            if path.name == store.MARKER or path.name.startswith(store.INDEX):
                continue
            notes = members.get(str(path.parent / f"{path.stem}.toml"), info)
            kept = KEPT_NAME.fullmatch(path.name)
            beside = None if notes is info else partial(_unzip, packed, notes)
            label = f"{source.label}: {info.filename}"
            opener = partial(_unzip, packed, info)
            found.append(Source(label, kept[3] if kept else path.name, opener, beside, info.file_size))
        if not found:
            raise ValueError("the zip holds no files")
        yield found


def _unzip(packed: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & 1:
        raise ValueError("it is locked with a password")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without a bound
        raise ValueError("it is packed in an unusual way. Unpack the zip, and import the folder")
    return packed.open(info)


def _open(path: str) -> IO[bytes]:
    file = Path(path)
    if not file.is_file() and file.exists():  # opening a pipe could wait for ever
        raise ValueError("it is not an ordinary file")
    return file.open("rb")


def _open_beside(path: str) -> IO[bytes]:
    beside = Path(path).with_suffix(".toml")
    return beside.open("rb") if beside.is_file() else io.BytesIO()
