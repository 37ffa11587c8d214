"""Building HTML and SVG in which text stays text."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

__all__: list[str] = []


class Markup(str):
    """A string that is already HTML or SVG. Any other string is escaped when it goes into a tag."""

    __slots__ = ()


Content: TypeAlias = "str | int | Iterable[Content] | None"


def join(content: Content) -> Markup:
    """Nested content as one piece of markup. `None` and `False` stand for nothing."""
    if isinstance(content, Markup):
        return content
    if content is None or content is False:
        return Markup()
    if isinstance(content, str | int):
        return Markup(escape(str(content)))
    return Markup("".join(map(join, content)))


def tag(name: str, /, *content: Content, **attributes: str | float | None) -> Markup:
    """An element. `stroke_width` is written `stroke-width`, `class_` is `class`, and `None` is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else round(value, 2)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{join(content)}</{name}>")
