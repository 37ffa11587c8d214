"""A study says so when its matches cannot be had again, and odd sizes neither hang it nor waste workers."""

import random
import subprocess
import sys
from itertools import count

import joblib
import pytest

import sackson
from sackson import lab
from sackson.cli import main

GAME = sackson.game("constellation").with_rules(rounds=1)


def coin(game, view, moves, rng):
    return random.choice(moves)


def test_a_bot_with_luck_of_its_own_is_found_out_and_its_examples_still_show_their_figures():
    with pytest.warns(UserWarning, match="the bot coin has a memory, or uses chance") as warned:
        study = sackson.simulate(GAME, 30, coin)
    assert [each.filename for each in warned] == [__file__]
    assert "the bot coin" in study.to_dict()["warning"]
    assert sum(len(study.match(number).moves) for number in range(30)) == study.moves
    assert all(1 in study.example("win_rate_1").winners for _ in range(9))
    with pytest.warns(UserWarning, match="the bot coin"):
        comparison = lab.compare(GAME, GAME.with_rules(whites_in_line="no"), 5, coin)
    assert "a rule that does nothing" in " ".join(repr(comparison).split())


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_with_a_memory_is_found_out(jobs):
    calls = count()

    def counting(game, view, moves, rng):
        return moves[next(calls) % len(moves)]

    with joblib.parallel_config(backend="threading"), pytest.warns(UserWarning, match="the bot counting"):
        sackson.simulate(GAME, 30, counting, jobs=jobs)


def test_a_reading_with_luck_of_its_own_is_found_out_in_one_line(tmp_path, capsys, recwarn):
    (tmp_path / "rule.py").write_text("import random\ndef mine(mover):\n    return random.randrange(2)\n")
    assert main(["compare", "constellation", "--matches=400", f"--to=last_whites={tmp_path}/rule.py"]) == 0
    out, err = capsys.readouterr()
    assert "Warning:" in out
    assert "your reading of last_whites" in err
    assert len(err.splitlines()) == 1


def test_a_bot_that_keeps_to_its_rng_gets_no_warning(recwarn):
    study = sackson.simulate(GAME, 30, lambda game, view, moves, rng: rng.choice(moves))
    assert (study.warning, "warning" in study.to_dict(), len(recwarn)) == ("", False, 0)


def test_a_very_small_patience_ends_with_a_message():
    script = "import sackson\ndef loops(*_):\n    while True: pass\n"
    script += "sackson.simulate('constellation', 9, loops, patience=1e-6)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=False)
    assert "did not return within 0.1 seconds" in done.stderr


def test_no_more_workers_are_started_than_there_are_matches(monkeypatch):
    asked, parallel = [], joblib.Parallel
    monkeypatch.setattr(joblib, "Parallel", lambda n_jobs, **rest: asked.append(n_jobs) or parallel(1, **rest))
    assert sackson.simulate(GAME, 3, jobs=500).figures == sackson.simulate(GAME, 3).figures
    assert asked == [3]
