"""Sorting the paths that an author names into game files, notebooks and stored matches. Nothing is run."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sackson.authoring import loading, stored
from sackson.files import PathLike, read_text

_NOT_THE_AUTHORS = ("node_modules", "site-packages", "__pycache__")


class Found(NamedTuple):
    """Whole paths, each once. `named` holds those that were not merely met in a folder."""

    games: list[Path]
    notebooks: list[Path]
    matches: list[Path]
    named: set[Path]


def find(paths: Iterable[PathLike]) -> Found:
    found = Found([], [], [], set())
    kinds = {".py": found.games, ".ipynb": found.notebooks, ".json": found.matches}
    for path in map(Path, paths):
        path.stat()
        files = [file for file in _walk(path) if _is_wanted(file)] if path.is_dir() else [path]
        if not files:
            raise ValueError(f"{path}: it holds no notebook, game file or stored match")
        if not path.is_dir():
            if path.suffix.lower() not in kinds or not path.is_file():
                raise ValueError(f"{path}: it is not a notebook (.ipynb), a game file (.py) or a stored match (.json)")
            found.named.add(_whole(path))
        for file in map(_whole, files):
            if file not in (kind := kinds[file.suffix.lower()]):
                kind.append(file)
    return found


def _whole(path: Path) -> Path:
    return path.parent.resolve() / path.name


def _walk(folder: Path) -> Iterator[Path]:
    """The files in order, outside hidden folders and environments."""

    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not _is_left_out(Path(parent, name)))
        yield from (Path(parent, name) for name in sorted(files) if not name.startswith("."))


def _is_left_out(folder: Path) -> bool:
    is_an_environment = (folder / "pyvenv.cfg").exists() or (folder / "conda-meta").exists()
    return folder.name.startswith(".") or folder.name in _NOT_THE_AUTHORS or is_an_environment


def _is_wanted(file: Path) -> bool:
    suffix = file.suffix.lower()
    if not file.is_file():
        return False
    if suffix == ".json":
        return stored.looks_like_one(file)
    if suffix == ".py" and not (file.stem.startswith("test_") or file.stem.endswith(("_test", "conftest"))):
        try:
            return loading.makes_a_game(read_text(file))
        except ValueError:
            return False
    return suffix == ".ipynb"
