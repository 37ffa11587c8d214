"""Trying the diary's claims: each is judged from its figures' intervals."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import combinations, product
from typing import Any, NamedTuple

from sackson.engine import Check, Claim, Game, Match, Measure
from sackson.engine.errors import unknown
from sackson.engine.telling import series
from sackson.engine.watchdog import PATIENCE
from sackson.lab.comparisons import differences
from sackson.lab.figures import Figure
from sackson.lab.playouts import Example
from sackson.lab.progress import Progress
from sackson.lab.results import Result, Row, plain_rules
from sackson.lab.studies import Study, as_game, planned, summed_up
from sackson.tables import Table

MEASURE = "what is measured"


class Case(NamedTuple):
    """One check under one setting. `holds` is None if the interval straddles a bound."""

    setting: dict[str, Any]
    check: Check
    figure: Figure
    holds: bool | None
    study: Study


def examine(
    game: Game | str,
    claim: str | Claim,
    matches: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    *,
    progress: Progress = None,
    patience: float = PATIENCE,
) -> "Verdict":
    """Run the experiment for one of `game.claims`, or for a `Claim` of your own, from the rules in force."""
    game = as_game(game)
    if not isinstance(claim, Claim):
        if not isinstance(claim, str) or claim not in game.claims:
            raise unknown(f"a claim about {game.name}", claim, game.claims)
        claim = game.claims[claim]
    measures = dict.fromkeys(check.figure for check in claim.checks if isinstance(check.figure, Measure))
    settings = [dict(zip(claim.vary, values, strict=True)) for values in product(*claim.vary.values())]
    changes = [{}, claim.change] if claim.change else [{}]
    plans = [
        planned(
            game.with_rules(**{name: value for name, value in {**setting, **change}.items() if name != "bots"}),
            setting.get("bots", "random"),
            seed,
            against=claim.against,
            measures=measures,
            patience=patience,
        )
        for setting in settings
        for change in changes
    ]
    matches = claim.matches if matches is None else matches
    return summed_up(plans, matches, jobs, progress, partial(_verdict, game, claim, settings))


def _verdict(game: Game, claim: Claim, settings: list[dict[str, Any]], *studies: Study) -> "Verdict":
    """There is a study for each setting, and with a change of rules a second."""
    cases, following = [], iter(studies)
    for setting in settings:
        tried = [next(following) for _ in range(2 if claim.change else 1)]
        figures = differences(tried[0], tried[1]) if claim.change else tried[0].figures
        for check in claim.checks:
            name = tried[-1][check.figure if isinstance(check.figure, str) else check.figure.name].name
            cases.append(Case(setting, check, figures[name], _holds(check, figures[name]), tried[-1]))
    return Verdict(game, claim, cases)


def _holds(check: Check, figure: Figure) -> bool | None:
    if check.low <= figure.low and figure.high <= check.high:
        return True
    return False if figure.high < check.low or check.high < figure.low else None


def judged(cases: Sequence[Case]) -> str:
    found = {case.holds for case in cases}
    if found >= {True, False}:
        return f"depends on {series('the bots' if name == 'bots' else name for name in _deciding(cases))}"
    return "cannot tell" if None in found else "holds" if True in found else "does not hold"


def _deciding(cases: Sequence[Case]) -> list[str]:
    """What differs between the nearest cases that came out opposite ways."""
    gaps = [
        [name for name in one.setting if one.setting[name] != other.setting[name]]
        + [MEASURE] * (one.check != other.check)
        for one, other in combinations(cases, 2)
        if {one.holds, other.holds} == {True, False}
    ]
    fewest = min(map(len, gaps))
    return list(dict.fromkeys(name for gap in gaps if len(gap) == fewest for name in gap))


class Verdict(Result):
    """`answer` is "holds", "depends on ...", "does not hold" or "cannot tell". `cases` has the figures."""

    def __init__(self, game: Game, claim: Claim, cases: list[Case]) -> None:
        self._game, self.claim, self.cases, self.answer = game, claim, cases, judged(cases)

    def example(self, case: int = 0) -> Match | None:
        """A match from one row of the table, counted from 0."""
        return self.cases[case].study.example(self.cases[case].figure.name)

    def _setting(self, case: Case) -> Row:
        return plain_rules(case.setting) | {"bots": case.study.bots}

    def _table(self) -> Table:
        claim, first = self.claim, self.cases[0]
        rows = [
            [
                *map(str, self._setting(case).values()),
                case.figure.label,
                case.figure.shown(signed=bool(claim.change) or case.figure.name == "edge"),
                _range(case),
                {True: "yes", False: "no", None: "unclear"}[case.holds],
            ]
            for case in self.cases
        ]
        labels = [*self._setting(first), "Figure"]
        return Table(
            f"“{claim.quote}”: {self.answer}",
            f"{claim.meaning} {first.study.matches:,} matches for each row, seed {first.study.seed}, 95% intervals.",
            [*labels, "Change" if claim.change else "Value", "Our test", "Passed"],
            rows,
            [f"The test is ours, and it is about bots. {claim.caveat}".strip(), *filter(None, [first.study.warning])],
            len(labels),
        )

    def _examples(self) -> list[Example | None]:
        return [case.study._pointer(case.study._example(case.figure.name)) for case in self.cases]

    def _method(self) -> Row:
        method = self.cases[0].study._method() | {
            "rules": plain_rules(self._game.rules),
            "change": dict(self.claim.change),
        }
        del method["bots"]
        return method | {"claim": self.claim.name, "words": str(self.claim.quote), "answer": self.answer}

    def _rows(self) -> list[Row]:
        return [
            self._setting(case)
            | case.figure._asdict()
            | {"at_least": case.check.low, "at_most": case.check.high, "passed": case.holds}
            | {"example": case.study._example(case.figure.name)}
            for case in self.cases
        ]


def _range(case: Case) -> str:
    low, high = (f"{end * (100 if case.figure.share else 1):g}".replace("-", "−") for end in case.check[1:])
    return (
        f"over {low}"
        if case.check.high == math.inf
        else f"under {high}"
        if case.check.low == -math.inf
        else f"{low} to {high}"
    )
