"""Each step of OUTER LIMITS in a sentence, with the words behind it. No sentence depends on a hidden card."""

from collections.abc import Iterator

from sackson.engine import Said, Step, View
from sackson.games.outer_limits.cards import AREAS, CARD_AND_AREA, END, NAMES, PIECES, SCREEN, WILD, called
from sackson.games.outer_limits.rules import OuterLimits
from sackson.parts import count, ordinal, series

cite = OuterLimits.cite
MUST_PLAY = "If they have a screen card and there is an empty screen, the card must be played"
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
    if after["ending"] == "finished":
        yield Said(f"{after['names'][after['winners'][0]]} has no card left.", cite("go_out"))
    elif after["ending"] == "blocked":
        yield Said(f"No card has been played for {after['idle']} turns.", cite("blocked"))
        yield from reasons(after)
    elif is_jammed(after) and not is_jammed(before):
        yield Said("The board is jammed: no area can ever take another card.")
        yield from reasons(after)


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
        yield Said(f"{step.mover} plays a screen to area {area}.", cite(MUST_PLAY))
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
        if split := splits(step.after).get(monster):
            yield Said(f"{name} now lies in areas {series(split)}, and can never be completed.", cite("first_monster"))


# Whether the board is jammed, and why. This goes by the board alone, so it gives no hand away.


def splits(view: View) -> dict[str, list[int]]:
    """The monsters that lie in more than one area, and those areas. None of them can ever be completed."""
    lying: dict[str, list[int]] = {}
    for number, area in zip(AREAS, view["areas"], strict=True):
        if area["cards"]:
            lying.setdefault(area["cards"][0], []).append(number)
    return {monster: areas for monster, areas in lying.items() if len(areas) > 1}


def screens_to_come(view: View) -> int:
    in_play = sum(area["screen"] for area in view["areas"])
    return int(view["sizes"]["screen_cards"] - len(view["completed"]) - in_play)


def is_dead(view: View, number: int) -> bool:
    """Whether this area can never take another card."""
    area = view["areas"][number - 1]
    if not area["screen"]:
        return not screens_to_come(view)
    return bool(area["cards"]) and sum(other["cards"].count(area["cards"][0]) for other in view["areas"]) == PIECES


def is_jammed(view: View) -> bool:
    """Whether a match that nobody has won can never have another card played to its board."""
    return view["ending"] != "finished" and all(is_dead(view, number) for number in AREAS)


def reasons(view: View) -> Iterator[Said]:
    """What holds up each area of a jammed board or a blocked match."""
    split = splits(view)
    for monster, numbers in split.items():
        yield Said(f"{NAMES[monster]} is split between {_areas(numbers)}.", cite("first_monster"))
    if split:
        yield Said("A split monster can never be completed.", cite("first_monster"))
    areas = dict(zip(AREAS, view["areas"], strict=True))
    if bare := [number for number, area in areas.items() if not area["screen"]]:
        if screens_to_come(view):
            yield Said(f"No screen has come for {_areas(bare)}.", cite("screens_per_turn"))
        else:
            yield Said(f"All the screens are used, so none is left for {_areas(bare)}.", cite("complete"))
    if blank := [number for number, area in areas.items() if area["screen"] and not area["cards"]]:
        yield Said(f"Nobody has begun a monster in {_areas(blank)}.", cite("monsters"))
    begun = [area["cards"][0] for area in areas.values() if area["cards"]]
    if waiting := [NAMES[monster] for monster in begun if monster not in split]:
        where = "held back, or was not dealt" if view["not_dealt"] else "held back"
        yield Said(f"The rest of {series(waiting)} is {where}.", cite("monsters"))


def _areas(numbers: list[int]) -> str:
    return f"area{'s' * (len(numbers) > 1)} {series(numbers)}"
