"""Each game plays as it did in the release, and as its stored playthrough has it."""

import json

import pytest

import sackson
from support import DATA
from support.fingerprints import fingerprint
from support.playthroughs import FOLDER, playthrough

RELEASED = json.loads((DATA / "released-play.json").read_text("utf-8"))


@pytest.mark.parametrize("name", sackson.game_names())
def test_the_stored_playthrough_is_current(name):
    stored = (FOLDER / f"{name}.txt").read_text("utf-8")
    assert playthrough(sackson.game(name)) == stored, "If that is meant, run tools/save_playthroughs.py."


@pytest.mark.parametrize("name", RELEASED)
def test_deals_moves_views_and_results_are_those_of_the_release(name):
    game, released = sackson.game(name), RELEASED[name]
    assert [rule for rule in game.rules if rule in released["order"]] == released["order"]
    for case in released["cases"]:
        found = fingerprint(game.with_rules(**case["rules"]), case["seed"], released["keys"], case["other"])
        assert found == case["gives"], case
