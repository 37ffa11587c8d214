"""Every game with a picture, for a start page in any host."""

from collections.abc import Callable, Iterable
from random import Random

from sackson import games
from sackson.diary.pages import Mention
from sackson.engine import Game, Match, record, svg
from sackson.files import shipped
from sackson.markup import Markup, tag

_CARD = "display: inline-block; vertical-align: top; width: 240px; max-width: 100%; margin: 0 20px 20px 0"
_PICTURE = "height: 250px; object-fit: contain; max-width: 100%"  # JupyterLab overrules the height attribute


def essay(game: Game) -> str | None:
    """The name of the notebook about a game, if we ship one. A version of a game shares its essay."""
    words = game.name.split("_")
    names = ("-".join(words[:length]) + ".ipynb" for length in range(len(words), 0, -1))
    return next((name for name in names if (shipped("notebooks") / name).is_file()), None)


def stored_match(game: Game) -> Match | None:
    """The match that its essay opens on."""
    path = shipped("notebooks") / "matches" / f"{game.name.replace('_', '-')}.json"
    return record.load(path, games.game) if path.is_file() else None


def portrait(game: Game) -> str:
    """A position from the middle of a first round."""
    match = stored_match(game)
    if match is None:
        match, rng = game.start(1), Random(1)
        while match.ending is None and len(match.moves) < 60:
            match.play(rng.choice(match.legal_moves()))
    middle = match.after(len(match.moves) // (2 * max(len(match.setups), 1)) + 1 if match.moves else 0)
    return game.picture(game.view(middle._state, range(game.players)))


def named_only(shown: Iterable[Game]) -> list[Mention]:
    """The games that the pages name without giving their rules."""
    return list(dict.fromkeys(m for game in shown for page in game.pages for m in page.mentions if m.about))


class Gallery:
    """`link(game)` gives the address that a game's card leads to."""

    def __init__(self, link: Callable[[Game], str | None] = essay) -> None:
        self._games = sorted(map(games.game, games.game_names()), key=_when)
        self._link = link

    def __repr__(self) -> str:
        return "\n".join(f"{game.title}: {game.credit}. {_heading(game)}" for game in self._games)

    def _repr_html_(self) -> Markup:
        return tag("div", map(self._card, self._games), class_="sk-gallery")

    def _card(self, game: Game) -> Markup:
        picture = svg.image(portrait(game), "", width=240, height=250, style=_PICTURE)
        title = tag("a", picture, Markup("<br>"), tag("b", game.title), href=self._link(game))
        return tag("div", title, tag("div", f"{game.credit}."), tag("small", _heading(game)), style=_CARD)


def _when(game: Game) -> str:
    return str(game.pages[0].date) if game.pages else "undated"


def _heading(game: Game) -> str:
    return game.pages[0].heading if game.pages else ""
