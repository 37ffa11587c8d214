"""The diary page as the explorer shows it, with the phrases that questions and steps refer to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sackson.diary import Page, Quote
from sackson.diary.display import Run, View, credit, paragraphs
from sackson.diary.wikitext import Mark
from sackson.engine import Game

_STYLES = ("underline", "struck", "italic", "bold", "note", "gloss", "mention", "lit")


def draw(game: Game, view: View, lit: Sequence[Sequence[int]]) -> dict[str, Any]:
    """`lit` holds the page index, start and end of each span that the current step rests on."""
    pages = []
    for index, page in enumerate(game.pages):
        marks = [Mark(kind, quote.start, quote.end, name) for kind, name, quote in _quotes(game) if quote.page == page]
        marks += [Mark("lit", start, end) for on, start, end in lit if on == index]
        marks += [Mark("gloss", on.start, on.end, note) for on, note in game.notes.items() if on.page == page]
        blocks = paragraphs(page, view, [*marks, *mention_marks(page)])
        pages.append(
            {
                "heading": page.heading,
                "inferred": page.date_inferred,
                "credit": credit(page),
                "blocks": [[draw_run(run) for run in block] for block in blocks],
            }
        )
    return {"view": view, "pages": pages}


def _quotes(game: Game) -> Iterator[tuple[str, str, Quote]]:
    """A "phrase" is shown as a link to its question. A "ref" lights up only when its owner is pointed at."""
    if game.passage:
        yield "ref", "passage", game.passage
    for question in game.questions.values():
        yield from (("phrase", question.name, quote) for quote in question.quotes)
        yield from (("ref", f"{question.name}:{r.name}", r.quote) for r in question.readings.values() if r.quote)
    yield from (("ref", number.name, number.quote) for number in game.numbers.values() if number.quote)


def mention_marks(page: Page) -> Iterable[Mark]:
    """The games that the page names without giving their rules."""
    return [
        Mark("mention", *found.span(), f"{mention.name}. {mention.credit} {mention.about} The page gives no rules.")
        for mention in page.mentions
        if mention.about
        for found in re.finditer(rf"\b{re.escape(mention.name)}\b", page.text)
    ]


def draw_run(run: Run) -> dict[str, Any]:
    def remarks(*kinds: str) -> list[str]:
        return [mark.remark for mark in run.marks if mark.kind in kinds]

    drawn = {
        "text": run.text,
        "styles": [mark.kind for mark in run.marks if mark.kind in _STYLES],
        "asks": remarks("phrase"),
        "refs": remarks("phrase", "ref"),
        "note": " ".join(remarks("gloss", "mention")),
        "gap": " ".join(remarks("gap")),
    }
    return {key: value for key, value in drawn.items() if value}
