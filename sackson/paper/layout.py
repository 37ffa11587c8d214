"""Setting pieces on pages: in rows that share their cut lines, and in tiles if a piece is larger than a page."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sackson.engine import svg
from sackson.engine.paper import GREY, Batch, Piece
from sackson.markup import Content, Markup, tag

FLAP = 6  # by which a tile runs on under its neighbours
GAP = 5  # between two blocks of a page
LINE = 4  # the height of a line of a caption
BLEED = 0.5  # round a block's pieces, to hold the outer cut lines
LETTER = 1.6  # a generous width for a letter of a caption
MAX_PAGES = 200


class Block(NamedTuple):
    height: float
    content: Content


def lines_for(text: str, width: float, letter: float = LETTER) -> int:
    return len(textwrap.wrap(text, int(width / letter)))


class Pages:
    """Pages of one size, filled in order. A batch that fits whole goes into the first room that there is."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self.blocks: list[list[Block]] = [[]]

    def place(self, block: Block) -> None:
        page = next((page for page in self.blocks if self._room(page) >= block.height), None)
        (self._new_page() if page is None else page).append(block)

    def add(self, batch: Batch) -> None:
        """Nothing is scaled: a piece is printed at the size that it declares."""
        later = f"{batch.title}, continued"
        caption = self._block(later, batch.note, []).height
        across, down = self._width - 2 * BLEED, self._height - caption
        if down < self._height / 2:
            raise ValueError(f"The title and note of “{batch.title[:40]}” would fill half a page. Shorten them.")
        small = [piece for piece in batch.pieces if piece.width <= across and piece.height <= down]
        for piece in batch.pieces:
            if piece.width > across or piece.height > down:
                self._tile(batch, piece)
        rows = list(_rows(small, across))
        if rows and _tall(rows) <= down:
            self.place(self._block(batch.title, batch.note, rows))
            return
        title = batch.title
        while rows:
            room = self._room(self.blocks[-1]) - caption
            room = room if _tall(rows[:1]) <= room else down
            fit = sum(_tall(rows[:end]) <= room for end in range(1, len(rows) + 1))
            self._at_the_end(self._block(title, batch.note, rows[:fit]))
            title, rows = later, rows[fit:]

    def _tile(self, batch: Batch, piece: Piece) -> None:
        how = "Cut out each part, lay it over its neighbours’ flaps up to the broken lines, and glue or tape it."
        note = f"{how} {batch.note}"
        room = self._height - self._block(f"{batch.title}: part 00 of 00, row 00, column 00", note, []).height
        columns, rows = _parts(piece.width, self._width - 2 * BLEED), _parts(piece.height, room)
        for place in range(rows * columns):
            row, column = divmod(place, columns)
            title = f"{batch.title}: part {place + 1} of {rows * columns}, row {row + 1}, column {column + 1}"
            self._at_the_end(self._block(title, note, [[_part(piece, column, columns, row, rows)]]))

    def _at_the_end(self, block: Block) -> None:
        (self.blocks[-1] if self._room(self.blocks[-1]) >= block.height else self._new_page()).append(block)

    def _new_page(self) -> list[Block]:
        if len(self.blocks) == MAX_PAGES:
            raise ValueError(f"The kit would be longer than the limit of {MAX_PAGES} pages.")
        self.blocks.append([])
        return self.blocks[-1]

    def _room(self, page: list[Block]) -> float:
        return self._height - sum(block.height + GAP for block in page)

    def _block(self, title: str, note: str, rows: list[list[Piece]]) -> Block:
        head = LINE * lines_for(f"{title}{title[::4]} {note}", self._width) + 1.5  # a title's bold letters are wider
        caption = tag("div", tag("h2", title), " ", note, class_="caption", style=f"height: {head:g}mm")
        height = _tall(rows) + 2 * BLEED
        drawing = tag(
            "svg",
            _placed(rows),
            viewBox=f"0 0 {self._width:g} {height:g}",
            style=f"width: {self._width:g}mm",
            role="img",
            aria_label=title,
        )
        return Block(head + height, tag("section", caption, drawing))


def _rows(pieces: Iterable[Piece], width: float) -> Iterator[list[Piece]]:
    row: list[Piece] = []
    for piece in pieces:
        if sum(other.width for other in row) + piece.width > width:
            yield row
            row = []
        row.append(piece)
    if row:
        yield row


def _tall(rows: Iterable[list[Piece]]) -> float:
    return sum(max(piece.height for piece in row) for row in rows)


def _placed(rows: list[list[Piece]]) -> Iterator[Markup]:
    y = BLEED
    for row in rows:
        x = BLEED
        for piece in row:
            cut = svg.rect((0, 0, piece.width, piece.height), "none", class_="cut")
            yield tag("g", piece.drawing, cut, data_piece=piece.name, transform=f"translate({x:g} {y:g})")
            x += piece.width
        y += _tall([row])


def _parts(length: float, room: float) -> int:
    return 1 if length <= room else math.ceil((length - FLAP) / (room - FLAP))


def _part(piece: Piece, column: int, columns: int, row: int, rows: int) -> Piece:
    """One of several equal tiles. Where another follows, the drawing runs on over a flap, to help in lining them up."""
    width, height = (piece.width - FLAP) / columns + FLAP, (piece.height - FLAP) / rows + FLAP
    box = f"{column * (width - FLAP):g} {row * (height - FLAP):g} {width:g} {height:g}"
    joins = f"M{width - FLAP:g} 0v{height:g}" * (column < columns - 1)
    joins += f"M0 {height - FLAP:g}h{width:g}" * (row < rows - 1)
    drawing = [
        tag("svg", piece.drawing, width=width, height=height, viewBox=box, class_="tile"),
        tag("path", d=joins or None, stroke=GREY, stroke_width=0.2, stroke_dasharray="2 1.5"),
    ]
    return Piece(piece.name, width, height, drawing)
