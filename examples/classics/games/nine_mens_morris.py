"""A board of points and lines, a turn of two moves, and a player who is left with none."""

from sackson.parts import Graph, Memory, OnBoard, Table, Value, clause, doubt, number, setup

ACROSS = "a7 d7 g7", "b6 d6 f6", "c5 d5 e5", "a4 b4 c4", "e4 f4 g4", "c3 d3 e3", "b2 d2 f2", "a1 d1 g1"
DOWN = "a7 a4 a1", "b6 b4 b2", "c5 c4 c3", "d7 d6 d5", "d3 d2 d1", "e5 e4 e3", "f6 f4 f2", "g7 g4 g1"


class NineMensMorris(Table):
    """Line up three men to remove one of the enemy's, until he has too few to go on."""

    page = "nine_mens_morris.txt"
    title = "NINE MEN’S MORRIS"
    credit = "A traditional game"
    seats = "White", "Black"

    men_each = number("has 9 men", "Men for each player", low=3, high=11)
    turn_limit = number("After 200 turns the game is drawn", "Turns before a draw", high=1000)
    board = Graph(*ACROSS, *DOWN)
    men = OnBoard(board)
    in_hand = Value(men_each, each=True)
    lost = Value(0, each=True)
    turns = Memory(0)

    @setup("White begins", says="Each player has {men_each} men in hand.")
    def begin(self):
        self.ask(0, self.place)

    def empty_points(self):
        return self.board.free(self.men)

    @clause("place a man on an empty point", choose=empty_points, says="{mover} places a man on {point}.")
    def place(self, point):
        self.in_hand[self.to_move] -= 1
        self.arrive(point)

    @clause("a player instead slides one", choose="slides", says="{mover} moves {start} to {end}.")
    def slide(self, start, end):
        del self.men[start]
        self.arrive(end)

    @clause("along a line to the next point, if that is empty")
    def slides(self):
        men, seat, reach = self.men, self.to_move, self.board.neighbours
        if self.rules.flying(self.rules.men_each - self.lost[seat]):
            reach = dict.fromkeys(men, self.empty_points())
        return [(start, end) for start in men if men[start] == seat for end in reach[start] if end not in men]

    @doubt("a player who is down to three men may fly")
    class flying:
        """May a player with three men fly?"""

        def yes(men):
            """Stated: Yes. A player with three men may move one to any empty point."""
            return men == 3

        def no(men):
            """Stated: No. However few they are, men only slide."""
            return False

    @clause("Three of a player's men on one line are a mill")
    def in_mill(self, point):
        return self.board.longest_line(self.men, point) == 3

    def arrive(self, point):
        self.men[point] = self.to_move
        if self.in_mill(point):
            self.ask(self.to_move, self.remove, otherwise=self.end_turn)
        else:
            self.end_turn()

    @clause("Whoever closes a mill removes an enemy man", choose="removable", says="{mover} removes {point}.")
    def remove(self, point):
        self.lost[self.men.pop(point)] += 1
        self.end_turn()

    @clause("not from a mill while there is another to take")
    def removable(self):
        enemies = self.board.held(self.men, 1 - self.to_move)
        return [point for point in enemies if not self.in_mill(point)] or enemies

    @clause("A player loses when he has only two men")
    def end_turn(self):
        """A player who has only two men left loses. After {turn_limit:turn} the match is drawn."""
        self.turns += 1
        rival = 1 - self.to_move
        if self.rules.men_each - self.lost[rival] < 3:
            self.win(self.to_move)
        else:
            self.ask(rival, self.place if self.in_hand[rival] else self.slide, otherwise=self.stuck)
            if self.turns == self.rules.turn_limit and self.legal_moves():
                self.finish(winners=[])

    @clause("or cannot move", says="{mover} cannot move.")
    def stuck(self):
        self.win(1 - self.to_move)


GAME = NineMensMorris.game()
