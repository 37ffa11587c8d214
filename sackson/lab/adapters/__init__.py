"""Any game, for OpenSpiel or PettingZoo. Each needs its extra: `sackson[openspiel]` or `sackson[pettingzoo]`."""

import importlib
from typing import Any

from sackson.engine import Game
from sackson.lab.studies import as_game

__all__ = ["openspiel", "pettingzoo"]


def openspiel(game: Game | str) -> Any:
    """The game, under the rules in force, as a `pyspiel.Game`."""
    return _module("openspiel", "pyspiel").adapted(as_game(game))


def pettingzoo(game: Game | str, render_mode: str | None = None) -> Any:
    """The game, under the rules in force, as a PettingZoo `AECEnv`."""
    return _module("pettingzoo", "pettingzoo").Environment(as_game(game), render_mode)


def _module(extra: str, library: str) -> Any:
    try:
        importlib.import_module(library)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"This adapter needs an extra: pip install 'sackson[{extra}]'") from error
    return importlib.import_module(f"{__name__}.for_{extra}")
