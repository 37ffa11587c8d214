"""Two voters. Each looks one move of the marker ahead, and takes no notice of the others' votes."""

from collections.abc import Sequence
from random import Random

from sackson.engine import Game, View
from sackson.games.concensus import tables
from sackson.games.concensus.rules import LINE


def greedy(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """Votes for the move that does most for its own card: for its best line first, and then for the others."""
    return max(rng.sample(moves, len(moves)), key=lambda move: _gain(game, view, move))


def blocker(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """Votes as `greedy` does, but never for a win that it does not share, if there is any other vote."""
    safe = [move for move in moves if not _others_win(view, move)]
    return greedy(game, view, safe or moves, rng)


def _others_win(view: View, move: str) -> bool:
    scores = view["ahead"][move]["scores"]
    return LINE in scores and scores[view["to_move"]] < LINE


def _gain(game: Game, view: View, move: str) -> tuple[int, int]:
    me, ahead = view["to_move"], view["ahead"][move]
    through, card = game.rulings.table(tables.lines_through), view["cards"][me]
    new = [number for seat, number in ahead["covers"] if seat == me]
    return ahead["scores"][me], sum(2 ** len(line.intersection(card)) for number in new for line in through[number])
