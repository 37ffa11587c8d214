"""What Sackson says of OUTER LIMITS, as an experiment."""

from sackson.engine import Check, Claim, Match, Measure
from sackson.games.outer_limits.cards import WILD
from sackson.games.outer_limits.questions import quote


def luck_of_the_wilds(match: Match) -> tuple[float, int] | None:
    """The wins of the players who were dealt a wild, beyond an even share, out of the number of those players."""
    holders = [seat for seat, hand in enumerate(match.setups[0]) if WILD in hand]
    if match.ending != "finished":
        return None
    return sum((seat in match.winners) - 1 / match.game.players for seat in holders), len(holders)


CLAIMS = (
    Claim(
        "camouflage",
        quote("only serve to camoflague"),
        "If that is all they do, a player who is dealt one should win within 4 points as often as anyone.",
        [Check(Measure("wild_edge", "Extra chance of winning", luck_of_the_wilds, share=True), -0.04, 0.04)],
        vary={"bots": ("random", "greedy"), "wilds": ("free", "a_turn_each")},
        matches=1000,
        caveat="Bots are not fooled by a count of cards, so this says nothing of how well the camouflage works.",
    ),
)
