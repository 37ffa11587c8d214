"""The cards that a seat cannot see, and a guess at who holds them."""

from random import Random

from sackson.engine import Rules, View
from sackson.games.outer_limits.cards import DECK, PIECES, SCREEN, WILD, rest_of_deck
from sackson.games.outer_limits.questions import DROP

TRIES = 20


def played_cards(view: View) -> list[str]:
    """All that has been played: what lies on the board, and what is eliminated or thrown off."""
    on_board = [card for area in view["areas"] if area["screen"] for card in (SCREEN, *area["cards"])]
    eliminated = [card for monster in view["completed"] for card in (SCREEN, *[monster] * PIECES)]
    return on_board + eliminated + [WILD] * len(view["thrown"])


def guess_hands(rules: Rules, view: View, rng: Random) -> list[list[str]]:
    """The hands in sight, and the others dealt at random from the unseen cards."""
    unseen = rest_of_deck(played_cards(view), *filter(None, view["hands"]))
    for _ in range(TRIES):
        rng.shuffle(unseen)
        if view["not_dealt"]:
            unseen.sort(key=rules.table(_never_dealt).__contains__)
        cards = iter(unseen)
        hands = [
            sorted(next(cards) for _ in range(held)) if hand is None else list(hand)
            for hand, held in zip(view["hands"], view["held"], strict=True)
        ]
        # Where wilds go by themselves, a player with nothing else would have won already.
        if not any(set(hand) == {WILD} for hand in hands) or rules.wilds(0, (), 0) != DROP:
            break
    return hands


def _never_dealt(rules: Rules) -> set[str]:
    """The kinds of card that the reading of `remainder` keeps out of every deal, going by a few."""
    deals = [rules.remainder(tuple(Random(seed).sample(DECK, len(DECK))), rules.players) for seed in range(TRIES)]
    return set(DECK).difference(*(hand for deal in deals for hand in deal))
