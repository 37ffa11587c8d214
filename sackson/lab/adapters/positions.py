"""A position with chance as choices from a list, and with all that each seat has seen, as OpenSpiel wants it."""

import json
from collections.abc import Sequence
from copy import deepcopy
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from sackson.engine import Game, Match, View
from sackson.engine.chance import MAX_CHANCE_IN_A_ROW, chance_generator
from sackson.lab.adapters.numbering import Numbering

BYTES = 4


class Terms(NamedTuple):
    """How a game is offered. Each of `deals` gives all the chance of a match. With none, chance is free."""

    game: Game
    deals: Sequence[Match]
    constant_sum: bool


class Imagined(NamedTuple):
    """A step that deals afresh all that the mover cannot see."""

    seed: int


Step = str | bytes | int | Imagined
"""A move; the seed of a step of free chance; which of the deals is played; or that."""

offered: dict[str, tuple[Terms, Numbering]] = {}  # a position holds only the name, so that it is cheap to clone


class Position:
    """It can be deep-copied and pickled without its rules."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.state = self.game.state(self.game.rulings)
        self.steps: tuple[Step, ...] = ()
        self.seed, self.moves, self.deal = b"", 0, 0
        self.drawn: tuple[str, ...] = ()
        self.memories = ("",) * (self.game.players + 1)  # what each seat has seen, and last what is public
        if len(self.terms.deals) == 1:
            self._follow_the_deal()

    @property
    def terms(self) -> Terms:
        return offered[self.name][0]

    @property
    def game(self) -> Game:
        return self.terms.game

    def view(self, viewer: int) -> View:
        return self.game.view(self.state, self._seats(viewer))

    def seen(self, viewer: int) -> str:
        return json.dumps(self.view(viewer), separators=(",", ":"))

    def choose(self, outcome: int) -> None:
        """One outcome of a chance node."""
        if self.terms.deals:
            self.advance(outcome)
        elif len(seed := self.seed + bytes([outcome])) < BYTES:
            self.seed = seed
        else:
            self.seed = b""
            self.advance(seed)

    def advance(self, step: Step) -> None:
        state = self.state
        if isinstance(step, str):
            told = [step if state.seen_by(step, self._seats(viewer)) else "?" for viewer in range(len(self.memories))]
            state.play(step)
            self.moves += 1
            state.ending = state.ending or ("move_limit" if self.moves >= self.game.max_moves else None)
            self._remember(told)
        elif isinstance(step, bytes):
            kind = state.chance or ""
            self._settle(kind, state.draw(state.rules, kind, self.drawn.count(kind), Random(step)))
        elif isinstance(step, Imagined):
            self._imagine(Random(step.seed))
        else:
            self.deal = step
        self.steps += (step,)
        if self.terms.deals:
            self._follow_the_deal()

    def _follow_the_deal(self) -> None:
        state, match = self.state, self.terms.deals[self.deal]
        for _ in range(MAX_CHANCE_IN_A_ROW):
            if state.ending or not (kind := state.chance):
                return
            given, number = match._chance.get(kind, ()), self.drawn.count(kind)
            if number < len(given):
                self._settle(kind, deepcopy(given[number]))
            else:
                self._settle(
                    kind, state.draw(state.rules, kind, number, chance_generator(match.seed, kind, number, state))
                )
        state.ending = state.ending or ("move_limit" if state.chance else None)

    def _settle(self, kind: str, outcome: Any) -> None:
        self.state.settle(outcome)
        self.drawn += (kind,)
        self._remember([kind] * len(self.memories))

    def _imagine(self, rng: Random) -> None:
        """The others remember only what was public, since the rest belongs to a world that is not this one."""
        seat, public = self.state.to_move, self.memories[-1]
        if self.state.has_secrets():
            self.state = self.game.state.imagine(self.game.rulings, self.view(seat), rng)
            self.memories = tuple(own if viewer == seat else public for viewer, own in enumerate(self.memories))
        self.deal = rng.randrange(len(self.terms.deals) or 1)

    def _remember(self, told: Sequence[str]) -> None:
        self.memories = tuple(
            f"{memory}{told[viewer]}:{crc32(self.seen(viewer).encode()):08x} "
            for viewer, memory in enumerate(self.memories)
        )

    def _seats(self, viewer: int) -> list[int]:
        return [viewer] if viewer < self.game.players else []

    def __deepcopy__(self, memo: Any) -> "Position":
        twin = object.__new__(Position)
        vars(twin).update(vars(self), state=self.state.copy())
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self.name,), (self.steps, self.seed)

    def __setstate__(self, saved: tuple[tuple[Step, ...], bytes]) -> None:
        for step in saved[0]:
            self.advance(step)
        self.seed = saved[1]

    def __str__(self) -> str:
        return " ".join(
            step if isinstance(step, str) else f"<{step.hex() if isinstance(step, bytes) else step}>"
            for step in (*self.steps, self.seed)
        )
