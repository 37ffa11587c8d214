"""The lab's plots, by matplotlib. They need no display, and are saved with a notebook as pictures."""

import io
import math
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import matplotlib.figure
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sackson.engine import svg
from sackson.engine.game import describe
from sackson.files import PathLike, write_atomically
from sackson.lab.figures import Figure

if TYPE_CHECKING:
    from sackson.lab.comparisons import Comparison
    from sackson.lab.rankings import Ranking
    from sackson.lab.studies import Study
    from sackson.lab.sweeps import Sweep

COLOURS = (svg.GREEN, svg.RED, "#2d5a8a", "#a87400", "#6b4c8a", svg.FAINT)
DPI = 160


class Plot:
    """`figure` is the matplotlib figure. Its text, which nbval compares, lists what is drawn."""

    def __init__(self, title: str, method: str, height: float, columns: int = 1) -> None:
        self.figure = matplotlib.figure.Figure((7.5, height), facecolor=svg.CARD, layout="constrained")
        self.figure.suptitle(
            textwrap.fill(title, 75), x=0.01, ha="left", family="serif", color=svg.INK, parse_math=False
        )
        self.figure.supxlabel(textwrap.fill(method, 120), x=0.01, ha="left", size=8, color=svg.FAINT, parse_math=False)
        self._axes = [self.figure.add_subplot(1, columns, n + 1, facecolor=svg.CARD) for n in range(columns)]
        self._lines = [title, method]
        for axes in self._axes:
            axes.spines[["top", "right"]].set_visible(False)
            axes.spines[["left", "bottom"]].set_color(svg.RULE)
            axes.tick_params(color=svg.RULE, labelcolor=svg.INK, labelsize=9)

    def save(self, path: PathLike) -> None:
        """As PNG, SVG or PDF, by the file's ending."""
        write_atomically(path, self._drawn(Path(path).suffix.lower().removeprefix(".") or "png"))

    def _drawn(self, kind: str) -> bytes:
        file = io.BytesIO()
        self.figure.savefig(file, format=kind, dpi=DPI)
        return file.getvalue()

    def __repr__(self) -> str:
        return "\n".join(self._lines)

    def _repr_png_(self) -> tuple[bytes, dict[str, object]]:
        return self._drawn("png"), {"width": 720, "alt": repr(self)}


def _dots(axes: Axes, figures: Sequence[Figure], colour: str, shift: float = 0, label: str | None = None) -> None:
    """One row for each figure, from the top: its value and its interval."""
    rows = [row + shift for row in range(len(figures))]
    axes.hlines(rows, [f.low for f in figures], [f.high for f in figures], color=colour, linewidth=2, alpha=0.6)
    axes.plot([f.value for f in figures], rows, "o", color=colour, label=label, markersize=5)


def _name_rows(axes: Axes, labels: Sequence[str]) -> None:
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.grid(axis="y", color=svg.RULE, alpha=0.3)


def of_study(study: "Study") -> Plot:
    table, names = study._table(), [f"win_rate_{side[0]}" for side in study.game.sides]
    plot = Plot(table.title, table.method.replace("in brackets", "as lines"), 3, columns=2)
    wins, lengths = plot._axes
    _dots(wins, [study[name] for name in names], svg.GREEN)
    _name_rows(wins, [study._label(name) for name in names])
    wins.set_xlim(0, min(1, 1.3 * max(study[name].high for name in names)))
    wins.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    turns = [outcome.turns for outcome in study._outcomes if outcome.ending == "finished"]
    if turns:
        step = 1 + (max(turns) - min(turns)) // 30
        edges = [edge - 0.5 for edge in range(min(turns), max(turns) + step + 1, step)]
        lengths.hist(turns, edges, color=svg.GREEN, alpha=0.7, rwidth=0.9)
    lengths.xaxis.set_major_locator(MaxNLocator(integer=True))
    lengths.set_xlabel(study["turns"].label, size=9)
    lengths.set_ylabel("Finished matches", size=9)
    plot._lines += [f"{study._label(name)}: {study[name].shown()}" for name in (*names, "turns")]
    return plot


def of_comparison(comparison: "Comparison") -> Plot:
    table, old = comparison._table(), comparison.old
    spreads = {name: old._series[name].sample.spread() for name in comparison._shown()}
    spreads = {name: spread for name, spread in spreads.items() if spread > 1e-9}
    plot = Plot(table.title, table.method.replace("in brackets", "as lines"), 1.5 + 0.32 * len(spreads))
    axes = plot._axes[0]
    for figures, colour, shift, label in (
        (comparison.differences, svg.RED, -0.14, "The new rules"),
        (comparison.noise, svg.FAINT, 0.14, "New luck alone"),
    ):
        scaled = [Figure(*figures[n][:3], *(part / spread for part in figures[n][3:])) for n, spread in spreads.items()]
        _dots(axes, scaled, colour, shift, label)
    _name_rows(axes, [old._label(name) for name in spreads])
    axes.axvline(0, color=svg.RULE, zorder=0)
    axes.set_xlabel("Change, in standard deviations of a single match", size=9)
    axes.legend(frameon=False, fontsize=9)
    plot._lines += [f"{old._label(name)}: {comparison[name].shown(signed=True)}" for name in spreads]
    return plot


def of_ranking(ranking: "Ranking") -> Plot:
    table, effects = ranking._table(), ranking.effects
    plot = Plot(table.title, table.method.replace("in brackets", "as lines"), 1.5 + 0.32 * len(effects))
    axes = plot._axes[0]
    widest = 1.35 * max([ranking.noise.high, *(e.size.high for e in effects if math.isfinite(e.size.high)), 0.1])
    axes.axvspan(0, ranking.noise.high, color=svg.RULE, alpha=0.45, linewidth=0, label="What new luck alone can do")
    _dots(axes, [effect.size for effect in effects], svg.RED)
    _name_rows(axes, [row[0] for row in table.rows])
    for row, (effect, cells) in enumerate(zip(effects, table.rows, strict=True)):
        words = cells[1] if effect.comparison["matches_changed"].value else "no match changed"
        place = min(effect.size.high, 0.75 * widest) + widest / 80
        axes.text(place, row, words, va="center", size=8, color=svg.FAINT, parse_math=False)
    axes.set_xlim(-widest / 100, widest if math.isfinite(widest) else 1)
    axes.set_xlabel("Largest shift in how matches come out, in standard deviations of a single match", size=9)
    axes.legend(frameon=False, fontsize=9, loc="lower right")
    plot._lines += [f"{reading}: {size}, {what}" for reading, what, size, _ in table.rows]
    return plot


def of_sweep(sweep: "Sweep", name: str) -> Plot:
    table, first, along = sweep._table(), sweep.studies[0], sweep._varied[0]
    plot = Plot(table.title, table.method.replace("in brackets", "as lines"), 3.6)
    axes = plot._axes[0]
    lines: dict[str, list[tuple[int | str, Figure]]] = {}
    for study in sweep.studies:
        setting = sweep._setting(study)
        plot._lines.append(f"{describe(setting)}: {study[name].shown()}")
        place = setting.pop(along)
        lines.setdefault(describe(setting), []).append((place, study[name]))
    for index, (label, points) in enumerate(lines.items()):
        places, figures = zip(*points, strict=True)
        colour, is_number = COLOURS[index % len(COLOURS)], along in first.game.numbers
        style = "osD^v"[index % 5] + "-" * is_number
        axes.plot(places, [f.value for f in figures], style, color=colour, label=label, markersize=5)
        axes.vlines(places, [f.low for f in figures], [f.high for f in figures], color=colour, linewidth=2, alpha=0.6)
    if along in first.game.numbers:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if first[name].share:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel(along, size=9)
    axes.set_ylabel(first._label(name), size=9, parse_math=False)
    if len(lines) > 1:
        axes.legend(frameon=False, fontsize=9)
    return plot
