"""The rule that an illegal move breaks, worked out from what the mover can see."""

from collections.abc import Sequence

from sackson.engine import View
from sackson.games.outer_limits.cards import CARD_AND_AREA, END, SCREEN, WILD, called


def why_not(move: str, view: View, seat: int, legal: Sequence[str]) -> str:
    if move not in (*CARD_AND_AREA, WILD, END):
        return "A move is “end”, “wild”, or a card and an area from 1 to 4, like “screen@2” or “m5@2”."
    card, area = CARD_AND_AREA.get(move, (move, 0))
    if card != END and card not in view["hands"][seat]:
        return f"He holds no {called(card)} card."
    if card == SCREEN:
        return _no_screen(area, view)
    if legal[0].startswith(SCREEN):
        return "He holds a screen and a space is empty, so the screen must be played first (screens_per_turn)."
    if list(legal) == [WILD]:
        return "He must throw off a wild card first (wilds)."
    if card == WILD:
        return "He cannot throw off a wild card now (wilds)."
    if card == END:
        return "He is able to play a monster card, so he must (monsters)."
    nowhere = "" if any(other.startswith(card) for other in legal) else " No other area can take it now."
    return _no_monster(card, area, view) + nowhere


def _no_screen(number: int, view: View) -> str:
    area = view["areas"][number - 1]
    if area["screen"]:
        return f"Area {number} has a screen already."
    if area["waits"]:
        return f"Area {number} has just been cleared, and does not count as empty yet (refill)."
    return "He may play no more screens in this turn (screens_per_turn)."


def _no_monster(monster: str, number: int, view: View) -> str:
    area = view["areas"][number - 1]
    if not area["screen"]:
        return f"A monster card goes under a screen, and area {number} has none."
    if area["cards"] and monster not in area["cards"]:
        return f"The cards in area {number} must all belong to {called(area['cards'][0])}."
    if number in view["cleared"] or f"{monster}@{number}" in view["played"]:
        return f"An area takes one monster card in a turn, and area {number} has had one."
    lies = ": it lies in another area" if any(monster in other["cards"] for other in view["areas"]) else ""
    return f"{called(monster)} may not be begun in area {number}{lies} (first_monster)."
