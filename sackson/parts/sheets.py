"""The rule sheet of a table: each clause in order, and after it the readings in force of the doubts that it asks."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from sackson.engine import Game
from sackson.engine.paper import Amount, Choice, Ours, Paragraph, Section, Sentence
from sackson.engine.passage import overlaps
from sackson.parts.blueprint import Blueprint, blueprint
from sackson.parts.clauses import paragraphs, with_evidence
from sackson.parts.wording import fields_of, filled

Figures = Mapping[str, Callable[[Game], Iterable[Paragraph]]]

_SILENT = "The page does not say."


def rules(figures: Figures, game: Game) -> Iterator[Section]:
    plan = blueprint(game.state)
    sections: list[tuple[str, list[Paragraph]]] = []
    unsaid = dict.fromkeys(game.questions)
    worded = {field for name in plan.clauses for text in paragraphs(plan.methods[name]) for field in fields_of(text)}
    numbers = {name: number for name, number in game.numbers.items() if name not in worded}
    for name, clause in plan.clauses.items():
        mark = plan.marks[name]
        follows_the_set_up = sections and sections[-1][0] == "Set up" and mark.is_action
        heading = mark.heading or ("Play" if follows_the_set_up or not sections else "")
        if heading and (not sections or heading != sections[-1][0]):
            sections.append((heading, []))
        said: list[Sentence] = [Choice(name, {})] if name in game.own_readings else [*_prose(plan, game, name)]
        for number in [n for n in numbers.values() if n.quote and overlaps(n.quote, clause.quotes)]:
            said.append(
                Amount(
                    number.name,
                    f"{number.wording}: {game.rules[number.name]}.",
                    _evidence(plan, numbers.pop(number.name).name),
                )
            )
        for doubt in (doubt for doubt in plan.asks(name) if unsaid.pop(doubt, 0) is None):
            readings = game.questions[doubt].readings.values()
            said.append(Choice(doubt, {r.name: re.sub(r"^(Yes|No)\. (?=\S)", "", r.sentence) for r in readings}))
        sections[-1][1].extend([*[said] * bool(said), *(figures[name](game) if name in figures else ())])
    return (Section(*section) for section in sections if section[1])


def _evidence(plan: Blueprint, number: str) -> Any:
    return plan.amounts[number].evidence


def _prose(plan: Blueprint, game: Game, name: str) -> Iterator[Sentence]:
    """The docstring, or else the page's own words. A paragraph that begins with its evidence is the author's rule."""
    quote, texts = plan.clauses[name].quote, paragraphs(plan.methods[name])
    values = plan.values(game.rulings)
    if quote and not texts:
        yield f"“{str(quote)[:1].upper()}{str(quote)[1:]}{'.' * str(quote)[-1].isalnum()}”"
    for text in texts:
        evidence, _, words = with_evidence(text) or (None, None, " ".join(text.split()))
        reasoned = re.fullmatch(r"(.*?) \((.*)\)", words) if evidence else None
        for sentence in (
            re.split(r"(?<=[.!?]) (?=[A-Z{])", reasoned[1] if reasoned else words)
            if not evidence or fields_of(words)
            else [reasoned[1] if reasoned else words]
        ):
            numbers = [field for field in fields_of(sentence) if field in game.numbers]
            sentence = filled(sentence, values, game.seat_names)
            if numbers:
                yield Amount(numbers[0], sentence, evidence or _evidence(plan, numbers[0]))
                yield from (Amount(other, "", _evidence(plan, other)) for other in numbers[1:])
            else:
                yield Ours(evidence, sentence, reasoned[2] if reasoned else _SILENT) if evidence else sentence
