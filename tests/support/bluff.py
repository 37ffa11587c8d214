"""A tiny game from outside the package, with dice, hidden hands, secret bids, partners and several deals.

Four seats hold two cards each, from 1 to 8. A die is rolled, and each seat lays a card face down. The card nearest
to the roll scores the roll for its side. Nothing but the public protocol is used.
"""

from sackson.engine import Game, Number, Question, State, answers

CARDS = list(range(1, 9))

ties = Question(
    "ties",
    "Which of two equally near cards wins?",
    arguments={"cards": "the nearest cards, lowest first"},
    answer=answers.one_of("the card that wins.", "cards"),
    examples=[((3, 5),)],
)


@ties.reading("low", "conjecture", "The lower.")
def low(cards):
    return cards[0]


@ties.reading("high", "conjecture", "The higher.")
def high(cards):
    return cards[-1]


class Bluff(State):
    def __init__(self, rules):
        super().__init__(rules)
        self.deals, self.hands, self.laid, self.shown, self.roll = 0, [[]] * 4, [], [], None

    @classmethod
    def draw(cls, rules, kind, number, rng):
        if kind == "roll":
            return rng.randint(1, 6)
        deck = rng.sample(CARDS, 8)
        return [deck[seat::4] for seat in range(4)]

    @classmethod
    def checked(cls, rules, kind, outcome):
        if kind == "roll" and outcome not in range(1, 7):
            raise ValueError("A die shows 1 to 6.")
        if kind == "setup" and sorted(card for hand in outcome for card in hand) != CARDS:
            raise ValueError("Deal each card once.")
        return outcome

    def settle(self, outcome):
        if self.chance == "setup":
            self.deals, self.hands, self.shown = self.deals + 1, [sorted(hand) for hand in outcome], []
            self.chance = "roll"
        else:
            self.roll, self.chance = outcome, None

    def legal_moves(self):
        return [str(card) for card in self.hands[self.to_move]]

    def play(self, move):
        self.hands[self.to_move].remove(int(move))
        self.laid.append(int(move))
        self.to_move = len(self.laid) % 4
        if self.to_move == 0:
            self.show()

    def show(self):
        gap = min(abs(card - self.roll) for card in self.laid)
        winner = self.laid.index(self.rules.ties(tuple(sorted(c for c in self.laid if abs(c - self.roll) == gap))))
        for seat in (winner, (winner + 2) % 4):
            self.scores[seat] += self.roll
        self.shown, self.laid = self.shown + self.laid, []
        if self.hands[0]:
            self.chance = "roll"
        elif self.deals < self.rules.deals:
            self.chance = "setup"
        else:
            self.ending = "finished"

    def at_rest(self):
        return not self.laid

    def seen_by(self, move, seats):
        return self.to_move in seats

    def view(self, seats):
        return {
            "deal": self.deals,
            "roll": self.roll,
            "shown": list(self.shown),
            "hands": [list(hand) if seat in seats else None for seat, hand in enumerate(self.hands)],
            "laid": [card if seat in seats else None for seat, card in enumerate(self.laid)],
        }

    @classmethod
    def imagine(cls, rules, view, rng):
        state, seat = cls(rules), view["to_move"]
        unseen = [card for card in CARDS if card not in view["shown"] + view["hands"][seat]]
        rng.shuffle(unseen)
        state.chance, state.to_move, state.scores = None, seat, list(view["scores"])
        state.deals, state.roll, state.shown = view["deal"], view["roll"], list(view["shown"])
        state.laid = [unseen.pop() for _ in view["laid"]]
        held = len(view["hands"][seat])
        state.hands = [
            list(hand or sorted(unseen.pop() for _ in range(held - (other < seat))))
            for other, hand in enumerate(view["hands"])
        ]
        return state

    def pieces(self):
        return self.shown + self.laid + [card for hand in self.hands for card in hand]


BLUFF = Game(
    "bluff",
    title="BLUFF",
    state=Bluff,
    seats=("South", "West", "North", "East"),
    sides=[(0, 2), (1, 3)],
    questions=[ties],
    numbers=[Number("deals", "Deals", 2, 1, 9)],
)
