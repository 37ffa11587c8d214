"""The squares of a board, and which of them are in line."""

from collections.abc import Callable
from functools import cache

from sackson.engine.errors import brief

FILES = "abcdefghijklmnopqrs"


@cache
def place(square: str) -> tuple[int, int]:
    """A square's file and rank, counted from 0."""
    return FILES.index(square[0]), int(square[1:]) - 1


@cache
def squares(size: int) -> tuple[str, ...]:
    """Every square, file by file: a1, a2, ..."""
    return tuple(f"{file}{rank}" for file in FILES[:size] for rank in range(1, size + 1))


@cache
def order(size: int) -> dict[str, int]:
    return {square: index for index, square in enumerate(squares(size))}


@cache
def lines(size: int) -> dict[str, frozenset[str]]:
    """For each square, the others on its rank, file and diagonals."""
    places = {square: place(square) for square in squares(size)}
    return {
        square: frozenset(
            other
            for other, (x, y) in places.items()
            if other != square and (x == file or y == rank or abs(x - file) == abs(y - rank))
        )
        for square, (file, rank) in places.items()
    }


class Sight:
    """Quick answers about what is in line. A set of squares is a number here, with one bit for each square."""

    def __init__(self, size: int, has_company: Callable[[int, int], bool]) -> None:
        self.bit = {square: 1 << index for square, index in order(size).items()}
        self._lines = lines(size)
        self._in_line = {square: sum(map(self.bit.__getitem__, others)) for square, others in self._lines.items()}
        self._by_length = [("", 0, 0), *((square, bit, self._in_line[square]) for square, bit in self.bit.items())]
        counts = range(4 * (size - 1) + 1)
        # The most blacks that an isolated marker can have in line: none, under our own readings.
        self._few = max((b for b in counts for w in counts[: len(counts) - b] if not has_company(b, w)), default=-1)

    def company(self, square: str, blacks: int, whites: list[str]) -> tuple[int, int]:
        """How many blacks are in line with a square, and how many whites."""
        return (self._in_line[square] & blacks).bit_count(), len(self._lines[square].intersection(whites))

    def nearly_alone(self, blacks: int, in_line_with: str | None = None) -> list[str]:
        """Those of the blacks that have so few others in line that they may be isolated."""
        found, left = [], blacks & self._in_line[in_line_with] if in_line_with else blacks
        by_length, few = self._by_length, self._few
        while left:
            square, bit, in_line = by_length[left.bit_length()]
            if (in_line & blacks).bit_count() <= few:
                found.append(square)
            left -= bit
        return found


def seen_from(seat: int, square: str) -> tuple[int, int]:
    """On the checkerboard, a square's row and column from 1, as seen from south, west, north or east."""
    file, rank = place(square)
    row, column = ((rank, file), (file, 7 - rank), (7 - rank, 7 - file), (7 - file, rank))[seat]
    return row + 1, column + 1


def checked_markers(markers: object, size: int) -> list[str]:
    """A set-up in the board's order, or the reason that it is impossible."""
    if not isinstance(markers, list | tuple):
        raise ValueError(f"A set-up is a list of squares, like ['a1', 'd4'], not {brief(markers)}.")
    if not markers:
        raise ValueError("There must be at least one marker.")
    seen = set()
    for square in markers:
        if not isinstance(square, str) or square not in lines(size):
            raise ValueError(
                f"{brief(square)} is not a square of this board, which runs from a1 to {squares(size)[-1]}."
            )
        if square in seen:
            raise ValueError(f"The square {square} is named twice.")
        seen.add(square)
    return [square for square in squares(size) if square in seen]
