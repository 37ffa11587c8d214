"""`check`: each file goes to a process of its own, and the journals that they write become one report."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from sackson.authoring import finding, stored
from sackson.authoring.examining import MATCHES, Examination, hung, unquoted
from sackson.authoring.faults import Fault, Report
from sackson.authoring.worker import Job
from sackson.editions import blame, default
from sackson.engine import Game
from sackson.engine.errors import Place, brief, sentence, whole_number
from sackson.engine.telling import count
from sackson.engine.watchdog import PATIENCE
from sackson.files import PathLike

CELL_TIMEOUT = 120.0
MAX_SECONDS = 86_400

Event = dict[str, Any]


def check(
    *subjects: Game | PathLike,
    matches: int = MATCHES,
    patience: float = PATIENCE,
    cell_timeout: float = CELL_TIMEOUT,
    trust: bool = False,
    sanitize_with: PathLike | None = None,
    jobs: int = 1,
    on_fault: Callable[[Fault], None] = lambda fault: None,
) -> Report:
    """Check games, and notebooks, game files, stored matches and folders of them. docs/checking.md has the details.

    A `Game` is tried in this process, with its rules as they are. `patience` is the seconds allowed for an import or
    a move. The code in a stored match is run only with `trust`. `on_fault` is told of each fault as it is found.
    """
    matches, jobs = whole_number("matches", matches, 1, 10**6), whole_number("jobs", jobs, 1, 256)
    for name, seconds in (("patience", patience), ("The cell timeout", cell_timeout)):
        if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds <= MAX_SECONDS:
            raise ValueError(f"{name} must be more than 0 seconds and at most {MAX_SECONDS:,}, not {brief(seconds)}.")
    if not subjects or not all(isinstance(subject, Game | str | os.PathLike) for subject in subjects):
        raise ValueError(f"Give games or paths to check, not {brief(subjects)}.")
    found = finding.find(subject for subject in subjects if not isinstance(subject, Game))
    sanitize = sanitize_with and str(Path(sanitize_with).resolve(strict=True))
    run = Run(found, Job("", "", {}, matches, patience, cell_timeout, trust is True, sanitize or None), jobs, on_fault)
    for game in subjects:
        if isinstance(game, Game):
            run.report.games.append(game.name)
            run.report.notes += unquoted(game)
            for place, where, kind, cause in Examination(game, matches, patience).findings():
                in_a_file = place and Path(place.file).is_file()  # a cell's code has a name, but no file
                line = f"line {place.line}" if place else ""
                run.add(Fault(place.file if place and in_a_file else "", blame.joined([line, where]), kind, cause))
    run.check_files()
    return run.report


class Run:
    def __init__(self, found: finding.Found, job: Job, jobs: int, on_fault: Callable[[Fault], None]) -> None:
        self.found, self.job, self.jobs, self.on_fault = found, job, jobs, on_fault
        self.report = Report()
        self._imported: list[Path] = []  # game files that notebooks use
        self._hanging: list[Path] = []
        self._unloaded = False
        self._running: set[subprocess.Popen[bytes]] = set()

    def add(self, fault: Fault) -> None:
        fault = fault._replace(file=_shown(fault.file))
        if fault not in self.report.faults:
            self.report.faults.append(fault)
            self.on_fault(fault)

    def check_files(self) -> None:
        for path in self.found.matches:
            try:
                self.job.stored[str(path)] = stored.game_of(path, self.job.trust)
            except (ValueError, OSError) as error:
                self.add(Fault(str(path), "", "match", sentence(ValueError(getattr(error, "strerror", error)))))
        self._run_all(self.found.games)
        self._run_all([notebook for notebook in self.found.notebooks if not self._would_hang(notebook)])
        self._run_all([path for path in dict.fromkeys(self._imported) if path not in self.found.games])
        self._check_other_matches()

    def _check_other_matches(self) -> None:
        """Those whose games none of the files defines."""
        left = {path: name for path, name in self.job.stored.items() if _shown(path) not in self.report.matches}
        ours = {
            path: name for path, name in left.items() if name in default().own_games and name not in self.report.games
        }
        if ours:
            self._take(Path(), self._journal(replace(self.job, stored=ours)))
        for path, name in left.items():
            if _shown(path) in self.report.matches:
                continue
            if self._unloaded or name in self.report.games:
                self.report.notes.append(f"{_shown(path)} was not replayed, because of the faults above.")
            else:
                cause = f"Its game, {brief(name)}, is not known. Name the game's file or notebook too."
                self.add(Fault(path, "", "match", cause))

    def _would_hang(self, notebook: Path) -> bool:
        for file in self._hanging:
            name = file.parent.name if file.stem == "__init__" else file.stem
            if re.search(rf"\b(?:from|import) {re.escape(name)}\b".encode(), notebook.read_bytes()):
                self.report.notes.append(f"{_shown(notebook)} was not run, because it imports {name}, which hangs.")
                return True
        return False

    def _run_all(self, paths: list[Path]) -> None:
        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                journals = pool.map(self._journal, [replace(self.job, file=str(path)) for path in paths])
                for path, events in zip(paths, journals, strict=True):
                    self._take(path, events)
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                for process in list(self._running):
                    _end(process)

    def _journal(self, job: Job) -> list[Event]:
        """What a worker writes. It ends itself if the code in it hangs, and then the last event says so."""
        with tempfile.TemporaryDirectory(prefix="sackson-", ignore_cleanup_errors=True) as scratch:
            job, orders = replace(job, scratch=scratch), Path(scratch, "job.json")
            orders.write_text(json.dumps(asdict(job)), encoding="utf-8")
            job.journal.touch()
            job.stack.touch()
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "sackson.authoring.worker", orders],
                cwd=Path(job.file).parent,
                env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            self._running.add(process)
            process.wait()
            _end(process)
            self._running.remove(process)
            events = [json.loads(line) for line in job.journal.read_text(encoding="utf-8").split("\n")[:-1]]
            return events if {"event": "finished"} in events else [*events, *_lost(job, events)]

    def _take(self, path: Path, events: Iterable[Event]) -> None:
        report, unsaved = self.report, 0
        if path.suffix.lower() == ".ipynb":
            report.notebooks.append(_shown(path))
        for event in events:
            match event.pop("event"):
                case "fault":
                    self.add(Fault(**event))
                    self._hanging += [path] * (event["kind"] == "hang" and path.suffix == ".py")
                    self._unloaded |= event["kind"] in ("notebook", "quotation", "hang") and path.suffix == ".ipynb"
                case "game":
                    report.games.append(event["name"])
                    report.notes += event["notes"]
                case "match" if _shown(event["file"]) not in report.matches:
                    report.matches.append(_shown(event["file"]))
                case "imports":
                    self._imported.append(Path(event["file"]).resolve())
                case "unloaded":
                    self._unloaded = True
                case "no game" if path in self.found.named:
                    cause = "It defines no game. Bind one to a name in it, like GAME = Duel.game()."
                    self.add(Fault(str(path), "", "file", cause))
                case "no game":
                    report.notes.append(f"{_shown(path)} calls Game, but binds none to a name, so none was tried.")
                case "unsaved":
                    unsaved += 1
        if unsaved:
            report.notes.append(f"{_shown(path)}: there was no saved output to compare for {count(unsaved, 'cell')}.")


def _lost(job: Job, events: list[Event]) -> Iterator[Event]:
    """The fault of a process that did not finish, from what it was doing and the calls that were under way."""
    last = {event["event"]: event for event in events}
    doing, job.cells = last.get("doing", {}), last.get("cells", {}).get("cells", {})
    stack = job.stack.read_text(encoding="utf-8", errors="replace")
    calls = [Place(file, int(line)) for file, line in re.findall(r'File "(.*)", line (\d+) in', stack)]
    place = next((call for call in calls if blame.is_an_authors(call.file)), None)
    kind, cause = ("hang", hung(job.patience)) if stack.startswith("Timeout") else ("crash", "It ended the process.")
    yield {"event": "unloaded"}
    yield {"event": "fault", "kind": kind, "cause": cause} | job.located(
        place, doing.get("where", ""), doing.get("file", "")
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    """End a worker, and whatever it has started."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _shown(path: PathLike) -> str:
    whole = Path(path)
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole) if path else ""
