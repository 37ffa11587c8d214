"""A game's pages as numbered words, which a finger can pick. Nothing in them comes from the questions or notes."""

import re
from bisect import bisect_left, bisect_right
from functools import cache
from typing import Any

from sackson.diary import Page
from sackson.diary.display import Run, credit, paragraphs
from sackson.engine import Game
from sackson.engine.errors import whole_number

MAX_PHRASE = 60  # words

_STYLES = ("underline", "italic", "bold", "note")


class Words:
    """`places` has the page, start and end of each word. `drawn` has each page's blocks: a gap, or a list of words."""

    def __init__(self, pages: tuple[Page, ...]) -> None:
        self._pages = pages
        self.places: list[tuple[int, int, int]] = []
        self.drawn = [
            {
                "heading": page.heading,
                "credit": credit(page),
                "blocks": [self._block(index, block) for block in paragraphs(page, "reading") if block],
            }
            for index, page in enumerate(pages)
        ]

    def _block(self, page: int, runs: list[Run]) -> dict[str, Any]:
        if gap := next((mark.remark for mark in runs[0].marks if mark.kind == "gap"), None):
            return {"gap": re.split(r"(?<=\.) ", gap)[0]}  # the rest of a remark can hold a conjecture
        first, words = len(self.places), []
        for found in re.finditer(r"\S+", "".join(run.text for run in runs)):
            start, end = runs[0].start + found.start(), runs[0].start + found.end()
            kinds = {m.kind for run in runs if run.start < end and start < run.start + len(run.text) for m in run.marks}
            self.places.append((page, start, end))
            words.append([found[0], *(style for style in _STYLES if style in kinds)])
        return {"first": first, "words": words}

    def span(self, first: object, last: object) -> tuple[int, int, int, str]:
        """The page, start, end and text of the phrase between two words."""
        low, high = sorted(whole_number("The word", number, 0, len(self.places) - 1) for number in (first, last))
        (page, start, _), (last_page, _, end) = self.places[low], self.places[high]
        if page != last_page or high - low >= MAX_PHRASE:
            raise ValueError(f"A phrase is at most {MAX_PHRASE} words, on one page. Mark the words that matter most.")
        return page, start, end, self._pages[page].text[start:end]

    def within(self, page: int, start: int, end: int) -> range:
        """The numbers of the words that a span touches."""
        first = bisect_right(self.places, (page, start), key=lambda place: (place[0], place[2]))
        return range(first, bisect_left(self.places, (page, end)) if end > start else first)


@cache
def words_of(pages: tuple[Page, ...]) -> Words:
    return Words(pages)


def draw(game: Game) -> dict[str, Any]:
    """`passage` is the first word of the game's passage, which is where the reading starts."""
    words, quote = words_of(game.pages), game.passage
    passage = words.within(game.pages.index(quote.page), quote.start, quote.end).start if quote else None
    return {"pages": words.drawn, "passage": passage, "max_phrase": MAX_PHRASE}
