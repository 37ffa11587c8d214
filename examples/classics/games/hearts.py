"""Tricks with the standard deck: secret moves, a spinner, and what bots can infer from play."""

from sackson.parts import (
    OWNER,
    STANDARD_DECK,
    Deal,
    Memory,
    Roll,
    Spinner,
    Table,
    Value,
    Zone,
    clause,
    doubt,
    number,
    setup,
)

WAYS = "none", "left", "across", "right"
PENALTIES = {card: 1 for card in STANDARD_DECK.cards if card.suit == "hearts"} | {"QS": 13}


class Hearts(Table):
    """Take no hearts, and not the queen of spades; or else take them all."""

    page = "hearts.txt"
    credit = "A traditional game"
    players = 4

    to_pass = number("Each passes 3 cards", "Cards passed", high=6)
    deck = STANDARD_DECK
    hands = Zone(deck, each=True, seen=OWNER)
    passed = Zone(deck, each=True, seen=OWNER)
    trick = Zone(deck, look="trick")
    taken = Zone(deck, each=True, look="hidden")
    passing = Value("")
    last_trick = Value(())
    broken = Memory(False)
    voids = Memory(set(), each=True)

    @setup("Four players are dealt 13 cards each", Deal(hands=13))
    def deal(self):
        self.wait_for(self.spin)

    @clause("Chance decides whether cards are passed", chance=Roll(Spinner(*WAYS)), says="The pass is: {way}.")
    def spin(self, way):
        """Spin to decide whether cards are passed to the left, across, to the right or not at all."""
        if way == "none":
            self.open_play()
        else:
            self.passing = way
            self.ask(0, self.give)

    @clause("face down, before he sees what he gets", choose=hands, seen=OWNER, says="{mover} passes {card}.")
    def give(self, card):
        """Each player passes {to_pass:card}, face down, before he sees what he gets."""
        seat = self.to_move
        self.hands[seat].remove(card)
        self.passed[seat].append(card)
        if len(self.passed[3]) < self.rules.to_pass:
            self.ask(seat + (len(self.passed[seat]) == self.rules.to_pass), self.give)
            return
        for giver, cards in enumerate(self.passed):
            self.hands[(giver + WAYS.index(self.passing)) % 4] += cards
        self.passed, self.passing = [[], [], [], []], ""
        self.open_play()

    @clause("The two of clubs is led to the first trick")
    def open_play(self):
        self.ask(next(seat for seat, hand in enumerate(self.hands) if "2C" in hand), self.add)

    @clause("each player in turn adds a card", choose="playable", says="{mover} plays {card}.")
    def add(self, card):
        self.hands[self.to_move].remove(card)
        self.trick.append(card)
        self.broken = self.broken or card in PENALTIES
        if card.suit != self.trick[0].suit:
            self.voids[self.to_move].add(self.trick[0].suit)
        if len(self.trick) < 4:
            self.ask(self.to_move + 1, self.add)
        else:
            self.take((self.to_move + 1 + self.deck.winning(self.trick)) % 4)

    @clause("He must follow suit if he can. No heart, nor the queen of spades, may go on the first trick")
    def playable(self):
        """Follow suit if you can. If you have a choice, play no penalty card to the first trick, and lead no heart
        until a penalty card has been played."""
        cards = self.deck.following(self.hands[self.to_move], self.trick)
        if not self.last_trick:
            return ([card for card in cards if card not in PENALTIES] or cards) if self.trick else ["2C"]
        return cards if self.trick or self.broken else [card for card in cards if card.suit != "hearts"] or cards

    def could_hold(self, seat, card):
        return card.suit not in self.voids[seat]

    @clause("The highest card of the suit led takes the trick", says="{winner:seat} takes the trick.")
    def take(self, winner):
        self.taken[winner] += self.trick
        self.last_trick, self.trick = tuple(self.trick), []
        self.charge(winner, self.last_trick)
        if self.hands[winner]:
            self.ask(winner, self.add)
        else:
            self.reckon()

    @clause("Each heart taken costs a point, and the queen of spades thirteen")
    def charge(self, seat, cards):
        self.scores[seat] -= sum(PENALTIES.get(card, 0) for card in cards) - ("JD" in cards and self.rules.jack())

    @doubt("Some give a reward for the jack of diamonds")
    class jack:
        """What is the jack of diamonds worth?"""

        def nothing():
            """Stated: The jack of diamonds is worth nothing."""
            return 0

        def omnibus():
            """Inferred: The jack of diamonds gains ten points, as in Omnibus Hearts."""
            return 10

    @clause("A player who takes every heart and the queen loses nothing, and the others lose twenty-six each")
    def reckon(self):
        for shooter, cards in enumerate(self.taken):
            if PENALTIES.keys() <= set(cards):
                self.scores = [score + (26 if seat == shooter else -26) for seat, score in enumerate(self.scores)]
        self.finish()


GAME = Hearts.game()
