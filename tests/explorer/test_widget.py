"""The widget, from Python."""

import ipywidgets
import pytest

import sackson

GAME = sackson.game("constellation")
MATCH = sackson.play_out(GAME.start(7))


def send(explorer, action, **fields):
    explorer._handle_custom_msg({"do": action, **fields}, [])


def test_its_game_and_match_follow_the_clicks_and_leave_another_explorer_alone():
    one, other = sackson.explore(MATCH), sackson.explore(MATCH)
    seen = []
    one.observe(lambda change: seen.append((change.new.rules["last_whites"], one.match.scores)), "game")
    send(one, "rule", name="last_whites", value="finisher")
    assert seen == [("finisher", MATCH.under(one.game).scores)]
    assert (other.game, other.match.scores, other.move) == (GAME, MATCH.scores, 0)


def test_it_links_to_an_ordinary_slider():
    explorer, slider = sackson.explore(MATCH), ipywidgets.IntSlider()
    ipywidgets.link((slider, "value"), (explorer, "move"))
    slider.value = 4
    assert repr(explorer).startswith(f"CONSTELLATION, move 4 of {len(MATCH.moves)}")
    send(explorer, "step", by=1)
    assert slider.value == 5
    assert ipywidgets.VBox([slider, explorer]).children[1] is explorer


def test_a_function_from_python_works_like_a_switch_and_a_faulty_one_is_refused():
    explorer = sackson.explore(MATCH)
    explorer.game = good = GAME.with_rules(last_whites=lambda: None)
    assert explorer.match.scores == MATCH.under(good).scores != MATCH.scores
    explorer.game = GAME.with_rules(last_whites=lambda: 1 / 0)
    assert explorer.game.rules == good.rules
    assert "ZeroDivisionError" in explorer._state["notice"]["text"]


def test_playing_the_match_that_it_gives_does_not_disturb_it():
    explorer = sackson.explore(GAME)
    move = explorer.match.legal_moves()[0]
    explorer.match.play(move)
    send(explorer, "play", move=move)
    assert (explorer.match.moves, explorer._state["notice"]) == ([move], None)


def test_its_output_has_a_still_picture():
    bundle, _ = sackson.explore(MATCH, move=3)._repr_mimebundle_()
    assert '<img src="data:image/svg+xml;base64,' in bundle["text/html"]
    assert bundle["text/plain"].startswith("CONSTELLATION, move 3 of")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"subject": 3}, "not a game or a match"), ({"subject": GAME, "seats": ["person"]}, "a list of 2")],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        sackson.explore(**arguments)
