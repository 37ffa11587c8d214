"""What a reading may return. A reader's function is held to this on every call."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from sackson.engine import errors

__all__ = ["Answer", "listed", "number", "one_of", "some_of", "yes_or_no"]

Arguments = Mapping[str, Any]


class Answer(NamedTuple):
    """`read(answer, arguments)` gives the answer as the rules need it, or raises `ValueError`."""

    meaning: str
    read: Callable[[Any, Arguments], Any]


def yes_or_no(meaning: str) -> Answer:
    def read(answer: Any, arguments: Arguments) -> bool:
        if isinstance(answer, float) or answer not in (True, False):
            raise ValueError("It must be True or False.")
        return bool(answer)

    return Answer(meaning, read)


def number(meaning: str, low: int, high: int | Callable[[Arguments], int], *, or_none: bool = False) -> Answer:
    """A whole number from `low` to `high`. `high` can be worked out from the arguments."""

    def read(answer: Any, arguments: Arguments) -> int | None:
        if answer is None and or_none:
            return None
        top = high if isinstance(high, int) else high(arguments)
        try:
            return errors.whole_number("It", answer, low, top)
        except ValueError:
            raise ValueError(f"It must be a whole number from {low} to {top}{', or None' * or_none}.") from None

    return Answer(meaning, read)


def one_of(meaning: str, argument: str, *, or_none: bool = False) -> Answer:
    """One of the items in the named argument."""

    def read(answer: Any, arguments: Arguments) -> Any:
        return None if answer is None and or_none else _pick(answer, arguments[argument], argument)

    return Answer(meaning, read)


def some_of(meaning: str, argument: str, *, at_least: int = 0) -> Answer:
    """A list of different items from the named argument, in the order given."""

    def read(answer: Any, arguments: Arguments) -> tuple[Any, ...]:
        chosen = tuple(_pick(item, arguments[argument], argument) for item in listed(answer))
        if len(set(chosen)) < len(chosen):
            raise ValueError("It names an item twice.")
        if len(chosen) < at_least:
            raise ValueError(f"It must name at least {at_least} of `{argument}`.")
        return chosen

    return Answer(meaning, read)


def listed(answer: Any) -> list[Any]:
    """Any collection or generator as a list. A set is sorted, so that every run agrees."""
    if isinstance(answer, str | bytes | Mapping) or not isinstance(answer, Iterable):
        raise ValueError("It must be a list.")
    return sorted(answer) if isinstance(answer, set | frozenset) else list(islice(answer, 10_000))


def _pick(answer: Any, offered: Iterable[Any], argument: str) -> Any:
    for item in offered:
        if item == answer and isinstance(item, bool) == isinstance(answer, bool):
            return item
    raise ValueError(f"{errors.brief(answer)} is not one of `{argument}`.")
