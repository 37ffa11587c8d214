"""Information-set Monte Carlo tree search: one tree of moves, grown over positions that fit the bot's view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from sackson.engine import Game, State, View
from sackson.engine.errors import whole_number
from sackson.engine.state import SETUP

HORIZON = 400  # the most steps in one playout
EXPLORATION = 0.6
PASS = "pass"
PRICING_EFFORT = 2000  # of a search for what a move costs
WORLDS = 8  # in which each bid is tried
MAX_BIDS = 12  # that are tried, from the lowest


class Node:
    """A move, and how it has gone for the seat that made it. `offered` counts the times that it was legal."""

    __slots__ = ("children", "offered", "seat", "total", "visits")

    def __init__(self, seat: int) -> None:
        self.seat, self.visits, self.offered, self.total = seat, 0, 1, 0.0
        self.children: dict[tuple[int, str], Node] = {}


@dataclass(frozen=True)
class MCTS:
    """A bot that looks to the end of the round or deal. `effort` is how many steps it imagines for each move."""

    effort: int = 10_000

    def __post_init__(self) -> None:
        whole_number("The effort", self.effort, 1, 10**8)

    def __repr__(self) -> str:
        return f"mcts({self.effort})"

    def __call__(self, game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
        if len(moves) == 1:
            return moves[0]
        seat, root, steps, spread = view["to_move"], Node(0), 0, 1e-9
        sides, imagine = game.sides, game.state._imaginer(game.rulings, view)
        while steps < self.effort:
            state = imagine(rng)
            if not root.visits:
                before = _leads(sides, state)
            path = _descend(root, state, rng, spread)
            steps += 4 + len(path) + _play_on(state, rng)  # imagining a position costs a few steps
            gains = [now - then for now, then in zip(_leads(sides, state), before, strict=True)]
            if state.ending:
                gains = _with_the_win(gains, state.winners())
            root.visits += 1
            spread += (abs(gains[seat]) - spread) / root.visits
            for node in path:
                node.visits += 1
                node.total += gains[node.seat]
        tried = {move: node for (_, move), node in root.children.items()}
        return max(tried, key=lambda move: (tried[move].visits, tried[move].total))


def _descend(node: Node, state: State, rng: Random, spread: float) -> list[Node]:
    """Follow the tree while it knows every legal move, and then add one."""
    path: list[Node] = []
    reach = 2 * EXPLORATION * spread
    while not state.ending and not state.chance:
        seat, children = state.to_move, node.children
        best, best_move, best_value, untried = node, "", -math.inf, []
        for move in state.legal_moves():
            child = children.get((seat, move))
            if child is None:
                untried.append(move)
                continue
            child.offered += 1
            value = child.total / child.visits + reach * math.sqrt(math.log(child.offered) / child.visits)
            if value > best_value:
                best, best_move, best_value = child, move, value
        if untried:
            best_move = rng.choice(untried)
            best = children[seat, best_move] = Node(seat)
        state.play(best_move)
        path.append(node := best)
        if untried:
            break
    return path


def best_buy(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """The bid, or the pass, that turns out best if nobody bids again. Of equals it takes the cheapest.

    Bidding on at random would waste so much money that no price seemed to matter.
    """
    seat, totals = view["to_move"], dict.fromkeys([PASS, *moves[:MAX_BIDS]], 0.0)
    for _ in range(WORLDS):
        world, luck = game.state.imagine(game.rulings, view, rng), rng.random()
        for move in totals:
            state = world.copy()
            state.play(move)
            _play_on(state, Random(luck), passing=True)
            leads = _leads(game.sides, state)
            totals[move] += _with_the_win(leads, state.winners() if state.ending else [])[seat]
        if len(set(totals.values())) == 1:  # as in a race that nobody finishes unless he goes on buying
            return MCTS(PRICING_EFFORT)(game, view, moves, rng)
    return max(totals, key=totals.__getitem__)


def _play_on(state: State, rng: Random, passing: bool = False) -> int:
    """Play at random to the end of the round or deal, and count the steps. `passing` makes no bid that it need not."""
    random = rng.random
    for steps in range(HORIZON):
        if state.ending or state.chance == SETUP:
            return steps
        if state.chance:
            state.settle(state.draw(state.rules, state.chance, steps, rng))
        else:
            moves = state.legal_moves()
            passes = passing and PASS in moves and state.has_prices()
            state.play(PASS if passes else moves[int(random() * len(moves))])
    return HORIZON


def _leads(sides: Sequence[Sequence[int]], state: State) -> list[float]:
    """For each seat, how far its side stands ahead of the best other side."""
    outlook = state.outlook()
    standings = [outlook[side[0]] for side in sides]
    leads = [0.0] * len(outlook)
    for index, side in enumerate(sides):
        lead = standings[index] - max(standings[:index] + standings[index + 1 :], default=0)
        for seat in side:
            leads[seat] = lead
    return leads


def _with_the_win(gains: list[float], winners: list[int]) -> list[float]:
    """Winning is worth a little more than the points that bring it, and is all that counts in a game with none."""
    return [gain + (1 if seat in winners else -1) for seat, gain in enumerate(gains)] if winners else gains
