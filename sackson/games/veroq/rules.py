"""The rules of VEROQ, in the order of the page. Each `rules.name(...)` asks an open question."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any, Self

from sackson.engine import Rules, State, View
from sackson.games.veroq import deck, sheet
from sackson.games.veroq.deck import DECK, HAND, SEATS
from sackson.games.veroq.sheet import Column, Entry

# What a card does to the trick
LEAD, OFF_HOUSE, HIGHER, LOWER, NO_COUNTER = "lead", "off_house", "higher", "lower", "no_counter"
REBELLION, SUPPRESSION = COUNTERS = "rebellion", "suppression"

Trick = tuple[str, ...]


class Veroq(State):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.cards = rules.table(deck.ranked)
        self.deals = 0  # how many have been dealt
        self.dealer, self.dummy = 0, 2
        self.played_by = [0, 1, 2, 3]  # for each hand, the seat that chooses its cards
        self.hands: list[list[str]] = [[], [], [], []]
        self.turn = 0  # the hand that is to play
        self.trick: Trick = ()
        self.winning = ""  # the card that is winning it
        self.line: tuple[tuple[int, Trick, int], ...] = ()  # this deal's tricks: the leader, the cards, the winner
        self.sheet: tuple[Column, ...] = ()  # the closed columns
        self.entries: tuple[Entry, ...] = ()  # the games in the open column

    # "The HIGH DECK is dealt out evenly between the players."

    @classmethod
    def draw(cls, rules: Rules, kind: str, number: int, rng: Random) -> list[list[str]]:
        seats = sorted([0, 1, 2, 3] * HAND, key=lambda _: rng.random())  # a shuffle, in half the time of `shuffle`
        hands: list[list[str]] = [[], [], [], []]
        for card, seat in zip(DECK, seats, strict=True):
            hands[seat].append(card)
        return hands

    @classmethod
    def checked(cls, rules: Rules, kind: str, outcome: Any) -> list[list[str]]:
        return deck.checked_hands(outcome)

    # "The dealer's partner opens his hand as a dummy. Then the player on the dummy's right leads to the first trick."

    def settle(self, outcome: list[list[str]]) -> None:
        self.begin_deal(self.deals + 1)
        self.hands, self.line = [list(hand) for hand in outcome], ()
        self.turn = (self.dealer + 1) % 4
        self.to_move = self.played_by[self.turn]

    def begin_deal(self, number: int) -> None:
        self.chance, self.deals = None, number
        self.dealer, self.dummy = (number - 1) % 4, (number + 1) % 4
        self.played_by = [0, 1, 2, 3]
        self.played_by[self.dummy] = self.rules.dummy_played_by(self.dealer, self.dummy)

    # "There is no necessity of following in house,"

    def legal_moves(self) -> Sequence[str]:
        return tuple(self.hands[self.turn])

    @classmethod
    def all_moves(cls, rules: Rules) -> Sequence[str]:
        return DECK

    def refusal(self, move: str) -> str:
        if move not in DECK:
            return f"A move is a card. {deck.NOTATION}"
        if move in self.played():
            return f"The {deck.spoken(move)} has been played already."
        hand = f"the dummy ({SEATS[self.turn]})" if self.turn == self.dummy else SEATS[self.turn]
        return f"The next card must come from {hand}, who does not hold the {deck.spoken(move)}."

    def play(self, move: str) -> None:
        turn, trick = self.turn, self.trick
        self.hands[turn].remove(move)
        _, self.winning = self.contest(trick, self.winning, move)
        self.trick = (*trick, move)
        self.turn = (turn + 1) % 4
        if len(trick) == 3:
            self.end_trick()
        self.to_move = self.played_by[self.turn]

    # "but you can only win a trick by following. High card in the house and hierarchy led wins, except if there is
    # a rebellion or surpression, which changes the hievanchy. [...] the winning cand card can be acted upon at any
    # time during the trick."

    def contest(self, trick: Trick, winning: str, move: str) -> tuple[str, str]:
        """What a card does when it is added to a trick, and which card is winning after it."""
        if not trick:
            return LEAD, move
        cards = self.cards
        card, best = cards[move], cards[winning]
        if card.house != best.house:
            return OFF_HOUSE, winning
        if card.hierarchy == best.hierarchy:
            return (HIGHER, move) if card.rank > best.rank else (LOWER, winning)
        if not self.rules.counter(card, best, len(trick) - 1 - trick.index(winning)):
            return NO_COUNTER, winning
        in_house = tuple([cards[name] for name in (*trick, move) if cards[name].house == card.house])
        return REBELLION if card.hierarchy == "minor" else SUPPRESSION, self.rules.earlier_cards(card, in_house).name

    def end_trick(self) -> None:
        leader = self.turn  # the turn has come round to him
        self.turn = winner = (leader + self.trick.index(self.winning)) % 4
        self.line += ((leader, self.trick, winner),)
        self.trick, self.winning = (), ""
        if len(self.line) == HAND:
            self.end_game(winner % 2)

    # "The side winning the last trick (all tricks are lined up in one line) scores. The score is the number of
    # tricks won at the end multiplied by the total number of tricks won by that side."

    def end_game(self, side: int) -> None:
        won = tuple([winner % 2 == side for _, _, winner in self.line])
        self.entries += (Entry(side, self.rules.run(won), sum(won)),)
        if sheet.is_full(self.entries):
            self.close_column()
        if len(self.sheet) < self.rules.columns:
            self.chance = "setup"
        else:
            self.ending = "finished"

    # "This result is entered (cont. on 9/9)". We lack that page: we add the results up, over `columns` columns.

    def close_column(self) -> None:
        result = sheet.result(self.rules, self.entries)
        self.sheet += (Column(self.entries, result),)
        self.entries = ()
        self.scores = self.scores_with(result)

    def scores_with(self, result: sheet.Result) -> list[int]:
        return [score + result.score * (seat % 2 == result.side) for seat, score in enumerate(self.scores)]

    # What the engine asks of every game

    def at_rest(self) -> bool:
        return not self.trick

    def outlook(self) -> Sequence[float]:
        """The scores as they would be if the open column were closed now."""
        return self.scores_with(sheet.result(self.rules, self.entries))

    def view(self, seats: Collection[int]) -> View:
        hands = [list(hand) if seat in seats or seat == self.dummy else None for seat, hand in enumerate(self.hands)]
        leader, trick = (self.turn - len(self.trick)) % 4, self.trick
        if self.line and not trick:  # a trick stays on the table until the next is led
            leader, trick, _ = self.line[-1]
        columns = (*self.sheet, Column(self.entries, None)) if self.entries else self.sheet
        return {
            "deal": self.deals,
            "dealer": self.dealer,
            "dummy": self.dummy,
            "dummy_played_by": self.played_by[self.dummy],
            "minors": {house: list(order) for house, order in self.rules.table(deck.minor_orders).items()},
            "hands": hands,
            "held": [len(hand) for hand in self.hands],
            "turn": self.turn if self.hands[self.turn] else None,
            "trick": self.account(leader, trick),
            "would": {card: list(self.contest(self.trick, self.winning, card)) for card in hands[self.turn] or ()},
            "line": [{"leader": first, "cards": list(cards), "winner": winner} for first, cards, winner in self.line],
            "columns": self.rules.columns,
            "sheet": [sheet.written(column) for column in columns],
        }

    def account(self, leader: int, trick: Trick) -> list[dict[str, Any]]:
        """A trick card by card: whose it is, what it did, and which card was winning after it."""
        plays, winning = [], ""
        for index, card in enumerate(trick):
            effect, winning = self.contest(trick[:index], winning, card)
            plays.append({"seat": (leader + index) % 4, "card": card, "effect": effect, "winning": winning})
        return plays

    @classmethod
    def imagine(cls, rules: Rules, view: View, rng: Random) -> Self:
        state = cls(rules)
        state.begin_deal(view["deal"])
        state.turn, state.to_move, state.scores = view["turn"], view["to_move"], list(view["scores"])
        state.line = tuple((trick["leader"], tuple(trick["cards"]), trick["winner"]) for trick in view["line"])
        if 0 < len(view["trick"]) < 4:
            state.trick, state.winning = tuple(play["card"] for play in view["trick"]), view["trick"][-1]["winning"]
        state.sheet = tuple(map(sheet.read, view["sheet"]))
        if state.sheet and state.sheet[-1].result is None:
            state.sheet, state.entries = state.sheet[:-1], state.sheet[-1].entries
        # Nobody need follow, so the play rules out no card: any sharing of the unseen ones fits.
        seen = set(state.played()).union(*filter(None, view["hands"]))
        unseen = [card for card in DECK if card not in seen]
        rng.shuffle(unseen)
        state.hands = [
            deck.in_order([unseen.pop() for _ in range(held)]) if hand is None else list(hand)
            for hand, held in zip(view["hands"], view["held"], strict=True)
        ]
        return state

    def position(self) -> Any:
        return self.deals, list(map(tuple, self.hands)), self.trick, self.winning, self.line, self.entries, self.sheet

    def played(self) -> list[str]:
        return [*(card for _, trick, _ in self.line for card in trick), *self.trick]

    def pieces(self) -> list[str]:
        return [*self.played(), *(card for hand in self.hands for card in hand)]

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.hands = [hand.copy() for hand in self.hands]
        return twin
