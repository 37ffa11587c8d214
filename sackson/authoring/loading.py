"""Running a game's file, and finding the games in it."""

import ast
import importlib
import runpy
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sackson.authoring import blame
from sackson.authoring.blame import Place
from sackson.engine import Game, Question


def makes_a_game(source: str) -> bool:
    """Whether this code calls `Game` or a table's `game`, judged without running it. Code that does not compile may."""
    if "sackson" not in source:
        return False
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, RecursionError):
        return "Game(" in source or "(Table)" in source
    if any(_is_a_tables_game(node) for node in nodes):
        return True
    names = {"Game", *(node.asname for node in nodes if isinstance(node, ast.alias) and node.name == "Game")}
    called = (node.func for node in nodes if isinstance(node, ast.Call))
    return any(getattr(function, "id", getattr(function, "attr", "")) in names for function in called)


def _is_a_tables_game(node: ast.AST) -> bool:
    """Like `Hex.game()`, and unlike `sackson.game("veroq")`."""
    match node:
        case ast.Call(func=ast.Attribute(attr="game", value=ast.Name(id=name) | ast.Attribute(attr=name))):
            return name[:1].isupper()
    return False


def run(path: Path) -> dict[str, Any]:
    """What a file defines. A module of a package is imported by its full name, so that relative imports work."""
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


def games_among(things: Iterable[Any]) -> list[Game]:
    """The games, also those in lists and dicts. One that differs from an earlier only in its rules is left out."""
    found: dict[int, Game] = {}
    for thing in things:
        inner = thing.values() if type(thing) is dict else thing if type(thing) in (list, tuple) else [thing]
        for game in inner:
            if issubclass(type(game), Game):
                found.setdefault(definition(game), game)
    return list(found.values())


def definition(game: Game) -> int:
    """What a game shares with those that `with_rules` makes from it."""
    return id(game._questions)


def homes(games: Sequence[Game]) -> dict[int, str]:
    """For those of these games that were imported, by `definition`, the file that makes each."""
    wanted = set(map(definition, games))
    found: dict[int, str] = {}
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if hasattr(module, "__dict__") else None
        if name != "__main__" and isinstance(file, str) and blame.is_an_authors(file):
            held = wanted.intersection(map(definition, games_among(list(vars(module).values()))))
            if held and makes_a_game(Path(file).read_text(encoding="utf-8-sig", errors="replace")):
                found |= dict.fromkeys(held, file)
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
            note(Place(caller.filename, caller.lineno), question.name, name)
        return quietly(question, name, *arguments, **more)

    Question.reading = noting  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        Question.reading = quietly  # type: ignore[method-assign]
