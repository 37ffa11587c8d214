"""What Sackson says of CONSTELLATION, as experiments."""

from sackson.engine import Check, Claim
from sackson.games.constellation.rules import Constellation

quote = Constellation.cite
BOTS = ("random", "greedy")

CLAIMS = (
    Claim(
        "over_quickly",
        quote("over quickly"),
        "We take it to mean that a round lasts under 10 turns, five for each of two players.",
        [Check("turns_per_round", high=10)],
        vary={"bots": BOTS, "extra_take": ("chain", "on_top")},
        matches=200,
    ),
    Claim(
        "lengthened",
        quote("lengthened the game"),
        "With 25 markers, a round should last at least two turns more.",
        [Check("turns_per_round", low=2)],
        change={"markers": 25},
        matches=200,
    ),
    Claim(
        "not_improved",
        quote("not necessarily improved it"),
        "With 25 markers, matches should not be much closer, nor see many more comebacks or changes of the lead.",
        [Check("margin", low=-1), Check("comebacks", high=0.1), Check("lead_changes", high=0.5)],
        change={"markers": 25},
        caveat="What improves a game is for its players to say.",
    ),
    Claim(
        "same_success",
        quote("about the same success"),
        "On the GO board, a round should last within two turns as long, and the margin be within two points.",
        [Check("turns_per_round", -2, 2), Check("margin", -2, 2)],
        vary={"bots": BOTS, "lone_at_start": ("white", "stays")},
        change={"board": 19},
        matches=500,
        caveat="He does not say how many markers he used there, so we keep their number.",
    ),
)
