"""What Sackson says of CONCENSUS, as experiments."""

from collections.abc import Callable
from functools import cache, partial

from sackson.engine import Check, Claim, Match, Measure
from sackson.games.concensus.questions import quote
from sackson.games.concensus.vote import DIRECTIONS, decide

Ballots = tuple[str, ...]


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


BOTS = {"bots": ("random", "greedy", "blocker")}

CLAIMS = (
    Claim(
        "three_together",
        quote("3 finished at the same time"),
        "It happened. We ask whether it is to be expected: three or more winners in at least one match in 20.",
        [Check(Measure("three_win", "Three or more win", three_or_more_win, share=True), low=0.05)],
        vary=BOTS,
        matches=400,
    ),
    Claim(
        "not_popular",
        quote("definitely not popular"),
        "One cause would be that a player has little say: that most votes change nothing.",
        [
            Check(
                Measure(
                    "counted", "Votes that changed the move", partial(share_of_votes, changed_the_move), share=True
                ),
                high=0.5,
            ),
            Check(
                Measure("could_count", "Votes that could have", partial(share_of_votes, could_have), share=True),
                high=0.5,
            ),
        ],
        vary=BOTS,
        matches=100,
        caveat="Bots cannot tell us why people disliked a game, only whether this cause was there.",
    ),
    Claim(
        "remedy",
        quote("not popular"),
        "His remedy of 27 December runs the marker on until it covers something. It should save five polls or more.",
        [Check("turns", high=-5)],
        change={"run_on": "until_new"},
        vary=BOTS,
        matches=200,
        caveat="The bots look only one space ahead.",
    ),
)
