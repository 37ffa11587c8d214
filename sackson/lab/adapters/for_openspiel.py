"""A game as OpenSpiel sees it. A return is 1 for each winner and 0 for the rest.

OpenSpiel wants chance as a list of outcomes, and a shuffle has too many. So each deal or roll is `BYTES` chance nodes
of 256 outcomes, which together seed the game's own `draw`.
"""

import json
from itertools import count
from random import Random
from typing import Any
from zlib import crc32

import pyspiel

from sackson.engine import Game, IllegalMove, State
from sackson.engine.chance import MAX_CHANCE_IN_A_ROW
from sackson.engine.game import describe
from sackson.lab.adapters.numbering import Numbering

BYTES = 4

_serial = count(1)


def adapted(game: Game) -> Any:
    """Each ruleset is registered under a name of its own, so that OpenSpiel can load it again."""
    name = f"sackson_{game.name}"
    if game.own_readings or game.changes:
        name += f"_{next(_serial) if game.own_readings else crc32(describe(game.rules).encode())}"
    kind = pyspiel.GameType
    game_type = kind(
        short_name=name,
        long_name=repr(game),
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,  # at the least, nobody sees the seed of a deal
        utility=kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=game.players,
        min_num_players=game.players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=False,
        parameter_specification={},
    )
    numbering = Numbering(game)
    info = pyspiel.GameInfo(
        num_distinct_actions=numbering.size,
        max_chance_outcomes=256,
        num_players=game.players,
        min_utility=0.0,
        max_utility=1.0,
        max_game_length=game.max_moves,
    )

    class Adapted(pyspiel.Game):  # type: ignore[misc]
        def __init__(self, params: Any = None) -> None:
            super().__init__(game_type, info, params or {})

        def new_initial_state(self) -> "_State":
            return _State(self, name)

        def __reduce__(self) -> tuple[Any, ...]:
            return adapted, (game,)

        def max_chance_nodes_in_history(self) -> int:
            return BYTES * (game.max_moves + MAX_CHANCE_IN_A_ROW)

        def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
            private = kind is None or kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
            return _Observer(recalls=kind is not None and kind.perfect_recall, private=private)

    _adapted[name] = game, numbering
    pyspiel.register_game(game_type, Adapted)
    return pyspiel.load_game(name)


_adapted: dict[str, tuple[Game, Numbering]] = {}  # a state holds only the name, so that it is cheap to clone


class _Position:
    """A state that OpenSpiel can deep-copy and pickle without its rules."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.state = self.game.state(self.game.rulings)
        self.steps: tuple[str | bytes, ...] = ()  # each move, and the seed of each step of chance
        self.seed, self.moves = b"", 0
        self.drawn: tuple[str, ...] = ()
        self.memories = ("",) * (self.game.players + 1)  # what each seat has seen, and last what is public

    @property
    def game(self) -> Game:
        return _adapted[self.name][0]

    def seen(self, state: State, viewer: int) -> str:
        seats = [viewer] if viewer < self.game.players else []
        return json.dumps(self.game.view(state, seats), separators=(",", ":"))

    def advance(self, step: str | bytes) -> None:
        state, viewers = self.state, range(len(self.memories))
        if isinstance(step, str):
            told = [step if state.seen_by(step, [viewer][: viewer < self.game.players]) else "?" for viewer in viewers]
            state.play(step)
            self.moves += 1
            state.ending = state.ending or ("move_limit" if self.moves >= self.game.max_moves else None)
        else:
            kind = state.chance or ""
            told = [kind for _ in viewers]
            state.settle(state.draw(state.rules, kind, self.drawn.count(kind), Random(step)))
            self.drawn += (kind,)
        self.steps += (step,)
        self.memories = tuple(
            f"{self.memories[viewer]}{told[viewer]}:{crc32(self.seen(state, viewer).encode()):08x} "
            for viewer in viewers
        )

    def __deepcopy__(self, memo: Any) -> "_Position":
        twin = object.__new__(_Position)
        vars(twin).update(vars(self), state=self.state.copy())
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _Position, (self.name,), (self.steps, self.seed)

    def __setstate__(self, saved: tuple[tuple[str | bytes, ...], bytes]) -> None:
        for step in saved[0]:
            self.advance(step)
        self.seed = saved[1]


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Any, name: str) -> None:
        super().__init__(game)
        self.position = _Position(name)

    def __reduce__(self) -> tuple[Any, ...]:
        """With its game, which another process has not registered."""
        return _state_after, (self.position.game, self.history())

    def current_player(self) -> int:
        state = self.position.state
        special = pyspiel.PlayerId.TERMINAL if state.ending else pyspiel.PlayerId.CHANCE
        return int(special) if state.ending or state.chance else state.to_move

    def is_terminal(self) -> bool:
        return self.position.state.ending is not None

    def returns(self) -> list[float]:
        state = self.position.state
        winners = state.winners() if state.ending else []
        return [float(seat in winners) for seat in range(len(state.scores))]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(byte, 1 / 256) for byte in range(256)]

    def _legal_actions(self, player: int) -> list[int]:
        return _adapted[self.position.name][1].actions(self.position.state.legal_moves())

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"byte {action}"
        state = self.position.state
        return _adapted[self.position.name][1].move(action, [] if state.chance or state.ending else state.legal_moves())

    def _apply_action(self, action: int) -> None:
        position = self.position
        if position.state.chance:
            position.seed += bytes([action])
            if len(position.seed) == BYTES:
                seed, position.seed = position.seed, b""
                position.advance(seed)
            return
        move = self._action_to_string(position.state.to_move, action)
        if move not in position.state.legal_moves():
            raise IllegalMove(f"{move!r} is not legal. {position.state.refusal(move)}")
        position.advance(move)

    def __str__(self) -> str:
        position = self.position
        return " ".join(
            step if isinstance(step, str) else f"<{step.hex()}>" for step in (*position.steps, position.seed)
        )


def _state_after(game: Game, actions: list[int]) -> Any:
    state = adapted(game).new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


class _Observer:
    """A seat's view as JSON. With perfect recall, each step that it saw comes first, with a checksum of its view."""

    def __init__(self, *, recalls: bool, private: bool) -> None:
        self._recalls, self._private = recalls, private
        self.tensor, self.dict = None, dict[str, Any]()

    def set_from(self, state: _State, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: _State, player: int) -> str:
        position = state.position
        viewer = player if self._private else position.game.players
        view = position.seen(position.state, viewer) if position.steps else f"seat {viewer}, before the deal"
        return position.memories[viewer] * self._recalls + view
