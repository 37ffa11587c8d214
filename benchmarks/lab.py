"""How the lab scales, and how soon it answers: `python benchmarks/lab.py [PART...]`.

The parts are `scale`, `jobs`, `witnesses`, `solver` and `observe`. Run it on an idle machine.
"""

import operator
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations
from pathlib import Path

import sackson
from sackson import lab
from sackson.engine import record

GAMES = [sackson.game(name) for name in sackson.game_names()]


def timed(work: Callable[..., object], *arguments: object, clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work(*arguments)
    return clock() - start


def scale() -> None:
    """Ten small studies run while the large one does, so that a drift in the machine's speed falls on both sizes."""
    print("Seconds of CPU for 10,000 and 100,000 matches, each in a new process; their ratio; peak memory")
    for game in GAMES:
        command = [sys.executable, __file__, "--one", game.name]
        with subprocess.Popen([*command, "100000"], stdout=subprocess.PIPE) as large:
            few = statistics.mean(float(subprocess.check_output([*command, "10000"]).split()[0]) for _ in range(10))
            many, megabytes = map(float, large.communicate()[0].split())
        print(f"  {game.name:24}{few:7.1f}{many:7.1f}{many / few:6.1f}{megabytes:6.0f} MB", flush=True)


def one_study(name: str, matches: str) -> None:
    seconds = timed(sackson.simulate, sackson.game(name), int(matches))
    print(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def jobs() -> None:
    print("Seconds on the clock for about 1,000,000 moves with one job and with two; their ratio. Medians of 9 pairs")
    sackson.simulate(GAMES[0], 100, jobs=2)  # which starts the workers
    for game in GAMES:
        matches = 1_000_000 * 50 // sackson.simulate(game, 50).moves
        times = [timed(sackson.simulate, game, matches, "random", 0, n, clock=time.perf_counter) for n in (1, 2) * 9]
        ones, twos = times[::2], times[1::2]
        one, two, ratio = map(statistics.median, (ones, twos, map(operator.truediv, ones, twos)))
        print(f"  {game.name:24}{one:7.1f}{two:7.1f}{ratio:6.2f}", flush=True)


def witnesses() -> None:
    times = {
        f"{game.name} {question.name}: {pair[0]}, {pair[1]}": timed(lab.where, game, question.name, pair)
        for game in GAMES
        for question in game.questions.values()
        for pair in combinations(question.readings, 2)
    }
    slowest = max(times, key=times.__getitem__)
    print(f"Witnesses: median {statistics.median(times.values()):.2f} s, slowest {times[slowest]:.2f} s ({slowest})")


def solver() -> None:
    game = sackson.game("constellation").with_rules(rounds=1)
    times, wins = [], 0
    for seed in range(40):
        began = time.process_time()
        wins += lab.solve(game.start(seed), progress=False).value > 0
        times.append(time.process_time() - began)
    print(f"Solver, 40 boards of 15 markers: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
    print(f"  The starter wins {wins} of them")


def observe() -> None:
    """The records are 500 matches under 20 seeds each. A record holds its deals, so each is read and played in full."""
    print("Seconds of CPU for 10,000 records with the bots' 1,000 matches, and for 1,000 under one other reading")
    for game in GAMES:
        study, question = sackson.simulate(game, 500), next(iter(game.questions.values()))
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"{number}.json") for number in range(10_000)]
            for first in range(study.matches):
                data = record.data(study.match(first))
                for number in range(first, len(files), study.matches):
                    files[number].write_text(record.as_text(data | {"seed": number}), "utf-8")
            seconds, few = timed(lab.observe, folder), lab.observe(files[:1000], None)
        other = timed(partial(few.changed_by, **{question.name: [*question.readings][-1]}))
        print(f"  {game.name:24}{seconds:7.1f}{other:7.1f}", flush=True)


PARTS = {part.__name__: part for part in (scale, jobs, witnesses, solver, observe)}

if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        one_study(*sys.argv[2:])
    elif set(sys.argv[1:]) - set(PARTS):
        sys.exit(__doc__)
    else:
        for chosen in sys.argv[1:] or PARTS:
            PARTS[chosen]()
