"""MediaWiki's XML export: many pages, each with its revisions. It is read a page at a time."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from sackson.diary.pages import Page
from sackson.diary.readers import chrome
from sackson.diary.wikitext import printable
from sackson.files import MAX_BYTES

MAX_REVISIONS = 50  # of one page; the newest are kept

_NAME = re.compile(r"(\d{1,12}):(\d{1,12}):(\d{1,12})", re.ASCII)
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", re.ASCII)


class _Revision(NamedTuple):
    saved: str
    number: int
    user: str
    text: str


class _Metered:
    """Stops the parser before one revision can fill the memory."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self.since = 0

    def read(self, size: int) -> str:
        if self.since > MAX_BYTES:
            raise ValueError(f"one of its pages is larger than the limit of {MAX_BYTES // 10**6} MB")
        size = max(size, self.since // 2)  # expat reads an unclosed tag anew for each piece
        piece = self._text.read(min(size, MAX_BYTES + 1 - self.since))
        self.since += len(piece)
        return piece


def read(text: IO[str]) -> Iterator[Page]:
    source: Any = _Metered(text)
    root: Element | None = None
    revisions: list[_Revision] = []
    try:
        for event, element in iterparse(source, ("start", "end")):
            root = element if root is None else root
            kind = element.tag.rpartition("}")[2] if event == "end" else ""
            if kind == "revision":
                revisions = sorted([*revisions, _revision(element)], key=lambda revision: revision[:2])[-MAX_REVISIONS:]
                element.clear()
                source.since = 0
            elif kind == "page":
                if page := _page(_fields(element), revisions):
                    yield page
                revisions = []
                element.clear()
                root.clear()
                source.since = 0
    except DefusedXmlException:
        raise ValueError("its XML declares entities, which an export never does, and which are not read") from None
    except (ParseError, LookupError) as error:
        raise ValueError(f"its XML is cut off or faulty ({error})") from None


def _fields(element: Element) -> dict[str, str]:
    """The text of each element within, by its name. The first of a name counts."""
    return {inner.tag.rpartition("}")[2]: inner.text or "" for inner in reversed(list(element.iter()))}


def _revision(element: Element) -> _Revision:
    fields = _fields(element)
    saved = _TIME.match(fields.get("timestamp", "").strip())
    number = fields.get("id", "").strip()[:12]
    user = printable(fields.get("username", "").strip())
    return _Revision(saved[0] if saved else "", int(number) if number.isdecimal() else 0, user, fields.get("text", ""))


def _page(fields: dict[str, str], revisions: list[_Revision]) -> Page | None:
    name = fields.get("title", "").strip()
    if fields.get("ns", "0").strip() != "0" or name.startswith("Talk:") or "redirect" in fields or not revisions:
        return None
    ids = _NAME.fullmatch(name)
    address, item = chrome.place([f"{chrome.PORTAL}/scripto/{'/'.join(ids.groups())}"] if ids else [])
    users: dict[str, None] = {}
    pages = []
    for saved, _, user, text in revisions:
        users |= {user: None} if user else {}
        known = {"transcribers": tuple(users), "revised": saved or None, "address": address, "item": item}
        pages.append(Page.from_wikitext([text], chrome.title([name]), **known))
    *earlier, newest = pages
    if not (ids or newest.title or newest.date):  # such as the wiki's main page
        return None
    return replace(newest, earlier=tuple(page for page in earlier if page.verbatim))
