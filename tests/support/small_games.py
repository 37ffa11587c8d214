"""Small games, each of which puts a few of the parts to work."""

from sackson.parts import (
    MOVER,
    NOBODY,
    OWNER,
    REST,
    SIDE,
    TOP,
    Bids,
    Deal,
    Deck,
    Die,
    Draw,
    Graph,
    Grid,
    HexGrid,
    Money,
    OnBoard,
    Roll,
    Scatter,
    Shuffle,
    Spinner,
    Table,
    Track,
    Value,
    Zone,
    clause,
    doubt,
    number,
    setup,
)


class Auction(Table):
    """Three lots are sold, and what is left of one's money counts too."""

    players = number(default=3, low=2, high=4)
    purse = number(default=12, low=0, high=40)
    step = number(default=1, high=3)
    deck = Deck([3, 4, 5])
    stock = Zone(deck, seen=NOBODY)
    lot = Zone(deck)
    bought = Zone(deck, each=True)
    unsold = Zone(deck)
    cash = Money(purse)

    @setup(chance=Deal(stock=REST))
    def deal(self):
        self.offer()

    def offer(self):
        if self.stock:
            self.lot.append(self.stock.pop())
            self.auction(2 - len(self.stock), self.sell)
        else:
            self.scores = [cash + sum(c.value for c in his) for cash, his in zip(self.cash, self.bought, strict=True)]
            self.finish()

    @clause(choose=Bids(cash, low=1, step=step))
    def sell(self, buyer, price):
        if buyer is None:
            self.unsold.append(self.lot.pop())
        else:
            self.cash[buyer] -= price
            self.bought[buyer].append(self.lot.pop())
        self.offer()


class SealedBids(Table):
    """Each round the highest secret bid wins a point, and a tie gives half. Money lasts for all the rounds."""

    players = 3
    cash = Money(4, seen=OWNER)

    @setup()
    def begin(self):
        self.ask_all(self.bid)

    @clause(choose=Bids(cash))
    def bid(self, bids):
        for seat, bid in enumerate(bids):
            self.cash[seat] -= bid
            if bid == max(bids):
                self.score(seat, 1 if bids.count(bid) == 1 else 0.5)
        self.next_round(3)


class Piles(Table):
    """Put your stack on a neighbour. Whoever cannot, loses."""

    board = Graph("a1 b1 c1", "b1 b2")
    stacks = OnBoard(board, stacks=True)

    @setup()
    def fill(self):
        self.stacks = {"a1": (0,), "b1": (1,), "c1": (1,), "b2": (0,)}
        self.ask(0, self.climb)

    def climbs(self):
        his = [point for point, stack in self.stacks.items() if stack[-1] == self.to_move]
        return {(start, end) for start in his for end in self.board.neighbours[start] if end in self.stacks}

    @clause(choose=climbs)
    def climb(self, start, end):
        self.stacks[end] += self.stacks.pop(start)
        self.ask(self.to_move + 1, self.climb, otherwise=self.stuck)

    def stuck(self):
        self.win(self.to_move + 1)


class Race(Table):
    """Roll two dice and run by either, or gamble on the spinner. The first past the end wins."""

    length = number(default=12, low=6, high=30)
    sides_of_a_die = number(default=4, low=2, high=8)
    track = Track(length)
    die = Die(sides_of_a_die)
    spinner = Spinner("back", 5, 5)
    runners = Zone(track, each=True)
    dice = Value((), of=die)

    @setup()
    def line_up(self):
        self.runners = [[0], [0]]
        self.wait_for(self.throw, 0)

    @clause(chance=Roll(die, 2))
    def throw(self, dice):
        self.dice = dice
        self.ask(self.to_move, self.run, self.gamble)

    @clause(choose=dice)
    def run(self, steps):
        to = self.track.ahead(self.runners[self.to_move][0], steps)
        if to is None:
            self.win(self.to_move)
        else:
            self.runners[self.to_move] = [to]
            self.wait_for(self.throw, self.to_move + 1)

    @clause(word="spin")
    def gamble(self):
        self.wait_for(self.spin)

    @clause(chance=Roll(spinner))
    def spin(self, shows):
        self.run(-self.runners[self.to_move][0] if shows == "back" else shows)


class Bag(Table):
    """Draw from a bag, alone, until you stop or meet the bomb."""

    players = 1
    chips = Deck({"gold": 4, "bomb": 1}, noun="chip")
    bag = Zone(chips, seen=NOBODY)
    drawn = Zone(chips)

    @setup()
    def fill(self):
        self.bag = [*self.chips.cards]
        self.ask(0, self.reach, self.stop)

    @clause(word="draw")
    def reach(self):
        self.wait_for(self.take)

    @clause(chance=Draw(bag))
    def take(self, chip):
        self.drawn.append(chip)
        if chip == "bomb":
            self.finish(winners=[])
        else:
            self.ask(0, self.reach, self.stop)

    @clause(word="stop")
    def stop(self):
        self.score(0, len(self.drawn))
        self.finish()


class Riffle(Table):
    """Score the top card of your own face-down pile, or first shuffle it. Two deals are played."""

    deck = Deck(range(1, 9))
    piles = Zone(deck, each=True, seen=NOBODY)
    spent = Zone(deck, seen=TOP)

    @setup(chance=Deal(piles=3))
    def deal(self):
        self.ask(0, self.turn, self.mix)

    @clause(word="shuffle")
    def mix(self):
        self.wait_for(self.mixed)

    @clause(chance=Shuffle(piles))
    def mixed(self):
        self.ask(self.to_move, self.turn)

    @clause(word="turn")
    def turn(self):
        self.spent.append(self.piles[self.to_move].pop())
        self.score(self.to_move, self.spent[-1].value)
        if self.piles[1]:
            self.ask(self.to_move + 1, self.turn, self.mix)
        else:
            self.next_round(2)


class Redeal(Table):
    """Score your card, or throw both hands in, once. A second deck gives the stake."""

    deck, stakes = Deck(range(1, 7)), Deck({"single": 2, "double": 1})
    hands = Zone(deck, each=True, seen=OWNER)
    stock = Zone(deck, seen=NOBODY)
    stake = Zone(stakes)

    @setup(chance=Deal(hands=1, stock=REST))
    def deal(self):
        self.wait_for(self.turn_stake)

    @clause(chance=Deal(stake=1))
    def turn_stake(self):
        self.ask(0, self.stand, self.throw_in)

    @clause(word="again")
    def throw_in(self):
        self.wait_for(self.redeal)

    @clause(chance=Deal(hands=2))
    def redeal(self):
        self.ask(1, self.stand)

    @clause(word="stand")
    def stand(self):
        self.scores = [hand[0].value * (1 + ("double" in self.stake)) for hand in self.hands]
        self.finish()


class Mines(Table):
    """Tiles lie face down on hexagons. Each seat knows one, and scores those that it turns up."""

    field = HexGrid(2, shape="hexagon")
    tiles = Deck(range(7), noun="tile")
    buried = OnBoard(field, tiles, seen="knows")
    dug = OnBoard(field, tiles)

    def knows(self, cell, seat):
        return (cell, seat) in (("b1", 0), ("b3", 1))

    @setup(chance=Deal(buried=1))
    def bury(self):
        self.ask(0, self.dig)

    @clause(choose=buried)
    def dig(self, cell):
        self.dug[cell] = self.buried.pop(cell)
        self.score(self.to_move, self.dug[cell].value)
        self.ask(self.to_move + 1, self.dig, otherwise=self.finish)


class Heaps(Table):
    """Take the top tile of any heap, of which only the top is seen."""

    board = Grid(2, 1)
    tiles = Deck(range(6), noun="tile")
    heaps = OnBoard(board, tiles, stacks=True, seen=TOP)
    won = Zone(tiles, each=True)

    @setup(chance=Deal(heaps=3))
    def deal(self):
        self.ask(0, self.take)

    @clause(choose=heaps)
    def take(self, square):
        *rest, top = self.heaps.pop(square)
        if rest:
            self.heaps[square] = tuple(rest)
        self.won[self.to_move].append(top)
        self.score(self.to_move, top.value)
        self.ask(self.to_move + 1, self.take, otherwise=self.finish)


class Hide(Table):
    """Each seat picks a square in secret. North wins if they are the same."""

    board = Grid(2)
    spots = Zone(board, each=True, seen=OWNER)

    @setup()
    def begin(self):
        self.ask(0, self.pick)

    @clause(choose=lambda self: self.board.places, seen=OWNER)
    def pick(self, square):
        self.spots[self.to_move].append(square)
        if self.to_move == 0:
            self.ask(1, self.pick)
        else:
            self.win(1 if self.spots[0] == self.spots[1] else 0)


class Sights(Table):
    """A zone for each way of being seen. Each seat lays one card, in secret."""

    players = 4
    sides = (0, 2), (1, 3)
    deck = Deck(colour=["red", "blue"], value=range(10, 22))
    hands = Zone(deck, each=True, seen=OWNER)
    shared = Zone(deck, each=True, seen=SIDE)
    peek = Zone(deck, seen=MOVER)
    pile = Zone(deck, seen=TOP)
    row = Zone(deck)
    stock = Zone(deck, seen=NOBODY, counts="in_stock")

    @setup(chance=Deal(hands=2, shared=1, peek=1, pile=3, row=1, stock=REST))
    def deal(self):
        self.ask(0, self.lay)

    @clause(choose=hands, seen=SIDE)
    def lay(self, card):
        self.hands[self.to_move].remove(card)
        self.shared[self.to_move].append(card)
        if self.to_move < 3:
            self.ask(self.to_move + 1, self.lay)
        else:
            for seat, cards in enumerate(self.shared):
                self.score(seat, cards[-1].value)
            self.finish()


class Halves(Table):
    """Take markers in turn. One on the top row scores a point, and any other is in doubt."""

    markers = number(default=3)
    board = Grid(3, 2)
    black = Zone(board)

    @setup(chance=Scatter(black, markers))
    def lay_out(self):
        self.ask(0, self.take)

    @clause(choose=black)
    def take(self, square):
        self.black.remove(square)
        self.score(self.to_move, 1 if square in self.board.edges["top"] else self.rules.low(square, len(self.black)))
        self.ask(self.to_move + 1, self.take, otherwise=self.finish)

    @doubt()
    class low:
        """What does a marker on the bottom row score?

        square: where it stood
        left: how many are left
        """

        def half():
            """Conjecture: Half a point."""
            return 0.5

        def what_is_left(left):
            """Conjecture: A point for each that is left."""
            return left


TABLES = Auction, SealedBids, Piles, Race, Bag, Riffle, Redeal, Mines, Heaps, Hide, Sights, Halves
SMALL = {game.name: game for game in (table.game() for table in TABLES)}
