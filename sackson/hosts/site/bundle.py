"""What a worker unpacks: our package, and as much of an edition as its games and lessons read."""

import io
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

import cloudpickle

from sackson.editions import Edition, default, manifest
from sackson.files import named
from sackson.hosts.site import carried, lessons
from sackson.hosts.site.discretion import is_public
from sackson.lessons.catalogue import syllabus

Files = dict[str, bytes]

_NOT_FOR_A_WORKER = ("commands", "data", "hosts")
_FOR_A_WORKER = (
    "__init__.py",
    "parcels.py",
    "site/__init__.py",
    "site/carried.py",
    "site/inside.py",
    "site/screens.py",
)
_BROKEN_LESSON = b'raise ValueError("This lesson was left out of the site.")\n'  # so that the others keep their numbers


def files(edition: Edition) -> Files:
    found = {name: path.read_bytes() for name, path in _package()}
    found |= within("sackson/data", _content(default(), edition))
    return found if edition.is_default else found | within(carried.EDITION, _content(edition, edition))


def within(folder: str, held: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in held.items()}


def zipped(held: Files) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in held.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _package() -> Iterator[tuple[str, Path]]:
    ours = Path(__file__).parents[2]
    for name, path in _files(ours):
        if "/static/" not in name and not any(name.startswith(f"{folder}/") for folder in _NOT_FOR_A_WORKER):
            yield f"sackson/{name}", path
    yield from ((f"sackson/hosts/{name}", ours / "hosts" / name) for name in _FOR_A_WORKER)
    yield from ((f"cloudpickle/{name}", path) for name, path in _files(Path(cloudpickle.__file__).parent))


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") or part == "__pycache__" for part in name.parts):
            yield name.as_posix(), path


def _content(layer: Edition, edition: Edition) -> Files:
    """Nothing that failed to load is in it: a worker could not be stopped from hanging on that."""
    root, taught = layer.folder, syllabus(edition)
    openings = {name: entry["match"] for name, entry in layer.manifest.games.items() if "match" in entry}
    openings = {name: path for name, path in openings.items() if is_public(named(root, path), root)}
    wanted = [*layer.layout.sources(lessons=layer in edition.layers), *layer.layout.match_files()]
    wanted += [named(root, path) for path in openings.values()]
    broken = [file.parent if file.stem == "__init__" else file for file in layer.broken_files]
    stubs = {file for number, (_, file) in lessons.numbered(edition).items() if number not in taught.lessons}
    found = {manifest.NAME: _manifest(layer.manifest, openings)}
    for file in wanted:
        if is_public(file, root) and not any(map(file.is_relative_to, broken)):
            try:
                found[file.relative_to(root).as_posix()] = _BROKEN_LESSON if file in stubs else file.read_bytes()
            except OSError:  # whatever needs the file has said so
                continue
    return found


def _manifest(said: manifest.Manifest, openings: dict[str, str]) -> bytes:
    """It names no essay, since a worker has none. A folder with no manifest gets one, and so keeps its title."""

    def toml(value: object) -> str:
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

    lines = [f"{key} = {toml(value)}" for key, value in said._asdict().items() if key != "games"]
    lines += [f"games.{toml(name)}.match = {toml(path)}" for name, path in openings.items()]
    return "\n".join([*lines, ""]).encode(errors="replace")
