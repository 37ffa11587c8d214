"""Playing one match of a study as quickly as the rules allow."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import NamedTuple

from sackson.engine import Game, Match, Measure, State
from sackson.engine.chance import Generator, dealer
from sackson.engine.match import Witness
from sackson.engine.state import SETUP, playout
from sackson.engine.telling import series
from sackson.engine.watchdog import PATIENCE, Watchdog
from sackson.lab.bots import Player, is_ours, random_bot, watched
from sackson.lab.outcomes import Judge, Outcome, measure_all, unpacked

MAX_MATCHES = 10**6
MAX_SEED = 10**9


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
    def _judge(self) -> Judge:
        return Judge(self.game.sides)

    @cached_property
    def own_bots(self) -> list[str]:
        """The names of those that are a reader's own, and so may not do the same thing twice."""
        return [*dict.fromkeys(each.name for players in self.seatings for each in players if not is_ours(each.bot))]

    @property
    def rivals(self) -> list[str]:
        """The bot that takes each side in turn and the one that it plays against, if it is such a study."""
        return [self.seatings[0][side[0]].name for side in self.game.sides[:2]] if len(self.seatings) > 1 else []

    @property
    def bots(self) -> str:
        if self.rivals:
            return " against ".join(self.rivals)
        names = [each.name for each in self.seatings[0]]
        return names[0] if len(set(names)) == 1 else series(names)

    def match_seed(self, number: int) -> int:
        return self.seed * 10 * MAX_MATCHES + self.first + number

    def outcomes(self, numbers: range) -> list[Outcome]:
        with watched(self.patience) as dog:
            return [self._played(number, dog)[0] for number in numbers]

    def match(self, number: int, kept: bytes = b"") -> Match:
        with watched(self.patience) as dog:
            return self._replayed(number, unpacked(kept) if kept else self._played(number, dog)[1])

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
        state = game.state(game.rulings)
        drawn: dict[str, int] = {}
        settle = dealer(state, seed, drawn)
        dog.beats += 1
        if self._all_random:
            played = state._play_at_random(rng.random, settle, game.max_moves)
        else:
            played = playout(state, partial(self._choice, players, state, rng, dog), settle, game.max_moves)
        state.ending = state.ending or "move_limit"
        measured = measure_all(self.measures, self._replayed(number, played[0])) if self.measures else ()
        return self._judge.outcome(state, played, drawn.get(SETUP, 0), measured, bool(self.own_bots)), played[0]


class Example(NamedTuple):
    """Where a match of a study can be had again, and any other rules to see it under."""

    plan: Plan
    number: int
    other: Game | None = None
    kept: bytes = b""

    def match(self) -> Match:
        match = self.plan.match(self.number, self.kept)
        match.title = f"Match {self.number} of a study: {self.plan.bots} bots, seed {self.plan.seed}"
        return Witness(match, self.other) if self.other else match
