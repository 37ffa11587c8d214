"""Each step of CONCENSUS in a sentence, with the words behind it."""

from collections.abc import Iterator
from typing import Any

from sackson.engine import Said, Step, View
from sackson.games.concensus import board
from sackson.games.concensus.rules import Concensus
from sackson.parts import ordinal, sentence, series

cite = Concensus.cite
ONE_SPACE = "Moves are one space orthogonally"


def tell(step: Step) -> Iterator[Said]:
    view = step.after
    if step.seat is None:
        start = view["numbers"][view["start"]]
        yield Said(f"The squares are laid out, and the marker starts on {start}.", cite("shuffle"))
        yield Said("Their colours and the order of the numbers are not his: our copy has lost both.", cite("squares"))
        if any(view["entries"]):
            yield Said("The starting space counts as entered.", cite("start_entered"))
    elif view["votes"]:
        yield Said(f"{step.mover} votes {step.move or 'in secret'}.", cite("voting"))
    else:
        yield from _move(step)
        covered = {(seat, number) for seat, card in enumerate(step.before["cards"]) for number in card}
        for index, entered in enumerate(view["entered"]):
            if index:
                yield Said(f"The marker runs on to {view['numbers'][entered['space']]}.", cite("run_on"))
            yield from (said for said in _entry(view, entered, covered) if said.text)
            covered |= set(map(tuple, entered["covers"]))
        yield from _full_lines(view)


def _move(step: Step) -> Iterator[Said]:
    view, ballots, direction = step.after, step.after["ballots"], step.after["trail"][-1]
    tally = ", ".join(f"{way} {ballots.count(way)}" for way in board.DIRECTIONS if way in ballots)
    tied = board.tied(ballots, direction)
    tie = f" It is a tie, and {direction} comes before {series(tied)}." * bool(tied)
    because = cite("decide" if tied else "moved by vote of the players")
    yield Said(f"{step.mover} votes {step.move}, which makes it {tally}.{tie}", because)
    goes = f"The marker goes {direction} to {view['numbers'][view['entered'][0]['space']]}"
    crosses = board.crosses_edge(step.before["marker"], direction)
    yield Said(f"{goes}, across the edge.", cite("beyond")) if crosses else Said(f"{goes}.", cite(ONE_SPACE))


def _entry(view: View, entered: dict[str, Any], covered: set[tuple[int, int]]) -> Iterator[Said]:
    """`covered` is as the cards stood before this entry. A sentence about nobody is empty."""

    def they(seats: list[int], do: str) -> str:
        return sentence(f"{{seats:seat}} {do}", view, seats=seats)

    number, entry, covers = view["numbers"][entered["space"]], entered["entry"], dict(entered["covers"])
    spills = {seat: onto for seat, onto in covers.items() if onto != number}
    had = [seat for seat in range(len(view["names"])) if (seat, number) in covered and seat not in covers]
    denied = [seat for seat in had if entry > 1 or seat in view["colours"][entered["space"]]]
    doubt = "early_cover" if entry == 1 else "who_spills" if entry == 2 or (denied and spills) else "later_entries"
    groups = {onto: [seat for seat in spills if spills[seat] == onto] for onto in spills.values()}
    spilled = "; ".join(they(seats, f"{{seats:spills/spill}} onto {onto}") for onto, seats in groups.items() if onto)
    already = they(sorted([*spills, *denied]), "{seats:has/have} it already.")
    plainly = [seat for seat in covers if seat not in spills]

    yield Said(they(plainly, f"{{seats:covers/cover}} {number}."), cite("enter"))
    yield Said(already and f"The {ordinal(entry)} entry: {already}", cite(doubt))
    yield Said(spilled and f"{spilled}.", cite("spill_on"))
    yield Said(they(groups.get(None, []), "{seats:has/have} no free neighbour to spill onto."), cite("etc"))
    yield Said(they(denied, "{seats:does/do} not spill."), cite(doubt))
    yield Said("No player’s colour is there, and nothing is covered." * (not covers and not denied), cite("enter"))


def _full_lines(view: View) -> Iterator[Said]:
    for line in dict.fromkeys(tuple(line) for lines in view["full_lines"] for line in lines):
        seats = [seat for seat in view["winners"] if list(line) in view["full_lines"][seat]]
        told = sentence(f"{{seats:seat}} {{seats:completes/complete}} the line {str(line)[1:-1]}.", view, seats=seats)
        yield Said(told, cite("is_won" if line in board.ROWS + board.COLUMNS else "lines"))
    if len(view["winners"]) > 1:
        yield Said(f"So {len(view['winners'])} finish at the same time.", cite("3 finished at the same time"))
