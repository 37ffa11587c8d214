"""Our notes on a page: a TOML file beside the page as received, with the same stem."""

import datetime
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from sackson.diary.pages import Mention, Page
from sackson.diary.wikitext import Mark
from sackson.files import read_text, shipped

FORMAT = 1


@cache
def page(date: str) -> Page:
    """A page that ships with the package, with our notes, by its date: `page("1970-09-10")`."""
    from sackson.diary.readers import read

    files = {path.name[:10]: path for path in sorted(shipped("transcriptions").glob("*.txt"))}
    if date not in files:
        raise ValueError(f"No page of {date!r} ships with sackson. The pages are {', '.join(files)}.")
    return read(files[date])[0]


def with_notes(bare: Page, path: Path) -> Page:
    """The page with what its notes add. A TOML file that does not name this page's file is not its notes."""
    notes_path = path.with_suffix(".toml")
    if not notes_path.is_file() or notes_path == path:
        return bare
    try:
        notes = tomllib.loads(read_text(notes_path))
        return _apply(bare, notes) if notes.get("file") == path.name else bare
    except KeyError as error:
        raise ValueError(f"its notes, {notes_path.name}, lack the key {error}") from None
    except (ValueError, TypeError) as error:
        raise ValueError(f"its notes, {notes_path.name}, are faulty: {error}") from None


def _apply(bare: Page, notes: dict[str, Any]) -> Page:
    if notes["format"] != FORMAT:
        raise ValueError(f"they have format {notes['format']!r}, and this release reads format {FORMAT}")
    date = notes.get("date", bare.date)
    if date is not None and type(date) is not datetime.date:
        raise ValueError("write the date without quotes, like 1970-09-10")
    marks = list(bare.marks)
    for gap in notes.get("gaps", ()):
        _note_gap(bare, marks, gap)
    for gloss in notes.get("glosses", ()):
        quote = bare.quote(gloss["words"])
        marks.append(Mark("gloss", *bare.reading.verbatim_span(quote.start, quote.end), gloss["note"]))
    mentions = tuple(Mention(**game) for game in notes.get("games", ()))
    for mention in mentions:
        if mention.opens:
            bare.quote(mention.opens)
    return replace(
        bare,
        marks=tuple(sorted(marks, key=lambda mark: (mark.start, mark.end))),
        date=date,
        date_inferred=bool(notes.get("date_inferred")),
        date_note=notes.get("date_note", ""),
        source=notes.get("source", ""),
        transcribers=tuple(notes.get("transcribers", bare.transcribers)),
        mentions=mentions,
    )


def _note_gap(bare: Page, marks: list[Mark], gap: dict[str, str]) -> None:
    """Say more of the gap that follows some words, or open one there if the file's form shows none."""
    at = 0
    if "after" in gap:
        quote = bare.quote(gap["after"])
        at = bare.reading.verbatim_span(quote.start, quote.end)[1]
    for index, mark in enumerate(marks):
        if mark.kind == "gap" and mark.start >= at and not bare.verbatim[at : mark.start].strip():
            marks[index] = mark._replace(remark=f"{mark.remark} {gap['note']}")
            return
    marks.append(Mark("gap", at, at, gap["note"]))
