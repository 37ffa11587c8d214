"""THE WEIRDOS: rulings worked out. With two players, Gloop's step 13 is Snag's step 1, and the other way round."""

import pytest

import sackson
from sackson.engine import Match, record
from sackson.engine.story import Story
from sackson.files import shipped
from sackson.games.weirdos.board import HOME
from sackson.games.weirdos.picture import _cells

GAME = sackson.game("weirdos").with_rules(players=2)


def rolled(steps, rolls, moves="", **rules):
    """A match from these steps, with these rolls, after these moves."""
    match = Match(GAME.with_rules(players=len(steps), **rules), 0, {"setup": [steps], "roll": rolls})
    for move in moves.split():
        match.play(move)
    return match


def steps_of(match):
    return match.view(0)["steps"]


def told(match):
    story = Story(match)
    return " ".join(said.text for said in story.told(story.first_frame(len(match.moves)), ()))


def test_every_reading_the_credit_and_the_board_say_conjecture():
    assert {reading.evidence for q in GAME.questions.values() for reading in q.readings.values()} == {"conjecture"}
    match = GAME.start(0)
    assert "conjecture" in GAME.credit and "Conjecture" in GAME.picture(match.view(0))
    assert "conjecture" in told(match)


def test_a_weirdo_moves_as_far_as_the_roll_and_the_score_is_the_steps():
    match = rolled([[0, 0], [0, 0]], [4, 2, 3], "a b a")
    assert (steps_of(match), match.scores, match.to_move) == ([[7, 0], [0, 2]], [7, 2], 1)


def test_the_first_to_bring_every_weirdo_home_wins():
    match = rolled([[26, 24], [25, 25]], [2], "b")
    assert (match.ending, match.winners, match.scores) == ("finished", [0], [52, 50])


@pytest.mark.parametrize(
    ("reading", "snag", "sentence"),
    [
        ("eaten", [0, 0], "It catches Snag’s b, which goes back to its den."),
        ("scared", [15, 15], "It catches Snag’s b, which goes back to step 15."),
        ("ignored", [18, 18], "It shares the square with Snag’s b."),
        (lambda step: step // 2, [9, 9], "goes back to step 9."),
    ],
)
def test_landing_on_rivals_deals_with_them_all(reading, snag, sentence):
    match = rolled([[3, 6], [18, 18]], [3], "a", meeting=reading)
    assert (steps_of(match), match.scores) == ([[6, 6], snag], [12, sum(snag)])
    assert told(match).endswith(sentence)


def test_a_rival_on_a_safe_square_is_said_to_be_safe():
    assert told(rolled([[10, 0], [1, 2]], [3], "a")) == "Gloop’s a moves to step 13. Snag’s a is safe there."


def test_each_rival_is_met_at_his_own_step():
    assert steps_of(rolled([[18, 0], [14, 15], [8, 9], [2, 20]], [2], "a")) == [[20, 0], [0, 15], [0, 9], [0, 20]]


def test_nobody_is_caught_in_passing_or_off_the_track():
    assert steps_of(rolled([[3, 0], [17, 25]], [4], "a"))[1] == [17, 25]
    assert steps_of(rolled([[23, 0], [13, 25]], [2], "a", safe_squares="none"))[1] == [13, 25]


def test_a_scared_weirdo_catches_nobody_as_it_runs():
    assert steps_of(rolled([[3, 3], [18, 0]], [3], "a", meeting="scared")) == [[6, 3], [15, 0]]


@pytest.mark.parametrize(
    ("reading", "snag"), [("doors", [1, 0]), ("none", [0, 0]), (lambda doors: [door + 1 for door in doors], [0, 2])]
)
def test_safe_squares(reading, snag):
    assert steps_of(rolled([[7, 12], [1, 2]], [6, 2], "a b", safe_squares=reading))[1] == snag


@pytest.mark.parametrize(
    ("reading", "roll", "options"),
    [("any", 4, {"a": 4}), ("five", 4, {}), ("five", 5, {"a": 1}), (lambda roll: 2 * roll, 4, {"a": 8})],
)
def test_coming_out(reading, roll, options):
    match = rolled([[0, 26], [0, 0]], [roll], coming_out=reading)
    assert (match.view(0)["options"], match.legal_moves()) == (options, list(options) or ["pass"])


@pytest.mark.parametrize(("reading", "step"), [("any", 26), ("exact", None), ("bounce", 23), (lambda: 1, 1)])
def test_a_roll_that_would_carry_a_weirdo_past_home(reading, step):
    assert rolled([[24, 5], [0, 0]], [5], getting_home=reading).view(0)["options"].get("a") == step
    assert rolled([[24, 5], [0, 0]], [2], getting_home=reading).view(0)["options"]["a"] == 26


@pytest.mark.parametrize(
    ("reading", "movers"), [("six", [0, 1]), ("catch", [1, 0]), ("never", [1, 1]), (lambda: True, [0, 0])]
)
def test_who_rolls_after_a_six_and_after_a_catch(reading, movers):
    assert [rolled([[3, 0], [18, 0]], [roll], "a", roll_again=reading).to_move for roll in (6, 3)] == movers


def test_a_match_in_which_nobody_can_come_out_stops_at_the_limit():
    match = sackson.play_out(GAME.with_rules(coming_out=lambda: None).start(0))
    assert (match.ending, match.winners) == ("move_limit", [])


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("a", "A 4 does not bring a weirdo out"),
        ("b", "home already"),
        ("c", "past its home"),
        ("pass", "who can move a weirdo must"),
        ("e", "the letter of a weirdo: a, b, c, d"),
    ],
)
def test_a_refusal_names_the_rule(move, rule):
    match = rolled([[0, 26, 24, 5], [0] * 4], [4], weirdos=4, coming_out="five", getting_home="exact")
    with pytest.raises(sackson.IllegalMove, match=rule):
        match.play(move)


@pytest.mark.parametrize(
    "setup",
    [None, "ab", [[0, 0]], [[0, 0], [0]], [[0, 0], 3], [[0, 27], [0, 0]], [[0, True], [0, 0]], [[26, 26], [0, 0]]],
)
def test_an_impossible_set_up_is_refused(setup):
    with pytest.raises(ValueError, match="Set-up 1 is impossible"):
        GAME.start(setups=[setup])


@pytest.mark.parametrize("roll", [0, 7, True, 2.0, "3"])
def test_an_impossible_roll_is_refused(roll):
    with pytest.raises(ValueError, match="A die shows"):
        rolled([[0, 0], [0, 0]], [roll])


def test_the_editor_can_put_a_weirdo_on_every_step_and_nowhere_else():
    reached = []
    for name in _cells(2):
        if name.startswith("Gloop"):
            with pytest.raises(ValueError, match="Snag’s weirdos never go to Gloop’s"):
                GAME.editor.change(GAME, [[0, 0], [0, 0]], f"1b>{name}")
        else:
            reached.append(GAME.editor.change(GAME, [[0, 0], [0, 0]], f"1b>{name}")[1][1])
    assert sorted(reached) == list(range(HOME + 1))


def test_a_view_does_not_tell_the_rolls_to_come():
    one, other = (rolled([[0, 0], [0, 0]], [3, 2, later], "a") for later in (1, 6))
    assert one.view(1) == other.view(1)


def test_greedy_beats_random():
    assert sackson.lab.simulate(GAME, 600, "greedy", against="random")["edge"].low > 0.04


def test_the_stored_match_is_called_ours_and_every_question_matters_in_it():
    match = record.load(shipped("notebooks") / "matches" / "weirdos.json", sackson.game)
    assert "Our reconstruction" in match.title and "conjecture" in match.title
    for name, question in GAME.questions.items():
        assert match.under(match.game.with_rules(**{name: list(question.readings)[1]})).diverges_at is not None
