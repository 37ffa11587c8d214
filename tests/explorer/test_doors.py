"""From the words of a page to the clauses that run them, and the numbers that stand in them."""

import pytest

import sackson
from sackson.explorer.presenter import ExplorerPresenter
from sackson.screens.runner import InlineRunner
from support.declared import SHIPPED
from support.presenting import do, refused

GAME = sackson.game("constellation")
DOUBLE = "def worth(self, square):\n    return 2\n"


@pytest.fixture
def presenter():
    return ExplorerPresenter(sackson.edition().opening_match(GAME), runner=InlineRunner())


def runs(state):
    return [run for page in state["page"]["pages"] for block in page["blocks"] for run in block]


def clause(state, name):
    return next(each for each in state["rules"]["clauses"] if each["name"] == name)


def finished(presenter):
    while presenter.state["lab"]["running"]:
        do(presenter, "poll")
    return presenter.state


@pytest.mark.parametrize("name", SHIPPED)
def test_all_the_words_of_every_clause_lead_to_it_and_every_doubt_stands_with_a_clause(name):
    game, state = sackson.game(name), ExplorerPresenter(name).state
    for each in game.clauses.values():
        words = " ".join(run["text"] for run in runs(state) if each.name in run.get("clauses", ()))
        assert words.replace(" ", "") == str(each.quote or "").replace(" ", "")
        assert clause(state, each.name)["source"] == each.source
    assert set(game.questions) <= {name for each in state["rules"]["clauses"] for name in each["about"]}


def test_a_clause_comes_with_its_doubts_its_numbers_and_the_names_that_it_may_use(presenter):
    assert clause(presenter.state, "worth")["about"] == ["taken_markers"]
    assert "markers" in clause(presenter.state, "lay_out")["about"]
    names = dict(presenter.state["rules"]["vocabulary"])
    assert names["self.black"] == "A list."
    assert names["self.rules.markers"] == "A number: black markers."
    assert "self.score(seat, points)" in names


def test_an_edited_clause_is_compared_measured_and_put_back_as_a_reading_is(presenter):
    state = do(presenter, "own", name="worth", source=DOUBLE)
    assert state["parting"]["headline"] == "Move 1 is the first that differs, in the scores."
    assert (clause(state, "worth")["own"], clause(state, "worth")["source"]) == (True, DOUBLE)
    do(presenter, "lab", what="how_much", about="worth", matches=10)
    assert "worth=my own" in finished(presenter)["lab"]["sheets"][0]["title"]
    do(presenter, "lab", what="where", about="worth")
    assert finished(presenter)["parting"]["witness"]
    assert not clause(do(presenter, "rule", name="worth", value=None), "worth")["own"]


def test_a_fault_in_a_clause_is_shown_with_it_and_gives_its_line(presenter):
    notice = refused(presenter, "own", name="worth", source=DOUBLE.replace("2", "1 / 0"))
    assert (notice["about"], notice["text"][:31]) == ("worth", "Line 2 raised ZeroDivisionError")


@pytest.mark.parametrize(
    ("name", "figures"),
    [("constellation", {"markers": "15"}), ("outer_limits", {"players": "4", "screen_cards": "8", "wild_cards": "2"})],
)
def test_a_number_is_found_where_it_stands(name, figures):
    assert {run["figure"]: run["text"] for run in runs(ExplorerPresenter(name).state) if "figure" in run} == figures


def test_the_board_follows_a_number_on_the_page_and_the_old_line_is_kept(presenter):
    state = do(presenter, "rule", name="markers", value=20, follow=True)
    assert len(presenter.match.setups[0]) == 20
    assert (len(state["steps"]["lines"]), state["steps"]["lines"][1]) == (2, "Markers: 20")
    assert refused(presenter, "rule", name="markers", value=None)["text"].startswith("Type a number from 1 to 361.")
