"""Rulings that never change during play. `rules.table(function)` asks for each once."""

from typing import NamedTuple

from sackson.engine import Rules
from sackson.games.concensus import board
from sackson.games.concensus.card_questions import COLUMNS, DIAGONALS, ROWS
from sackson.games.concensus.vote import DIRECTIONS


def votes_allowed(rules: Rules) -> dict[str | None, tuple[str, ...]]:
    """By the direction of the marker's last move."""
    allowed = {last: rules.step_back(DIRECTIONS, last, back) for last, back in [(None, None), *board.BACK.items()]}
    return {last: tuple(sorted(votes, key=DIRECTIONS.index)) for last, votes in allowed.items()}


def witnesses(rules: Rules) -> list[frozenset[int | None]]:
    """For each voter, who sees his vote before all are cast. `None` is the public."""
    seats = range(rules.players)
    return [frozenset(v for v in (*seats, None) if v == voter or rules.voting(voter, v)) for voter in seats]


class Neighbours(NamedTuple):
    """Where a spill from one number may go: numbers of the card, and for the board each step as `board.shifted`."""

    on_card: tuple[int, ...]
    steps: tuple[tuple[int, ...], ...]


def neighbours(rules: Rules) -> dict[int, Neighbours]:
    table = {}
    for number in board.NUMBERS:
        steps = rules.etc(number)
        on_card = (_on_card(rules, number, *step) for step in steps)
        table[number] = Neighbours(tuple(filter(None, on_card)), tuple(board.shifted(*step) for step in steps))
    return table


def _on_card(rules: Rules, number: int, across: int, down: int) -> int | None:
    row, column = (number - 1) // board.SIDE + 1 + down, (number - 1) % board.SIDE + 1 + across
    if 1 <= row <= board.SIDE and 1 <= column <= board.SIDE:
        return ROWS[row - 1][column - 1]
    off_the_card: int | None = rules.card_edges(number, row, column)
    return off_the_card


def lines(rules: Rules) -> list[frozenset[int]]:
    return list(dict.fromkeys(map(frozenset, rules.lines(ROWS, COLUMNS, DIAGONALS))))


def lines_through(rules: Rules) -> dict[int, list[frozenset[int]]]:
    return {number: [line for line in rules.table(lines) if number in line] for number in board.NUMBERS}
