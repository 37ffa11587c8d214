"""Lesson 4's checks, on the key's own code with one mistake made in it."""

import nbformat
import pytest

import sackson
from sackson.files import shipped
from sackson.lessons.catalogue import syllabus

KEY = nbformat.read(shipped("notebooks") / "lessons" / "keys" / "4-write-a-game.ipynb", as_version=4)
SOURCE = "\n".join(
    line
    for cell in KEY.cells
    if cell.cell_type == "code"
    for line in cell.source.splitlines()
    if not line.startswith("lesson")
)
ADVANCE = "min(step + roll, HOME)"
SCARED = "max(0, step - roll)"


def verdict(name, old="", new=""):
    assert old in SOURCE
    names, exercise = {}, syllabus(sackson.edition()).lesson(4).exercises[name]
    exec(SOURCE.replace(old, new), names)
    return exercise.read(eval(exercise.given, names)).run(lambda done: None)


@pytest.mark.parametrize(
    ("ruling", "says"),
    [
        (ADVANCE, "the spare pips are lost"),
        ("step + roll if step + roll <= HOME else step", "needs the exact roll"),
        ("HOME - abs(HOME - step - roll)", "bounces back"),
        ("step + roll if step + roll <= HOME else 0", "none of the three"),
    ],
)
def test_any_ruling_on_a_large_roll_is_accepted_and_named(ruling, says):
    found = verdict("advance", ADVANCE, ruling)
    assert found.right
    assert says in found.text
    assert verdict("rules", ADVANCE, ruling).right


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("advance", ADVANCE, "step + roll", "advance(7, 6) gave 13"),
        ("advance", ADVANCE, "None", "must return a whole number"),
        ("advance", ADVANCE, "min(step + roll, HOME - 1)", "leads to step 12"),
        ("advance", ADVANCE, "stpe", "raised NameError"),
        ("meeting", SCARED, "step - roll", "The reading scared fails. It returned -1"),
        ("meeting", SCARED, "0", "they are one reading"),
        ("meeting", '"scared", "conjecture"', '"scared", "stated"', "It is a conjecture"),
        ("meeting", '"scared", "conjecture"', '"eaten", "conjecture"', "needs at least two"),
        ("rules", " if step < HOME]", "]", "the weirdos not yet home are"),
        ("rules", "advance(mine[weirdo], self.roll)", "advance(mine[weirdo], 1)", "should go where advance"),
        ("rules", "self.rules.meeting(step, self.roll)", "0", "Under meeting=scared"),
        ("rules", " and 0 < to < HOME", "", "nobody meets"),
        ("rules", "mine == [HOME, HOME]", "HOME in mine", "finished exactly when"),
        ("rules", "mine == [HOME, HOME]", "False", "finished exactly when"),
        ("rules", "1 - self.to_move, ", "self.to_move, ", "turn should pass"),
        ("game", "self.rules.meeting(step, self.roll)", "0", "The rules never ask it"),
        ("game", "rng.randint(1, 6)", "__import__('random').Random().randint(1, 6)", "rng"),
    ],
)
def test_a_mistake_is_refused_and_explained(name, old, new, says):
    found = verdict(name, old, new)
    assert found.right is False
    assert says in found.text


def test_code_that_never_returns_is_stopped(written, monkeypatch):
    monkeypatch.setitem(written(4), "PATIENCE", 0.05)
    found = verdict("advance", f"return {ADVANCE}", "while True: pass")
    assert found.right is False
    assert "was stopped" in found.text


def test_a_cell_gets_its_verdict_from_another_process_and_the_steps_follow():
    lesson = sackson.lesson(4)
    step = lesson.step(2)
    try:
        assert repr(lesson.check("advance", lambda step, roll: step)).startswith("Not yet. advance(0, 1) gave 0.")
        assert step._state["blocks"][-1]["status"] == "wrong"
        assert lesson.check("advance", lambda step, roll: min(12, step + roll)).right is True
        assert step._state["blocks"][-1]["status"] == "right"
        with pytest.raises(ValueError, match="Did you mean 'advance'"):
            lesson.check("advanse", 1)
        with pytest.raises(ValueError, match="key’s notebook"):
            lesson.key("advance")
    finally:
        lesson.close()
    with pytest.raises(ValueError, match="from 1 to 5"):
        sackson.lesson(6)
