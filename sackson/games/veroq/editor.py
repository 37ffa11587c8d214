"""Changing a deal by clicking: a card changes places with another, or is given to another hand."""

from collections.abc import Iterator

from sackson.engine import Game, SetupEditor, svg
from sackson.engine.errors import brief
from sackson.engine.telling import count
from sackson.games.veroq import deck, faces
from sackson.games.veroq.deck import DECK, HAND, SEATS, SIDES
from sackson.games.veroq.faces import PITCH, SIDE_COLOURS
from sackson.markup import Content

ROLES = ("dealer", "leads", "dummy", "")  # an edited set-up is played as the first deal
HEAD, ROW, GAP = 32, 59, 14

Hands = list[list[str]]


def _picture(game: Game, hands: Hands) -> str:
    drawn, y = [], GAP
    for seat, hand in enumerate(hands):
        drawn.append(svg.group(f"hand-{seat}", _hand(game, seat, hand, y)))
        y += HEAD + ROW * max(1, -(-len(hand) // HAND)) + GAP
    sizes = ", ".join(f"{name} {len(hand)}" for name, hand in zip(SEATS, hands, strict=True))
    return svg.picture(440, y, f"The deal. Cards held: {sizes}.", drawn)


def _hand(game: Game, seat: int, hand: list[str], top: float) -> Iterator[Content]:
    name, held, plate = SEATS[seat], count(len(hand), "card"), (14, top, 412, 26)
    title = " · ".join(filter(None, [f"{name} ({SIDES[seat % 2]})", ROLES[seat]]))
    even = len(hand) == HAND
    yield svg.target(
        f"{{pick}}@{name}",
        f"Give the chosen card to {name}, who has {held}",
        plate,
        svg.rect(plate, "#efe6cf", rx=4, stroke=svg.RULE),
        svg.text(24, top + 13, title, 14, SIDE_COLOURS[seat % 2], "start"),
        svg.text(416, top + 13, held if even else f"{held}, not {HAND}", 13, svg.FAINT if even else svg.RED, "end"),
        name=name,
    )
    for index, card in enumerate(faces.arranged(hand, game.rulings.table(deck.ranked))):
        x, y = 14 + index % HAND * PITCH, top + HEAD + index // HAND * ROW
        label = f"{name}: {faces.described(card)}"
        yield svg.target(f"{{pick}}@{card.name}", label, faces.box(x, y), faces.face(card, x, y), picks=card.name)


def _change(game: Game, hands: Hands, change: str) -> Hands:
    card, _, to = change.partition("@")
    if card not in DECK or to not in (*DECK, *SEATS):
        raise ValueError(f"{brief(change)} is not a change. Choose a card, then another card or a hand’s name.")
    holders = {name: seat for seat, hand in enumerate(hands) for name in hand}
    holders |= {card: SEATS.index(to)} if to in SEATS else {card: holders[to], to: holders[card]}
    return [[name for name in DECK if holders[name] == seat] for seat in range(len(SEATS))]


EDITOR = SetupEditor(
    "Click a card, then another to exchange the two, or a hand’s name to give it to that hand.", _picture, _change
)
