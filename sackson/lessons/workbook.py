"""One student's answers, and the verdicts on them."""

import json
from typing import Any, NamedTuple

from sackson.engine.errors import sentence, unknown
from sackson.lessons.exercises import Exercise, Verdict
from sackson.lessons.orders import Bench, Order
from sackson.lessons.plan import Lesson

TRIES_BEFORE_TELLING = 2
MAX_TRIES = 9999
MAX_WRONG = 10  # of one exercise's earlier wrong answers, the first so many are kept


class Attempt(NamedTuple):
    """The latest answer, how many were given, whether the student asked to be told, and the answer in words.

    `wrong` has the wrong answers that came before it, in words.
    """

    answer: Any
    tries: int
    told: bool
    written: str
    wrong: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, exercise: Exercise, answer: Any, tries: int = 1, told: bool = False, wrong: tuple[str, ...] = ()
    ) -> "Attempt":
        return cls(answer, tries, told, exercise.written(answer), wrong[:MAX_WRONG])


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
    """`attempts` has the latest answers. A right one goes to `solved`, and stands, while he tries others after it."""

    def __init__(self, lesson: Lesson, bench: Bench) -> None:
        self.lesson, self.bench = lesson, bench
        self.attempts: dict[str, Attempt] = {}
        self.solved: dict[str, Attempt] = {}
        self.verdicts: dict[str, Verdict] = {}
        self.aside: list[Aside] = []
        self._faults: dict[str, str] = {}  # of the lesson's own checks

    @property
    def kept(self) -> dict[str, Attempt]:
        """The answers that count."""
        return self.attempts | self.solved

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
            kept = self.kept
            exercise.follow(answer, {other: attempt.answer for other, attempt in kept.items()})
            tries = min(kept[name].tries + 1, MAX_TRIES) if before else 1
            is_solved = self.result(name) in ("right", "told")
            self.put(name, Attempt.of(exercise, answer, tries, wrong=self.wrong_answers(name)))
            if is_solved:
                self.solved[name] = kept[name]

    def can_tell(self, name: str) -> bool:
        stuck = self.result(name) == "wrong" and self.attempts[name].tries >= TRIES_BEFORE_TELLING
        return stuck and self.exercise(name).tells

    def tell(self, name: str) -> None:
        exercise = self.exercise(name)
        if not self.can_tell(name):
            raise ValueError(f"The answer can be shown after {TRIES_BEFORE_TELLING} tries, if it has only one.")
        model = exercise.read(exercise.model(self.bench.results(exercise.needs) or ()))
        self.put(name, Attempt.of(exercise, model, self.attempts[name].tries, True, self.wrong_answers(name)))

    def put(self, name: str, attempt: Attempt) -> None:
        self.attempts[name] = attempt
        self.solved.pop(name, None)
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
                if self.status(name) == "right":
                    self.solved.pop(name, None)

    def status(self, name: str) -> str:
        """One of "open", "working", "failed", "wrong", "right", "told" and "noted"."""
        if name not in self.attempts:
            return "open"
        if name not in self.verdicts:
            return "failed" if self.fault(name) else "working"
        if self.attempts[name].told:
            return "told"
        return {True: "right", False: "wrong", None: "noted"}[self.verdicts[name].right]

    def result(self, name: str) -> str:
        """The status of the answer that counts."""
        if name in self.solved:
            return "told" if self.solved[name].told else "right"
        return self.status(name)

    def wrong_answers(self, name: str) -> tuple[str, ...]:
        """Each that he gave before he had it right, once."""
        if not (attempt := self.kept.get(name)):
            return ()
        return tuple(dict.fromkeys([*attempt.wrong, *[attempt.written] * (self.result(name) == "wrong")]))

    def is_done(self, name: str) -> bool:
        return self.result(name) in ("right", "told", "noted")

    def clear(self) -> None:
        self.bench.close()
        self.attempts.clear()
        self.solved.clear()
        self.verdicts.clear()
        self.aside.clear()
        self._faults.clear()
