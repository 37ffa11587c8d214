"""A seat's view as a fixed number of floats. The encoder sees nothing but the view, so it cannot give a secret away."""

import json
from array import array
from collections.abc import Iterator
from itertools import accumulate, count
from math import prod
from random import Random
from typing import Any
from weakref import WeakKeyDictionary
from zlib import crc32

from sackson.engine import Game, View
from sackson.engine.state import ENDINGS, Planes
from sackson.lab.adapters.outlines import Outline

VIEWS, MOVES = 1500, 400  # an outline is learned from so many views at least, and so many at most from one match
SPARE = 32  # places, shared by a checksum, for what those views never showed

_encoders: WeakKeyDictionary[Game, "Encoder"] = WeakKeyDictionary()


def encoder(game: Game) -> "Encoder":
    if game not in _encoders:
        _encoders[game] = Encoder(game)
    return _encoders[game]


class Encoder:
    """`shapes` names its blocks, in order, by the keys of the view. They depend on the rules alone."""

    def __init__(self, game: Game) -> None:
        declared, families = game.state._layout(game.rulings)
        known = {
            "names": None,
            **{key: _seats(key, game.players) for key in ("seats", "to_move", "winners")},
            **declared,
        }
        by_word = {word: family for family in (*families, ENDINGS) for word in family}
        self._planes = {key: planes for key, planes in known.items() if planes}
        self._outlines: dict[str, Outline] = {}
        for view in _examples(game):
            for key in (key for key in view if key not in known):
                self._outlines.setdefault(key, Outline(by_word)).learn(view[key])
        self._outlines["ending"].learn(ENDINGS[0])
        self._keys = {*known, *self._outlines}
        self.shapes = {key: shape for key, (shape, _) in self._planes.items()}
        self.shapes |= {key: (outline.settle(),) for key, outline in self._outlines.items()} | {"(spare)": (SPARE,)}
        *starts, self.size = accumulate(map(prod, self.shapes.values()), initial=0)
        self.starts = dict(zip(self.shapes, starts, strict=True))

    def __call__(self, view: View) -> "array[float]":
        out = array("f", bytes(4 * self.size))

        def spare(at: int, value: Any) -> None:
            out[-1 - crc32(json.dumps([at, value]).encode()) % SPARE] += 1

        for key, value in view.items():
            if key in self._planes:
                for index, amount in self._planes[key][1](view):
                    out[self.starts[key] + index] += amount
            elif key in self._outlines:
                self._outlines[key].write(value, out, self.starts[key], spare)
            elif key not in self._keys:
                spare(0, [key, value])
        return out


def _seats(key: str, players: int) -> Planes:
    def marks(view: View) -> Iterator[tuple[int, float]]:
        seats = view[key] if isinstance(view[key], list) else [view[key]]
        return ((seat, 1) for seat in seats if seat is not None)

    return (players,), marks


def _examples(game: Game) -> Iterator[View]:
    """Views, mostly the mover's, in a few matches played at random, which are the same every time."""
    views = 0
    for seed in count():
        match, rng = game.start(seed), Random(seed)
        for _ in range(MOVES):
            if match.to_move is None:
                break
            yield match.view(rng.choice([match.to_move, rng.randrange(game.players)]))
            match.play(rng.choice(match.legal_moves()))
            views += 1
        yield from map(match.view, range(game.players))
        views += game.players
        if views >= VIEWS and seed:
            return
