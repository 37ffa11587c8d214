"""Each step of CONCENSUS in a sentence, with the words behind it."""

from collections.abc import Iterable, Iterator
from typing import Any

from sackson.engine import Said, Step, View
from sackson.engine.telling import series
from sackson.games.concensus import board, card_questions, questions, vote
from sackson.games.concensus.questions import quote

SHUFFLED = quote("These are shuffled and laid out on a 6 x 6 grid")
VOTE = quote("moved by vote of the players")
PREFERENCE = quote("A move to the right is first, then down, left, up")
CONTINUOUS = quote("the board is considered continuous at all edges")
COVERS = quote("each color represented covers the number on their card")
FIRST = quote("First to complete a line of 6 wins")
TOGETHER = quote("3 finished at the same time in our game")

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def tell(step: Step) -> Iterator[Said]:
    if step.seat is None:
        yield from _layout(step.after)
    elif step.after["votes"]:
        yield Said(f"{step.mover} votes {step.move or 'in secret'}.", questions.voting)
    else:
        yield from _move(step)
        cards = [set(card) for card in step.before["cards"]]
        for index, entered in enumerate(step.after["entered"]):
            if index:
                yield Said(f"The marker runs on to {step.after['numbers'][entered['space']]}.", questions.run_on)
            yield from _entry(step.after, entered, cards)
            for seat, number in entered["covers"]:
                cards[seat].add(number)
        yield from _full_lines(step.after)


def _layout(view: View) -> Iterator[Said]:
    yield Said(f"The squares are laid out, and the marker starts on {view['numbers'][view['start']]}.", SHUFFLED)
    yield Said("Their colours and the order of the numbers are not his: our copy has lost both.", questions.squares)
    if view["entries"][view["start"]]:
        yield Said("The starting space counts as entered.", questions.start_entered)


def _move(step: Step) -> Iterator[Said]:
    view, ballots = step.after, step.after["ballots"]
    direction, tied = vote.decide(ballots), vote.tied(ballots)
    tally = ", ".join(f"{way} {ballots.count(way)}" for way in vote.DIRECTIONS if way in ballots)
    goes = f"goes {direction} to {view['numbers'][view['entered'][0]['space']]}"
    counted = f"{step.mover} votes {step.move}, which makes it {tally}."
    if tied:
        counted += f" It is a tie, and {direction} comes before {series(tied)}."
    if board.crosses_edge(step.before["marker"], direction):
        yield Said(counted, PREFERENCE if tied else VOTE)
        yield Said(f"The marker {goes}, across the edge.", CONTINUOUS)
    else:
        yield Said(f"{counted} The marker {goes}.", PREFERENCE if tied else VOTE)


def _entry(view: View, entered: dict[str, Any], cards: list[set[int]]) -> Iterator[Said]:
    """`cards` are as they stood before this entry."""
    number, entry = view["numbers"][entered["space"]], entered["entry"]
    covers = dict(entered["covers"])
    plain = [seat for seat, covered in covers.items() if covered == number]
    spills = {seat: covered for seat, covered in covers.items() if covered != number}
    denied = [seat for seat, card in enumerate(cards) if number in card and seat not in covers]
    if entry == 1:
        denied = [seat for seat in denied if seat in view["colours"][entered["space"]]]
        because = card_questions.early_cover
    elif entry == 2 or (denied and spills):
        because = card_questions.who_spills
    else:
        because = card_questions.later_entries

    if plain:
        yield Said(f"{_they(view, plain, 'covers', 'cover')} {number}.", COVERS)
    if spills or denied:
        had = _they(view, sorted([*spills, *denied]), "has", "have")
        yield Said(f"The {_ordinal(entry)} entry: {had} it already.", because)
    if onto := dict.fromkeys(filter(None, spills.values())):
        groups = {target: [seat for seat in spills if spills[seat] == target] for target in onto}
        told = "; ".join(f"{_they(view, seats, 'spills', 'spill')} onto {target}" for target, seats in groups.items())
        yield Said(f"{told}.", card_questions.spill_on)
    if stuck := [seat for seat, covered in spills.items() if covered is None]:
        yield Said(f"{_they(view, stuck, 'has', 'have')} no free neighbour to spill onto.", card_questions.etc)
    if denied:
        yield Said(f"{_they(view, denied, 'does', 'do')} not spill.", because)
    if not covers and not denied:
        yield Said("No player’s colour is there, and nothing is covered.", COVERS)


def _full_lines(view: View) -> Iterator[Said]:
    for line in dict.fromkeys(tuple(line) for lines in view["full_lines"] for line in lines):
        seats = [seat for seat in view["winners"] if list(line) in view["full_lines"][seat]]
        straight = line in card_questions.ROWS or line in card_questions.COLUMNS
        told = f"{_they(view, seats, 'completes', 'complete')} the line {', '.join(map(str, line))}."
        yield Said(told, FIRST if straight else card_questions.lines)
    if len(view["winners"]) > 1:
        yield Said(f"So {len(view['winners'])} finish at the same time.", TOGETHER)


def _they(view: View, seats: Iterable[int], does: str, do: str) -> str:
    names = [view["names"][seat] for seat in seats]
    return f"{series(names)} {does if len(names) == 1 else do}"


def _ordinal(number: int) -> str:
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
