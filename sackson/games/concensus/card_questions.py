"""CONCENSUS: what the page leaves open about the players' cards.

To *spill* is our word for covering a neighbour of a number that was covered already.
"""

from collections.abc import Sequence
from typing import Any

from sackson.engine import Question, answers
from sackson.engine.errors import brief, whole_number
from sackson.games.concensus import board
from sackson.games.concensus.questions import quote

MOST_STEPS = 120  # every place within five rows and five columns
MOST_LINES = 200

Steps = Sequence[tuple[int, int]]
Lines = Sequence[Sequence[int]]

who_spills = Question(
    "who_spills",
    "When a number comes again, who spills onto a neighbour?",
    quotes=[quote("players who have this number covered")],
    star=True,
    arguments={
        "has_colour": "whether the colour of this player, who had the number covered, is on the square",
        "score": "the most numbers that he has covered in one line",
    },
    answer=answers.yes_or_no("True if he spills."),
    examples=[(True, 2), (False, 5)],
)


@who_spills.reading("covered", "stated", "Everyone who had it covered.")
def all_who_had_it(has_colour: bool, score: int) -> bool:
    return True


@who_spills.reading(
    "colours", "inferred", "Just the ones among them with a colour on that square.", quote("each color represented")
)
def colours_only(has_colour: bool, score: int) -> bool:
    return has_colour


def _numbers(answer: Any, arguments: answers.Arguments) -> list[int]:
    return [whole_number("Each item", item, 1, 36) for item in answers.listed(answer)]


spill_on = Question(
    "spill_on",
    "To the right on the card, or on the board?",
    quotes=[quote("cover the one to the right")],
    star=True,
    arguments={
        "number": "the number that the marker has entered",
        "on_card": "its neighbours on a card, in the order that `etc` gives",
        "on_board": "the numbers next to the marker on the board, in that order",
    },
    answer=answers.Answer("the numbers to try, in order. A player covers the first that he has free.", _numbers),
    examples=[(8, (9, 14, 7, 2), (31, 4, 22, 17)), (36, (35, 30), (2, 19, 11, 5))],
)


@spill_on.reading("card", "inferred", "On his card, where the covering is done.")
def on_the_card(number: int, on_card: Sequence[int], on_board: Sequence[int]) -> Sequence[int]:
    return on_card


@spill_on.reading("board", "inferred", "On the board: he covers the number of the space beside the marker.")
def on_the_board(number: int, on_card: Sequence[int], on_board: Sequence[int]) -> Sequence[int]:
    return on_board


def _steps(answer: Any, arguments: answers.Arguments) -> Steps:
    steps = []
    for step in _at_most(MOST_STEPS, "steps", answer):
        if not isinstance(step, list | tuple) or len(step) != 2:
            raise ValueError(f"A step is a pair, (across, down), not {brief(step)}.")
        steps.append((whole_number("Across", step[0], -5, 5), whole_number("Down", step[1], -5, 5)))
    return steps


def _at_most(limit: int, what: str, answer: Any) -> list[Any]:
    items = answers.listed(answer)
    if len(items) > limit:
        raise ValueError(f"It may give at most {limit} {what}.")
    return items


etc = Question(
    "etc",
    "What comes after right and below?",
    quotes=[quote("the one below, V etc.")],
    star=True,
    arguments={"number": "the number that the marker has entered"},
    answer=answers.Answer(
        "the places to try, in order, each as (across, down) from -5 to 5: (1, 0) is the one to the right.", _steps
    ),
    examples=[(1,), (22,)],
)


@etc.reading("around", "inferred", "Left, then above, as for a tied vote.")
def around(number: int) -> Steps:
    return [(1, 0), (0, 1), (-1, 0), (0, -1)]


@etc.reading("two", "inferred", "Nothing. He names only those two.")
def just_two(number: int) -> Steps:
    return [(1, 0), (0, 1)]


@etc.reading("onward", "inferred", "Left and above; then all four at a distance of 2, and so on up to 5.")
def onward(number: int) -> Steps:
    return [step for far in range(1, 6) for step in [(far, 0), (0, far), (-far, 0), (0, -far)]]


later_entries = Question(
    "later_entries",
    "What happens the third time, and after?",
    quotes=[quote("enters a number a second time")],
    star=True,
    arguments={"entry": "which entry of this space it is: 3, 4, …"},
    answer=answers.yes_or_no("True if players spill, as on the second."),
    examples=[(3,), (4,), (9,)],
)


@later_entries.reading("spill", "inferred", "The same as the second time.")
def every_time(entry: int) -> bool:
    return True


@later_entries.reading("nothing", "inferred", "Nobody spills. He speaks only of a second time.")
def second_time_only(entry: int) -> bool:
    return False


card_edges = Question(
    "card_edges",
    "Is a card continuous too?",
    quotes=[quote("the board is considered continuous")],
    note="It has no effect when the neighbours are those on the board.",
    arguments={
        "number": "the number that a player spills from",
        "row": "the row of the place that he tries; the card has rows 1 to 6, and this place is off it",
        "column": "its column",
    },
    answer=answers.number("the number that stands for that place, or None to skip it.", 1, 36, or_none=True),
    examples=[(6, 1, 7), (33, 7, 3), (1, 0, 1), (13, 3, 0)],
)


@card_edges.reading("stop", "inferred", "No. Only the board is said to be, so a place off the card is skipped.")
def skip(number: int, row: int, column: int) -> int | None:
    return None


@card_edges.reading("wrap", "inferred", "Yes. It wraps like the board: to the right of 6 is 1.")
def wrap(number: int, row: int, column: int) -> int | None:
    return (row - 1) % 6 * 6 + (column - 1) % 6 + 1


early_cover = Question(
    "early_cover",
    "What if a player’s colour comes up on a number that he has spilled onto?",
    arguments={
        "number": "the number, which the marker has entered for the first time",
        "score": "the most numbers that he has covered in one line",
    },
    answer=answers.yes_or_no("True if he spills."),
    examples=[(9, 2), (30, 5)],
)


@early_cover.reading("nothing", "repair", "He gets nothing from the marker’s first entry.")
def gets_nothing(number: int, score: int) -> bool:
    return False


@early_cover.reading("spill", "repair", "He spills, as if it were the second.")
def spills_early(number: int, score: int) -> bool:
    return True


def _lines(answer: Any, arguments: answers.Arguments) -> Lines:
    chosen = [board.different_numbers(_line(line)) for line in _at_most(MOST_LINES, "lines", answer)]
    if not chosen:
        raise ValueError("It must give at least one line.")
    return chosen


def _line(line: Any) -> Any:
    if not isinstance(line, list | tuple | range | set | frozenset) or len(line) != board.SIDE:
        raise ValueError(f"A line is a list of 6 numbers, not {brief(line)}.")
    return answers.listed(line)


ROWS = tuple(tuple(range(first, first + 6)) for first in range(1, 37, 6))
COLUMNS = tuple(zip(*ROWS, strict=True))
DIAGONALS = ((1, 8, 15, 22, 29, 36), (6, 11, 16, 21, 26, 31))

lines = Question(
    "lines",
    "Do diagonals count as lines?",
    quotes=[quote("a line of 6"), quote("BINGO - type")],
    arguments={
        "rows": "the card’s six rows, each as its six numbers",
        "columns": "its six columns",
        "diagonals": "its two long diagonals",
    },
    answer=answers.Answer("the lines that win, each a list of six numbers.", _lines),
    examples=[(ROWS, COLUMNS, DIAGONALS)],
)


@lines.reading("diagonals", "inferred", "Yes, the two long ones, as in BINGO.", quote("BINGO - type"))
def as_in_bingo(rows: Lines, columns: Lines, diagonals: Lines) -> Lines:
    return [*rows, *columns, *diagonals]


@lines.reading("straight", "inferred", "No. Only rows and columns, the ways that the marker moves.")
def rows_and_columns(rows: Lines, columns: Lines, diagonals: Lines) -> Lines:
    return [*rows, *columns]
