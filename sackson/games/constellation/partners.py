"""Sackson's partnership version: only what differs from CONSTELLATION."""

from collections.abc import Callable, Collection
from random import Random

from sackson.engine import Rules, View
from sackson.games.constellation import board
from sackson.games.constellation.rules import Constellation

SEATS = range(4)


def regions(is_his: Callable[[int, int], bool]) -> list[list[str]]:
    """For each seat, the squares that a reading gives him."""
    return [[square for square in board.squares(8) if is_his(*board.seen_from(seat, square))] for seat in SEATS]


def halves(rules: Rules) -> list[frozenset[str]]:
    return [frozenset(squares) for squares in regions(rules.half)]


def quadrants(rules: Rules) -> list[list[str]]:
    return regions(rules.quadrants)


class Partners(Constellation):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.halves = rules.table(halves)

    @classmethod
    def board_size(cls, rules: Rules) -> int:
        return 8

    @classmethod
    def check_rules(cls, rules: Rules) -> None:
        """Whether the markers fit depends on a reading, so `draw` finds out."""

    # "Each player places 5 mankers in the quadrant near him at random."

    @classmethod
    def draw(cls, rules: Rules, kind: str, number: int, rng: Random) -> list[str]:
        placed: set[str] = set()
        for quadrant in rules.table(quadrants):
            free = quadrant if placed.isdisjoint(quadrant) else [square for square in quadrant if square not in placed]
            if len(free) < rules.markers_each:
                raise ValueError(f"{rules.markers_each} markers each do not fit in a quadrant of {len(free)} squares.")
            placed.update(rng.sample(free, rules.markers_each))
        return sorted(placed)

    # "Play is the same, except that a player can only take markers from the half of the bound facing him, altho
    # an isolated marker may be on the other halt."

    def takeable(self) -> list[str]:
        half = self.halves[self.to_move]
        return [square for square in Constellation.takeable(self) if square in half]

    def refusal(self, move: str) -> str:
        if move in (*self.black, *self.white) and move not in self.halves[self.to_move]:
            return f"A player can take only from his half of the board, and {move} is not in it (half)."
        return super().refusal(move)

    # The page does not say what a player does whose half holds nothing to take.

    def begin_turn(self, seat: int) -> None:
        for passed in SEATS:
            Constellation.begin_turn(self, (seat + passed) % 4)
            if self.on_offer:
                return
            in_his_half = tuple(square for square in self.white if square in self.halves[self.to_move])
            self.collect(self.to_move, self.rules.empty_half(in_his_half, tuple(self.white)))
        self.ending = "blocked"  # only under a reader's own halves, if they leave out part of the board

    def score(self, seat: int, points: int) -> None:
        self.scores[seat] += points
        self.scores[(seat + 2) % 4] += points

    def view(self, seats: Collection[int]) -> View:
        return super().view(seats) | {"halves": [sorted(half) for half in self.halves]}
