"""Each step of OUTER LIMITS in a sentence, with the words behind it. No sentence depends on a hidden card."""

from collections.abc import Iterator

from sackson.engine import Said, Step, View
from sackson.games.outer_limits import jams
from sackson.games.outer_limits.cards import CARD_AND_AREA, END, NAMES, SCREEN, WILD, called
from sackson.games.outer_limits.rules import OuterLimits
from sackson.parts import count, ordinal, series

cite = OuterLimits.cite
ANY_MONSTER = "The first monster pc. in an area can be any monster"
MUST_BELONG = "After that they must belong to that monster"


def tell(step: Step) -> Iterator[Said]:
    before, after = step.before, step.after
    if step.move is None:
        yield _deal(after)
    elif step.move == END:
        # The same words serve whether he could not play, or would not.
        yield Said(f"{step.mover} {'ends his turn' if before['played'] else 'plays no card'}.", cite("carry_on"))
    elif step.move != WILD:
        card, area = CARD_AND_AREA[step.move]
        yield from _screen(step, area) if card == SCREEN else _piece(step, card, area)
    if thrown := after["thrown"][len(before["thrown"]) :]:
        name = after["names"][thrown[0]]
        wilds = {1: "a wild card", 2: "both wild cards"}.get(len(thrown), "all his wild cards")
        yield Said(f"{name} throws off {wilds}.", cite("wilds"))
    yield from _outcome(before, after)


def _deal(view: View) -> Said:
    held = [cards + view["thrown"].count(seat) for seat, cards in enumerate(view["held"])]
    even, left = len(set(held)) == 1, view["not_dealt"]
    shares = f"Each player is dealt {count(held[0], 'card')}" if even else f"The players are dealt {series(held)} cards"
    rest = f", and {left} {'stays' if left == 1 else 'stay'} out" if left else ""
    return Said(f"{shares}{rest}.", cite("These are dealt out equally" if even and not left else "remainder"))


def _screen(step: Step, area: int) -> Iterator[Said]:
    if any(move.startswith(SCREEN) for move in step.before["played"]):
        yield Said(f"{step.mover} plays another screen, to area {area}.", cite("screens_per_turn"))
    else:
        yield Said(f"{step.mover} plays a screen to area {area}.", cite("put_screen"))
    if area in step.before["cleared"]:
        yield Said("That space was cleared in this very turn.", cite("refill"))


def _piece(step: Step, monster: str, area: int) -> Iterator[Said]:
    laid, name = len(step.before["areas"][area - 1]["cards"]), NAMES[monster]
    if area in step.after["cleared"]:
        yield Said(f"{step.mover} completes {name} in area {area}. It leaves with its screen.", cite("complete"))
    elif laid:
        yield Said(f"{step.mover} adds a {ordinal(laid + 1)} piece to {name} in area {area}.", cite(MUST_BELONG))
    else:
        yield Said(f"{step.mover} begins {called(monster)} in area {area}.", cite(ANY_MONSTER))
        if split := jams.splits(step.after).get(monster):
            yield Said(f"{name} now lies in areas {series(split)}, and can never be completed.", cite("first_monster"))


def _outcome(before: View, after: View) -> Iterator[Said]:
    if after["ending"] == "finished":
        yield Said(f"{after['names'][after['winners'][0]]} has no card left.", cite("go_out"))
    elif after["ending"] == "blocked":
        yield Said(f"No card has been played for {after['idle']} turns.", cite("blocked"))
        yield from jams.reasons(after)
    elif jams.is_jammed(after) and not jams.is_jammed(before):
        yield Said("The board is jammed: no area can ever take another card.")
        yield from jams.reasons(after)
