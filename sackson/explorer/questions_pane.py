"""The open questions and the numbers, as the explorer shows them. Nothing here runs a reading."""

from typing import Any

from sackson.editions import imprint_of
from sackson.engine import Game, Question
from sackson.engine.questions import EVIDENCE
from sackson.engine.source import shown_source


def draw(game: Game, *, own_code: bool) -> dict[str, Any]:
    rules = game.rules
    is_his = any(page.is_from_the_diary for page in game.pages)
    return {
        "heading": "What did he mean?" if is_his else "What is meant?",
        "questions": [_question(question, rules[name]) for name, question in game.questions.items()],
        "numbers": [
            {"name": name, "wording": number.wording, "value": rules[name], "low": number.low, "high": number.high}
            | {"step": 0.5 if number.halves else 1}
            for name, number in game.numbers.items()
        ],
        "changed": list(game.changes),
        "evidence": dict(EVIDENCE),
        "own_code": own_code,
        "credit": str(imprint_of(game)),
    }


def _question(question: Question, in_force: Any) -> dict[str, Any]:
    return {
        "name": question.name,
        "wording": question.wording,
        "star": question.star,
        "note": question.note,
        "affects": question.affects,
        "words": [str(quote) for quote in question.quotes],
        "readings": [
            {"name": r.name, "sentence": r.sentence, "evidence": r.evidence, "source": r.source}
            for r in question.readings.values()
        ],
        "chosen": None if callable(in_force) else in_force,
        "own": shown_source(in_force) if callable(in_force) else None,
        "arguments": list(question.arguments.items()),
        "returns": question.answer.meaning,
    }
