"""Random play on the parts, beside the release and OpenSpiel in the same run: `python benchmarks/parts.py [GAME...]`.

The machine's speed drifts, so each game and its peers take short turns, and a ratio is the median over the turns.
Our side is `simulate`, with all its figures. The release is taken from git, and runs in a process of its own.
"""

import io
import os
import random
import runpy
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

RELEASE = "321447e"
ROOT = Path(__file__).parents[1]
TURNS, MOVES = 21, 12_000  # moves in each turn

CLASSICS = {name: name for name in ("breakthrough", "hex", "nine_mens_morris", "hearts", "liars_dice")}
CLASSICS |= {"block_dominoes": "python_block_dominoes", "crazy_eights": None, "golf": None}

Rate = Callable[[], float]


def our_rate(game: object) -> Rate:
    """Players' moves for a second of CPU."""
    import sackson

    matches = max(1, MOVES * 50 // sackson.simulate(game, 50, progress=False).moves)

    def rate() -> float:
        began = time.process_time()
        return sackson.simulate(game, matches, progress=False).moves / (time.process_time() - began)

    return rate


def peer_rate(name: str) -> float:
    """The same from a Python loop. Dealing is timed but not counted."""
    import open_spiel.python.games  # noqa: F401  (it registers the Python games)
    import pyspiel

    game, choose, moves, began = pyspiel.load_game(name), random.Random(0).choice, 0, time.process_time()
    while (spent := time.process_time() - began) < 0.05:
        state = game.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(choose(state.legal_actions()))
    return moves / spent


def released_rate(worker: subprocess.Popen[str], name: str) -> float:
    print(name, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def serve_the_release(folder: str) -> None:
    sys.path.insert(0, folder)
    rates: dict[str, Rate] = {}
    for name in map(str.strip, sys.stdin):
        rates[name] = rates.get(name) or our_rate(name)
        print(rates[name](), flush=True)


def compared(name: str, ours: Rate, *peers: Rate) -> list[float]:
    turns = [[rate() for rate in (ours, *peers)] for _ in range(TURNS)]
    ratios = [statistics.median(turn[0] / turn[peer + 1] for turn in turns) for peer in range(len(peers))]
    print(
        f"  {name:24}{statistics.median(turn[0] for turn in turns):10,.0f}", *(f"{r:7.2f}" for r in ratios), flush=True
    )
    return ratios


def shipped(names: list[str]) -> None:
    print("Moves for a second of CPU; the ratio to the release; the ratio to OpenSpiel's C++ hearts")
    archive = subprocess.check_output(["git", "archive", RELEASE, "sackson", "transcriptions"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        command = [sys.executable, __file__, "--release", folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as worker:
            for name in names:
                compared(name, our_rate(name), partial(released_rate, worker, name), partial(peer_rate, "hearts"))


def classics(names: list[str]) -> None:
    print("Moves for a second of CPU, and the ratio to OpenSpiel's game with the same rules")
    ratios = []
    for name in names:
        game, peer = (
            runpy.run_path(str(ROOT / "examples" / "classics" / "games" / f"{name}.py"))["GAME"],
            CLASSICS[name],
        )
        found = compared(name, our_rate(game), *[partial(peer_rate, peer)] * bool(peer))
        ratios += found * (peer == name)
    if ratios:
        print(f"  The geometric mean against the C++ games is {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--release"]:
        serve_the_release(sys.argv[2])
    else:
        from sackson import game_names

        if hasattr(os, "sched_setaffinity"):  # cores drift apart too, so both processes keep to one
            os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        chosen = sys.argv[1:] or [*game_names(), *CLASSICS]
        if set(chosen) - {*game_names(), *CLASSICS}:
            sys.exit(__doc__)
        shipped([name for name in chosen if name not in CLASSICS])
        classics([name for name in chosen if name in CLASSICS])
