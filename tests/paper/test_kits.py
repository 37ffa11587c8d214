import base64
from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from bs4 import BeautifulSoup

import sackson
from sackson import Game
from sackson.engine.paper import Batch, Paper, Piece
from sackson.paper import SIZES, kit
from support.bluff import BLUFF, Bluff, ties


def printed(game, size="A4", **options):
    return BeautifulSoup(kit(game, size, **options), "lxml")


def pieces(game, size="A4", **options):
    return Counter(piece["data-piece"] for piece in printed(game, size, **options).select("[data-piece]"))


def ruled(name, **rules):
    return sackson.game(name).with_rules(**rules)


def bluff_with(*batches, **options):
    paper = Paper("", lambda game: [], lambda game, seed: batches) if batches else None
    numbers = BLUFF.numbers.values()
    return Game("b", title="B", state=Bluff, seats="SWNE", questions=[ties], numbers=numbers, paper=paper, **options)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("game", "others"),
    [
        (ruled("veroq"), {"reminder": 4, "score sheet": 1}),
        (ruled("veroq", columns=9), {"reminder": 4, "score sheet": 3}),
        (ruled("outer_limits"), {f"area {area}": 1 for area in (1, 2, 3, 4)}),
        (BLUFF, {"table": 1, "score sheet": 1}),
    ],
    ids=repr,
)
def test_a_deck_is_printed_card_for_card(game, others, size):
    assert pieces(game, size) == Counter(map(str, game.start(0)._state.pieces())) + Counter(others)


@pytest.mark.parametrize(("order", "rank"), [("vassal_high", "4"), ("maid_high", "1")])
def test_a_card_of_the_high_deck_shows_the_rank_in_force(order, rank):
    assert printed(ruled("veroq", minor_order=order)).select_one("[data-piece=sun-vassal] text").text == rank


@pytest.mark.parametrize("rules", [{}, {"players": 4, "squares": "all_triples"}, {"players": 5, "voting": "open"}])
def test_concensus_has_the_squares_of_its_set_up_and_a_card_and_votes_for_each(rules):
    game = ruled("concensus", **rules)
    setup, seats = game.start(3).setups[0], range(game.players)
    squares = [" ".join(["square", *map(str, colours)]) if colours else "square start" for colours in setup["colours"]]
    votes = [f"vote {seat} {move}" for seat in seats for move in game.state.all_moves(game.rulings)]
    secret = game.start(3)._state.has_secrets()
    wanted = ["board", "marker", "visits", *squares, *(f"card {seat}" for seat in seats), *votes * secret]
    assert pieces(game, seed=3) == Counter(wanted)
    numbers = printed(game, seed=3).select("[data-piece=board] text")[:36]
    assert [int(number.text) for number in numbers] == setup["numbers"]


@pytest.mark.parametrize(
    "game",
    [
        ruled("constellation"),
        ruled("constellation", board=4, markers=16, take_whites="yes"),
        ruled("constellation", board=12, markers=3, lone_at_start="first_take"),
        ruled("constellation", whites_in_line=lambda blacks: blacks > 3),
        ruled("constellation_partners", markers_each=7, empty_half="own_whites"),
    ],
    ids=repr,
)
def test_constellation_never_runs_out_of_markers(game):
    kit_has, most_whites = pieces(game), 0
    for seed in range(15):
        match, rng, whites = game.with_rules(rounds=1).start(seed), Random(seed), set()
        assert len(match.setups[0]) == kit_has["black"]
        while True:
            view = game.view(match._state, ())
            whites |= {*view["white"], *(square for taken in view["collected"] for square in taken["whites"])}
            if match.ending:
                break
            match.play(rng.choice(match.legal_moves()))
        most_whites = max(most_whites, len(whites))
    assert 0 < most_whites <= kit_has["white"]


def test_constellations_layouts_can_be_played_and_a_fixed_one_is_dotted():
    game = ruled("constellation_partners")
    lines = [text.text.split() for text in printed(game).select("[data-piece=layouts] text[font-family]")]
    assert len(lines) == 16
    assert all(len(game.start(setups=[line]).setups[0]) == 20 for line in lines)
    assert len(printed(ruled("constellation", start="fixed", markers=9)).select("[data-piece=board] circle")) == 9


@pytest.mark.parametrize("rules", [{}, {"players": 3, "weirdos": 4}])
def test_the_weirdos_are_all_there(rules):
    game = ruled("weirdos", **rules)
    weirdos = [f"{game.seat_names[seat]} {'abcd'[index]}" for seat, index in game.start(0)._state.pieces()]
    assert pieces(game) == Counter(["board", *weirdos, *(f"roll {roll}" for roll in range(1, 7))])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("sides", [(358, 358), (193, 20), (20, 700), (545, 260)])
def test_the_tiles_of_a_large_board_cover_it_at_its_true_size(size, sides):
    tiles = printed(bluff_with(Batch("A board", [Piece("board", *sides, None)])), size).select(".tile")
    boxes = [[*map(float, tile["viewbox"].split())] for tile in tiles]
    assert [float(tile[side]) for tile in tiles for side in ("width", "height")] == pytest.approx(
        [side for box in boxes for side in box[2:]], abs=0.01
    )
    spans = [sorted({(box[axis], box[axis] + box[axis + 2]) for box in boxes}) for axis in (0, 1)]
    assert len(boxes) == len(spans[0]) * len(spans[1]) > 1
    for along, length in zip(spans, sides, strict=True):
        assert (along[0][0], along[-1][1]) == pytest.approx((0, length), abs=0.01)
        assert all(end - start == pytest.approx(6, abs=0.01) for (_, end), (start, _) in pairwise(along))


@pytest.mark.parametrize("name", sackson.game_names())
def test_every_piece_is_fit_for_hands_and_every_page_carries_the_rights_note(name):
    pages = printed(name).select(".leaf")
    assert all("heirs hold the rights" in page.footer.text and "volunteers" in page.footer.text for page in pages)
    assert min(float(cut[side]) for page in pages for cut in page.select(".cut") for side in ("width", "height")) >= 15


@pytest.mark.parametrize(
    "root", ['<svg viewBox="0 0 200 100">', "<svg width='200px' height='100px'>", '<svg viewBox="-5,-5,200,100">']
)
def test_a_game_with_no_paper_gets_its_picture_as_a_board(root):
    image = printed(bluff_with(picture=lambda view: f"{root}<text>{view['hands']}</text></svg>")).image
    picture = base64.b64decode(image["href"].partition(",")[2]).decode()
    assert (image["width"], image["height"]) == ("184.0", "92.0")
    assert "xmlns=" in picture
    assert "[None, None, None, None]" in picture


def test_limits_are_refused_with_the_cause():
    with pytest.raises(ValueError, match="2,001 pieces, and the limit is 2,000"):
        kit(bluff_with(Batch("Many", [Piece("x", 15, 15, None)] * 2001)))
    with pytest.raises(ValueError, match="limit of 200 pages"):
        kit(bluff_with(Batch("Large", [Piece("x", 2000, 2000, None)] * 3)))
    with pytest.raises(ValueError, match="would fill half a page"):
        kit(bluff_with(Batch("Wordy", [Piece("x", 15, 15, None)], "word " * 1000)))
    with pytest.raises(ValueError, match="sides of the piece 'x'"):
        Piece("x", 0, 15, None)
