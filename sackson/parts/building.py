"""Making a `Game` of a `Table`."""

import inspect
import re
from functools import cache, partial
from typing import Any, NamedTuple

from sackson.diary import pages
from sackson.engine import Game
from sackson.engine.errors import unknown
from sackson.engine.paper import Paper
from sackson.parts import editors, keys, kits, pictures, sheets
from sackson.parts.blueprint import Blueprint, blueprint
from sackson.parts.chance import Misfit
from sackson.parts.clauses import paragraphs
from sackson.parts.declaring import Amount, Mistake, caller, require
from sackson.parts.proofreading import proofread

_OURS = ("figures", "kit", "bring", "order", "middle")


class Made(NamedTuple):
    """What a variation needs to know of the game that a table was made into."""

    title: str
    credit: str
    given: dict[str, Any]


def game(table: Any, base: type, name: str, own: dict[str, Any]) -> Game:
    plan, place = blueprint(table), caller()
    valid = [*_OURS, *(key for key in inspect.signature(Game).parameters if key not in ("name", "state"))]
    for key in own.keys() - valid:
        raise Mistake(place, str(unknown("something that game() takes", key, valid)))
    varied = _varied(table)
    first = [doubt for doubt in plan.doubts if doubt in vars(table)] if varied and "order" not in own else []
    if varied:
        own = _taken_over(varied, plan, first) | own
    own = {key: value for key, value in own.items() if value is not None}
    given = dict(own)
    figures, kit, bring, order, middle = (own.pop(key, None) for key in _OURS)
    require(isinstance(name, str), 'game() takes the game’s name first, like game("my_game"), or nothing.', place)
    require(isinstance(order, str | None), "order= is one string, with spaces between the names.", place)
    for key in [*(figures or ()), *(order or "").split()]:
        require(key in plan.members, f"{key} is not a clause, a doubt or a number of {table.__name__}.", place)
    declared = plan.for_a_game((order or "").split())
    proofread(plan, base)
    for doubt in first:  # or a reader would see only what the original shows
        plan.questions[doubt].star = True
    table.page = plan.pages  # so that a copy of the class in another process need not find its files

    name = name or re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", table.__name__).lower()
    players = table.players or len(table.seats) or 2
    layers = table.__mro__[: table.__mro__.index(base)]
    aim = " ".join(next((paragraph for layer in layers for paragraph in paragraphs(layer)), "").split())
    title, credit = (vars(table).get(key, "") if varied else getattr(table, key) for key in ("title", "credit"))
    derived = {
        "title": title or name.replace("_", " ").upper(),
        "credit": credit or (f"A variation of {varied.title}. {varied.credit}".rstrip(". ") if varied else ""),
        "seats": table._seat_names if isinstance(players, Amount) else table._seat_names(players),
        "sides": table.sides,
        "picture": partial(pictures.picture, table, middle),
        "editor": editors.editor(plan),
        "key": keys.key(plan),
        "paper": Paper(
            aim, partial(sheets.rules, figures or {}), kit or kits.kit, "a pencil" if bring is None else bring
        ),
        "passes": {mark.word: mark.label for mark in plan.marks.values() if mark.word and mark.label},
    }
    try:
        made = Game(name, state=table, **declared | derived | own)
    except Mistake:
        raise
    except ValueError as error:
        raise Mistake((isinstance(error, Misfit) and error.place) or place, str(error)) from None
    for question in plan.questions.values():
        question._stands_in(made)
    table._made = Made(made.title, made.credit, given)
    return made


def _varied(table: type) -> Made | None:
    """The game of the nearest table that this one extends."""
    return next((vars(layer)["_made"] for layer in table.__mro__[1:] if "_made" in vars(layer)), None)


def _taken_over(varied: Made, plan: Blueprint, first: list[str]) -> dict[str, Any]:
    """Its claims were made of other rules, and a member that has been taken away needs no figure and no place."""
    given = {key: value for key, value in varied.given.items() if key not in ("claims", "title", "credit")}
    figures = {key: figure for key, figure in given.get("figures", {}).items() if key in plan.members}
    order = dict.fromkeys([*first, *filter(plan.members.get, given.get("order", "").split())])
    return given | {"figures": figures, "order": " ".join(order)}


@cache
def cited(plan: Blueprint, words: str) -> Any:
    if words in plan.clauses:
        return plan.because(words)
    return plan.questions.get(words) or pages.find_quote(plan.pages, words)
