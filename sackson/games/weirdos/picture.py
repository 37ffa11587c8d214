"""The table of THE WEIRDOS, drawn from a view on a grid of seven by seven."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from sackson.engine import View, svg
from sackson.engine.svg import Box, Content, Markup, tag
from sackson.games.weirdos import artwork
from sackson.games.weirdos.board import DEN, HOME, LETTERS, NAMES, SQUARES, arm, place, square
from sackson.parts import Die

CELL, MIDDLE = 60, 220
WIDTH, HEIGHT = 2 * MIDDLE, 2 * MIDDLE + 18
# The bottom arm, in cells from the middle: its six squares, and its places off the track. The others are turns of it.
QUARTER = ((-1, 3), (-1, 2), (-1, 1), (-2, 1), (-3, 1), (-3, 0))
OFF_TRACK = {DEN: (-2.5, 2.5), HOME - 1: (0, 2), HOME: (0, 1)}
STAR = "M0-17 5-6 17-5 8 3 11 15 0 9-11 15-8 3-17-5-5-6Z"
BED = "M-19-10V14M19 0V14M-19 8H19M-19 0H19M-14 0V-5H-3V0"
STAIRS = "M-15 14H-5V4H5V-6H15V-14"
ARROW = "M-6 3 0-4 6 3"


def picture(view: View) -> str:
    mover, players = view["to_move"], len(view["steps"])
    roller = mover if mover is not None else next(iter(view["trail"]), None)
    face = Die().face(view["roll"], svg.CARD if roller is None else artwork.COLOURS[roller])
    die = tag("g", face, transform=f"rotate({12 if view['roll'] % 2 else -12} {MIDDLE} {MIDDLE}) translate(198 198)")
    dots: dict[str, Any] = {"stroke": artwork.COLOURS[roller or 0], "stroke_width": 7, "stroke_dasharray": "0 12"}
    figures = []
    for seat, letter, step, box in weirdos(view["steps"]):
        name, label = f"weirdo-{seat}{letter}", f"{NAMES[seat]}’s {letter}, at {place(step)}"
        drawn = artwork.weirdo(seat, letter, box)
        if seat != mover:
            figures.append(svg.group(name, drawn, label=label))
        elif to := view["options"].get(letter):
            landing = svg.rect(cell(seat, players, to), "none", rx=8, stroke=svg.GREEN, stroke_width=4)
            figures.append(svg.target(letter, f"{label}: move to {place(to)}", box, drawn, name=name, corner=8))
            figures.append(svg.when(name, landing))
        else:
            figures.append(svg.target(letter, label, box, drawn, name=name, corner=8))
    return table(
        "The board, which is our conjecture.",
        ground(players, view["safe"]),
        svg.group("trail", view["trail"] and line(players, *view["trail"], **dots)),
        svg.group("die", die, label=f"The die shows {view['roll'] or 'nothing yet'}"),
        figures,
    )


def table(label: str, *content: Content) -> Markup:
    caption = "Conjecture: the board, the rules and the monsters are all ours."
    return svg.picture(WIDTH, HEIGHT, label, content, svg.note(MIDDLE, HEIGHT - 15, caption))


def ground(players: int, safe: Collection[int]) -> Content:
    """The empty board."""
    doors = {square(seat, players, 1): artwork.TINTS[seat] for seat in range(players)}
    parts: list[Content] = []
    for number in SQUARES:
        box = track_cell(number)
        parts.append(svg.rect(box, doors.get(number, svg.CARD), rx=8, stroke=svg.RULE, stroke_width=1.5))
        if number in safe:
            parts.append(_sign(STAR, box, svg.GOLD, fill=svg.GOLD))
        else:
            parts.append(_sign(ARROW, box, svg.RULE, turn=_heading(box, track_cell(number + 1))))
    for seat in range(players):
        den, stair, home = (cell(seat, players, step) for step in OFF_TRACK)
        colour, tint = artwork.COLOURS[seat], artwork.TINTS[seat]
        parts += [svg.rect(box, tint, rx=8, stroke=colour, stroke_width=1.5) for box in (den, stair, home)]
        parts += [_sign(STAIRS, stair, colour), _sign(BED, home, colour)]
        parts.append(svg.text(den[0] + den[2] / 2, den[1] + 14, f"{NAMES[seat]}’s den", 14))
    return svg.group("ground", parts, aria_hidden="true")


def track_cell(number: int) -> Box:
    turns, index = divmod(number % len(SQUARES), len(QUARTER))
    return _box(*QUARTER[index], turns, CELL - 3)


def cell(seat: int, players: int, step: int) -> Box:
    number = square(seat, players, step)
    if number is not None:
        return track_cell(number)
    return _box(*OFF_TRACK[step], arm(seat, players), 2 * CELL - 12 if step == DEN else CELL - 3)


def weirdos(steps: Sequence[Sequence[int]], spare: int = 0) -> Iterator[tuple[int, str, int, Box]]:
    """Each weirdo's seat, letter, step and box. A crowd shrinks to fit its cell, with room for `spare` more."""
    crowds = defaultdict(list)
    for seat, his in enumerate(steps):
        for letter, step in zip(LETTERS, his, strict=False):
            crowds[cell(seat, len(steps), step)].append((seat, letter, step))
    for (x, y, size, _), crowd in crowds.items():
        if size > CELL:  # in a den, they stand below its name
            x, y, size = x + 10, y + 20, size - 20
        across = math.ceil(math.sqrt(len(crowd) + spare))
        each = min(size / across, CELL - 3)
        left, top = x + (size - each * across) / 2, y + (size - each * math.ceil((len(crowd) + spare) / across)) / 2
        for index, (seat, letter, step) in enumerate(crowd):
            row, column = divmod(index, across)
            yield seat, letter, step, (left + column * each, top + row * each, each, each)


def line(players: int, seat: int, start: int, end: int, **pen: str | float) -> Content:
    """Along a seat's way, between two steps."""
    boxes = [cell(seat, players, step) for step in range(min(start, end), max(start, end) + 1)]
    points = " ".join(f"{x + size / 2:g},{y + size / 2:g}" for x, y, size, _ in boxes)
    return tag("polyline", points=points, fill="none", stroke_linecap="round", **pen)


def _box(x: float, y: float, turns: int, size: float) -> Box:
    for _ in range(turns):
        x, y = -y, x
    return MIDDLE + x * CELL - size / 2, MIDDLE + y * CELL - size / 2, size, size


def _heading(start: Box, end: Box) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def _sign(path: str, box: Box, colour: str, fill: str = "none", turn: float = 0) -> Content:
    x, y, size, _ = box
    where = f"translate({x + size / 2:g} {y + size / 2:g}) rotate({turn:g})"
    return tag("path", d=path, transform=where, fill=fill, stroke=colour, stroke_width=2.5, stroke_linejoin="round")
