"""What an exercise is, and the kinds that ask for a choice, a number or a few sentences.

An exercise holds no answer. It holds a function that works the answer out, from the rules or from its orders' results.
"""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from sackson.engine.errors import brief, unknown
from sackson.engine.telling import count, series
from sackson.lessons.orders import Order
from sackson.tables import Table

MAX_TEXT = 2000  # characters

Json = dict[str, Any]
Results = Sequence[Any]


class Verdict(NamedTuple):
    """`right` is None for an answer that is taken without being marked. `gauge` sets a guess beside a figure."""

    right: bool | None
    text: str
    table: Table | None = None
    gauge: Json | None = None


class Picture(NamedTuple):
    svg: str
    description: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise(ABC):
    """`needs` is the long work that it is judged on. A `hint` is shown after a wrong answer."""

    name: str
    prompt: str
    picture: Callable[[], Picture] | None = None
    needs: Sequence[Order] = ()
    hint: str = ""

    kind: ClassVar[str]
    once: ClassVar[bool] = False  # whether the first answer is a commitment
    tells: ClassVar[bool] = False  # whether a student who is stuck can ask for the answer

    def form(self) -> Json:
        """What the front end needs to take an answer. It must not depend on the right one."""
        return {}

    @abstractmethod
    def read(self, answer: Any) -> Any:
        """The answer in its one stored form. A `ValueError` says what is amiss, and does not count as a try."""

    def orders(self, answer: Any) -> Sequence[Order]:
        return self.needs

    @abstractmethod
    def judge(self, answer: Any, results: Results) -> Verdict: ...

    @abstractmethod
    def model(self, results: Results) -> Any:
        """An answer for the key, given the results of `needs`."""

    def slips(self, results: Results) -> Sequence[Any]:
        """Wrong answers that students are likely to give."""
        return ()

    def written(self, answer: Any) -> str:
        return str(answer)


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Exercise):
    """One of the `options`, or with `several` any of them. `why(option, results)` gives the facts about one."""

    options: Mapping[str, str]
    right: Callable[[Results], Collection[str]]
    why: Callable[[str, Results], str]
    moral: str = ""
    table: Callable[[Results], Table] | None = None
    several: bool = False

    kind = "choice"
    tells = True

    def form(self) -> Json:
        return {"options": [list(option) for option in self.options.items()], "several": self.several}

    def read(self, answer: Any) -> list[str]:
        chosen = list(answer) if isinstance(answer, list | tuple | set) else [] if answer is None else [answer]
        for option in chosen:
            if not isinstance(option, str) or option not in self.options:
                raise unknown("one of the options", option, self.options)
        if not chosen or (len(set(chosen)) > 1 and not self.several):
            raise ValueError("Choose at least one." if self.several else "Choose one.")
        return [option for option in self.options if option in chosen]

    def judge(self, answer: list[str], results: Results) -> Verdict:
        right = self.right(results)
        wrong = [self.why(option, results) for option in answer if option not in right]
        if self.several and (missing := len(set(right) - set(answer))):
            wrong.append(f"You have left out {missing} that should be chosen.")
        if wrong:
            return Verdict(False, " ".join(wrong))
        facts = [self.why(option, results) for option in answer]
        return Verdict(True, " ".join([*facts, self.moral]).strip(), self.table(results) if self.table else None)

    def model(self, results: Results) -> list[str]:
        right = self.right(results)
        return [option for option in self.options if option in right][: None if self.several else 1]

    def slips(self, results: Results) -> list[list[str]]:
        right, model = self.right(results), self.model(results)
        wrong = [[*model * self.several, option] for option in self.options if option not in right]
        return wrong + [model[1:]] * (len(model) > 1)

    def written(self, answer: list[str]) -> str:
        return series(self.options[option] for option in answer)


def number_in(answer: Any, low: float, high: float) -> float:
    """A number as people type one: with spaces, a decimal comma, a true minus or a per cent sign."""
    value = answer
    if isinstance(answer, str):
        typed = answer.strip().removesuffix("%").strip().replace("−", "-").replace(",", ".")
        value = float(typed) if re.fullmatch(r"[+-]?(\d{1,9}\.?\d{0,2}|\d{0,9}\.\d{1,2})", typed) else None
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        given = "" if answer in ("", None) else f", not {brief(answer)}"
        raise ValueError(f"Give a number from {low:,g} to {high:,g}{given}.")
    return int(value) if math.floor(value) == value else value


@dataclass(frozen=True, eq=False, kw_only=True)
class Count(Exercise):
    """A number to work out. `right()` gives it with its reason, and `mistakes()` what leads to other numbers."""

    unit: str
    right: Callable[[], tuple[int, str]]
    mistakes: Callable[[], Mapping[int, str]]

    kind = "number"
    tells = True

    def form(self) -> Json:
        return {"unit": self.unit}

    def read(self, answer: Any) -> float:
        return number_in(answer, 0, 1000)

    def judge(self, answer: int, results: Results) -> Verdict:
        right, reason = self.right()
        if answer == right:
            return Verdict(True, reason)
        return Verdict(False, self.mistakes().get(answer, f"That is too {'high' if answer > right else 'low'}."))

    def model(self, results: Results) -> int:
        return self.right()[0]

    def slips(self, results: Results) -> list[int]:
        return [value for value in self.mistakes() if value != self.right()[0]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Write(Exercise):
    """A few sentences, which no program can mark. The student is given `points` to hold them against."""

    points: str
    example: str
    least: int = 8  # words

    kind = "text"

    def form(self) -> Json:
        return {"longest": MAX_TEXT}

    def read(self, answer: Any) -> str:
        if not isinstance(answer, str) or len(answer.split()) < self.least:
            raise ValueError(f"Write at least {count(self.least, 'word')}.")
        if len(answer) > MAX_TEXT:
            raise ValueError(f"Write at most {MAX_TEXT:,} characters.")
        return answer.strip().encode(errors="replace").decode()

    def judge(self, answer: str, results: Results) -> Verdict:
        return Verdict(None, self.points)

    def model(self, results: Results) -> str:
        return self.example
