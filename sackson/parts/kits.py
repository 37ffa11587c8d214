"""The print-and-play kit of a table: its boards, decks, men, dice and money, and a score sheet."""

import math
import textwrap
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from sackson.engine import Game, paper, svg
from sackson.engine.paper import GREY, Batch, Piece, score_sheet
from sackson.engine.state import SETUP
from sackson.engine.svg import Content
from sackson.engine.telling import count, series
from sackson.parts.art import faces
from sackson.parts.art.boards import WIDTH, Drawing, drawing
from sackson.parts.blueprint import blueprint
from sackson.parts.boards import Grid
from sackson.parts.chance import Roll, Scatter
from sackson.parts.decks import Deck, Die, Spinner
from sackson.parts.zones import Money, OnBoard, Zone, leaves

__all__ = ["cards", "kit", "lots", "marker", "score_sheets"]

MARKER, LOT, SPINNER, NOTE = 17, 20, 80, (44, 24)
SAMPLES, SAMPLE_MOVES = 12, 400
SCORE_ROWS, LAYOUT_LINES, MOST_SETS_OF_LOTS = 20, 16, 12


def kit(game: Game, seed: int) -> Iterator[Batch]:
    plan = blueprint(game.state)
    values = plan.values(game.rulings)
    colours = tuple(faces.seat_colours(game.seat_names))
    scatter = next((mark.chance for mark in plan.marks.values() if mark.is_setup), None)
    layouts = _layouts(game, seed) if isinstance(scatter, Scatter) else []
    for board in {id(zone.board): zone.board for zone in plan.holders.values() if zone.board}.values():
        drawn = drawing(board.under(values), colours=colours)
        dots = [drawn.disc(place, 0.08, fill=svg.INK) for layout in layouts for place in layout if len(layouts) == 1]
        decks = (z.of.under(values) for z in plan.holders.values() if z.board is board and isinstance(z.of, Deck))
        tiles = [deck.printed(deck.cards[0]) for deck in decks]
        cell = max((max(tile.width, tile.height) for tile in tiles), default=0) * (
            1 if isinstance(board, Grid) else 1.2
        )
        printed = drawn.printed(dots, _seats(game, drawn), cell=cell)
        yield Batch("The board", [printed], "The markers start on the dots." * bool(dots))
    for deck in plan.decks:
        yield cards(deck.under(values))
    if men := _men(game, seed, colours, max(map(len, layouts), default=0)):
        kinds = Counter(man.name for man in men)
        title = series(f"{many} {name}" for name, many in kinds.items()) + " marker" + "s" * (len(men) > 1)
        yield Batch(title, men, "Coins or counters will also do.")
    if len(layouts) > 1:
        yield Batch("Layouts", [_listed(layouts)], "Set-ups of ours, to use in any order.")
    yield from _dice(game)
    for money in (part for part in plan.parts.values() if isinstance(part, Money)):
        yield _money(max(money.start(values)), game.players)
    row = "Round" if any("next_round" in names for names in plan.mentions.values()) else "Match"
    yield score_sheets(game, [f"{row} {place + 1}" for place in range(values.get("rounds", 8))])


def cards(deck: Deck) -> Batch:
    """Every piece of a deck, to print."""
    return Batch(count(len(deck.cards), deck.noun), [*map(deck.printed, deck.cards)], deck.note)


def marker(colour: str, name: str = "") -> Piece:
    """A disc to cut out. Any but black and white has its initial or number, for a printer with no colour."""
    fill, middle = faces.COLOURS.get(colour, colour).replace(svg.CARD, "none"), MARKER / 2
    disc = svg.tag("circle", cx=middle, cy=middle, r=5.8, fill=fill, stroke=svg.INK, stroke_width=0.5)
    ink = svg.INK if colour == "yellow" else "#fff"
    sign = (name or colour).removeprefix("Seat ")
    sign = sign if sign.isdigit() else sign[0].upper()
    initial = colour not in ("black", "white") and svg.text(middle, middle, sign, 6, ink)
    return Piece(name or colour, MARKER, MARKER, [disc, initial])


def lots(die: Spinner) -> Batch:
    """What stands in for a die, or the face of a spinner."""
    if isinstance(die, Die):
        drawn = [
            Piece(f"roll {face}", LOT, LOT, svg.fitted((3, 3, 14, 14), *die.size, faces.die(face, "none")))
            for face in die.faces
        ]
        return Batch(count(len(drawn), "lot"), drawn, "If you have no die, draw a lot from a cup, and put it back.")
    face = Piece("spinner", SPINNER, SPINNER, svg.fitted((2, 2, SPINNER - 4, SPINNER - 4), *die.size, die.face(None)))
    return Batch("A spinner", [face], "Spin a paper clip round the point of a pencil.")


def score_sheets(game: Game, rows: list[str]) -> Batch:
    sides = [" & ".join(game.seat_names[seat] for seat in side) for side in game.sides]
    pages = (rows[at : at + SCORE_ROWS] for at in range(0, len(rows), SCORE_ROWS))
    return Batch("A score sheet", [score_sheet(sides, [*page, "Total"]) for page in pages])


def _dice(game: Game) -> Iterator[Batch]:
    """Dice that lie on the table together need a set of lots each."""
    blank: Any = game.state(game.rulings)
    most: dict[Spinner, int] = {}
    for roll in (mark.chance for mark in blank._plan.marks.values() if isinstance(mark.chance, Roll)):
        most[roll.die] = max(most.get(roll.die, 1), math.prod(roll.shape(blank)))
    for die, many in most.items():
        batch = lots(die.under(blank._values))
        if many > 1 and isinstance(die, Die):
            drawn = [*batch.pieces] * min(many, MOST_SETS_OF_LOTS)
            note = f"If you lack {many} dice, draw a lot for each, from a set of its own."
            batch = Batch(count(len(drawn), "lot"), drawn, note)
        yield batch


def _men(game: Game, seed: int, colours: tuple[str, ...], scattered: int) -> list[Piece]:
    """Of each kind as many as are scattered, or as ever stand on the board in some matches played at random."""
    zones = [zone for zone in blueprint(game.state).holders.values() if zone.board and not isinstance(zone.of, Deck)]
    most: dict[tuple[str, int | None], int] = {}
    for sample in range(SAMPLES if zones else 0):
        match, rng = game.start(seed + sample * (1 if seed < 0 else -1)), Random(sample)
        for _ in range(SAMPLE_MOVES):
            for zone in zones:
                for seat, many in _standing(zone, getattr(match._state, zone.name), game.players):
                    most[zone.name, seat] = max(most.get((zone.name, seat), 0), many)
            if match.ending:
                break
            match.play(rng.choice(match.legal_moves()))
    men: list[Piece] = []
    for (name, seat), _ in most.items():
        zone = blueprint(game.state).holders[name]
        many = max(scattered, *(many for (other, _), many in most.items() if other == name))  # the same for every seat
        if getattr(zone, "look", "") != "hidden":
            colour = getattr(zone, "face", None) or ("black" if seat is None else colours[seat])
            men += [marker(colour, "" if seat is None else game.seat_names[seat])] * many
    return men


def _seats(game: Game, drawn: Drawing) -> Iterator[Content]:
    """Round a square grid, each name faces its seat."""
    if isinstance(drawn.board, Grid) and round(drawn.height) == WIDTH and game.players in range(2, 5):
        for seat, name in enumerate(game.seat_names):
            turn = f"rotate({seat * (180 if game.players == 2 else 90)} {WIDTH / 2:g} {WIDTH / 2:g})"
            yield svg.text(WIDTH / 2, WIDTH - 4.5, name.upper(), 6.5, GREY, letter_spacing=1.5, transform=turn)


def _layouts(game: Game, seed: int) -> list[tuple[Any, ...]]:
    rng = Random(seed)
    return [*dict.fromkeys(tuple(game.state.draw(game.rulings, SETUP, number, rng)) for number in range(LAYOUT_LINES))]


def _listed(layouts: list[tuple[Any, ...]]) -> Piece:
    """As many as go in a few lines, and at least two."""
    drawn: list[Content] = []
    row = 0
    for number, layout in enumerate(layouts, 1):
        if row >= LAYOUT_LINES and number > 2:
            break
        drawn.append(svg.text(9, 6 + 5 * row, number, 3.4, svg.RED, "end", font_weight="bold"))
        for line in textwrap.wrap(" ".join(map(str, layout)), 80):
            drawn.append(svg.text(12, 6 + 5 * row, line, 3.4, anchor="start", font_family="monospace"))
            row += 1
    return Piece("layouts", paper.WIDTH, 7 + 5 * row, drawn)


def _standing(zone: Any, value: Any, players: int) -> Iterator[tuple[int | None, int]]:
    if isinstance(zone, OnBoard):
        yield from ((seat, leaves(value).count(seat)) for seat in range(players))
    elif isinstance(zone, Zone) and zone.each:
        yield from enumerate(map(len, value))
    else:
        yield None, len(leaves(value))


def _money(each: float, players: int) -> Batch:
    """Enough for every seat to make any sum that it starts with, and as much again for the bank."""
    notes, total, values = [], 0, (value * 10**power for power in range(9) for value in (1, 5))
    for value in values:
        if total >= max(each, 10):
            break
        many = 5 if str(value)[0] == "1" else 2
        notes += [value] * many * (players + 1)
        total += value * many
    return Batch(f"{len(notes)} notes of money", [*map(_note, sorted(notes))], "What is not handed out is the bank.")


def _note(value: int) -> Piece:
    """Each denomination has a colour of its own."""
    (width, height), figure = NOTE, f"{value:,}"
    ink = faces.INKS[(2 * len(str(value)) + (figure[0] == "5")) % len(faces.INKS)]
    drawn = [
        svg.rect((2, 2, width - 4, height - 4), ink, rx=1.5, fill_opacity=0.12, stroke=ink, stroke_width=0.5),
        svg.tag("ellipse", cx=width / 2, cy=height / 2, rx=11, ry=7.5, fill="#fff", stroke=ink, stroke_width=0.3),
        svg.text(width / 2, height / 2, figure, min(10, 36 / len(figure)), ink, font_family=faces.FIGURES),
        svg.text(3.5, 5, figure, 3.4, ink, "start", font_family=faces.FIGURES),
        svg.text(width - 3.5, height - 5, figure, 3.4, ink, "end", font_family=faces.FIGURES),
    ]
    return Piece(f"money {value}", width, height, drawn)
