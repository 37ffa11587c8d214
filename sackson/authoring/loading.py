"""Running a game's file, and finding the games in it."""

import importlib
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sackson.editions import blame, importing
from sackson.editions.layout import Layout, root_of
from sackson.editions.recognising import definition, games_among, makes_a_game
from sackson.engine import Game, Question
from sackson.engine.errors import Place

_PACKAGE = Path(__file__).resolve().parents[1]


def run(path: Path) -> dict[str, Any]:
    """What a file defines. A module of a package is imported by its full name, so that relative imports work."""
    if edition := _edition_with(path):
        return vars(importing.module(importing.package(edition), edition.root, path))
    root, names = path.parent, [path.stem] * (path.stem != "__init__")
    while (root / "__init__.py").is_file() and root != root.parent:
        root, names = root.parent, [root.name, *names]
    sys.path[:0] = dict.fromkeys(map(str, (root, Path.cwd())))
    if root == path.parent or not all(name.isidentifier() for name in names):
        return runpy.run_path(str(path), run_name=f"<{path.stem}>")
    module = importlib.import_module(".".join(names))
    if Path(module.__file__ or "").resolve() != path:
        raise ImportError(f"the name {module.__name__} belongs to {module.__file__}")
    return vars(module)


def _edition_with(path: Path) -> Layout | None:
    """The edition that has this file among its games. One with no manifest is known by its games/."""
    root = root_of(path)
    if root and (path.is_relative_to((places := Layout(root)).games) or path in places.game_files()):
        return places
    is_plain = path.parent.name == "games" and "." not in path.stem and not path.with_name("__init__.py").exists()
    return Layout(path.parent.parent) if is_plain else None


def made_by(path: Path, games: Sequence[Game]) -> list[Game]:
    """Those of a file's games that it has not merely imported. Outside an edition, all if it makes none."""
    made = {key: Path(file).resolve() for key, file in homes(games).items()}
    if edition := _edition_with(path):
        places = [file.parent if file.stem == "__init__" else file for file in edition.game_files()]
        others = [_PACKAGE, *(place.resolve() for place in places if not path.is_relative_to(place))]
        return [game for game in games if not any(map(made.get(definition(game), Path()).is_relative_to, others))]
    return [game for game in games if made.get(definition(game), path) == path] or list(games)


def homes(games: Sequence[Game]) -> dict[int, str]:
    """For those of these games that were imported, by `definition`, the file that makes each."""
    wanted = set(map(definition, games))
    found: dict[int, str] = {}
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if hasattr(module, "__dict__") else None
        if name != "__main__" and isinstance(file, str) and blame.is_an_authors(file):
            held = wanted.intersection(map(definition, games_among(list(vars(module).values()))))
            if held and makes_a_game(Path(file).read_text(encoding="utf-8-sig", errors="replace")):
                found = dict.fromkeys(held, file) | found  # a module is listed after those that it imports
    return found


@contextmanager
def noting_replaced_readings(note: Callable[[Place, str, str], None]) -> Iterator[None]:
    """While this lasts, `note(place, question, reading)` is called for a reading that takes the name of another.

    The engine allows that, so that a notebook's cell can be run twice. In a file it loses a reading unseen.
    """
    quietly = Question.reading

    def noting(question: Question, name: str, *arguments: Any, **more: Any) -> Any:
        if name in question.readings:
            caller = traceback.extract_stack(limit=2)[0]
            note(Place(caller.filename, caller.lineno or 1), question.name, name)
        return quietly(question, name, *arguments, **more)

    Question.reading = noting  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        Question.reading = quietly  # type: ignore[method-assign]
