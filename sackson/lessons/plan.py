"""A lesson as data: its aims, and its steps, each a list of blocks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from sackson.diary import Quote
from sackson.engine import Game, Match
from sackson.lessons.exercises import Exercise
from sackson.tables import Table

MINUTES = 90


class Board(NamedTuple):
    """An explorer. A `plain` one shows only the table and the steps."""

    name: str
    subject: Callable[[], Game | Match]
    seats: Sequence[str] | None = None
    move: int | None = None
    plain: bool = False


class Gate(NamedTuple):
    """The rest of the step would give something away. It is kept back until this exercise is done."""

    exercise: str
    notice: str


class Recap(NamedTuple):
    """A table made from the student's answer to an exercise, or from None for a reader who has given none."""

    exercise: str
    table: Callable[[Any], Table]


Block = str | Quote | Board | Gate | Recap | Exercise
"""A string is prose, and a quotation is shown as a passage of the diary."""


class Step(NamedTuple):
    title: str
    minutes: int
    blocks: Sequence[Block]

    @property
    def exercises(self) -> list[Exercise]:
        return [block for block in self.blocks if isinstance(block, Exercise)]


@dataclass(frozen=True)
class Lesson:
    """`in_app` says whether it can be done with no Python. `extras` are in no step: only a notebook sets them."""

    number: int
    title: str
    game: str
    summary: str
    aims: Sequence[str]
    steps: Sequence[Step]
    in_app: bool = True
    extras: Sequence[Exercise] = ()

    def __post_init__(self) -> None:
        if (minutes := sum(step.minutes for step in self.steps)) != MINUTES:
            raise ValueError(f"Lesson {self.number} takes {minutes} minutes, and not {MINUTES}.")

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return {each.name: each for part in (*(step.exercises for step in self.steps), self.extras) for each in part}

    @cached_property
    def boards(self) -> dict[str, Board]:
        return {block.name: block for step in self.steps for block in step.blocks if isinstance(block, Board)}

    def label(self, exercise: Exercise) -> str:
        """Like "3b": the second exercise of step 3."""
        if exercise in self.extras:
            return "extra"
        number, step = next((n, step) for n, step in enumerate(self.steps, 1) if exercise in step.exercises)
        return f"{number}{'abcdefgh'[step.exercises.index(exercise)] * (len(step.exercises) > 1)}"
