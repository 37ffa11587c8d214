"""A ruleset as a class reads it: in a few words, as changes, and as questions and numbers to choose among."""

from collections.abc import Mapping
from typing import Any

from sackson.engine import Game
from sackson.screens.presenter import Json


def label(rules: Mapping[str, Any], name: str = "") -> str:
    """Like "Short (rounds: 1)". It needs no game."""
    said = ", ".join(f"{rule}: {value}".replace("_", " ") for rule, value in rules.items()) or "the default rules"
    return f"{name} ({said})" if name else said


def differences(old: Game, new: Game) -> list[str]:
    was, now = old.rules, new.rules
    numbers = [
        f"{number.wording}: {now[name]}, in place of {was[name]}."
        for name, number in new.numbers.items()
        if was[name] != now[name]
    ]
    return numbers + [
        f"{question.wording} {question.readings[now[name]].sentence}"
        for name, question in new.questions.items()
        if was[name] != now[name]
    ]


def choices(game: Game) -> Json:
    rules = game.rules
    return {
        "questions": [
            {
                "name": name,
                "wording": question.wording,
                "star": question.star,
                "words": [str(quote) for quote in question.quotes],
                "readings": [{"name": r.name, "sentence": r.sentence} for r in question.readings.values()],
                "chosen": rules[name],
            }
            for name, question in game.questions.items()
        ],
        "numbers": [
            {"name": name, "wording": number.wording, "value": rules[name], "low": number.low, "high": number.high}
            for name, number in game.numbers.items()
        ],
    }
