"""CONCENSUS (6 November 1965)."""

from sackson.engine import Game
from sackson.games.concensus import bots, card_questions, questions
from sackson.games.concensus.claims import CLAIMS
from sackson.games.concensus.editor import EDITOR
from sackson.games.concensus.key import KEY
from sackson.games.concensus.paper import PAPER
from sackson.games.concensus.picture import picture
from sackson.games.concensus.rules import Concensus
from sackson.games.concensus.telling import tell

GAMES = (
    Game(
        "concensus",
        title="CONCENSUS",
        credit="Sackson’s own game",
        pages=[questions.PAGE],
        passage=questions.quote("Worked all day on layout"),
        questions=[
            card_questions.who_spills,
            card_questions.spill_on,
            card_questions.etc,
            card_questions.later_entries,
            questions.voting,
            questions.step_back,
            card_questions.card_edges,
            card_questions.early_cover,
            questions.start_entered,
            card_questions.lines,
            questions.squares,
            questions.run_on,
        ],
        numbers=questions.NUMBERS,
        claims=CLAIMS,
        state=Concensus,
        seats=("Marilyn", "Dave", "Dale", "Dane", "BB", "Sackson"),  # the page names them; the seating is ours
        picture=picture,
        paper=PAPER,
        tell=tell,
        bots={"greedy": bots.greedy, "blocker": bots.blocker},
        editor=EDITOR,
        key=KEY,
        strides=("vote", "move of the marker"),
        long_stride=True,
    ),
)
