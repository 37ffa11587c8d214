import pytest

import sackson
from sackson.lessons import LessonPresenter, waiting
from sackson.lessons.catalogue import syllabus
from support.presenting import do


class Student:
    """Drives a lesson's presenter as its front end would, with a browser's storage."""

    def __init__(self, number, kept=None, **options):
        self.presenter = LessonPresenter(number, **options)
        self.state = self.presenter.handle({"do": "restore", "progress": kept})

    def do(self, action, **fields):
        self.state = do(self.presenter, action, **fields)
        return self.settle()

    def settle(self):
        for _ in range(100):
            if not self.state["working"]:
                return self.state
            self.state = self.presenter.handle({"do": "poll"})
        raise AssertionError("The studies never came back.")

    def shown(self, name):
        lesson = self.presenter.lesson
        step = next(n for n, step in enumerate(lesson.steps, 1) if lesson.exercises[name] in step.exercises)
        return next(block for block in self.do("go", step=step)["blocks"] if block.get("label") and block["id"] == name)

    def answer(self, name, answer):
        self.do("answer", name=name, answer=answer)
        return self.shown(name)

    def play(self, board, *moves):
        for move in moves:
            self.do("board", board=board, message={"do": "play", "move": move})


@pytest.fixture
def student(monkeypatch):
    monkeypatch.setattr(waiting, "PAUSE", 0)
    return Student


@pytest.fixture
def written():
    """What the file of one of our lessons defines."""
    ours = sackson.edition()
    return lambda number: ours.run(syllabus(ours).files[number])


@pytest.fixture
def reader(student):
    """A student of lesson 1 who has looked at the page."""
    made = student(1)
    made.answer("marks", ["he takes these"])
    made.answer("ruling", "The finisher takes them.")
    return made
