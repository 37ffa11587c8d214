"""Men on a square grid, with directions that are each seat's own, and no chance."""

from sackson.parts import Grid, OnBoard, Table, clause, doubt, number, setup


class Breakthrough(Table):
    """Race one man through the enemy's ranks to the far side of the board."""

    page = "breakthrough.txt"
    credit = "Dan Troyka’s game"
    seats = "White", "Black"

    size = number("a board of 8 squares to a side", "Squares to a side", low=5, high=12)
    board = Grid(size)
    men = OnBoard(board)

    @setup("Each player fills the two rows nearest to him with his men, and White begins")
    def line_up(self):
        self.men = {square: seat for seat in (0, 1) for square in self.board.home(seat, rows=2)}
        self.ask(0, self.advance)

    @clause(
        "In his turn a player moves one man a square forward", choose="steps", says="{mover} moves {start} to {end}."
    )
    def advance(self, start, end):
        seat = self.men.pop(start)
        if end in self.men:
            self.capture(end)
        self.men[end] = seat
        if self.has_won(seat, end):
            self.win(seat)
        else:
            self.ask(seat + 1, self.advance)

    @clause("A man goes straight only to an empty square")
    def steps(self):
        men, seat = self.men, self.to_move
        forward, straight = self.board.steps(seat, "up-left", "up", "up-right"), self.board.steps(seat, "up")
        steps = [
            (start, end)
            for start in men
            if men[start] == seat
            for end in forward[start]
            if end not in men or (men[end] != seat and end not in straight[start])
        ]
        return (self.rules.must_capture() and [step for step in steps if step[1] in self.men]) or steps

    @clause("captures an enemy by moving diagonally onto it", says="That captures the man on {square}.")
    def capture(self, square):
        del self.men[square]

    @doubt("Some play that a capture must be made")
    class must_capture:
        """Must a player capture if he can?"""

        def no():
            """Stated: No. Nobody has to capture."""
            return False

        def yes():
            """Stated: Yes. A player who can capture must."""
            return True

    @clause("The first to reach the far row wins, and so does a player who takes the last enemy man")
    def has_won(self, seat, square):
        return square in self.board.home(1 - seat) or 1 - seat not in self.men.values()


GAME = Breakthrough.game()
