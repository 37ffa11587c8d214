"""A student's progress as JSON, which his browser keeps. It holds answers and no verdicts: those are made afresh."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from sackson.engine.errors import whole_number
from sackson.lessons.plan import Lesson
from sackson.lessons.workbook import MAX_TRIES, Attempt

FORMAT = 1
MAX_LENGTH = 200_000

_DAMAGED = "the progress that this browser kept is damaged"


class Progress(NamedTuple):
    """`boards` holds a link's token for each board that was touched. `lost` counts answers that no longer fit."""

    step: int
    attempts: Mapping[str, Attempt]
    boards: Mapping[str, str]
    lost: int = 0


def dumps(progress: Progress) -> str:
    answers = {}
    for name, attempt in progress.attempts.items():
        with suppress(TypeError):  # the student's own code stays in his notebook
            answers[name] = json.loads(json.dumps(attempt._asdict()))
    return json.dumps({"format": FORMAT, "step": progress.step, "answers": answers, "boards": progress.boards})


def loads(text: object, lesson: Lesson) -> Progress:
    try:
        data = json.loads(text) if isinstance(text, str) and len(text) <= MAX_LENGTH else None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise ValueError(_DAMAGED)
    if data["format"] > FORMAT:
        raise ValueError(f"the progress that this browser kept has format {data['format']}, newer than this release’s")
    step, answers, boards = data.get("step"), data.get("answers"), data.get("boards")
    if type(step) is not int or not isinstance(answers, dict) or not isinstance(boards, dict):
        raise ValueError(_DAMAGED)
    attempts = {}
    for name, kept in answers.items():
        with suppress(KeyError, TypeError, ValueError):
            tries = whole_number("tries", kept["tries"], 1, MAX_TRIES)
            attempts[name] = Attempt(lesson.exercises[name].read(kept["answer"]), tries, kept["told"] is True)
    tokens = {name: token for name, token in boards.items() if name in lesson.boards and isinstance(token, str)}
    return Progress(step if 0 <= step <= len(lesson.steps) else 0, attempts, tokens, len(answers) - len(attempts))
