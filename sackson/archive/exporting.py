"""Pages as plain text, JSON or TEI."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from sackson.archive import tei
from sackson.archive.citing import cite
from sackson.diary import Page
from sackson.diary.display import page_text
from sackson.engine.imprint import Imprint


def _text(pages: Iterable[Page]) -> Iterator[str]:
    for number, page in enumerate(pages):
        yield "\n\n" * bool(number) + f"{page_text(page)}\n\n{cite(page)}\n"


def _json(pages: Iterable[Page]) -> Iterator[str]:
    yield "["
    for number, page in enumerate(pages):
        yield "," * bool(number) + "\n" + json.dumps(page.to_dict() | {"citation": cite(page)}, ensure_ascii=False)
    yield "\n]\n"


FORMS: dict[str, Callable[[Iterable[Page]], Iterator[str]]] = {"text": _text, "json": _json, "tei": tei.document}
SUFFIXES = {"text": ".txt", "json": ".json", "tei": ".xml"}


def export(pages: Iterable[Page], form: str, imprint: Imprint | None = None) -> str:
    if form not in FORMS:
        raise ValueError(f"{form!r} is not a form of export. The forms are {', '.join(FORMS)}.")
    return "".join(tei.document(pages, imprint) if form == "tei" else FORMS[form](pages))


def form_of(path: Path) -> str:
    forms = {suffix: form for form, suffix in SUFFIXES.items()} | {".tei": "tei"}
    if path.suffix.lower() not in forms:
        raise ValueError(f"{path}: its name must end in one of {', '.join(forms)}, to say which form is wanted")
    return forms[path.suffix.lower()]
