"""Giving each job a process of its own, and keeping the journal that it writes."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from sackson.authoring.examining import hung
from sackson.authoring.jobs import Event, Job
from sackson.editions import blame
from sackson.engine.errors import Place


class Journals:
    """`kept` holds each file's journal. A file is not checked again until its journal is taken from there."""

    def __init__(self, at_once: int) -> None:
        self.kept: dict[str, list[Event]] = {}
        self._at_once = at_once
        self._running: set[subprocess.Popen[bytes]] = set()

    def of(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, list[Event]]]:
        """Each job with its journal, in order, as soon as it is done."""
        with ThreadPoolExecutor(self._at_once) as pool:
            try:
                yield from zip(jobs, pool.map(self._journal, jobs), strict=True)
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                for process in list(self._running):
                    _end(process)

    def _journal(self, job: Job) -> list[Event]:
        if job.draft:
            return self._written(job)
        if job.file not in self.kept:
            self.kept[job.file] = self._written(job)
        return self.kept[job.file]

    def _written(self, job: Job) -> list[Event]:
        """What a worker writes. It ends itself if the code in it hangs, and then the last event says so."""
        with tempfile.TemporaryDirectory(prefix="sackson-", ignore_cleanup_errors=True) as scratch:
            job, orders = replace(job, scratch=scratch), Path(scratch, "job.json")
            orders.write_text(json.dumps(asdict(job)), encoding="utf-8")
            job.journal.touch()
            job.stack.touch()
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "sackson.authoring.process", orders],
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


def _lost(job: Job, events: list[Event]) -> Iterator[Event]:
    """The fault of a process that did not finish, from what it was doing and the calls that were under way."""
    last = {event["event"]: event for event in events}
    doing, job.cells = last.get("doing", {}), last.get("cells", {}).get("cells", {})
    stack = job.stack.read_text(encoding="utf-8", errors="replace")
    calls = [Place(file, int(line)) for file, line in re.findall(r'File "(.*)", line (\d+) in', stack)]
    place = next((call for call in calls if blame.is_an_authors(call.file)), None)
    late = hung(doing.get("patience", job.patience))
    kind, cause = ("hang", late) if stack.startswith("Timeout") else ("crash", "It ended the process.")
    yield {"event": "unloaded"}
    yield {"event": "lost"}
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
