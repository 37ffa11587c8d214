"""Sid Sackson's game diaries as an archive that can be played."""

from typing import TYPE_CHECKING

from sackson import editions as _editions
from sackson import lab, paper
from sackson.editions import Edition
from sackson.engine import Code, Game, IllegalMove, Match, ReadingError
from sackson.files import PathLike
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
    "edition",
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


def edition(folder: PathLike | None = None) -> Edition:
    """The edition in a folder, or the one that a file belongs to, as it is now. With no folder, the one that ships.

    Opening an edition runs its code.
    """
    return _editions.opened(folder)


def game_names() -> list[str]:
    """The names that `game` accepts."""
    return edition().game_names()


def game(name: str) -> Game:
    """A game that ships or has been registered, with its default readings."""
    return edition().game(name)


def register(new: Game) -> Game:
    """Make a game of your own known by its name, so that its saved matches load. It replaces an earlier one."""
    return edition().register(new)


def load(path: PathLike, *, trust: bool = False) -> Match:
    """A saved match, or the match in a link, which is read without being visited.

    One that holds a reader's code is refused, and none of it runs, unless you trust it.
    """
    return edition().load(path, trust=trust)


def explore(subject: Game | Match | str, *, seats: "Seats | None" = None, move: int | None = None) -> "Explorer":
    """The widget that sets a game, or a match of one, beside its page.

    `seats` gives "person", a bot's name or a bot for each seat, and `move` is the move of the match to open on.
    """
    from sackson.hosts.widget import Explorer

    return Explorer(subject, seats=seats, move=move)


def browse(archive: "Archive | PathLike | None" = None, *, edition: Edition | PathLike | None = None) -> "Browser":
    """The widget that reads and searches an archive, given as itself or its folder. With none, the edition's pages."""
    from sackson.hosts.archive_widget import Browser

    return Browser(archive, edition=edition)


def lesson(number: int, edition: Edition | PathLike | None = None) -> "Lesson":
    """The widget for one of an edition's lessons, with its exercises."""
    from sackson.hosts.lesson_widget import Lesson

    return Lesson(number, edition)


def gallery(edition: Edition | PathLike | None = None) -> "Gallery":
    """Every game of an edition with a picture, as a notebook's output. Each leads to its essay."""
    from sackson.explorer.gallery import Gallery

    return Gallery(_editions.opened(edition))
