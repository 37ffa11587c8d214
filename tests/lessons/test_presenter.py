"""Progress, long work and bad messages."""

import json
from pathlib import Path

import pytest

from sackson.lessons import LessonPresenter, orders
from sackson.screens.runner import InlineRunner
from support.presenting import do, refused

FORMAT_1 = """{"format": 1, "step": 4, "boards": {}, "answers": {
    "marks": {"answer": [[14, 15]], "tries": 1, "told": false},
    "ruling": {"answer": "Any number will do.", "tries": 1, "told": false},
    "isolated": {"answer": ["f4", "h8"], "tries": 3, "told": true},
    "next_player": {"answer": 7, "tries": 1, "told": false, "right": true}}}"""


class SlowRunner(InlineRunner):
    """Its jobs finish only when they are let."""

    def __init__(self):
        self.jobs, self.full = [], False

    def start(self, work, keep=()):
        if self.full:
            raise ValueError("the server is busy")
        self.jobs.append(SlowJob(work))
        return self.jobs[-1]


class SlowJob:
    def __init__(self, work):
        self.work, self.done, self.stopped = work, 0.5, False

    def progress(self):
        return self.done

    def result(self):
        return self.work(lambda done: None)

    def stop(self):
        self.stopped = True


@pytest.fixture
def predicting(monkeypatch):
    """Makes students who have just committed to a prediction that nobody has studied."""
    monkeypatch.setattr(orders, "_SHARED", {})

    def made(runner):
        presenter = LessonPresenter(3, runner=runner, max_matches=10)
        do(presenter, "go", step=3)
        do(presenter, "answer", name="blocked_random", answer=50)
        return presenter

    return made


def prediction(presenter):
    return presenter.handle({"do": "poll"})["blocks"][1]


def test_a_study_waits_in_the_runner_while_the_lesson_goes_on(predicting):
    presenter = predicting(runner := SlowRunner())
    assert [prediction(presenter)[key] for key in ("status", "done", "verdict")] == ["working", 0.5, None]
    assert do(presenter, "answer", name="left_over", answer=2)["steps"][0]["done"] == 1
    (job,) = runner.jobs
    job.done = None
    assert prediction(presenter)["verdict"]["gauge"]["method"].startswith("10 matches")
    assert not presenter.state["working"]


def test_a_class_shares_one_study(predicting):
    first, second = predicting(runner := SlowRunner()), predicting(runner)
    runner.jobs[0].done = None
    assert [prediction(each)["status"] for each in (first, second)] == ["noted", "noted"]
    assert predicting(runner).state["blocks"][1]["status"] == "noted"  # a latecomer does not wait at all
    assert [job.stopped for job in runner.jobs] == [False, True]


def test_a_busy_server_or_a_stop_keeps_the_answer_for_another_try(predicting):
    runner = SlowRunner()
    runner.full = True
    presenter = predicting(runner)
    assert [prediction(presenter)[key] for key in ("fault", "answer")] == ["The server is busy.", 50]
    runner.full = False
    do(presenter, "retry", name="blocked_random")
    do(presenter, "stop", name="blocked_random")
    assert prediction(presenter)["fault"] == "The study was stopped."
    do(presenter, "retry", name="blocked_random")
    assert [job.stopped for job in runner.jobs] == [True, False]
    presenter.close()
    assert runner.jobs[1].stopped


def test_a_new_presenter_goes_on_from_what_the_browser_kept(student, reader):
    reader.answer("isolated", ["a7"])
    reader.play("witness", "d4")
    reader.do("go", step=5)
    again = student(1, reader.state["progress"])
    assert (again.state["at"], again.state["steps"]) == (5, reader.state["steps"])
    assert again.shown("isolated") == reader.shown("isolated")
    again.play("witness", "a7")
    assert again.answer("witness", None)["status"] == "right"


def test_a_study_is_run_again_for_a_restored_answer(student, monkeypatch):
    pupil = student(3, max_matches=20)
    shown = pupil.answer("blocked_random", 30)
    monkeypatch.setattr(orders, "_SHARED", {})
    assert student(3, pupil.state["progress"], max_matches=20).shown("blocked_random") == shown


def test_format_1_is_read_and_judged_afresh(student):
    pupil = student(1, FORMAT_1)
    assert pupil.state["at"] == 4
    assert [pupil.shown(name)["status"] for name in ("marks", "isolated", "next_player")] == ["noted", "told", "wrong"]


@pytest.mark.parametrize("number", "1234")
def test_all_that_the_first_release_kept_opens_whole(number):
    """That release wrote the file, with every exercise answered. It is never regenerated."""
    kept = json.loads(Path(__file__).with_name("released-progress.json").read_text("utf-8"))[number]
    presenter = LessonPresenter(int(number), runner=SlowRunner())
    assert do(presenter, "restore", progress=json.dumps(kept["progress"]))["at"] == 3
    assert {name: attempt.written for name, attempt in presenter.book.attempts.items()} == kept["written"]
    assert {name: presenter.board(name).match.moves for name in kept["moves"]} == kept["moves"]


def test_nothing_is_stored_before_the_browser_has_said_what_it_kept():
    assert do(LessonPresenter(1), "go", step=1)["progress"] is None


@pytest.mark.parametrize(
    ("kept", "says"),
    [
        (FORMAT_1[:90], "damaged"),
        ("[]", "damaged"),
        (7, "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"format": 2}', "newer"),
    ],
    ids=["cut", "list", "number", "deep", "newer"],
)
def test_progress_that_cannot_be_read_is_left_alone_until_the_student_starts_again(student, kept, says):
    pupil = student(1, kept)
    assert says in pupil.state["notice"]["text"]
    assert pupil.presenter.handle({"do": "go", "step": 1})["progress"] is None
    assert json.loads(pupil.do("restart")["progress"])["answers"] == {}


def test_one_damaged_answer_or_board_does_not_cost_the_rest(student):
    kept = json.loads(FORMAT_1) | {"boards": {"witness": "m1.cut", "none": "m1."}}
    kept["answers"] |= {"isolated": {"answer": ["z9"], "tries": 1, "told": False}, "gone": 3}
    pupil = student(1, json.dumps(kept))
    assert "no longer fit" in pupil.state["notice"]["text"]
    assert pupil.state["aside"] == [["isolated", '["z9"]'], ["gone", "3"]]
    assert pupil.do("go", step=5)["blocks"][1]["state"]["steps"]["moves"] == 0
    assert pupil.shown("ruling")["status"] == "noted"


def test_read_first_fills_in_the_first_step():
    presenter = LessonPresenter(1)
    words = presenter.lesson.exercises["marks"].passage.page.quote
    spans = [(quote.start, quote.end) for quote in map(words, ["he takes these", "partnership version"])]
    state = presenter.read_first(spans, ["Next.", "Why?"])
    assert (state["at"], state["steps"][0]["done"]) == (2, 2)
    assert "touch 1 of the 6" in state["blocks"][1]["table"]["method"]
    assert LessonPresenter(1).read_first(spans)["at"] == 1  # he has still to rule


@pytest.mark.parametrize(
    ("number", "message", "says"),
    [
        (1, {"do": "answer", "name": "isolated", "answer": ["f4"]}, "comes later"),
        (1, {"do": "board", "board": "ending", "message": {"do": "step", "by": 1}}, "comes later"),
        (1, {"do": "answer", "name": "marks", "answer": []}, "at least one phrase"),
        (1, {"do": "answer", "name": "marks", "answer": [[0, 9999]]}, "whole number"),
        (1, {"do": "answer", "name": ["marks"]}, "not an exercise"),
        (1, {"do": "go", "step": 7}, "from 0 to 6"),
        (1, {"do": "key"}, "unknown"),
        (2, {"do": "answer", "name": "tally", "answer": ["up", "left"]}, "Choose one"),
        (2, {"do": "answer", "name": "report", "answer": "x " * 2000}, "at most 2,000"),
        (3, {"do": "answer", "name": "brief", "answer": {"blocked": "draw"}}, "may be changed here"),
        (3, {"do": "answer", "name": "own", "answer": {"first_monster": "lambda: []"}}, "not a reading"),
        (3, {"do": "answer", "name": "own", "answer": {"first_monster": {"code": "def f(): ..."}}}, "not a reading"),
        (4, {"do": "answer", "name": "advance", "answer": "def advance(step, roll): ..."}, "checked from a cell"),
    ],
)
def test_a_bad_message_is_refused_with_its_cause(number, message, says):
    presenter = LessonPresenter(number, runner=InlineRunner(), own_code=False)
    assert says in presenter.handle(message)["notice"]["text"]
    assert presenter.book.attempts == {}


def test_a_board_in_a_lesson_keeps_the_hosts_limits(student):
    pupil = student(2, runner=InlineRunner(), own_code=False, max_matches=50)
    pupil.do("go", step=1)
    board = pupil.do("board", board="vote", message={"do": "own", "name": "etc", "source": "x"})["blocks"][3]["state"]
    assert "does not run" in board["notice"]["text"]
    assert board["lab"]["sizes"] == [50]


def test_the_answers_download_as_safe_csv(reader):
    reader.answer("ruling", "=1+1 is what I rule")
    download = reader.do("csv", student=" =Zoë  O’Hara/../x\n")["download"]
    lines, name = download["text"].splitlines(), "'=Zoë O’Hara/../x"
    assert download["name"] == "lesson-1-Zoë-O-Hara-x.csv"
    assert lines[0] == "\ufefflesson,exercise,name,answer,tries,result,wrong_answers,student"  # the mark is for Excel
    assert lines[2:4] == [f"1,1b,ruling,'=1+1 is what I rule,2,noted,,{name}", f"1,3,isolated,,0,open,,{name}"]
    assert reader.do("csv")["download"]["name"] == "lesson-1.csv"
    refused(reader.presenter, "csv" * 2)
    assert reader.presenter.state["download"] is None
