"""Trying an author's games and matches, in a process of their own or a notebook's kernel.

What is found goes to the journal at once, so that nothing is lost if the code hangs or ends the process.
"""

import faulthandler
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sackson.authoring import loading, misquotes, stored
from sackson.authoring.examining import Examination, hung, unquoted
from sackson.authoring.faults import Broken, Kind
from sackson.authoring.jobs import Job
from sackson.editions import blame, default, layout, recognising
from sackson.engine import Game
from sackson.engine.errors import Place
from sackson.engine.watchdog import Stalled, Watchdog, watching
from sackson.parts import Mistake

GRACE = 2.0  # seconds past the patience, after which code that cannot be interrupted loses its process


class Worker:
    def __init__(self, job: Job) -> None:
        self.job = job
        self._stack = job.stack.open("w")
        self._file, self._last_beat = job.file, 0.0
        faulthandler.enable(self._stack)

    def fault(self, place: Place | None, where: str, kind: Kind, cause: str) -> None:
        self.job.write("fault", **self.job.located(place, where, self._file), kind=kind, cause=cause)

    def outdated(self, where: str, kind: Kind, cause: str, file: str) -> None:
        """A fault that `--update` would cure."""
        self.job.write("fault", file=file, where=where, kind=kind, cause=cause, outdated=True)

    def beat(self, where: str, is_new: bool) -> None:
        """Put off the loss of this process, and leave word of what it is doing."""
        if is_new or time.monotonic() > self._last_beat + 0.2:
            self._last_beat = time.monotonic()
            self.job.write("doing", file=self._file, where=where, patience=self.job.patience)
            faulthandler.dump_traceback_later(1.25 * self.job.patience + GRACE, file=self._stack, exit=True)

    @contextmanager
    def guard(self, where: str) -> Iterator[Watchdog]:
        """Whatever goes wrong in the block is a fault."""
        self.beat(where, True)
        with watching(self.job.patience) as dog:
            try:
                yield dog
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
        if not games:
            self.job.write("no game", calls=layout.has_a_game(path))
        self.check_games(loading.made_by(path, games))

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
                with self.guard(doing := f"replaying {Path(path).name}") as dog:
                    self._check_match(path, games[name], dog, doing)
        self._file = self.job.file

    def _check_match(self, path: str, game: Game, dog: Watchdog, doing: str) -> None:
        def at(moves: int) -> None:
            dog.beats += 1
            self.beat(doing, False)

        flaw = stored.flaw_in(Path(path), game, self.job.trust)
        if flaw and not flaw.is_outdated:
            self.fault(None, flaw.where, "match", flaw.cause)
        elif flaw:
            self.outdated(flaw.where, "match", flaw.cause, path)
            if self.job.update:
                text, change, loses_something = stored.renewed(Path(path), game, at)
                self.job.offer(path, text, change, game=game.name, keep_old=loses_something)

    def finish(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self.job.write("finished")
