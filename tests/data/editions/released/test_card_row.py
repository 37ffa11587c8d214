"""Rulings worked by hand. `sackson check .` does the rest."""

import pytest
import sackson

from card_row import GAME

ROW = [2, 6, 1, 5, 3, 4]


def test_each_player_scores_the_cards_that_he_takes():
    match = GAME.start(setups=[ROW])
    for move in ["4", "3", "5", "2", "6", "1"]:
        match.play(move)
    assert match.scores == [15, 6]
    assert match.winners == [0]


def test_only_an_end_of_the_row_can_be_taken():
    match = GAME.start(setups=[ROW])
    assert match.legal_moves() == ["2", "4"]
    with pytest.raises(sackson.IllegalMove):
        match.play("6")


def test_the_other_reading_opens_the_whole_row():
    match = GAME.with_rules(which_card="any").start(setups=[ROW])
    match.play("6")
    assert match.scores == [6, 0]
