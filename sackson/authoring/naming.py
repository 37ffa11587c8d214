"""The names of a new game, of its files and of its class."""

import importlib.metadata
import json
import keyword
import re
import sys
import unicodedata
from functools import cache

from sackson import parts
from sackson.editions import default
from sackson.engine.errors import brief

MAX_NAME = 60


def name_for(typed: str) -> str:
    """A game's name, such as "my_game", from what a person would call its folder."""
    plain = unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode()
    name = "_".join(re.findall(r"[a-z0-9]+", plain.lower().replace("'", "")))
    if not name or len(name) > MAX_NAME:
        raise ValueError(f"{brief(typed)} cannot name a game: give 1 to {MAX_NAME} letters and digits, like my_game.")
    if name in default().own_games:
        raise ValueError(f"{name!r} is the name of a game that ships with sackson. Choose another, like my_{name}.")
    return name


def module_for(name: str) -> str:
    """The name itself, unless Python could not import it, or has a module of that name already."""
    taken = name in sys.stdlib_module_names or name in _installed()
    special = keyword.iskeyword(name) or re.fullmatch(r"\d.*|test(_.*)?|.*conftest|sackson|setup", name)
    module = f"game_{name}" if taken or special else name
    return f"{module}_game" if module.endswith(("_test", "conftest")) else module


@cache
def _installed() -> frozenset[str]:
    return frozenset(importlib.metadata.packages_distributions())


def title_for(name: str) -> str:
    return name.replace("_", " ").upper()


def class_for(module: str) -> str:
    name = module.title().replace("_", "")
    return f"{name}Game" if hasattr(parts, name) or keyword.iskeyword(name) else name


def as_a_key(name: str) -> str:
    """A name as TOML takes it in the head of a section."""
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)
