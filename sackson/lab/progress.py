"""Showing how far long work has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Report = Callable[[float], object]
Progress = Report | bool | None
"""A function that is told the part done, from 0 to 1; or whether to draw a bar; or None: if a person is watching."""


@contextmanager
def reporting(progress: Progress) -> Iterator[Report]:
    if callable(progress):
        yield progress
    elif progress or (progress is None and _someone_is_watching()):
        from tqdm.auto import tqdm

        shape = "{percentage:3.0f}% {bar} {remaining} to go"
        with tqdm(total=1000, delay=0 if progress else 1, leave=False, bar_format=shape) as bar:
            yield lambda done: bar.update(int(done * 1000) - bar.n)
    else:
        yield lambda done: None


def part(report: Report, index: int, parts: int) -> Report:
    """The report for one of several equal stages."""
    return lambda done: report((index + done) / parts)


def _someone_is_watching() -> bool:
    """A terminal, or a notebook that could answer `input()`. Under nbval a bar would be an unsteady output."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        return bool(getattr(getattr(shell, "kernel", None), "_allow_stdin", False))
    return sys.platform != "emscripten" and sys.stderr is not None and sys.stderr.isatty()
