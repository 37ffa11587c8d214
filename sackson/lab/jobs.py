"""Playing the matches of several plans, here or on joblib's workers. How they are spread changes no figure."""

import time
from collections.abc import Iterator, Sequence

from sackson.engine.errors import brief
from sackson.lab.outcomes import Outcome
from sackson.lab.playouts import Plan
from sackson.lab.progress import Report

BATCH_SECONDS = 0.2
MAX_JOBS = 4096


def play_all(plans: Sequence[Plan], matches: int, jobs: int, report: Report) -> list[list[Outcome]]:
    if isinstance(jobs, bool) or not isinstance(jobs, int) or not (jobs == -1 or 1 <= jobs <= MAX_JOBS):
        raise ValueError(f"jobs must be a whole number from 1 to {MAX_JOBS}, or -1 for every core, not {brief(jobs)}.")
    outcomes: list[list[Outcome]] = [[] for _ in plans]
    done = 0
    for index, batch in _here(plans, matches) if jobs == 1 else _spread(plans, matches, jobs):
        outcomes[index] += batch
        done += len(batch)
        report(done / (matches * len(plans)))
    return outcomes


def _here(plans: Sequence[Plan], matches: int) -> Iterator[tuple[int, list[Outcome]]]:
    """In batches that grow until each takes about `BATCH_SECONDS`."""
    for index, plan in enumerate(plans):
        start, size = 0, 1
        while start < matches:
            began = time.perf_counter()
            yield index, plan.outcomes(range(start, min(matches, start + size)))
            start += size
            size *= 4 if time.perf_counter() - began < BATCH_SECONDS / 4 else 1


def _spread(plans: Sequence[Plan], matches: int, jobs: int) -> Iterator[tuple[int, list[Outcome]]]:
    import joblib

    workers = min(joblib.effective_n_jobs(jobs), matches * len(plans))
    size = max(1, min(2000, matches, matches * len(plans) // (12 * workers)))
    batches = [
        (index, range(start, min(matches, start + size)))
        for index in range(len(plans))
        for start in range(0, matches, size)
    ]
    with joblib.Parallel(n_jobs=workers, return_as="generator", batch_size=1) as parallel:
        results = parallel(joblib.delayed(_as_tuples)(plans[index], numbers) for index, numbers in batches)
        for (index, _), rows in zip(batches, results, strict=True):
            yield index, list(map(Outcome._make, rows))


def _as_tuples(plan: Plan, numbers: range) -> list[tuple[object, ...]]:
    """Plain tuples are several times quicker to send than named ones."""
    return list(map(tuple, plan.outcomes(numbers)))
