"""Which of a notebook's cells bring up its board."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

TAG = "live"

_SHOWS_A_SCREEN = re.compile(r"\b(explore|browse)\(")
_MAY_TAKE_LONG = re.compile(r"\b(lab|simulate|witness)\b")


class Cell(NamedTuple):
    """Only a code cell has a `source` here."""

    source: str
    is_tagged: bool

    @classmethod
    def read(cls, cell: Any) -> "Cell":
        """From a cell as a notebook's file holds it."""
        if cell["cell_type"] != "code":
            return cls("", False)
        tags = cell["metadata"].get("tags")
        return cls("".join(cell["source"]), isinstance(tags, list) and TAG in tags)


def tagged(cells: Sequence[Cell]) -> list[int]:
    return [index for index, cell in enumerate(cells) if cell.is_tagged]


def down_to_the_board(cells: Sequence[Cell]) -> list[int]:
    """For an essay with no tags: its code as far as the first board, unless any of that uses the lab."""
    for last, cell in enumerate(cells):
        if _MAY_TAKE_LONG.search(cell.source):
            break
        if _SHOWS_A_SCREEN.search(cell.source):
            return [index for index in range(last + 1) if cells[index].source.strip()]
    return []
