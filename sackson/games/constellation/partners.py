"""Sackson's partnership version: only what differs from CONSTELLATION."""

from collections.abc import Sequence
from math import floor
from random import Random

from sackson.games.constellation.rules import Constellation
from sackson.parts import answers, clause, doubt, number, shown


class Partners(Constellation):
    """Take markers from your half of the board so that others are left standing alone, and collect the most."""

    passage = "I came up with a partnership version"
    title = "CONSTELLATION for partners"
    credit = "Sackson’s version of Claude Soucie’s game"
    notes = {"version, for 4": "One sits at each side of the board.", "Tried it once": "This is his verdict."}
    players, sides = 4, ((0, 2), (1, 3))

    board, markers, start = 8, None, None  # type: ignore[assignment]
    markers_each = number("Each player places 5 mankers", "Markers for each player", high=16)
    rounds = number("play a number of rounds", default=4)

    @clause("Each player places 5 mankers in the quadrant near him at random", heading="Set up")
    def scatter(self, rng: Random) -> list[str]:
        """South and North add their points together, as do West and East. To begin a round, each of you places
        {markers_each:black marker} at random in your quadrant."""
        placed: list[str] = []
        for seat in range(4):
            free = sorted(self.quadrant(seat).difference(placed))
            if len(free) < (each := self.rules.markers_each):
                raise ValueError(f"{each} markers each do not fit in a quadrant of {len(free)} squares.")
            for left in range(len(free), len(free) - each, -1):
                placed.append(free.pop(floor(rng.random() * left)))
        return placed

    @clause("the quadrant near him", fixed=True)
    def quadrant(self, seat: int) -> frozenset[str]:
        """Or copy one of the kit’s layouts."""
        return frozenset(s for s in self.field.places if self.rules.quadrants(*self.field.seen_from(seat, s)))

    @doubt("in the quadrant near him", affects="setup")
    class quadrants:
        """Where does each player place his markers?
        row: the square’s row as he sees it, from 1 (nearest) to 8
        column: its column, from 1 (his left) to 8
        returns: True if he may place a marker on that square."""

        def squares(row: int, column: int) -> bool:
            """Inferred: A player’s quadrant is the 4 by 4 corner at his left hand."""
            return row <= 4 and column <= 4

        def triangles(row: int, column: int) -> bool:
            """Inferred: A player’s quadrant is the triangle before him, between the long diagonals."""
            return row < column < 9 - row

    @clause("Play is the same, except that a player can only take markers from the half of the bound facing him")
    def takeable(self) -> list[str]:
        """It can be any black one in your half, though what it isolates may lie in the other."""
        markers = super().takeable() if self.white else self.black
        return [*filter(self.his_half(self.to_move).__contains__, markers)]

    @clause("the half of the bound facing him", fixed=True)
    def his_half(self, seat: int) -> frozenset[str]:
        """The four halves overlap."""
        return frozenset(s for s in self.field.places if self.rules.half(*self.field.seen_from(seat, s)))

    @doubt("the half of the bound facing him", star=True)
    class half:
        """Which half of the board is a player’s?
        returns: True if he may take from that square."""

        def near(row: int, column: int) -> bool:
            """Inferred: A player’s half is the four rows on his side."""
            return row <= 4

        def far(row: int, column: int) -> bool:
            """Inferred: A player’s half is the four rows across from him, which face him."""
            return row > 4

    def next_turn(self) -> None:
        self.isolations = ()
        self.ask(self.to_move + 1, self.take, otherwise=self.pass_over)

    @clause(says="{mover} has nothing to take, and is passed over.")
    def pass_over(self) -> None:
        in_his_half = tuple(filter(self.his_half(self.to_move).__contains__, self.white))
        self.collect(self.to_move, self.rules.empty_half(in_his_half, tuple(self.white)))
        if len(self.collected) < 4:
            self.next_turn()
        else:  # only under a reader's own halves, if they leave out part of the board
            self.finish(blocked=True)

    @doubt(star=True, answer=answers.some_of("the whites that he collects before he is passed over.", "whites"))
    class empty_half:
        """What does a player do who has nothing to take?
        in_his_half: the squares in his half that hold a white marker
        whites: all the squares that hold one"""

        def pass_(in_his_half: Sequence[str], whites: Sequence[str]) -> Sequence[str]:
            """Repair: A player who begins his turn with nothing to take is passed over."""
            return []

        def own_whites(in_his_half: Sequence[str], whites: Sequence[str]) -> Sequence[str]:
            """Inferred, from “when a player has only white markers”: A player who begins his turn with nothing to take
            collects the whites in his half, and is passed over."""
            return in_his_half

    @shown
    def halves(self) -> list[frozenset[str]]:
        return [self.his_half(seat) for seat in range(4)]

    def why_not(self, move: str) -> str:
        if move in self.black + self.white and move not in self.his_half(self.to_move):
            return f"A player can take only from his half of the board, and {move} is not in it (half)."
        return super().why_not(move)
