"""Judging an answer and waiting for the verdict, for a notebook's cell."""

import time
from collections.abc import Sequence
from typing import Any

from sackson.lessons.exercises import Exercise, Results, Verdict
from sackson.lessons.orders import Bench, Order

PAUSE = 0.02  # seconds


def results(bench: Bench, orders: Sequence[Order]) -> Results:
    bench.retry(orders)
    try:
        while (found := bench.results(orders)) is None:
            if fault := bench.fault(orders):
                raise ValueError(fault)
            bench.work(orders)
            time.sleep(PAUSE)
    except KeyboardInterrupt:
        bench.stop(orders)
        raise
    finally:
        bench.close()
    return found


def judged(bench: Bench, exercise: Exercise, answer: Any) -> tuple[str, Verdict]:
    """The answer in words, and the verdict on it."""
    answer = exercise.read(answer)
    return exercise.written(answer), exercise.judge(answer, results(bench, exercise.orders(answer)))


def answers(bench: Bench, exercise: Exercise) -> tuple[tuple[str, Verdict], list[tuple[str, Verdict]]]:
    """The key's answer and the likely slips, each put through the check. A key that is stale is an error."""
    found = results(bench, exercise.needs)
    model = judged(bench, exercise, exercise.model(found))
    slips = [judged(bench, exercise, slip) for slip in exercise.slips(found)]
    if model[1].right is False:
        raise ValueError(f"The check of {exercise.name} refuses the key’s answer, {model[0]}: {model[1].text}")
    for answer, verdict in slips:
        if verdict.right is not False:
            raise ValueError(f"The check of {exercise.name} accepts {answer}, which the key takes to be wrong.")
    return model, slips
