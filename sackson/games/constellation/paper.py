"""The figures of the rule sheet of CONSTELLATION, in both versions."""

from collections.abc import Iterator
from typing import Any

from sackson.engine import Game, svg
from sackson.engine.paper import Figure, Piece
from sackson.engine.svg import Content
from sackson.games.constellation.picture import grid
from sackson.parts import drawing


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
    if not {"whites_in_line", "isolated"} & game.own_readings.keys():
        caption = (
            "Taking the ringed marker isolates the one at the left, which turns white. The other two stay in line."
        )
        yield _beside("A take that isolates a marker", caption, before, after)


def regions(game: Game) -> Iterator[Figure]:
    board = drawing(grid(8))
    table: Any = game.state(game.rulings)
    shaded = (
        [svg.rect(board.box(s), "#b8b8b8") for s in sorted(part)] for part in (table.quadrant(0), table.his_half(0))
    )
    caption = "Your quadrant and your half, seen from your seat."
    yield _beside("A quadrant and a half", caption, *([squares, board.outline()] for squares in shaded))
