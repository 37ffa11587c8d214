"""Reading a page that was saved from the portal, whichever view it was saved from."""

import re
from pathlib import Path

from sackson.diary.notes import with_notes
from sackson.diary.pages import Page
from sackson.diary.readers import comparisons, views
from sackson.files import PathLike, read_text

_STRUCTURED = re.compile(r"""\s*(?:<!doctype|<html|<\?xml|<mediawiki|\[?\s*\{\s*")""", re.IGNORECASE)


def read(path: PathLike) -> list[Page]:
    """The pages in a file, with any notes that lie beside it. A `ValueError` says why there are none."""
    try:
        return [with_notes(page, Path(path)) for page in parse(read_text(path))]
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def parse(text: str) -> list[Page]:
    """The pages in the text of a saved view."""
    if _STRUCTURED.match(text):
        raise ValueError("it is HTML, XML or JSON, and only the portal's views saved as plain text are read")
    lines = text.replace("\N{NO-BREAK SPACE}", " ").split("\n")
    page = comparisons.read(lines) or views.read(lines)
    if page is None or not page.text or page.text.lower() == "[no transcription]":
        raise ValueError("it holds no transcription of a diary page")
    return [page]
