"""The short cuts that are taken for speed change nothing."""

import runpy
from random import Random

import pytest

import sackson
from sackson.engine import State
from sackson.engine.chance import dealer
from sackson.parts import compiling, inlining
from support import ROOT

FILES = sorted((ROOT / "examples" / "classics" / "games").glob("*.py"))
GAMES = [*map(sackson.game, sackson.game_names()), *(runpy.run_path(str(file))["GAME"] for file in FILES)]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)

SOURCE = """
from sackson.parts import Table, Value, clause, setup

class Count(Table):
    total = Value(0)

    @setup()
    def begin(self):
        self.ask(0, self.add)

    @clause(choose=[1, 2])
    def add(self, more):
        self.total += more
        self.score(self.to_move + 1, POINTS)
        self.ask(self.to_move + 1, self.add)
"""


def played(table, seed, limit, how):
    ending = how(table, Random(seed).random, dealer(table, seed, {}), limit)
    return ending, table.scores, table.ending


def quickly(table, *arguments):
    return table._play_at_random(*arguments)


def each_reading(game):
    others = [(question.name, name) for question in game.questions.values() for name in [*question.readings][1:]]
    return [game, *(game.with_rules(**{question: name}) for question, name in others)]


@every_game
@pytest.mark.parametrize("limit", [1, 7, 400])
def test_the_quick_playout_is_the_one_that_the_protocol_gives(game, limit):
    for seed, ruled in enumerate(each_reading(game) * 2):
        quick, plain = (
            played(ruled.state(ruled.rulings), seed, limit, how) for how in (quickly, State._play_at_random)
        )
        assert quick == plain, ruled.rules


@every_game
def test_methods_play_alike_inlined_and_as_written(game, monkeypatch):
    assert inlining.inlined(game.state(game.rulings)._plan)
    inlined = [played(game.state(game.rulings), seed, 400, State._play_at_random) for seed in range(3)]
    monkeypatch.setattr(compiling, "inlined", lambda plan: {})
    blank = compiling.compiled(game.state, game.rulings)._blank
    assert [played(blank.copy(), seed, 400, State._play_at_random) for seed in range(3)] == inlined


def test_a_table_whose_source_cannot_be_had_plays_as_it_is():
    made = {"__name__": "typed", "POINTS": 3}
    exec(SOURCE, made)
    match = made["Count"].game().start(0)
    match.play("2")
    assert (match.scores, match.to_move) == ([0, 3], 1)


def test_a_file_that_was_edited_after_loading_plays_as_it_was_loaded(tmp_path):
    file = tmp_path / "count.py"
    file.write_text(SOURCE.replace("POINTS", "3"))
    table = runpy.run_path(str(file))["Count"]
    file.write_text(SOURCE.replace("POINTS", "5"))
    match = table.game().start(0)
    match.play("2")
    assert match.scores == [0, 3]
