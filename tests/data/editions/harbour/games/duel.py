from sackson.parts import OWNER, Deal, Deck, Die, Roll, Table, Zone, clause, doubt, number, setup


class Duel(Table):
    """Lay the better card, and hope for a high roll."""

    page = "duel.txt"
    notes = {"Duel is for two": "It has two seats."}  # words that are no rule

    cards = number("Each is dealt 3 cards", high=3)
    deck, die = Deck(range(1, 8)), Die(6)
    hands = Zone(deck, each=True, seen=OWNER)
    laid = Zone(deck)
    gone = Zone(deck, look="pile")

    @setup("from a pack numbered 1 to 7", Deal(hands=cards), says="Each player has {cards:card}.")
    def deal(self):
        """Deal {cards:card} to each player."""
        self.ask_all(self.lay)

    @clause("Both lay a card face down at once", choose=hands)
    def lay(self, chosen):
        for seat, card in enumerate(chosen):
            self.hands[seat].remove(card)
        self.laid = list(chosen)
        self.wait_for(self.roll)

    @clause("Then a die is rolled, and the better card scores the roll", chance=Roll(die))
    def roll(self, pips):
        values = tuple(card.value for card in self.laid)
        self.score(values.index(self.rules.better(values, pips)), pips)
        self.gone += self.laid
        self.laid = []
        self.go_on()

    @doubt("the better card")
    class better:
        """Which card is the better?
        values: those of the two cards, by seat
        pips: what the die shows
        returns: the value of the better card."""

        def high(values, pips):
            """Inferred: The higher card is the better."""
            return max(values)

        def near(values, pips):
            """Conjecture: The card nearer to the roll is the better, or else the lower."""
            return min(sorted(values), key=lambda value: abs(value - pips))

    @clause("When the hands are empty the higher score wins")
    def go_on(self):
        if self.hands[0]:
            self.ask_all(self.lay)
        else:
            self.finish()


GAME = Duel.game()
