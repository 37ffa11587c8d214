"""Our board: a cross with a track of 24 squares round it, and a den, a stair and a home for each player.

A weirdo's place is its *step*, counted from its own den: 0 is the den, 1 to 24 are on the track, 25 is its stair
and 26 is home. The track's *squares*, 0 to 23, are the same for everyone.
"""

from typing import Any

from sackson.parts import answers, whole_number

DEN, TRACK, HOME = 0, 24, 26
SQUARES = tuple(range(TRACK))
DOORS = (0, 6, 12, 18)  # the first square from each den

ROLLS = range(1, 7)
LETTERS = "abcd"  # a player's weirdos; a move is one of these letters
NAMES = ("Gloop", "Snag", "Wisp", "Fuzz")


def arm(seat: int, players: int) -> int:
    """A seat's arm of the cross, clockwise from the bottom. Two players sit opposite."""
    return seat * 4 // players


def square(seat: int, players: int, step: int) -> int | None:
    """The square at this step of a seat's way, or None if the step is off the track."""
    return (DOORS[arm(seat, players)] + step - 1) % TRACK if DEN < step <= TRACK else None


def place(step: int) -> str:
    return {DEN: "its den", HOME - 1: "its stair", HOME: "home"}.get(step, f"step {step}")


def checked_steps(table: Any, setup: Any) -> list[list[int]]:
    players, weirdos = table.players, table.rules.weirdos
    each = answers.listed(setup, "players", players, players)
    lists = (answers.listed(his, "steps", weirdos, weirdos) for his in each)
    steps = [[whole_number("A step", step, DEN, HOME) for step in his] for his in lists]
    if [HOME] * weirdos in steps:
        raise ValueError("A player with every weirdo home has won already.")
    return steps
