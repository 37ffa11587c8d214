"""The process in which an author's code runs: `python -m sackson.authoring.worker JOB.json`, or a notebook's kernel.

It writes what it finds to a journal as it goes, so that nothing is lost if the code hangs or ends the process.
"""

import faulthandler
import json
import os
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sackson.authoring import loading, misquotes, stored
from sackson.authoring.examining import Examination, hung, unquoted
from sackson.authoring.faults import Broken, Kind
from sackson.editions import blame, default, recognising
from sackson.engine import Game
from sackson.engine.errors import Place
from sackson.engine.watchdog import Stalled, watching
from sackson.parts import Mistake

GRACE = 2.0  # seconds past the patience, after which code that cannot be interrupted loses its process


@dataclass
class Job:
    """One file to check, or with none, the games that ship. `stored` gives the game of each stored match."""

    file: str
    scratch: str
    stored: dict[str, str]
    matches: int
    patience: float
    cell_timeout: float
    trust: bool
    sanitize: str | None
    cells: dict[str, str] = field(default_factory=dict)  # in a kernel: each cell's name, by Python's name for its code

    @property
    def journal(self) -> Path:
        return Path(self.scratch, "journal.jsonl")

    @property
    def stack(self) -> Path:
        """Where the calls are written that were under way when the process was lost."""
        return Path(self.scratch, "stack.txt")

    def write(self, event: str, **details: Any) -> None:
        with self.journal.open("a", encoding="utf-8") as journal:
            journal.write(json.dumps({"event": event, **details}) + "\n")

    def located(self, place: Place | None, where: str, file: str = "") -> dict[str, str]:
        """A fault's file, and its cell or line before the rest of `where`."""
        if place is None:
            return {"file": file or self.file, "where": where}
        cell, line = self.cells.get(place.file, ""), f"line {place.line}" if place.line else ""
        return {"file": self.file if cell else place.file, "where": blame.joined([cell, line, where])}


class Worker:
    def __init__(self, job: Job) -> None:
        self.job = job
        self._stack = job.stack.open("w")
        self._file, self._last_beat = job.file, 0.0
        faulthandler.enable(self._stack)

    def fault(self, place: Place | None, where: str, kind: Kind, cause: str) -> None:
        self.job.write("fault", **self.job.located(place, where, self._file), kind=kind, cause=cause)

    def beat(self, where: str, is_new: bool) -> None:
        """Put off the loss of this process, and leave word of what it is doing."""
        if is_new or time.monotonic() > self._last_beat + 0.2:
            self._last_beat = time.monotonic()
            self.job.write("doing", file=self._file, where=where)
            faulthandler.dump_traceback_later(1.25 * self.job.patience + GRACE, file=self._stack, exit=True)

    @contextmanager
    def guard(self, where: str) -> Iterator[None]:
        """Whatever goes wrong in the block is a fault."""
        self.beat(where, True)
        with watching(self.job.patience) as dog:
            try:
                yield
            except BaseException as error:
                dog.beats += 1
                root = blame.root_cause(error)
                if isinstance(root, Broken):
                    self.fault(None, where, root.kind, str(root))
                elif isinstance(root, Mistake):
                    for mistake in (root, *root.others):
                        self.fault(
                            Place(*mistake.place), "", "quotation" if mistake.misquoted else "protocol", mistake.cause
                        )
                elif isinstance(root, Stalled):
                    self.fault(blame.place_of(root), where, "hang", hung(self.job.patience))
                elif misquotes.is_a_misquote(root):
                    self.fault(blame.place_of(root), "", "quotation", str(root))
                else:
                    self.fault(blame.place_of(root), where, "crash", blame.raised(root))

    def check_file(self) -> None:
        path, namespace = Path(self.job.file), None
        with self.guard("on import"):
            try:
                with loading.noting_replaced_readings(self._replaced):
                    namespace = loading.run(path)
            except ValueError as error:
                if not misquotes.is_a_misquote(error):
                    raise
                namespace = self._past_misquotes(path)
        if namespace is None:
            self.job.write("unloaded")
            return
        games = recognising.games_among([*namespace.values(), *default().registered.values()])
        homes = loading.homes(games)
        own = [game for game in games if Path(homes.get(recognising.definition(game), path)).resolve() == path]
        if not games:
            self.job.write("no game")
        self.check_games(own or games)

    def _replaced(self, place: Place, question: str, reading: str) -> None:
        cause = f"An earlier reading is also called {reading}, and this one replaces it. Give each its own name."
        self.fault(place, f"question {question}", "protocol", cause)

    def _past_misquotes(self, path: Path) -> dict[str, Any]:
        """Run the file again, so as to find all of them, and the questions that they belong to."""
        namespace: dict[str, Any] = {}
        with misquotes.noting_misquotes() as lost:
            try:
                namespace = loading.run(path)
            finally:
                for place, cause, stand_in in lost:
                    self.fault(place, misquotes.quoted_by(stand_in, namespace), "quotation", cause)
        return namespace

    def check_games(self, games: Sequence[Game], cells: Mapping[int, str] | None = None) -> None:
        hangs = set()
        for game in games:
            self.job.write("game", name=game.name, notes=unquoted(game))
            examination = Examination(game.with_defaults(), self.job.matches, self.job.patience, self.beat)
            for place, where, kind, cause in examination.findings():
                cell = "" if place else (cells or {}).get(recognising.definition(game), "")
                self.fault(place, blame.joined([cell, where]), kind, cause)
                hangs |= {game.name} if kind == "hang" else set()
        self.check_matches({game.name: game for game in games if game.name not in hangs})

    def check_matches(self, games: Mapping[str, Game]) -> None:
        for path, name in self.job.stored.items():
            if name in games:
                self._file = path
                self.job.write("match", file=path)
                with self.guard("replaying it" if path == self.job.file else f"replaying {Path(path).name}"):
                    try:
                        stored.replay(Path(path), games[name], self.job.trust)
                    except ValueError as error:
                        if blame.frames(error):
                            raise
                        where, cause = stored.placed(error)
                        self.fault(None, where, "match", cause)
                    except Broken as error:
                        self.fault(None, "result", error.kind, str(error))

    def finish(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self.job.write("finished")


def main() -> None:
    job = Job(**json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
    if job.file.lower().endswith(".ipynb"):
        from sackson.authoring import validating

        validating.validate(job)
    else:
        worker = Worker(job)
        if job.file:
            worker.check_file()
        else:
            worker.check_matches({name: default().game(name) for name in job.stored.values()})
        worker.finish()
    os._exit(0)  # and wait for no thread that the author's code has left running


if __name__ == "__main__":
    main()
