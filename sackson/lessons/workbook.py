"""One student's answers, and the verdicts on them."""

import json
from typing import Any, NamedTuple

from sackson.engine.errors import sentence, unknown
from sackson.lessons.exercises import Exercise, Verdict
from sackson.lessons.orders import Bench, Order
from sackson.lessons.plan import Lesson
from sackson.tables import csv_text

TRIES_BEFORE_TELLING = 2
MAX_TRIES = 9999


class Attempt(NamedTuple):
    """The latest answer, how many were given, whether the student asked to be told, and the answer in words."""

    answer: Any
    tries: int
    told: bool
    written: str

    @classmethod
    def of(cls, exercise: Exercise, answer: Any, tries: int = 1, told: bool = False) -> "Attempt":
        return cls(answer, tries, told, exercise.written(answer))


class Aside(NamedTuple):
    """What a browser kept for an exercise that has since been changed or removed."""

    name: str
    kept: Any

    @property
    def written(self) -> str:
        kept = self.kept if isinstance(self.kept, dict) else {"answer": self.kept}
        said = kept.get("written") or kept.get("answer")
        return (said if isinstance(said, str) else json.dumps(said)).encode(errors="replace").decode()


class Workbook:
    def __init__(self, lesson: Lesson, bench: Bench) -> None:
        self.lesson, self.bench = lesson, bench
        self.attempts: dict[str, Attempt] = {}
        self.verdicts: dict[str, Verdict] = {}
        self.aside: list[Aside] = []
        self._faults: dict[str, str] = {}  # of the lesson's own checks

    def exercise(self, name: object) -> Exercise:
        if not isinstance(name, str) or name not in self.lesson.exercises:
            raise unknown(f"an exercise of lesson {self.lesson.number}", name, self.lesson.exercises)
        return self.lesson.exercises[name]

    def answer(self, name: str, answer: Any) -> None:
        exercise, before = self.exercise(name), self.attempts.get(name)
        answer = exercise.read(answer)
        if before and before.answer == answer:  # a double tap, or a cell that is run again
            self.retry(name)
        elif before and exercise.once:
            raise ValueError(f"You have committed to {exercise.written(before.answer)}, and that stands.")
        else:
            self.put(name, Attempt.of(exercise, answer, min(before.tries + 1, MAX_TRIES) if before else 1))

    def can_tell(self, name: str) -> bool:
        stuck = self.status(name) == "wrong" and self.attempts[name].tries >= TRIES_BEFORE_TELLING
        return stuck and self.exercise(name).tells

    def tell(self, name: str) -> None:
        exercise = self.exercise(name)
        if not self.can_tell(name):
            raise ValueError(f"The answer can be shown after {TRIES_BEFORE_TELLING} tries, if it has only one.")
        model = exercise.read(exercise.model(self.bench.results(exercise.needs) or ()))
        self.put(name, Attempt.of(exercise, model, self.attempts[name].tries, told=True))

    def put(self, name: str, attempt: Attempt) -> None:
        self.attempts[name] = attempt
        self.verdicts.pop(name, None)
        self.retry(name)

    def retry(self, name: str) -> None:
        self.bench.retry(self.orders(name))
        self._faults.pop(name, None)

    def fault(self, name: str) -> str | None:
        """Why an answer could not be judged."""
        return self._faults.get(name) or self.bench.fault(self.orders(name))

    def orders(self, name: str) -> list[Order]:
        exercise = self.exercise(name)
        return list(exercise.orders(self.attempts[name].answer)) if name in self.attempts else []

    def work(self) -> None:
        """Move the long work on, and judge each answer whose results are in. It never waits."""
        waiting = [name for name in self.attempts if self.status(name) == "working"]
        self.bench.work(order for name in waiting for order in self.orders(name))
        for name in waiting:
            if (results := self.bench.results(self.orders(name))) is not None:
                try:
                    self.verdicts[name] = self.exercise(name).judge(self.attempts[name].answer, results)
                except Exception as error:
                    self._faults[name] = f"Your answer is kept, but the lesson could not check it. {sentence(error)}"

    def status(self, name: str) -> str:
        """One of "open", "working", "failed", "wrong", "right", "told" and "noted"."""
        if name not in self.attempts:
            return "open"
        if name not in self.verdicts:
            return "failed" if self.fault(name) else "working"
        if self.attempts[name].told:
            return "told"
        return {True: "right", False: "wrong", None: "noted"}[self.verdicts[name].right]

    def is_done(self, name: str) -> bool:
        return self.status(name) in ("right", "told", "noted")

    def clear(self) -> None:
        self.bench.close()
        self.attempts.clear()
        self.verdicts.clear()
        self.aside.clear()
        self._faults.clear()

    def csv(self) -> str:
        rows = []
        for name, exercise in self.lesson.exercises.items():
            attempt = self.attempts.get(name)
            if exercise in self.lesson.extras and not attempt:
                continue
            row = {"lesson": self.lesson.number, "exercise": self.lesson.label(exercise), "name": name}
            answer = attempt.written if attempt else ""
            rows.append(row | {"answer": answer, "tries": attempt.tries if attempt else 0, "result": self.status(name)})
        for each in self.aside:
            row = {"lesson": self.lesson.number, "exercise": "", "name": each.name}
            rows.append(row | {"answer": each.written, "tries": "", "result": "set aside"})
        return csv_text(rows)
