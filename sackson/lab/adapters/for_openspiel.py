"""A game as OpenSpiel sees it.

OpenSpiel wants chance as a list of outcomes, and a shuffle has too many. So each deal or roll is `BYTES` chance nodes
of 256 outcomes, which together seed the game's own `draw`. With `deals`, one node at the start chooses among those.
"""

import json
from collections.abc import Callable
from copy import deepcopy
from itertools import count
from math import prod
from typing import Any
from zlib import crc32

import numpy
import pyspiel

from sackson.engine import Game, IllegalMove
from sackson.engine.chance import MAX_CHANCE_IN_A_ROW
from sackson.engine.errors import whole_number
from sackson.engine.game import describe
from sackson.lab.adapters.encoding import encoder
from sackson.lab.adapters.numbering import Numbering
from sackson.lab.adapters.positions import BYTES, Imagined, Position, Step, Terms, offered

_serial = count(1)


def _name(terms: Terms) -> str:
    """Each way of offering a game is registered under a name of its own, so that OpenSpiel can load it again."""
    game, name = terms.game, f"sackson_{terms.game.name}"
    if game.own_readings or game.changes:
        name += f"_{next(_serial) if game.own_readings else crc32(describe(game.rules).encode())}"
    if terms.deals:
        name += f"_deals_{crc32(json.dumps([(deal.seed, deal.chance) for deal in terms.deals]).encode())}"
    return name + "_constant_sum" * terms.constant_sum


def adapted(terms: Terms) -> Any:
    (game, deals, constant_sum), name = terms, _name(terms)
    kind = pyspiel.GameType
    game_type = kind(
        short_name=name,
        long_name=repr(game),
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.DETERMINISTIC if len(deals) == 1 else kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,  # at the least, nobody sees the seed of a deal
        utility=kind.Utility.CONSTANT_SUM if constant_sum else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=game.players,
        min_num_players=game.players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={},
    )
    numbering = Numbering(game)
    info = pyspiel.GameInfo(
        num_distinct_actions=numbering.size,
        max_chance_outcomes=0 if len(deals) == 1 else len(deals) or 256,
        num_players=game.players,
        min_utility=0.0,
        max_utility=1.0,
        utility_sum=1.0 if constant_sum else None,
        max_game_length=game.max_moves,
    )

    class Adapted(pyspiel.Game):  # type: ignore[misc]
        def __init__(self, params: Any = None) -> None:
            super().__init__(game_type, info, params or {})

        def new_initial_state(self) -> "_State":
            return _State(self, name)

        def __reduce__(self) -> tuple[Any, ...]:
            return adapted, (terms,)

        def max_chance_nodes_in_history(self) -> int:
            return int(len(deals) > 1) if deals else BYTES * (game.max_moves + MAX_CHANCE_IN_A_ROW)

        def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
            private = kind is None or kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
            return _Observer(game, recalls=kind is not None and kind.perfect_recall, private=private)

    offered[name] = terms, numbering
    pyspiel.register_game(game_type, Adapted)
    return pyspiel.load_game(name)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Any, name: str) -> None:
        super().__init__(game)
        self.position = Position(name)

    def __reduce__(self) -> tuple[Any, ...]:
        """With its game, which another process has not registered."""
        steps = self.position.steps
        imagined = max((n for n, step in enumerate(steps, 1) if isinstance(step, Imagined)), default=0)
        return _state_after, (self.position.terms, steps[:imagined], self.history())

    def current_player(self) -> int:
        state = self.position.state
        special = pyspiel.PlayerId.TERMINAL if state.ending else pyspiel.PlayerId.CHANCE
        return int(special) if state.ending or state.chance else state.to_move

    def is_terminal(self) -> bool:
        return self.position.state.ending is not None

    def returns(self) -> list[float]:
        """1 for each winner. For a constant sum the winners share 1, or everyone does if nobody won."""
        state, seats = self.position.state, range(self.position.game.players)
        winners = state.winners() if state.ending else []
        if state.ending and self.position.terms.constant_sum:
            return [(seat in (winners or seats)) / len(winners or seats) for seat in seats]
        return [float(seat in winners) for seat in seats]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = len(self.position.terms.deals) or 256
        return [(outcome, 1 / outcomes) for outcome in range(outcomes)]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """A state that the mover cannot tell from this one. Its history begins here."""
        if player != self.current_player() or player < 0:
            raise ValueError(f"Only the seat to move can be given a resampled state, and {player} is not to move.")
        twin: _State = self.get_game().new_initial_state()
        twin.position = deepcopy(self.position)
        twin.position.advance(Imagined(int(sampler() * 2**53)))
        return twin

    def _legal_actions(self, player: int) -> list[int]:
        return offered[self.position.name][1].actions(self.position.state.legal_moves())

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"{'deal' if self.position.terms.deals else 'byte'} {action}"
        state = self.position.state
        return offered[self.position.name][1].move(action, [] if state.chance or state.ending else state.legal_moves())

    def _apply_action(self, action: int) -> None:
        position = self.position
        if position.state.chance:
            position.choose(whole_number("The outcome of chance", action, 0, (len(position.terms.deals) or 256) - 1))
            return
        move = self._action_to_string(position.state.to_move, action)
        if move not in position.state.legal_moves():
            raise IllegalMove(f"{move!r} is not legal. {position.state.refusal(move)}")
        position.advance(move)

    def __str__(self) -> str:
        return str(self.position)


def _state_after(terms: Terms, steps: tuple[Step, ...], actions: list[int]) -> Any:
    state = adapted(terms).new_initial_state()
    for step in steps:
        state.position.advance(step)
    for action in actions:
        state.apply_action(action)
    return state


class _Observer:
    """A seat's view, as JSON and as a tensor, whose blocks `dict` names.

    With perfect recall there is no tensor, and each step that the seat saw comes first, with a checksum of its view.
    """

    def __init__(self, game: Game, *, recalls: bool, private: bool) -> None:
        self._recalls, self._private = recalls, private
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}
        if not recalls:
            self._encode = encode = encoder(game)
            self.tensor = numpy.zeros(encode.size, numpy.float32)
            for key, shape in encode.shapes.items():
                self.dict[key] = self.tensor[encode.starts[key] :][: prod(shape)].reshape(shape)

    def set_from(self, state: _State, player: int) -> None:
        """Before the deal it is all zeros."""
        position = state.position
        if self.tensor is not None:
            self.tensor[:] = self._encode(position.view(self._viewer(position, player))) if position.drawn else 0

    def string_from(self, state: _State, player: int) -> str:
        position = state.position
        viewer = self._viewer(position, player)
        view = position.seen(viewer) if position.drawn else f"seat {viewer}, before the deal"
        return position.memories[viewer] * self._recalls + view

    def _viewer(self, position: Position, player: int) -> int:
        return player if self._private else position.game.players
