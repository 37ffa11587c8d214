"""A study: many matches of one ruleset, and their figures."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from sackson.editions import default
from sackson.engine import Game, Match, Measure, svg
from sackson.engine.errors import brief, unknown, whole_number
from sackson.engine.game import Bot
from sackson.engine.telling import series
from sackson.engine.watchdog import PATIENCE
from sackson.lab import figures
from sackson.lab.bots import Bots, player, seated
from sackson.lab.jobs import play_all
from sackson.lab.playouts import MAX_MATCHES, MAX_SEED, Example, Outcome, Plan
from sackson.lab.progress import Progress, reporting
from sackson.lab.results import Result, Row, plain_rules, titled
from sackson.tables import Table

if TYPE_CHECKING:
    from sackson.lab.plots import Plot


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
    return run([plan], matches, jobs, progress)[0]


def as_game(game: Game | str) -> Game:
    return game if isinstance(game, Game) else default().game(game)


def planned(
    game: Game | str,
    bots: Bots,
    seed: int,
    *,
    against: str | Bot | None = None,
    measures: Iterable[Measure] = (),
    patience: float = PATIENCE,
) -> Plan:
    game, measures = as_game(game), tuple(measures)
    for measure in measures:
        if not isinstance(measure, Measure):
            raise ValueError(f"{brief(measure)} is not a measure. Make one with Measure(name, label, function).")
    seatings = [seated(game, bots)]
    if against is not None:
        if len({each.name for each in seatings[0]}) > 1 or len(game.sides) < 2:
            raise ValueError("`against` needs one bot to set against it, and a game with two sides or more.")
        better, worse = seatings[0][0], player(game, against)
        seatings = [tuple(better if seat in side else worse for seat in range(game.players)) for side in game.sides]
    return Plan(
        game, tuple(seatings), whole_number("The seed", seed, 0, MAX_SEED), measures=measures, patience=patience
    )


def run(plans: Sequence[Plan], matches: int, jobs: int, progress: Progress) -> list["Study"]:
    matches = whole_number("The number of matches", matches, 1, MAX_MATCHES)
    with reporting(progress) as report:
        return list(map(Study, plans, play_all(plans, matches, jobs, report)))


class Study(Result):
    """`matches` and `moves` are totals, `win_rate` is by seat, and `study["margin"]` is one of its `figures`."""

    def __init__(self, plan: Plan, outcomes: list[Outcome]) -> None:
        self._plan, self._outcomes = plan, outcomes
        self.game, self.bots, self.seed, self.matches = plan.game, plan.bots, plan.seed, len(outcomes)
        self.moves = sum(outcome.moves for outcome in outcomes)
        self._series: dict[str, figures.Series] = {}
        self.figures: dict[str, figures.Figure] = {}
        for one in figures.all_series(plan, outcomes):
            if one.name == "shared_wins":
                sides = [self._series[f"win_rate_{side[0]}"].sample for side in self.game.sides]
                self.figures["seat_gap"] = figures.seat_gap(sides)
            if one.name in self.figures:
                raise ValueError(f"A study already has a figure called {one.name}. Give the measure another name.")
            self._series[one.name], self.figures[one.name] = one, figures.summed(one)

    @property
    def win_rate(self) -> list[float]:
        """For each seat, the share of all matches that it won, alone or with others."""
        return [self[f"win_rate_{seat}"].value for seat in range(self.game.players)]

    def __getitem__(self, name: str) -> figures.Figure:
        if name not in self.figures:
            raise unknown("a figure of this study", name, self.figures)
        return self.figures[name]

    def match(self, number: int) -> Match:
        """One of the study's matches, counted from 0, played again."""
        return Example(self._plan, whole_number("The match", number, 0, self.matches - 1)).match()

    def example(self, figure: str) -> Match | None:
        """A match that shows a figure: the first of those that a share counts, or else the most typical."""
        number = self._example(self[figure].name)
        return None if number is None else self.match(number)

    def plot(self) -> "Plot":
        """Win rates by seat, and how long the finished matches were."""
        from sackson.lab import plots

        table, names = self._table(), [f"win_rate_{side[0]}" for side in self.game.sides]
        plot = plots.Plot(table, 3, columns=2)
        wins, lengths = plot.axes
        plots.dots(wins, [self[name] for name in names], svg.GREEN)
        plots.name_rows(wins, [self._label(name) for name in names])
        wins.set_xlim(0, min(1, 1.3 * max(self[name].high for name in names)))
        wins.xaxis.set_major_formatter(plots.percents(0))
        turns = [outcome.turns for outcome in self._outcomes if outcome.ending == "finished"]
        if turns:
            step = 1 + (max(turns) - min(turns)) // 30
            edges = [edge - 0.5 for edge in range(min(turns), max(turns) + step + 1, step)]
            lengths.hist(turns, edges, color=svg.GREEN, alpha=0.7, rwidth=0.9)
        lengths.xaxis.set_major_locator(plots.whole_ticks())
        lengths.set_xlabel(self["turns"].label, size=9)
        lengths.set_ylabel("Finished matches", size=9)
        plot.lines += [f"{self._label(name)}: {self[name].shown()}" for name in (*names, "turns")]
        return plot

    def _example(self, name: str) -> int | None:
        if name == "seat_gap":
            name = f"win_rate_{self.win_rate.index(max(self.win_rate))}"
        one, value = self._series[name], self[name].value
        if one.share:
            return next((number for number, top in enumerate(one.sample.tops) if top > 0), None)
        pairs = enumerate(zip(*one.sample, strict=True))
        return min(((abs(top / under - value), n) for n, (top, under) in pairs if under), default=(0, None))[1]

    def _pointer(self, number: int | None, other: Game | None = None) -> Example | None:
        return None if number is None else Example(self._plan, number, other)

    def _examples(self) -> list[Example | None]:
        return [self._pointer(self._example(name)) for name in self._shown()]

    def _how(self) -> str:
        return f"{self.matches:,} matches by {self.bots} bots, seed {self.seed}. 95% intervals in brackets."

    def _shown(self) -> list[str]:
        """The figures that do not repeat another."""
        repeats = {f"win_rate_{seat}" for side in self.game.sides for seat in side[1:]}
        for name, other in (("turns", "length"), ("turns_per_round", "turns")):
            repeats |= {name} if self[name].value == self[other].value else set()
        return [name for name in self.figures if name not in repeats]

    def _label(self, name: str) -> str:
        for side in self.game.sides:
            if name == f"win_rate_{side[0]}" and len(side) > 1:
                return f"{series(self.game.seat_names[seat] for seat in side)} win"
        return self[name].label

    def _table(self) -> Table:
        rows = [[self._label(name), self[name].shown(signed=name == "edge")] for name in self._shown()]
        notes = ["Wins and endings are shares of all the matches. The other figures count finished matches only."]
        if not any(outcome.ending == "finished" for outcome in self._outcomes):
            notes.append("Here no match was finished: each was blocked, or reached the move limit.")
        notes += ["The edge is the bot’s share of the wins, less an even share."] * ("edge" in self.figures)
        return Table(titled(self.game), self._how(), ["Figure", "Value"], rows, notes)

    def _method(self) -> Row:
        rules = plain_rules(self.game.rules)
        return {"game": self.game.name, "rules": rules, "bots": self.bots, "matches": self.matches, "seed": self.seed}

    def _totals(self) -> dict[str, Any]:
        return {"moves": self.moves, "win_rate": self.win_rate}

    def _rows(self) -> list[Row]:
        return [figure._asdict() | {"example": self._example(name)} for name, figure in self.figures.items()]
