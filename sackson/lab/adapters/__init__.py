"""Any game, for OpenSpiel or PettingZoo. Each needs its extra: `sackson[openspiel]` or `sackson[pettingzoo]`."""

import importlib
from collections.abc import Iterable
from typing import Any

from sackson.engine import Game, Match
from sackson.engine.errors import brief
from sackson.lab.adapters.positions import Terms
from sackson.lab.studies import as_game

__all__ = ["openspiel", "pettingzoo"]


def openspiel(game: Game | str, *, deals: Iterable[int | Match] | None = None, constant_sum: bool = False) -> Any:
    """The game, under the rules in force, as a `pyspiel.Game`. A return is 1 for each winner.

    With `deals`, all the chance of a match is that of one of these seeds or matches, each as likely as another.
    With `constant_sum`, the winners share a return of 1.
    """
    game = as_game(game)
    terms = Terms(game, () if deals is None else _dealt(game, deals), bool(constant_sum))
    return _module("openspiel", "pyspiel").adapted(terms)


def pettingzoo(game: Game | str, render_mode: str | None = None, *, tensors: bool = False) -> Any:
    """The game, under the rules in force, as a PettingZoo `AECEnv`. With `tensors`, a view is floats and not JSON."""
    return _module("pettingzoo", "pettingzoo").Environment(as_game(game), render_mode, tensors)


def _dealt(game: Game, deals: Iterable[int | Match]) -> list[Match]:
    given = [*deals] if isinstance(deals, Iterable) else []
    if not given:
        raise ValueError(f"deals takes a list of one or more seeds or matches, like [0], not {brief(deals)}.")
    for deal in given:
        if deal is None or (isinstance(deal, Match) and deal.game.name != game.name):
            raise ValueError(f"{deal!r} is neither a seed nor a match of {game.name}.")
    return [game.start_with(deal.seed, deal.chance) if isinstance(deal, Match) else game.start(deal) for deal in given]


def _module(extra: str, library: str) -> Any:
    try:
        importlib.import_module(library)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"This adapter needs an extra: pip install 'sackson[{extra}]'") from error
    return importlib.import_module(f"{__name__}.for_{extra}")
