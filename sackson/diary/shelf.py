"""The pages in a folder of transcriptions, such as the one that ships."""

import re
from functools import cache
from pathlib import Path

from sackson.diary.pages import Page
from sackson.diary.readers import read
from sackson.diary.readers.chrome import NO_TRANSCRIPTION
from sackson.diary.readers.notes import notes_beside, with_notes
from sackson.files import named, read_text, shipped

SUFFIXES = (".txt", ".html", ".htm", ".mhtml", ".json", ".xml")
DATE = re.compile(r"\d{4}-\d\d-\d\d")


@cache
def page(date: str) -> Page:
    """A page that ships with the package, with our notes, by its date: `page("1970-09-10")`."""
    folder = shipped("transcriptions")
    if not (isinstance(date, str) and DATE.fullmatch(date) and (file := file_called(folder, date))):
        dates = ", ".join(path.name[:10] for path in sorted(folder.glob("*.txt")))
        raise ValueError(f"No page of {date!r} ships with sackson. The pages are {dates}.")
    return page_in(file)


def file_called(folder: Path, name: str) -> Path | None:
    """A page's file, by its name, with or without the ending, or by the date that begins it."""
    if not isinstance(name, str) or not folder.is_dir():
        return None
    if (whole := named(folder, name)).is_file():
        return whole
    files = (file for file in sorted(folder.rglob("*")) if file.suffix.lower() in SUFFIXES)
    is_a_date = DATE.fullmatch(name)
    return next((f for f in files if f.stem.lower() == name.lower() or (is_a_date and f.name.startswith(name))), None)


def page_in(file: Path) -> Page:
    return pages_in(file)[0]


def pages_in(file: Path) -> list[Page]:
    """Saved pages of the diary, or else one of plain text that an author has typed. Either may have notes."""
    try:
        return read(file)
    except ValueError as error:
        if not (str(error).endswith(NO_TRANSCRIPTION) and file.suffix.lower() == ".txt" and read_text(file).strip()):
            raise
    source = f"The author’s own page, {file.name}."
    try:
        notes = notes_beside(file)
        typed = Page.from_wikitext([read_text(file).strip()], file.stem.upper(), source=source)
        return [with_notes(typed, notes and {"source": source} | notes)]
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
