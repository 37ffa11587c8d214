"""A sound game with hidden hands, a hidden card and a secret move. The tests break copies of it in many ways.

Each of two players has three of seven cards. South lays one face down, North answers, and the higher scores.
"""

from sackson import diary
from sackson.engine import Game, Question, State, answers

PAGE = diary.page("1964-05-11")
CARDS = [1, 2, 3, 4, 5, 6, 7]

worth = Question(
    "worth",
    "What does a trick score?",
    quotes=[PAGE.quote("Players in turn play cards")],
    arguments={"high": "the higher card", "low": "the lower"},
    answer=answers.number("the points.", 0, 7),
    examples=[(7, 1)],
)


@worth.reading("one", "conjecture", "One point.")
def one(high, low):
    return 1


@worth.reading("gap", "conjecture", "The gap.", PAGE.quote("he wins"))
def gap(high, low):
    return high - low


class Duel(State):
    def __init__(self, rules):
        super().__init__(rules)
        self.hands, self.laid, self.gone = [[], []], [], []

    @classmethod
    def draw(cls, rules, kind, number, rng):
        deck = rng.sample(CARDS, 6)
        return [deck[:3], deck[3:]]

    @classmethod
    def checked(cls, rules, kind, outcome):
        return outcome

    def settle(self, outcome):
        self.hands, self.chance = [sorted(hand) for hand in outcome], None

    def legal_moves(self):
        return [str(card) for card in self.hands[self.to_move]]

    def refusal(self, move):
        return "You do not hold it."

    def play(self, move):
        self.hands[self.to_move].remove(int(move))
        self.laid.append(int(move))
        self.to_move = len(self.laid) % 2
        if self.to_move == 0:
            high, low = max(self.laid), min(self.laid)
            self.scores[self.laid.index(high)] += self.rules.worth(high, low)
            self.gone, self.laid = self.gone + self.laid, []
        if not self.hands[1]:
            self.ending = "finished"

    def seen_by(self, move, seats):
        return self.to_move in seats

    def at_rest(self):
        return not self.laid

    def view(self, seats):
        return {
            "hands": [list(hand) if seat in seats else None for seat, hand in enumerate(self.hands)],
            "laid": [card if 0 in seats else None for card in self.laid],
            "gone": list(self.gone),
        }

    @classmethod
    def imagine(cls, rules, view, rng):
        state, seat = cls(rules), view["to_move"]
        mine = view["hands"][seat]
        unseen = [card for card in rng.sample(CARDS, 7) if card not in mine + view["gone"]]
        state.laid = [unseen.pop() for _ in view["laid"]]
        state.hands[seat], state.hands[1 - seat] = list(mine), sorted(unseen[1:])
        state.chance, state.to_move = None, seat
        state.gone, state.scores = list(view["gone"]), list(view["scores"])
        return state

    def pieces(self):
        return self.hands[0] + self.hands[1] + self.laid + self.gone


GAME = Game("duel", title="DUEL", pages=[PAGE], questions=[worth], state=Duel, seats=("South", "North"), max_moves=300)
