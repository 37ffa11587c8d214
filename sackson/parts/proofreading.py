"""Finding the mistakes in a `Table` as it is loaded. Each is refused with its file, its line and what to do."""

import inspect
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from typing import Any

from sackson.parts.blueprint import Blueprint
from sackson.parts.clauses import Bids, Mark, doubt_of, paragraphs
from sackson.parts.declaring import Amount, Mistake, Place, amounts_in, place_of, require
from sackson.parts.scanning import Use, uses
from sackson.parts.wording import fields_of
from sackson.parts.zones import Part

SETTINGS = {"page", "passage", "title", "credit", "notes", "players", "seats", "sides"}
HOOKS = {"at_rest", "outlook", "winners", "why_not", "could_hold", "is_plausible"}
DERIVED = {"view", "imagine", "position", "essence", "pieces", "refusal", "all_moves", "check_rules", "seen_by"}
DERIVED |= {"has_secrets", "has_prices"}
FLOW = {"rules", "scores", "chance", "to_move", "ending", "round", "asked", "gathered"}
IN_EVERY_VIEW = {
    "seats",
    "names",
    "to_move",
    "scores",
    "winners",
    "ending",
    "round",
    "asked",
    "gathered",
    "choices",
    "sizes",
}


def proofread(plan: Blueprint, base: type) -> None:
    _names(plan, {*dir(base), *FLOW})
    _seating(plan)
    setups = [name for name, mark in plan.marks.items() if mark.is_setup]
    require(setups, "Nothing begins the game. Put @setup(…) above the method that does.", plan.table._place)
    require(len(setups) < 2, f"{setups[0]} is the @setup already. Make this a @clause.", plan.marks[setups[-1]].place)
    for name, mark in plan.marks.items():
        _signature(name, plan.methods[name], mark)
        _declarations(plan, mark)
        _sentences(plan, name, mark)
    for name, part in plan.parts.items():
        _are_declared(plan, [*part.amounts, *amounts_in(getattr(part, "first", None))], part.place)
        require(part.name == name, f"{name} and {part.name} are one part. Declare each by itself.", part.place)
    for name, member in plan.members.items():
        for function in (plan.methods.get(name), *plan.declared_functions(name)):
            if isinstance(function, str):
                cause = f"There is no method called {function}.{_hint(function, plan.methods)}"
                require(function in plan.methods, cause, _place(plan, member))
            elif function:
                for use in uses(function):
                    require(not (fault := misuse(plan, use)), fault, use.place)
    _is_all_used(plan)


def _place(plan: Blueprint, member: Any) -> Place:
    if inspect.isfunction(member):
        return place_of(member)
    place: Place = getattr(doubt_of(member) or member, "place", plan.table._place)
    return place


def _hint(name: str, valid: Iterable[str]) -> str:
    return "".join(f" Did you mean {close}?" for close in get_close_matches(name, list(valid), n=1))


def _names(plan: Blueprint, taken: Collection[str]) -> None:
    keys: set[str] = set()
    for name, member in plan.members.items():
        place = _place(plan, member)
        require(name != "__init__", "A Table has no __init__. Declare each part in the class, and use @setup.", place)
        is_declared = name in plan.parts or name in plan.doubts or name in plan.materials
        allowed = set() if is_declared else {"players"} if name in plan.amounts else SETTINGS | HOOKS
        allowed |= set() if is_declared or name in plan.marks else DERIVED
        clashes = name in taken or (name == "table" and name not in plan.parts)
        cause = f"A Table has a {name} of its own. Give this another name, like {name}_card or my_{name}."
        require(not clashes or name in allowed or name.startswith("_"), cause, place)
        if name in plan.parts or (name in plan.marks and plan.marks[name].is_shown):
            key = member.key if name in plan.parts else name.removesuffix("_")
            require(key not in IN_EVERY_VIEW | keys, f"A view has a key “{key}” already. Choose another name.", place)
            keys.add(key)
        shared = type(member) in (list, set, dict) and not name.isupper() and name not in SETTINGS
        require(not shared, f"Every match would share {name}. Write {name} = Value(…), or make it a tuple.", place)


def _seating(plan: Blueprint) -> None:
    table, place = plan.table, plan.table._place
    players = table.players
    counts = range(players.limits["low"], players.limits["high"] + 1) if isinstance(players, Amount) else [players]
    sound = players is None or all(many in range(1, 13) for many in counts)
    require(
        sound,
        "There are from 1 to 12 players. Write players = 2, or number(…, low=2, high=4).",
        getattr(players, "place", place),
    )
    named = isinstance(table.seats, list | tuple) and all(isinstance(name, str) for name in table.seats)
    require(
        named and len(set(table.seats)) == len(table.seats), 'Name each seat once: seats = "Black", "White".', place
    )
    most = max(counts) if players else len(table.seats) or 2
    require(not table.seats or len(table.seats) >= most, f"Up to {most} can play, so name {most} seats.", place)
    listed = all(isinstance(side, list | tuple) for side in table.sides)
    whole = listed and len(counts) == 1 and sorted(seat for side in table.sides for seat in side) == [*range(most)]
    require(not table.sides or whole, "Sides need a fixed number of seats, each once: sides = (0, 2), (1, 3).", place)


def _signature(name: str, method: Callable[..., Any], mark: Mark) -> None:
    taken = len(inspect.signature(method).parameters) - 1
    require(taken >= 0, f"{name} is a method, so it takes self first.", mark.place)
    if mark.choose is not None:
        require(taken, f"{name} is given what was chosen. Write def {name}(self, choice).", mark.place)
    elif mark.word:
        require(not taken, f"A move of one word gives {name} nothing. Write def {name}(self).", mark.place)
    elif mark.chance or mark.is_shown:
        require(taken < 2, f"{name} is given one argument at most, after self.", mark.place)


def _declarations(plan: Blueprint, mark: Mark) -> None:
    used = [mark.choose.money if isinstance(mark.choose, Bids) else mark.choose, getattr(mark.chance, "zone", None)]
    for part in used:
        known = not isinstance(part, Part) or part.name in plan.parts
        require(known, "Declare that part in the class, under a name, and use the name here.", mark.place)
    if mark.chance:
        mark.chance.verify(plan.parts)
        _are_declared(plan, () if mark.chance.by else amounts_in(vars(mark.chance)), mark.place)


def _are_declared(plan: Blueprint, amounts: Iterable[Amount], place: Place) -> None:
    for amount in amounts:
        require(amount.name in plan.members, "Declare that number in the class, under a name, and use the name.", place)


def _sentences(plan: Blueprint, name: str, mark: Mark) -> None:
    numbers = {*plan.amounts, *plan.sizes, "players"}
    given = {*list(inspect.signature(plan.methods[name]).parameters)[1:], "mover", "move", "outcome", "result", "round"}
    known = given | numbers | {"scores", *plan.parts}
    said = [(mark.says, known, "says")] + [(text, numbers, "docstring") for text in paragraphs(plan.methods[name])]
    for text, valid, where in said if mark.is_clause else ():
        try:
            wanted = inspect.signature(text).parameters if callable(text) else fields_of(text or "")
        except ValueError as error:
            raise Mistake(mark.place, f"The {where} of {name} has a stray brace ({error}). Double it.") from None
        for field in wanted:
            cause = f"The {where} of {name} cannot use {{{field}}}. Choose from: {', '.join(sorted(valid))}."
            require(field in valid, cause, mark.place)


def misuse(plan: Blueprint, use: Use) -> str:
    """What is wrong with one use of `self`, if anything."""
    name, changeable = use.name, {*plan.amounts, *plan.doubts}
    if use.of_rules:
        if use.stores:
            return f"The rules cannot be changed during play. Keep what changes in a Value, and not in rules.{name}."
        known = changeable | {"players", "table", "has_own_readings"}
        return "" if name in known else f"No number or doubt is called {name}.{_hint(name, known) or ' Declare it.'}"
    if name in changeable - {"players"}:
        return f"A reader can change {name}, so ask the rules in force for it: self.rules.{name}."
    if name in plan.parts or name in FLOW or (hasattr(plan.table, name) and not use.stores) or name.startswith("__"):
        return ""
    advice = _hint(name, [*plan.members, *FLOW, *dir(plan.table)]) * (name not in plan.members)
    return f"self.{name} is not a part that can change. Declare it in the class, like {name} = Value(0).{advice}"


def _is_all_used(plan: Blueprint) -> None:
    mentioned = {name for names in plan.mentions.values() for name in names}
    for name, member in plan.members.items():
        mark = plan.marks.get(name)
        if name in mentioned or name not in vars(plan.table) or name in HOOKS:
            continue
        if name in plan.doubts:
            cause = f"No clause asks {name}, so no reading can matter. Call self.rules.{name}(…) where it arises."
            raise Mistake(_place(plan, member), cause)
        if mark and mark.is_clause and not mark.is_setup:
            how = (
                f"ask(seat, self.{name})"
                if mark.is_action
                else f"wait_for(self.{name})"
                if mark.chance
                else f"{name}(…)"
            )
            raise Mistake(mark.place, f"Nothing leads to {name}. Call self.{how}, or put its words in `notes`.")
    for name, mark in plan.marks.items():
        for use in uses(plan.methods[name]) if mark.fixed else ():
            looks = not use.of_rules and (use.name in plan.parts or use.name in FLOW - {"rules"})
            require(not looks, f"{name} is fixed, so it cannot look at self.{use.name}. Pass that to it.", use.place)
