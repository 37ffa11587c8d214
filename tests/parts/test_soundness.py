"""`sackson check` names the part that a clause has left in an impossible state."""

import pytest

import sackson
from sackson.authoring import trials
from sackson.parts import Deck, Grid, Money, OnBoard, Table, Track, Zone, clause, setup


def game_that(does):
    class Slip(Table):
        deck, road, board = Deck(["a", "b"]), Track(5), Grid(2)
        pawns, bag, money = Zone(road, each=True), Zone(deck), Money(3)
        men, stacks = OnBoard(board), OnBoard(board, deck, stacks=True)

        @setup()
        def begin(self):
            self.ask(0, self.go)

        @clause(word="go")
        def go(self):
            does(self)
            self.finish()

    return Slip.game()


@pytest.mark.parametrize(
    ("part", "value", "flaw"),
    [
        ("pawns", [[-47], []], "self.pawns holds -47, which is not a place on the board"),
        ("pawns", [3, []], "A pile of self.pawns is 3, and must be a list of places"),
        ("pawns", [[0]], "must be a list with an item for each seat"),
        ("money", [-5, 3], "a purse is a number from 0 up"),
        ("bag", [None], "holds None, which is not a card. A Draw from an empty zone"),
        ("bag", "a", "self.bag is 'a', and must be a list of pieces"),
        ("men", [], "must be a dict from places"),
        ("men", {"c3": 0}, "holds 'c3', which is not a place"),
        ("men", {"a1": "a"}, r"declare it like OnBoard\(board, deck\)"),
        ("stacks", {"a1": ["a"]}, "The stack on a1 is .* and must be a tuple"),
        ("stacks", {"a1": ("z",)}, "holds 'z', which is not a card"),
    ],
)
def test_an_impossible_position_is_a_fault(part, value, flaw):
    with pytest.raises(Exception, match=flaw):
        trials.played(game_that(lambda table: setattr(table, part, value)), 0)


def test_a_possible_position_is_none():
    assert trials.played(game_that(lambda table: table.stacks.update(a1=("a", "b"))), 0).ending == "finished"


def test_a_clause_with_other_arguments_is_refused_before_any_play():
    with pytest.raises(sackson.ReadingError, match=r"must take \(self, square\)"):
        sackson.game("constellation").with_rules(take=lambda self: None)
