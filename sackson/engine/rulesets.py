"""Rulesets: a name for some changes to a game's default rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sackson.diary import Quote

MAX_TITLE = 60


class Ruleset(NamedTuple):
    """A variation that a page records. `rules` is for `with_rules`, and `note` says what we had to supply."""

    name: str
    title: str
    rules: Mapping[str, Any]
    quote: Quote | None = None
    note: str = ""
