"""A citation of a page or a passage. It says only what the copy that we hold says."""

from sackson.diary import Page, Quote, dates
from sackson.engine.imprint import stopped

COLLECTION = "Sid Sackson collection"
MUSEUM = "The Strong, Rochester, New York"

_LONGEST = 40  # words of a passage that are given in full


def cite(page: Page, passage: Quote | None = None) -> str:
    where = f"page of {dates.in_words(page.date)}" if page.date else "undated page"
    where += " (date inferred)" * page.date_inferred
    if passage:
        start, end = page.reading.verbatim_span(passage.start, passage.end)
        first, last = (page.verbatim.count("\n", 0, at) + 1 for at in (start, end - 1))
        lines = f"line {first}" if first == last else f"lines {first}–{last}"
        said = str(passage).split()
        said = said if len(said) <= _LONGEST else [*said[:15], "…", *said[-15:]]
        copy = "excerpt" if page.excerpt else "transcription" if page.is_from_the_diary else "page"
        where += f", {lines} of the {copy}: “{' '.join(said)}”"
    if not page.is_from_the_diary:
        return f"{page.title or 'Untitled'}, {where}. {stopped(page.source)}"
    names = f" ({', '.join(page.transcribers)})" if page.transcribers else ""
    revision = f", revision of {page.revised[:10]}" if page.revised else ""
    parts = [
        f"Sackson, Sid. Diary, {where}.",
        f"Image {page.title}." if page.title else "",
        f"{COLLECTION}, {MUSEUM}.",
        f"Transcribed by The Strong’s volunteers{names}{revision}{', read in an excerpt' * page.excerpt}.",
        f"The Sid Sackson Portal, {page.address}" if page.address else "The Sid Sackson Portal.",
    ]
    return " ".join(filter(None, parts))
