"""CONCENSUS: the six players whom the page names, three of whom finish together."""

from collections.abc import Iterator
from itertools import count

import sackson
from sackson.engine import Match, View
from sackson.engine.telling import series
from sackson.games.concensus import board
from sackson.lab.bots import choose

LINE = 6
MOST_MOVES = 30  # of the marker
OPENING = 4  # moves in which a reader should meet a tie, an edge and a spill
TURNING_POINTS = {"tie", "edge", "spill", "threat", "block", "finish"}


def find() -> Match:
    """Blockers seldom let one player win alone, so they reach his result far sooner than other bots do."""
    game = sackson.game("concensus")
    for seed in count():
        match = game.start(seed)
        while len(match.moves) < OPENING * game.players:
            match.play(choose(match, "blocker"))
        if not {"tie", "edge", "spill"} <= _turning_points(match).keys():
            continue
        match = sackson.play_out(match, "blocker")
        if len(match.winners) != 3 or len(match.moves) > MOST_MOVES * game.players:
            continue
        points = _turning_points(match)
        if points.keys() == TURNING_POINTS:
            break
    match.title = "Our reconstruction: three finish together"
    match.comments[0] = (
        "Our reconstruction. The page gives the players and the result, but no board and no vote. "
        "Bots cast these votes, which say nothing of how those people played."
    )
    for move, comment in points.values():
        match.comments[move] = f"{match.comments.get(move, '')} {comment}".strip()
    return match


def _turning_points(match: Match) -> dict[str, tuple[int, str]]:
    """The first move of each kind, with its comment."""
    found: dict[str, tuple[int, str]] = {}
    replay = match.after(0)
    before = replay.view(0)
    for number, move in enumerate(match.moves, 1):
        replay.play(move)
        if number % match.game.players == 0:
            after = replay.view(0)
            for kind, comment in _remarks(before, after):
                found.setdefault(kind, (number, comment))
            before = after
    return found


def _remarks(before: View, after: View) -> Iterator[tuple[str, str]]:
    def reaching(length: int, scores: list[int]) -> list[str]:
        return [name for name, score in zip(after["names"], scores, strict=True) if score == length]

    ballots, number = after["ballots"], after["numbers"][after["marker"]]
    direction = board.decide(ballots)
    if tied := board.tied(ballots):
        yield "tie", f"The first tie: {series([direction, *tied])} have {ballots.count(direction)} votes each."
    if board.crosses_edge(before["marker"], direction):
        yield "edge", "The marker leaves the board on one side, and comes back on the other."
    if any(after["spills"]):
        yield "spill", f"The first spill. The marker is back on {number}, and the doubtful sentence begins to act."
    if after["ending"]:
        together = series(reaching(LINE, after["scores"]))
        yield "finish", f"{together} finish together, as three did in his game. The page does not say which three."
        return
    if close := reaching(LINE - 1, after["scores"]):
        yield "threat", f"The first line of five: {series(close)}."
    for other, ahead in before["ahead"].items():
        if (winners := reaching(LINE, ahead["scores"])) and other in ballots:
            yield "block", f"A move {other} would have won it for {series(winners)}, but the vote goes {direction}."


FINDERS = {"concensus": find}
