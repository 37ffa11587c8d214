"""Finding a marked phrase again, on pages whose words have changed."""

import re
from functools import lru_cache
from typing import NamedTuple

CONTEXT = 12  # words on each side that can tell two like phrases apart

Span = tuple[int, int, int]
"""A page, a start and an end."""


class _Word(NamedTuple):
    letters: str
    page: int
    start: int
    end: int


@lru_cache(maxsize=8192)
def found_again(old: tuple[str, ...], new: tuple[str, ...], span: Span, phrase: str) -> Span | None:
    """Where a phrase of the `old` pages is on the `new`, whatever its capitals and punctuation. None if in doubt.

    Where its words come more than once, the old place and the new must each be the most like the other.
    """
    page, start, end = span
    if page >= len(old) or old[page][start:end] != phrase:  # so nothing is known of what stood round it
        old, page, start, end = (phrase,), 0, 0, len(phrase)
    if old[page] in new:
        return page if old[page] in new[page : page + 1] else new.index(old[page]), start, end
    before, after = _words(old), _words(new)
    marked = [n for n, word in enumerate(before) if word.page == page and word.start < end and start < word.end]
    if not marked:
        return None
    at, wanted = marked[0], [before[n].letters for n in marked]
    were, are = _places(before, wanted), _places(after, wanted)
    least = 0 if len(were) == len(are) == 1 else 2
    best = _only_best({there: _shared(before, at, after, there, len(wanted)) for there in are}, least)
    if best is None or at != _only_best({n: _shared(before, n, after, best, len(wanted)) for n in were}, least):
        return None
    first, last = after[best], after[best + len(wanted) - 1]
    whole = first.start - (before[at].start - start)
    if whole >= 0 and new[first.page].startswith(phrase, whole):
        return first.page, whole, whole + len(phrase)
    return first.page, first.start, last.end


@lru_cache(maxsize=32)
def _words(texts: tuple[str, ...]) -> list[_Word]:
    return [
        _Word(found[0].casefold(), page, *found.span())
        for page, text in enumerate(texts)
        for found in re.finditer(r"\w+", text)
    ]


def _places(words: list[_Word], wanted: list[str]) -> list[int]:
    runs = ((n, words[n : n + len(wanted)]) for n, word in enumerate(words) if word.letters == wanted[0])
    return [n for n, run in runs if [word.letters for word in run] == wanted and run[0].page == run[-1].page]


def _shared(old: list[_Word], here: int, new: list[_Word], there: int, length: int) -> int:
    """How many words running are the same before two places, and after them."""
    total = 0
    for offsets in (range(-1, -CONTEXT - 1, -1), range(length, length + CONTEXT)):
        for offset in offsets:
            a, b = here + offset, there + offset
            if not (0 <= a < len(old) and 0 <= b < len(new) and old[a].letters == new[b].letters):
                break
            total += 1
    return total


def _only_best(scores: dict[int, int], least: int) -> int | None:
    top = max([least, *scores.values()])
    best = [place for place, score in scores.items() if score == top]
    return best[0] if len(best) == 1 else None
