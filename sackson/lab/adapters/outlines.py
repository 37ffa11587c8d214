"""A fixed place among numbers for JSON data whose shape nobody declared, learned from examples of it."""

from collections.abc import Callable, Mapping, MutableSequence, Sequence
from typing import Any

LONGEST = 64  # items of a list that have places. Of a longer one, they are the last.

Families = Mapping[str, Sequence[str]]
"""For a word, all those that may stand where it does, such as the other cards of its deck."""


class Outline:
    """Its numbers: whether it is there; its value, or a list's length; a 1 for its word; then its items and fields."""

    def __init__(self, families: Families) -> None:
        self._families = families
        self._words: dict[str, int] = {}
        self._length, self._item = 0, self
        self._fields: dict[str, Outline] = {}
        self._offsets: dict[str, int] = {}
        self._items_at = self.size = 0

    def learn(self, value: Any) -> None:
        if isinstance(value, str):
            if value not in self._words:
                self._words |= dict.fromkeys(self._families.get(value, [value]), 0)
        elif isinstance(value, list | tuple) and value:
            self._item = self._item if self._length else Outline(self._families)
            self._length = min(LONGEST, max(self._length, len(value)))
            for item in value[-LONGEST:]:
                self._item.learn(item)
        elif isinstance(value, dict):
            for key, item in value.items():
                if (name := str(key)) not in self._fields:
                    self._fields = (
                        dict.fromkeys(self._families.get(name, [name]), Outline(self._families)) | self._fields
                    )
                self._fields[name].learn(item)

    def settle(self) -> int:
        """Give everything that was learned its place, and return the size."""
        if not self.size:
            self._words = {word: place for place, word in enumerate(sorted(self._words), 2)}
            size = self._items_at = 2 + len(self._words)
            size += self._length and self._length * self._item.settle()
            for name in sorted(self._fields):
                self._offsets[name] = size
                size += self._fields[name].settle()
            self.size = size
        return self.size

    def write(self, value: Any, out: MutableSequence[float], at: int, spare: Callable[[int, Any], None]) -> None:
        """Whatever has no place is given to `spare`."""
        if value is None:
            return
        out[at] = 1
        if isinstance(value, int | float):
            out[at + 1] = value
        elif isinstance(value, list | tuple):
            out[at + 1], over = len(value), max(0, len(value) - self._length)
            for place, item in enumerate(value[over:]):
                self._item.write(item, out, at + self._items_at + place * self._item.size, spare)
            if over:
                spare(at, value[:over])
        elif isinstance(value, dict):
            for key, item in value.items():
                if (name := str(key)) in self._fields:
                    self._fields[name].write(item, out, at + self._offsets[name], spare)
                else:
                    spare(at, [name, item])
        elif value in self._words:
            out[at + self._words[value]] = 1
        else:
            spare(at, value)
