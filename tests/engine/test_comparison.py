"""`Match.under`: the first move that differs."""

import pytest

import sackson
from support.bluff import BLUFF
from support.playing import played

GAME = sackson.game("constellation").with_rules(rounds=1)
PAIRS = ["a1", "a2", "c5", "c6", "g3", "h3"]


@pytest.mark.parametrize(
    ("rules", "index", "differs_in"),
    [
        ({"whites_in_line": "no"}, None, []),
        ({"markers": 20}, None, []),
        ({"taken_markers": "discarded"}, 0, ["scores"]),
        ({"last_whites": "finisher"}, 2, ["scores"]),
        ({"extra_take": lambda isolations: len(isolations) < 2}, 1, ["turn"]),
        ({"board": 9}, 0, ["start"]),
    ],
)
def test_the_first_move_that_differs(rules, index, differs_in):
    match = played(GAME, [PAIRS], "a1 c5 g3")
    replay = match.under(GAME.with_rules(**rules))
    assert (replay.diverges_at, replay.differs_in) == (index, differs_in)
    assert (match.scores, match.game) == ([6, 3], GAME)


def test_a_replay_stops_at_a_move_that_is_no_longer_legal():
    replay = played(GAME.with_rules(take_whites="yes"), [PAIRS], "a1 a2 c5").under(GAME)
    assert (replay.diverges_at, replay.differs_in, replay.moves) == (1, ["legality"], ["a1"])
    assert "take_whites" in replay.refusal


def test_a_replay_keeps_every_deal_and_roll():
    match = sackson.play_out(BLUFF.start(4), "random")
    assert match.under(BLUFF.with_rules(ties="high")).chance == match.chance
    assert (len(match.chance["setup"]), len(match.chance["roll"])) == (2, 4)


def test_a_match_cannot_be_replayed_as_another_game():
    with pytest.raises(ValueError, match="cannot be replayed as bluff"):
        GAME.start(0).under(BLUFF)
