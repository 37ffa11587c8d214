"""CARD ROW. The page and the rules are a stand-in: replace them with your own.

Cards lie face up in a row. Each player in turn takes one, and scores its number.
"""

from pathlib import Path

import sackson
from sackson.diary import read
from sackson.engine import Game, Number, Question, Said, State, answers

# The page. A quotation must be on it, word for word and only once, or this file does not load.

HERE = Path(__file__).parent
PAGES = [read(HERE / "page.txt")[0]]
WORDS = PAGES[0].quote("takes a card from the row")

# What the page leaves open. The first reading of a question is its default.

which_card = Question(
    "which_card",
    "Which cards may a player take?",
    quotes=[WORDS],
    star=True,
    arguments={"row": "the cards that are left, from left to right"},
    answer=answers.some_of("the cards that he may take.", "row", at_least=1),
    examples=[((3, 1, 6, 2),), ((5,),)],
)


@which_card.reading("ends", "conjecture", "Only the card at either end of the row.")
def at_either_end(row):
    return [card for card in row if card in (row[0], row[-1])]


@which_card.reading("any", "conjecture", "Any card in the row.")
def any_card(row):
    return row


# The rules. They ask `self.rules` for each number and ruling, so that a reader can change them.


class Table(State):
    def __init__(self, rules):
        super().__init__(rules)
        self.row = []
        self.taken = [[] for _ in range(rules.players)]

    @classmethod
    def draw(cls, rules, kind, number, rng):
        """Deal a set-up. All chance comes from `rng`."""
        return rng.sample(range(1, rules.cards + 1), rules.cards)

    @classmethod
    def checked(cls, rules, kind, outcome):
        """Refuse a set-up, from a person or a file, that could not have been dealt."""
        are_numbers = isinstance(outcome, list) and all(type(card) is int for card in outcome)
        if not are_numbers or sorted(outcome) != list(range(1, rules.cards + 1)):
            raise ValueError(f"The row is a list with each card from 1 to {rules.cards} once.")
        return outcome

    def settle(self, outcome):
        self.row = outcome
        self.chance = None

    def legal_moves(self):
        return [str(card) for card in self.rules.which_card(tuple(self.row))]

    def refusal(self, move):
        return f"The cards that may be taken are {', '.join(self.legal_moves())}."

    def play(self, move):
        card = int(move)
        self.row.remove(card)
        self.taken[self.to_move].append(card)
        self.scores[self.to_move] += card
        self.to_move = (self.to_move + 1) % self.rules.players
        if not self.row:
            self.ending = "finished"

    def has_secrets(self):
        """Return True once there are hands to hide, and show in `view` only those of `seats`."""
        return False

    def view(self, seats):
        """All that these seats may know. The plain picture is drawn from it."""
        return {"row": list(self.row), "taken": [list(cards) for cards in self.taken]}

    @classmethod
    def imagine(cls, rules, view, rng):
        """A position that fits a view, for bots. Whatever the view hides is dealt at random."""
        state = cls(rules)
        state.settle(list(view["row"]))
        state.taken = [list(cards) for cards in view["taken"]]
        state.to_move, state.scores = view["to_move"], list(view["scores"])
        return state


def tell(step):
    """Each step in a sentence, with the question or the quotation behind it."""
    if step.chance:
        yield Said("The cards are laid in a row.")
    else:
        yield Said(f"{step.mover} takes the {step.move}.", which_card)


GAME = Game(
    "card_row",
    title="CARD ROW",
    credit="Stand-in rules",
    pages=PAGES,
    questions=[which_card],
    numbers=[Number("cards", "Cards in the row", default=6, low=2, high=12)],
    state=Table,
    seats=("South", "North"),
    tell=tell,
)
sackson.register(GAME)  # so that sackson.load knows its stored matches
