"""Whether the board is jammed, and why. It goes by the board alone, so it gives no hand away."""

from collections.abc import Iterator

from sackson.engine import Said, View
from sackson.games.outer_limits.cards import AREAS, NAMES, PIECES
from sackson.games.outer_limits.rules import OuterLimits
from sackson.parts import series

cite = OuterLimits.cite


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
