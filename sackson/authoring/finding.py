"""Sorting the paths that an author names into editions, game files, notebooks and stored matches. Nothing is run."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sackson.authoring import stored
from sackson.editions import default, layout, manifest
from sackson.editions.layout import Layout
from sackson.files import PathLike, named

SITE = "sackson-site.json"  # what an export leaves in its folder


class Found(NamedTuple):
    """Whole paths, each once. `named` holds those that were not merely met in a folder."""

    editions: list[Path]
    games: list[Path]
    notebooks: list[Path]
    matches: list[Path]
    named: set[Path]


def find(paths: Iterable[PathLike]) -> Found:
    found = Found([], [], [], [], set())
    kinds = {".py": found.games, ".ipynb": found.notebooks, ".json": found.matches}
    for path in map(Path, paths):
        path.stat()
        if path.is_dir() or _is_a_manifest(path):
            files = list(_in_a_folder((path if path.is_dir() else path.parent).resolve()))
            if not files:
                raise ValueError(f"{path}: it holds no notebook, game file or stored match")
        elif path.suffix.lower() in kinds and path.is_file():
            found.named.add(whole := path.parent.resolve() / path.name)
            files = [whole, *_matches_named_in(whole)]
        else:
            raise ValueError(f"{path}: it is not a notebook (.ipynb), a game file (.py) or a stored match (.json)")
        for file in files:
            kind, item = (found.editions, file.parent) if _is_a_manifest(file) else (kinds[file.suffix.lower()], file)
            if item not in kind:
                kind.append(item)
    return found


def edition_of(file: PathLike) -> Path | None:
    """The folder of the author's edition that a file is in. What lies in a clone of sackson is in none."""
    root = layout.root_of(Path(file)) if file else None
    return None if root == default().folder else root


def _is_a_manifest(file: Path) -> bool:
    return file.name.lower() == manifest.NAME and file.is_file()


def _in_a_folder(folder: Path) -> Iterator[Path]:
    files = list(layout.walk(folder))
    sites = [file.parent for file in files if file.name == SITE and file.parent != folder]
    for file in files:
        if not any(map(file.is_relative_to, sites)) and _is_wanted(file):
            yield file
    for root in dict.fromkeys(file.parent for file in files if _is_a_manifest(file)):
        if not any(map(root.is_relative_to, sites)):
            yield from _of_an_edition(root)


def _of_an_edition(root: Path) -> Iterator[Path]:
    """Its manifest, and the files that it would use even though they do not look like games and matches."""
    yield from filter(None, [manifest.file_in(root)])
    yield from Layout(root).game_files()
    with suppress(ValueError):  # a faulty manifest is reported later
        opening = (named(root, entry["match"]) for entry in manifest.read(root).games.values() if "match" in entry)
        yield from filter(Path.is_file, opening)


def _matches_named_in(file: Path) -> list[Path]:
    """The stored matches of its edition that a notebook names."""
    root = edition_of(file) if file.suffix.lower() == ".ipynb" else None
    text = file.read_bytes() if root else b""
    return [match for match in Layout(root).match_files() if f"/{match.name}".encode() in text] if root else []


def _is_wanted(file: Path) -> bool:
    suffix = file.suffix.lower()
    if not file.is_file():
        return False
    if suffix == ".json":
        return stored.looks_like_one(file)
    if suffix == ".py":
        return not layout.is_a_test(file) and layout.has_a_game(file) and not _is_loaded_by_another(file)
    return suffix == ".ipynb"


def _is_loaded_by_another(file: Path) -> bool:
    """Whether it is a lesson, or a part of a game that has a package in its edition."""
    root = layout.root_of(file)
    if root is None:
        return False
    places = Layout(root)
    return file.is_relative_to(places.lessons) or (
        file.is_relative_to(places.games) and file not in places.game_files()
    )
