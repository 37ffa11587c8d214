"""Whether each part of a position holds what it was declared to hold."""

from collections.abc import Iterator
from typing import Any

from sackson.engine.errors import brief
from sackson.parts.decks import Deck
from sackson.parts.zones import Money, OnBoard, Zone


def flaws(table: Any) -> Iterator[str]:
    """Each thing that is wrong, with what to do. Those after the first may only follow from it."""
    for name, part in table._parts.items():
        value = getattr(table, name)
        if part.each and not (type(value) is list and len(value) == table.players):
            yield f"self.{name} is {brief(value)}, and must be a list with an item for each seat."
        elif isinstance(part, Zone):
            yield from _of_a_zone(table, part, value)
        elif isinstance(part, OnBoard):
            yield from _of_a_board(table, part, value)
        elif isinstance(part, Money) and not all(isinstance(purse, int | float) and purse >= 0 for purse in value):
            yield f"self.{name} is {brief(value)}, and a purse is a number from 0 up. For debts, use a Value."


def _of_a_zone(table: Any, zone: Zone, value: Any) -> Iterator[str]:
    for pile in value if zone.several and type(value) is list else [value]:
        if type(pile) is not list:
            what = "places" if zone.board else "pieces"
            yield f"{'A pile of ' * zone.several}self.{zone.name} is {brief(pile)}, and must be a list of {what}."
        elif zone.board:
            yield from _off_the_board(table, zone, pile)
        elif isinstance(zone.of, Deck):
            yield from _not_of_the_deck(table, zone, pile)


def _of_a_board(table: Any, part: OnBoard, men: Any) -> Iterator[str]:
    if type(men) is not dict:
        yield f"self.{part.name} is {brief(men)}, and must be a dict from places to what is on them."
        return
    yield from _off_the_board(table, part, men)
    for place, there in men.items():
        pile = there if part.stacks else (there,)
        if part.stacks and type(there) is not tuple:
            stacking = f"self.{part.name}[place] = (*self.{part.name}.get(place, ()), piece)"
            yield f"The stack on {place} is {brief(there)}, and must be a tuple. Write {stacking}."
        elif part.of:
            yield from _not_of_the_deck(table, part, pile)
        elif not all(type(man) is int and 0 <= man < table.players for man in pile):
            yield (
                f"self.{part.name} has {brief(there)} on {place}, but holds seats’ men, as their numbers. "
                "For other pieces, declare it like OnBoard(board, deck)."
            )


def _off_the_board(table: Any, part: Any, places: Any) -> Iterator[str]:
    board = part.board.under(table._values)
    for place in places:
        if not isinstance(place, str | int | tuple) or place not in board.order:
            yield f"self.{part.name} holds {brief(place)}, which is not a place on the board."


def _not_of_the_deck(table: Any, part: Any, pile: Any) -> Iterator[str]:
    named = part.of.under(table._values).named
    for piece in pile:
        if not isinstance(piece, str) or piece not in named:
            advice = " A Draw from an empty zone gives None, and a zone is empty until it is dealt to." * (
                piece is None
            )
            yield f"self.{part.name} holds {brief(piece)}, which is not a {part.of.noun}.{advice}"
