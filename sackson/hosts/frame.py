"""The frame of a web page: header, navigation and footer. The static site and the app both stand in it.

`page` gives a whole document. A host that builds its own can use `stylesheet`, `header` and `footer`, with the class
`fr-body` on its body and `fr-main` on what goes between them. frame.css lists the classes for prose and cards.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sackson.markup import Content, Markup, join, tag
from sackson.screens import front_end

NAME = "Sid Sackson’s diaries"
RIGHTS = (
    "The transcriptions are the work of The Strong’s volunteers. Sackson’s heirs hold the rights in his papers, "
    "and The Strong’s finding aid asks that they be consulted before games from them are published."
)
LABELS = "The readings, their evidence and the notes on the pages are model-labelled."
ICON = "data:image/svg+xml," + quote(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#f6efdf"/>'
    '<circle cx="5" cy="5" r="2.6" fill="#a5352a"/><circle cx="11" cy="11" r="2.6" fill="#29241c"/></svg>'
)


class Link(NamedTuple):
    label: str
    address: str


@cache
def stylesheet() -> str:
    return front_end.theme() + Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def header(links: Iterable[Link], *, home: str, current: str | None = None) -> Markup:
    """`current` is the label of the link that this page belongs under."""
    items = [tag("a", label, href=to, aria_current="page" if label == current else None) for label, to in links]
    name = tag("a", NAME, tag("small", "an archive that can be played"), href=home, class_="fr-name")
    return tag("header", name, tag("nav", items, aria_label="Site") if items else None, class_="fr-header")


def footer(*more: Content) -> Markup:
    return tag("footer", tag("p", RIGHTS), tag("p", LABELS, " ", more), class_="fr-footer")


def page(
    title: str | None,
    content: Content,
    *,
    links: Iterable[Link],
    home: str,
    current: str | None = None,
    head: Content = None,
    foot: Content = None,
) -> Markup:
    """A whole document, which asks for no other file unless `head` does. `content` should begin with an `h1`."""
    heading = [
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", f"{title} · {NAME}" if title else NAME),
        void("link", rel="icon", href=ICON),
        tag("style", Markup(stylesheet())),
        head,
    ]
    body = [
        tag("a", "Skip to the content", href="#content", class_="fr-skip", onclick=_SKIP),
        header(links, home=home, current=current),
        tag("main", content, id="content", tabindex=-1, class_="fr-main"),
        footer(foot),
    ]
    document = tag("html", tag("head", heading), tag("body", body, class_="fr-body"), lang="en")
    return join([Markup("<!doctype html>\n"), document, "\n"])


_SKIP = "document.getElementById('content').focus(); return false"  # the address's own # may hold a match


def void(name: str, /, **attributes: str | float | None) -> Markup:
    """An element that has no end tag, such as `link`, `input` or `img`."""
    return Markup(tag(name, **attributes).removesuffix(f"</{name}>"))
