"""Refusing a mistake in a lesson as it is written, with the line of the teacher's file."""

import inspect
import re
from collections.abc import Iterator
from contextlib import contextmanager
from types import UnionType
from typing import Any

from sackson.editions import blame
from sackson.engine import Game
from sackson.engine.errors import Mistake, Place, brief, sentence

_NAME = re.compile(r"\w[\w -]{0,59}")


def here() -> Place:
    """The line outside this package that is being run."""
    frame = inspect.currentframe()
    while frame and frame.f_back:
        module = frame.f_globals.get("__name__", "")
        if not module.startswith(f"{__package__}.") and module not in ("dataclasses", "contextlib"):
            break
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno) if frame else Place("", 0)


def require(condition: object, cause: str, place: Place | None = None) -> None:
    if not condition:
        raise Mistake(place or here(), cause)


@contextmanager
def blamed(lead: str = "") -> Iterator[None]:
    """What a check of ours refuses in this block is a mistake of the line that is being run."""
    try:
        yield
    except Mistake:
        raise
    except ValueError as error:
        if blame.frames(error):
            raise
        raise Mistake(here(), lead + sentence(error)) from None


def require_name(name: object, of: str) -> None:
    cause = f'{of} begins with a short name, like "first_guess", and not {brief(name)}.'
    require(isinstance(name, str) and _NAME.fullmatch(name), cause)


def require_text(**texts: object) -> None:
    for what, text in texts.items():
        require(isinstance(text, str), f"The {what} must be text in quotation marks, not {brief(text)}.")


def require_game(game: object) -> None:
    how = f"sackson.edition(__file__).game({game if isinstance(game, str) else 'name'!r})"
    require(isinstance(game, Game), f"{brief(game)} is not a game. Get one with {how}.")


def require_list(what: str, items: Any, kind: type | UnionType, kinds: str) -> None:
    require(isinstance(items, list | tuple), f"The {what} must be a list in square brackets, not {brief(items)}.")
    for item in items:
        require(isinstance(item, kind), f"The {what} must be {kinds}, and {brief(item)} is not one.")
