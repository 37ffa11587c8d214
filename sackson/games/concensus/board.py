"""The 6 by 6 grid. Its spaces count from 0, row by row from the top left; the numbers on them run from 1 to 36."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from typing import Any, TypedDict

from sackson.engine.errors import brief, whole_number

SIDE = 6
SPACES = range(SIDE * SIDE)
NUMBERS = range(1, SIDE * SIDE + 1)
COLOURS = range(6)
TRIPLES = tuple(combinations(COLOURS, 3))
PAIRS = tuple(combinations(COLOURS, 2))

STEPS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}  # across and down
BACK = {"right": "left", "down": "up", "left": "right", "up": "down"}


class Setup(TypedDict):
    numbers: list[int]
    colours: list[list[int]]
    start: int


@cache
def shifted(across: int, down: int) -> tuple[int, ...]:
    """For each space, the one that lies this far from it. "The board is considered continuous at all edges." """
    return tuple((space // SIDE + down) % SIDE * SIDE + (space + across) % SIDE for space in SPACES)


NEXT = {direction: shifted(*step) for direction, step in STEPS.items()}


def crosses_edge(space: int, direction: str) -> bool:
    """Whether a step from this space leaves the board on one side, to come back on the other."""
    across, down = STEPS[direction]
    return not (0 <= space % SIDE + across < SIDE and 0 <= space // SIDE + down < SIDE)


def checked_setup(setup: Any) -> Setup:
    """A set-up with each square's colours in order, or the reason that it is impossible."""
    if not isinstance(setup, Mapping) or set(setup) != {"numbers", "colours", "start"}:
        raise ValueError(f"A set-up has “numbers”, “colours” and “start”, and nothing else, unlike {brief(setup)}.")
    return {
        "numbers": different_numbers(_one_for_each_space("numbers", setup["numbers"])),
        "colours": checked_squares(setup["colours"]),
        "start": whole_number("The starting space", setup["start"], SPACES[0], SPACES[-1]),
    }


def different_numbers(numbers: Any) -> list[int]:
    return _different("number", numbers, NUMBERS)


def checked_squares(squares: Any) -> list[list[int]]:
    checked = []
    for square in _one_for_each_space("squares", squares):
        if not isinstance(square, list | tuple):
            raise ValueError(f"A square is a list of colours, like [0, 2, 5], not {brief(square)}.")
        checked.append(sorted(_different("colour", square, COLOURS, " on one square")))
    return checked


def _one_for_each_space(what: str, items: Any) -> Any:
    if not isinstance(items, list | tuple):
        raise ValueError(f"The {what} must be a list, not {brief(items)}.")
    if len(items) != len(SPACES):
        raise ValueError(f"There must be {len(SPACES)} {what}, one for each space, not {len(items)}.")
    return items


def _different(what: str, items: Any, valid: range, where: str = "") -> list[int]:
    checked: list[int] = []
    for item in items:
        value = whole_number(f"A {what}", item, valid[0], valid[-1])
        if value in checked:
            raise ValueError(f"The {what} {value} comes twice{where}.")
        checked.append(value)
    return checked
