"""Sorting the paths that an author names into game files, notebooks and stored matches. Nothing is run."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sackson.authoring import stored
from sackson.editions import layout
from sackson.files import PathLike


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
        files = [file for file in layout.walk(path) if _is_wanted(file)] if path.is_dir() else [path]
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


def _is_wanted(file: Path) -> bool:
    suffix = file.suffix.lower()
    if not file.is_file():
        return False
    if suffix == ".json":
        return stored.looks_like_one(file)
    if suffix == ".py":
        return not layout.is_a_test(file) and layout.has_a_game(file)
    return suffix == ".ipynb"
