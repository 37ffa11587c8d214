"""The classics show authors how short a game can be, and they and the shipped games use only what an author can."""

import ast
import importlib
from random import Random
from statistics import median

import pytest

import sackson
from sackson.authoring import trials
from sackson.engine import record
from support import ROOT
from support.declared import CLASSICS, CLASSICS_FOLDER, SHIPPED, declared
from support.playing import at_random, played


def test_there_are_eight_and_they_are_short():
    lines = [sum(map(bool, path.read_text("utf-8").split("\n"))) for path in CLASSICS_FOLDER.glob("*.py")]
    assert (len(lines), len(SHIPPED)) == (8, 6)
    assert median(lines) <= 100
    assert max(lines) <= 150


@pytest.mark.parametrize("name", CLASSICS + SHIPPED)
def test_every_sentence_of_the_passage_is_accounted_for(name):
    assert declared(name).clauses
    assert declared(name).unquoted() == []


@pytest.mark.parametrize("name", CLASSICS)
def test_a_classic_has_a_house_rule_that_matters(name):
    game = declared(name)
    [question] = game.questions
    found = sackson.witness(game, question, effort=4000)
    assert found.under(found.other).diverges_at == len(found.moves) - 1
    assert "not from the diary" in game.pages[0].source


def test_crazy_eights_shuffles_the_pile_into_a_new_stock_and_replays():
    game = declared("crazy_eights").with_rules(players=5, cards=8, keep_drawing="yes")
    match, rng = game.start(0), Random(0)
    while "reshuffle" not in match.chance:
        before = match._state.copy()
        match.play(rng.choice(match.legal_moves()))
    after = match._state
    stock = [*after.stock, after.hands[before.to_move][-1]]
    assert (before.stock, match.moves[-1], after.pile) == ([], "draw", before.pile[-1:])
    assert sorted(stock) == sorted(before.pile[:-1])
    assert stock != before.pile[:-1]
    assert match.view(0)["stock"] == [None] * (len(stock) - 1)

    at_random(match, rng)
    trials.keeps_its_pieces(match)
    text = record.dumps(match).replace('"seed": 0', '"seed": 1')  # so only the recorded shuffles can give it again
    assert record.dumps(record.loads(text, lambda name: game)) == text


def test_golf_is_won_by_clearing_the_columns_and_otherwise_costs_strokes():
    game = declared("golf").with_rules(width=3, depth=1)
    stock = game.state.deck.without(["5C", "6D", "7H", "4S"])
    deal = {"columns": [["5C"], ["6D"], ["7H"]], "waste": ["4S"], "stock": stock}
    assert played(game, [deal]).legal_moves() == ["5C", "stock"]
    won, lost = played(game, [deal], "5C 6D 7H"), played(game, [deal], ["5C", *["stock"] * 48])
    assert (won.ending, won.winners, won.scores) == ("finished", [0], [0])
    assert (lost.ending, lost.winners, lost.scores) == ("finished", [], [-2])


def is_public(module, name):
    return name in getattr(importlib.import_module(module), "__all__", ())


def private_names(path, own):
    """What a file imports from outside its own game, or reaches through a module that it imports, that is private."""
    nodes, modules = list(ast.walk(ast.parse(path.read_text("utf-8")))), {}
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("sackson."))
        elif isinstance(node, ast.ImportFrom) and f"{node.module}.".startswith("sackson."):
            for alias in node.names if not f"{node.module}.".startswith(own) else ():
                if not is_public(node.module, alias.name):
                    yield f"{node.module}.{alias.name}"
                elif type(found := getattr(importlib.import_module(node.module), alias.name)) is type(ast):
                    modules[alias.asname or alias.name] = found.__name__
    for node in nodes:
        module = isinstance(node, ast.Attribute) and modules.get(getattr(node.value, "id", None))
        if module and not is_public(module, node.attr):
            yield f"{module}.{node.attr}"


def test_our_games_use_only_public_names():
    paths = [*(ROOT / "sackson" / "games").glob("*/*.py"), *CLASSICS_FOLDER.glob("*.py")]
    used = {
        (path.parent.name, name) for path in paths for name in private_names(path, f"sackson.games.{path.parent.name}.")
    }
    assert sorted(used) == []
