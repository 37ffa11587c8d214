"""Changing a deal by clicking: pick a card, then the hand that is to have it."""

from collections.abc import Iterator

from sackson.engine import Game, SetupEditor, svg
from sackson.engine.errors import brief
from sackson.engine.svg import Box
from sackson.engine.telling import count
from sackson.games.outer_limits import faces
from sackson.games.outer_limits.cards import called, rest_of_deck
from sackson.games.outer_limits.picture import INNER, MARGIN, PANEL, WIDTH
from sackson.markup import Content

ROW = 98
OUT = "out"


def _piles(hands: list[list[str]]) -> dict[str, list[str]]:
    """The hands by the number of their seat, and the cards that stay out."""
    return {str(seat): list(hand) for seat, hand in enumerate(hands)} | {OUT: rest_of_deck(*hands)}


def _picture(game: Game, hands: list[list[str]]) -> str:
    piles = _piles(hands)
    names = [*game.seat_names, "Not dealt"]
    return svg.picture(
        WIDTH,
        ROW * len(piles) + 2,
        "The deal.",
        (_row(key, names[row], piles[key], 6 + ROW * row) for row, key in enumerate(piles)),
    )


def _row(key: str, name: str, cards: list[str], y: float) -> Iterator[Content]:
    def pile(card: str, copies: int, box: Box) -> Content:
        label = f"{name}: {called(card)}, {count(copies, 'card')}"
        return svg.target(None, label, box, faces.face(card, box, copies), picks=f"{key}:{card}")

    bar, held = (MARGIN, y, INNER, 24), count(len(cards), "card")
    yield svg.target(
        f"{{pick}}>{key}",
        f"Move the card here: {name}, {held}",
        bar,
        svg.rect(bar, PANEL, rx=4, stroke=svg.RULE),
        svg.text(MARGIN + 8, y + 12, f"{name}, {held}", 14, anchor="start"),
        svg.text(WIDTH - MARGIN - 8, y + 12, "move a card here", 12.5, svg.FAINT, "end", font_style="italic"),
        name=f"to-{key}",
    )
    yield faces.spread(cards, (MARGIN, y + 32, INNER, 55), pile)


def _move_card(game: Game, hands: list[list[str]], change: str) -> list[list[str]]:
    """A change is like "0:m5>2", for one m5 from seat 0 to seat 2. Either seat can be "out"."""
    piles = _piles(hands)
    source, _, rest = change.partition(":")
    card, _, destination = rest.partition(">")
    if card not in piles.get(source, ()) or destination not in piles:
        raise ValueError(f"{brief(change)} does not move a card that is there. Pick a card, then a name.")
    piles[source].remove(card)
    piles[destination].append(card)
    return [sorted(hand) for key, hand in piles.items() if key != OUT]


EDITOR = SetupEditor("Click a card, then the name of the hand that is to have it.", _picture, _move_card)
