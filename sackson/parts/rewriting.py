"""Putting a reader's own version of a clause in force, so that any fault of it is a `ReadingError`."""

import builtins
import inspect
import sys
from collections.abc import Callable
from functools import cache, wraps
from random import Random
from typing import Any

from sackson.engine import Code, ReadingError, Rules
from sackson.engine.errors import brief
from sackson.engine.rules import raised
from sackson.engine.state import ENDINGS
from sackson.parts.blueprint import Blueprint
from sackson.parts.declaring import Mistake
from sackson.parts.proofreading import misuse
from sackson.parts.scanning import uses

_WATCHED = ("legal_moves", "view", "refusal", "winners", "outlook", "position", "_account")


def members(plan: Blueprint, rules: Rules) -> dict[str, Any]:
    """The clauses, and guards round whatever they might upset later."""
    if not rules.rewritten:
        return {}
    suspect = [next(iter(rules.rewritten))]  # the one that ran last
    made: dict[str, Any] = {name: _guarded(plan, name, own, suspect) for name, own in rules.rewritten.items()}
    for name in _WATCHED:
        made.setdefault(name, _watched(getattr(plan.table, name), suspect))
    made |= {name: _watched(getattr(plan.table, name), suspect, _verify) for name in ("play", "settle")}
    return made


def drawn(cls: Any, kind: str, rng: Random) -> Any:
    """An outcome of chance. If a reader's code has a hand in it, it is checked as one from a file would be."""
    chance, plan, rules = cls._chances[kind][0], cls._plan, cls._rules
    by = getattr(chance.by, "__name__", chance.by)
    involved = [by, *plan.mentions[by], *plan.asks(by)] if by in plan.methods else []
    for name in [name for name in plan.mentions if name in involved and name in plan.clauses]:
        involved += plan.asks(name)
    own = [name for name in involved if callable(rules._made_from[1].get(name))]
    if not own:
        return cls._drawers[kind](rng)
    return _watched(lambda: chance.checked(cls._blank, cls._drawers[kind](rng)), own)()


def _guarded(plan: Blueprint, name: str, own: Callable[..., Any], suspect: list[str]) -> Callable[..., Any]:
    written = plan.methods[name]
    parameters = list(inspect.signature(written).parameters)

    @cache
    def prepared() -> Callable[..., Any]:
        function = (
            own.run_in(written.__globals__ | {"super": _super(plan.owner_of(name))}) if isinstance(own, Code) else own
        )
        plan.clauses[name].fit(function)
        for use in uses(function):
            if fault := misuse(plan, use):
                raise ReadingError(name, f"Line {use.place.line}: {fault.partition(' Declare it in')[0]}")
        return function

    @wraps(written)
    def clause(table: Any, /, *arguments: Any, **named: Any) -> Any:
        suspect[0] = name
        try:
            return prepared()(table, *arguments, **named)
        except ReadingError:
            raise
        except (Exception, SystemExit) as error:
            raise ReadingError(name, _cause(error, dict(zip(parameters[1:], arguments, strict=False)))) from error

    return clause


def _super(owner: type) -> Callable[..., Any]:
    """Source that is compiled outside its class cannot find the class by itself."""

    def super_(*arguments: Any) -> Any:
        frame = sys._getframe(1)
        return builtins.super(*(arguments or (owner, frame.f_locals[frame.f_code.co_varnames[0]])))

    return super_


def _cause(error: BaseException, arguments: dict[str, Any]) -> str:
    return error.cause if isinstance(error, Mistake) else raised(error, arguments)


def _watched(
    method: Callable[..., Any], suspect: list[str], verify: Callable[[Any], None] | None = None
) -> Callable[..., Any]:
    @wraps(method)
    def watched(*arguments: Any) -> Any:
        try:
            result = method(*arguments)
            if verify:
                verify(arguments[0])
        except ReadingError:
            raise
        except Exception as error:
            is_told = type(error) is ValueError and str(error).endswith(".")
            cause = (
                str(error) if is_told else _cause(error, {}).replace("It raised", "The rest of the game then raised")
            )
            raise ReadingError(suspect[0], cause) from error
        return result

    return watched


def _verify(table: Any) -> None:
    """A step must leave a position from which the match can go on, and that can be drawn."""
    scores = table.scores
    if not (type(scores) is list and len(scores) == table.players and all(type(s) in (int, float) for s in scores)):
        raise ValueError(f"There must be a number in self.scores for each seat, not {brief(scores)}.")
    if table.ending not in (None, *ENDINGS):
        raise ValueError(f"The ending is {brief(table.ending)}. End a match with self.finish().")
    if table.chance and table.chance not in table._chances:
        raise ValueError(f"It waits for chance, but {table.chance} does not follow chance.")
    if table.ending and not all(seat in range(table.players) for seat in table.winners()):
        raise ValueError(f"The winners must be seats, not {brief(table.winners())}.")
    if flaw := table._flaw():
        raise ValueError(flaw)
    if not (table.ending or table.chance or table.legal_moves()):
        raise ValueError(f"It leaves {table._names[table.to_move]} with no legal move, in a match that has not ended.")
