"""The rules of CONCENSUS, in the order of the page.

Each `rules.name(...)` asks an open question. Those whose answers never change are asked once, in `tables`.
"""

from collections.abc import Collection, Hashable, Sequence
from random import Random
from typing import Any, Self

from sackson.engine import Rules, State, View
from sackson.games.concensus import board, tables
from sackson.games.concensus.vote import DIRECTIONS, decide

LINE = 6
TRAIL = 8  # how many of the marker's steps a view recalls
HIDDEN = "hidden"  # in a view, a vote that has been cast but cannot be seen

Cover = tuple[int, int | None]  # a seat and the number that it covered: None if it could spill but had no room
Entry = tuple[int, int, list[Cover]]  # a space, which entry of it this was, and the covers made


class Concensus(State):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.seats = range(rules.players)
        self.votes_allowed = rules.table(tables.votes_allowed)
        self.neighbours = rules.table(tables.neighbours)
        self.lines_through = rules.table(tables.lines_through)
        self.numbers: list[int] = []  # by space, like `colours` and `entries`
        self.colours: list[list[int]] = []
        self.entries = [0] * len(board.SPACES)
        self.start = self.marker = 0
        self.cards: list[set[int]] = [set() for _ in self.seats]  # the numbers covered
        self.spills: list[Cover] = []
        self.choices = self.votes_allowed[None]
        self.votes: list[str] = []  # of the vote in progress, by seat
        self.ballots: list[str] = []  # of the last complete vote, by seat: `vote.decide` made them a direction
        self.marker_moves = 0
        self.trail: list[str] = []  # the direction of each step
        self.entered: list[Entry] = []  # in the marker's last move

    # "Use 36 cardboard squares, most with 3 [gap] These are shuffled and laid out on a 6 x 6 grid, the spaces
    # having numbers as shown in the first diagram." That diagram is lost, so we shuffle the numbers too.

    @classmethod
    def draw(cls, rules: Rules, kind: str, number: int, rng: Random) -> board.Setup:
        numbers, order = list(board.NUMBERS), list(board.SPACES)
        rng.shuffle(numbers)
        rng.shuffle(order)
        squares = rules.squares(board.TRIPLES, board.PAIRS, rng)
        return {"numbers": numbers, "colours": [list(squares[index]) for index in order], "start": order.index(0)}

    @classmethod
    def checked(cls, rules: Rules, kind: str, outcome: Any) -> board.Setup:
        return board.checked_setup(outcome)

    # "One of the cardboard squares is marked as a starting point for a marker."

    def settle(self, outcome: board.Setup) -> None:
        self.chance = None
        self.numbers, self.colours = outcome["numbers"], outcome["colours"]
        self.start = self.marker = outcome["start"]
        self.entries[self.start] = self.rules.start_entered(self.numbers[self.start])

    # "This marker is moved by vote of the players."

    def legal_moves(self) -> Sequence[str]:
        return self.choices

    @classmethod
    def all_moves(cls, rules: Rules) -> Sequence[str]:
        return DIRECTIONS

    def refusal(self, move: str) -> str:
        if move not in DIRECTIONS:
            return "A move is a vote, for “right”, “down”, “left” or else “up”."
        if self.trail and move == board.BACK[self.trail[-1]]:
            return f"The marker has just moved {self.trail[-1]}, and no vote may undo that (step_back)."
        return f"The reading in force allows no vote for {move} now (step_back)."

    def play(self, move: str) -> None:
        self.votes.append(move)
        self.to_move += 1
        if self.to_move == self.rules.players:
            self.ballots, self.votes, self.to_move = self.votes, [], 0
            self.move_marker(decide(self.ballots))

    # "Moves are one space orthogonally." "First to complete a line of 6 wins."

    def move_marker(self, direction: str) -> None:
        self.marker_moves += 1
        self.choices = self.votes_allowed[direction]
        self.entered = []
        for spaces in range(1, board.SIDE + 1):  # even a marker that runs on stops where it began
            self.marker = board.NEXT[direction][self.marker]
            self.trail.append(direction)
            covers = [number for _, number in self.enter(self.marker) if number]
            if LINE in self.scores:
                self.ending = "finished"
                return
            if spaces == board.SIDE or not self.rules.run_on(spaces, len(covers)):
                break
        if self.marker_moves == self.rules.move_limit:
            self.ending = "move_limit"

    # "In the space moved to each color represented covers the number on their card." "When the marker enters a
    # number a second time, players who have this number covered cover the one to the right or, if covered, the
    # one below, V etc."

    def enter(self, space: int) -> list[Cover]:
        rules, number, colours = self.rules, self.numbers[space], self.colours[space]
        self.entries[space] = entry = self.entries[space] + 1
        repeated = entry == 2 or (entry > 2 and rules.later_entries(entry))
        covers, spillers = [], []
        for seat, card in enumerate(self.cards):
            if number not in card:
                if seat in colours:
                    covers.append(self.cover(seat, number))
            elif repeated:
                if rules.who_spills(seat in colours, self.scores[seat]):
                    spillers.append(seat)
            elif entry == 1 and seat in colours and rules.early_cover(number, self.scores[seat]):
                spillers.append(seat)
        if spillers:
            on_card, steps = self.neighbours[number]
            neighbours = rules.spill_on(number, on_card, tuple([self.numbers[step[space]] for step in steps]))
            covers += [self.spill(seat, neighbours) for seat in spillers]
        self.entered.append((space, entry, covers))
        return covers

    def spill(self, seat: int, neighbours: Sequence[int]) -> Cover:
        for number in neighbours:
            if number not in self.cards[seat]:
                self.spills.append((seat, number))
                return self.cover(seat, number)
        return seat, None

    def cover(self, seat: int, number: int) -> Cover:
        """His fullest line gives a player his score."""
        card = self.cards[seat]
        card.add(number)
        for line in self.lines_through[number]:
            if (length := len(line & card)) > self.scores[seat]:
                self.scores[seat] = length
        return seat, number

    # What the engine asks of every game

    def at_rest(self) -> bool:
        return not self.votes

    def has_secrets(self) -> bool:
        *early, _last = self.rules.table(tables.witnesses)
        return not all(None in seen or seen.issuperset(self.seats) for seen in early)

    def seen_by(self, move: str, seats: Collection[int]) -> bool:
        return self.to_move == self.seats[-1] or self.sees(self.to_move, seats)  # the last vote reveals them all

    def sees(self, voter: int, seats: Collection[int]) -> bool:
        return not self.rules.table(tables.witnesses)[voter].isdisjoint((*seats, None))

    def view(self, seats: Collection[int]) -> View:
        spills: list[list[int | None]] = [[] for _ in self.seats]
        for seat, number in self.spills:
            spills[seat].append(number)
        lines = self.rules.table(tables.lines) if self.ending else []
        return {
            "numbers": list(self.numbers),
            "colours": list(map(list, self.colours)),
            "entries": list(self.entries),
            "start": self.start,
            "marker": self.marker,
            "marker_moves": self.marker_moves,
            "trail": self.trail[-TRAIL:],
            "cards": list(map(sorted, self.cards)),
            "spills": spills,
            "full_lines": [[sorted(line) for line in lines if line <= card] for card in self.cards],
            "votes": [vote if self.sees(voter, seats) else HIDDEN for voter, vote in enumerate(self.votes)],
            "ballots": list(self.ballots),
            "entered": [
                {"space": space, "entry": entry, "covers": list(map(list, covers))}
                for space, entry, covers in self.entered
            ],
            "ahead": {} if self.chance or self.ending else {way: self.ahead(way) for way in self.choices},
        }

    def ahead(self, direction: str) -> dict[str, Any]:
        """What anyone at the table can work out: the covers and scores if this direction is carried."""
        after = self.copy()
        after.move_marker(direction)
        covers = [[seat, number] for _, _, covers in after.entered for seat, number in covers if number]
        return {"covers": covers, "scores": after.scores}

    @classmethod
    def imagine(cls, rules: Rules, view: View, rng: Random) -> Self:
        state = cls(rules)
        state.chance, state.to_move, state.scores = None, view["to_move"], list(view["scores"])
        state.numbers, state.colours = list(view["numbers"]), list(map(list, view["colours"]))
        state.start, state.marker, state.entries = view["start"], view["marker"], list(view["entries"])
        state.marker_moves, state.trail = view["marker_moves"], list(view["trail"])
        state.cards = list(map(set, view["cards"]))
        state.spills = [(seat, number) for seat, numbers in enumerate(view["spills"]) for number in numbers]
        state.choices = state.votes_allowed[state.trail[-1] if state.trail else None]
        state.votes = [rng.choice(state.choices) if vote == HIDDEN else vote for vote in view["votes"]]
        state.ballots = list(view["ballots"])
        state.entered = [(e["space"], e["entry"], list(map(tuple, e["covers"]))) for e in view["entered"]]
        return state

    def position(self) -> Any:
        """Counts of entries are left out: they are only remembered, until they make someone spill."""
        return self.numbers, self.colours, self.marker, list(map(frozenset, self.cards)), tuple(self.votes)

    def pieces(self) -> list[Hashable]:
        """The squares, the numbers under them, and each card's numbers, covered or not."""
        on_cards = [(seat, number) for seat, card in enumerate(self.cards) for number in card.union(board.NUMBERS)]
        return [*map(frozenset, self.colours), *self.numbers, *on_cards]

    def copy(self) -> Self:
        twin = self._shallow_copy("entries", "spills", "votes", "trail")
        twin.cards = list(map(set.copy, self.cards))
        return twin
