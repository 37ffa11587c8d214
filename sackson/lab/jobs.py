"""Playing the matches of several plans, here or on joblib's workers. How they are spread changes no figure."""

import time
from collections.abc import Callable, Iterator, Sequence

from sackson.engine.errors import brief
from sackson.lab.outcomes import Outcome
from sackson.lab.playouts import Plan
from sackson.lab.progress import Report

BATCH_SECONDS = 0.2
MAX_JOBS = 4096
OWN_SECONDS = 0.8  # of a study that is watched, before it waits for workers to start
WORTH_SPREADING = 3.0  # seconds

Batch = tuple[int, list[Outcome]]
"""The number of a plan, and the outcomes of its next matches."""

Watcher = Callable[[list[list[Outcome]], int], object]
"""It is given each plan's outcomes, and how many of them every plan has."""


def play_all(
    plans: Sequence[Plan], matches: int, jobs: int, report: Report, watcher: Watcher | None = None
) -> list[list[Outcome]]:
    """The plans take turns, so that whatever has been played can be compared."""
    if isinstance(jobs, bool) or not isinstance(jobs, int) or not (jobs == -1 or 1 <= jobs <= MAX_JOBS):
        raise ValueError(f"jobs must be a whole number from 1 to {MAX_JOBS}, or -1 for every core, not {brief(jobs)}.")
    outcomes: list[list[Outcome]] = [[] for _ in plans]
    done = 0
    for index, batch in _here(plans, matches, jobs) if jobs == 1 or watcher else _spread(plans, range(matches), jobs):
        outcomes[index] += batch
        done += len(batch)
        report(done / (matches * len(plans)))
        if watcher and index == len(plans) - 1 and 1 < len(outcomes[index]) < matches:
            watcher(outcomes, len(outcomes[index]))
    return outcomes


def _here(plans: Sequence[Plan], matches: int, jobs: int) -> Iterator[Batch]:
    """In rounds that grow until each takes about `BATCH_SECONDS`. With more jobs, a long remainder goes to workers."""
    start, size, first = 0, 1, time.perf_counter()
    while start < matches:
        began = time.perf_counter()
        pace = (began - first) / max(1, start)  # seconds for one match of each plan
        if jobs != 1 and start and began - first > OWN_SECONDS and pace * (matches - start) > WORTH_SPREADING:
            yield from _spread(plans, range(start, matches), jobs, int(BATCH_SECONDS * len(plans) / pace))
            return
        for index, plan in enumerate(plans):
            yield index, plan.outcomes(range(start, min(matches, start + size)))
        start += size
        size *= 4 if time.perf_counter() - began < BATCH_SECONDS / 4 else 1


def _spread(plans: Sequence[Plan], rest: range, jobs: int, largest: int = 2000) -> Iterator[Batch]:
    import joblib

    workers = min(joblib.effective_n_jobs(jobs), len(rest) * len(plans))
    size = max(1, min(largest, len(rest) // max(6, 12 * workers // len(plans))))
    batches = [
        (index, rest[start : start + size]) for start in range(0, len(rest), size) for index in range(len(plans))
    ]
    with joblib.Parallel(n_jobs=workers, return_as="generator", batch_size=1) as parallel:
        results = parallel(joblib.delayed(_as_tuples)(plans[index], numbers) for index, numbers in batches)
        for (index, _), rows in zip(batches, results, strict=True):
            yield index, list(map(Outcome._make, rows))


def _as_tuples(plan: Plan, numbers: range) -> list[tuple[object, ...]]:
    """Plain tuples are several times quicker to send than named ones."""
    return list(map(tuple, plan.outcomes(numbers)))
