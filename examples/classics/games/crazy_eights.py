"""A stock, a discard pile, and a shuffle in mid-play, for any number of players."""

from sackson.parts import (
    NOBODY,
    OWNER,
    REST,
    STANDARD_DECK,
    Deal,
    Shuffle,
    Table,
    Value,
    Zone,
    clause,
    doubt,
    number,
    setup,
)

SUITS = "clubs", "diamonds", "hearts", "spades"


class CrazyEights(Table):
    """Match the top card by suit or rank, and be the first with none left."""

    page = "crazy_eights.txt"
    credit = "A traditional game"

    players = number("From 2 to 5 can play", default=4, low=2, high=5)
    cards = number("Each is dealt 5 cards", "Cards in a hand", high=8)
    deck = STANDARD_DECK
    hands = Zone(deck, each=True, seen=OWNER)
    stock = Zone(deck, seen=NOBODY)
    pile = Zone(deck, look="pile")
    suit = Value("")

    @setup("one is turned up to begin the pile, and the rest are the stock", Deal(hands=cards, pile=1, stock=REST))
    def deal(self):
        """Deal {cards:card} to each of the {players} players. Turn one up to begin the pile; the rest are the stock."""
        self.suit = self.pile[-1].suit
        self.begin_turn(0)

    def begin_turn(self, seat):
        self.ask(seat, self.discard, otherwise=self.pick_up)

    @clause("In turn each plays a card to the pile", choose="matching", says="{mover} plays {card}.")
    def discard(self, card):
        self.hands[self.to_move].remove(card)
        self.pile.append(card)
        self.suit = card.suit
        if self.is_out():
            self.win(self.to_move)
        elif card.rank == 8:
            self.ask(self.to_move, self.name_suit)
        else:
            self.begin_turn(self.to_move + 1)

    @clause("It must be of the suit to follow or the rank of the top card, or else an eight")
    def matching(self):
        ranks = self.pile[-1].rank, 8
        return [card for card in self.hands[self.to_move] if card.suit == self.suit or card.rank in ranks]

    @clause("Whoever plays an eight names the suit to follow", choose=SUITS, says="{mover} names {suit}.")
    def name_suit(self, suit):
        self.suit = suit
        self.begin_turn(self.to_move + 1)

    @clause("A player who cannot play draws a card from the stock", word="draw", label="Draw", says="{mover} draws.")
    def pick_up(self):
        if not self.stock and len(self.pile) > 1:
            self.stock, self.pile = self.pile[:-1], self.pile[-1:]
            self.wait_for(self.reshuffle)
        else:
            self.take_card()

    def take_card(self):
        goes_on = self.stock and self.rules.keep_drawing()
        self.hands[self.to_move] += self.stock[-1:]
        del self.stock[-1:]
        self.begin_turn(self.to_move + (not goes_on))

    @doubt("Some make him draw until he can play")
    class keep_drawing:
        """Does a player’s turn go on after he draws?"""

        def no():
            """Stated: No. He draws one card, and his turn is over."""
            return False

        def yes():
            """Stated: Yes. He draws until he can play, and then plays."""
            return True

    @clause("all but the top card of the pile are shuffled to make a new one", chance=Shuffle(stock))
    def reshuffle(self):
        """When the stock runs out, shuffle all but the top card of the pile to make a new one."""
        self.take_card()

    @clause("The first to empty his hand wins")
    def is_out(self):
        return not self.hands[self.to_move]


GAME = CrazyEights.game()
