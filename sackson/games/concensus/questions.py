"""CONCENSUS: what the page of 6 November 1965 leaves open about the set, the vote and the marker.

The questions about covering numbers are in `card_questions`.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from sackson import diary
from sackson.engine import Number, Question, answers
from sackson.games.concensus import board
from sackson.games.concensus.vote import DIRECTIONS

PAGE = diary.page("1965-11-06")
quote = PAGE.quote

NUMBERS = (
    Number("players", "Players", 6, 4, 6, quote("6, 5, or 4 can play")),
    Number("move_limit", "Most moves of the marker (our limit)", 400, 1, 2000),
)

Squares = Sequence[Sequence[int]]


def _set_of_squares(answer: Any, arguments: answers.Arguments) -> list[list[int]]:
    return board.checked_squares([sorted(s) if isinstance(s, set | frozenset) else s for s in answers.listed(answer)])


squares = Question(
    "squares",
    "What do the 36 squares carry?",
    quotes=[quote("most with 3")],
    affects="setup",
    note=(
        "Our copy breaks off after these words, so both answers are guesses. It also lacks the numbers of the first "
        "diagram, which we shuffle anew for each match."
    ),
    arguments={
        "triples": "the 20 ways to choose three of the colours 0 to 5",
        "pairs": "the 15 ways to choose two",
        "rng": "a random.Random; draw on no other chance",
    },
    answer=answers.Answer("36 squares, each a list of colours. The first is the starting point.", _set_of_squares),
)


@squares.reading(
    "triples_and_pairs",
    "conjecture",
    "Every triple of six colours, every pair, and a blank start: 20 + 15 + 1 = 36.",
)
def triples_and_pairs(triples: Squares, pairs: Squares, rng: Random) -> Squares:
    return [(), *triples, *pairs]


@squares.reading("all_triples", "conjecture", "Every triple, 15 of them twice, and a blank start.")
def all_triples(triples: Squares, pairs: Squares, rng: Random) -> Squares:
    return [(), *triples, *rng.sample(triples, 15)]


start_entered = Question(
    "start_entered",
    "Has the marker entered the square that it starts on?",
    quotes=[quote("marked as a starting point")],
    arguments={"number": "the number of the starting space"},
    answer=answers.number("how many entries placing the marker counts as. They cover nothing.", 0, 100),
    examples=[(1,), (22,)],
)


@start_entered.reading("no", "inferred", "No. It is placed there, and its first return is the first entry.")
def only_placed(number: int) -> int:
    return 0


@start_entered.reading("yes", "inferred", "Yes. It covers nothing, but its first return is a second entry.")
def entered_once(number: int) -> int:
    return 1


voting = Question(
    "voting",
    "Is the vote secret?",
    quotes=[quote("moved by vote of the players")],
    star=True,
    affects="view",
    arguments={
        "voter": "the seat that has voted, counted from 0",
        "viewer": "another seat, or None for an onlooker, who tells everyone",
    },
    answer=answers.yes_or_no("True if the viewer sees that vote before all are cast."),
    examples=[(0, 1), (2, None)],
)


@voting.reading("secret", "repair", "Yes. Nobody sees a vote until all are cast.")
def secret_ballot(voter: int, viewer: int | None) -> bool:
    return False


@voting.reading("open", "repair", "No. The players vote aloud, in turn.")
def aloud(voter: int, viewer: int | None) -> bool:
    return True


step_back = Question(
    "step_back",
    "May the marker go straight back?",
    quotes=[quote("one space orthogonally")],
    arguments={
        "directions": "“right”, “down”, “left” and “up”",
        "last": "the direction of the marker’s last move, or None before its first",
        "back": "the opposite direction, or None",
    },
    answer=answers.some_of("the directions that a player may vote for.", "directions", at_least=1),
    examples=[(DIRECTIONS, None, None), (DIRECTIONS, "up", "down")],
)


@step_back.reading("allowed", "inferred", "Yes. He names four directions, and bars none.")
def any_direction(directions: Sequence[str], last: str | None, back: str | None) -> Sequence[str]:
    return directions


@step_back.reading("barred", "repair", "No. A vote may not undo the last move, so the marker cannot shuttle.")
def never_back(directions: Sequence[str], last: str | None, back: str | None) -> Sequence[str]:
    return [direction for direction in directions if direction != back]


run_on = Question(
    "run_on",
    "Should the marker run on, as he thought later?",
    note=(
        "This page knows nothing of it. On 27 December 1965, a page that we do not hold, he finds the voting slow and "
        "considers this remedy. The details are ours: the marker keeps its direction, each space on its way is "
        "entered, and it stops at the latest after six spaces, back where it began."
    ),
    arguments={
        "spaces": "how many spaces the marker has gone on this vote, from 1 to 5",
        "covers": "how many covers the players made at the space that it has just entered, spills included",
    },
    answer=answers.yes_or_no("True if it goes one space further with no new vote."),
    examples=[(1, 0), (1, 3), (5, 0)],
)


@run_on.reading("one_space", "stated", "No. It stops after one space.", quote("Moves are one space orthogonally"))
def one_space(spaces: int, covers: int) -> bool:
    return False


@run_on.reading("until_new", "inferred", "Yes, until something new is covered: his idea of 27 December 1965.")
def until_new(spaces: int, covers: int) -> bool:
    return covers == 0
