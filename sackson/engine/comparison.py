"""One match under two rulesets, and the first move at which they part."""

from typing import Any

from sackson.engine.errors import IllegalMove, brief
from sackson.engine.game import Game
from sackson.engine.match import Match
from sackson.engine.state import State


def differences(old: State, new: State) -> list[str]:
    """Which of the position, scores, turn, winners and ending differ."""
    return [name for name, was, now in zip(_NAMES, _facts(old), _facts(new), strict=True) if was != now]


_NAMES = ("position", "scores", "turn", "winners", "ending")


def _facts(state: State) -> tuple[Any, ...]:
    turn = None if state.ending or state.chance else state.to_move
    return state.position(), state.scores, turn, state.winners() if state.ending else [], state.ending


class Replay(Match):
    """A match's set-ups and moves under other rules, up to the first move that they forbid.

    `diverges_at` is the index of the first move that differs, 0 if the starting positions do, or None.
    `differs_in` says how: "start", "legality", or some of "position", "scores", "turn", "winners", "ending".
    `refusal` gives the rule that stopped the replay, if one did.
    """

    def __init__(self, original: Match, game: Game) -> None:
        if not isinstance(game, Game):
            raise ValueError(f"{brief(game)} is not a game. Make one with match.game.with_rules(...).")
        if game.name != original.game.name:
            raise ValueError(f"A match of {original.game.name} cannot be replayed as {game.name}.")
        super().__init__(game, original.seed, _fitting(original, game))
        old = original.after(0)
        self.differs_in = ["start"] if differences(old._state, self._state) else []
        self.diverges_at = 0 if self.differs_in else None
        self.refusal = ""
        for index, move in enumerate(original.moves):
            try:
                self.play(move)
            except IllegalMove as error:
                self.refusal = str(error)
                self._part(index, ["legality"])
                break
            if self.diverges_at is None:
                old._advance(move)
                self._part(index, differences(old._state, self._state))
        if self.diverges_at is None:
            self.title, self.comments = original.title, dict(original.comments)

    def _part(self, index: int, differs_in: list[str]) -> None:
        if differs_in and self.diverges_at is None:
            self.diverges_at, self.differs_in = index, differs_in


class Witness(Match):
    """A match that is to be seen under the rules `other` as well. The explorer opens it with both outcomes."""

    def __init__(self, match: Match, other: Game) -> None:
        vars(self).update(vars(match.copy()))
        self.other = other


def _fitting(match: Match, game: Game) -> dict[str, list[Any]]:
    """The outcomes of chance, up to the first that the new rules cannot use. The seed gives the rest."""
    kept: dict[str, list[Any]] = {}
    for kind, outcomes in match.chance.items():
        kept[kind] = []
        for outcome in outcomes:
            try:
                kept[kind].append(game.state.checked(game.rulings, kind, outcome))
            except ValueError:
                break
    return kept
