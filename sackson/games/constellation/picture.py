"""The CONSTELLATION board, with what each marker is in line with and what a take would do; and the sheet's figures."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from sackson.engine import Game, View, svg
from sackson.engine.paper import Figure, Piece
from sackson.engine.svg import Content
from sackson.parts import Drawing, Grid, drawing, series

SIDE, MARGIN = 384, 28

grid = cache(Grid)


def picture(view: View) -> str:
    board, markers = drawing(grid(view["size"])), tuple(sorted(view["black"] + view["white"]))
    caption = f"Round {view['round']} of {view['rounds']}"
    colours = dict.fromkeys(view["black"], "black") | dict.fromkeys(view["white"], "white")
    threats = {square: tuple(isolated) for square, isolated in view["would_isolate"].items()}
    return svg.picture(
        SIDE + 2 * MARGIN,
        SIDE + 2 * MARGIN,
        f"The board. {caption}: {len(view['black'])} black and {len(view['white'])} white markers.",
        board.ground,
        svg.group("caption", svg.note(MARGIN, 15, caption, anchor="start")),
        svg.group("half", _half(board, view) if "halves" in view and view["to_move"] is not None else None),
        svg.group("traces", _traces(board, view)),
        svg.group("lines", (_lines(view["size"], square, markers) for square in markers)),
        svg.group("squares", (_square(board, s, colours.get(s), threats.get(s, ())) for s in board.board.places)),
        svg.group("threats", (_threats(board, square, isolated) for square, isolated in threats.items())),
    )


@lru_cache(maxsize=2048)
def _square(board: Drawing, square: str, colour: str | None, isolates: tuple[str, ...]) -> Content:
    label = f"{square}, {colour} marker" if colour else f"{square}, empty"
    label += f", isolates {series(isolates)}" * bool(isolates)
    marker = colour and board.marker(square, colour)
    return svg.target(square, label, board.box(square, 0.86), marker, corner=board.cell)


@lru_cache(maxsize=512)
def _lines(size: int, square: str, markers: tuple[str, ...]) -> Content:
    """A marker's rank, file and diagonals, drawn firmly as far as the markers on them."""
    board, drawn = drawing(grid(size)), []
    for ray in (grid(size).ray(square, direction) for direction in Grid.directions):
        drawn += [board.line(square, end, stroke=svg.FAINT, stroke_dasharray="2 4") for end in ray[-1:]]
        met = [other for other in ray if other in markers]
        drawn += [board.line(square, end, stroke=svg.GREEN, stroke_width=2.5) for end in met[-1:]]
    return svg.when(square, drawn)


def _threats(board: Drawing, square: str, isolated: tuple[str, ...]) -> Content:
    words = (series(isolated) or "nothing") if len(isolated) < 4 else f"{len(isolated)} markers"
    return svg.when(
        square,
        (board.disc(other, 0.2, fill=svg.CARD) for other in isolated),
        (board.disc(other, 0.47, fill="none", stroke=svg.RED, stroke_width=3) for other in isolated),
        svg.text(MARGIN + SIDE, 15, f"Taking {square} isolates {words}", fill=svg.RED, anchor="end"),
    )


def _traces(board: Drawing, view: View) -> Iterator[Content]:
    """Where this round's markers stood, the whites just collected, and the last marker taken."""
    collected = [square for item in view["collected"] for square in item["whites"]]
    taken = [square for square in view["gone"] if square not in collected]
    yield (board.disc(square, 0.05, fill=svg.FAINT, opacity=0.6) for square in taken)
    for square in collected:
        yield board.disc(square, 0.36, fill=svg.CARD, fill_opacity=0.7, stroke=svg.FAINT, stroke_dasharray="3 3")
    for square in taken[-1:]:
        yield board.disc(square, 0.33, fill="none", stroke=svg.RED, stroke_width=1.5, stroke_dasharray="4 3")


def _half(board: Drawing, view: View) -> Iterator[Content]:
    """For partners: a shade over the squares that the mover cannot reach, and a mark at his edge."""
    out = [square for square in board.board.places if square not in view["halves"][view["to_move"]]]
    yield (svg.rect(board.box(square), "#5c5a66", opacity=0.28) for square in out)
    x, y, width, height = ((0, SIDE, SIDE, 4), (-4, 0, 4, SIDE), (0, -4, SIDE, 4), (SIDE, 0, 4, SIDE))[view["to_move"]]
    yield svg.rect((MARGIN + x, MARGIN + y, width, height), svg.GREEN)


# The figures of the rule sheet


def _beside(name: str, caption: str, left: Content, right: Content) -> Figure:
    boards = (svg.moved(x, -1.5, board, scale=0.06) for x, board in ((-1.5, left), (25.5, right)))
    return Figure(Piece(name, 50.5, 23.5, boards), caption)


def a_take(game: Game) -> Iterator[Figure]:
    board, rest = drawing(grid(5)), ("e2", "e5")
    lines = [board.line(*pair, stroke=svg.INK, stroke_width=5) for pair in (rest, ("c2", "a4"), ("c2", "e2"))]
    ring = board.disc("c2", 0.55, fill="none", stroke=svg.RED, stroke_width=6)
    before = board.outline(), lines, [board.marker(square, "black") for square in ("a4", "c2", *rest)], ring
    white = board.disc("a4", 0.36, fill="#fff", stroke=svg.INK, stroke_width=5)
    after = board.outline(), lines[0], [board.marker(square, "black") for square in rest], white
    caption = "Taking the ringed marker isolates the one at the left, which turns white. The other two stay in line."
    if not {"whites_in_line", "isolated"} & game.own_readings.keys():
        yield _beside("A take that isolates a marker", caption, before, after)


def regions(game: Game) -> Iterator[Figure]:
    board = drawing(grid(8))
    table: Any = game.state(game.rulings)
    parts = table.quadrant(0), table.his_half(0)
    boards = [([svg.rect(board.box(square), "#b8b8b8") for square in sorted(part)], board.outline()) for part in parts]
    yield _beside("A quadrant and a half", "Your quadrant and your half, seen from your seat.", *boards)
