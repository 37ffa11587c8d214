"""Exercises that send the student's answer to the lab: a prediction, a seed of his own, and a repair."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sackson.editions import default
from sackson.engine import Game
from sackson.engine.errors import brief, unknown, whole_number
from sackson.engine.game import describe
from sackson.engine.telling import count
from sackson.lab.figures import Figure
from sackson.lessons.exercises import Exercise, Json, Results, Verdict, number_in
from sackson.lessons.orders import Figures, Study, changes
from sackson.tables import Table

BRACKETS = "95% intervals in brackets."
NEAR = 0.25  # of the figure, within which a prediction is called close


@dataclass(frozen=True, eq=False, kw_only=True)
class Predict(Exercise):
    """A guess at a figure of its one study. It cannot be changed, and it is measured, not marked."""

    figure: str
    unit: str
    most: int
    moral: str

    kind = "number"
    once = True

    def form(self) -> Json:
        return {"unit": self.unit}

    def read(self, answer: Any) -> float:
        return number_in(answer, 0, self.most)

    def judge(self, answer: float, results: Results) -> Verdict:
        figure = results[0].of(self.figure)
        value, low, high = _scaled(figure)
        side = "high" if answer > value else "low"
        how = f"is too {side}" if abs(answer - value) > NEAR * value else f"is close, though a little {side}"
        how = "lies inside the interval" if low <= answer <= high else how
        text = f"The study gives {figure.shown()}. Your {self.written(answer)} {how}. {self.moral}"
        gauge = {"guess": answer, "value": value, "low": max(0, low), "high": min(high, self.most), "unit": self.unit}
        gauge |= {"top": min(self.most, 1.25 * max(answer, high, 8)), "method": f"{results[0].method} {BRACKETS}"}
        return Verdict(None, text, gauge=gauge if value >= 0 else None)  # with no finished match there is no figure

    def model(self, results: Results) -> float:
        return round(_scaled(results[0].of(self.figure))[0])

    def written(self, answer: float) -> str:
        return f"{answer:g}{self.unit if self.unit == '%' else ''}"


def _scaled(figure: Figure) -> list[float]:
    return [round(part * (100 if figure.share else 1), 1) for part in (figure.value, figure.low, figure.high)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Reseed(Exercise):
    """Studies under a seed of the student's, so that neighbours get different figures."""

    studies: Sequence[Study]
    table: Callable[[Results], Table]
    moral: str

    kind = "number"

    def form(self) -> Json:
        return {"unit": "is my seed", "action": "Run the studies"}

    def read(self, answer: Any) -> int:
        return whole_number("A seed", number_in(answer, 1, 999), 1, 999)

    def orders(self, answer: int) -> list[Study]:
        return [replace(study, seed=answer) for study in self.studies]

    def judge(self, answer: int, results: Results) -> Verdict:
        return Verdict(None, self.moral, self.table(results))

    def model(self, results: Results) -> int:
        return 1


class Goal(NamedTuple):
    """The range in which a figure must lie, and advice for rules that miss it."""

    wording: str
    figure: str
    low: float
    high: float
    advice: Callable[[Game], str]


@dataclass(frozen=True, eq=False, kw_only=True)
class Repair(Exercise):
    """Changes to the rules of a `study` that meet its `goals`. Any that do are right, and `example` is only one."""

    study: Study
    may_change: Sequence[str]
    goals: Sequence[Goal]
    moral: str
    example: Mapping[str, Any]
    tempting: Sequence[Mapping[str, Any]] = ()
    most_changes: int | None = None

    kind = "rules"

    @property
    def base(self) -> Game:
        return default().game(self.study.game).with_rules(**dict(self.study.rules))

    def form(self) -> Json:
        game, fields = self.base, []
        for name in self.may_change:
            options: list[list[Any]]
            if number := game.numbers.get(name):
                wording, options = number.wording, [[n, str(n)] for n in range(number.low, number.high + 1)]
            else:
                question = game.questions[name]
                wording, options = question.wording, [[r.name, r.sentence] for r in question.readings.values()]
            fields.append({"name": name, "wording": wording, "options": options, "value": game.rules[name]})
        return {"fields": fields, "action": "Test these rules"}

    def read(self, answer: Any) -> dict[str, Any]:
        if not isinstance(answer, Mapping):
            raise ValueError(f"Give the changes as a dict, like {{'players': 3}}, not {brief(answer)}.")
        for name in answer:
            if name not in self.may_change:
                raise unknown("a rule that may be changed here", name, self.may_change)
        was, now = self.base.rules, self.base.with_rules(**answer).rules
        changed = {name: now[name] for name in self.may_change if now[name] != was[name]}
        if self.most_changes and len(changed) > self.most_changes:
            raise ValueError(f"Make only {count(self.most_changes, 'change')}. You have made {len(changed)}.")
        return changed

    def orders(self, answer: dict[str, Any]) -> list[Study]:
        return [replace(self.study, rules=changes(**dict(self.study.rules) | answer))]

    def judge(self, answer: dict[str, Any], results: Sequence[Figures]) -> Verdict:
        (found,), game = results, self.base.with_rules(**answer)
        missed = [goal for goal in self.goals if not goal.low <= found.of(goal.figure).value <= goal.high]
        rows = [[g.wording, found.of(g.figure).shown(), "missed" if g in missed else "met"] for g in self.goals]
        table = Table(f"With {self.written(answer)}", f"{found.method} {BRACKETS}", ["Goal", "Found", "Result"], rows)
        return Verdict(not missed, " ".join(goal.advice(game) for goal in missed) or self.moral, table)

    def model(self, results: Results) -> Mapping[str, Any]:
        return self.example

    def slips(self, results: Results) -> Sequence[Any]:
        return self.tempting

    def written(self, answer: dict[str, Any]) -> str:
        return describe(answer) or "no change"
