"""Moves as integers, which both libraries want."""

from collections.abc import Sequence

from sackson.engine import Game

UNLISTED = 256


class Numbering:
    """By a game's `all_moves`. If it lists none, an action is a place in the list of legal moves."""

    def __init__(self, game: Game) -> None:
        self._moves = game.state.all_moves(game.rulings)
        self._numbers = {move: number for number, move in enumerate(self._moves or ())}
        self.size = len(self._numbers) or UNLISTED

    def actions(self, legal: Sequence[str]) -> list[int]:
        if self._moves:
            return sorted(self._numbers[move] for move in legal)
        if len(legal) > UNLISTED:
            raise ValueError(f"A game with more than {UNLISTED} legal moves at once must give `all_moves`.")
        return list(range(len(legal)))

    def move(self, action: int, legal: Sequence[str]) -> str:
        moves = self._moves or legal
        return moves[action] if 0 <= action < len(moves) else f"action {action}"
