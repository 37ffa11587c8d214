"""What the lessons say and keep back, and their notebooks."""

import ast
import importlib
import json
import re

import nbformat
import pytest
from bs4 import BeautifulSoup

import sackson
from sackson.files import shipped
from sackson.games.outer_limits import cards
from sackson.lessons import prose
from sackson.lessons.catalogue import syllabus

LESSONS = syllabus(sackson.edition()).lessons
FOLDER = shipped("notebooks") / "lessons"
GIVEAWAYS = [
    words
    for question in sackson.game("constellation").questions.values()
    for words in (question.wording, question.name + '"', *(reading.sentence for reading in question.readings.values()))
]


def notebook(number, folder=FOLDER):
    (path,) = folder.glob(f"{number}-*.ipynb")
    return nbformat.read(path, as_version=4)


def code_of(found):
    return "\n".join(cell.source for cell in found.cells if cell.cell_type == "code")


def test_ours_are_five_lessons_of_90_minutes_under_the_keys_of_the_first_release():
    ours = syllabus(sackson.edition())
    found = [(each.key, sum(step.minutes for step in each.steps), each.in_app) for each in LESSONS.values()]
    assert found == [("1", 90, True), ("2", 90, True), ("3", 90, True), ("4", 90, False), ("5", 90, True)]
    assert [ours.after_reading(name) for name in ("constellation", "concensus")] == [1, None]
    assert ours.notebook(3).name == "3-repair-a-broken-rule.ipynb"


@pytest.mark.parametrize("number", LESSONS)
def test_ours_are_written_with_public_names(number):
    for node in ast.walk(ast.parse(syllabus(sackson.edition()).files[number].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("sackson"):
            public = {*importlib.import_module(node.module).__all__, *["authoring"] * (node.module == "sackson")}
            assert {alias.name for alias in node.names} <= public
        assert not (isinstance(node, ast.Import) and any("sackson." in alias.name for alias in node.names))
        assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_") and node.attr != "__name__")


def test_lesson_3_calls_the_monsters_what_the_game_does(written):
    assert written(3)["MONSTERS"] == cards.NAMES


@pytest.mark.parametrize("number", LESSONS)
def test_the_notebook_shows_every_step_and_the_key_answers_every_exercise(number):
    lesson, key = LESSONS[number], notebook(number, FOLDER / "keys")
    assert re.findall(r"lesson\.step\((\d)\)", code_of(notebook(number))) == list("123456"[: len(lesson.steps)])
    assert "lesson.key" not in code_of(notebook(number))
    accepted = {
        name
        for cell in key.cells
        for name in re.findall(r'lesson\.(?:key|check)\("(\w+)"', cell.source)
        if re.search(r"^(Right|Noted)\.", cell.outputs[-1]["data"]["text/plain"], re.MULTILINE)
    }
    assert accepted == set(lesson.exercises)
    notes = [cell.source for cell in key.cells if re.match(r"## \d", cell.source)]
    headings = [f"## {n}. {step.title} ({step.minutes} minutes)" for n, step in enumerate(lesson.steps, 1)]
    assert [note.partition("\n")[0] for note in notes] == headings
    assert all("To discuss" in note or "Common mistakes" in note for note in notes)


def test_lesson_1_sends_none_of_our_questions_until_the_student_has_ruled(student, written):
    def everything():
        return json.dumps([reader.do("go", step=step) for step in range(7)], ensure_ascii=False)

    reader = student(1)
    assert [words for words in GIVEAWAYS if words in everything()] == []
    reader.answer("marks", ["he takes these"])
    assert [words for words in GIVEAWAYS if words in everything()] == []
    reader.answer("ruling", "The finisher takes them.")
    assert all(question.wording in everything() for question in written(1)["OURS"])


def test_the_saved_lesson_1_folds_our_questions_away():
    outputs = [output["data"]["text/html"] for cell in notebook(1).cells for output in cell.get("outputs", ())]
    saved = BeautifulSoup("".join(outputs), "html.parser")
    assert "Who takes the white markers?" in saved.text
    for fold in saved.find_all("details"):
        fold.extract()
    assert "markers are placed at random" in saved.text
    assert [words for words in GIVEAWAYS if words in saved.text] == []


def test_a_picture_does_not_say_what_a_take_isolates(reader, written):
    match = written(1)["played"](written(1)["SKY"], [])
    assert "isolates f4 and h8" in match.game.picture(match.view(0))
    assert not re.search(r"isolates [a-h]\d", reader.shown("isolated")["picture"]["svg"])


def test_a_plain_board_carries_none_of_the_notes_that_name_the_fault(student):
    sent = json.dumps(student(3).do("go", step=2), ensure_ascii=False)
    assert "OUTER LIMITS" in sent
    assert "split" not in sent
    assert "jam the board" not in sent


def test_prose_has_lists_and_emphasis_and_text_stays_text():
    text = """A **bold** <b> & *slanted*
        `a*b*c`.

        - one
          more
        - two"""
    paragraph = "<p>A <b>bold</b> &lt;b&gt; &amp; <i>slanted</i> <code>a*b*c</code>.</p>"
    assert prose.html(text) == paragraph + "<ul><li>one more</li><li>two</li></ul>"
    assert prose.plain(text) == "A bold <b> & slanted a*b*c.\n- one more\n- two"
