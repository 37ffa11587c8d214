"""CONCENSUS on paper. Numbers are covered, and visits counted, with a pencil."""

from collections.abc import Collection, Iterator, Sequence

from sackson.engine import Game, svg
from sackson.engine.paper import GREY, TINT, Batch, Figure, Piece
from sackson.engine.svg import Content, tag
from sackson.games.concensus.artwork import PALETTE, arrow, symbol
from sackson.games.concensus.board import BOARD, DIRECTIONS, NUMBERS
from sackson.games.concensus.rules import Concensus
from sackson.parts import series

SQUARE = 21
Point = tuple[float, float]


def _grid(numbers: Sequence[int], side: int, size: float, at: Point, shaded: Collection[int] = ()) -> Iterator[Content]:
    """Six by six places of this side, each with its number `at` so far from its corner."""
    for (x, y), number in zip(BOARD.at.values(), numbers, strict=True):
        fill = TINT if number in shaded else "none"
        yield svg.rect((x * side, y * side, side, side), fill, stroke=GREY, stroke_width=size / 20)
        yield svg.text(x * side + at[0], y * side + at[1], number, size)


def the_colours(game: Game) -> Iterator[str]:
    symbols = series(colour.name for colour in PALETTE[: game.players])
    spare = " Any other symbol does nothing." * (game.players < len(PALETTE))
    yield f"Each player takes a card. Its symbol is their colour: {symbols}.{spare}"


def a_spill(game: Game) -> Iterator[Figure]:
    """A spill from 12, which is at the card's edge, if the order is the same in every match."""
    tried = list(dict.fromkeys(Concensus(game.rulings).neighbours(12, 0)[0]))
    cross = tag("path", d="M25 5l5 5m0-5-5 5", stroke=svg.RED, stroke_width=0.25)
    card = svg.moved(0.2, 0.2, _grid(NUMBERS, 5, 2.8, (2.5, 2.5), tried), cross)
    if game.rules["spill_on"] == "card" and tried:
        caption = f"A spill from 12: you try {', then '.join(map(str, tried))}."
        yield Figure(Piece("A card, with the neighbours of one number shaded", 30.4, 30.4, card), caption)


def kit(game: Game, seed: int) -> Iterator[Batch]:
    setup, seats = game.start(seed).setups[0], range(game.players)
    yield Batch("The board", [_board(setup["numbers"])], "The order of its numbers is a shuffle of ours: his is lost.")
    mixes = sorted((space != setup["start"], -len(mix), mix) for space, mix in enumerate(setup["colours"]))
    rings = [tag("circle", cx=7.5, cy=7.5, r=r, fill="none", stroke=svg.INK, stroke_width=1.2) for r in (1, 3.3, 5.6)]
    pieces = [*(_square(mix, not plain) for plain, _, mix in mixes), Piece("marker", 15, 15, rings)]
    whose = "Your own function chose" if "squares" in game.own_readings else "Our copy breaks off, so we conjecture"
    yield Batch("36 squares and the marker", pieces, f"{whose} what they carry. A small pawn makes a better marker.")
    cards = [*(_card(seat) for seat in seats), _card(None)]
    yield Batch(f"{game.players} cards and the chart of visits", cards, "Mark them in pencil, or print them again.")
    ballots = [_ballot(seat, way) for way in DIRECTIONS for seat in seats if game.rules["voting"] != "open"]
    yield Batch(f"{len(ballots)} voting cards", ballots, "Four for each player.")


def _board(numbers: Sequence[int]) -> Piece:
    drawn = [svg.moved(5, 5, _grid(numbers, 29, 5.2, (14.5, 3.6)))]
    for turn, way in zip((90, 0, -90, 0), DIRECTIONS, strict=True):
        x, y = (92 + step * 89.5 for step in BOARD.directions[way])
        drawn.append(svg.text(x, y, way.upper(), 3, letter_spacing=1, transform=f"rotate({turn} {x:g} {y:g})"))
    return Piece("board", 184, 184, drawn)


def _square(colours: Sequence[int], start: bool) -> Piece:
    middle, pitch = SQUARE / 2, 9 if len(colours) < 5 and not start else 6.2
    rows = [colours] if len(colours) < 3 else [colours[: len(colours) // 2], colours[len(colours) // 2 :]]
    drawn = [svg.note(middle, SQUARE - 2.4 if colours else middle, "start", 3 if colours else 5)] * start
    for line, row in enumerate(rows):
        left, y = middle - pitch * (len(row) - 1) / 2, middle + pitch * (line - (len(rows) - 1) / 2)
        drawn += [symbol(colour, left + pitch * place, y, pitch / 19) for place, colour in enumerate(row)]
    return Piece(" ".join(["square", *map(str, colours), *["start"] * start]), SQUARE, SQUARE, drawn)


def _card(seat: int | None) -> Piece:
    """With no seat, the chart of visits."""
    if seat is None:
        heading = svg.text(5, 7.7, "Visits: tick at each entry", 4.2, anchor="start")
        return Piece("visits", 88, 97, [heading, svg.moved(5, 14, _grid(NUMBERS, 13, 3.2, (2.7, 2.7)))])
    name = symbol(seat, 9, 7.5, 0.55), svg.text(15, 7.5, PALETTE[seat].name.capitalize(), 4.6, anchor="start")
    return Piece(f"card {seat}", 88, 97, [name, svg.moved(5, 14, _grid(NUMBERS, 13, 5.6, (6.5, 6.5)))])


def _ballot(seat: int, way: str) -> Piece:
    drawn = symbol(seat, 4.5, 4.5, 0.3), arrow(way, 15, 13.5, GREY, 0.8), svg.text(15, 24, way, 5.5)
    return Piece(f"vote {seat} {way}", 30, 31, drawn)
