"""Playing one match of a study as quickly as the rules allow, and keeping what its figures need."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from numbers import Real
from operator import ne
from random import Random
from typing import NamedTuple
from zlib import crc32

from sackson.engine import Game, Match, Measure, State
from sackson.engine.chance import Generator, dealer
from sackson.engine.errors import brief
from sackson.engine.match import Witness
from sackson.engine.state import SETUP, playout
from sackson.engine.telling import series
from sackson.engine.watchdog import PATIENCE, Watchdog, watching
from sackson.lab.bots import Player, random_bot

MAX_MATCHES = 10**6
MAX_SEED = 10**9


class Outcome(NamedTuple):
    moves: int
    turns: int
    rounds: int
    choices: int
    ending: str
    winners: tuple[int, ...]
    margin: float
    lead_changes: int
    comeback: bool
    trace: int  # a checksum of the moves and the scores along the way
    measured: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Plan:
    """What decides every match of a study. The deals depend on the seed alone, and the bots' luck on `luck` too.

    Match n is played by `seatings[n % len(seatings)]`. `first` is the number of the first match, so that a later
    study can have fresh deals.
    """

    game: Game
    seatings: tuple[tuple[Player, ...], ...]
    seed: int
    luck: int = 0
    first: int = 0
    measures: tuple[Measure, ...] = ()
    patience: float = PATIENCE

    @cached_property
    def _all_random(self) -> bool:
        return all(player.bot is random_bot for players in self.seatings for player in players)

    @cached_property
    def _side_sizes(self) -> dict[int, int]:
        return {seat: len(side) for side in self.game.sides for seat in side}

    @property
    def bots(self) -> str:
        if len(self.seatings) > 1:
            return " against ".join(self.seatings[0][side[0]].name for side in self.game.sides[:2])
        names = [each.name for each in self.seatings[0]]
        return names[0] if len(set(names)) == 1 else series(names)

    def match_seed(self, number: int) -> int:
        return self.seed * 10 * MAX_MATCHES + self.first + number

    def outcomes(self, numbers: range) -> list[Outcome]:
        with watching(self.patience) as dog:
            return [self._played(number, dog)[0] for number in numbers]

    def match(self, number: int) -> Match:
        with watching(self.patience) as dog:
            return self._replayed(number, self._played(number, dog)[1])

    def _replayed(self, number: int, moves: Sequence[str]) -> Match:
        match = self.game.start(self.match_seed(number))
        for move in moves:
            match.play(move)
        return match

    def _choice(self, players: Sequence[Player], state: State, rng: Random, dog: Watchdog, legal: Sequence[str]) -> str:
        return players[state.to_move].move(self.game, self.game.view(state, (state.to_move,)), legal, rng, dog)

    def _played(self, number: int, dog: Watchdog) -> tuple[Outcome, list[str]]:
        game, seed, players = self.game, self.match_seed(number), self.seatings[number % len(self.seatings)]
        rng = Generator(f"{seed}/luck/{self.luck}")
        state, sides = game.state(game.rulings), game.sides
        drawn: dict[str, int] = {}
        settle = dealer(state, seed, drawn)
        dog.beats += 1
        if self._all_random:
            moves, standings, choices = state._play_at_random(rng.random, settle, game.max_moves)
        else:
            moves, standings, choices = playout(
                state, partial(self._choice, players, state, rng, dog), settle, game.max_moves
            )
        ending = state.ending = state.ending or "move_limit"

        winners, final = tuple(state.winners()), sorted([state.scores[side[0]] for side in sides])
        halfway = standings[(len(standings) - 1) // 2] if standings else state.scores
        outcome = Outcome(
            len(moves),
            len(standings),
            drawn.get(SETUP, 0),
            choices,
            ending,
            winners,
            final[-1] - final[-2] if len(final) > 1 else 0,
            _lead_changes(standings, self._side_sizes),
            bool(winners) and max([halfway[seat] for seat in winners]) < max(halfway),
            hash((crc32(" ".join(moves).encode()), *halfway, *state.scores, winners)),  # numbers hash alike anywhere
            _measured(self.measures, self._replayed(number, moves)) if self.measures else (),
        )
        return outcome, moves


class Example(NamedTuple):
    """Where a match of a study can be had again, and any other rules to see it under."""

    plan: Plan
    number: int
    other: Game | None = None

    def match(self) -> Match:
        match = self.plan.match(self.number)
        match.title = f"Match {self.number} of a study: {self.plan.bots} bots, seed {self.plan.seed}"
        return Witness(match, self.other) if self.other else match


def _lead_changes(standings: list[list[float]], sizes: dict[int, int]) -> int:
    """How often one side took the sole lead from another. `sizes` has the size of each seat's side."""
    if len(sizes) == 2 == sum(sizes.values()):  # two seats, which is the common case, need only be compared
        leads = [one > other for one, other in standings if one != other]
        return sum(map(ne, leads, leads[1:]))
    changes, leader = 0, None
    for scores, best in zip(standings, map(max, standings), strict=True):
        if leader is None or scores[leader] < best:
            ahead = scores.index(best)
            if scores.count(best) == sizes[ahead]:  # partners share a score
                changes += leader is not None
                leader = ahead
    return changes


def _measured(measures: Sequence[Measure], match: Match) -> tuple[tuple[float, float], ...]:
    pairs = []
    for measure in measures:
        value = measure.of(match)
        pair = (0, 0) if value is None else value if isinstance(value, tuple) else (value, 1)
        if len(pair) != 2 or not all(isinstance(part, Real) and abs(part) < 1e100 for part in pair):
            raise ValueError(f"The measure {measure.name} gave {brief(value)}, not a number, a pair of them or None.")
        pairs.append((float(pair[0]), float(pair[1])))
    return tuple(pairs)
