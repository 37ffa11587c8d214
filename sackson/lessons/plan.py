"""A lesson as data: its aims, and its steps, each a list of blocks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from string import ascii_lowercase
from typing import Any

from sackson.diary import Quote
from sackson.engine import Game
from sackson.engine.errors import Place, brief, unknown, whole_number
from sackson.lessons.boards import Board
from sackson.lessons.code_exercises import Program
from sackson.lessons.exercises import Exercise, Write
from sackson.lessons.mistakes import blamed, here, require, require_game, require_list, require_text
from sackson.lessons.playtests import Playtest
from sackson.lessons.table_exercises import Marks, Play
from sackson.tables import Table


@dataclass(frozen=True, eq=False)
class Gate:
    """The rest of the step would give something away. It is kept back until this exercise is done."""

    exercise: str
    notice: str = ""
    place: Place = field(default_factory=here, init=False, repr=False)

    def __post_init__(self) -> None:
        require_text(notice=self.notice)


@dataclass(frozen=True, eq=False)
class Recap:
    """A table made from the student's answer to an exercise, or from None for a reader who has given none."""

    exercise: str
    table: Callable[[Any], Table]
    place: Place = field(default_factory=here, init=False, repr=False)

    def __post_init__(self) -> None:
        require(callable(self.table), f"A recap needs a function that makes a Table, not {brief(self.table)}.")


Block = str | Quote | Table | Board | Gate | Recap | Exercise
"""A string is prose, and a quotation is shown as a passage of its page."""


class Step:
    """One screen of a lesson. A task on a board brings its board with it."""

    def __init__(self, title: str, blocks: Sequence[Block], *, minutes: int = 0) -> None:
        require_text(title=title)
        require_list("blocks of a step", blocks, object, "")
        require(blocks, f"The step {brief(title)} is empty.")
        with blamed():
            self.title, self.minutes = title, whole_number("The minutes", minutes, 0, 10_000)
        self.blocks: list[Block] = []
        for number, block in enumerate(blocks, 1):
            kinds = "text, a passage, a Board, a Table, a Gate, a Recap or an exercise"
            advice = ' To show a game, write Board("a_name", GAME).' * isinstance(block, Game)
            require(isinstance(block, Block), f"Block {number} of this step, {brief(block)}, is not {kinds}.{advice}")
            if isinstance(block, Board):
                require(block not in self.blocks, f"This step shows the board {block.name} twice.")
            if isinstance(block, Play) and block.board not in self.blocks:
                self.blocks.append(block.board)
            self.blocks.append(block)
        self.exercises = [block for block in self.blocks if isinstance(block, Exercise)]


@dataclass(eq=False)
class Lesson:
    """`extras` are exercises in no step: only a notebook sets them. Its edition gives it the last three fields."""

    title: str
    game: Game
    steps: Sequence[Step]
    _: KW_ONLY
    summary: str = ""
    aims: Sequence[str] = ()
    extras: Sequence[Exercise] = ()
    place: Place = field(default_factory=here, init=False, repr=False)
    number: int = field(default=0, init=False)
    key: str = field(default="", init=False)  # under which a browser keeps its progress
    credits: Sequence[str] = field(default=(), init=False)

    def __post_init__(self) -> None:
        require_text(title=self.title, summary=self.summary)
        require(self.title.strip(), "A lesson needs a title.")
        require_game(self.game)
        require_list("steps", self.steps, Step, "made with Step(title, [...])")
        require(self.steps, "A lesson needs at least one step.")
        require_list("aims", self.aims, str, "texts")
        require_list("extras", self.extras, Exercise, "exercises")
        self._check_names()

    @property
    def in_app(self) -> bool:
        """Whether it can be done with no Python."""
        return not any(isinstance(block, Program) for block in self._blocks())

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return {each.name: each for each in (*self._blocks(), *self.extras) if isinstance(each, Exercise)}

    @cached_property
    def boards(self) -> dict[str, Board]:
        return {block.name: block for block in self._blocks() if isinstance(block, Board)}

    @property
    def first_marks(self) -> Marks | None:
        """The exercise that a class's read-first stage stands in for: marking the game's first page, in step 1."""
        marks = (each for each in self.steps[0].exercises if isinstance(each, Marks))
        return next((each for each in marks if each.passage.page in self.game.pages[:1]), None)

    def label(self, exercise: Exercise) -> str:
        """Like "3b": the second exercise of step 3."""
        if exercise in self.extras:
            return "extra"
        number, step = next((n, step) for n, step in enumerate(self.steps, 1) if exercise in step.exercises)
        return f"{number}{_letters(step.exercises.index(exercise)) * (len(step.exercises) > 1)}"

    def _blocks(self) -> Iterator[Block]:
        return (block for step in self.steps for block in step.blocks)

    def _check_names(self) -> None:
        exercises: dict[str, Exercise] = {}
        boards: dict[str, Board] = {}
        for block in (*self._blocks(), *self.extras):
            if isinstance(block, Playtest) and block.revises:
                earlier = [name for name, each in exercises.items() if isinstance(each, Playtest)]
                cause = str(unknown("an earlier Playtest of this lesson", block.revises, earlier))
                require(block.revises in earlier, cause, block.place)
            if isinstance(block, Exercise):
                if first := exercises.get(block.name):
                    cause = f"The exercise on line {first.place.line} is also called {block.name}. Rename one."
                    require(False, f"The exercise {block.name} is set twice." if first is block else cause, block.place)
                exercises[block.name] = block
            elif isinstance(block, Board):
                other = boards.setdefault(block.name, block)
                cause = f"The board on line {other.place.line} is also called {block.name}. Rename one."
                require(other is block, cause, block.place)
            elif isinstance(block, Gate | Recap):
                self._require_earlier(block, list(exercises))
        for marks in exercises.values():
            if isinstance(marks, Marks) and marks.ruling:
                written = [name for name, each in exercises.items() if isinstance(each, Write)]
                cause = str(unknown("a Write exercise of this lesson", marks.ruling, written))
                require(marks.ruling in written, cause, marks.place)

    def _require_earlier(self, block: Gate | Recap, earlier: list[str]) -> None:
        name, what = block.exercise, type(block).__name__.lower()
        if name in list(self.exercises):
            require(name in earlier, f"This {what} must come after the exercise {name}.", block.place)
        require(
            name in earlier, str(unknown(f"the name of an exercise before this {what}", name, earlier)), block.place
        )


def _letters(index: int) -> str:
    """From a to z, and then aa."""
    more, last = divmod(index, len(ascii_lowercase))
    return (_letters(more - 1) if more else "") + ascii_lowercase[last]
