"""All of a game's questions, ranked by how much their readings move the figures."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from sackson.engine import Game, svg
from sackson.engine.watchdog import PATIENCE
from sackson.lab.bots import Bots
from sackson.lab.comparisons import Comparison, largest_effect
from sackson.lab.figures import Figure
from sackson.lab.playouts import Example
from sackson.lab.progress import Progress
from sackson.lab.results import Result, Row, titled
from sackson.lab.studies import Study, planned, summed_up
from sackson.tables import Table

if TYPE_CHECKING:
    from sackson.lab.plots import Plot


class Effect(NamedTuple):
    """One reading against the one in force. `size` is that of the figure which it moves most."""

    question: str
    reading: str
    size: Figure
    comparison: Comparison


def rank(
    game: Game | str,
    matches: int = 500,
    bots: Bots = "random",
    seed: int = 0,
    jobs: int = 1,
    *,
    progress: Progress = None,
    patience: float = PATIENCE,
) -> "Ranking":
    """Compare every other reading with the rules in force, on the same deals."""
    plan = planned(game, bots, seed, patience=patience)
    game = plan.game
    others = [(name, reading) for name in game.questions for reading in other_readings(game, name)]
    plans = [replace(plan, game=game.with_rules(**{name: reading})) for name, reading in others]

    def ranking(old: Study, again: Study, *studies: Study) -> Ranking:
        effects = [
            Effect(name, reading, largest_effect(old, new, len(others)), Comparison(old, new, again))
            for (name, reading), new in zip(others, studies, strict=True)
        ]
        return Ranking(old, effects, largest_effect(old, again, len(others)))

    return summed_up([plan, replace(plan, luck=1), *plans], matches, jobs, progress, ranking)


def other_readings(game: Game, question: str) -> list[str]:
    return [name for name in game.questions[question].readings if name != game.rules[question]]


class Ranking(Result):
    """`effects` runs from the largest to the smallest. `noise` is the same measure for new luck alone."""

    def __init__(self, study: Study, effects: list[Effect], noise: Figure) -> None:
        self._study, self.noise = study, noise
        self.effects = sorted(effects, key=lambda effect: -effect.size.value)

    def plot(self) -> "Plot":
        from sackson.lab import plots

        table, effects = self._table(), self.effects
        plot = plots.Plot(table, 1.5 + 0.32 * len(effects))
        axes = plot.axes[0]
        widest = 1.35 * max([self.noise.high, *(e.size.high for e in effects if math.isfinite(e.size.high)), 0.1])
        axes.axvspan(0, self.noise.high, color=svg.RULE, alpha=0.45, linewidth=0, label="What new luck alone can do")
        plots.dots(axes, [effect.size for effect in effects], svg.RED)
        plots.name_rows(axes, [row[0] for row in table.rows])
        for row, (effect, cells) in enumerate(zip(effects, table.rows, strict=True)):
            words = cells[1] if effect.comparison["matches_changed"].value else "no match changed"
            place = min(effect.size.high, 0.75 * widest) + widest / 80
            axes.text(place, row, words, va="center", size=8, color=svg.FAINT, parse_math=False)
        axes.set_xlim(-widest / 100, widest if math.isfinite(widest) else 1)
        axes.set_xlabel("Largest shift in how matches come out, in standard deviations of a single match", size=9)
        axes.legend(frameon=False, fontsize=9, loc="lower right")
        plot.lines += [f"{reading}: {size}, {what}" for reading, what, size, _ in table.rows]
        return plot

    def _table(self) -> Table:
        rows = [
            [
                f"{question}={reading}",
                size.label if size.low > 0 else "nothing clearly",
                size.shown() if changed.value else "none seen",
                changed.shown(),
            ]
            for question, reading, size, comparison in self.effects
            for changed in [comparison["matches_changed"]]
        ]
        notes = [
            "An effect is the largest shift in how matches come out, in standard deviations of a single match. "
            "Its interval is widened to hold for every figure and reading at once. "
            f"New luck alone gives {self.noise.shown()}.",
            "A reading that changed no match here may still matter in a rarer one, or with other bots.",
        ]
        columns = ["Reading", "What moves most", "Effect", "Matches that went differently"]
        return Table(f"{titled(self._study.game)}: which readings matter", self._study._how(), columns, rows, notes, 2)

    def _examples(self) -> list[Example | None]:
        return [effect.comparison._pointer("matches_changed") for effect in self.effects]

    def _method(self) -> Row:
        return self._study._method()

    def _rows(self) -> list[Row]:
        return [
            {"question": question, "reading": reading, "figure": size.name}
            | {"effect": size.value, "low": size.low, "high": size.high, "noise": self.noise.value}
            | {
                "matches_changed": comparison["matches_changed"].value,
                "example": comparison._example("matches_changed"),
            }
            for question, reading, size, comparison in self.effects
        ]
