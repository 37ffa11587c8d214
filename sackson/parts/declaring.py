"""What all declarations share: where each was written, so that a mistake can be shown there; and numbers."""

import abc
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from sackson.diary import Quote
from sackson.engine import Number
from sackson.engine.errors import brief, tidy
from sackson.engine.questions import EVIDENCE, Evidence

Values = Mapping[str, Any]
"""The numbers in force, by name."""

_OURS = str(Path(__file__).parent)


class Place(NamedTuple):
    file: str
    line: int


def caller() -> Place:
    """The author's line that is running."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.startswith((_OURS, "<frozen abc", abc.__file__)):
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno)


def place_of(function: Callable[..., Any]) -> Place:
    return Place(function.__code__.co_filename, function.__code__.co_firstlineno)


class Mistake(ValueError):
    """A declaration that cannot be used. `others` are those that were found with it."""

    def __init__(self, place: Place, cause: str, misquoted: bool = False, others: tuple["Mistake", ...] = ()) -> None:
        super().__init__(place, cause, misquoted, others)
        self.place, self.cause, self.misquoted, self.others = place, cause, misquoted, others

    def __str__(self) -> str:
        file = Path(self.place.file)
        shown = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
        return " ".join([f"{shown}: line {self.place.line}: {self.cause}", *map(str, self.others)])


def require(holds: object, cause: str, place: Place | None = None) -> None:
    if not holds:
        raise Mistake(place or caller(), cause)


class Declared:
    """Something that stands in the body of a `Table`."""

    name = ""

    def __init__(self) -> None:
        self.place = caller()

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = self.name or name

    if TYPE_CHECKING:  # on a table in play, its name gives a plain value

        def __get__(self, table: object, owner: type) -> Any: ...

        def __set__(self, table: object, value: Any) -> None: ...


class Amount(Declared):
    """What `number` declares."""

    def __init__(self, words: str, wording: str, default: "float | Amount", evidence: Evidence, **limits: Any) -> None:
        super().__init__()
        self.words, self.wording, self.default, self.evidence, self.limits = words, wording, default, evidence, limits

    def number(self, quote: Quote | None) -> Number:
        default = self.default.name if isinstance(self.default, Amount) else self.default
        return Number(self.name, self.wording or in_words(self.name).capitalize(), default, quote=quote, **self.limits)


def number(
    words: str = "",
    wording: str = "",
    *,
    default: float | Amount | None = None,
    low: int = 1,
    high: int = 100,
    halves: bool = False,
    evidence: Evidence | None = None,
) -> Any:
    """A number that a reader can change. Its default is the one in the page's `words`, or the one in braces there."""
    require(isinstance(words, str), f'number takes the page’s words first. Write number("…", default={brief(words)}).')
    require(evidence in (None, *EVIDENCE), f"The evidence must be one of: {', '.join(EVIDENCE)}.")
    evidence = evidence or ("stated" if default is None else "inferred" if words else "conjecture")
    if default is None:
        braced = re.search(r"\{(.*)\}", words)
        found = _numbers_in(braced[1] if braced else words)
        advice = "Put braces round the one that is meant" if found else "Give it one, like default=4"
        require(len(found) == 1, f"The words “{words}” hold {len(found) or 'no'} numbers for its default. {advice}.")
        default = found[0]
    if not isinstance(default, Amount):
        require(type(default) in (int, float) and not default % 0.5, "The default must be a whole or a half number.")
        require(low <= default <= high, f"The default, {default:g}, is not from {low} to {high}. Give low= and high=.")
        default = tidy(default)
    halves = halves or isinstance(default, float)
    return Amount(re.sub("[{}]", "", words), wording, default, evidence, low=low, high=high, halves=halves)


_SPELT = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SPELT += " sixteen seventeen eighteen nineteen twenty"
_VALUES = {word: float(value) for value, word in enumerate(_SPELT.split())} | {"half": 0.5, "½": 0.5, "1/2": 0.5}
_NUMBER = re.compile(
    rf"(?:(\d+(?:,\d\d\d)*) ?)?(½|\b1/2|\.5\b)|(\d+(?:,\d\d\d)*)|\b({_SPELT.replace(' ', '|')}|half)\b"
)


def _numbers_in(words: str) -> list[float]:
    return [
        _VALUES[spelt] if spelt else int((digits or whole or "0").replace(",", "")) + 0.5 * bool(half)
        for whole, half, digits, spelt in _NUMBER.findall(words.lower())
    ]


def given(value: Any, values: Values) -> Any:
    """A value with each declared number in it replaced by the one in force."""
    if isinstance(value, Amount):
        return values[value.name]
    if type(value) is dict:
        return {key: given(item, values) for key, item in value.items()}
    return type(value)(given(item, values) for item in value) if type(value) in (list, tuple) else value


def amounts_in(value: Any) -> Iterator[Amount]:
    if isinstance(value, Amount):
        yield value
    elif type(value) in (dict, list, tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from amounts_in(item)


def in_words(name: str) -> str:
    return name.strip("_").replace("_", " ")


class Material(Declared):
    """A deck, a die or a board. Its attributes may hold declared numbers, so each ruleset has its own copy."""

    faces_the_seats = False

    def __init__(self, **attributes: Any) -> None:
        super().__init__()
        vars(self).update(attributes)
        self._attributes = attributes
        self._copies: dict[tuple[Any, ...], Any] = {}

    @property
    def amounts(self) -> list[Amount]:
        return list(amounts_in(self._attributes))

    @cached_property
    def _needs(self) -> list[str]:
        return [amount.name for amount in self.amounts] + ["players"] * self.faces_the_seats

    def __getstate__(self) -> dict[str, Any]:
        """Without the tables that have been built."""
        kept = {*self._attributes, "_attributes", "place", "name", "key", "players"}
        return {name: value for name, value in vars(self).items() if name in kept} | {"_copies": {}}

    def under(self, values: Values) -> Self:
        if not self._needs:
            return self
        key = tuple(map(values.__getitem__, self._needs))
        if key not in self._copies:
            twin = self._copies[key] = object.__new__(type(self))
            Material.__init__(twin, **given(self._attributes, values))
            vars(twin).update(players=values["players"])
        copy: Self = self._copies[key]
        return copy
