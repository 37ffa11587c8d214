"""CONCENSUS, in the order of the page of 6 November 1965.

To *spill* is our word for covering a neighbour of a number that was covered already.
"""

from collections.abc import Collection, Hashable, Sequence
from random import Random
from typing import Any

from sackson.games.concensus import board
from sackson.games.concensus.board import BACK, COLUMNS, DIAGONALS, DIRECTIONS, ROWS, Lines, Setup
from sackson.parts import Chance, Memory, Table, Value, answers, clause, doubt, fixed, number, setup, shown

TRAIL = 8  # how many of the marker's steps are recalled
HIDDEN = "hidden"  # in a view, a vote that has been cast but cannot be seen

Cover = tuple[int, int | None]  # a seat and the number that it covered: None if it could spill but had no room
Steps = Sequence[tuple[int, int]]


class Concensus(Table):
    """One marker moves by vote. Steer it to your own symbol, and be the first to cover a line on your card."""

    page = "1965-11-06"
    passage = "Worked all day on layout"
    credit = "Sackson’s own game"
    notes = {
        "layout and then pcs.": "The layout is the board, and the pieces are the squares.",
        "Played it with": "They give the seats their names. The order is ours.",
        "one color identified": "Each seat has the colour of its number, and any spare colour does nothing.",
        "DIAGRAM #1": "Its numbers were not transcribed, so we shuffle them.",
        "IN ORDER FROM 1-36. 1 IS AT THE TOP LEFT CORNER. 36 IS": "This is how every card is numbered.",
    }
    seats = "Marilyn", "Dave", "Dale", "Dane", "BB", "Sackson"

    players = number("{6}, 5, or 4 can play", low=4, high=6)
    move_limit = number(wording="Most moves of the marker (our limit)", default=400, high=2000, evidence="repair")
    to_win = number("a line of 6", "Numbers to cover in one line", low=3, high=6)

    numbers, colours, start, marker = Value(()), Value(()), Memory(0), Value(0)  # by space; and two spaces
    cards, spills = Value(set(), each=True), Memory((), each=True)  # the numbers covered, and those spilled onto
    entries, marker_moves, trail = Memory([0] * 36), Memory(0), Memory(())
    allowed, ballots, entered = Memory(()), Memory(()), Memory(())  # in this vote; in the last; and where that led
    chips, line = Memory(0), Memory(to_win)  # how many are on the cards; and how many in a line win

    @clause("These are shuffled and laid out on a 6 x 6 grid", heading="Set up")
    def shuffle(self, rng: Random) -> Setup:
        """Shuffle the squares, and lay one face up under each number of the board.

        Conjecture: The board’s spaces are numbered in a shuffled order. (His first diagram had its own order, which was
        not transcribed. A kit prints one shuffle.)"""
        numbers, order = list(board.NUMBERS), list(board.SPACES)
        rng.shuffle(numbers)
        rng.shuffle(order)
        squares = self.rules.squares(board.TRIPLES, board.PAIRS, rng)
        return {"numbers": numbers, "colours": [list(squares[index]) for index in order], "start": order.index(0)}

    @doubt("most with 3", affects="setup", answer=answers.Answer("", board.checked_squares))
    class squares:
        """What do the 36 squares carry? Our copy breaks off after these words, so both answers are guesses. It also
        lacks the numbers of the first diagram, which we shuffle anew for each match.
        triples: the 20 ways to choose three of the colours 0 to 5
        pairs: the 15 ways to choose two
        returns: 36 squares, each a list of colours. The first is the start."""

        def triples_and_pairs(triples: Lines, pairs: Lines, rng: Random) -> Lines:
            """Conjecture: The squares are every triple of six colours, every pair, and a blank start: 20 + 15 + 1."""
            return [(), *triples, *pairs]

        def all_triples(triples: Lines, pairs: Lines, rng: Random) -> Lines:
            """Conjecture: The squares are every triple of six colours, 15 of them twice, and a blank start."""
            return [(), *triples, *rng.sample(triples, 15)]

    @setup("One of the cardboard squares is marked as a starting point", Chance(shuffle, board.checked_setup))
    def lay_out(self, laid: Setup) -> None:
        """There are {players} players. Put the marker on the start."""
        self.numbers, self.colours = laid["numbers"], laid["colours"]
        self.start = self.marker = laid["start"]
        self.entries[self.start] = self.rules.start_entered(self.numbers[self.start])
        self.call_a_vote(None)

    @doubt("marked as a starting point", answer=answers.number("", 0, 100))
    class start_entered:
        """Has the marker entered the square that it starts on?
        number: the number of the starting space
        returns: how many entries placing the marker counts as. They cover nothing."""

        def no(number: int) -> int:
            """Inferred: No. Placing it there is not an entry: its first return is the first."""
            return 0

        def yes(number: int) -> int:
            """Inferred: Yes. Placing it there covers nothing, but its first return is a second entry."""
            return 1

    @clause("This marker is moved by vote", choose=allowed, among=DIRECTIONS, seen="sees_vote", heading="Vote")
    def poll(self, ballots: Sequence[str]) -> None:
        """There are no turns. Everyone votes for right, down, left or up, as the board’s edges name them."""
        self.ballots = ballots
        self.move_marker(self.decide(ballots))

    @fixed
    def sees_vote(self, voter: int, viewer: int | None) -> bool:
        return bool(viewer == voter or self.rules.voting(voter, viewer))

    @doubt("moved by vote of the players", star=True, affects="view")
    class voting:
        """Is the vote secret?
        voter: the seat that has voted, counted from 0
        viewer: another seat, or None for an onlooker, who tells everyone
        returns: True if the viewer sees that vote before all are cast."""

        def secret(voter: int, viewer: int | None) -> bool:
            """Repair: Yes. Nobody sees a vote until all are cast."""
            return False

        def open(voter: int, viewer: int | None) -> bool:
            """Repair: No. The players vote aloud, in turn."""
            return True

    def call_a_vote(self, last: str | None) -> None:
        self.allowed = self.allowed_after(last)
        self.ask_all(self.poll)

    @fixed
    def allowed_after(self, last: str | None) -> Sequence[str]:
        return tuple(sorted(self.rules.step_back(DIRECTIONS, last, BACK.get(last or "")), key=DIRECTIONS.index))

    @doubt("one space orthogonally", answer=answers.some_of("", "directions", at_least=1))
    class step_back:
        """May the marker go straight back?
        directions: “right”, “down”, “left” and “up”
        last: the direction of the marker’s last move, or None before its first
        back: the opposite direction, or None
        returns: the directions that a player may vote for."""

        def allowed(directions: Sequence[str], last: str | None, back: str | None) -> Sequence[str]:
            """Inferred: Yes. A vote may go straight back: he names four directions, and bars none."""
            return directions

        def barred(directions: Sequence[str], last: str | None, back: str | None) -> Sequence[str]:
            """Repair: No. A vote may not undo the last move, so the marker cannot shuttle."""
            return [direction for direction in directions if direction != back]

    @clause("In case of ties there is a preference. A move to the right is first, then down, left, up")
    def decide(self, ballots: Sequence[str]) -> str:
        """The direction with most votes is carried. Of several, it is the first in the order right, down, left, up."""
        return max(DIRECTIONS, key=ballots.count)

    @clause("Moves are one space orthogonally")
    def move_marker(self, direction: str) -> None:
        """The marker steps one space that way. If there is no winner after vote {move_limit}, nobody wins."""
        self.marker_moves += 1
        self.entered = ()
        for spaces in range(1, 7):  # even a marker that runs on stops where it began
            self.marker, self.trail = self.beyond(self.marker, direction), (*self.trail[1 - TRAIL :], direction)
            chips = self.chips
            self.enter(self.marker)
            if self.is_won():
                self.finish()
                return
            if spaces == 6 or not self.rules.run_on(spaces, self.chips - chips):
                break
        self.ending = "move_limit" if self.marker_moves == self.rules.move_limit else None
        self.call_a_vote(direction)

    @doubt()
    class run_on:
        """Should the marker run on, as he thought later? This page knows nothing of it. On 27 December 1965, a page
        that we do not hold, he finds the voting slow and considers this remedy. The details are ours: the marker keeps
        its direction, each space on its way is entered, and it stops at the latest after six spaces, back where it
        began.
        spaces: how many spaces the marker has gone on this vote, from 1 to 5
        covers: how many covers the players made at the space that it has just entered, spills included
        returns: True if it goes one space further with no new vote."""

        def one_space(spaces: int, covers: int) -> bool:
            """Stated, from “Moves are one space orthogonally”: No. The marker stops after one space."""
            return False

        def until_new(spaces: int, covers: int) -> bool:
            """Inferred: Yes. The marker runs on until something new is covered: his idea of 27 December 1965."""
            return covers == 0

    @clause("When edges are reached, the board is considered continuous at all edges", fixed=True)
    def beyond(self, space: int, direction: str) -> int:
        """Going off an edge, it comes back at the other end of the same row or column."""
        return int(board.BOARD.next[direction][space])

    @clause("In the space moved to each color represented covers the number on their card", heading="Cover")
    def enter(self, space: int) -> None:
        """Whenever the marker enters a space, tick its number on the chart of visits. If your symbol is on the square
        there, cross that number out on your card. If you had done so before, you may be able to spill instead."""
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
        covers += self.spill(space, spillers) if spillers else ()
        self.entered += ({"space": space, "entry": entry, "covers": covers},)

    @doubt("players who have this number covered", star=True)
    class who_spills:
        """When a number comes again, who spills onto a neighbour?
        has_colour: whether the colour of this player, who had the number covered, is on the square
        score: the most numbers that he has covered in one line
        returns: True if he spills."""

        def covered(has_colour: bool, score: int) -> bool:
            """Stated: On a second entry, everyone who had the number covered spills."""
            return True

        def colours(has_colour: bool, score: int) -> bool:
            """Inferred, from “each color represented”: On a second entry, only those spill whose colour is there."""
            return has_colour

    @doubt("enters a number a second time", star=True)
    class later_entries:
        """What happens the third time, and after?
        entry: which entry of this space it is: 3, 4, …
        returns: True if players spill, as on the second."""

        def spill(entry: int) -> bool:
            """Inferred: Every later entry is like the second."""
            return True

        def nothing(entry: int) -> bool:
            """Inferred: Nobody spills on a later entry. He speaks only of a second time."""
            return False

    @doubt()
    class early_cover:
        """What if a player’s colour comes up on a number that he has spilled onto?
        number: the number, which the marker has entered for the first time
        returns: True if he spills."""

        def nothing(number: int, score: int) -> bool:
            """Repair: Nobody spills on a first entry."""
            return False

        def spill(number: int, score: int) -> bool:
            """Repair: On a first entry, a player spills if his colour is there but he had the number covered."""
            return True

    @clause("Each player has a BINGO - type layout")
    def cover(self, seat: int, number: int) -> Cover:
        """Your fullest line is your score."""
        card = self.cards[seat]
        card.add(number)
        self.chips += 1
        for line in self.lines_through(number):
            if (length := len(line & card)) > self.scores[seat]:
                self.scores[seat] = length
        return seat, number

    @clause("cover the one to the right or, if covered, the one below", heading="Spill")
    def spill(self, space: int, seats: list[int]) -> list[Cover]:
        """To spill is to cover the first of a number’s neighbours that is still open on your card, if any is."""
        number, covers = self.numbers[space], []
        on_card, spaces = self.neighbours(number, space)
        tried = self.rules.spill_on(number, on_card, tuple(map(self.numbers.__getitem__, spaces)))
        for seat in seats:
            for free in tried:
                if free not in self.cards[seat]:
                    self.spills[seat] += (free,)
                    covers.append(self.cover(seat, free))
                    break
            else:
                covers.append((seat, None))
        return covers

    @doubt("cover the one to the right", star=True, answer=answers.Answer("", board.some_numbers))
    class spill_on:
        """To the right on the card, or on the board?
        number: the number that the marker has entered
        on_card: its neighbours on a card, in the order that `etc` gives
        on_board: the numbers next to the marker on the board, in that order
        returns: the numbers to try, in order. The first that is free is covered."""

        def card(number: int, on_card: Sequence[int], on_board: Sequence[int]) -> Sequence[int]:
            """Inferred: The neighbours are those on the player’s card, where the covering is done."""
            return on_card

        def board(number: int, on_card: Sequence[int], on_board: Sequence[int]) -> Sequence[int]:
            """Inferred: The neighbours are the numbers of the spaces beside the marker, on the board."""
            return on_board

    @fixed
    def neighbours(self, number: int, space: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Where a spill may go: numbers of a card, and spaces of the board."""
        on_card, spaces = [], []
        for across, down in self.rules.etc(number):
            row, column = (number - 1) // 6 + 1 + down, (number - 1) % 6 + 1 + across
            on_card.append(board.CARD.shifted(across, down)[number] or self.rules.card_edges(number, row, column))
            spaces.append(board.BOARD.shifted(across, down)[space])
        return tuple(filter(None, on_card)), tuple(spaces)

    @doubt("the one below, V etc.", star=True, answer=answers.Answer("", board.some_steps))
    class etc:
        """What comes after right and below?
        returns: the places to try, in order, each as (across, down) from -5 to 5: (1, 0) is the one to the right."""

        def around(number: int) -> Steps:
            """Inferred: They are tried in the order right, below, left and above, as for a tied vote."""
            return [(1, 0), (0, 1), (-1, 0), (0, -1)]

        def two(number: int) -> Steps:
            """Inferred: Only right and below are tried. He names just those two."""
            return [(1, 0), (0, 1)]

        def onward(number: int) -> Steps:
            """Inferred: Right, below, left and above are tried; then all four at a distance of 2, and so on up to 5."""
            return [step for far in range(1, 6) for step in [(far, 0), (0, far), (-far, 0), (0, -far)]]

    @doubt("the board is considered continuous", answer=answers.number("", 1, 36, or_none=True))
    class card_edges:
        """Is a card continuous too? It has no effect when the neighbours are those on the board.
        number: the number that a player spills from
        row: the row of the place that he tries; the card has rows 1 to 6, and this place is off it
        column: its column
        returns: the number that stands for that place, or None to skip it."""

        def stop(number: int, row: int, column: int) -> int | None:
            """Inferred: No. Only the board is said to be continuous, so a place off the card is skipped."""
            return None

        def wrap(number: int, row: int, column: int) -> int | None:
            """Inferred: Yes. A card wraps like the board: to the right of 6 is 1."""
            return (row - 1) % 6 * 6 + (column - 1) % 6 + 1

    @clause("First to complete a line of 6 wins", heading="Winning")
    def is_won(self) -> bool:
        """The first to cover {to_win} numbers in one line wins, and all who do so at the same entry win together."""
        return self.line in self.scores

    @fixed
    def lines_through(self, number: int | None) -> list[frozenset[int]]:
        """With None, all the lines."""
        lines = dict.fromkeys(map(frozenset, self.rules.lines(ROWS, COLUMNS, DIAGONALS)))
        return [line for line in lines if number in (*line, None)]

    @doubt("a line of 6", "BINGO - type", answer=answers.Answer("", board.some_lines))
    class lines:
        """Do diagonals count as lines?
        rows: the card’s six rows, each as its six numbers
        columns: its six columns
        diagonals: its two long diagonals
        returns: the lines that win, each a list of six numbers."""

        def diagonals(rows: Lines, columns: Lines, diagonals: Lines) -> Lines:
            """Inferred, from “BINGO - type”: Yes. A line is a row, a column or a long diagonal, as in BINGO."""
            return [*rows, *columns, *diagonals]

        def straight(rows: Lines, columns: Lines, diagonals: Lines) -> Lines:
            """Inferred: No. A line is a row or a column, the ways that the marker moves."""
            return [*rows, *columns]

    # Beyond the page

    @shown
    def votes(self, seats: Collection[int]) -> list[str]:
        return [cast or HIDDEN for cast in self.chosen(seats)]

    @shown
    def full_lines(self) -> list[list[frozenset[int]]]:
        lines = self.lines_through(None) if self.ending else []
        return [[line for line in lines if len(line & card) >= self.line] for card in self.cards]

    @shown
    def ahead(self) -> dict[str, Any]:
        """What anyone at the table can work out: the covers and scores if each direction is carried."""
        ahead = {}
        for direction in () if self.chance or self.ending else self.allowed:
            after = self.copy()
            after.move_marker(direction)
            covers = [cover for entered in after.entered for cover in entered["covers"] if cover[1]]
            ahead[direction] = {"covers": covers, "scores": after.scores}
        return ahead

    def why_not(self, move: str) -> str:
        if move not in DIRECTIONS:
            return "A move is a vote, for “right”, “down”, “left” or else “up”."
        if self.trail and move == BACK[self.trail[-1]]:
            return f"The marker has just moved {self.trail[-1]}, and no vote may undo that (step_back)."
        return f"The reading in force allows no vote for {move} now (step_back)."

    def pieces(self) -> list[Hashable]:
        """The squares, the numbers under them, and a chip for each number of each card, whether it is used or not."""
        chips = sum(map(len, self.cards)) + 36 * self.players - self.chips
        return [*map(frozenset, self.colours), *self.numbers, *["chip"] * chips]
