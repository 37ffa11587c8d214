"""What a reading may return. A reader's function is held to this on every call."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from sackson.engine import errors

__all__ = ["Answer", "Arguments", "different", "listed", "number", "one_of", "seat", "some_of", "yes_or_no"]

MAX_ITEMS = 10_000

Arguments = Mapping[str, Any]
Highest = int | str | Callable[[Arguments], int]


class Answer(NamedTuple):
    """`read(answer, arguments)` gives the answer as the rules need it, or raises `ValueError`."""

    meaning: str
    read: Callable[[Any, Arguments], Any]


def yes_or_no(meaning: str) -> Answer:
    return Answer(meaning, _yes_or_no)


def number(meaning: str, low: int, high: Highest, *, or_none: bool = False, halves: bool = False) -> Answer:
    """A whole number from `low` to `high`, or with `halves` one like 2.5.

    `high` can be the name of an argument, or a function of the arguments.
    """
    return Answer(meaning, partial(_number, low, high, or_none, halves))


def seat(meaning: str, *, or_none: bool = False) -> Answer:
    """A seat, in a question that has the argument `players`."""
    return number(meaning, 0, _last_seat, or_none=or_none)


def one_of(meaning: str, argument: str | Sequence[Any], *, or_none: bool = False) -> Answer:
    """One of the items in the named argument, or in a list that is given here."""
    return Answer(meaning, partial(_one_of, argument, or_none))


def some_of(meaning: str, argument: str, *, at_least: int = 0) -> Answer:
    """A list of different items from the named argument, in the order given."""
    return Answer(meaning, partial(_some_of, argument, at_least))


def _last_seat(arguments: Arguments) -> int:
    return int(arguments["players"]) - 1


def _yes_or_no(answer: Any, arguments: Arguments) -> bool:
    if isinstance(answer, float) or answer not in (True, False):
        raise ValueError("It must be True or False.")
    return bool(answer)


def _number(low: int, high: Highest, or_none: bool, halves: bool, answer: Any, arguments: Arguments) -> float | None:
    if answer is None and or_none:
        return None
    top = high(arguments) if callable(high) else arguments[high] if isinstance(high, str) else high
    try:
        return (errors.whole_or_half if halves else errors.whole_number)("It", answer, low, top)
    except ValueError:
        kind = "whole or half" if halves else "whole"
        raise ValueError(f"It must be a {kind} number from {low} to {top}{', or None' * or_none}.") from None


def _one_of(argument: str | Sequence[Any], or_none: bool, answer: Any, arguments: Arguments) -> Any:
    if answer is None and or_none:
        return None
    if isinstance(argument, str):
        return _pick(answer, arguments[argument], argument)
    if answer not in argument:
        raise ValueError(f"It must be one of {', '.join(map(repr, argument))}.")
    return argument[argument.index(answer)]


def _some_of(argument: str, at_least: int, answer: Any, arguments: Arguments) -> tuple[Any, ...]:
    chosen = tuple(_pick(item, arguments[argument], argument) for item in listed(answer))
    if len(set(chosen)) < len(chosen):
        raise ValueError("It names an item twice.")
    if len(chosen) < at_least:
        raise ValueError(f"It must name at least {at_least} of `{argument}`.")
    return chosen


def listed(answer: Any, what: str = "items", at_least: int = 0, at_most: int = MAX_ITEMS) -> list[Any]:
    """Any collection or generator as a list. A set is sorted, so that every run agrees."""
    if isinstance(answer, str | bytes | Mapping) or not isinstance(answer, Iterable):
        raise ValueError(
            "It must be a list." if what == "items" else f"The {what} must be a list, not {errors.brief(answer)}."
        )
    items = sorted(answer) if isinstance(answer, set | frozenset) else list(islice(answer, MAX_ITEMS))
    if not at_least <= len(items) <= at_most:
        limit = f"at least {at_least}" if len(items) < at_least else f"at most {at_most}"
        if not items and at_least == 1:
            raise ValueError(f"It names no {what}, and must name at least one.")
        raise ValueError(f"There must be {at_least if at_least == at_most else limit} {what}, not {len(items)}.")
    return items


def different(what: str, items: Iterable[Any], low: int, high: int) -> list[int]:
    """Whole numbers from `low` to `high`, none of which comes twice."""
    numbers = [errors.whole_number(f"A {what}", item, low, high) for item in items]
    for index, each in enumerate(numbers):
        if each in numbers[:index]:
            raise ValueError(f"The {what} {each} comes twice.")
    return numbers


def _pick(answer: Any, offered: Iterable[Any], argument: str) -> Any:
    for item in offered:
        if item == answer and isinstance(item, bool) == isinstance(answer, bool):
            return item
    raise ValueError(f"{errors.brief(answer)} is not one of `{argument}`.")
