"""Figures from the matches played so far, for a screen that shows them while the rest are played."""

import time
from collections.abc import Callable
from typing import Any

SECONDS_BETWEEN = 0.4
PLAY_TO_SUMS = 8  # summing up a large study is slow, so at least this many times as long is spent playing


class Sketching:
    """Give one as `progress`. `report` is told the part done, and now and then what `draw` makes of a result."""

    def __init__(self, report: Callable[..., object], draw: Callable[[Any], Any]) -> None:
        self._report, self._draw = report, draw
        self._done = self._due = 0.0

    def __call__(self, done: float) -> None:
        self._done = done
        self._report(done)

    def offer(self, result: Callable[[], Any]) -> None:
        if (began := time.monotonic()) >= self._due:
            self._report(self._done, self._draw(result()))
            now = time.monotonic()
            self._due = now + max(SECONDS_BETWEEN, PLAY_TO_SUMS * (now - began))
