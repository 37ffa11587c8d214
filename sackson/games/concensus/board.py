"""The board, whose spaces count from 0, a card, whose numbers run from 1, and what a set-up or a reading may say."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, TypedDict

from sackson.parts import Grid, answers, brief, whole_number

SIDE = 6
BOARD, CARD = Grid(SIDE, wraps=True, numbered=0), Grid(SIDE, numbered=1)
SPACES, NUMBERS, COLOURS = BOARD.places, CARD.places, range(6)
TRIPLES, PAIRS = tuple(combinations(COLOURS, 3)), tuple(combinations(COLOURS, 2))

ROWS = tuple(NUMBERS[first : first + SIDE] for first in range(0, len(NUMBERS), SIDE))
COLUMNS, DIAGONALS = tuple(zip(*ROWS, strict=True)), ((1, 8, 15, 22, 29, 36), (6, 11, 16, 21, 26, 31))
DIRECTIONS = ("right", "down", "left", "up")  # in order of preference
BACK = {"right": "left", "down": "up", "left": "right", "up": "down"}
MOST_STEPS, MOST_LINES = 120, 200  # the first is every place within five rows and five columns

Lines = Sequence[Sequence[int]]


class Setup(TypedDict):
    numbers: list[int]
    colours: list[list[int]]
    start: int


def decide(ballots: Sequence[str]) -> str:
    """The direction with the most votes. Of several, `max` keeps the first, which is the preferred one."""
    return max(DIRECTIONS, key=ballots.count)


def tied(ballots: Sequence[str], chosen: str = "") -> list[str]:
    """The directions that had as many votes as the one chosen, and lost to it by the preference."""
    chosen = chosen or decide(ballots)
    return [other for other in DIRECTIONS if other != chosen and ballots.count(other) == ballots.count(chosen)]


def crosses_edge(space: int, direction: str) -> bool:
    """Whether a step from this space leaves the board on one side, to come back on the other."""
    return CARD.next[direction][space + 1] is None


def checked_setup(table: object, setup: Any) -> Setup:
    if not isinstance(setup, Mapping) or set(setup) != {"numbers", "colours", "start"}:
        raise ValueError(f"A set-up has “numbers”, “colours” and “start”, and nothing else, unlike {brief(setup)}.")
    return {
        "numbers": answers.different("number", answers.listed(setup["numbers"], "numbers", 36, 36), 1, 36),
        "colours": checked_squares(setup["colours"]),
        "start": whole_number("The starting space", setup["start"], 0, 35),
    }


def checked_squares(answer: Any, arguments: object = None) -> list[list[int]]:
    squares = (answers.listed(square, "colours") for square in answers.listed(answer, "squares", 36, 36))
    return [sorted(answers.different("colour", square, 0, 5)) for square in squares]


def some_numbers(answer: Any, arguments: object) -> list[int]:
    return [whole_number("Each item", item, 1, 36) for item in answers.listed(answer, "numbers")]


def some_steps(answer: Any, arguments: object) -> list[tuple[int, ...]]:
    steps = (answers.listed(step, "figures in a step", 2, 2) for step in answers.listed(answer, "steps", 0, MOST_STEPS))
    return [tuple(whole_number("Each figure of a step", far, -5, 5) for far in step) for step in steps]


def some_lines(answer: Any, arguments: object) -> Lines:
    lines = (answers.listed(line, "numbers in a line", 6, 6) for line in answers.listed(answer, "lines", 1, MOST_LINES))
    return [answers.different("number", line, 1, 36) for line in lines]
