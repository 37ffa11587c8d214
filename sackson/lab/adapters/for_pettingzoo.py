"""A game as a PettingZoo environment. At the end the reward is 1 for each winner and 0 for the rest."""

import json
from random import Random
from typing import Any

import numpy
from gymnasium import spaces
from pettingzoo import AECEnv

from sackson.engine import Game, View
from sackson.engine.errors import unknown, whole_number
from sackson.engine.match import MAX_SEED
from sackson.lab.adapters.encoding import encoder
from sackson.lab.adapters.numbering import Numbering

OBSERVATION_BYTES = 32_768
LARGEST = 1e30  # a score has no bound, but a space with none is frowned on


class Environment(AECEnv):  # type: ignore[misc]
    """An observation is the seat's view as a tensor, or as JSON in bytes padded with zeros. `match` is in play."""

    def __init__(self, game: Game, render_mode: str | None, tensors: bool) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise unknown("a render mode", render_mode, ["ansi"])
        self.metadata = {"name": f"sackson_{game.name}_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        self.game, self.render_mode = game, render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._numbering, self._seeds = Numbering(game), Random()
        self._tensors = tensors
        size = self._numbering.size
        self.action_spaces = {agent: spaces.Discrete(size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._box(),
                action_mask=spaces.Box(0, 1, (size,), numpy.int8),
            )
            for agent in self.possible_agents
        }

    def _box(self) -> Any:
        if self._tensors:
            return spaces.Box(-LARGEST, LARGEST, (encoder(self.game).size,), numpy.float32)
        return spaces.Box(0, 255, (OBSERVATION_BYTES,), numpy.uint8)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        if seed is not None:
            self._seeds.seed(seed := whole_number("The seed", seed, -MAX_SEED, MAX_SEED))
        self.match = self.game.start(self._seeds.getrandbits(48) if seed is None else seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self._follow_the_match()

    def step(self, action: Any) -> None:
        if self.match.ending:
            self._was_dead_step(action)
        else:
            self.match.play(self._numbering.move(int(action), self.match.legal_moves()))
            self._follow_the_match()

    def _follow_the_match(self) -> None:
        match = self.match
        self.rewards = {agent: float(seat in match.winners) for seat, agent in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, match.ending in ("finished", "blocked"))
        self.truncations = dict.fromkeys(self.agents, match.ending == "move_limit")
        self.agent_selection = self.agents[match.to_move or 0]
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = numpy.zeros(self._numbering.size, numpy.int8)
        if seat == self.match.to_move:
            mask[self._numbering.actions(self.match.legal_moves())] = 1
        return {"observation": self._encoded(self.match.view(seat)), "action_mask": mask}

    def _encoded(self, view: View) -> Any:
        if self._tensors:
            return numpy.array(encoder(self.game)(view), numpy.float32)
        text = json.dumps(view, separators=(",", ":")).encode()
        if len(text) > OBSERVATION_BYTES:
            raise ValueError(f"A view of {len(text):,} bytes is over the limit of {OBSERVATION_BYTES:,}.")
        return numpy.frombuffer(bytearray(text.ljust(OBSERVATION_BYTES, b"\0")), numpy.uint8)

    def render(self) -> str | None:
        return repr(self.match) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
