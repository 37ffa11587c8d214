"""Which answer counts, and the exercise of a playtest."""

import json

import pytest

import sackson
from sackson.engine import links
from sackson.lessons import Lesson, LessonPresenter, Playtest, Step
from support.presenting import do, refused

ONE_ROUND = sackson.game("constellation").with_rules(rounds=1)
TEN_WORDS = "one two three four five six seven eight nine ten"


def row(pupil, name):
    return next(line for line in pupil.do("csv")["download"]["text"].splitlines() if f",{name}," in line)


def test_a_solved_repair_stays_solved_while_the_tempting_ones_are_tried(student):
    pupil = student(3, max_matches=40)
    pupil.answer("cause", "first_monster")
    pupil.answer("repair", {"players": 4})
    pupil.answer("repair", {"first_monster": "unstarted"})
    counted = row(pupil, "repair")
    assert counted.endswith(",2,right,players=4,")
    for tempting in ({"monsters": "forced"}, {"blocked": "fewest_cards"}):
        shown = pupil.answer("repair", tempting)
    assert "treats the symptom" in shown["verdict"]["text"]
    assert "unstarted" in shown["solved"]
    assert (pupil.state["steps"][3]["done"], row(pupil, "repair")) == (2, counted)
    assert student(3, pupil.state["progress"], max_matches=40).shown("repair")["status"] == "right"
    assert pupil.answer("repair", {"first_monster": "unstarted"})["solved"] is None


@pytest.mark.parametrize("restarts", [0, 1])
def test_a_classs_reading_fills_in_only_what_he_has_not_answered(student, restarts):
    earlier = student(1)
    for _ in range(restarts):
        earlier.do("restart")
    earlier.answer("marks", ["he takes these"])
    presenter = LessonPresenter(1)
    quote = presenter.lesson.exercises["marks"].passage.page.quote("placed at random")
    presenter.read_first([(quote.start, quote.end)], ["Shake the box."])
    kept = json.loads(do(presenter, "restore", progress=earlier.state["progress"])["progress"])["answers"]
    assert [kept[name]["written"] for name in ("marks", "ruling")] == ["“he takes these.”", "Shake the box."]


def test_starting_again_holds_in_a_second_tab_which_then_goes_on(student, reader):
    old = reader.state["progress"]
    second = student(1, old)
    erased = reader.do("restart")["progress"]
    assert json.loads(second.do("restore", progress=erased)["progress"])["answers"] == {}
    assert json.loads(reader.do("restore", progress=old)["progress"])["answers"] == {}
    second.answer("marks", ["placed at random"])
    assert list(json.loads(reader.do("restore", progress=second.state["progress"])["progress"])["answers"]) == ["marks"]


def test_lesson_5_takes_a_match_from_the_board_and_one_under_other_rules_from_a_link(student):
    pupil = student(5, max_matches=20)
    pupil.answer("first_plan", TEN_WORDS)
    assert "that stands" in refused(pupil.presenter, "answer", name="first_plan", answer=f"{TEN_WORDS} more")["text"]
    pupil.do("go", step=3)
    match = sackson.play_out(pupil.presenter.board("first").match, "greedy", 1)
    pupil.play("first", *match.moves[:-1])
    assert "not over" in refused(pupil.presenter, "answer", name="first_match", answer="")["text"]
    pupil.do("go", step=3)
    pupil.play("first", match.moves[-1])
    turns = sackson.lab.observe([match], None, progress=False).playtests[0]["turns"].value
    bots = sackson.simulate(ONE_ROUND, 20, "greedy", progress=False)["turns"].shown()
    assert pupil.answer("first_match", "")["verdict"]["table"]["rows"][0][1:] == [f"{turns:g}", bots]

    pupil.answer("first_verdict", TEN_WORDS)
    pupil.answer("second_plan", TEN_WORDS)
    for rules, says in (({}, "same rules"), ({"markers": 25}, None)):
        link = "http://127.0.0.1/play#" + links.token(sackson.play_out(ONE_ROUND.with_rules(**rules).start(2)), 0)
        notice = pupil.presenter.handle({"do": "answer", "name": "second_match", "answer": link})["notice"]
        assert says in notice["text"] if says else notice is None
    assert "not a link" in refused(pupil.presenter, "answer", name="second_match", answer="BCDFGH")["text"]
    crowded = sackson.simulate(ONE_ROUND.with_rules(markers=25), 20, "greedy", progress=False)["turns"].shown()
    assert pupil.shown("second_match")["verdict"]["table"]["rows"][0][2] == crowded


def test_lesson_5_quotes_the_bots_figure_rightly(written):
    turns = written(5)["BOTS"][0].run(lambda done: None).of("turns")
    prompt = " ".join(written(5)["LESSON"].exercises["one_match"].prompt.split())
    assert f"mean is {turns.shown()}" in prompt


@pytest.mark.parametrize(("mistake", "says"), [({"figures": ["fun"]}, "figure"), ({"revises": "it"}, "earlier")])
def test_a_mistake_in_a_playtest_is_refused(mistake, says):
    with pytest.raises(ValueError, match=says):
        Lesson("A", ONE_ROUND, [Step("B", [Playtest("it", "Play.", on=ONE_ROUND, **mistake)])])
