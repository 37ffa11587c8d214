"""CONSTELLATION: rulings worked out from the rules."""

from random import Random

import pytest

import sackson
from sackson.engine.story import Story
from support.playing import at_random, played

GAME = sackson.game("constellation").with_rules(rounds=1)
PARTNERS = sackson.game("constellation_partners").with_rules(rounds=1)

PAIRS = ["a1", "a2", "c5", "c6", "g3", "h3"]  # three pairs, each in line with nothing else
ROW = ["a1", "b1", "c1", "d1", "e1"]
PAIR_AND_ROW = ["a1", "b1", "c1", "d1", "e1", "f8", "g8"]
LONE = ["a1", "b1", "c1", "h5"]


def place(square):
    return ord(square[0]) - ord("a"), int(square[1:]) - 1


def told(match):
    story = Story(match)
    return " ".join(said.text for said in story.told(len(story.frames) - 1, ()))


def test_the_interface_of_the_readme():
    game = sackson.game("constellation").with_rules(last_whites="finisher", markers=20)
    assert game.rules == {
        **{"players": 2, "markers": 20, "board": 8, "rounds": 2, "last_whites": "finisher", "taken_markers": "score"},
        **{"extra_take": "chain", "whites_in_line": "yes", "take_whites": "no", "lone_at_start": "white"},
        "start": "random",
    }
    assert sackson.game("constellation").rules["markers"] == 15
    assert str(game.questions["last_whites"].quotes[0]) in game.pages[0].text
    assert PARTNERS.questions["empty_half"].quotes == ()
    assert len(game.start(seed=7).legal_moves()) == 20


def test_an_isolated_marker_turns_white_and_scores_for_the_mover():
    match = played(GAME, [PAIRS], "a1")
    assert (match.view(0)["white"], match.scores) == (["a2"], [2, 0])
    assert told(match) == "South takes a1. That isolates a2."


@pytest.mark.parametrize(
    ("rules", "markers", "moves", "sentences"),
    [
        ({}, ROW, "a1 b1", "South takes b1."),
        ({}, PAIR_AND_ROW, "f8 a1", "South takes a1. His turn is over."),
        ({}, ["a1", "a4", "c1", "f7", "g7"], "a1", "South takes a1. That isolates a4 and c1."),
        ({"take_whites": "yes"}, PAIRS, "a1 a2", "South takes the white on a2. His turn is over."),
        ({"taken_markers": "discarded"}, ROW, "a1", "South takes a1. The marker taken scores nothing."),
    ],
)
def test_how_a_take_is_told(rules, markers, moves, sentences):
    assert told(played(GAME.with_rules(**rules), [markers], moves)) == sentences


def test_a_diagonal_keeps_a_marker_company():
    view = played(GAME, [["a1", "a2", "g8", "h8"]], "h8").view(0)
    assert (view["black"], view["white"]) == (["a1", "a2", "g8"], [])


def test_end_is_legal_only_between_takes():
    match = played(GAME, [ROW])
    with pytest.raises(sackson.IllegalMove, match="must take one marker before"):
        match.play("end")
    match.play("a1")
    assert match.legal_moves() == ["b1", "c1", "d1", "e1", "end"]
    match.play("b1")
    assert (match.to_move, match.legal_moves()) == (1, ["c1", "d1", "e1"])


def test_rounds_are_started_by_each_seat_in_turn_and_scores_add_up():
    match = played(sackson.game("constellation").with_rules(players=3), [["a1", "a2"]] * 3)
    starters = []
    while match.ending is None:
        starters.append(match.to_move)
        match.play("a1")
    assert (starters, match.scores, match.winners) == ([0, 1, 2], [3, 3, 3], [0, 1, 2])


@pytest.mark.parametrize(
    ("question", "reading", "setup", "moves", "scores", "to_move"),
    [
        ("last_whites", "next_player", PAIRS, "a1 c5 g3", [6, 3], None),
        ("last_whites", "finisher", PAIRS, "a1 c5 g3", [9, 0], None),
        ("last_whites", lambda: None, PAIRS, "a1 c5 g3", [6, 0], None),
        ("taken_markers", "score", ROW, "a1 b1", [2, 0], 1),
        ("taken_markers", "discarded", ROW, "a1 b1", [0, 0], 1),
        ("taken_markers", lambda takes: 1 + 2 * takes, ROW, "a1 b1", [4, 0], 1),
        ("extra_take", "chain", PAIR_AND_ROW, "f8 a1", [3, 0], 1),
        ("extra_take", "on_top", PAIR_AND_ROW, "f8 a1", [3, 0], 0),
        ("extra_take", lambda: False, PAIR_AND_ROW, "f8", [2, 0], 1),
        ("whites_in_line", "yes", ROW, "a1 b1 c1", [2, 1], 1),
        ("whites_in_line", "no", ROW, "a1 b1 c1", [2, 1], 1),
        ("whites_in_line", lambda blacks: blacks > 1, ROW, "a1 b1 c1", [4, 3], None),
        ("take_whites", "yes", PAIRS, "a1 a2", [3, 0], 1),
        ("lone_at_start", "white", LONE, "a1 b1", [3, 2], None),
        ("lone_at_start", "first_take", LONE, "a1 b1", [4, 2], None),
        ("lone_at_start", "first_take", LONE, "h5", [1, 0], 0),
        ("lone_at_start", "stays", LONE, "a1 b1 h5", [4, 1], None),
        ("lone_at_start", lambda: 3, [*ROW, "g8"], "a1 b1 c1", [2, 2], 1),
        ("lone_at_start", "white", ["a1", "b3"], "", [2, 0], None),
    ],
)
def test_a_ruling(question, reading, setup, moves, scores, to_move):
    match = played(GAME.with_rules(**{question: reading}), [setup], moves)
    assert (match.scores, match.to_move) == (scores, to_move)


def test_a_white_waits_unless_a_reading_lets_it_be_taken():
    with pytest.raises(sackson.IllegalMove, match=r"a2 is white.*\(take_whites\)"):
        played(GAME, [PAIRS], "a1 a2")
    only_to_open_a_turn = GAME.with_rules(take_whites=lambda takes: takes == 0)
    assert "a2" not in played(only_to_open_a_turn, [PAIRS], "a1").legal_moves()
    assert "a2" in played(only_to_open_a_turn, [PAIRS], "a1 end").legal_moves()


def test_whites_in_line_never_matters():
    for seed in range(40):
        game = GAME.with_rules(take_whites="yes", lone_at_start="first_take", markers=9)
        match = at_random(game.start(seed), Random(seed))
        assert match.under(game.with_rules(whites_in_line="no")).diverges_at is None


@pytest.mark.parametrize(("size", "markers"), [(8, 15), (8, 64), (8, 63), (19, 15), (2, 3), (5, 1)])
def test_the_fixed_start_is_symmetric_and_the_same_for_every_seed(size, markers):
    game = GAME.with_rules(start="fixed", board=size, markers=markers)
    places = {place(square) for square in game.start(1).setups[0]}
    assert len(places) == markers
    assert places == {(y, x) for x, y in places}
    assert game.start(1).setups == game.start(2).setups


def test_a_start_of_ones_own():
    assert GAME.with_rules(markers=3, start=lambda squares: squares[:3]).start(0).setups == [["a1", "a2", "a3"]]


CORNERS = ["a1", "b1", "g8", "h8", "h7"]


def test_a_partner_takes_only_from_his_half():
    assert played(PARTNERS, [CORNERS]).legal_moves() == ["a1", "b1"]
    assert played(PARTNERS.with_rules(half="far"), [CORNERS]).legal_moves() == ["g8", "h7", "h8"]
    assert played(PARTNERS.with_rules(half=lambda column: column == 8), [CORNERS]).legal_moves() == ["h7", "h8"]
    with pytest.raises(sackson.IllegalMove, match="only from his half"):
        played(PARTNERS, [CORNERS], "h8")


@pytest.mark.parametrize(
    ("reading", "scores"),
    [("pass", [3, 0, 3, 0]), ("own_whites", [3, 1, 3, 1]), (lambda whites: whites, [3, 2, 3, 2])],
)
def test_a_partner_with_nothing_to_take_is_passed_over(reading, scores):
    # d4 isolates a4 on West's side and g1 outside it, and leaves blacks only in the north-east.
    match = played(PARTNERS.with_rules(empty_half=reading), [["a4", "d4", "g1", "f7", "f8"]], "d4")
    assert (match.to_move, match.scores) == (2, scores)
    assert "West has nothing to take" in told(match)


def test_halves_that_leave_a_marker_out_of_reach_block_the_match():
    match = played(PARTNERS.with_rules(half=lambda row: row == 1), [["d4", "e4"]])
    assert (match.ending, match.winners) == ("blocked", [])


def test_each_partner_places_his_markers_in_his_quadrant():
    places = [place(square) for square in PARTNERS.start(3).setups[0]]
    assert [sum((x < 4, y < 4) == (a, b) for x, y in places) for a in (0, 1) for b in (0, 1)] == [5] * 4
    places = [place(square) for square in PARTNERS.with_rules(quadrants="triangles").start(3).setups[0]]
    assert [sum((y < x, y < 7 - x) == (a, b) for x, y in places) for a in (0, 1) for b in (0, 1)] == [5] * 4
    corners = PARTNERS.with_rules(markers_each=1, quadrants=lambda row, column: row == column == 1)
    assert corners.start(3).setups == [["a1", "a8", "h1", "h8"]]
    with pytest.raises(ValueError, match="13 markers each do not fit in a quadrant of 12"):
        PARTNERS.with_rules(quadrants="triangles", markers_each=13).start(0)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (["a1", "b2", "a1"], "a1 is named twice"),
        (["a1", "j9"], "'j9' is not a square of this board, which runs from a1 to h8"),
        ([], "at least one marker"),
        ("a1", "A set-up is a list of squares"),
        ([["a1"]], "is not a square"),
    ],
)
def test_an_impossible_setup_is_refused(setup, cause):
    with pytest.raises(ValueError, match=cause):
        GAME.start(setups=[setup])


@pytest.mark.parametrize("game", [GAME, PARTNERS])
def test_greedy_beats_random(game):
    bots = ["random", "greedy"] * (game.players // 2)
    game = game.with_rules(rounds=game.players)
    assert sum(1 in sackson.play_out(game.start(seed), bots).winners for seed in range(30)) >= 24
