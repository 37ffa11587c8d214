"""A position that fits a view: what is seen is put back, and what is hidden is dealt afresh."""

from collections.abc import Iterator
from random import Random
from typing import Any

from sackson.engine.state import View
from sackson.parts.boards import Board
from sackson.parts.decks import Deck, Spinner
from sackson.parts.menus import AT_ONCE
from sackson.parts.zones import restored

TRIES = 20  # at a position that the game finds plausible


def imagined(cls: Any, view: View, rng: Random) -> Any:
    for _ in range(TRIES):
        table = cls._blank.copy()
        table.chance, table.to_move, table.scores, table.round = None, view["to_move"], [*view["scores"]], view["round"]
        for name, part in cls._parts.items():
            setattr(table, name, part.restore(table, view))
        for pieces in {id(zone.of): zone.of for zone in cls._plan.holders.values()}.values():
            if isinstance(pieces, Deck | Spinner):
                _fill(table, pieces, rng)
            elif isinstance(pieces, Board) and cls._plan.hides_parts:
                _scatter(table, pieces, rng)
        if table.is_plausible():
            break
    table.asked = cls._menus[tuple(view["asked"] or ())]
    table.gathered = tuple(_chosen(table, view, rng)) if AT_ONCE in table.asked.key else restored(view["gathered"], {})
    table.to_move = view["to_move"]
    return table


def _fill(table: Any, declared: Deck | Spinner, rng: Random) -> None:
    values, pieces = table._values, declared.under(table._values)
    zones = {name: zone for name, zone in table._plan.holders.items() if zone.of is declared}
    piles = {name: zone.piles(getattr(table, name), values) for name, zone in zones.items()}
    every = [
        (zones[name], *owned) for name in zones for owned in zip(zones[name].owners(values), piles[name], strict=True)
    ]
    hiding = [(zone, owner, pile) for zone, owner, pile in every if None in pile]
    gaps = [
        (pile, at, owner if zone.each else None)
        for zone, owner, pile in hiding
        for at, p in enumerate(pile)
        if p is None
    ]
    if isinstance(pieces, Spinner):
        guesses = [rng.choice(pieces.faces) for _ in gaps]
    elif gaps:
        guesses = pieces.without(*(pile for _, _, pile in every))
        guesses += [rng.choice(pieces.cards) for _ in gaps[len(guesses) :]]
        rng.shuffle(guesses)
        guesses.reverse()
        if "could_hold" in table._methods:
            _mend(table, guesses, [seat for _, _, seat in gaps], rng)
    for index, (pile, at, _) in enumerate(gaps):
        pile[at] = guesses[index]
    if isinstance(pieces, Deck):
        table._dealt += ((next(iter(zones)), [[*pile] for _, _, pile in every]),)
        for zone, _, pile in hiding:
            pile[:] = pieces.sorted(pile) if zone.is_hand else pile
    for name in (name for name, zone in zones.items() if zone.board and gaps):
        filled = zones[name].from_piles(piles[name], values)
        setattr(table, name, {place: filled[place] for place in getattr(table, name)})  # the moves follow this order


def _scatter(table: Any, declared: Board, rng: Random) -> None:
    """Each hidden marker goes on a place that has no other of its pile, while there is one."""
    board = declared.under(table._values)
    for name, zone in table._plan.holders.items():
        for pile in zone.piles(getattr(table, name), table._values) if zone.of is declared else ():
            for at in (at for at, place in enumerate(pile) if place is None):
                pile[at] = rng.choice(board.free({*pile} - {None}) or board.places)


def _mend(table: Any, guesses: list[Any], holders: list[int | None], rng: Random) -> None:
    """Exchange pieces until each lies where it could. One that helps only half way passes the trouble on."""
    holders = holders + [None] * (len(guesses) - len(holders))
    can = {seat: {p for p in set(guesses) if seat is None or table.could_hold(seat, p)} for seat in set(holders)}
    for _ in range(TRIES):
        wrong = [at for at, seat in enumerate(holders) if guesses[at] not in can[seat]]
        for at in wrong:
            fit = [other for other, piece in enumerate(guesses) if piece in can[holders[at]]]
            fit = [other for other in fit if guesses[at] in can[holders[other]]] or fit
            if fit and guesses[at] not in can[holders[at]]:
                other = rng.choice(fit)
                guesses[at], guesses[other] = guesses[other], guesses[at]
        if not wrong:
            return


def _chosen(table: Any, view: View, rng: Random) -> Iterator[Any]:
    """What the earlier seats have chosen at once. A secret choice is any that was open to its seat."""
    for table.to_move, move in enumerate(view["gathered"]):
        choices = table.asked.choices(table)
        if move is None or move in choices:
            yield choices[move or rng.choice([*choices])][1]
        else:  # it was seen, but what was imagined for that seat would not have allowed it
            written = {text: option for option, text in table.asked.actions[0].notation.items()}
            yield written.get(move, move)
