"""Telling which code makes a game, and which games some code has made."""

import ast
from collections.abc import Iterable
from typing import Any

from sackson.engine import Game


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
