"""A lesson as Jupyter widgets: all of it in one, or a step to a cell."""

from contextlib import suppress
from typing import Any

from sackson.editions import Edition, opened
from sackson.engine.errors import whole_number
from sackson.explorer.desk import MAX_MATCHES
from sackson.files import PathLike
from sackson.hosts.process import shared_runner
from sackson.hosts.shell import Shell, assets
from sackson.lessons import LessonPresenter, stills, waiting
from sackson.lessons.exercises import Verdict
from sackson.lessons.orders import Bench
from sackson.markup import join, tag

__all__ = ["Lesson"]

_PASSING = ("revision", "progress")


class Output:
    """Something for a cell to show. `right` is the verdict, where there is one: True, False, or None if unmarked."""

    def __init__(self, still: stills.Still, right: bool | None = None) -> None:
        self._still, self.right = still, right

    def __repr__(self) -> str:
        return self._still.text

    def _repr_html_(self) -> str:
        return self._still.html


class _View(Shell):
    """One step of a lesson, or with None the step that the student has turned to."""

    _esm, _css = assets("lessons")
    _presenter: LessonPresenter

    def __init__(self, presenter: LessonPresenter, views: list["_View"], step: int | None) -> None:
        self._views, self._step = views, step
        super().__init__(presenter)
        views.append(self)

    def _received(self, widget: Any, message: Any, buffers: Any) -> None:
        self._presenter.handle(message)
        for view in self._views:
            view._publish(view is self)

    def _publish(self, asked: bool = True) -> None:
        """A view that did not ask is left alone unless it looks different."""
        presenter = self._presenter
        state = presenter.state if self._step is None else presenter.draw(self._step, forgiving=True) | {"alone": True}
        state = state | {"download": presenter.state["download"] if asked else None}
        if asked or any(value != self._state[key] for key, value in state.items() if key not in _PASSING):
            self._state = state

    def _still(self) -> stills.Still:
        lesson, presenter = self._presenter.lesson, self._presenter
        numbers = range(len(lesson.steps) + 1) if self._step is None else [self._step]
        return stills.together(
            stills.step(lesson, number, lambda name: presenter.board(name).state) if number else stills.overview(lesson)
            for number in numbers
        )

    def __repr__(self) -> str:
        return self._still().text

    def _still_html(self) -> str:
        advice = not self._step and tag("p", tag("em", "To answer the exercises, choose Run ▸ Run All Cells."))
        return join([self._still().html, advice])


class Lesson(_View):
    """A lesson, a step at a time. `step` shows one step in a cell of its own, with the same answers."""

    def __init__(self, number: int, edition: Edition | PathLike | None = None) -> None:
        super().__init__(LessonPresenter(number, edition=opened(edition), runner=shared_runner()), [], None)

    def overview(self) -> _View:
        """The aims and timings, and what has been done."""
        return _View(self._presenter, self._views, 0)

    def step(self, number: int) -> _View:
        """One step, counted from 1."""
        last = len(self._presenter.lesson.steps)
        return _View(self._presenter, self._views, whole_number("The step", number, 1, last))

    def check(self, exercise: str, answer: Any) -> Output:
        """Answer an exercise from Python, and wait for the verdict. Your own functions run in another process."""
        book = self._presenter.book
        book.answer(exercise, answer)
        try:
            with suppress(ValueError):  # the bench keeps the fault
                waiting.results(book.bench, book.orders(exercise))
        finally:
            self._received(self, {"do": "poll"}, None)
        verdict = book.verdicts.get(exercise) or Verdict(False, book.fault(exercise) or "")
        return Output(stills.verdict(verdict), verdict.right)

    def key(self, exercise: str) -> Output:
        """For the teacher: an answer worked out afresh, its verdict, and what the check says to likely mistakes."""
        asked = self._presenter.book.exercise(exercise)
        bench = Bench(shared_runner(), MAX_MATCHES, self._presenter.edition)
        model, slips = waiting.answers(bench, asked)
        return Output(stills.key(self._presenter.lesson.label(asked), asked, model, slips), model[1].right)

    def close(self) -> None:
        for view in getattr(self, "_views", [])[1:]:
            view.close()
        super().close()
