"""CONSTELLATION: what the page of 10 September 1970 leaves open."""

from collections.abc import Sequence
from random import Random
from typing import Any

from sackson import diary
from sackson.engine import Number, Question, answers
from sackson.games.constellation import board

PAGE = diary.page("1970-09-10")
quote = PAGE.quote

NUMBERS = (
    Number("players", "Players", 2, 2, 4, quote("Players in turn")),
    Number("markers", "Black markers", 15, 1, 361, quote("(About) 15 black markers")),
    Number("board", "Squares to a side", 8, 2, 19, quote("tried a larger field")),
    Number("rounds", "Rounds", "players", 1, 100, quote("play a number of rounds")),
)

PARTNERS_NUMBERS = (
    Number("markers_each", "Markers for each player", 5, 1, 16, quote("Each player places 5 mankers")),
    Number("rounds", "Rounds", 4, 1, 100, quote("play a number of rounds")),
)

last_whites = Question(
    "last_whites",
    "Who takes the white markers?",
    quotes=[quote("only white markers on the board on his turn he takes these")],
    star=True,
    arguments={
        "mover": "the seat that removed the last black marker, counted from 0",
        "players": "the number of seats",
        "scores": "each seat’s score so far",
    },
    answer=answers.number("the seat that gets them, or None for nobody.", 0, lambda a: a["players"] - 1, or_none=True),
    examples=[(0, 2, (9, 4)), (1, 2, (7, 7))],
)


@last_whites.reading("next_player", "inferred", "The next player, whose turn begins with only whites.")
def next_player(mover: int, players: int, scores: Sequence[int]) -> int:
    return (mover + 1) % players


@last_whites.reading("finisher", "inferred", "Whoever removes the last black: it is still his turn.")
def finisher(mover: int, players: int, scores: Sequence[int]) -> int:
    return mover


taken_markers = Question(
    "taken_markers",
    "Does a marker that is simply taken score?",
    quotes=[quote("Count one point for each marker")],
    star=True,
    arguments={
        "square": "where the black marker stood, like “d4”",
        "takes": "how many markers the mover has taken before it in this turn",
    },
    answer=answers.number("the points for it.", -100, 100),
    examples=[("d4", 0), ("h8", 2)],
)


@taken_markers.reading("score", "inferred", "Yes. He has it, so it counts 1.")
def one_point(square: str, takes: int) -> int:
    return 1


@taken_markers.reading(
    "discarded",
    "inferred",
    "No. Only an isolated marker is said to be kept.",
    quote("keeps the black marker"),
)
def no_points(square: str, takes: int) -> int:
    return 0


extra_take = Question(
    "extra_take",
    "How long can a turn go on?",
    quotes=[quote("may continue as long as he keeps making isolations")],
    star=True,
    arguments={"isolations": "for each take so far in this turn, how many markers it isolated"},
    answer=answers.yes_or_no("True if he may take again."),
    examples=[((0,),), ((1, 0),), ((0, 2, 1),)],
)


@extra_take.reading("chain", "inferred", "A second take is free. Each later one needs an isolation just before it.")
def chain(isolations: Sequence[int]) -> bool:
    return len(isolations) == 1 or isolations[-1] > 0


@extra_take.reading(
    "on_top",
    "inferred",
    "Two takes, plus one more for every take that isolates.",
    quote("After an isolation the player may, but does not have to remove another manker"),
)
def on_top(isolations: Sequence[int]) -> bool:
    earned = len(isolations) - isolations.count(0)
    return len(isolations) < 2 + earned


whites_in_line = Question(
    "whites_in_line",
    "Does a white marker keep a black one from being isolated?",
    quotes=[quote("not in line with any other pc")],
    star=True,
    proof=(
        "A marker turns white only when nothing is in line with it, and "
        "markers only leave the board, so a white stays alone for good."
    ),
    arguments={
        "blacks": "how many black markers are in line with this one",
        "whites": "how many white markers are",
    },
    answer=answers.yes_or_no("True if the marker has company, and False if it is isolated."),
    examples=[(0, 0), (1, 0), (2, 1)],
)


@whites_in_line.reading("yes", "stated", "Yes. A white marker is a piece like any other.")
def any_piece(blacks: int, whites: int) -> bool:
    return blacks + whites > 0


@whites_in_line.reading("no", "inferred", "No. A white only marks a place, and just the blacks count.")
def blacks_only(blacks: int, whites: int) -> bool:
    return blacks > 0


take_whites = Question(
    "take_whites",
    "Can a white marker be taken while blacks remain?",
    quotes=[quote("take one, and may take a second")],
    arguments={
        "square": "where the white marker stands",
        "takes": "how many markers the mover has taken in this turn",
    },
    answer=answers.yes_or_no("True if he may take it. It then scores 1."),
    examples=[("d4", 0), ("h8", 2)],
)


@take_whites.reading("no", "inferred", "No. The whites wait for the end of the round.")
def whites_wait(square: str, takes: int) -> bool:
    return False


@take_whites.reading("yes", "inferred", "Yes. He names no colour, so a white can be taken, and scores 1.")
def whites_too(square: str, takes: int) -> bool:
    return True


# Five in each corner. Partners deal such a set-up about once in several thousand rounds.
_WITH_A_LONE_MARKER = "a3 a4 a5 b3 b6 c8 d1 d3 d5 d6 e3 e4 e5 e7 f4 f6 g1 g3 g7 h7"

lone_at_start = Question(
    "lone_at_start",
    "What of a marker that is alone from the start?",
    quotes=[quote("placed at random")],
    arguments={"square": "where the lone marker stands"},
    answer=answers.number(
        "which take of the round isolates it: 0 to start it white, or None for never.", 0, 361, or_none=True
    ),
    examples=[("a1",), ("h7",)],
    shown_by=[_WITH_A_LONE_MARKER.split()],
)


@lone_at_start.reading("white", "repair", "It starts white, and nobody scores the black.")
def starts_white(square: str) -> int | None:
    return 0


@lone_at_start.reading("first_take", "repair", "It counts as isolated by the opening take, if that takes another.")
def on_first_take(square: str) -> int | None:
    return 1


@lone_at_start.reading("stays", "repair", "It stays black until it is taken.")
def stays_black(square: str) -> int | None:
    return None


def _layout(answer: Any, arguments: answers.Arguments) -> list[str]:
    markers = board.checked_markers(answers.listed(answer), arguments["size"])
    if len(markers) != arguments["markers"]:
        raise ValueError(f"It must name {arguments['markers']} squares, not {len(markers)}.")
    return markers


start = Question(
    "start",
    "How are the markers laid out?",
    quotes=[quote("with a definite starting position")],
    affects="setup",
    arguments={
        "squares": "every square, file by file: “a1”, “a2”, …",
        "size": "the number of squares to a side",
        "markers": "how many markers to place",
        "rng": "a random.Random; draw on no other chance",
    },
    answer=answers.Answer("the squares that get a black marker.", _layout),
)


@start.reading("random", "stated", "At random.", quote("are placed at random on a checkerboard"))
def at_random(squares: Sequence[str], size: int, markers: int, rng: Random) -> list[str]:
    return rng.sample(squares, markers)


@start.reading("fixed", "conjecture", "In a symmetric diamond of ours, since his layout is not recorded.")
def diamond(squares: Sequence[str], size: int, markers: int, rng: Random) -> list[str]:
    middle = (size - 1) / 2

    def off_the_diamond(place: tuple[int, int]) -> float:
        return abs(abs(place[0] - middle) + abs(place[1] - middle) - size // 2)

    # Pairs face each other across the long diagonal, which takes any odd ones.
    pairs = sorted(((x, y) for x in range(size) for y in range(x)), key=off_the_diamond)[: markers // 2]
    diagonal = sorted(((x, x) for x in range(size)), key=off_the_diamond)[: markers - 2 * len(pairs)]
    return [squares[x * size + y] for x, y in pairs + [(y, x) for x, y in pairs] + diagonal]


# The partnership version

half = Question(
    "half",
    "Which half of the board is a player’s?",
    quotes=[quote("the half of the bound facing him")],
    star=True,
    arguments={
        "row": "the square’s row as he sees it, from 1 (nearest) to 8",
        "column": "its column, from 1 (his left) to 8",
    },
    answer=answers.yes_or_no("True if he may take from that square."),
)


@half.reading("near", "inferred", "The four rows on his side.")
def near_half(row: int, column: int) -> bool:
    return row <= 4


@half.reading("far", "inferred", "The four rows across from him, which face him.")
def far_half(row: int, column: int) -> bool:
    return row > 4


empty_half = Question(
    "empty_half",
    "What does a player do who has nothing to take?",
    star=True,
    arguments={
        "in_his_half": "the squares in his half that hold a white marker",
        "whites": "all the squares that hold one",
    },
    answer=answers.some_of("the whites that he collects before he is passed over.", "whites"),
    examples=[((), ()), (("b2",), ("b2", "g5"))],
)


@empty_half.reading("pass", "repair", "He is passed over.")
def just_pass(in_his_half: Sequence[str], whites: Sequence[str]) -> Sequence[str]:
    return []


@empty_half.reading(
    "own_whites",
    "inferred",
    "He collects the whites in his half, and is passed over.",
    quote("when a player has only white markers"),
)
def own_whites(in_his_half: Sequence[str], whites: Sequence[str]) -> Sequence[str]:
    return in_his_half


quadrants = Question(
    "quadrants",
    "Where does each player place his markers?",
    quotes=[quote("in the quadrant near him")],
    affects="setup",
    arguments={
        "row": "the square’s row as he sees it, from 1 (nearest) to 8",
        "column": "its column, from 1 (his left) to 8",
    },
    answer=answers.yes_or_no("True if he may place a marker on that square."),
)


@quadrants.reading("squares", "inferred", "In the 4 by 4 corner at his left hand.")
def corner(row: int, column: int) -> bool:
    return row <= 4 and column <= 4


@quadrants.reading("triangles", "inferred", "In the triangle before him, between the long diagonals.")
def triangle(row: int, column: int) -> bool:
    return row < column < 9 - row


SHARED = (last_whites, taken_markers, extra_take, whites_in_line, take_whites, lone_at_start)
