"""A match of each game as text, so that a change of its rules, views or telling shows as a diff."""

import json
from random import Random

from sackson.engine.story import Story
from support import DATA
from support.playing import at_random

FOLDER = DATA / "playthroughs"
STEPS = 36  # that are written out in full


def playthrough(game):
    """The opening of one match under the default readings, and of one under the last reading of each question."""
    others = {name: [*question.readings][-1] for name, question in game.questions.items()}
    return "\n".join(_lines(game, "The default readings") + _lines(game.with_rules(**others), "The last readings"))


def _lines(game, title):
    match = at_random(game.start(1), Random(1))
    story, seen, lines = Story(match), {}, [f"# {title}", f"set-up: {json.dumps(match.setups[:1])}"]
    for index, frame in enumerate(story.frames[:STEPS]):
        lines.append(f"\n{frame.moves}. {frame.move or frame.chance}")
        lines += [f"  told: {said.text} [{said.quote or ''}]" for said in story.told(index, [0])]
        view = story.view(index, [0])
        lines += [f"  {key}: {json.dumps(view[key])}" for key in sorted(view) if view[key] != seen.get(key, ...)]
        if not frame.state.chance and not frame.state.ending:
            lines.append(f"  legal: {' '.join(frame.state.legal_moves())}")
        seen = view
    return [*lines, f"\nIn the end: {match!r}\n"]
