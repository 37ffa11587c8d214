"""Sid Sackson's game diaries as an archive that can be played."""

from typing import TYPE_CHECKING

from sackson import lab, paper
from sackson.engine import Code, Game, IllegalMove, Match, ReadingError
from sackson.engine import links as _links
from sackson.engine import record as _record
from sackson.files import PathLike
from sackson.games import game, game_names, register
from sackson.lab import play_out, simulate, witness

if TYPE_CHECKING:
    from sackson.archive import Archive
    from sackson.explorer.actions import Seats
    from sackson.explorer.gallery import Gallery
    from sackson.hosts.archive_widget import Browser
    from sackson.hosts.lesson_widget import Lesson
    from sackson.hosts.widget import Explorer

__all__ = [
    "Code",
    "Game",
    "IllegalMove",
    "Match",
    "ReadingError",
    "browse",
    "explore",
    "gallery",
    "game",
    "game_names",
    "lab",
    "lesson",
    "load",
    "paper",
    "play_out",
    "register",
    "simulate",
    "witness",
]


def load(path: PathLike, *, trust: bool = False) -> Match:
    """A saved match, or the match in a link, which is read without being visited.

    One that holds a reader's code is refused, and none of it runs, unless you trust it.
    """
    if isinstance(path, str) and _links.is_one(path):
        return _links.read(path, game, trust=trust)[0]
    return _record.load(path, game, trust=trust)


def explore(subject: Game | Match | str, *, seats: "Seats | None" = None, move: int | None = None) -> "Explorer":
    """The widget that sets a game, or a match of one, beside its page.

    `seats` gives "person", a bot's name or a bot for each seat, and `move` is the move of the match to open on.
    """
    from sackson.hosts.widget import Explorer

    return Explorer(subject, seats=seats, move=move)


def browse(archive: "Archive | PathLike | None" = None) -> "Browser":
    """The widget that reads and searches an archive, given as itself or its folder. With none, the pages that ship."""
    from sackson.hosts.archive_widget import Browser

    return Browser(archive)


def lesson(number: int) -> "Lesson":
    """The widget for one of the lessons, with its exercises."""
    from sackson.hosts.lesson_widget import Lesson

    return Lesson(number)


def gallery() -> "Gallery":
    """Every game with a picture, as a notebook's output. Each leads to its essay."""
    from sackson.explorer.gallery import Gallery

    return Gallery()
