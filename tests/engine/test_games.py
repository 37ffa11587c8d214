"""Defining a game, and choosing its rules."""

import pytest

import sackson
from sackson import diary
from sackson.engine import Game, Question, answers
from support.bluff import BLUFF, Bluff
from support.playing import played

GAME = sackson.game("constellation")


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"last_white": "finisher"}, "Did you mean 'last_whites'.*Choose from: last_whites, taken_markers"),
        ({"last_whites": "nobody"}, "'nobody' is not a reading of last_whites. Choose from: next_player, finisher"),
        ({"markers": 70}, "70 markers do not fit on the 64 squares"),
        ({"players": 5}, "players must be a whole number from 2 to 4, not 5"),
        ({"players": True}, "not True"),
        ({"markers": "15"}, "not '15'"),
        ({"last_whites": lambda seat: seat}, "may take only: mover, players, scores"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(rules, cause):
    with pytest.raises(ValueError, match=cause):
        GAME.with_rules(**rules)


def test_an_unknown_game_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"Did you mean 'constellation'\? Choose from: .*constellation_partners"):
        sackson.game("Constelation")


def test_a_default_that_follows_another_number_stops_once_it_is_chosen():
    assert GAME.with_rules(players=3).rules["rounds"] == 3
    assert GAME.with_rules(rounds=2).with_rules(players=3).rules["rounds"] == 2


@pytest.mark.parametrize(("words", "cause"), [("red markers", "is not on the page"), ("marker", "times on the page")])
def test_a_quotation_must_be_on_the_page_once(words, cause):
    with pytest.raises(ValueError, match=cause):
        GAME.pages[0].quote(words)


def test_a_game_may_quote_only_its_own_pages():
    quote = diary.page("1964-05-11").quote("8 screen cards")
    question = Question("doubt", "?", quotes=[quote], arguments={}, answer=answers.yes_or_no(""))
    question.reading("yes", "stated", "Yes.")(lambda: True)
    with pytest.raises(ValueError, match="not a quotation from a page of mine"):
        Game("mine", title="MINE", state=Bluff, seats="ABCD", pages=GAME.pages, questions=[question])


def test_a_game_cannot_take_the_name_of_one_of_ours():
    with pytest.raises(ValueError, match="ships with sackson"):
        sackson.register(Game("constellation", title="", state=Bluff, seats="ABCD"))


@pytest.mark.parametrize(
    ("own", "cause"),
    [
        (lambda mover: 1 / 0, r"raised ZeroDivisionError: division by zero \(given mover=0"),
        (lambda mover: "north", "It returned 'north'. It must be a whole number from 0 to 1, or None"),
        (lambda scores: scores.append(1), "AttributeError"),
    ],
)
def test_a_move_on_which_a_readers_function_fails_changes_nothing(own, cause):
    match = played(GAME.with_rules(last_whites=own), [["a1", "a2"]])
    before = match.view(0)
    with pytest.raises(sackson.ReadingError, match=cause):
        match.play("a1")
    assert (match.view(0), match.moves) == (before, [])


def test_a_view_cannot_be_used_to_change_the_match():
    match = BLUFF.start(1)
    match.view(0)["hands"][0].clear()
    match.scores[0] = 9
    match.setups[0].clear()
    assert (len(match.legal_moves()), match.scores[0], len(match.setups[0])) == (2, 0, 4)


@pytest.mark.parametrize(
    ("name", "scores", "said"),
    [
        ("constellation", [7, 5], "7 to 5"),
        ("constellation_partners", [7, 5, 7, 5], "7 to 5"),
        ("outer_limits", [2, 0, 1, 1], "scores 2, 0, 1, 1"),
    ],
)
def test_a_standing_has_one_score_for_each_side(name, scores, said):
    assert sackson.game(name).standing(scores) == said
