"""The machinery of lessons. docs/writing-a-lesson.md shows how to write one."""

from typing import Any

from sackson.lessons import catalogue
from sackson.lessons.presenter import LessonPresenter as LessonPresenter


def __getattr__(name: str) -> Any:
    return catalogue.__getattr__(name)
