"""Tiles, a move of two clicks, and a player who is passed over."""

from sackson.parts import OWNER, Deal, Dominoes, Memory, Table, Zone, clause, doubt, number, setup


class BlockDominoes(Table):
    """Be rid of your tiles, or hold the fewest pips when the line is blocked."""

    page = "block_dominoes.txt"
    credit = "A traditional game"

    tiles = number("take 7 tiles", "Tiles in a hand", low=2, high=14)
    deck = Dominoes(6)
    hands = Zone(deck, each=True, seen=OWNER)
    line = Zone(deck)
    ends = Memory(())
    lacks = Memory(set(), each=True)

    @setup("Two players each take 7 tiles from a double-six set, and the rest are not used", Deal(hands=tiles))
    def deal(self):
        """Each player takes {tiles:tile} from a double-six set, and the rest are not used."""
        self.ask(0, self.set_down)

    @clause("The first player sets down any tile", choose=hands, says="{mover} sets down {tile}.")
    def set_down(self, tile):
        self.line, self.ends = [tile], tile.ends
        self.go_on(tile)

    @clause(
        "each then adds a tile to either end of the line", choose="fits", write="{}@{}", says="{mover} adds {tile}."
    )
    def add(self, tile, end):
        left, right = self.ends
        if end == right:
            self.line, self.ends = [*self.line, tile], (left, tile.value - end)
        else:
            self.line, self.ends = [tile, *self.line], (tile.value - end, right)
        self.go_on(tile)

    @clause("so that like numbers touch")
    def fits(self):
        ends = set(self.ends)
        return [(tile, end) for tile in self.hands[self.to_move] for end in ends if end in tile.ends]

    @clause("A player who has no such tile is passed over", says="{mover} cannot go.")
    def pass_over(self):
        self.lacks[self.to_move].update(self.ends)
        self.ask(self.to_move + 1, self.add, otherwise=self.count_pips)

    def could_hold(self, seat, tile):
        return self.lacks[seat].isdisjoint(tile.ends)

    @clause("Play stops when a hand is empty, or neither can go on")
    def go_on(self, tile):
        self.hands[self.to_move].remove(tile)
        if self.hands[self.to_move]:
            self.ask(self.to_move + 1, self.add, otherwise=self.pass_over)
        else:
            self.count_pips()

    @clause("The player with fewer pips in hand wins the pips of the other")
    def count_pips(self):
        south, north = (sum(tile.value for tile in hand) for hand in self.hands)
        if south != north:
            points = self.rules.winnings(min(south, north), max(south, north))
            self.scores = [points, -points] if south < north else [-points, points]
        self.finish()

    @doubt("some count only the difference")
    class winnings:
        """How much does the winner gain?"""

        def all_pips(his, the_others):
            """Stated: The winner gains all the pips in the other hand."""
            return the_others

        def difference(his, the_others):
            """Stated: The winner gains the difference between the hands."""
            return the_others - his


GAME = BlockDominoes.game()
