"""The frame of a web page: header, navigation and footer. The static site and the app both stand in it.

`page` gives a whole document. frame.css lists the classes for prose and cards.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sackson.editions import Edition
from sackson.markup import Content, Markup, join, tag
from sackson.screens import front_end

ICON = "data:image/svg+xml," + quote(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#f6efdf"/>'
    '<circle cx="5" cy="5" r="2.6" fill="#a5352a"/><circle cx="11" cy="11" r="2.6" fill="#29241c"/></svg>'
)


class Link(NamedTuple):
    label: str
    address: str


@cache
def _stylesheet() -> str:
    return front_end.theme() + Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def pages_label(edition: Edition) -> str:
    """What a menu calls an edition's pages."""
    return "The diary" if edition.pages and all(each.is_from_the_diary for each in edition.pages) else "The pages"


def _header(edition: Edition, links: Iterable[Link], home: str, current: str | None) -> Markup:
    items = [tag("a", label, href=to, aria_current="page" if label == current else None) for label, to in links]
    name = tag("a", edition.title, " ", tag("small", "an archive that can be played"), href=home, class_="fr-name")
    return tag("header", name, tag("nav", items, aria_label="Site") if items else None, class_="fr-header")


def _footer(edition: Edition, more: Content) -> Markup:
    several = len(edition.imprints) > 1
    lines = [tag("p", several and tag("b", f"{each.title}: "), str(each)) for each in edition.imprints]
    return tag("footer", lines, more and tag("p", more), class_="fr-footer")


def page(
    edition: Edition,
    title: str | None,
    content: Content,
    *,
    links: Iterable[Link],
    home: str,
    current: str | None = None,
    head: Content = None,
    foot: Content = None,
) -> Markup:
    """A whole document, which asks for no other file unless `head` does. `content` should begin with an `h1`.

    `current` is the label of the link that this page belongs under.
    """
    heading = [
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", f"{title} · {edition.title}" if title else edition.title),
        void("link", rel="icon", href=ICON),
        tag("style", Markup(_stylesheet())),
        head,
    ]
    body = [
        tag("a", "Skip to the content", href="#content", class_="fr-skip", onclick=_SKIP),
        _header(edition, links, home, current),
        tag("main", content, id="content", tabindex=-1, class_="fr-main"),
        _footer(edition, foot),
    ]
    document = tag("html", tag("head", heading), tag("body", body, class_="fr-body"), lang="en")
    return join([Markup("<!doctype html>\n"), document, "\n"])


_SKIP = "document.getElementById('content').focus(); return false"  # the address's own # may hold a match


def void(name: str, /, **attributes: str | float | None) -> Markup:
    """An element that has no end tag, such as `link`, `input` or `img`."""
    return Markup(tag(name, **attributes).removesuffix(f"</{name}>"))
