"""The rule that an illegal move breaks, worked out from what the mover can see."""

from typing import Any

from sackson.games.outer_limits.cards import CARD_AND_AREA, END, SCREEN, WILD, called


def why_not(table: Any, move: str) -> str:
    if move not in (*CARD_AND_AREA, WILD, END):
        return "A move is “end”, “wild”, or a card and an area from 1 to 4, like “screen@2” or “m5@2”."
    (card, area), legal = CARD_AND_AREA.get(move, (move, 0)), list(table.legal_moves())
    has_screen, begun = table.screens[area - 1], table.built[area - 1]
    nowhere = "" if any(other.startswith(card) for other in legal) else " No other area can take it now."
    lies = ": it lies in another area" * any(card in other for other in table.built)
    reasons = [
        (card != END and card not in table.hands[table.to_move], f"He holds no {called(card)} card."),
        (card == SCREEN and has_screen, f"Area {area} has a screen already."),
        (card == SCREEN and table.waits[area - 1], f"Area {area} does not count as empty yet (refill)."),
        (card == SCREEN, "He may play no more screens in this turn (screens_per_turn)."),
        (SCREEN in legal[0], "A space is empty, so the screen must be played first (screens_per_turn)."),
        (legal == [WILD], "He must throw off a wild card first (wilds)."),
        (card == WILD, "He cannot throw off a wild card now (wilds)."),
        (card == END, "He is able to play a monster card, so he must (monsters)."),
        (not has_screen, f"A monster card goes under a screen, and area {area} has none.{nowhere}"),
        (
            begun and card not in begun,
            f"The cards in area {area} must all belong to {called(min(begun or [card]))}.{nowhere}",
        ),
        (area not in table.open, f"An area takes one monster card in a turn, and area {area} has had one.{nowhere}"),
        (True, f"{called(card)} may not be begun in area {area}{lies} (first_monster).{nowhere}"),
    ]
    return next(reason for holds, reason in reasons if holds)
