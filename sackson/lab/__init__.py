"""The design lab: bots, witnesses, studies and the solver. docs/lab.md describes it."""

from sackson.lab.bots import play_out
from sackson.lab.comparisons import compare
from sackson.lab.mcts import MCTS
from sackson.lab.observations import observe
from sackson.lab.rankings import rank
from sackson.lab.solver import solve
from sackson.lab.studies import simulate
from sackson.lab.sweeps import sweep
from sackson.lab.targets import search
from sackson.lab.verdicts import examine
from sackson.lab.witnesses import where, witness

__all__ = [
    "MCTS",
    "compare",
    "examine",
    "observe",
    "play_out",
    "rank",
    "search",
    "simulate",
    "solve",
    "sweep",
    "where",
    "witness",
]
