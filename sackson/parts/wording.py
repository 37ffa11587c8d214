"""Filling in a sentence.

`{cards}` gives "a, b and c", `{n:card}` "2 cards", `{who:seat}` a seat's name, and `{n:is/are}` the verb that agrees.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any

from sackson.engine.errors import tidy
from sackson.engine.telling import count, series


class _Nothing(Exception):
    """A field is None or empty, so there is nothing to say."""


class _Wording(Formatter):
    def __init__(self, names: Sequence[str], spoken: Callable[[Any], str]) -> None:
        self.names, self.spoken = names, spoken

    def format_field(self, value: Any, spec: str) -> str:
        several = isinstance(value, list | tuple | set | frozenset | dict)
        if spec and spec != "seat" and value is not None:
            many = len(value) if several else value
            one, slash, more = spec.partition("/")
            return (one if many == 1 else more) if slash else count(many, spec)
        if value is None or value == "" or (several and not value):
            raise _Nothing
        if several:
            items = sorted(value) if isinstance(value, set | frozenset) else value
            return series("?" if item is None else self.format_field(item, spec) for item in items)
        return self.names[value] if spec else str(tidy(value)) if isinstance(value, float) else self.spoken(value)


def filled(template: str, fields: Mapping[str, Any], names: Sequence[str], spoken: Callable[[Any], str] = str) -> str:
    """The sentence, or "" if a field that it needs is None or empty."""
    try:
        return _Wording(names, spoken).vformat(template, (), fields)
    except _Nothing:
        return ""


def fields_of(template: str) -> list[str]:
    return [re.split(r"[.\[]", field)[0] for _, field, _, _ in Formatter().parse(template) if field is not None]


def sentence(template: str, view: Mapping[str, Any], **fields: Any) -> str:
    """For a game's own `tell`: a template like that of `says`, filled from a view and from these fields."""
    return filled(template, {**view, **fields}, view["names"])
