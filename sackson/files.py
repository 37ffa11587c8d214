"""Reading files as people save them, writing them atomically, and finding the files that we ship."""

import codecs
import os
import secrets
from pathlib import Path, PurePath

__all__: list[str] = []

PathLike = str | os.PathLike[str]

MAX_BYTES = 20_000_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def shipped(name: str) -> Path:
    """A top-level folder or file of the project: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parent
    packed = package / "data" / name
    return packed if packed.exists() else package.parent / name


def named(folder: Path, path: str) -> Path:
    """The file at a path from a folder, whatever the case of its letters. It may not exist."""
    for part in PurePath(path).parts:
        others = sorted(folder.iterdir()) if folder.is_dir() and not (folder / part).exists() else []
        folder = next((other for other in others if other.name.lower() == part.lower()), folder / part)
    return folder


def shown(path: PathLike) -> str:
    """A path as a message gives it: from the working directory, if it lies there."""
    whole = Path(path)
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)


def decode(data: bytes) -> str:
    """The text of UTF-8, cp1252, or UTF-16 or UTF-32 with a byte order mark, with LF line ends."""
    marked = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise ValueError("it is not text in UTF-8, cp1252, or UTF-16 with a byte order mark")


def read_text(path: PathLike) -> str:
    """The decoded text of a file of at most `MAX_BYTES`."""
    with Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BYTES // 1_000_000} MB")
    return decode(data)


def write_atomically(path: PathLike, data: bytes) -> None:
    """Leave either the old file or the whole new one, whenever the process is stopped."""
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
