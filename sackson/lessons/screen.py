"""A step as the front end draws it. Nothing behind a gate, and nothing of an untried answer, is in it."""

from collections.abc import Callable, Iterator
from typing import Any

from sackson.diary import Quote
from sackson.diary.display import blocks_html, credit, full_heading, paragraphs
from sackson.lessons import prose
from sackson.lessons.exercises import Exercise, Json
from sackson.lessons.plan import Board, Gate, Recap, Step
from sackson.lessons.workbook import Workbook
from sackson.markup import Markup, tag
from sackson.tables import Table


def outline(book: Workbook) -> list[Json]:
    return [
        {
            "title": step.title,
            "minutes": step.minutes,
            "exercises": len(step.exercises),
            "done": sum(book.is_done(exercise.name) for exercise in step.exercises),
        }
        for step in book.lesson.steps
    ]


def blocks(step: Step, book: Workbook, board: Callable[[str], tuple[int, Json]]) -> Iterator[Json]:
    """`board(name)` gives how often that board has begun again, and its state."""
    for index, block in enumerate(step.blocks):
        place = f"{step.title} {index}"
        match block:
            case str():
                yield {"kind": "prose", "id": place, "html": str(prose.html(block))}
            case Quote():
                yield {"kind": "prose", "id": place, "html": str(passage_html(block))}
            case Board():
                life, state = board(block.name)
                state = _without_questions(state) if block.plain else state
                yield {"kind": "board", "id": block.name, "life": life, "plain": block.plain, "state": state}
            case Recap():
                attempt = book.attempts.get(block.exercise)
                yield {"kind": "table", "id": place, "table": _table(block.table(attempt and attempt.answer))}
            case Gate() if not book.is_done(block.exercise):
                yield {"kind": "gate", "id": place, "text": block.notice}
                return
            case Exercise():
                yield _exercise(block, book)


def is_reached(step: Step, block: object, book: Workbook) -> bool:
    earlier = step.blocks[: step.blocks.index(block)]
    return all(book.is_done(gate.exercise) for gate in earlier if isinstance(gate, Gate))


def passage_html(passage: Quote) -> Markup:
    page = passage.page
    text = blocks_html(paragraphs(page, "reading", within=(passage.start, passage.end)))
    return tag("blockquote", tag("p", tag("b", full_heading(page))), text, tag("p", tag("small", credit(page))))


def _without_questions(state: Json) -> Json:
    """Our questions and notes would answer some exercises."""
    said = [sentence | {"question": None} for sentence in state["steps"]["said"]]
    return state | {
        "page": state["page"] | {"pages": []},
        "rules": state["rules"] | {"questions": [], "numbers": []},
        "steps": state["steps"] | {"said": said},
    }


def _exercise(exercise: Exercise, book: Workbook) -> Json:
    name, status = exercise.name, book.status(exercise.name)
    attempt, verdict = book.attempts.get(name), book.verdicts.get(name)
    picture = exercise.picture() if exercise.picture else None
    return {
        "kind": "exercise",
        "id": name,
        "label": book.lesson.label(exercise),
        "prompt": str(prose.html(exercise.prompt)),
        "picture": picture and picture._asdict(),
        "form": {"kind": exercise.kind, "once": exercise.once} | exercise.form(),
        "status": status,
        "answer": _plain(attempt.answer) if attempt else None,
        "tries": attempt.tries if attempt else 0,
        "told": exercise.written(attempt.answer) if attempt and attempt.told else None,
        "verdict": verdict and {"text": verdict.text, "table": _table(verdict.table), "gauge": verdict.gauge},
        "hint": exercise.hint if status == "wrong" else "",
        "can_tell": book.can_tell(name),
        "done": round(book.bench.progress(book.orders(name)), 2) if status == "working" else None,
        "fault": book.bench.fault(book.orders(name)) if status == "failed" else None,
    }


def _plain(answer: Any) -> Any:
    """Without the student's own code."""
    if isinstance(answer, dict):
        return {name: value for name, value in answer.items() if not callable(value)}
    return answer if isinstance(answer, str | int | float | list) else None


def _table(table: Table | None) -> Json | None:
    return table._asdict() | {"notes": list(table.notes)} if table else None
