"""A student's progress as JSON, which his browser keeps. It holds answers and no verdicts: those are made afresh."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sackson.engine.errors import whole_number
from sackson.lessons.plan import Lesson
from sackson.lessons.workbook import MAX_TRIES, Aside, Attempt

FORMAT = 1
MAX_LENGTH = 900_000

_DAMAGED = "the progress that this browser kept is damaged"


class Progress(NamedTuple):
    """`boards` holds a link's token for each board that was touched, and `aside` the answers that no longer fit."""

    step: int
    attempts: Mapping[str, Attempt]
    boards: Mapping[str, str]
    aside: Sequence[Aside]
    is_newly_aside: bool = False


def dumps(progress: Progress) -> str:
    answers = {}
    for name, attempt in progress.attempts.items():
        with suppress(TypeError):  # the student's own code stays in his notebook
            answers[name] = json.loads(json.dumps(attempt._asdict()))
    kept = {"format": FORMAT, "step": progress.step, "answers": answers, "boards": progress.boards}
    return json.dumps(kept | ({"aside": progress.aside} if progress.aside else {}))


def loads(text: object, lesson: Lesson) -> Progress:
    """An answer that does not fit the lesson as it now is goes aside, and one that fits again comes back."""
    try:
        data = json.loads(text) if isinstance(text, str) and len(text) <= MAX_LENGTH else None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise ValueError(_DAMAGED)
    if data["format"] > FORMAT:
        raise ValueError(f"the progress that this browser kept has format {data['format']}, newer than this release’s")
    step, answers, boards, earlier = data.get("step"), data.get("answers"), data.get("boards"), data.get("aside", [])
    if (
        type(step) is not int
        or not isinstance(answers, dict)
        or not isinstance(boards, dict)
        or not _are_pairs(earlier)
    ):
        raise ValueError(_DAMAGED)
    attempts: dict[str, Attempt] = {}
    aside = []
    for name, kept in (*answers.items(), *earlier):
        if name not in attempts and (attempt := _fitted(lesson, name, kept)):
            attempts[name] = attempt
        else:
            aside.append(Aside(name, kept))
    tokens = {name: token for name, token in boards.items() if name in lesson.boards and isinstance(token, str)}
    newly = any(Aside(*each) in aside for each in answers.items())
    return Progress(step if 0 <= step <= len(lesson.steps) else 0, attempts, tokens, aside, newly)


def _are_pairs(items: Any) -> bool:
    return isinstance(items, list) and all(type(i) is list and len(i) == 2 and type(i[0]) is str for i in items)


def _fitted(lesson: Lesson, name: str, kept: Any) -> Attempt | None:
    try:
        exercise, tries = lesson.exercises[name], whole_number("tries", kept["tries"], 1, MAX_TRIES)
        answer = exercise.read_again(kept["answer"], kept.get("written"))
        return Attempt.of(exercise, answer, tries, kept["told"] is True)
    except (KeyError, TypeError, ValueError):
        return None
