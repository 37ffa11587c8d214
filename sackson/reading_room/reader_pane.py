"""The open page: its text, its whole entry, or its revisions."""

from collections.abc import Iterable

from sackson.archive import Archive, differences
from sackson.archive.catalogue import HeldPage
from sackson.archive.entries import Entry, Missing
from sackson.diary import Page
from sackson.diary.display import Run, View, credit, paragraphs
from sackson.diary.wikitext import Mark
from sackson.reading_room.place import Json, Place
from sackson.screens import page_text

MAX_SHOWN = 100_000  # characters of one page


def draw(archive: Archive, place: Place) -> Json | None:
    if place.page is None:
        return None
    versions = archive.versions(place.page)
    page = versions[min(place.version, len(versions) - 1)]
    views = ["reading", "verbatim"]
    views += ["entry"] * bool(versions[0].continued_on or versions[0].continued_from)
    views += ["revisions"] * (len(versions) > 1)
    view = place.view if place.view in views else "reading"
    drawn: Json = {
        "id": page.id,
        "heading": page.heading,
        "date": page.date and page.date.isoformat(),
        "title": page.title if page.date else None,
        "tags": ["date inferred"] * page.date_inferred + ["excerpt"] * page.excerpt,
        "address": page.address,
        "credit": credit(page),
        "previous": _neighbour(archive.previous(page)),
        "next": _neighbour(archive.next(page)),
        "views": views,
        "view": view,
        "versions": [_describe(number, version) for number, version in enumerate(versions)],
        "version": versions.index(page),
        "names": archive.names_on(page),
        "playable": [[name, archive.edition.game(name).title] for name in archive.playable(page)],
        "citation": place.citation,
    }
    if view == "entry":
        return drawn | {"entries": [_entry(entry) for entry in archive.entries_on(page)]}
    if view == "revisions":
        return drawn | _revisions(versions, min(place.older, len(versions) - 1), drawn["version"])
    lit = archive.find(page, place.lit) if place.lit and page is versions[0] else []
    marks = [Mark("lit", quote.start, quote.end) for quote in lit]
    return drawn | _text(page, "verbatim" if view == "verbatim" else "reading", marks)


def _text(page: Page, view: View, lit: list[Mark]) -> Json:
    length = len(page.verbatim if view == "verbatim" else page.text)
    blocks = paragraphs(page, view, [*lit, *page_text.mention_marks(page)], (0, min(length, MAX_SHOWN)))
    if length > MAX_SHOWN:
        remark = f"Only the first {MAX_SHOWN:,} characters are shown. An export has them all."
        blocks.append([Run("", (Mark("gap", 0, 0, remark),), MAX_SHOWN)])
    return {"blocks": _blocks(blocks), "starts": [block[0].start if block else None for block in blocks]}


def _blocks(blocks: Iterable[list[Run]]) -> list[list[Json]]:
    return [[page_text.draw_run(run) for run in block] for block in blocks]


def _neighbour(page: HeldPage | None) -> Json | None:
    return {"id": page.id, "heading": page.heading} if page else None


def _describe(number: int, page: HeldPage) -> str:
    when = f"Revision of {page.revised.replace('T', ' ')[:16]}" if page.revised else page.file
    return f"{number + 1}. {when}{' (excerpt)' * page.excerpt}"


def _entry(entry: Entry) -> Json:
    parts = [
        {"missing": part.remark}
        if isinstance(part, Missing)
        else {"id": getattr(part.page, "id", None), "where": part.where, "blocks": _blocks(part.paragraphs())}
        for part in entry.parts
    ]
    return {"heading": entry.heading, "parts": parts}


def _revisions(versions: list[HeldPage], older: int, newer: int) -> Json:
    try:
        found = differences.between(versions[older], versions[newer])
    except ValueError as error:
        return {"older": older, "summary": str(error), "changes": []}
    partial = versions[older].excerpt != versions[newer].excerpt
    summary = found.summary + " One is an excerpt, so what it leaves out shows as a change." * partial
    return {"older": older, "summary": summary, "changes": [change._asdict() for change in found.changes]}
