"""Boards, decks and declared numbers, by themselves."""

import pytest

from sackson.parts import HIGH_DECK, STANDARD_DECK, Deck, Dominoes, Graph, Grid, HexGrid, Mistake, Track, number
from support.declared import declared


def test_a_grid_has_neighbours_rays_and_lines():
    board = Grid(4, 3)
    assert (board.at["a1"], board.at["d3"], len(board.places)) == ((0, 2), (3, 0), 12)
    assert (set(board.neighbours["a1"]), set(board.around["a1"])) == ({"a2", "b1"}, {"a2", "b1", "b2"})
    assert (board.ray("a1", "up-right"), board.next["left"]["a1"]) == (["b2", "c3"], None)
    assert board.in_line["a1"] == {"a2", "a3", "b1", "c1", "d1", "b2", "c3"}
    assert board.longest_line({"a1": 0, "b2": 0, "c3": 0, "b1": 0, "b3": 1}, "b2") == 3
    assert Grid(3, numbered=1).neighbours[1] == (2, 4)


def test_a_grid_can_wrap():
    board = Grid(3, wraps=True)
    assert set(board.neighbours["a1"]) == {"a2", "a3", "b1", "c1"}
    assert board.ray("b1", "right") == ["c1", "a1"]


@pytest.mark.parametrize(
    ("players", "ahead", "corners"),
    [(2, ["b3", "b1"], ["a1", "c3"]), (4, ["b3", "c2", "b1", "a2"], ["a1", "a3", "c3", "c1"])],
)
def test_directions_are_each_seats_own(players, ahead, corners):
    board = Grid(3).under({"players": players})
    assert [board.steps(seat, "up")["b2"][0] for seat in range(players)] == ahead
    assert [board.seen_from(seat, corner) for seat, corner in enumerate(corners)] == [(1, 1)] * players
    assert board.home(0) == ("a1", "b1", "c1")


def test_a_hexagon_has_six_neighbours_and_chains_join_edges():
    board = HexGrid(3)
    assert set(board.neighbours["b2"]) == {"b1", "c1", "a2", "c2", "a3", "b3"}
    edges = board.edges["top"], board.edges["bottom"]
    assert board.joins({"c1": 0, "b2": 0, "a3": 0}, "b2", *edges)
    assert not board.joins({"a1": 0, "b2": 0, "c3": 0}, "b2", *edges)


@pytest.mark.parametrize("side", [2, 3, 5])
def test_a_board_in_the_shape_of_a_hexagon(side):
    board = HexGrid(side, shape="hexagon")
    neighbours = [len(each) for each in board.neighbours.values()]
    assert (len(neighbours), neighbours.count(3), neighbours.count(4)) == (3 * side * (side - 1) + 1, 6, 6 * (side - 2))
    assert (len(board.lines), max(map(len, board.lines))) == (3 * (2 * side - 1), 2 * side - 1)
    assert {edge: len(cells) for edge, cells in board.edges.items()} == dict.fromkeys(board.edges, side)


def test_a_graph_joins_the_points_of_each_line():
    board = Graph("York Derby Bath", "Derby Ely", at={"York": (0, 0), "Derby": (0, 1), "Bath": (0, 2), "Ely": (1, 1)})
    assert (board.neighbours["Derby"], board.in_line["York"]) == (("York", "Bath", "Ely"), {"Derby", "Bath"})
    assert board.group({"York": 0, "Derby": 0, "Ely": 0, "Bath": 1}, "York") == {"York", "Derby", "Ely"}
    assert board.free({"Derby": 0, "York": 1}) == ["Bath", "Ely"]


def test_a_track_ends_or_loops():
    line, loop = Track(5), Track(5, loop=True)
    assert [line.ahead(3, steps) for steps in (1, 2, -3, -4)] == [4, None, 0, None]
    assert [loop.ahead(3, steps) for steps in (1, 2, -4)] == [4, 0, 4]
    assert (line.neighbours[0], loop.neighbours[0]) == ((1,), (1, 4))


@pytest.mark.parametrize("loop", [False, True])
def test_every_place_of_a_track_has_a_position_of_its_own(loop):
    for length in range(2, 201):
        assert len(set(Track(length, loop=loop).at.values())) == length


def test_a_deck_is_made_from_attributes_names_or_counts():
    deck = Deck({"wild": 2}, colour=["red", "blue"], value=[1, 2])
    assert deck.cards == ("red-1", "red-2", "blue-1", "blue-2", "wild", "wild")
    assert (deck.named["blue-1"].colour, deck.named["blue-1"].value) == ("blue", 1)
    assert deck.without(["wild", "red-1"], ["blue-2"]) == ["red-2", "blue-1", "wild"]
    assert [card.value for card in Deck([3, 5], copies=2).cards] == [3, 3, 5, 5]
    assert [len(set(each.cards)) for each in (STANDARD_DECK, HIGH_DECK, Dominoes(6))] == [52, 32, 28]


def test_a_trick_is_followed_and_won():
    hand, trick = ([*map(STANDARD_DECK.named.get, cards.split())] for cards in ("2C 9H KH", "10H AS QH 3D"))
    assert (STANDARD_DECK.following(hand, trick), STANDARD_DECK.following(hand, trick[1:])) == (["9H", "KH"], hand)
    assert [STANDARD_DECK.winning(trick, trump) for trump in (None, "diamonds", "clubs")] == [2, 3, 2]


def test_a_trump_can_be_numbered_nought():
    deck = Deck(suit=range(2), rank=range(3))
    assert deck.winning([deck.named["1-2"], deck.named["0-1"]], trump=0) == 1


@pytest.mark.parametrize(
    ("words", "default"),
    [
        ("About 15 black markers", 15),
        ("Each gets Seven cards", 7),
        ("each of {5} cards in 7 columns", 5),
        ("the first to 1,000 wins", 1000),
        ("scores 2½ points", 2.5),
        ("scores 1 1/2 points", 1.5),
        ("scores 3.5", 3.5),
        ("scores half a point", 0.5),
        ("someone takes 4.", 4),
        ("deal twenty-five cards", 25),
        ("deal thirty cards", 30),
    ],
)
def test_a_number_takes_its_default_from_the_words(words, default):
    amount = number(words, low=0, high=1000)
    assert (repr(amount.default), amount.limits["halves"]) == (repr(default), default % 1 > 0)
    assert amount.words == words.replace("{", "").replace("}", "")


def test_words_with_two_numbers_need_braces():
    with pytest.raises(Mistake, match=r"hold 2 numbers for its default\. Put braces round the one that is meant"):
        number("5 cards in 7 columns")


def test_a_declared_number_quotes_its_page_and_sizes_the_board():
    game = declared("hex")
    assert (game.rules["size"], str(game.numbers["size"].quote)) == (11, "a rhombus of hexagons, 11 to a side")
    assert [len(each.start(0).legal_moves()) for each in (game.with_rules(size=4), game)] == [16, 121]
    with pytest.raises(ValueError, match="size must be a whole number from 2 to 13"):
        game.with_rules(size=14)
