"""The print-and-play kit that a declared game gets."""

from collections import Counter

import pytest

from sackson import paper
from sackson.engine.paper import CARD
from support.drawings import elements, texts
from support.samplers import declared


def kit(name, **rules):
    game = declared(name).with_rules(**rules)
    return {batch.title: batch.pieces for batch in game.paper.pieces(game, 0)}


def drawn(piece, shape):
    return sum(element.tag == shape for element in elements(piece.drawing))


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("hearts", ["52 cards", "A spinner"]),
        ("block_dominoes", ["28 tiles"]),
        ("breakthrough", ["The board", "16 White and 16 Black markers"]),
        ("nine_mens_morris", ["The board", "9 White and 9 Black markers"]),
        ("race", ["The board", "2 South, 2 West, 2 North and 2 East markers", "6 lots"]),
        ("sale", ["9 cards", "28 notes of money"]),
        ("dig", ["The board", "19 tiles"]),
    ],
)
def test_a_kit_has_what_the_game_needs(name, contents):
    assert [*kit(name)] == [*contents, "A score sheet"]


def test_a_playing_card_has_its_pips_and_an_index_at_each_end():
    cards = {card.name: card for card in kit("golf")["52 cards"]}
    assert {(card.width, card.height) for card in cards.values()} == {CARD}
    assert [drawn(cards[f"{rank}H"], "path") - 2 for rank in ("A", *range(2, 11))] == [*range(1, 11)]
    assert (texts(cards["10S"].drawing), texts(cards["QD"].drawing)) == (["10", "10"], ["Q", "Q"])


def test_dominoes_and_dice_have_their_pips():
    assert all(drawn(t, "circle") == sum(map(int, t.name.split("-"))) for t in kit("block_dominoes")["28 tiles"])
    assert [drawn(lot, "circle") for lot in kit("race")["6 lots"]] == [1, 2, 3, 4, 5, 6]


def test_each_die_on_the_table_has_a_set_of_lots():
    assert Counter(lot.name for lot in kit("liars_dice", dice=2)["24 lots"]) == {f"roll {n}": 4 for n in range(1, 7)}


def test_markers_can_be_told_apart_without_colour():
    for players, signs in ((4, "SWNE"), (6, "123456")):
        markers = [*kit("race", players=players).values()][1]
        assert [texts(marker.drawing) for marker in markers[::2]] == [[sign] for sign in signs]


def test_a_spinner_and_a_map_name_their_parts():
    assert texts(kit("tender")["A spinner"][0].drawing) == ["1", "2", "3", "5"]
    assert set(texts(kit("tour")["The board"][0].drawing)) == {"York", "Chester", "Lincoln", "Oxford", "Bath", "London"}


def test_there_is_money_enough_for_every_seat_and_the_bank():
    assert Counter(note.name for note in kit("sale")["28 notes of money"]) == {"money 1": 20, "money 5": 8}


def test_a_board_has_room_for_its_cards():
    pieces = kit("cover")
    assert pieces["The board"][0].width > 4 * pieces["4 cards"][0].height


def test_names_stay_text():
    page = paper.kit(declared("lay"))
    assert "&lt;script&gt;" in page and "&lt;b&gt;Ann" in page
    assert "<script" not in page and "<b>Ann" not in page
