"""A student's progress as JSON, which his browser and his class keep. It has no verdicts: those are made afresh."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sackson.engine.errors import whole_number
from sackson.lessons.exercises import MAX_TEXT
from sackson.lessons.plan import Lesson
from sackson.lessons.workbook import MAX_TRIES, Aside, Attempt

FORMAT = 1
MAX_LENGTH = 900_000


class Progress(NamedTuple):
    """`boards` holds a link's token for each board that was touched, and `aside` the answers that no longer fit.

    `restarts` is how often he has started again. Progress with fewer is what he erased.
    """

    step: int
    attempts: Mapping[str, Attempt]
    boards: Mapping[str, str]
    aside: Sequence[Aside]
    restarts: int = 0
    is_newly_aside: bool = False


def dumps(progress: Progress) -> str:
    answers = {}
    for name, attempt in progress.attempts.items():
        with suppress(TypeError):  # the student's own code stays in his notebook
            answers[name] = json.loads(json.dumps(attempt._asdict()))
            if not attempt.wrong:
                del answers[name]["wrong"]
    kept = {"format": FORMAT, "step": progress.step, "answers": answers, "boards": progress.boards}
    rare = {"aside": progress.aside, "restarts": progress.restarts}
    return json.dumps(kept | {field: value for field, value in rare.items() if value})


def loads(text: object, lesson: Lesson, keeper: str = "this browser") -> Progress:
    """An answer that does not fit the lesson as it now is goes aside, and one that fits again comes back."""
    damaged = ValueError(f"the progress that {keeper} kept is damaged")
    try:
        data = json.loads(text) if isinstance(text, str) and len(text) <= MAX_LENGTH else None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise damaged
    if data["format"] > FORMAT:
        raise ValueError(f"the progress that {keeper} kept has format {data['format']}, newer than this release’s")
    step, answers, boards, earlier = data.get("step"), data.get("answers"), data.get("boards"), data.get("aside", [])
    restarts = data.get("restarts", 0)
    if (
        type(step) is not int
        or type(restarts) is not int
        or not isinstance(answers, dict)
        or not isinstance(boards, dict)
        or not _are_pairs(earlier)
    ):
        raise damaged
    attempts: dict[str, Attempt] = {}
    aside = []
    for name, kept in (*answers.items(), *earlier):
        if name not in attempts and (attempt := _fitted(lesson, name, kept)):
            attempts[name] = attempt
        else:
            aside.append(Aside(name, kept))
    tokens = {name: token for name, token in boards.items() if name in lesson.boards and isinstance(token, str)}
    newly = any(Aside(*each) in aside for each in answers.items())
    return Progress(step if 0 <= step <= len(lesson.steps) else 0, attempts, tokens, aside, restarts, newly)


def _are_pairs(items: Any) -> bool:
    return isinstance(items, list) and all(type(i) is list and len(i) == 2 and type(i[0]) is str for i in items)


def _fitted(lesson: Lesson, name: str, kept: Any) -> Attempt | None:
    try:
        exercise, tries = lesson.exercises[name], whole_number("tries", kept["tries"], 1, MAX_TRIES)
        answer = exercise.read_again(kept["answer"], kept.get("written"))
        listed = kept["wrong"] if isinstance(kept.get("wrong"), list) else []
        wrong = tuple(each[:MAX_TEXT].encode(errors="replace").decode() for each in listed if isinstance(each, str))
        return Attempt.of(exercise, answer, tries, kept["told"] is True, wrong)
    except (KeyError, TypeError, ValueError):
        return None
