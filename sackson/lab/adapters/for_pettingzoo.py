"""A game as a PettingZoo environment. At the end the reward is 1 for each winner and 0 for the rest."""

import json
from random import Random
from typing import Any

import numpy
from gymnasium import spaces
from pettingzoo import AECEnv

from sackson.engine import Game
from sackson.engine.errors import unknown
from sackson.lab.adapters.numbering import Numbering

OBSERVATION_BYTES = 32_768


class Environment(AECEnv):  # type: ignore[misc]
    """An observation is the seat's view as JSON, in bytes padded with zeros. `match` is the match in play."""

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise unknown("a render mode", render_mode, ["ansi"])
        self.metadata = {"name": f"sackson_{game.name}_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        self.game, self.render_mode = game, render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._numbering, self._seeds = Numbering(game), Random()
        size = self._numbering.size
        self.action_spaces = {agent: spaces.Discrete(size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, (OBSERVATION_BYTES,), numpy.uint8),
                action_mask=spaces.Box(0, 1, (size,), numpy.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        if seed is not None:
            self._seeds.seed(seed)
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
        view = json.dumps(self.match.view(seat), separators=(",", ":")).encode()
        if len(view) > OBSERVATION_BYTES:
            raise ValueError(f"A view of {len(view):,} bytes is over the limit of {OBSERVATION_BYTES:,}.")
        mask = numpy.zeros(self._numbering.size, numpy.int8)
        if seat == self.match.to_move:
            mask[self._numbering.actions(self.match.legal_moves())] = 1
        observation = numpy.frombuffer(bytearray(view.ljust(OBSERVATION_BYTES, b"\0")), numpy.uint8)
        return {"observation": observation, "action_mask": mask}

    def render(self) -> str | None:
        return repr(self.match) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
