"""Find a short match on which two readings of a question part."""

import json
from argparse import ArgumentParser, Namespace

from sackson import lab
from sackson.commands import _lab
from sackson.engine import Match
from sackson.engine.game import describe
from sackson.engine.match import Witness
from sackson.engine.story import Story
from sackson.engine.telling import written


def add_arguments(parser: ArgumentParser) -> None:
    _lab.add_game(parser)
    parser.add_argument("question", metavar="QUESTION")
    parser.add_argument("--readings", nargs=2, metavar=("A", "B"), help="by default the one in force, and any other")
    parser.add_argument("--save", metavar="FILE", help="save the match")


@_lab.naming_the_line()
def run(options: Namespace) -> int:
    readings = options.readings and [_lab.value(reading) for reading in options.readings]
    kind, text, match = lab.where(_lab.game(options), options.question, readings, seed=options.seed)
    outcomes = _outcomes(match, options.question) if kind == "witness" and isinstance(match, Witness) else {}
    if options.json:
        played = {"seed": match.seed, "setups": match.setups, "moves": match.moves} if match else None
        print(json.dumps({"kind": kind, "text": text, "match": played, "outcomes": outcomes}, indent=1))
    else:
        print(text)
        if match and match.moves and outcomes:
            print("Moves:", written(match.moves))
        for rule, outcome in outcomes.items():
            print(f"{rule}: {outcome}")
    if options.save:
        if match is None:
            raise ValueError(f"{options.save}: there is no match to save")
        match.save(options.save)
    return 0


def _outcomes(match: Witness, question: str) -> dict[str, str]:
    replay = match.under(match.other)
    one, other = (describe({question: game.rules.get(question)}) for game in (match.game, match.other))
    return {one: _last_step(match), other + "′" * (one == other): replay.refusal or _last_step(replay)}


def _last_step(match: Match) -> str:
    story, everyone = Story(match), range(match.game.players)
    frames = range(story.first_frame(len(match.moves)), len(story.frames))
    return " ".join([*(said.text for frame in frames for said in story.told(frame, everyone)), repr(match)])
