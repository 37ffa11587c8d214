"""`check`: what it takes, and the steps that it goes through."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sackson.authoring import finding, updating
from sackson.authoring.examining import MATCHES
from sackson.authoring.faults import Fault, Report
from sackson.authoring.jobs import Job
from sackson.authoring.journals import Journals
from sackson.authoring.running import Run
from sackson.engine import Game
from sackson.engine.errors import brief, whole_number
from sackson.engine.watchdog import PATIENCE
from sackson.files import PathLike

CELL_TIMEOUT = 120.0
MAX_SECONDS = 86_400


def check(
    *subjects: Game | PathLike,
    matches: int = MATCHES,
    patience: float = PATIENCE,
    cell_timeout: float = CELL_TIMEOUT,
    trust: bool = False,
    sanitize_with: PathLike | None = None,
    jobs: int = 1,
    update: bool = False,
    on_fault: Callable[[Fault], None] = lambda fault: None,
) -> Report:
    """Check games, editions, notebooks, game files, stored matches and folders. docs/checking.md has the details.

    A `Game` is tried in this process, with its rules as they are. `patience` is the seconds allowed for an import or
    a move. The code in a stored match is run only with `trust`. With `update`, the notebooks and stored matches that
    a change has outdated are saved afresh. `on_fault` is told of each fault as it is found.
    """
    matches, jobs = whole_number("matches", matches, 1, 10**6), whole_number("jobs", jobs, 1, 256)
    for name, seconds in (("patience", patience), ("The cell timeout", cell_timeout)):
        if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds <= MAX_SECONDS:
            raise ValueError(f"{name} must be more than 0 seconds and at most {MAX_SECONDS:,}, not {brief(seconds)}.")
    if not subjects or not all(isinstance(subject, Game | str | os.PathLike) for subject in subjects):
        raise ValueError(f"Give games or paths to check, not {brief(subjects)}.")
    found = finding.find(subject for subject in subjects if not isinstance(subject, Game))
    sanitize = str(Path(sanitize_with).resolve(strict=True)) if sanitize_with else None
    job, journals = Job(matches, patience, cell_timeout, trust is True, sanitize, update is True), Journals(jobs)
    new_run = partial(Run, found, job, journals)
    run = new_run(on_fault)
    if job.update:
        run.report.updated = updating.update(found, journals, new_run)
    for game in subjects:
        if isinstance(game, Game):
            run.check_game(game)
    run.check_files()
    return run.report
