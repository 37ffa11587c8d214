"""The CONSTELLATION board, drawn from a view."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sackson.engine import Game, SetupEditor, View, svg
from sackson.engine.svg import Box, tag
from sackson.engine.telling import series
from sackson.games.constellation import board
from sackson.markup import Content

SIDE = 384
MARGIN = 28
LIGHT, DARK, WOOD = "#efe3c6", "#d9c59b", "#e6d2a4"


@dataclass(frozen=True)
class Grid:
    """Where the squares of a board of one size lie in the picture."""

    size: int

    @property
    def cell(self) -> float:
        return SIDE / self.size

    def box(self, square: str) -> Box:
        file, rank = board.place(square)
        return MARGIN + file * self.cell, MARGIN + (self.size - 1 - rank) * self.cell, self.cell, self.cell

    def centre(self, square: str) -> tuple[float, float]:
        x, y, _, _ = self.box(square)
        return x + self.cell / 2, y + self.cell / 2

    def disc(self, square: str, radius: float, **attributes: str | float) -> Content:
        x, y = self.centre(square)
        return tag("circle", cx=x, cy=y, r=radius * self.cell, **attributes)

    def line(self, start: str, end: str, **attributes: str | float) -> Content:
        (x1, y1), (x2, y2) = self.centre(start), self.centre(end)
        return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, **attributes)

    def marker(self, square: str, black: bool) -> Content:
        fill, ring = (svg.INK, "#6d6453") if black else (svg.CARD, svg.RULE)
        return [
            self.disc(square, 0.36, fill=fill, stroke=svg.INK, stroke_width=1.2),
            self.disc(square, 0.23, fill="none", stroke=ring),
        ]

    def ground(self) -> Iterator[Content]:
        """A checkerboard, or for 19 a GO board, whose markers stand on the crossings."""
        size, last = self.size, board.FILES[self.size - 1]
        yield svg.rect((MARGIN, MARGIN, SIDE, SIDE), WOOD if size == 19 else LIGHT, stroke=svg.FAINT)
        for index, file in enumerate(board.FILES[:size]):
            if size == 19:
                yield self.line(f"{file}1", f"{file}19", stroke=svg.FAINT, stroke_width=0.6)
                yield self.line(f"a{index + 1}", f"{last}{index + 1}", stroke=svg.FAINT, stroke_width=0.6)
            else:
                yield (svg.rect(self.box(f"{file}{rank + 1}"), DARK) for rank in range(index % 2, size, 2))
            along, letters = MARGIN + (index + 0.5) * self.cell, 13 if size <= 12 else 11
            yield svg.text(along, MARGIN + SIDE + 13, file, letters, svg.FAINT)
            yield svg.text(MARGIN - 13, along, size - index, letters, svg.FAINT)


def picture(view: View) -> str:
    grid = Grid(view["size"])
    markers = tuple(sorted(view["black"] + view["white"], key=board.place))
    caption = f"Round {view['round']} of {view['rounds']}"
    return svg.picture(
        SIDE + 2 * MARGIN,
        SIDE + 2 * MARGIN,
        f"The board. {caption}: {len(view['black'])} black and {len(view['white'])} white markers.",
        _ground(grid),
        svg.group("caption", svg.text(MARGIN, 15, caption, 13, svg.FAINT, "start", font_style="italic")),
        svg.group("half", _half(grid, view)),
        svg.group("traces", _traces(grid, view)),
        svg.group("lines", (_lines(grid, square, markers) for square in markers)),
        svg.group("squares", (_square(grid, view, square) for square in board.squares(grid.size))),
        svg.group("threats", (_threats(grid, view, square) for square in view["black"])),
    )


@lru_cache
def _ground(grid: Grid) -> Content:
    return svg.group("ground", grid.ground(), aria_hidden="true")


def _square(grid: Grid, view: View, square: str) -> Content:
    colour = "black" if square in view["black"] else "white" if square in view["white"] else None
    return _target(grid, square, colour, tuple(view["would_isolate"].get(square, ())))


@lru_cache(maxsize=2048)
def _target(grid: Grid, square: str, colour: str | None, isolates: tuple[str, ...]) -> Content:
    label = f"{square}, {colour} marker" if colour else f"{square}, empty"
    if isolates:
        label += f", isolates {series(isolates)}"
    x, y, cell, _ = grid.box(square)
    box = x + cell * 0.07, y + cell * 0.07, cell * 0.86, cell * 0.86
    return svg.target(square, label, box, colour and grid.marker(square, colour == "black"), corner=cell)


@lru_cache(maxsize=512)
def _lines(grid: Grid, square: str, markers: tuple[str, ...]) -> Content:
    """A marker's rank, file and diagonals, drawn firmly as far as the markers on them."""
    file, rank = board.place(square)
    drawn = []
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1)):
        places = ((file + dx * step, rank + dy * step) for step in range(1, grid.size))
        ray = [f"{board.FILES[x]}{y + 1}" for x, y in places if 0 <= x < grid.size and 0 <= y < grid.size]
        drawn += [grid.line(square, end, stroke=svg.FAINT, stroke_dasharray="2 4") for end in ray[-1:]]
        met = [other for other in ray if other in markers]
        drawn += [grid.line(square, end, stroke=svg.GREEN, stroke_width=2.5) for end in met[-1:]]
    return svg.when(square, drawn)


def _threats(grid: Grid, view: View, square: str) -> Content:
    isolated = view["would_isolate"][square]
    words = f"isolates {series(isolated)}" if len(isolated) < 4 else f"isolates {len(isolated)} markers"
    return svg.when(
        square,
        (grid.disc(other, 0.2, fill=svg.CARD) for other in isolated),
        (grid.disc(other, 0.47, fill="none", stroke=svg.RED, stroke_width=3) for other in isolated),
        svg.text(
            MARGIN + SIDE,
            15,
            f"Taking {square} {words if isolated else 'isolates nothing'}",
            13,
            svg.RED,
            "end",
        ),
    )


def _traces(grid: Grid, view: View) -> Iterator[Content]:
    """Where this round's markers stood, the whites just collected, and the last marker taken."""
    collected = [square for item in view["collected"] for square in item["whites"]]
    taken = [square for square in view["gone"] if square not in collected]
    yield (grid.disc(square, 0.05, fill=svg.FAINT, opacity=0.6) for square in taken)
    yield (
        grid.disc(s, 0.36, fill=svg.CARD, fill_opacity=0.7, stroke=svg.FAINT, stroke_dasharray="3 3") for s in collected
    )
    yield (
        grid.disc(square, 0.33, fill="none", stroke=svg.RED, stroke_width=1.5, stroke_dasharray="4 3")
        for square in taken[-1:]
    )


def _half(grid: Grid, view: View) -> Iterator[Content]:
    """For partners: the seats round the board, and a shade over the squares that the mover cannot reach."""
    if "halves" not in view:
        return
    seat = view["to_move"]
    if seat is not None:
        out = [square for square in board.squares(8) if square not in view["halves"][seat]]
        yield (svg.rect(grid.box(square), "#5c5a66", opacity=0.28) for square in out)
        edge = ((0, SIDE, SIDE, 4), (-4, 0, 4, SIDE), (0, -4, SIDE, 4), (SIDE, 0, 4, SIDE))[seat]
        yield svg.rect((MARGIN + edge[0], MARGIN + edge[1], edge[2], edge[3]), svg.GREEN)


def _setup_picture(game: Game, markers: list[str]) -> str:
    grid = Grid(game.rules.get("board", 8))
    return svg.picture(
        SIDE + 2 * MARGIN,
        SIDE + 2 * MARGIN,
        f"The set-up: {len(markers)} markers.",
        svg.group("ground", grid.ground(), aria_hidden="true"),
        svg.group(
            "caption",
            svg.text(MARGIN, 15, f"{len(markers)} placed", 13, svg.FAINT, "start", font_style="italic"),
        ),
        (
            svg.target(
                s,
                f"{s}, {'black marker' if s in markers else 'empty'}",
                grid.box(s),
                s in markers and grid.marker(s, True),
            )
            for s in board.squares(grid.size)
        ),
    )


def _place_or_lift(game: Game, markers: Any, square: str) -> list[str]:
    return [other for other in markers if other != square] if square in markers else [*markers, square]


EDITOR = SetupEditor("Click a square to place a marker there, or to lift one.", _setup_picture, _place_or_lift)
