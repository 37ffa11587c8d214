"""What the lab needs for OUTER LIMITS: a greedy bot, and what Sackson says of the game, as an experiment."""

from collections.abc import Sequence
from random import Random

from sackson.engine import Check, Claim, Game, Match, Measure, View
from sackson.games.outer_limits.cards import CARD_AND_AREA, END, SCREEN, WILD
from sackson.games.outer_limits.rules import OuterLimits


def greedy(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """Always plays a card if it can. It builds before it begins, and begins the monster that it holds most of."""
    hand = view["hands"][view["to_move"]]
    on_board = {card for area in view["areas"] for card in area["cards"]}

    def worth(move: str) -> int:
        if move == END:
            return -1
        card, area = CARD_AND_AREA.get(move, (SCREEN, 0))
        if card == SCREEN or view["areas"][area - 1]["cards"]:
            return 10
        return 0 if card in on_board else int(hand.count(card))  # it splits a monster only as a last resort

    return max(rng.sample(moves, len(moves)), key=worth)


def luck_of_the_wilds(match: Match) -> tuple[float, int] | None:
    """The wins of the players who were dealt a wild, beyond an even share, out of the number of those players."""
    holders = [seat for seat, hand in enumerate(match.setups[0]) if WILD in hand]
    if match.ending != "finished":
        return None
    return sum((seat in match.winners) - 1 / match.game.players for seat in holders), len(holders)


CLAIMS = (
    Claim(
        "camouflage",
        OuterLimits.cite("only serve to camoflague"),
        "If that is all they do, a player who is dealt one should win within 4 points as often as anyone.",
        [Check(Measure("wild_edge", "Extra chance of winning", luck_of_the_wilds, share=True), -0.04, 0.04)],
        vary={"bots": ("random", "greedy"), "wilds": ("free", "a_turn_each")},
        matches=1000,
        caveat="Bots are not fooled by a count of cards, so this says nothing of how well the camouflage works.",
    ),
)
