"""OUTER LIMITS, a Milton Bradley game that Sackson saw in a shop (11 May 1964)."""

from sackson.engine import Game
from sackson.games.outer_limits import questions
from sackson.games.outer_limits.bots import greedy
from sackson.games.outer_limits.claims import CLAIMS
from sackson.games.outer_limits.editor import EDITOR
from sackson.games.outer_limits.key import KEY
from sackson.games.outer_limits.paper import PAPER
from sackson.games.outer_limits.picture import picture
from sackson.games.outer_limits.rules import OuterLimits
from sackson.games.outer_limits.telling import tell


def _seats(players: int) -> tuple[str, ...]:
    return ("South", "North") if players == 2 else ("South", "West", "North", "East")


GAMES = (
    Game(
        "outer_limits",
        title="OUTER LIMITS",
        credit="A Milton Bradley game, as Sackson noted it",
        pages=[questions.PAGE],
        passage=questions.quote("OUTER LIMITS (MB)"),
        questions=questions.QUESTIONS,
        numbers=questions.NUMBERS,
        claims=CLAIMS,
        state=OuterLimits,
        seats=_seats,
        picture=picture,
        paper=PAPER,
        tell=tell,
        bots={"greedy": greedy},
        editor=EDITOR,
        key=KEY,
        passes={"end": "End turn"},
        strides=("card", "turn"),
    ),
)
