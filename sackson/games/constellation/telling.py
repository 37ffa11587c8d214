"""Each step of CONSTELLATION in a sentence, with the words behind it."""

from collections.abc import Iterator

from sackson.engine import Said, Step, View
from sackson.engine.telling import count, series
from sackson.games.constellation import questions
from sackson.games.constellation.questions import quote
from sackson.games.constellation.rules import END

PLACED = quote("black markers are placed at random on a checkerboard")
PLACED_BY_EACH = quote("Each player places 5 mankers in the quadrant near him at random")
TAKE = quote("Players in turn take one")
SECOND = quote("may take a second if they wish")
ISOLATED = quote("it is replaced by a white marker and the player making the play keeps the black marker")
NEED_NOT = quote("may, but does not have to remove another manker")


def tell(step: Step) -> Iterator[Said]:
    if step.seat is None:
        yield from _layout(step.after)
    elif step.move == END:
        yield Said(f"{step.mover} stops.", NEED_NOT if step.before["isolations"][-1] else SECOND)
    else:
        yield from _take(step)
    yield from _collections(step)


def _layout(view: View) -> Iterator[Said]:
    markers = len(view["black"] + view["white"] + view["gone"])
    because = PLACED_BY_EACH if "halves" in view else PLACED
    yield Said(f"Round {view['round']} of {view['rounds']} is laid out with {count(markers, 'marker')}.", because)
    if whites := view["white"] + view["gone"]:
        verbs = "is alone from the start, and turns" if len(whites) == 1 else "are alone from the start, and turn"
        yield Said(f"{series(sorted(whites))} {verbs} white.", questions.lone_at_start)


def _take(step: Step) -> Iterator[Said]:
    before, after, square = step.before, step.after, step.move
    takes = len(before["isolations"])
    if square in before["white"]:
        yield Said(f"{step.mover} takes the white on {square}.", questions.take_whites)
    elif takes == 0:
        yield Said(f"{step.mover} takes {square}.", TAKE)
    elif takes == 1:
        yield Said(f"{step.mover} takes a second, {square}.", SECOND)
    else:
        yield Said(f"{step.mover} goes on, and takes {square}.", questions.extra_take)
    isolated = [marker for marker in before["black"] if marker != square and marker not in after["black"]]
    if in_play := [marker for marker in isolated if marker not in before["lone"]]:
        yield Said(f"That isolates {series(in_play)}.", ISOLATED)
    if from_start := [marker for marker in isolated if marker in before["lone"]]:
        yield Said(
            f"It also counts as isolating {series(from_start)}, alone from the start.",
            questions.lone_at_start,
        )
    assert step.seat is not None
    side = (step.seat, (step.seat + 2) % 4) if "halves" in after else (step.seat,)
    whites = sum(len(item["whites"]) for item in after["collected"] if item["seat"] in side)
    for_the_take = after["scores"][step.seat] - before["scores"][step.seat] - len(isolated) - whites
    if for_the_take != 1:
        yield Said(f"The marker taken scores {for_the_take or 'nothing'}.", questions.taken_markers)
    if takes and after["black"]:
        if after["isolations"]:
            yield Said("He may take again.", questions.extra_take)
        elif isolated or any(before["isolations"]):
            yield Said("His turn is over.", questions.extra_take)


def _collections(step: Step) -> Iterator[Said]:
    view = step.after
    for item in view["collected"]:
        name = "nobody" if item["seat"] is None else view["names"][item["seat"]]
        whites = count(len(item["whites"]), "white")
        if not view["black"]:
            gets = f", and {name} gets the {whites.removeprefix('1 ')}" if item["whites"] else ""
            yield Said(f"No black is left{gets}.", questions.last_whites if step.move else questions.lone_at_start)
        else:
            collects = f" collects {whites}, and" if item["whites"] else " and"
            yield Said(f"{name} has nothing to take,{collects} is passed over.", questions.empty_half)
