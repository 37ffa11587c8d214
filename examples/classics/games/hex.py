"""Stones on a grid of hexagons, and a move that only one reading offers."""

from sackson.parts import HexGrid, OnBoard, Table, clause, doubt, number, setup


class Hex(Table):
    """Join your two sides of the board with a chain of stones."""

    page = "hex.txt"
    credit = "Piet Hein’s game, and John Nash’s"
    notes = {"Hex was found by Piet Hein": "It gives the credit, and no rule."}
    seats = "Black", "White"

    size = number("a rhombus of hexagons, 11 to a side", "Cells to a side", low=2, high=13)
    board = HexGrid(size, goals=True)
    stones = OnBoard(board)

    @setup("Black begins", says="The board is ready.")
    def begin(self):
        self.ask(0, self.put)

    def empty_cells(self):
        return self.board.free(self.stones)

    @clause("a player puts a stone on any empty cell", choose=empty_cells, says="{mover} puts a stone on {cell}.")
    def put(self, cell):
        seat = self.stones[cell] = self.to_move
        if self.connects(seat, cell):
            self.win(seat)
        elif seat == 0 and len(self.stones) == 1 and self.rules.swap_rule():
            self.ask(1, self.put, self.swap)
        else:
            self.ask(seat + 1, self.put)

    @clause("White take it over in place of his first move", word="swap", says="White takes the first stone over.")
    def swap(self):
        """Where that is allowed, take the first stone over by mirroring it in the long diagonal and making it white."""
        across, down = self.board.at[self.stones.popitem()[0]]
        self.stones[self.board.place_at(down, across)] = 1
        self.ask(0, self.put)

    @doubt("some let White take it over")
    class swap_rule:
        """May White take the first stone over?"""

        def no():
            """Stated: No. The first stone stays Black’s."""
            return False

        def yes():
            """Stated: Yes. White may take it over as his first move."""
            return True

    @clause(
        "Black wins by joining the top to the bottom with a chain of his stones, and White by joining the two sides"
    )
    def connects(self, seat, cell):
        one, other = ("top", "bottom") if seat == 0 else ("left", "right")
        return self.board.joins(self.stones, cell, self.board.edges[one], self.board.edges[other])


GAME = Hex.game()
