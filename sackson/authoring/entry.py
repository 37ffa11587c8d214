"""The entry of an archive that a new game is built round: its pages, and the words that its first doubt quotes."""

import re
from collections.abc import Iterator
from contextlib import suppress

from sackson.archive import Archive
from sackson.archive.entries import Part
from sackson.diary import Page, dates
from sackson.diary.pages import find_quote
from sackson.editions import Edition
from sackson.files import PathLike

MAX_QUOTED_WORDS = 14


def pages_and_words(
    key: str | int, archive: Archive | PathLike | None, host: Edition | None, title: str, quote: str | None
) -> tuple[list[Page], str]:
    """The words come just once in those pages. With no archive, the host's pages are tried, and then ours."""
    if isinstance(archive, Archive):
        return _from(archive, key, title, quote)
    if archive is None and host:
        with Archive(edition=host) as own:
            if _holds(own, key):
                return _from(own, key, title, quote)
    with Archive(archive, create=False) as other:
        return _from(other, key, title, quote)


def _holds(archive: Archive, key: str | int) -> bool:
    with suppress(ValueError):
        archive.page(key)
        return True
    return False


def _from(archive: Archive, key: str | int, title: str, quote: str | None) -> tuple[list[Page], str]:
    page = archive.page(key)
    entries = archive.entries_on(page)
    entries.sort(key=lambda entry: (not _naming(title).search(entry.text), entry.date != page.date))
    parts = [part for part in entries[0].parts if isinstance(part, Part)] if entries else []
    texts: dict[Page, str] = {part.page: part.text for part in parts} or {page: page.text}
    pages = list(texts)
    if quote is not None:
        words, pages = " ".join(quote.split()), list(dict.fromkeys([*pages, page]))
        holding = [each for each in pages if re.sub("[{}]", "", words) in each.text]
        on = page if page in holding or not holding else holding[0]
        on.quote(words)
        return [each for each in pages if each == on or each not in holding], words
    for words in _phrases(texts, title):
        with suppress(ValueError):
            if str(find_quote(pages, words)) == words:
                return pages, words
    raise ValueError(f"No words come just once on the page of {page.heading}. Choose some with --quote.")


def _naming(title: str) -> re.Pattern[str]:
    return re.compile(rf"\b{re.escape(title.removeprefix('MY ').removeprefix('THE '))}\b")


def _phrases(texts: dict[Page, str], title: str) -> Iterator[str]:
    """Words to quote, best first: from where the game is named, each sentence's opening, and each whole part."""
    for text in texts.values():
        for named in _naming(title).finditer(text):
            yield _opening(text[named.start() :])
    for text in texts.values():
        sentences = re.split(r"(?<=[.!?]) (?=[A-Z])", text[dates.header_end(text) :].strip())
        yield from (_opening(each) for each in sentences if len(each.split()) > 2 and "(cont" not in each)
    yield from (" ".join(text.split(" ")[:60]) for text in texts.values())


def _opening(text: str) -> str:
    return " ".join(re.split(r"(?<=\w{3})[.!?](?: |$)", text)[0].split(" ")[:MAX_QUOTED_WORDS]).strip()
