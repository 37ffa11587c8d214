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
        placed: list[str] = []
        for quadrant in rules.table(quadrants):
            # Quadrants seldom overlap, and a study is quicker for not sifting them.
            free = [*quadrant] if set(placed).isdisjoint(quadrant) else [s for s in quadrant if s not in placed]
            if len(free) < rules.markers_each:
                raise ValueError(f"{rules.markers_each} markers each do not fit in a quadrant of {len(free)} squares.")
            for _ in range(rules.markers_each):
                placed.append(free.pop(int(rng.random() * len(free))))
        return sorted(placed)

    # "Play is the same, except that a player can only take markers from the half of the bound facing him, altho
    # an isolated marker may be on the other halt."

    def takeable(self) -> list[str]:
        markers = Constellation.takeable(self) if self.white else self.black  # the same markers, found sooner
        return [*filter(self.halves[self.to_move].__contains__, markers)]

    def refusal(self, move: str) -> str:
        if move in (*self.black, *self.white) and move not in self.halves[self.to_move]:
            return f"A player can take only from his half of the board, and {move} is not in it (half)."
        return super().refusal(move)

    # The page does not say what a player does whose half holds nothing to take.

    def begin_turn(self, seat: int) -> None:
        self.to_move, self.isolations = seat, ()
        self.on_offer = self.takeable()
        while not self.on_offer:
            in_his_half = tuple(filter(self.halves[self.to_move].__contains__, self.white))
            self.collect(self.to_move, self.rules.empty_half(in_his_half, tuple(self.white)))
            self.to_move = (self.to_move + 1) % 4
            if self.to_move == seat:  # only under a reader's own halves, if they leave out part of the board
                self.ending = "blocked"
                return
            self.on_offer = self.takeable()

    def score(self, seat: int, points: int) -> None:
        self.scores[seat] += points
        self.scores[(seat + 2) % 4] += points

    def view(self, seats: Collection[int]) -> View:
        return super().view(seats) | {"halves": [sorted(half) for half in self.halves]}
