"""A patience: one player, columns of cards, and a stock."""

from sackson.parts import NOBODY, REST, STANDARD_DECK, Deal, Table, Zone, clause, doubt, number, setup


class Golf(Table):
    """Clear the columns onto the waste, in runs that go up and down."""

    page = "golf.txt"
    credit = "A traditional patience"
    notes = {"Golf is a patience": "So it has one seat."}
    players = 1

    width = number("Deal 7 columns", "Columns", low=3, high=8)
    depth = number("each of 5 cards face up", "Cards in a column", high=6)
    deck = STANDARD_DECK
    columns = Zone(deck, piles=width)
    stock = Zone(deck, seen=NOBODY)
    waste = Zone(deck, look="pile")

    @setup("turn up one card to begin the waste. The rest are the stock", Deal(columns=depth, waste=1, stock=REST))
    def deal(self):
        """Deal {width:column}. Each has {depth:card}, face up. Turn one up as the waste; the rest are the stock."""
        self.go_on()

    @clause("Move the uncovered card of any column onto the waste", choose="fitting", says="You move {card}.")
    def build(self, card):
        next(column for column in self.columns if card in column).pop()
        self.waste.append(card)
        self.go_on()

    @clause("It must be one rank above or below the card there, in any suit, and aces are low")
    def fitting(self):
        top = self.waste[-1].value
        values = self.rules.kings(top) if top in (1, 13) else (top - 1, top + 1)
        return [column[-1] for column in self.columns if column and column[-1].value in values]

    @doubt("The strict rule lets nothing go on a king")
    class kings:
        """What may go on a king or an ace?

        top: the value of the card on the waste: 1 for an ace, or 13 for a king
        returns: the values that may go on it.
        """

        def strict(top):
            """Stated: Nothing goes on a king, and only a two on an ace."""
            return [2] if top == 1 else []

        def queens(top):
            """Inferred: A queen may go on a king, and a two on an ace."""
            return [2] if top == 1 else [12]

        def round_the_corner(top):
            """Inferred: The ranks run round, so that kings and aces go on each other."""
            return [2, 13] if top == 1 else [12, 1]

    @clause("turn a card from the stock onto the waste", word="stock", says="You turn up {result}.")
    def turn_up(self):
        self.waste.append(self.stock.pop())
        self.go_on()
        return self.waste[-1]

    @clause("You win by clearing the columns")
    def go_on(self):
        self.scores = [-sum(map(len, self.columns))]
        if not any(self.columns):
            self.finish()
        elif self.stock:
            self.ask(0, self.build, self.turn_up)
        else:
            self.ask(0, self.build, otherwise=self.stuck)

    @clause("If you are stuck first, each card left in them costs a stroke", says="No card can be moved.")
    def stuck(self):
        self.finish(winners=[])


GAME = Golf.game()
