"""An edition's `edition.toml`. docs/editions.md lists its keys."""

import tomllib
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from sackson.engine.errors import brief, unknown
from sackson.files import named, read_text, shown

NAME = "edition.toml"
FORMAT = 1
MAX_TITLE = 80
MAX_TEXT = 400

_TEXTS = ("title", "about", "credit", "rights", "readings")
_KEYS = ("format", *_TEXTS, "include_sackson", "games")
_FILES = {"essay": (".ipynb", ".md"), "match": (".json",)}


class Manifest(NamedTuple):
    """`games` holds the path of any `essay` and opening `match` that it names, by game."""

    title: str
    about: str = ""
    credit: str = ""
    rights: str = ""
    readings: str = ""
    include_sackson: bool = False
    games: Mapping[str, Mapping[str, str]] = {}


def file_in(folder: Path) -> Path | None:
    found = named(folder, NAME)
    return found if found.is_file() else None


def read(folder: Path) -> Manifest:
    """A folder with no manifest has only a title."""
    path = file_in(folder)
    if path is None:
        return Manifest(folder.name.replace("_", " ").title()[:MAX_TITLE] or "An edition")
    try:
        return _checked(tomllib.loads(read_text(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"{shown(path)}: it is not valid TOML: {error}") from None
    except ValueError as error:
        raise ValueError(f"{shown(path)}: {error}") from None


def _checked(written: dict[str, Any]) -> Manifest:
    data = _in_lower_case(written)
    version = data.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise ValueError(f"format must be {FORMAT}, not {brief(version)}")
    if version > FORMAT:
        raise ValueError(f"it has format {version}, newer than this release's {FORMAT}. Upgrade sackson")
    for key in data:
        if key not in _KEYS:
            raise unknown("a key of a manifest", key, _KEYS)
    texts = {key: _text(key, data.get(key, "")) for key in _TEXTS}
    if not texts["title"]:
        raise ValueError('it has no title. Give one, like title = "My edition"')
    if type(includes := data.get("include_sackson", False)) is not bool:
        raise ValueError(f"include_sackson must be true or false, with no quotation marks, not {brief(includes)}")
    games = data.get("games", {})
    if not isinstance(games, dict) or not all(isinstance(entry, dict) for entry in games.values()):
        raise ValueError("each game takes a section of its own, like [games.my_game]")
    return Manifest(**texts, include_sackson=includes, games={name: _entry(name, e) for name, e in games.items()})


def _in_lower_case(table: dict[str, Any]) -> dict[str, Any]:
    lower = {key.lower(): value for key, value in table.items()}
    for key in table:
        if key != key.lower() and key.lower() in table:
            raise ValueError(f"it gives {key.lower()} twice")
    return lower


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{key} must be text in quotation marks, not {brief(value)}")
    text, limit = " ".join(value.split()), MAX_TITLE if key == "title" else MAX_TEXT
    if len(text) > limit:
        raise ValueError(f"{key} has {len(text):,} characters, and the limit is {limit}")
    if any(letter < " " for letter in text):
        raise ValueError(f"{key} holds a control character")
    return text


def _entry(game: str, entry: dict[str, Any]) -> dict[str, str]:
    paths = {}
    for key, value in _in_lower_case(entry).items():
        if key in _KEYS:
            raise ValueError(f"{key} is the whole edition's, so it must stand above [games.{game}]")
        if key not in _FILES:
            raise unknown(f"a key of [games.{game}]", key, _FILES)
        path = PureWindowsPath(_text(f"the {key} of {game}", value))  # which takes either kind of slash
        if path.anchor or ".." in path.parts:
            raise ValueError(f"the {key} of {game}, {value}, lies outside the edition's folder")
        if path.suffix.lower() not in _FILES[key]:
            raise ValueError(f"the {key} of {game} must be a {' or '.join(_FILES[key])} file, not {brief(value)}")
        paths[key] = path.as_posix()
    return paths
