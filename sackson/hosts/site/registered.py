"""A game that was given to `register`: finding its one file and the pages that it cites, for a worker to have."""

import ast
import json
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sackson.diary import shelf
from sackson.editions import blame
from sackson.editions.layout import is_a_test
from sackson.editions.recognising import definition, games_among, makes_a_game
from sackson.engine import Game
from sackson.files import named, read_text
from sackson.hosts.site import carried


def file_of(game: Game) -> Path | None:
    """The author's file that makes the game, if one does."""
    for file in _suspects(game):
        with suppress(ValueError, OSError):
            if file.suffix == ".py" and makes_a_game(read_text(file)):
                return file.resolve()
    return None


def files(game: Game) -> dict[str, bytes]:
    """The folder of an edition that has only this game. A `ValueError` says why there is none."""
    file = file_of(game)
    if file is None:
        raise ValueError("it is not defined in a Python file of its own")
    if is_a_test(file) or file.name.startswith("."):
        raise ValueError("it is defined in a test or a hidden file")
    source = read_text(file)
    script = getattr(sys.modules["__main__"], "__file__", None)
    if script and Path(script).resolve() == file and "__main__" not in source:
        raise ValueError("it is defined in the script that is running, which would run again")
    root = next((folder.parent for folder in file.parents if folder.name.lower() == "games"), file.parent)
    held = {page.relative_to(root).as_posix(): page.read_bytes() for page in _pages(game, file, root, source)}
    is_loose = file.parent == root
    held["game.py" if is_loose and file.stem == "__init__" else file.relative_to(root).as_posix()] = file.read_bytes()
    return held | {carried.LABEL: json.dumps([game.name, game.imprint]).encode()}


def _suspects(game: Game) -> Iterator[Path]:
    """The modules that hold the game, and then the files of its code. That of its rules comes first of each lot."""
    rules = getattr(sys.modules.get(game.state.__module__), "__file__", None)
    libraries, holders = tuple(map(sysconfig.get_path, ("stdlib", "purelib", "platlib"))), []
    for module in list(sys.modules.values()):
        names = getattr(module, "__dict__", {})
        if isinstance(file := names.get("__file__"), str) and not file.startswith(libraries):
            holders += [file] * (definition(game) in map(definition, games_among(list(names.values()))))
    functions = [*vars(game.state).values(), *(clause.function for clause in game.clauses.values())]
    code = [rules, *(getattr(getattr(function, "__code__", None), "co_filename", None) for function in functions)]
    for file in dict.fromkeys([*sorted(holders, key=lambda file: file != rules), *code]):
        if file and blame.is_an_authors(file):
            yield Path(file)


def _pages(game: Game, file: Path, root: Path, source: str) -> Iterator[Path]:
    """Only a file that the code names, and that holds one of the game's pages; and the notes beside it."""
    constants = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    words = sorted({word for word in constants if isinstance(word, str) and word.isprintable() and 0 < len(word) < 200})
    shelved = named(root, "transcriptions")
    folders = [file.parent, shelved]
    for word in words:
        with suppress(OSError):
            folders += [file.parent / word] * (file.parent / word).is_dir()
    cited = {page.verbatim for page in game.pages}
    for word in words:
        with suppress(OSError):
            for found in filter(None, [*(folder / word for folder in folders), shelf.file_called(shelved, word)]):
                found = found.resolve()
                if found.is_relative_to(root) and _holds(found, cited):
                    yield from filter(Path.is_file, (found, found.with_suffix(".toml")))


def _holds(file: Path, cited: set[str]) -> bool:
    with suppress(ValueError):
        return file.is_file() and any(page.verbatim in cited for page in shelf.pages_in(file))
    return False
