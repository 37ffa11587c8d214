"""The way from a student's lesson, which runs in a worker thread, to his class's store, in the server's own."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from sackson.classroom.classes import Class, Student
from sackson.classroom.coursework import Coursework
from sackson.classroom.school import School
from sackson.screens.presenter import Json

PATIENCE = 10.0  # seconds

Made = TypeVar("Made")


def membership(school: School, visitor: str, code: str) -> tuple[Class, Student] | None:
    """The class that gets a visitor's answers: the one with this code if he is in it, or else the last he joined."""
    members = [(each, school.classes.student(each.code, visitor)) for each in school.classes.attended_by(visitor)]
    found = [(course, student) for course, student in members if student and course.fit.game]
    return max(found, key=lambda pair: (pair[0].code == code, pair[1].id), default=None)


class ClassLocker:
    """Its methods wait for the server's thread, and so must be called from another."""

    def __init__(
        self, coursework: Coursework, course: Class, student: Student, lesson: str, loop: asyncio.AbstractEventLoop
    ) -> None:
        self.student, self.class_title = student.name, course.title
        self._coursework, self._place, self._loop = coursework, (student.id, lesson), loop

    def fetch(self) -> str | None:
        return self._in_the_server(lambda: self._coursework.progress(*self._place))

    def keep(self, progress: str, sheet: Json) -> None:
        self._in_the_server(lambda: self._coursework.keep(*self._place, progress, sheet))

    def _in_the_server(self, work: Callable[[], Made]) -> Made:
        async def done() -> Made:
            return work()

        try:
            return asyncio.run_coroutine_threadsafe(done(), self._loop).result(PATIENCE)
        except TimeoutError:
            raise ValueError("The server is too busy.") from None
