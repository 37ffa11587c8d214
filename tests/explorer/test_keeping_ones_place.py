"""What a reader has done, and where he was, outlast his next click."""

import json

import pytest

import sackson
from sackson.engine import links, record
from sackson.explorer.presenter import Addresses, ExplorerPresenter
from sackson.screens.runner import InlineRunner
from support.presenting import do, refused

GAME = sackson.game("constellation")
STORED = sackson.edition().opening_match(GAME)


def editing(frame=0):
    presenter = ExplorerPresenter(STORED)
    do(presenter, "go", frame=frame)
    do(presenter, "edit_setup")
    do(presenter, "change_setup", change="a1")
    return presenter


def test_save_gives_the_set_up_that_is_on_the_screen():
    record = json.loads(do(editing(), "save")["download"]["text"])
    assert (set(record["setups"][0]) ^ set(STORED.setups[0]), record["moves"]) == ({"a1"}, [])


@pytest.mark.parametrize(
    "message", [{"do": "rule", "name": "last_whites", "value": "finisher"}, {"do": "deal"}, {"do": "key", "on": True}]
)
def test_an_edited_set_up_is_not_discarded_unasked(message):
    presenter = editing()
    picture = presenter.state["table"]["svg"]
    assert "You have changed the set-up" in presenter.handle(message)["notice"]["text"]
    assert do(presenter, "edit_setup")["table"]["svg"] == picture
    do(presenter, "cancel_setup")
    assert not (presenter.handle(message)["notice"] or {}).get("error")


def test_the_set_up_of_round_two_stays_in_round_two():
    presenter = editing(ExplorerPresenter(STORED).state["steps"]["last"] - 1)
    state, match = do(presenter, "apply_setup"), presenter.match
    assert (match.setups[0], set(match.setups[1]) ^ set(STORED.setups[1])) == (STORED.setups[0], {"a1"})
    assert match.moves == STORED.moves[: len(match.moves)]
    assert state["steps"]["said"][0]["text"].startswith("Round 2 of 2")


@pytest.mark.parametrize("side", [0, 1])
def test_leaving_two_outcomes_goes_back_to_where_the_reader_was(side):
    presenter = ExplorerPresenter(STORED, move=7)
    parting = do(presenter, "rule", name="taken_markers", value="discarded")["parting"]
    assert parting["headline"].startswith("Move 1 ")
    steps = do(presenter, "line", index=parting["lines"][side], frame=parting["resume"][side])["steps"]
    assert (steps["line"], steps["move"]) == (side, 7)


def test_reset_keeps_the_number_of_players():
    presenter = ExplorerPresenter(sackson.edition().opening_match(sackson.game("weirdos")))
    assert not presenter.state["rules"]["can_reset"]
    assert do(presenter, "rule", name="getting_home", value="exact")["rules"]["can_reset"]
    do(presenter, "defaults")
    assert presenter.game.changes == {"players": 2}


def test_lines_have_different_names_in_words():
    presenter = ExplorerPresenter(GAME)
    for message in ({"do": "deal"}, {"do": "deal"}, {"do": "rule", "name": "last_whites", "value": "finisher"}):
        lines = presenter.handle(message)["steps"]["lines"]
    assert lines[1:] == ["New deal", "New deal (2)", "Last whites: finisher"]
    assert refused(presenter, "line", index=0, frame=99)


def test_a_cells_output_holds_no_hand_while_several_people_play():
    match = sackson.game("veroq").start(seed=5)
    for seats, is_there in ((["person"] * 4, False), (None, True)):
        assert ("data-match" in sackson.explore(match, seats=seats)._repr_mimebundle_()[0]["text/html"]) == is_there


def sent(presenter):
    """What the receiver of a link sees, and one who opens the saved file."""
    match, move = links.read(do(presenter, "link")["link"]["address"], sackson.game)
    saved, other = do(presenter, "save")["download"]["text"], ExplorerPresenter(presenter.game)
    return ExplorerPresenter(match, move=move).state, do(other, "open", text=saved)


@pytest.mark.parametrize("name", ["weirdos", "veroq"])
def test_a_link_and_a_record_open_at_the_step_and_with_the_seats_and_view_that_were_left(name):
    match = sackson.edition().opening_match(sackson.game(name)).after(3)
    presenter = ExplorerPresenter(match, addresses=Addresses("#"))
    do(presenter, "seat", seat=0, who="random")
    do(presenter, "seat", seat=1, who="person")
    for frame in range(presenter.state["steps"]["last"] + 1):
        do(presenter, "go", frame=frame)
        seen = do(presenter, "look", seat=None if frame % 2 else 1)
        for state in sent(presenter):
            assert (state["steps"]["at"], state["table"]) == (frame, seen["table"])


def test_a_link_that_names_only_a_move_opens_with_somebody_to_move():
    match = sackson.edition().opening_match(sackson.game("weirdos"))
    assert ExplorerPresenter(match, move=4).state["table"]["status"].endswith("to move.")
    data = json.loads(record.dumps(match)) | {"shown": {"move": 9999, "steps": 0, "seats": [], "view": 7}}
    assert record.dumps(record.loads(json.dumps(data), sackson.game)) == record.dumps(match)


def test_a_files_code_is_shown_and_runs_only_with_consent_and_never_on_a_server(tmp_path):
    ran = tmp_path / "ran"
    code = sackson.Code(f"open({str(ran)!r}, 'w').close()\ndef always(**given):\n    return True")
    match = GAME.with_rules(extra_take=code).start(3)
    for move in [*match.legal_moves()[:2], "end"]:  # by default, the turn has passed before "end"
        match.play(move)
    text = record.dumps(match)
    ran.unlink()
    for own_code in (False, True):
        presenter = ExplorerPresenter(GAME, runner=InlineRunner(), own_code=own_code)
        asked = do(presenter, "open", text=text, consent=None if own_code else "run")["stranger"]
        assert (asked["can_run"], asked["code"][0]["source"]) == (own_code, code.source)
        assert (
            "move 3 is not legal, so 1 move had to go" in refused(presenter, "open", text=text, consent="leave")["text"]
        )
        assert {seat["who"] for seat in presenter.state["table"]["seats"]} == {"person"}
        assert not ran.exists()
    do(presenter, "open", text=text, consent="run")
    assert (ran.exists(), presenter.match.scores) == (True, match.scores)
