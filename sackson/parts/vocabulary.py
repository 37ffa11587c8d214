"""The names that a clause can use, each with a few words, for a reader who rewrites one."""

import inspect
from collections.abc import Mapping
from typing import Any

from sackson.parts.clauses import doubt_of, mark_of, paragraphs
from sackson.parts.declaring import Amount, Material, in_words
from sackson.parts.zones import OnBoard, Part, Zone

_FLOW = ("ask", "ask_all", "wait_for", "next_round", "finish", "win", "score")
_ALWAYS = {
    "self.to_move": "The seat to move, counted from 0.",
    "self.scores": "A score for each seat.",
    "self.players": "The number of seats.",
    "self.round": "How many set-ups there have been.",
}


def vocabulary(table: type, members: Mapping[str, Any]) -> dict[str, str]:
    """The table's own names first, in the order in which they were written."""
    own = dict(filter(None, (_entry(name, member) for name, member in members.items() if name[0] != "_")))
    flow = {f"self.{name}{_taken(getattr(table, name))}": _first(getattr(table, name)) for name in _FLOW}
    return own | _ALWAYS | flow


def _entry(name: str, member: Any) -> tuple[str, str] | None:
    if isinstance(member, Amount):
        return f"self.rules.{name}", f"A number: {(member.wording or in_words(name)).lower()}."
    if doubt_of(member):
        readings = [each for layer in member.__mro__[:-1] for each in vars(layer).values() if inspect.isfunction(each)]
        taken = max((list(inspect.signature(each).parameters) for each in readings), key=len, default=[])
        asks = next((_first(layer) for layer in member.__mro__[:-1] if layer.__doc__), "").partition("?")
        return f"self.rules.{name}({', '.join(taken)})", asks[0] + asks[1]
    if isinstance(member, Part):
        kind = "list" if isinstance(member, Zone) else "dict by place" if isinstance(member, OnBoard) else "value"
        return f"self.{name}", f"A {kind}{' for each seat' * bool(member.each)}."
    if isinstance(member, Material):
        return f"self.{name}", f"A {type(member).__name__}."
    if inspect.isfunction(member):
        mark = mark_of(member)
        return f"self.{name}{_taken(member)}", f"“{mark.words}”" if mark and mark.words else _first(member)
    return None


def _taken(method: Any) -> str:
    parameters = list(inspect.signature(method).parameters.values())[1:]
    return f"({', '.join(each.name for each in parameters if each.kind == each.POSITIONAL_OR_KEYWORD)})"


def _first(documented: Any) -> str:
    return " ".join(next(iter(paragraphs(documented)), "").split())
