"""A study: many matches of one ruleset, and their figures."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from sackson.editions import default
from sackson.engine import Game, Match, Measure
from sackson.engine.errors import brief, whole_number
from sackson.engine.game import Bot
from sackson.engine.watchdog import PATIENCE
from sackson.lab import repeating
from sackson.lab.bots import Bots, player, seated
from sackson.lab.jobs import Watcher, play_all
from sackson.lab.outcomes import Outcome
from sackson.lab.playouts import MAX_MATCHES, MAX_SEED, Example, Plan
from sackson.lab.progress import Progress, reporting
from sackson.lab.results import Row, plain_rules, titled
from sackson.lab.sketching import Sketching
from sackson.lab.summaries import Summary
from sackson.tables import Table

Sum = TypeVar("Sum")


def simulate(
    game: Game | str,
    matches: int = 1000,
    bots: Bots = "random",
    seed: int = 0,
    jobs: int = 1,
    *,
    against: str | Bot | None = None,
    measures: Iterable[Measure] = (),
    progress: Progress = None,
    patience: float = PATIENCE,
) -> "Study":
    """Let bots play many matches. `bots` is one bot, by name or as a function, or one for each seat.

    With `against`, the bot takes each side in turn against that other one, and the study gives its `edge`.
    `patience` is how many seconds a bot or a rule may take over one move.
    """
    plan = planned(game, bots, seed, against=against, measures=measures, patience=patience)
    study: Study = summed_up([plan], matches, jobs, progress, lambda only: only)
    return study


def as_game(game: Game | str) -> Game:
    return game if isinstance(game, Game) else default().game(game)


def as_measures(given: Iterable[Measure]) -> tuple[Measure, ...]:
    measures = tuple(given)
    for measure in measures:
        if not isinstance(measure, Measure):
            raise ValueError(f"{brief(measure)} is not a measure. Make one with Measure(name, label, function).")
    return measures


def planned(
    game: Game | str,
    bots: Bots,
    seed: int,
    *,
    against: str | Bot | None = None,
    measures: Iterable[Measure] = (),
    patience: float = PATIENCE,
) -> Plan:
    game, measures = as_game(game), as_measures(measures)
    seatings = [seated(game, bots)]
    if against is not None:
        if len({each.name for each in seatings[0]}) > 1 or len(game.sides) < 2:
            raise ValueError("`against` needs one bot to set against it, and a game with two sides or more.")
        better, worse = seatings[0][0], player(game, against)
        seatings = [tuple(better if seat in side else worse for seat in range(game.players)) for side in game.sides]
    return Plan(
        game, tuple(seatings), whole_number("The seed", seed, 0, MAX_SEED), measures=measures, patience=patience
    )


def summed_up(plans: Sequence[Plan], matches: int, jobs: int, progress: Progress, sum_up: Callable[..., Sum]) -> Sum:
    """`sum_up` is given a study for each plan. For a `Sketching` it is also given them as they stand on the way."""
    if not isinstance(progress, Sketching):
        return sum_up(*run(plans, matches, jobs, progress))

    def watcher(outcomes: list[list[Outcome]], count: int) -> None:
        progress.offer(lambda: sum_up(*map(Study, plans, (played[:count] for played in outcomes))))

    return sum_up(*run(plans, matches, jobs, progress, watcher))


def run(
    plans: Sequence[Plan], matches: int, jobs: int, progress: Progress, watcher: Watcher | None = None
) -> list["Study"]:
    matches = whole_number("The number of matches", matches, 1, MAX_MATCHES)
    with reporting(progress) as report:
        studies = list(map(Study, plans, play_all(plans, matches, jobs, report, watcher)))
    if warning := next(filter(None, (repeating.doubt(each._plan, each._outcomes) for each in studies)), ""):
        repeating.warn(warning)
        for study in studies:  # they are shown together, under the words of the first
            study.warning = warning
    return studies


class Study(Summary):
    """Matches that bots played. It has a `warning` if they did not come out the same when played again."""

    def __init__(self, plan: Plan, outcomes: list[Outcome]) -> None:
        super().__init__(plan.game, outcomes, plan.measures, plan.rivals)
        self._plan, self.bots, self.seed = plan, plan.bots, plan.seed
        self.warning = ""

    def match(self, number: int) -> Match:
        """One of the study's matches, counted from 0, played again."""
        number = whole_number("The match", number, 0, self.matches - 1)
        return Example(self._plan, number, None, self._outcomes[number].kept).match()

    def _pointer(self, number: int | None, other: Game | None = None) -> Example | None:
        return None if number is None else Example(self._plan, number, other, self._outcomes[number].kept)

    def _examples(self) -> list[Example | None]:
        return [self._pointer(self._example(name)) for name in self._shown()]

    def _how(self) -> str:
        how = f"{self.matches:,} matches by {self.bots} bots, seed {self.seed}. 95% intervals in brackets."
        return f"{how} {self.warning}".rstrip()

    def _table(self) -> Table:
        rows = [[self._label(name), self[name].shown(signed=name == "edge")] for name in self._shown()]
        notes = self._notes()
        if not any(outcome.ending == "finished" for outcome in self._outcomes):
            notes.append("Here no match was finished: each was blocked, or reached the move limit.")
        notes += ["The edge is the bot’s share of the wins, less an even share."] * ("edge" in self.figures)
        return Table(titled(self.game), self._how(), ["Figure", "Value"], rows, notes)

    def _method(self) -> Row:
        rules = plain_rules(self.game.rules)
        how = {"game": self.game.name, "rules": rules, "bots": self.bots, "matches": self.matches, "seed": self.seed}
        return how | ({"warning": self.warning} if self.warning else {})
