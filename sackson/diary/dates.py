"""A page's date, from its image title or from the header printed in the diary."""

import re
from datetime import date

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_MONTH = rf"(?P<month>{'|'.join(MONTHS)})"
_DAY = r"(?P<day>\d{1,2})"
_YEAR = r"(?P<year>19[5-9]\d)"
_WEEKDAY = r"[a-z]{3,6}da?y"  # as loosely as it was typed

TITLE = re.compile(rf"{_YEAR}_Sackson_\d{{1,4}}(?:_(?:{_MONTH}[ _]{_DAY}|[a-z]\w{{0,40}}))?", re.IGNORECASE)

_MARGIN = r"(?:\d{1,2}/\d{1,2}\b|-\d+\b|\[[^\]]{0,40}\]|[=,\s]){0,40}+"
_HEADERS = [
    re.compile(_MARGIN + form, re.IGNORECASE)
    for form in (
        rf"{_WEEKDAY},? {_DAY} {_MONTH}\b.{{0,80}}?\b{_YEAR}\b(?! 19\d\d)",
        rf"{_DAY} {_WEEKDAY}[ ,–—-]+{_MONTH},? {_YEAR}\b",
        rf"{_MONTH},? {_YEAR}[ ,–—-]+{_WEEKDAY},? {_DAY}\b",
    )
]


def from_title(title: str | None) -> date | None:
    return _date(TITLE.match(title or ""))


def from_header(reading_text: str) -> date | None:
    return next(filter(None, (_date(header.match(reading_text)) for header in _HEADERS)), None)


def in_words(day: date) -> str:
    """Like "Thursday 10 September 1970", in any locale."""
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def _date(found: re.Match[str] | None) -> date | None:
    if not found or not found["month"]:
        return None
    try:
        return date(int(found["year"]), MONTHS.index(found["month"].title()) + 1, int(found["day"]))
    except ValueError:
        return None
