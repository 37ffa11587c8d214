import json
import shlex

import pytest

import sackson
from sackson.cli import main
from support import ROOT


@pytest.fixture
def run(capsys):
    def printed(*words):
        assert (
            main([part for word in words for part in (shlex.split(word) if isinstance(word, str) else [str(word)])])
            == 0
        )
        return capsys.readouterr().out

    return printed


def test_simulate(run, tmp_path):
    words = "simulate constellation --matches 30 --bots greedy,random --rule markers=9 --rule last_whites=finisher"
    study = sackson.simulate(
        sackson.game("constellation").with_rules(markers=9, last_whites="finisher"), 30, ["greedy", "random"], 2
    )
    assert json.loads(run(words, "--seed 2 --jobs 1 --json")) == study.to_dict()
    assert run(words, "--seed 2 --example margin", tmp_path / "m.json") == f"{study}\n"
    assert sackson.load(tmp_path / "m.json").moves == study.example("margin").moves


def test_a_game_a_reading_and_a_bot_from_files(run, tmp_path, capsys):
    (tmp_path / "rule.py").write_text("def mine(cards):\n    return cards[-1]\n", encoding="utf-8-sig")
    (tmp_path / "bot.py").write_text("def first(game, view, moves, rng):\n    return moves[0]\n")
    game = ROOT / "tests" / "support" / "bluff.py"
    assert main(["simulate", str(game), f"--rule=ties={tmp_path}/rule.py", f"--bots={tmp_path}/bot.py:first"]) == 0
    assert "BLUFF (ties=my own)\n1,000 matches by first bots" in capsys.readouterr().out
    assert "ties=low and ties=high part at move 4" in run("witness", game, "ties")


def test_witness_compare_sweep_and_claims(run):
    assert len(set(json.loads(run("witness constellation last_whites --json"))["outcomes"].values())) == 2
    assert "never part" in run("witness constellation whites_in_line")
    assert "New luck alone" in run("compare constellation --to markers=9 --matches 20")
    assert "taken_markers,discarded" in run("compare constellation --matches 20 --csv")
    assert "Length, by turn" in run("sweep constellation --over markers=5,9 --matches 20")
    assert "Confirmed on fresh deals" in run("sweep constellation --over markers=5,9 --matches 20 --target '5 turns'")
    assert json.loads(run("claims constellation --claim over_quickly --matches 20 --json"))[0]["answer"] == "holds"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("simulate chess", "'chess' is not a known game"),
        ("simulate constellation --rule markers", "NAME=VALUE"),
        ("simulate constellation --rule markers=70", "70 markers do not fit"),
        ("simulate constellation --bots nobody.py:bot", "nobody.py: No such file"),
        ("witness constellation colour", "'colour' is not a question"),
        ("sweep constellation", "give --over"),
    ],
)
def test_an_error_is_one_line(words, cause, capsys):
    assert main(words.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
