"""A page cut into runs for display, in its verbatim view or its reading view."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from sackson.diary.pages import Page
from sackson.diary.wikitext import Mark
from sackson.markup import Markup, tag

View = Literal["reading", "verbatim"]


class Run(NamedTuple):
    """Words that are shown alike, with the marks that cover them."""

    text: str
    marks: tuple[Mark, ...]


def paragraphs(page: Page, view: View, highlights: Iterable[Mark] = ()) -> list[list[Run]]:
    """The lines of the verbatim view, or the paragraphs of the reading view. A gap stands by itself.

    `highlights` are the caller's own marks, on spans of the reading text.
    """
    reading = page.reading
    if view == "verbatim":
        text = page.verbatim
        marks = [*page.marks, *(Mark(k, *reading.verbatim_span(s, e), r) for k, s, e, r in highlights)]
        breaks = {found.end() for found in re.finditer("\n", text)}
    else:
        text = page.text
        kept = [mark for mark in page.marks if mark.kind != "struck"]
        marks = [*(Mark(k, reading.position(s), reading.position(e), r) for k, s, e, r in kept), *highlights]
        breaks = {reading.position(found.end()) for found in re.finditer("\n\n", page.verbatim)}
        breaks |= {page.quote(mention.opens).start for mention in page.mentions if mention.opens}
    gaps = [mark for mark in marks if mark.kind == "gap"]
    breaks |= {edge for gap in gaps for edge in (gap.start, gap.end)}
    spans = [mark for mark in marks if mark.kind != "gap"]

    blocks: list[list[Run]] = []
    for start, end in pairwise([*sorted({0, len(text), *breaks}), len(text)]):
        here = [gap for gap in gaps if gap.start == start]
        blocks += [[Run("", (gap,))] for gap in here]
        after_gap = any(gap.end == start for gap in gaps) and not text[start:end].strip()
        if start < end and not after_gap and all(gap.end == start for gap in here):
            blocks.append(_runs(text, start, end, spans))
    return blocks


def _runs(text: str, start: int, end: int, marks: list[Mark]) -> list[Run]:
    end = start + len(text[start:end].rstrip())
    start = end - len(text[start:end].lstrip())
    inside = [mark for mark in marks if mark.start < end and start < mark.end]
    edges = {start, end, *(edge for mark in inside for edge in (mark.start, mark.end) if start < edge < end)}
    return [
        Run(text[left:right], tuple(mark for mark in inside if mark.start <= left < mark.end))
        for left, right in pairwise(sorted(edges))
    ]


def credit(page: Page) -> str:
    """Where the page and its date come from, in a line."""
    names = f" ({', '.join(page.transcribers)})" if page.transcribers else ""
    return f"Transcribed by The Strong’s volunteers{names}. {page.date_note}".strip()


_TAGS = {"underline": "u", "struck": "s", "italic": "i", "bold": "b", "note": "small", "gloss": "abbr"}


def page_html(page: Page, view: View = "reading") -> Markup:
    """The page as plain HTML, for a notebook's output."""
    heading = tag("p", tag("b", page.heading), " (date inferred)" if page.date_inferred else None)
    body = [tag("p", map(_run_html, block)) for block in paragraphs(page, view)]
    style = "font-family: Georgia, serif; max-width: 44em; margin: 1em 0"
    return tag("blockquote", heading, body, tag("p", tag("small", credit(page))), style=style)


def _run_html(run: Run) -> str:
    shown = run.text
    for mark in run.marks:
        if mark.kind == "gap":
            return tag("i", f"⟨Gap. {mark.remark}⟩")
        shown = tag(_TAGS[mark.kind], shown, title=mark.remark or None)
    return shown
