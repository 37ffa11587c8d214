"""The key to a deck with faces of its own: one of each kind, drawn large, with its name and how many there are."""

from collections import Counter

from sackson.engine import Game, Key, svg
from sackson.engine.telling import series
from sackson.parts.art.boards import WIDTH
from sackson.parts.art.layout import Block, down, words, wrapped
from sackson.parts.blueprint import Blueprint, blueprint

MOST_KINDS = 20


def key(plan: Blueprint) -> Key | None:
    for deck in plan.decks:
        if deck.key or (deck.has_own_faces and len(deck.named) <= MOST_KINDS):
            return deck.key or Key(f"Key to the {deck.noun}s", _picture)
    return None


def _picture(game: Game) -> str:
    plan = blueprint(game.state)
    deck = next(deck for deck in plan.decks if deck.has_own_faces).under(plan.values(game.rulings))
    kinds, scale = Counter(deck.cards), 76 / max(deck.size[0], deck.size[1] * 0.7)
    shown = [
        down(
            [
                Block(deck.size[0] * scale, deck.size[1] * scale, svg.moved(0, 0, deck.face(card), scale=scale)),
                words(f"{many} × {card}", 14),
            ],
            2,
        )
        for card, many in kinds.items()
    ]
    whole = down([wrapped(shown, WIDTH - 12, 8), words(deck.note, 13, svg.FAINT, italic=True, most=WIDTH - 20)], 8)
    label = f"{series(f'{many} of {deck.spoken(card)}' for card, many in kinds.items())}."
    return svg.picture(WIDTH, whole.height + 24, label, whole.at((WIDTH - whole.width) / 2, 12))
