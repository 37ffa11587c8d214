"""Boards: their places, and how those lie to one another. Each table here is built once, when it is first used."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse, pairwise
from string import ascii_lowercase
from typing import Any

from sackson.engine.errors import brief, unknown
from sackson.parts.declaring import Amount, Material, is_count, require

Place = Any  # a name like "d4", or a whole number
Test = Callable[[int, int], bool]
Point = tuple[float, float]

MAX_SIDE, MAX_TRACK = len(ascii_lowercase), 200


class Board(Material):
    """`at` has each place's position, across and down, and `neighbours` those that are next to it."""

    players = 2
    _links_are_plain = False  # whether the neighbours of a place can touch one another only in a ring
    lines: Sequence[tuple[Place, ...]] = ()

    @cached_property
    def at(self) -> Mapping[Place, Point]:
        raise NotImplementedError

    @cached_property
    def places(self) -> tuple[Place, ...]:
        return tuple(self.at)

    @cached_property
    def order(self) -> dict[Place, int]:
        return {place: index for index, place in enumerate(self.places)}

    @cached_property
    def named(self) -> dict[str, Place]:
        return {str(place): place for place in self.places}

    @cached_property
    def neighbours(self) -> Mapping[Place, tuple[Place, ...]]:
        found: dict[Place, dict[Place, None]] = {place: {} for place in self.places}
        for one, other in (pair for line in self.lines for pair in pairwise(line)):
            found[one][other] = found[other][one] = None
        return {place: tuple(others) for place, others in found.items()}

    @cached_property
    def lines_through(self) -> Mapping[Place, tuple[tuple[Place, ...], ...]]:
        found: dict[Place, tuple[tuple[Place, ...], ...]] = dict.fromkeys(self.places, ())
        for line in self.lines:
            found.update({place: (*found[place], line) for place in line})
        return found

    @cached_property
    def in_line(self) -> Mapping[Place, frozenset[Place]]:
        """For each place, all the others that share a line with it."""
        return {place: frozenset(sum(lines, ())) - {place} for place, lines in self.lines_through.items()}

    def alone(
        self, zone: Collection[Place], others: Collection[Place], test: Test, in_line_with: Place = None
    ) -> list[Place]:
        """The places of a zone that have no company, by `test(how many of the zone, how many others)` in line.

        They come in the board's order, last first. Only those `in_line_with` a place are tried, if one is given.
        """
        try:
            bits, size, needs_none = self._tests[test]
        except KeyError:
            bits, size, needs_none = self._prepared(test)
        seen, found = 0, []
        for place in zone:
            seen |= bits[place]
        tried = seen >> size if in_line_with is None else seen >> size & bits[in_line_with]
        if needs_none:
            tried ^= tried & seen
        while tried:
            place = self.places[index := tried.bit_length() - 1]
            line, tried = self.in_line[place], tried ^ 1 << index
            company = 0 if needs_none else len(line.intersection(zone))
            if not test(company, len(line.intersection(others)) if others else 0):
                found.append(place)
        return found

    @cached_property
    def _tests(self) -> dict[Test, tuple[dict[Place, int], int, bool]]:
        return {}

    def _prepared(self, test: Test) -> tuple[dict[Place, int], int, bool]:
        """Whether a test finds company as soon as one of the zone is in line, which can be seen without counting."""
        most = max(map(len, self.in_line.values())) + 1
        needs_none = all(test(n, m) for n in range(1, most) for m in range(most - n))
        if len(self._tests) > 32:
            self._tests.clear()
        prepared = self._tests[test] = self._bits, len(self._bits), needs_none
        return prepared

    @cached_property
    def _bits(self) -> dict[Place, int]:
        """For each place, a bit for each that is in line with it, and above those a bit for itself."""
        bit = {place: 1 << index for place, index in self.order.items()}
        return {p: bit[p] << len(bit) | sum(map(bit.__getitem__, others)) for p, others in self.in_line.items()}

    def free(self, taken: Collection[Place]) -> list[Place]:
        """The places that hold nothing."""
        if type(taken) is not dict:
            return [*filterfalse({*taken}.__contains__, self.places)]
        # Most often one place has been filled since the last call. Its answer is taken out, so no thread shares it.
        free = vars(self).pop("_last_free", None) or {}
        free.pop(next(reversed(taken), None), None)
        if len(free) + len(taken) != len(self.places) or not free.keys().isdisjoint(taken):
            free = self.order.copy()
            for place in taken:
                del free[place]
        found, self._last_free = [*free], free
        return found

    def held(self, men: Mapping[Place, Any], man: Any) -> list[Place]:
        """The places that hold this seat's men, or pieces of this name."""
        found = []
        for place in men:  # sooner than a comprehension, before Python 3.12
            if men[place] == man:
                found.append(place)
        return found

    def longest_line(self, men: Mapping[Place, Any], place: Place) -> int:
        """The most like men that stand in an unbroken line through this place."""
        man, longest = men[place], 1
        for rays in self._rays[place]:
            length = 1
            for ray in rays:
                for other in ray:
                    if other not in men or men[other] != man:
                        break
                    length += 1
            if length > longest:
                longest = length
        return longest

    @cached_property
    def _rays(self) -> Mapping[Place, list[tuple[tuple[Place, ...], ...]]]:
        return {
            place: [_either_side(line, line.index(place)) for line in lines]
            for place, lines in self.lines_through.items()
        }

    def group(self, men: Mapping[Place, Any], place: Place) -> set[Place]:
        """The like men that are joined to the one on this place, through neighbours."""
        man, tried, group, neighbours = men[place], {place}, [place], self.neighbours
        for reached in group:
            for other in neighbours[reached]:
                if other not in tried and other in men and men[other] == man:
                    tried.add(other)
                    group.append(other)
        return tried

    def joins(self, men: Mapping[Place, Any], place: Place, one: Collection[Place], other: Collection[Place]) -> bool:
        """Whether the man that has just come to this place completes a chain from one region to the other."""
        man, neighbours, links = men[place], self.neighbours, 0
        friends: list[Place] = []
        for near in neighbours[place]:
            if near in men and men[near] == man:
                for friend in friends:
                    links += friend in neighbours[near]
                friends.append(near)
        if len(friends) - links * self._links_are_plain < 2 and place not in one and place not in other:
            return False  # its neighbours were joined already
        group = self.group(men, place)
        return not (group.isdisjoint(one) or group.isdisjoint(other))


def _either_side(line: tuple[Place, ...], at: int) -> tuple[tuple[Place, ...], ...]:
    return tuple(filter(None, (line[:at][::-1], line[at + 1 :])))


class Tiling(Board):
    """A board of like cells, on which there are directions."""

    directions: Mapping[str, tuple[int, int]]
    columns: int
    rows: int
    wraps = False

    def __init__(self, columns: int | Amount, rows: int | Amount | None, **more: Any) -> None:
        for side in (columns, columns if rows is None else rows):
            fits = side.limits["high"] <= MAX_SIDE if isinstance(side, Amount) else side in range(1, MAX_SIDE + 1)
            fits = fits and is_count(side)
            require(fits, f"A side has from 1 to {MAX_SIDE} cells. If it is a declared number, give that a high=.")
        super().__init__(columns=columns, rows=rows or columns, **more)

    @cached_property
    def _by_point(self) -> dict[Point, Place]:
        return {point: place for place, point in self.at.items()}

    @cached_property
    def _kept(self) -> dict[tuple[Any, ...], Any]:
        return {}

    def place_at(self, across: int, down: int) -> Place:
        """The place in this position of `at`, or None beyond the edge."""
        return self._by_point.get((across, down))

    def shifted(self, across: int, down: int) -> Mapping[Place, Place]:
        """For each place, the one that lies this far from it, or None beyond the edge."""
        if (across, down) not in self._kept:
            points = ((x + across, y + down) for x, y in self.at.values())
            points = ((x % self.columns, y % self.rows) for x, y in points) if self.wraps else points
            self._kept[across, down] = dict(zip(self.at, map(self._by_point.get, [*points]), strict=True))
        table: Mapping[Place, Place] = self._kept[across, down]
        return table

    @cached_property
    def next(self) -> Mapping[str, Mapping[Place, Place]]:
        """`next["up"]["d4"]` is "d5"."""
        return {direction: self.shifted(*step) for direction, step in self.directions.items()}

    def ray(self, place: Place, direction: str) -> list[Place]:
        """The places beyond this one, as far as the edge, or right round a board that wraps."""
        step, ray = self.next[direction], [place]
        while (beyond := step[ray[-1]]) is not None and beyond != place:
            ray.append(beyond)
        return ray[1:]

    @cached_property
    def lines(self) -> Sequence[tuple[Place, ...]]:  # type: ignore[override]
        """Every straight line from edge to edge."""
        lines = []
        for across, down in (step for step in self.directions.values() if step > (0, 0)):
            for x, y in (
                point for point in self._by_point if (point[0] - across, point[1] - down) not in self._by_point
            ):
                points = ((x + across * far, y + down * far) for far in range(2 * MAX_SIDE))
                lines.append(tuple(self._by_point[point] for point in points if point in self._by_point))
        return [line for line in lines if len(line) > 1]

    @cached_property
    def edges(self) -> Mapping[str, frozenset[Place]]:
        """The places along the "top", "bottom", "left" and "right"."""
        right, bottom = map(max, zip(*self.at.values(), strict=True))
        limits = {"top": (1, 0), "bottom": (1, bottom), "left": (0, 0), "right": (0, right)}
        return {
            side: frozenset(place for place, point in self.at.items() if point[axis] == limit)
            for side, (axis, limit) in limits.items()
        }

    def _towards(self, directions: Iterable[str]) -> Mapping[Place, tuple[Place, ...]]:
        steps = [self.next[direction] for direction in directions]
        return {
            place: tuple(dict.fromkeys(step[place] for step in steps if step[place] not in (None, place)))
            for place in self.places
        }


class Grid(Tiling):
    """Squares from "a1" at the bottom left. If it is `numbered`, they count on from that, by rows from the top left.

    Seat 0 sits at the bottom, and the others clockwise; two sit opposite. The `look` is "chequered", "plain" or
    "crossings", and by default a board of 19 has crossings.
    """

    faces_the_seats = True
    numbered: int | None
    look: str | None
    directions = {
        **{"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)},
        **{"down-right": (1, 1), "down-left": (-1, 1), "up-left": (-1, -1), "up-right": (1, -1)},
    }

    def __init__(
        self,
        columns: int | Amount,
        rows: int | Amount | None = None,
        *,
        wraps: bool = False,
        numbered: int | None = None,
        look: str | None = None,
    ) -> None:
        require(look in (None, "chequered", "plain", "crossings"), 'The look is "chequered", "plain" or "crossings".')
        super().__init__(columns, rows, wraps=wraps, numbered=numbered, look=look)

    @cached_property
    def at(self) -> Mapping[Place, Point]:
        if self.numbered is not None:
            return {self.numbered + n: divmod(n, self.columns)[::-1] for n in range(self.columns * self.rows)}
        files = enumerate(ascii_lowercase[: self.columns])
        return {f"{file}{rank}": (x, self.rows - rank) for x, file in files for rank in range(1, self.rows + 1)}

    @cached_property
    def neighbours(self) -> Mapping[Place, tuple[Place, ...]]:
        return self._towards(list(self.directions)[:4])

    @cached_property
    def around(self) -> Mapping[Place, tuple[Place, ...]]:
        """The neighbours, with the diagonal ones."""
        return self._towards(self.directions)

    def _turns(self, seat: int) -> int:
        return seat * 2 if self.players == 2 else seat % 4

    def steps(self, seat: int, *directions: str) -> Mapping[Place, tuple[Place, ...]]:
        """For each square, those that are one step away in these directions, as this seat sees them."""
        try:
            table: Mapping[Place, tuple[Place, ...]] = self._kept[seat, directions]
        except KeyError:
            names, seen = {step: name for name, step in self.directions.items()}, []
            for direction in directions:
                if direction not in self.directions:
                    raise unknown("a direction", direction, self.directions) from None
                across, down = self.directions[direction]
                for _ in range(self._turns(seat)):
                    across, down = -down, across
                seen.append(names[across, down])
            table = self._kept[seat, directions] = self._towards(seen)
        return table

    def seen_from(self, seat: int, place: Place) -> tuple[int, int]:
        """A square's row, from 1 nearest to the seat, and its column, from 1 at his left."""
        x, y = map(int, self.at[place])
        left, right, top, bottom = x + 1, self.columns - x, y + 1, self.rows - y
        return ((bottom, left), (left, top), (top, right), (right, bottom))[self._turns(seat)]

    def home(self, seat: int, rows: int = 1) -> tuple[Place, ...]:
        """The squares of the rows nearest to a seat."""
        if ("home", seat, rows) not in self._kept:
            self._kept["home", seat, rows] = tuple(p for p in self.places if self.seen_from(seat, p)[0] <= rows)
        home: tuple[Place, ...] = self._kept["home", seat, rows]
        return home


class HexGrid(Tiling):
    """A rhombus of hexagons from "a1" at the top left, or with `shape="hexagon"` a hexagon of this many to a side.

    With `goals`, the top and bottom are drawn in the first seat's colour, and the sides in the second's.
    """

    shape: str
    goals: bool
    _links_are_plain = True
    directions = {
        **{"right": (1, 0), "down-right": (0, 1), "down-left": (-1, 1)},
        **{"left": (-1, 0), "up-left": (0, -1), "up-right": (1, -1)},
    }

    def __init__(
        self, columns: int | Amount, rows: int | Amount | None = None, *, shape: str = "rhombus", goals: bool = False
    ) -> None:
        require(shape in ("rhombus", "hexagon"), 'The shape is "rhombus" or "hexagon".')
        super().__init__(columns, rows, shape=shape, goals=goals)
        side = columns.limits["high"] if isinstance(columns, Amount) else columns
        require(shape == "rhombus" or side <= MAX_SIDE // 2, f"A hexagon has at most {MAX_SIDE // 2} cells to a side.")

    @cached_property
    def at(self) -> Mapping[Place, Point]:
        if self.shape == "rhombus":
            points = [(x, y) for y in range(self.rows) for x in range(self.columns)]
        else:
            span, corner = range(2 * self.columns - 1), self.columns - 1
            points = [(x, y) for y in span for x in span if corner <= x + y <= 3 * corner]
        return {f"{ascii_lowercase[x]}{y + 1}": (x, y) for x, y in points}


class Graph(Board):
    """Points joined by lines. A line is like "a1 d1 g1", and a point is drawn where its name would lie on a grid.

    For other names, `at` gives each point's position, across and down, in any unit.
    """

    _at: Mapping[Place, Point]

    def __init__(self, *lines: str | Sequence[Place], at: Mapping[Place, Point] | None = None) -> None:
        joined = [tuple(line.split() if isinstance(line, str) else line) for line in lines]
        require(joined and min(map(len, joined)) > 1, 'Give lines of two points or more, like Graph("a1 b1", "b1 b2").')
        points = dict(at or {})
        for place in sorted({place for line in joined for place in line} - points.keys(), key=str):
            named = None if at else re.fullmatch(r"([a-z])(\d+)", str(place))
            require(named, f"The point {brief(place)} has no position. Give at={{{place!r}: (across, down), …}}.")
            assert named
            points[place] = ascii_lowercase.index(named[1]), -int(named[2])
        are_pairs = all(isinstance(point, tuple) and len(point) == 2 for point in points.values())
        require(are_pairs, 'A position is a pair, across and down, like at={"York": (3, 0), …}.')
        require(len(set(points.values())) == len(points), "Two points lie in one position. Move one of them.")
        super().__init__(lines=joined, _at=points)

    @cached_property
    def at(self) -> Mapping[Place, Point]:
        return self._at


class Track(Board):
    """Places from 0, in a line or a `loop`. `marks` has a word or a sign to draw on any of them."""

    length: int
    loop: bool
    marks: Mapping[int, str]

    def __init__(self, length: int | Amount, *, loop: bool = False, marks: Mapping[int, str] | None = None) -> None:
        most = length.limits["high"] if isinstance(length, Amount) else length
        require(is_count(length) and 2 <= most <= MAX_TRACK, f"A track has from 2 to {MAX_TRACK} places.")
        on_it = isinstance(marks, Mapping | None) and all(place in range(most) for place in marks or ())
        require(on_it, f'marks= is a dict from places, 0 to {most - 1}, to signs, like {{0: "start"}}.')
        super().__init__(length=length, loop=loop, marks=dict(marks or {}))

    @cached_property
    def lines(self) -> Sequence[tuple[Place, ...]]:  # type: ignore[override]
        return [tuple(range(self.length)), *[(self.length - 1, 0)] * self.loop]

    @cached_property
    def at(self) -> Mapping[Place, Point]:
        """A loop runs clockwise round a rectangle, and a line winds to and fro."""
        if not self.loop:
            across = min(self.length, 8 if self.length <= 64 else 10 if self.length <= 100 else 14)
            rows = (divmod(place, across) for place in range(self.length))
            return dict(enumerate((across - 1 - x if y % 2 else x, y) for y, x in rows))
        half = max(2, (self.length + 1) // 2)
        down = max(1, half * 2 // 5)
        across = half - down
        ring = [(x, 0) for x in range(across)] + [(across, y) for y in range(down)]
        ring += [(across - x, down - y) for x, y in ring]
        return dict(enumerate(ring[: self.length]))

    def ahead(self, place: int, steps: int) -> int | None:
        """The place this many steps on, or back if they are negative. None is beyond the end of a line."""
        to = (place + steps) % self.length if self.loop else place + steps
        return to if 0 <= to < self.length else None
