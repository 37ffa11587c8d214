"""The catalogue. Each folder here is a package that binds its games to names; others can be registered."""

import importlib
import pkgutil
from functools import cache

from sackson.engine import Game
from sackson.engine.errors import brief, unknown

__all__: list[str] = []

_registered: dict[str, Game] = {}


@cache
def _ours() -> dict[str, Game]:
    folders = [importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__) if m.ispkg]
    return {game.name: game for folder in folders for game in vars(folder).values() if isinstance(game, Game)}


def game_names() -> list[str]:
    """The names that `game` accepts."""
    return [*_ours(), *_registered]


def is_ours(game: Game) -> bool:
    return game.name in _ours() and game.state is _ours()[game.name].state


def game(name: str) -> Game:
    """A game with its default readings."""
    games = _ours() | _registered
    if not isinstance(name, str) or name not in games:
        raise unknown("a known game", name, games)
    return games[name]


def register(new: Game) -> Game:
    """Make a game of your own known by its name, so that its saved matches load. It replaces an earlier one."""
    if not isinstance(new, Game):
        raise ValueError(f"{brief(new)} is not a Game.")
    if new.name in _ours():
        raise ValueError(f"{new.name!r} is the name of a game that ships with sackson. Choose another.")
    _registered[new.name] = new.with_defaults()
    return new
