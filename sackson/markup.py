"""Building HTML and SVG in which text stays text."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import TypeAlias

__all__: list[str] = []


class Markup(str):
    """A string that is already HTML or SVG. Any other string is escaped when it goes into a tag."""

    __slots__ = ()


Content: TypeAlias = "str | int | Iterable[Content] | None"


def join(content: Content) -> Markup:
    """Nested content as one piece of markup. `None` and `False` stand for nothing."""
    return Markup(_joined(content))


def _joined(content: Content) -> str:
    if type(content) is tuple:  # first, since every tag has one
        return "".join(map(_joined, content)) if content else ""
    if isinstance(content, Markup):
        return content
    if content is None or content is False:
        return ""
    if isinstance(content, (str, int)):
        return escape(str(content))
    return "".join(map(_joined, content))


def tag(name: str, /, *content: Content, **attributes: str | float | None) -> Markup:
    """An element. `stroke_width` is written `stroke-width`, `class_` is `class`, and `None` is left out."""
    written = "".join(map(_attribute, attributes, attributes.values()))
    return Markup(f"<{name}{written}>{_joined(content)}</{name}>")


@lru_cache(maxsize=4096, typed=True)  # a picture has the same few again and again
def _attribute(key: str, value: str | float | None) -> str:
    if value is None:
        return ""
    text = escape(value) if isinstance(value, str) else round(value, 2) + 0  # so that -0.0 is written as its equal is
    return f' {key.rstrip("_").replace("_", "-")}="{text}"'
