"""VEROQ for four hands, played with the High Deck (10 September 1970)."""

from sackson.engine import Game
from sackson.games.veroq import questions
from sackson.games.veroq.bots import greedy
from sackson.games.veroq.deck import SEATS
from sackson.games.veroq.editor import EDITOR
from sackson.games.veroq.key import KEY
from sackson.games.veroq.paper import PAPER
from sackson.games.veroq.picture import picture
from sackson.games.veroq.rules import Veroq
from sackson.games.veroq.telling import tell

GAMES = (
    Game(
        "veroq",
        title="VEROQ",
        credit="Arthur and Wald Amberstone’s game",
        pages=[questions.PAGE],
        passage=questions.quote("Wald and Arthur showed us"),
        questions=questions.QUESTIONS,
        numbers=questions.NUMBERS,
        state=Veroq,
        seats=SEATS,
        sides=[(0, 2), (1, 3)],
        picture=picture,
        paper=PAPER,
        tell=tell,
        bots={"greedy": greedy},
        editor=EDITOR,
        key=KEY,
        strides=("card", "trick"),
    ),
)
