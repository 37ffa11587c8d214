"""A position that fits a view: what is seen is put back, and what is hidden is dealt afresh."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from sackson.engine.state import View
from sackson.parts.boards import Board
from sackson.parts.decks import Deck, Spinner
from sackson.parts.menus import AT_ONCE
from sackson.parts.zones import restored

TRIES = 20  # at a position that the game finds plausible


class Imaginer:
    """Gives positions for one view. A search asks for hundreds, so what they share is worked out once."""

    def __init__(self, cls: Any, view: View) -> None:
        self.view, self.seen = view, cls._blank.copy()
        table = self.seen
        table.chance, table.to_move, table.scores, table.round = None, view["to_move"], [*view["scores"]], view["round"]
        for name, part in cls._parts.items():
            setattr(table, name, part.restore(table, view))
        table.asked = cls._menus[tuple(view["asked"] or ())]
        self.fillers: list[Callable[[Any, Random], None]] = []
        for pieces in {id(zone.of): zone.of for zone in cls._plan.holders.values()}.values():
            if isinstance(pieces, Deck | Spinner):
                self.fillers.append(_Filler(table, pieces))
            elif isinstance(pieces, Board) and cls._plan.hides_parts:
                self.fillers.append(partial(_scatter, pieces))

    def __call__(self, rng: Random) -> Any:
        view = self.view
        for _ in range(TRIES):
            table = self.seen.copy()
            for fill in self.fillers:
                fill(table, rng)
            if table.is_plausible():
                break
        at_once = AT_ONCE in table.asked.key
        table.gathered = tuple(_chosen(table, view, rng)) if at_once else restored(view["gathered"], {})
        table.to_move = view["to_move"]
        return table


class _Filler:
    """Deals what is hidden of one deck, or rolls what is hidden of one die."""

    def __init__(self, table: Any, declared: Deck | Spinner) -> None:
        values, self.pieces = table._values, declared.under(table._values)
        self.zones = {name: zone for name, zone in table._plan.holders.items() if zone.of is declared}
        owned = [(zone, owner) for zone in self.zones.values() for owner in zone.owners(values)]
        piles = [pile for each in self._piles(table).values() for pile in each]
        self.gaps = [(index, at) for index, pile in enumerate(piles) for at, piece in enumerate(pile) if piece is None]
        self.holders = [owned[index][1] if owned[index][0].each else None for index, _ in self.gaps]
        self.hands = {index for index, _ in self.gaps if owned[index][0].is_hand}
        self.unseen = self.pieces.without(*piles) if self.gaps and isinstance(self.pieces, Deck) else []

    def _piles(self, table: Any) -> dict[str, list[list[Any]]]:
        return {name: zone.piles(getattr(table, name), table._values) for name, zone in self.zones.items()}

    def __call__(self, table: Any, rng: Random) -> None:
        by_zone = self._piles(table)
        piles = [pile for each in by_zone.values() for pile in each]
        for (index, at), guess in zip(self.gaps, self._guesses(table, rng), strict=False):
            piles[index][at] = guess
        if isinstance(self.pieces, Deck):
            table._dealt += ((next(iter(self.zones)), [*map(list, piles)]),)
            for index in self.hands:
                piles[index][:] = self.pieces.sorted(piles[index])
        for name, zone in self.zones.items():
            if zone.board and self.gaps:
                filled = zone.from_piles(by_zone[name], table._values)
                setattr(table, name, {place: filled[place] for place in getattr(table, name)})  # the moves' order

    def _guesses(self, table: Any, rng: Random) -> list[Any]:
        if isinstance(self.pieces, Spinner):
            return [rng.choice(self.pieces.faces) for _ in self.gaps]
        guesses = self.unseen + [rng.choice(self.pieces.cards) for _ in self.gaps[len(self.unseen) :]]
        rng.shuffle(guesses)
        guesses.reverse()
        if guesses and "could_hold" in table._methods:
            _mend(table, guesses, self.holders, rng)
        return guesses


def _scatter(declared: Board, table: Any, rng: Random) -> None:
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
