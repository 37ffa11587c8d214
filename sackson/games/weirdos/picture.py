"""The table of THE WEIRDOS, on a grid of seven by seven: drawn from a view, as a set-up to change, and on paper."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from sackson.engine import Game, SetupEditor, View, paper, svg
from sackson.engine.paper import Batch, Figure, Piece
from sackson.engine.svg import Box, Content, Markup, tag
from sackson.games.weirdos.board import DEN, HOME, LETTERS, NAMES, SQUARES, arm, place, square
from sackson.games.weirdos.rules import Weirdos
from sackson.parts import Die, brief, count, kits

CELL, MIDDLE = 60, 220
WIDTH, HEIGHT = 2 * MIDDLE, 2 * MIDDLE + 18
# The bottom arm, in cells from the middle: its six squares, and its places off the track. The others are turns of it.
QUARTER = ((-1, 3), (-1, 2), (-1, 1), (-2, 1), (-3, 1), (-3, 0))
OFF_TRACK = {DEN: (-2.5, 2.5), HOME - 1: (0, 2), HOME: (0, 1)}
STAR = "M0-17 5-6 17-5 8 3 11 15 0 9-11 15-8 3-17-5-5-6Z"
BED = "M-19-10V14M19 0V14M-19 8H19M-19 0H19M-14 0V-5H-3V0"
STAIRS = "M-15 14H-5V4H5V-6H15V-14"
ARROW = "M-6 3 0-4 6 3"

COLOURS = ("#6fae4a", "#e0703c", "#a58bd6", "#58a9d1")
TINTS = ("#d7e8c2", "#f6d6bd", "#e3d9f1", "#cde4ee")

# Our own four weirdos, each in a square from -50 to 50: a puddle, a horned brute, a ghost and a ball of fur.
BODIES = (
    "M-44 44Q-52 32-38 26Q-36-42 0-42T38 26Q52 32 44 44Q30 50 20 44Q0 52-20 44Q-30 50-44 44Z",
    "M-34 46V-16Q-50-26-42-48Q-36-32-20-30H20Q36-32 42-48Q50-26 34-16V46H12V38H-12V46Z",
    "M-36 46V-8Q-36-46 0-46T36-8V46L24 35 12 46 0 35-12 46-24 35Z",
    "M0-48 9-36 23-43 26-28 41-27 36-13 48-3 38 7 44 21 30 25 30 46H8V38H-8V46H-30V25L-44 21-38 7-48-3-36-13"
    "-41-27-26-28-23-43-9-36Z",
)
EYES = (
    [(0, -14, 16)],
    [(-14, -12, 10), (14, -12, 10)],
    [(-19, -12, 8), (0, -25, 8), (19, -12, 8)],
    [(-12, -13, 13), (15, -10, 8)],
)
TEETH = (
    "M-9 9-5 19-1 9",
    "M-16 9-11 21-6 9M6 9 11 21 16 9",
    "M-6 9V17H0V9M0 17H6V9",
    "M-15 9-10 17-5 9 0 17 5 9 10 17 15 9",
)
MOUTH = "M-21 9H21Q19 29 0 29T-21 9Z"


def picture(view: View) -> str:
    mover, players = view["to_move"], len(view["steps"])
    roller = mover if mover is not None else next(iter(view["trail"]), None)
    face = Die().face(view["roll"], svg.CARD if roller is None else COLOURS[roller])
    die = tag("g", face, transform=f"rotate({12 if view['roll'] % 2 else -12} {MIDDLE} {MIDDLE}) translate(198 198)")
    dots: dict[str, Any] = {"stroke": COLOURS[roller or 0], "stroke_width": 7, "stroke_dasharray": "0 12"}
    figures = []
    for seat, letter, step, box in _weirdos(view["steps"]):
        name, label = f"weirdo-{seat}{letter}", f"{NAMES[seat]}’s {letter}, at {place(step)}"
        drawn = _weirdo(seat, letter, box)
        if seat != mover:
            figures.append(svg.group(name, drawn, label=label))
        elif to := view["options"].get(letter):
            landing = svg.rect(_cell(seat, players, to), "none", rx=8, stroke=svg.GREEN, stroke_width=4)
            figures.append(svg.target(letter, f"{label}: move to {place(to)}", box, drawn, name=name, corner=8))
            figures.append(svg.when(name, landing))
        else:
            figures.append(svg.target(letter, label, box, drawn, name=name, corner=8))
    trail = svg.group("trail", view["trail"] and _line(players, *view["trail"], **dots))
    rolled = svg.group("die", die, label=f"The die shows {view['roll'] or 'nothing yet'}")
    return _table("The board, which is our conjecture.", _ground(players, view["safe"]), trail, rolled, figures)


def _table(label: str, *content: Content) -> Markup:
    caption = "Conjecture: the board, the rules and the monsters are all ours."
    return svg.picture(WIDTH, HEIGHT, label, content, svg.note(MIDDLE, HEIGHT - 15, caption))


def _ground(players: int, safe: Collection[int]) -> Content:
    """The empty board."""
    doors = {square(seat, players, 1): TINTS[seat] for seat in range(players)}
    parts: list[Content] = []
    for number in SQUARES:
        box = _track_cell(number)
        parts.append(svg.rect(box, doors.get(number, svg.CARD), rx=8, stroke=svg.RULE, stroke_width=1.5))
        if number in safe:
            parts.append(_sign(STAR, box, svg.GOLD, fill=svg.GOLD))
        else:
            x, y, _, _ = _track_cell(number + 1)
            parts.append(_sign(ARROW, box, svg.RULE, turn=math.degrees(math.atan2(x - box[0], box[1] - y))))
    for seat in range(players):
        den, stair, home = (_cell(seat, players, step) for step in OFF_TRACK)
        colour, tint = COLOURS[seat], TINTS[seat]
        parts += [svg.rect(box, tint, rx=8, stroke=colour, stroke_width=1.5) for box in (den, stair, home)]
        parts += [_sign(STAIRS, stair, colour), _sign(BED, home, colour)]
        parts.append(svg.text(den[0] + den[2] / 2, den[1] + 14, f"{NAMES[seat]}’s den", 14))
    return svg.group("ground", parts, aria_hidden="true")


def _track_cell(number: int) -> Box:
    turns, index = divmod(number % len(SQUARES), len(QUARTER))
    return _box(*QUARTER[index], turns, CELL - 3)


def _cell(seat: int, players: int, step: int) -> Box:
    number = square(seat, players, step)
    if number is not None:
        return _track_cell(number)
    return _box(*OFF_TRACK[step], arm(seat, players), 2 * CELL - 12 if step == DEN else CELL - 3)


def _weirdos(steps: Sequence[Sequence[int]], spare: int = 0) -> Iterator[tuple[int, str, int, Box]]:
    """Each weirdo's seat, letter, step and box. A crowd shrinks to fit its cell, with room for `spare` more."""
    crowds = defaultdict(list)
    for seat, his in enumerate(steps):
        for letter, step in zip(LETTERS, his, strict=False):
            crowds[_cell(seat, len(steps), step)].append((seat, letter, step))
    for (x, y, size, _), crowd in crowds.items():
        if size > CELL:  # in a den, they stand below its name
            x, y, size = x + 10, y + 20, size - 20
        across = math.ceil(math.sqrt(len(crowd) + spare))
        each = min(size / across, CELL - 3)
        left, top = x + (size - each * across) / 2, y + (size - each * math.ceil((len(crowd) + spare) / across)) / 2
        for index, (seat, letter, step) in enumerate(crowd):
            row, column = divmod(index, across)
            yield seat, letter, step, (left + column * each, top + row * each, each, each)


def _weirdo(seat: int, letter: str, box: Box, least: float = 13.6) -> Content:
    """Its letter is no smaller than `least`, even in a crowd."""
    x, y, size, _ = box
    eyes = [
        [tag("circle", cx=cx, cy=cy, r=r, fill=svg.CARD), tag("circle", cx=cx + r / 5, cy=cy + r / 6, r=r / 4)]
        for cx, cy, r in EYES[seat]
    ]
    body = tag("path", d=BODIES[seat], fill=COLOURS[seat])
    mouth = tag("path", d=MOUTH, fill="#5a1f1a"), tag("path", d=TEETH[seat], fill=svg.CARD, stroke="none")
    high = max(29, math.ceil(least * 108 / size))
    badge = tag("circle", cx=50 - high / 2, cy=50 - high / 2, r=0.54 * high, fill=svg.CARD)
    name = svg.text(50 - high / 2, 50 - 0.58 * high, letter, high, stroke="none", font_weight="bold")
    where = f"translate({x + size / 2:g} {y + size / 2:g}) scale({size / 108:.3f})"
    parts = body, eyes, mouth, badge, name
    return tag("g", parts, transform=where, stroke=svg.INK, stroke_width=3, stroke_linejoin="round")


def _line(players: int, seat: int, start: int, end: int, **pen: str | float) -> Content:
    """Along a seat's way, between two steps."""
    boxes = [_cell(seat, players, step) for step in range(min(start, end), max(start, end) + 1)]
    points = " ".join(f"{x + size / 2:g},{y + size / 2:g}" for x, y, size, _ in boxes)
    return tag("polyline", points=points, fill="none", stroke_linecap="round", **pen)


def _box(x: float, y: float, turns: int, size: float) -> Box:
    for _ in range(turns):
        x, y = -y, x
    return MIDDLE + x * CELL - size / 2, MIDDLE + y * CELL - size / 2, size, size


def _sign(path: str, box: Box, colour: str, fill: str = "none", turn: float = 0) -> Content:
    x, y, size, _ = box
    where = f"translate({x + size / 2:g} {y + size / 2:g}) rotate({turn:g})"
    return tag("path", d=path, transform=where, fill=fill, stroke=colour, stroke_width=2.5, stroke_linejoin="round")


# Changing a set-up by clicking


def _cells(players: int) -> dict[str, Box]:
    """Every cell, by the name that it is called."""
    cells = {f"square {number}": _track_cell(number) for number in SQUARES}
    for seat, name in enumerate(NAMES[:players]):
        cells |= {f"{name}’s {place(step).removeprefix('its ')}": _cell(seat, players, step) for step in OFF_TRACK}
    return cells


def _set_up(game: Game, steps: list[list[int]]) -> str:
    cells = _cells(game.players).items()
    targets = [svg.target(f"{{pick}}>{name}", name, box, name=name, corner=8) for name, box in cells]
    for seat, letter, step, box in _weirdos(steps, spare=1):  # so that some of each cell is left to click
        label = f"{NAMES[seat]}’s {letter}, at {place(step)}"
        targets.append(svg.target(None, label, box, _weirdo(seat, letter, box), picks=f"{seat}{letter}"))
    return _table("The set-up.", _ground(game.players, Weirdos(game.rulings).shelters()), targets)


def _put(game: Game, steps: list[list[int]], change: str) -> list[list[int]]:
    """A change is like "1a>square 7", for seat 1's weirdo a."""
    picked, _, name = change.partition(">")
    pieces = {f"{seat}{LETTERS[n]}": (seat, n) for seat, his in enumerate(steps) for n in range(len(his))}
    cells = _cells(game.players)
    if picked not in pieces or name not in cells:
        raise ValueError(f"{brief(change)} moves no weirdo. Pick one, and then a cell.")
    seat, which = pieces[picked]
    way = [_cell(seat, game.players, step) for step in range(HOME + 1)]
    if cells[name] not in way:
        raise ValueError(f"{NAMES[seat]}’s weirdos never go to {name}.")
    changed = [list(his) for his in steps]
    changed[seat][which] = way.index(cells[name])
    return changed


EDITOR = SetupEditor("Click a weirdo, then the cell that it is to start on.", _set_up, _put)


# On paper


def _board(game: Game, name: str, side: float, more: Content) -> Piece:
    empty = _ground(game.players, Weirdos(game.rulings).shelters())
    return Piece(name, side, side, svg.moved(0, 0, empty, more, scale=side / WIDTH))


def the_way(game: Game) -> Iterator[Figure]:
    way = _line(game.players, 0, DEN, HOME, stroke=svg.RED, stroke_width=4, stroke_linejoin="round")
    yield Figure(
        _board(game, f"The way of {NAMES[0]}’s weirdos", 52, way),
        "A weirdo goes from its den to its door, once round the 24 squares of the track, up its own stair and "
        f"home: {HOME} steps in all. The line shows {NAMES[0]}’s way.",
    )


def kit(game: Game, seed: int) -> Iterator[Batch]:
    names, weirdos = [], []  # the names are so that no place is told from another by its colour alone
    for seat, name in enumerate(game.seat_names):
        for step, what in ((1, "door"), (HOME - 1, "stair"), (HOME, "home")):
            x, y, side, _ = _cell(seat, game.players, step)
            names.append(svg.text(x + side / 2, y + side - 7, f"{name}’s {what}", 7.5))
        names.append(svg.moved(*_cell(seat, game.players, DEN)[:2], _weirdo(seat, "", (42, 25, 24, 24), 0)))
        for letter in LETTERS[: game.rules["weirdos"]]:
            weirdos.append(Piece(f"{name} {letter}", 20, 20, _weirdo(seat, letter, (1.5, 1.5, 17, 17), 0)))
    yield Batch("The board", [_board(game, "board", paper.WIDTH, names)], "A conjecture: the diary describes no board.")
    yield Batch(count(len(weirdos), "weirdo"), weirdos)
    yield kits.lots(Die())
