"""Exercises whose answer is the student's own Python. They exist only in a notebook, and run in the runner."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sackson.engine.errors import brief, sentence
from sackson.lab.progress import Report
from sackson.lessons.exercises import Exercise, Json, Results, Verdict


class Unmet(Exception):
    """Raised by a test at the first thing that the student's code gets wrong."""


@dataclass(frozen=True, eq=False)
class Submission:
    """The student's code, and the test that it is to take."""

    test: Callable[[Any], Verdict]
    subject: Any
    shared = False

    def run(self, report: Report) -> Verdict:
        try:
            return self.test(self.subject)
        except Unmet as unmet:
            return Verdict(False, str(unmet))
        except ValueError as error:
            return Verdict(False, sentence(error))
        except Exception as error:
            return Verdict(False, f"Your code raised {type(error).__name__}: {str(error)[:300]}")


@dataclass(frozen=True, eq=False, kw_only=True)
class Program(Exercise):
    """`given` is the Python that hands the answer over, and `test` takes it."""

    given: str
    test: Callable[[Any], Verdict]

    kind = "code"

    def form(self) -> Json:
        return {"call": f'lesson.check("{self.name}", {self.given})'}

    def read(self, answer: Any) -> Submission:
        if answer is None or isinstance(answer, str | int | float | list | dict):
            raise ValueError(f"This is checked from a cell, with {self.form()['call']}, and not {brief(answer)}.")
        return Submission(self.test, answer)

    def orders(self, answer: Submission) -> list[Submission]:
        return [answer]

    def judge(self, answer: Submission, results: Results) -> Verdict:
        verdict: Verdict = results[0]
        return verdict

    def model(self, results: Results) -> Any:
        raise ValueError(f"The answer to {self.name} is code. The key’s notebook has it.")

    def written(self, answer: Submission) -> str:
        return self.given
