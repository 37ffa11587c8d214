"""The set-up editor that a declared game gets."""

from copy import deepcopy
from random import Random

import pytest

from support.drawings import clickable, labels, texts
from support.samplers import NAMES, declared


def changed(game, setup, *changes):
    for change in changes:
        setup = game.editor.change(game, setup, change)
    return setup


@pytest.mark.parametrize("name", [name for name in NAMES if declared(name).editor])
def test_an_edited_set_up_is_the_one_that_is_played(name):
    game = declared(name)
    first = game.start(1).setups[0]
    kept, offered = deepcopy(first), sorted(clickable(game.editor.picture(game, first)))
    exchanges = [change for change in offered if "@" in change] or offered
    edits = [changed(game, first, change) for change in Random(1).sample(exchanges, min(len(exchanges), 6))]
    assert first == kept and any(edit != first for edit in edits)
    for edit in edits:
        assert game.start(2, setups=[edit]).setups[0] == edit


def test_two_cards_are_exchanged_and_exchanged_back():
    game = declared("golf")
    first = game.start(1).setups[0]
    one, other = first["columns"][2][1], first["stock"][5]
    edit = changed(game, first, f"{one}@{other}")
    assert (edit["columns"][2][1], edit["stock"][5]) == (other, one)
    assert changed(game, edit, f"{one}@{other}") == first


def test_an_uneven_deal_is_marked_and_cannot_be_played():
    game = declared("hearts")
    first = game.start(1).setups[0]
    edit = changed(game, first, f"{first[0][0]}>1")
    assert {"12 cards, not 13", "14 cards, not 13"} <= set(texts(game.editor.picture(game, edit)))
    with pytest.raises(ValueError, match="South’s hand has 12 cards and needs 13"):
        game.start(1, setups=[edit])


def test_a_tile_that_was_not_dealt_can_be_brought_in():
    game = declared("block_dominoes").with_rules(tiles=2)
    assert changed(game, [["0-0", "0-1"], ["1-1", "1-2"]], "0-0@6-6") == [["0-1", "6-6"], ["1-1", "1-2"]]


def test_a_die_turns_through_its_faces():
    assert changed(declared("liars_dice"), [[5], [2]], "0 0", "0 0", "1 0") == [[1], [3]]


def test_a_place_goes_through_the_seats_and_then_empties():
    game = declared("hex")
    assert [changed(game, {}, *["c3"] * clicks)["stones"] for clicks in (1, 2, 3)] == [{"c3": 0}, {"c3": 1}, {}]
    assert "c3, Black’s man" in labels(game.editor.picture(game, changed(game, {}, "c3")))


def test_tiles_on_a_board_are_shown_in_their_places():
    game = declared("dig")
    first = game.start(1).setups[0]
    assert labels(game.editor.picture(game, first))[1:] == [f"{place}: {tile}" for place, tile in first.items()]


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("hearts", "joker>1", "does not move a card"),
        ("hex", "z9", "not a place on the board"),
        ("liars_dice", "2 0", "not one of the dice"),
    ],
)
def test_a_change_that_means_nothing_is_refused(name, change, reason):
    game = declared(name)
    with pytest.raises(ValueError, match=reason):
        changed(game, game.start(1).setups[0], change)


def test_names_stay_text():
    game = declared("lay")
    assert {"<b>Ann</b>’s hand", "<script>"} <= set(texts(game.editor.picture(game, game.start(1).setups[0])))
