"""The examples of a doubt that gives none: cases that arise when its table is played at random."""

from contextlib import suppress
from copy import deepcopy
from random import Random
from typing import Any

from sackson.engine import Game, Question

MOST, MATCHES, MOVES = 4, 4, 150


class Asked(Question):
    """`game` is set once there is one. Nothing is played until the examples are wanted."""

    game: Game | None = None
    _examples: tuple[Any, ...] | None

    def _stands_in(self, game: Game) -> None:
        self.game = self.game or game

    def __getstate__(self) -> dict[str, Any]:
        """Its game holds it in turn, and a pickled ring of the two could be opened from the wrong end."""
        return vars(self) | {"game": None}

    @property
    def examples(self) -> tuple[Any, ...]:
        if self._examples is None:
            self._examples = self._met(self.game.with_defaults()) if self.game and "rng" not in self.arguments else ()
        return self._examples

    @examples.setter
    def examples(self, given: tuple[Any, ...]) -> None:
        self._examples = given or None

    def _met(self, game: Game) -> tuple[Any, ...]:
        cases: dict[str, tuple[Any, ...]] = {}
        ruling = getattr(game.rulings, self.name)

        def noting(*arguments: Any) -> Any:
            cases.setdefault(repr(arguments), deepcopy(arguments))
            return ruling(*arguments)

        watched = game.with_rules()
        setattr(watched.rulings, self.name, noting)
        with suppress(Exception):  # a game that cannot be played will say why when it is
            for seed in range(MATCHES):
                match, rng = watched.start(seed), Random(seed)
                while match.to_move is not None and len(match.moves) < MOVES and len(cases) < MOST:
                    match.play(rng.choice(match.legal_moves()))
                    match.view(0)
        return tuple(cases.values())[:MOST]
