"""A page's words in a lesson. A lesson that misquotes its page does not load."""

from collections.abc import Sequence

from sackson.diary import Page, Quote
from sackson.diary.pages import advice, find_quote
from sackson.engine import Game
from sackson.engine.errors import Mistake, brief
from sackson.lessons.mistakes import here, require, require_text


def quoted(source: Game | Page, words: str) -> str:
    """Words of a page, or of a game's pages, in quotation marks."""
    return f"“{found(_pages(source), words)}”"


def passage(source: Game | Page, first: str = "", last: str = "") -> Quote:
    """From the `first` words to the `last`. With no last it runs to the page's end, and with neither it is the page."""
    pages = _pages(source)
    opening = found(pages, first) if first else None
    closing = found([opening.page] if opening else pages, last) if last else None
    page = next((each.page for each in (opening, closing) if each), pages[0])
    start, end = opening.start if opening else 0, closing.end if closing else len(page.text)
    require(not closing or start <= closing.start, f"“{closing}” comes before “{opening}” on the page.")
    return Quote(page, start, end)


def found(pages: Sequence[Page], words: str) -> Quote:
    require_text(quotation=words)
    try:
        return find_quote(pages, words)
    except ValueError as error:
        raise Mistake(here(), f"{error} {advice(str(error), pages, words)}".strip(), misquoted=True) from None


def _pages(source: Game | Page) -> Sequence[Page]:
    require(isinstance(source, Game | Page), f"Give the game or the page first, and not {brief(source)}.")
    pages = source.pages if isinstance(source, Game) else [source]
    require(pages, "That game has no page to quote.")
    return pages
