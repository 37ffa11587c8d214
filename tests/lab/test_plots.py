"""Each plot draws the figures of its result, in the rows that bear their names."""

from collections import Counter

import pytest

import sackson
from sackson import lab

GAME = sackson.game("constellation").with_rules(markers=9)


def rows(axes, which=0):
    """By the name of each row: its dot, and the ends of its line."""
    names = {tick: label.get_text() for tick, label in zip(axes.get_yticks(), axes.get_yticklabels(), strict=True)}
    drawn = {}
    for (x, y), (low, high) in zip(axes.lines[which].get_xydata(), axes.collections[which].get_segments(), strict=True):
        assert low[1] == high[1] == y
        drawn[names[round(y)]] = pytest.approx((x, low[0], high[0]))
    return drawn


def test_a_study():
    study = sackson.simulate(GAME, 40, ["greedy", "random"])
    wins, lengths = study.plot().figure.axes
    assert rows(wins) == {"South wins": study["win_rate_0"][3:], "North wins": study["win_rate_1"][3:]}
    assert wins.get_xlim()[1] >= max(study[f"win_rate_{seat}"].high for seat in (0, 1))
    bars = Counter({round(bar.get_center()[0]): bar.get_height() for bar in lengths.patches})
    assert bars == Counter(outcome.turns for outcome in study._outcomes)
    assert sum(turns * many for turns, many in bars.items()) / 40 == pytest.approx(study["turns"].value)


def test_a_comparison():
    comparison = lab.compare(GAME, GAME.with_rules(markers=6), 40)
    [axes] = comparison.plot().figure.axes
    assert [line.get_label() for line in axes.lines[:2]] == ["The new rules", "New luck alone"]
    for which, figures in enumerate((comparison.differences, comparison.noise)):
        for name in ("length", "margin", "win_rate_1"):
            spread = comparison.old._series[name].sample.spread()
            assert rows(axes, which)[figures[name].label] == tuple(part / spread for part in figures[name][3:])
    assert rows(axes)["Moves in a match"].expected[2] < 0


def test_a_ranking():
    ranking = lab.rank(GAME, 20)
    [axes] = ranking.plot().figure.axes
    assert rows(axes) == {f"{each.question}={each.reading}": each.size[3:] for each in ranking.effects}
    assert ranking.effects[0].size.value > 0
    assert (axes.patches[0].get_x(), axes.patches[0].get_width()) == (0, ranking.noise.high)
    assert axes.yaxis_inverted()


def test_a_sweep():
    sweep = lab.sweep(GAME, {"markers": [6, 12], "extra_take": ["chain", "on_top"]}, 10)
    [axes] = sweep.plot("margin").figure.axes
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("markers", "Margin")
    for reading, line, bars in zip(("chain", "on_top"), axes.lines, axes.collections, strict=True):
        points = [
            (s.game.rules["markers"], s["margin"]) for s in sweep.studies if s.game.rules["extra_take"] == reading
        ]
        assert line.get_label() == f"extra_take={reading}"
        assert line.get_xydata().tolist() == [[markers, margin.value] for markers, margin in points]
        assert [bar.tolist() for bar in bars.get_segments()] == [[[x, f.low], [x, f.high]] for x, f in points]
