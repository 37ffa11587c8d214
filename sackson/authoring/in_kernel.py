"""What `sackson check` does inside a notebook's kernel: it notes the cell that makes each game, and then tries them."""

import os
import sys
from pathlib import Path
from typing import Any

from sackson.authoring import loading
from sackson.authoring.jobs import Job
from sackson.authoring.worker import Worker
from sackson.editions import default, recognising
from sackson.engine import Game

_made: dict[int, tuple[Game, str]] = {}  # each game and its cell; holding the game keeps its `definition` its own


def begin(folder: str) -> None:
    os.chdir(folder)


def after(cell: str) -> None:
    for game in _games():
        _made.setdefault(recognising.definition(game), (game, cell))


def finish(fields: dict[str, Any], sources: dict[str, str]) -> None:
    """Try the games that the cells define, and name the files of those that they import."""
    from ipykernel.compiler import get_file_name

    job = Job(**fields)
    job.cells = {get_file_name(source): cell for cell, source in sources.items()}  # type: ignore[no-untyped-call]
    job.write("cells", cells=job.cells)
    worker, games = Worker(job), _games()
    homes = loading.homes(games)
    for file in sorted(set(homes.values())):
        if not Path(file).resolve().is_relative_to(Path(__file__).resolve().parents[1]):
            job.write("imports", file=file)
    own = [game for game in games if recognising.definition(game) not in homes and not _is_from_a_library(game)]
    worker.check_games(own, {definition: cell for definition, (_, cell) in _made.items()})
    worker.finish()


def _games() -> list[Game]:
    named = [thing for name, thing in vars(sys.modules["__main__"]).items() if name[0] != "_" and name != "Out"]
    return recognising.games_among([*named, *default().registered.values()])


def _is_from_a_library(game: Game) -> bool:
    home = sys.modules.get(game.state.__module__)
    held = [] if home is None or home.__name__ == "__main__" else recognising.games_among(list(vars(home).values()))
    return recognising.definition(game) in map(recognising.definition, held)
