"""What the lab needs for CONCENSUS: two voters, and what Sackson says of the game, as experiments."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from random import Random

from sackson.engine import Check, Claim, Game, Match, Measure, View
from sackson.games.concensus.board import DIRECTIONS, decide
from sackson.games.concensus.rules import Concensus

Ballots = tuple[str, ...]


def greedy(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """Votes for the move that does most for its own card: for its best line first, and then for the others."""
    me, table = view["to_move"], game.rulings.table(Concensus)

    def gain(move: str) -> tuple[int, int]:
        ahead = view["ahead"][move]
        lines = (line for seat, number in ahead["covers"] if seat == me for line in table.lines_through(number))
        return ahead["scores"][me], sum(2 ** len(line.intersection(view["cards"][me])) for line in lines)

    return max(rng.sample(moves, len(moves)), key=gain)


def blocker(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """Votes as `greedy` does, but never for a win that it does not share, if there is any other vote."""
    scores = {move: view["ahead"][move]["scores"] for move in moves}
    safe = [move for move in moves if not max(scores[move]) >= view["line"] > scores[move][view["to_move"]]]
    return greedy(game, view, safe or moves, rng)


def three_or_more_win(match: Match) -> bool:
    return len(match.winners) >= 3


def changed_the_move(vote: str, others: Ballots) -> bool:
    """Whether the marker would have gone another way without this vote."""
    return decide(others) != decide((*others, vote))


def could_have(vote: str, others: Ballots) -> bool:
    """Whether some other vote in its place would have sent the marker another way."""
    return len({decide((*others, direction)) for direction in DIRECTIONS}) > 1


def share_of_votes(counts: Callable[[str, Ballots], bool], match: Match) -> tuple[int, int]:
    votes, players = match.moves, match.game.players
    polls = (tuple(sorted(votes[start : start + players])) for start in range(0, len(votes), players))
    return sum(_in_one_poll(counts, poll) for poll in polls), len(votes)


@cache
def _in_one_poll(counts: Callable[[str, Ballots], bool], poll: Ballots) -> int:
    return sum(counts(vote, poll[:voter] + poll[voter + 1 :]) for voter, vote in enumerate(poll))


THREE_WIN = Measure("three_win", "Three or more win", three_or_more_win, share=True)
COUNTED = Measure("counted", "Votes that changed the move", partial(share_of_votes, changed_the_move), share=True)
COULD_COUNT = Measure("could_count", "Votes that could have", partial(share_of_votes, could_have), share=True)
claim = partial(Claim, vary={"bots": ("random", "greedy", "blocker")})

CLAIMS = (
    claim(
        "three_together",
        Concensus.cite("3 finished at the same time"),
        "It happened. We ask whether it is to be expected: three or more winners in at least one match in 20.",
        [Check(THREE_WIN, low=0.05)],
    ),
    claim(
        "not_popular",
        Concensus.cite("definitely not popular"),
        "One cause would be that a player has little say: that most votes change nothing.",
        [Check(COUNTED, high=0.5), Check(COULD_COUNT, high=0.5)],
        matches=100,
        caveat="Bots cannot tell us why people disliked a game, only whether this cause was there.",
    ),
    claim(
        "remedy",
        Concensus.cite("not popular"),
        "His remedy of 27 December runs the marker on until it covers something. It should save five polls or more.",
        [Check("turns", high=-5)],
        change={"run_on": "until_new"},
        matches=200,
        caveat="The bots look only one space ahead.",
    ),
)
