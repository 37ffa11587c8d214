"""CONSTELLATION, and Sackson's partnership version of it (10 September 1970)."""

from sackson.engine import Game
from sackson.games.constellation import questions
from sackson.games.constellation.claims import CLAIMS
from sackson.games.constellation.paper import PAPER
from sackson.games.constellation.partners import Partners
from sackson.games.constellation.picture import EDITOR, picture
from sackson.games.constellation.rules import Constellation
from sackson.games.constellation.telling import tell


def _seats(players: int) -> tuple[str, ...]:
    return ("South", "North") if players == 2 else ("South", "West", "North", "East")


GAMES = (
    Game(
        "constellation",
        title="CONSTELLATION",
        credit="Claude Soucie’s game",
        pages=[questions.PAGE],
        passage=questions.quote("Claude had a game"),
        questions=[*questions.SHARED, questions.start],
        numbers=questions.NUMBERS,
        claims=CLAIMS,
        state=Constellation,
        seats=_seats,
        picture=picture,
        paper=PAPER,
        tell=tell,
        editor=EDITOR,
        passes={"end": "End turn"},
        strides=("take", "turn"),
        max_moves=80_000,
    ),
    Game(
        "constellation_partners",
        title="CONSTELLATION for partners",
        credit="Sackson’s version of Claude Soucie’s game",
        pages=[questions.PAGE],
        passage=questions.quote("I came up with a partnership version"),
        questions=[questions.half, questions.empty_half, *questions.SHARED, questions.quadrants],
        numbers=questions.PARTNERS_NUMBERS,
        state=Partners,
        seats=_seats(4),
        sides=[(0, 2), (1, 3)],
        picture=picture,
        paper=PAPER,
        tell=tell,
        editor=EDITOR,
        passes={"end": "End turn"},
        strides=("take", "turn"),
    ),
)
