"""Setting things side by side and one above another."""

import math
import textwrap
from collections.abc import Callable, Iterable
from typing import NamedTuple

from sackson.engine import svg
from sackson.engine.svg import Box, Content

SMALL_WORDS = 13.5  # the least size that a small phone can show, in a picture 440 wide
LETTER = 0.52  # the width of a letter, for its size


class Block(NamedTuple):
    """Something drawn from (0, 0) to (`width`, `height`)."""

    width: float
    height: float
    content: Content

    def at(self, x: float, y: float) -> Content:
        return svg.moved(round(x, 1), round(y, 1), self.content) if self.height else None


NOTHING = Block(0, 0, None)


def across(blocks: Iterable[Block], gap: float, *, top: bool = False) -> Block:
    shown = [block for block in blocks if block.height]
    x, height, drawn = 0.0, max((block.height for block in shown), default=0), []
    for block in shown:
        drawn.append(block.at(x, 0 if top else (height - block.height) / 2))
        x += block.width + gap
    return Block(max(x - gap, 0), height, drawn)


def down(blocks: Iterable[Block], gap: float) -> Block:
    shown = [block for block in blocks if block.height]
    y, width, drawn = 0.0, max((block.width for block in shown), default=0), []
    for block in shown:
        drawn.append(block.at((width - block.width) / 2, y))
        y += block.height + gap
    return Block(width, max(y - gap, 0), drawn)


def centred(block: Block, width: float) -> Block:
    """As wide as this, so that nothing is set beside it."""
    return Block(width, block.height, block.at((width - block.width) / 2, 0))


def wrapped(blocks: Iterable[Block], width: float, gap: float, *, top: bool = False) -> Block:
    rows: list[list[Block]] = [[]]
    for block in (block for block in blocks if block.height):
        if rows[-1] and sum(other.width + gap for other in rows[-1]) + block.width > width:
            rows.append([])
        rows[-1].append(block)
    return down((across(row, gap, top=top) for row in rows), min(gap, 6))


def words(
    text: str, size: float, ink: str = svg.INK, *, italic: bool = False, most: float = 400, label: str | None = None
) -> Block:
    lines = textwrap.wrap(text, max(4, int(most / size / LETTER)), max_lines=4, placeholder="…") or [""]
    width, pitch = max(map(len, lines)) * size * LETTER, size + 4
    style = {"font_style": "italic" if italic else None, "aria_label": label, "role": label and "img"}
    drawn = [
        svg.text(width / 2, pitch * (row + 0.5), line, size, ink, "middle", **style) for row, line in enumerate(lines)
    ]
    return Block(width, pitch * len(lines), drawn)


def fanned(
    many: int,
    width: float,
    height: float,
    room: float,
    least: float,
    draw: Callable[[int, Box], Content],
    downwards: bool = False,
    widest: float = 0,
) -> Block:
    """Like things in even rows, which overlap if they must, though by no more than leaves `least` of each in sight.

    `draw(index, box)` is given the part of each that shows. With `widest` they always overlap, to show at most that.
    """
    if downwards:
        drawn = [draw(at, (0, at * least, width, height if at == many - 1 else least)) for at in range(many)]
        return Block(width, height + least * (many - 1), drawn)
    rows = math.ceil(many / max(1, int((room - width) // least) + 1))
    each = math.ceil(many / rows)
    pitch = min(widest or width + 3, (room - width) / max(each - 1, 1))
    boxes = [
        (
            round(column * pitch, 1),
            row * (height + 3),
            width if column == each - 1 or at == many - 1 else min(width, pitch),
            height,
        )
        for at in range(many)
        for row, column in [divmod(at, each)]
    ]
    return Block(width + pitch * (each - 1), rows * (height + 3) - 3, [draw(at, box) for at, box in enumerate(boxes)])
