"""Rulesets by name: those of the page, and a reader's own."""

import pytest

import sackson
from sackson.engine import Ruleset
from sackson.explorer.presenter import Addresses, ExplorerPresenter
from sackson.games.constellation.rules import Constellation
from sackson.parts import Mistake, ruleset
from sackson.screens.runner import InlineRunner
from support.presenting import do, refused

GAME = sackson.game("constellation")
STORED = sackson.edition().opening_match(GAME)
NOBODY = "def nobody(mover):\n    return None"


def board(**options):
    return ExplorerPresenter(STORED, runner=InlineRunner(), addresses=Addresses("play#"), **options)


def titles(state):
    return [each["title"] for each in state["rulesets"]["all"]]


def asked(presenter, what, *pair):
    do(presenter, "lab", what=what, about=list(pair), matches=20)
    while presenter.state["lab"]["running"]:
        do(presenter, "poll")
    return presenter.state


def test_the_pages_variations_are_offered_with_their_words():
    listed = board().state["rulesets"]
    assert listed["in_force"] == "The default readings"
    assert [(each["title"], each.get("words")) for each in listed["all"][1:]] == [
        ("More pieces", "Tried with more pcs."),
        ("A fixed start", "with a definite starting position"),
        ("The GO board", "tried a larger field, using a GO board"),
    ]
    assert not sackson.game("constellation_partners").rulesets, "it has fixed all that they change"


def test_the_board_follows_a_ruleset_which_replaces_the_last_and_keeps_the_players():
    presenter = board()
    do(presenter, "rule", name="players", value=3, follow=True)
    assert do(presenter, "rule", name="last_whites", value="finisher")["rulesets"]["in_force"] is None
    state = do(presenter, "ruleset", title="More pieces")
    assert presenter.game.changes == {"players": 3, "markers": 25}
    assert (len(presenter.match.setups[0]), state["steps"]["lines"][-1]) == (25, "More pieces")
    assert do(presenter, "rule", name="markers", value=24)["rulesets"]["in_force"] is None
    assert do(presenter, "rule", name="markers", value=25)["rulesets"]["in_force"] == "More pieces"


def test_a_reader_names_renames_and_forgets_his_own():
    presenter = board()
    assert "already called “The default readings”" in refused(presenter, "name_rules", title="Mine")["text"]
    do(presenter, "own", name="last_whites", source=NOBODY)
    assert "Other rules are called" in refused(presenter, "name_rules", title="the go  BOARD")["text"]
    assert "1 to 60 characters" in refused(presenter, "name_rules", title=" ")["text"]
    state = do(presenter, "name_rules", title=" No  <whites> ")
    assert state["rulesets"]["all"][-1] == {"title": "No <whites>", "says": "last whites: my own", "own": True}
    do(presenter, "defaults")
    state = do(presenter, "ruleset", title="No <whites>")
    assert presenter.game.changes == {"last_whites": sackson.Code(NOBODY)}
    assert state["parting"]["headline"].startswith("Move 11 is the first")
    assert titles(do(presenter, "name_rules", title="Harsh"))[4:] == ["Harsh"]
    assert "not a ruleset of your own" in refused(presenter, "forget_rules", title="More pieces")["text"]
    assert titles(do(presenter, "forget_rules", title="Harsh"))[4:] == []


def test_two_are_compared_side_by_side_and_in_figures():
    presenter = board()
    do(presenter, "rule", name="last_whites", value="finisher")
    do(presenter, "name_rules", title="Finisher")
    do(presenter, "rule", name="last_whites", value="next_player")
    do(presenter, "rule", name="whites_in_line", value="no")
    do(presenter, "name_rules", title="No matter")
    assert asked(presenter, "parting", "The default readings", "Finisher")["parting"]["headline"].startswith("Move 11")
    assert "do not part" in asked(presenter, "parting", "The default readings", "No matter")["notice"]["text"]
    assert asked(presenter, "parting", "More pieces", "The GO board")["parting"]["headline"].startswith("The starting")
    assert [side["ruleset"] for side in presenter.state["parting"]["sides"]] == ["More pieces", "The GO board"]
    do(presenter, "line", index=presenter.state["parting"]["lines"][1])
    assert presenter.match.setups == GAME.with_rules(board=19).start(STORED.seed).setups, "each deals its own"
    [sheet] = asked(presenter, "between", "More pieces", "Finisher")["lab"]["sheets"]
    one, other = GAME.with_rules(markers=25), GAME.with_rules(last_whites="finisher")
    assert sheet["rows"] == sackson.lab.compare(one, other, 20, "random")._table().rows
    assert "two different" in refused(presenter, "lab", what="parting", about=["Finisher"] * 2)["text"]


@pytest.mark.parametrize("consent", ["run", "leave"])
def test_a_link_carries_a_ruleset_and_its_name_but_not_past_a_refusal_of_its_code(consent):
    sender, receiver = board(), board()
    do(sender, "own", name="last_whites", source=NOBODY)
    do(sender, "name_rules", title="Harsh")
    link = do(sender, "link_rules", title="Harsh")["link"]["address"]
    do(receiver, "rule", name="markers", value=9)
    do(receiver, "name_rules", title="harsh")
    assert do(receiver, "open", text=f" <{link}>")["stranger"]["code"][0]["source"] == NOBODY + "\n"
    state = receiver.handle({"do": "open", "text": link, "consent": consent})
    assert titles(state)[4:] == (["harsh", "Harsh (2)"] if consent == "run" else ["harsh"])
    assert (receiver.game.rules == sender.game.rules) == (consent == "run")
    assert sackson.load(link, trust=True).ruleset == "Harsh"


def test_a_pasted_link_of_the_release_opens_at_its_move():
    assert do(board(), "open", text=sackson.engine.links.token(STORED, 5))["steps"]["move"] == 5


def test_a_ruleset_that_cannot_be_played_is_refused_when_the_game_is_made():
    class Slip(Constellation):
        crowded = ruleset("Tried with more pcs.", marker=30)

    with pytest.raises(Mistake, match=r"marker is not a doubt or a number of Slip\. Did you mean markers"):
        Slip.game()

    class Idle(Constellation):
        pass

    for rules, cause in [({"markers": 15}, "changes nothing"), ({"start": "diamond"}, "not a reading of start")]:
        with pytest.raises(Mistake, match=f"The ruleset odd cannot be played.*{cause}"):
            Idle.game(rulesets=[Ruleset("odd", "Odd", rules)])
