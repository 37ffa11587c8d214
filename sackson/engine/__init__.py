"""What a game is made of. The engine knows no game; docs/writing-a-game.md shows how to write one."""

from sackson.engine import answers, paper, svg
from sackson.engine.claims import Check, Claim, Measure
from sackson.engine.errors import IllegalMove, ReadingError
from sackson.engine.game import Game, Key, SetupEditor
from sackson.engine.match import Match
from sackson.engine.questions import Clause, Number, Question, Reading
from sackson.engine.rules import Rules
from sackson.engine.rulesets import Ruleset
from sackson.engine.source import Code
from sackson.engine.state import State, View
from sackson.engine.telling import Said, Step

__all__ = [
    "Check",
    "Claim",
    "Clause",
    "Code",
    "Game",
    "IllegalMove",
    "Key",
    "Match",
    "Measure",
    "Number",
    "Question",
    "Reading",
    "ReadingError",
    "Rules",
    "Ruleset",
    "Said",
    "SetupEditor",
    "State",
    "Step",
    "View",
    "answers",
    "paper",
    "svg",
]
