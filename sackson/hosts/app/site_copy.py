"""The static site that the app serves, where a visitor's own code runs in his own browser."""

import tempfile
import warnings
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from sackson.editions import Edition
from sackson.engine.errors import sentence
from sackson.hosts import site
from sackson.hosts.app.queues import Queue, Ticket
from sackson.hosts.site import runtime
from sackson.lab.progress import Report

BUILD_SECONDS = 600

NO_PYODIDE = (
    "The static site has no Pyodide, so its stored matches can be stepped through but “My own…” cannot run. "
    "To mend that, run `python -m sackson.hosts.site.runtime` once while online, and start the server again."
)
NONE = "This server was started without the static site, so any essays are left out, and “My own…” is off."


class SiteCopy:
    """An export that the teacher gives, or with True one that is built in the background with no download, or none."""

    def __init__(self, source: Path | bool, edition: Edition) -> None:
        self._tidying = ExitStack()
        self._building: Ticket | None = None
        self.folder: Path | None = None
        self.shortfall: str | None = None
        if isinstance(source, Path):
            if not (source / "play.html").is_file():
                raise ValueError(f"{source}: it is not a site that `sackson export` wrote: it has no play.html")
            self.folder = source.resolve()
        elif source:
            self.folder = Path(self._tidying.enter_context(tempfile.TemporaryDirectory(prefix="sackson-"))) / "site"
            queue, has_pyodide = Queue(1, BUILD_SECONDS), runtime.is_cached()
            self._tidying.callback(queue.close)
            self._building = queue.start(partial(_export, self.folder, edition, has_pyodide))
            self.shortfall = None if has_pyodide else NO_PYODIDE
        else:
            self.shortfall = NONE

    @property
    def is_building(self) -> bool:
        return self._building is not None and self._building.progress() is not None

    @property
    def fault(self) -> str | None:
        """Why there is nothing to serve."""
        error = self._building.outcome.exception() if self._building and not self.is_building else None
        if isinstance(error, Exception):
            return f"The static site could not be built. {sentence(error)}"
        return None if self.folder else NONE

    @property
    def left_out(self) -> list[str]:
        """Once it is built, a line for each thing that it lacks, or for why it could not be."""
        if self._building is None or self.is_building:
            return []
        return [self.fault] if self.fault else list(self._building.result())

    def close(self) -> None:
        self._tidying.close()


def _export(folder: Path, edition: Edition, pyodide: bool, report: Report) -> list[str]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        site.export(folder, edition=edition, pyodide=pyodide, download=False)
    return [str(each.message) for each in caught if issubclass(each.category, UserWarning)]
