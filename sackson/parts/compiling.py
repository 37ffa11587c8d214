"""A `Table` made ready to play under one ruleset. Speed lives here, as it does in what `dataclasses` writes.

On the class that plays, each part is a slot that holds a plain value, and `copy` is written out for those slots.
"""

import inspect
from collections.abc import Callable
from functools import cache, partial
from types import CellType
from typing import Any

from sackson.engine import Rules
from sackson.engine.state import SETUP
from sackson.parts import rewriting
from sackson.parts.blueprint import blueprint
from sackson.parts.chance import Roll, Start
from sackson.parts.inlining import Constant, inlined
from sackson.parts.menus import Menus

FLOW = {"rules": None, "chance": SETUP, "to_move": 0, "ending": None, "round": 0, "asked": None, "gathered": ()}
FLOW |= {"_mover": None, "_won": None, "_offered": None, "_dealt": ()}

Wrap = Callable[[str, Callable[..., Any]], Callable[..., Any]]


@cache
def _slotted(table: type) -> type:
    parts = blueprint(table).parts
    lines = ["def copy(self):", "    twin = new(self.__class__)", "    twin.scores = [*self.scores]"]
    lines += [f"    twin.{name} = self.{name}" for name in FLOW if name != "_offered"] + ["    twin._offered = None"]
    lines += [f"    twin.{name} = {part.copied(f'self.{name}')}" for name, part in parts.items()]
    lines += ["    return twin", "def _clear(self):", "    blank, self._dealt = self._blank, ()"]
    lines += [f"    self.{name} = {part.copied(f'blank.{name}')}" for name, part in parts.items() if not part.kept]
    written: dict[str, Any] = {}
    exec("\n".join(lines), {"new": object.__new__}, written)
    return _subclass(table, written | {"__slots__": (*FLOW, "scores", *parts)})


def _subclass(base: type, members: dict[str, Any]) -> type:
    return type(base)(base.__name__, (base,), {"__module__": base.__module__, "_is_compiled": True} | members)


def compiled(table: Any, rules: Rules, wrap: Wrap | None = None) -> Any:
    """`wrap(name, method)` stands in for each clause, for whoever wants to watch them run."""
    plan = blueprint(table)
    values = plan.values(rules)
    members: dict[str, Any] = {name: material.under(values) for name, material in plan.materials.items()}
    members |= {"_declared": table, "_plan": plan, "_rules": rules, "_values": values, "players": rules.players}
    members |= {"_parts": plan.parts, "_methods": frozenset(plan.methods), "_names": table._seat_names(rules.players)}
    members["_cards"] = {name: card for deck in plan.decks for name, card in deck.under(values).named.items()}
    sides = {seat: tuple(side) for side in table.sides for seat in side}
    members["_sides"] = [sides.get(seat, (seat,)) for seat in range(rules.players)]
    members["_has_own_rest"] = "at_rest" in plan.members or rules.players == 1
    members["_shuffles"] = not any(isinstance(m.chance, Roll | Start) for m in plan.marks.values() if m.is_setup)
    members["_plain_rules"] = None if rules.has_own_readings else rules
    cells: dict[Constant, CellType] = {}
    if not (wrap or rules.has_own_readings):
        members |= {name: quick.bound(plan.methods[name], cells) for name, quick in inlined(plan).items()}
    members |= rewriting.members(plan, rules)
    cls: Any = _subclass(_slotted(table), members)

    cls._blank = blank = object.__new__(cls)
    for name, start in (FLOW | {name: part.start(values) for name, part in plan.parts.items()}).items():
        setattr(blank, name, start)
    blank.rules, blank.scores = rules, [0] * rules.players
    for name, mark in plan.marks.items():
        if mark.fixed and not rules.rewritten:  # a reader's own version of one may look at the position
            setattr(cls, name, staticmethod(cache(partial(getattr(cls, name), blank))))
        elif wrap and mark.is_clause:
            setattr(cls, name, wrap(name, getattr(cls, name)))
    cls._menus = Menus(cls)
    blank.asked = cls._nothing = cls._menus[()]
    for (kind, *names), cell in cells.items():
        cell.cell_contents = (
            cls._menus[(*names,)] if kind == "menu" else getattr(rules if kind == "rules" else cls, *names)
        )
    cls._chances = {
        mark.kind(name): (mark.chance, getattr(cls, name), len(inspect.signature(plan.methods[name]).parameters) > 1)
        for name, mark in plan.marks.items()
        if mark.chance
    }
    cls._drawers = {kind: chance.drawer(blank) for kind, (chance, _, _) in cls._chances.items()}
    cls._shown = {
        name: len(inspect.signature(plan.methods[name]).parameters) > 1
        for name, mark in plan.marks.items()
        if mark.is_shown
    }
    return cls
