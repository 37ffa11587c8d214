"""The ways to a page: the calendar, a search, the indexes, and the list of rules."""

import calendar
import datetime
from collections import Counter
from collections.abc import Mapping

from sackson.archive import Archive
from sackson.archive.indexes import AUTOMATIC, Name
from sackson.archive.results import Hit, Listing
from sackson.diary.dates import MONTHS
from sackson.reading_room.place import Json, Place

AT_A_TIME = {"calendar": 31, "search": 20, "games": 40, "people": 40, "rules": 20}


def draw(archive: Archive, place: Place, years: Mapping[int | None, int]) -> Json:
    if place.tab == "import":
        return {}
    if place.tab in ("games", "people") and place.name is None:
        names = _index(archive, place, place.containing, AT_A_TIME[place.tab], place.offset)
        listed = [_name(name, years) for name in names]
        return {"names": listed, "containing": place.containing, "by_name": place.by_name} | _window(names, place)
    try:
        found = hits(archive, place, AT_A_TIME[place.tab], place.offset)
    except ValueError as error:  # a date that is half typed
        found = Listing([], 0, str(error))
    drawn = {"hits": [_hit(hit) for hit in found]} | _window(found, place)
    if place.tab == "calendar":
        return drawn | _calendar(archive, place, years)
    if place.name is not None and place.tab in ("games", "people"):
        entry = [name for name in _index(archive, place, place.name, None, 0) if name.name == place.name]
        return drawn | {"name": _name(entry[0] if entry else Name(place.name, 0, 0, {}), years), "note": AUTOMATIC}
    return drawn


def hits(archive: Archive, place: Place, limit: int, offset: int) -> Listing[Hit]:
    """The pages that the finder lists."""
    if place.tab == "search":
        since, until = place.since, place.until
        return archive.search(place.words, since=since, until=until, order=place.order, limit=limit, offset=offset)
    if place.tab == "rules":
        return archive.with_rules(limit=limit, offset=offset)
    if place.tab != "calendar":
        return archive.mentions(place.name or "", limit=limit, offset=offset)
    if place.year is None or not place.month:
        return archive.undated(place.year, limit=limit, offset=offset)
    month = f"{place.year:04}-{place.month:02}"
    return archive.search("", since=month, until=month, limit=limit, offset=offset)


def _index(archive: Archive, place: Place, containing: str, limit: int | None, offset: int) -> Listing[Name]:
    index = archive.games if place.tab == "games" else archive.people
    return index(containing, order="name" if place.by_name else "mentions", limit=limit, offset=offset)


def _window(listing: Listing[Hit] | Listing[Name], place: Place) -> Json:
    return {"caption": listing.caption, "total": listing.total, "offset": place.offset, "step": AT_A_TIME[place.tab]}


def _hit(hit: Hit) -> Json:
    notes = ["excerpt" * hit.excerpt, "another spelling" * hit.forgiven]
    return {
        "id": hit.id,
        "heading": hit.heading,
        "tags": list(filter(None, notes)),
        "note": hit.note,
        "snippet": [[run.text, bool(run.marks)] for run in hit.runs()],
    }


def _span(years: Mapping[int | None, int]) -> list[int | None]:
    """The years of a timeline, with the empty ones between them unless they would swamp it."""
    known = [year for year in years if year is not None]
    dense = known and max(known) - min(known) < 60
    return [*(range(min(known), max(known) + 1) if dense else known), *[None] * (None in years)]


def _name(name: Name, years: Mapping[int | None, int]) -> Json:
    return name._asdict() | {"years": [[year, name.years.get(year, 0)] for year in _span(years)]}


def _calendar(archive: Archive, place: Place, years: Mapping[int | None, int]) -> Json:
    drawn: Json = {"years": [[year, years.get(year, 0)] for year in _span(years)], "year": place.year}
    if place.year is None:
        return drawn | {"months": [], "days": None}
    days = archive.calendar(f"{place.year:04}", f"{place.year:04}")
    months = Counter({0: years.get(place.year, 0) - sum(days.values())})
    for day, count in days.items():
        months[day.month] += count
    drawn["months"] = [[number, name, months[number]] for number, name in enumerate(MONTHS, 1)]
    drawn |= {"month": place.month, "undated": months[0], "days": None}
    if place.month:
        first, length = calendar.monthrange(place.year, place.month)
        dates = [datetime.date(place.year, place.month, day) for day in range(1, length + 1)]
        drawn |= {"skip": (first + 1) % 7, "days": [[day.isoformat(), days.get(day, 0)] for day in dates]}
    return drawn
