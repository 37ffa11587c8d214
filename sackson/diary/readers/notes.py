"""Our notes on a page: a TOML file beside the page as received, with the same stem."""

import datetime
import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from sackson.diary.pages import Mention, Page
from sackson.diary.readers import own
from sackson.diary.wikitext import Mark
from sackson.files import MAX_BYTES, decode

FORMAT = 1


def notes_of(name: str, toml: bytes, spelt: Callable[[str], str] = str) -> dict[str, Any] | None:
    """The notes in a TOML file, unless they are not for the file of this name, when both are `spelt` alike."""
    try:
        notes = tomllib.loads(decode(toml))
    except (ValueError, RecursionError) as error:
        if name.encode(errors="replace") not in toml:
            return None
        raise ValueError(f"its notes, {Path(name).stem}.toml, are faulty: {error}") from None
    return notes if isinstance(notes.get("file"), str) and spelt(notes["file"]) == spelt(name) else None


def notes_beside(path: Path) -> dict[str, Any] | None:
    beside = path.with_suffix(".toml")
    if beside == path or not beside.is_file() or beside.stat().st_size > MAX_BYTES:
        return None
    return notes_of(path.name, beside.read_bytes())


def with_notes(bare: Page, notes: dict[str, Any] | None) -> Page:
    """The page with what its notes add."""
    if notes is None:
        return bare
    name = f"{Path(notes['file']).stem}.toml"
    try:
        return _apply(bare, notes)
    except KeyError as error:
        raise ValueError(f"its notes, {name}, lack the key {error}") from None
    except (ValueError, TypeError) as error:
        raise ValueError(f"its notes, {name}, are faulty: {error}") from None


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
    noted = replace(
        bare,
        marks=tuple(sorted(marks, key=lambda mark: (mark.start, mark.end))),
        date=date,
        date_inferred=bool(notes.get("date_inferred")),
        date_note=notes.get("date_note", ""),
        source=notes.get("source", ""),
        transcribers=tuple(notes.get("transcribers", bare.transcribers)),
        mentions=mentions,
    )
    return replace(own.from_dict(noted.to_dict()), earlier=bare.earlier)  # which checks the type of each value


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
