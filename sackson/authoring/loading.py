"""Running a game's file, and finding the games in it and every quotation that has lost its place."""

import ast
import importlib
import re
import runpy
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from sackson.authoring import blame
from sackson.authoring.blame import Place
from sackson.diary import Page, Quote, pages
from sackson.engine import Game, Question


class Misquote(NamedTuple):
    """A quotation that was not found, and the stand-in that lets the rest of the file load."""

    place: Place
    cause: str
    stand_in: Quote


def makes_a_game(source: str) -> bool:
    """Whether this code calls `Game`, judged without running it. Code that does not compile may."""
    if "sackson" not in source:
        return False
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, RecursionError):
        return "Game(" in source
    names = {"Game", *(node.asname for node in nodes if isinstance(node, ast.alias) and node.name == "Game")}
    called = (node.func for node in nodes if isinstance(node, ast.Call))
    return any(getattr(function, "id", getattr(function, "attr", "")) in names for function in called)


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


def is_a_misquote(error: BaseException) -> bool:
    frames = traceback.extract_tb(error.__traceback__)
    return isinstance(error, ValueError) and frames[-1].name == pages.find_quote.__name__


@contextmanager
def noting_misquotes() -> Iterator[list[Misquote]]:
    """While this lasts, a quotation that a game cannot find is noted instead of raised."""
    found: list[Misquote] = []
    strictly = pages.find_quote

    def leniently(among: Sequence[Page], words: str) -> Quote:
        try:
            return strictly(among, words)
        except ValueError as error:
            callers = [frame for frame in reversed(traceback.extract_stack()[:-1]) if frame.name != "quote"]
            if not among or not blame.is_an_authors(callers[0].filename):
                raise
            cause = f"{error} {advice(str(error), among, words)}".strip()
            found.append(Misquote(Place(callers[0].filename, callers[0].lineno), cause, Quote(among[0], 0, 1)))
            return found[-1].stand_in

    pages.find_quote = leniently  # type: ignore[assignment]
    try:
        yield found
    finally:
        pages.find_quote = strictly


def advice(error: str, among: Sequence[Page], words: str) -> str:
    if " times on " in error:
        return "Quote more, or put braces round these words in a longer phrase."
    length = len(words.split())
    passages = [
        " ".join(page_words[start : start + length + more])
        for page_words in (re.findall(r"\S+", page.text)[:5000] for page in among)
        for start in range(len(page_words))
        for more in (-1, 0, 1)
    ]
    matchers = (SequenceMatcher(None, passage, words[:200]) for passage in passages)
    likeness, nearest = max(((m.ratio(), m.a) for m in matchers if m.quick_ratio() > 0.6), default=(0, ""))  # type: ignore[attr-defined]
    return f"The nearest words are “{nearest}”." if likeness > 0.6 else ""


def quoted_by(quote: Quote, namespace: Mapping[str, Any]) -> str:
    """The questions, readings, numbers and claims that rest on this very quotation."""
    games = games_among(namespace.values())
    questions = [thing for thing in namespace.values() if isinstance(thing, Question)]
    users = []
    for question in [*questions, *(question for game in games for question in game.questions.values())]:
        if any(own is quote for own in question.quotes):
            users.append(f"question {question.name}")
        else:
            readings = question.readings.values()
            users += [f"question {question.name}, reading {r.name}" for r in readings if r.quote is quote]
    for game in games:
        users += [f"number {name}" for name, number in game.numbers.items() if number.quote is quote]
        users += [f"claim {name}" for name, claim in game.claims.items() if claim.quote is quote]
        users += [f"the passage of {game.name}"] * (game.passage is quote)
    return blame.joined(dict.fromkeys(users))
