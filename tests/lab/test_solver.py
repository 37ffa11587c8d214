from itertools import product
from random import Random

import pytest

import sackson
from sackson import lab
from support.playing import at_random, played

GAME = sackson.game("constellation").with_rules(rounds=1)
QUESTIONS = ("last_whites", "taken_markers", "extra_take", "take_whites", "lone_at_start")
OURS = [dict(zip(QUESTIONS, names, strict=True)) for names in product(*(GAME.questions[q].readings for q in QUESTIONS))]
OWN = [
    {"last_whites": lambda scores: scores.index(min(scores))},
    {"taken_markers": lambda square, takes: int(square[1]) - takes},
    {"take_whites": lambda square: square < "c", "whites_in_line": lambda blacks, whites: blacks > 1 or whites > 0},
    {"lone_at_start": lambda: 2, "extra_take": lambda isolations: len(isolations) < 3},
]


def brute_force(match):
    """South's final lead with best play, through the public interface and with nothing remembered or pruned."""
    if match.ending:
        return match.scores[0] - match.scores[1]
    return (min if match.to_move else max)(lead_after(match, move) for move in match.legal_moves())


def lead_after(match, move):
    after = match.copy()
    after.play(move)
    return brute_force(after)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(OURS + 3 * OWN)))
def test_every_value_agrees_with_brute_force(seed, rules):
    game, rng = (
        GAME.with_rules(board=5 + seed % 3, markers=5 + (rules.get("take_whites") != "yes"), **rules),
        Random(seed),
    )
    match = next(m for n in range(99) if not (m := at_random(game.start(seed + 99 * n), rng, seed % 2)).ending)
    way, now = -1 if match.to_move else 1, match.scores[0] - match.scores[1]
    expected = {move: way * (lead_after(match, move) - now) for move in match.legal_moves()}
    assert lab.solve(match, every_move=True).values == expected
    value, best, _ = lab.solve(match)
    assert value == expected[best] == max(expected.values())


def test_a_pair_is_worth_one():
    # Taking either of a pair scores 2, and leaves one white for the other seat.
    assert lab.solve(played(GAME, [["a1", "a2"]]), every_move=True).values == {"a1": 1, "a2": 1}


@pytest.mark.parametrize("game", [GAME.with_rules(players=3), sackson.game("veroq")])
def test_other_rounds_are_refused(game):
    with pytest.raises(ValueError, match="between two seats"):
        lab.solve(game.start(0))


def test_it_gives_up_at_its_limit():
    with pytest.raises(ValueError, match="more than 500 positions"):
        lab.solve(GAME.with_rules(markers=30).start(0), positions=500)
