"""Checksums of all that a release promises of a match. The release itself wrote tests/data/released-play.json."""

import json
from random import Random
from zlib import crc32

import sackson
from sackson.engine.story import Story
from support.playing import at_random

MOVES = 300


def fingerprint(game, seed, keys, other):
    """`keys` are those of the game's views, and `other` is a change of rules under which to replay the match."""
    match = at_random(game.start(seed), Random(seed), MOVES)
    story = Story(match)
    views = [story.view(at, [at % game.players][: at % 5]) for at in range(len(story.frames))]
    legal = [list(f.state.legal_moves()) for f in story.frames if not f.state.chance and not f.state.ending]
    study = sackson.simulate(game, 3, seed=seed, progress=False)
    greedy = match.after(0)
    while greedy.ending is None and len(greedy.moves) < 30:
        greedy.play(sackson.lab.bots.choose(greedy, "greedy"))
    return {
        "deals": _checksum({kind: outcomes[:20] for kind, outcomes in match.chance.items()}),
        "legal": _checksum(legal),
        "views": _checksum([{key: view[key] for key in keys} for view in views]),
        "all_moves": _checksum(list(game.state.all_moves(game.rulings))),
        "result": [match.scores, match.winners, match.ending],
        "parts_at": match.under(game.with_rules(**other)).diverges_at,
        "study": f"{study.moves} moves, {study['turns'].value:.6g} turns, a margin of {study['margin'].value:.6g}",
        "greedy": _checksum(greedy.moves),
    }


def _checksum(data):
    return crc32(json.dumps(data, sort_keys=True).encode())
