"""Small games that use the parts which no example does, so that their pictures, telling and kits can be tested."""

import runpy
from functools import cache

from sackson.parts import (
    NOBODY,
    OWNER,
    REST,
    Bids,
    Deal,
    Deck,
    Die,
    Graph,
    Grid,
    HexGrid,
    Money,
    OnBoard,
    Roll,
    Spinner,
    Table,
    Track,
    Value,
    Zone,
    clause,
    number,
    setup,
)
from support import ROOT


class Race(Table):
    """Bring both your runners home."""

    players = number("", default=4, low=2, high=6)
    track = Track(24, marks={0: "start", 9: "★", 23: "home"})
    runners = Zone(track, each=True)
    die = Die(6)
    roll = Value(None, of=die)

    @setup()
    def line_up(self):
        """Each player puts two runners on the start."""
        self.runners = [[0, 0] for _ in self.scores]
        self.wait_for(self.throw, 0)

    @clause(chance=Roll(die))
    def throw(self, shows):
        """In turn, roll the die."""
        self.roll = shows
        self.ask(self.to_move, self.run)

    def still_out(self):
        return sorted(set(self.runners[self.to_move]) - {23})

    @clause(choose=still_out, says="{mover} runs from {place} to {result}.")
    def run(self, place):
        """Move one runner that far. The first with both at home wins."""
        mine = self.runners[self.to_move]
        to = mine[mine.index(place)] = min(place + self.roll, 23)
        if mine == [23, 23]:
            self.win(self.to_move)
        else:
            self.wait_for(self.throw, self.to_move + 1)
        return to


class Sale(Table):
    """Buy the best lots."""

    players = 3
    deck = Deck(colour=["red", "blue", "green"], value=range(1, 4))
    stock = Zone(deck, seen=NOBODY)
    lot = Zone(deck)
    bought = Zone(deck, each=True)
    cash = Money(12)

    @setup(chance=Deal(lot=1, stock=REST))
    def deal(self):
        """Shuffle the lots, and turn one up."""
        self.auction(0, self.sell)

    @clause(choose=Bids(cash, low=1))
    def sell(self, buyer, price):
        """The highest bidder pays for the lot, and scores its value."""
        card = self.lot.pop()
        if buyer is not None:
            self.cash[buyer] -= price
            self.score(buyer, card.value)
        self.bought[buyer or 0].append(card)
        if self.stock:
            self.lot.append(self.stock.pop())
            self.auction(len(self.stock), self.sell)
        else:
            self.finish()


class Tender(Table):
    """Win the prizes with sealed bids."""

    players = 3
    cash = Money(9, seen=OWNER)
    spinner = Spinner(1, 2, 3, 5)
    prize = Value(None, of=spinner)
    prizes_left = Value(3)

    @setup()
    def begin(self):
        self.wait_for(self.spin)

    @clause(chance=Roll(spinner))
    def spin(self, prize):
        """Spin for the prize."""
        self.prize = prize
        self.ask_all(self.tender)

    @clause(choose=Bids(cash))
    def tender(self, bids):
        """All bid in secret, and pay. The highest bidders score the prize."""
        for seat, bid in enumerate(bids):
            self.cash[seat] -= bid
            self.score(seat, self.prize * (bid == max(bids)))
        self.prizes_left -= 1
        if self.prizes_left:
            self.wait_for(self.spin)
        else:
            self.finish()


class Towers(Table):
    """Be the last to put one stack on another."""

    seats = "Red", "Blue"
    board = Grid(4)
    stacks = OnBoard(board, stacks=True)

    @setup()
    def fill(self):
        """Fill the board with men of alternate colours."""
        self.stacks = {square: (sum(map(int, point)) % 2,) for square, point in self.board.at.items()}
        self.ask(0, self.climb)

    def climbs(self):
        mine = [square for square, stack in self.stacks.items() if stack[-1] == self.to_move]
        return [(start, end) for start in mine for end in self.board.around[start] if end in self.stacks]

    @clause(choose=climbs)
    def climb(self, start, end):
        """Put a stack with your man on top onto one beside it."""
        self.stacks[end] += self.stacks.pop(start)
        self.ask(self.to_move + 1, self.climb, otherwise=self.stuck)

    @clause()
    def stuck(self):
        """A player who cannot move loses."""
        self.win(self.to_move + 1)


TOWNS = {"York": (3, 0), "Chester": (0, 1), "Lincoln": (4, 1.5), "Oxford": (2, 3), "Bath": (0, 4), "London": (4, 4)}


class Tour(Table):
    """Reach London first."""

    roads = Graph("York Chester Bath London", "York Lincoln Oxford Bath", "Chester Oxford", at=TOWNS)
    coaches = Zone(roads, each=True)

    @setup()
    def begin(self):
        """Both coaches start at York."""
        self.coaches = [["York"], ["York"]]
        self.ask(0, self.drive)

    @clause(choose=lambda self: self.roads.neighbours[self.coaches[self.to_move][0]])
    def drive(self, town):
        """Drive along a road to the next town."""
        self.coaches[self.to_move] = [town]
        if town == "London":
            self.win(self.to_move)
        else:
            self.ask(self.to_move + 1, self.drive)


class Dig(Table):
    """Turn up the most gold."""

    field = HexGrid(3, shape="hexagon")
    finds = Deck({"gold": 6, "bone": 5, "mud": 8}, noun="tile", size=(40, 40))
    buried = OnBoard(field, finds, seen=NOBODY)
    dug = OnBoard(field, finds)

    @setup(chance=Deal(buried=1))
    def bury(self):
        """Put a tile face down on each cell."""
        self.ask(0, self.dig)

    @clause(choose=buried, says="{mover} digs at {cell}, and finds {result}.")
    def dig(self, cell):
        """Turn a tile up. Gold scores a point."""
        tile = self.dug[cell] = self.buried.pop(cell)
        self.score(self.to_move, tile == "gold")
        self.ask(self.to_move + 1, self.dig, otherwise=self.end)
        return tile

    @clause()
    def end(self):
        """The match ends when every tile is up."""
        self.finish()


class Lay(Table):
    """Lay your tiles on a looped track. Their names are such as markup would mistake."""

    seats = "<b>Ann</b>", "Bo & Co"
    ring = Track(10, loop=True)
    tiles = Deck(["<i>", "a&b", '"q"', "<script>", "it's", "{x}"], noun="tile", size=(44, 44))
    hands = Zone(tiles, each=True, seen=OWNER)
    laid = OnBoard(ring, tiles)

    @setup(chance=Deal(hands=3))
    def deal(self):
        """Deal three tiles each."""
        self.ask(0, self.lay)

    def spots(self):
        return [(tile, place) for tile in self.hands[self.to_move] for place in self.ring.free(self.laid)]

    @clause(choose=spots, write="{}@{}", says="{mover} lays {tile} on {place}.")
    def lay(self, tile, place):
        """Lay a tile on an empty place."""
        self.hands[self.to_move].remove(tile)
        self.laid[place] = tile
        self.ask(self.to_move + 1, self.lay, otherwise=self.end)

    def end(self):
        self.finish()


class Cover(Table):
    """Cover numbered places with numbered cards, so that a card and a place can have one name."""

    row = Track(4)
    deck = Deck(range(4))
    hands = Zone(deck, each=True, seen=OWNER)
    covered = OnBoard(row, deck)

    @setup(chance=Deal(hands=2))
    def deal(self):
        self.ask(0, self.cover)

    def spots(self):
        return [(card, place) for card in self.hands[self.to_move] for place in self.row.free(self.covered)]

    @clause(choose=spots, write="{}@{}")
    def cover(self, card, place):
        """Put a card on any empty place."""
        self.hands[self.to_move].remove(card)
        self.covered[place] = card
        self.ask(self.to_move + 1, self.cover, otherwise=self.end)

    def end(self):
        self.finish()


TABLES = Race, Sale, Tender, Towers, Tour, Dig, Lay, Cover
SAMPLERS = {game.name: game for game in (table.game() for table in TABLES)}
CLASSICS = {path.stem: path for path in sorted((ROOT / "examples" / "classics" / "games").glob("*.py"))}
NAMES = [*CLASSICS, *SAMPLERS]


@cache
def declared(name):
    """One of these games, or one of the classics."""
    return SAMPLERS.get(name) or runpy.run_path(str(CLASSICS[name]))["GAME"]
