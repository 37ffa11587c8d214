"""Showing how far long work has got."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sackson.markup import tag

Report = Callable[[float], object]
Progress = Report | bool | None
"""A function that is told the part done, from 0 to 1; or whether to draw a bar; or None: if a person is watching."""


@contextmanager
def reporting(progress: Progress) -> Iterator[Report]:
    if callable(progress):
        yield progress
    elif progress or (progress is None and _someone_is_watching()):
        with (_in_a_notebook if _kernel() else _in_a_terminal)(0 if progress else 1) as report:
            yield report
    else:
        yield lambda done: None


def part(report: Report, index: int, parts: int) -> Report:
    """The report for one of several equal stages."""
    return lambda done: report((index + done) / parts)


@contextmanager
def _in_a_terminal(delay: float) -> Iterator[Report]:
    from tqdm import tqdm

    shape = "{percentage:3.0f}% {bar} {remaining} to go"
    with tqdm(total=1000, delay=delay, leave=False, bar_format=shape) as bar:
        yield lambda done: bar.update(int(done * 1000) - bar.n)


@contextmanager
def _in_a_notebook(delay: float) -> Iterator[Report]:
    """Plain HTML, which is emptied however the work ends. A widget would be saved, and then show as an error."""
    from IPython.display import DisplayHandle
    from tqdm import tqdm

    handle: Any = DisplayHandle()  # type: ignore[no-untyped-call]
    start = time.monotonic()
    due, is_shown = start + delay, False

    def report(done: float) -> None:
        nonlocal due, is_shown
        if (now := time.monotonic()) >= due:
            left = f", {tqdm.format_interval((now - start) * (1 - done) / done)} to go" if done else ""
            bar = tag("div", tag("progress", value=f"{done:.3f}"), f" {done:.0%}{left}")
            (handle.update if is_shown else handle.display)({"text/html": str(bar)}, raw=True)
            due, is_shown = now + 0.2, True

    try:
        yield report
    finally:
        if is_shown:
            handle.update({"text/html": ""}, raw=True)


def _kernel() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return getattr(shell, "kernel", None)


def _someone_is_watching() -> bool:
    """A terminal, or a notebook that could answer `input()`. Under nbval a bar would be an unsteady output."""
    if kernel := _kernel():
        return bool(getattr(kernel, "_allow_stdin", False))
    return sys.platform != "emscripten" and sys.stderr is not None and sys.stderr.isatty()
