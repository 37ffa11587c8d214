"""THE WEIRDOS, a game to which Sackson gives one line (11 May 1964). All of it here is our conjecture.

It is the worked example of docs/writing-a-game.md. Read board.py, questions.py and rules.py, in that order.
"""

from sackson.engine import Game
from sackson.games.weirdos import board, questions
from sackson.games.weirdos.bots import greedy
from sackson.games.weirdos.editor import EDITOR
from sackson.games.weirdos.paper import PAPER
from sackson.games.weirdos.picture import picture
from sackson.games.weirdos.rules import Weirdos
from sackson.games.weirdos.telling import tell

GAMES = (
    Game(
        "weirdos",
        title="THE WEIRDOS",
        credit="Our conjecture, from one line of the diary",
        pages=[questions.PAGE],
        passage=questions.PAGE.quote("THE WEIRDOS"),
        questions=questions.QUESTIONS,
        numbers=questions.NUMBERS,
        state=Weirdos,
        seats=board.NAMES,
        picture=picture,
        paper=PAPER,
        tell=tell,
        bots={"greedy": greedy},
        editor=EDITOR,
        passes={board.PASS: "Pass"},
        strides=("roll", "move"),
        max_moves=5000,
    ),
)
