"""What a position is made of: zones that hold pieces, and values. On a table in play each is a plain list or value."""

from collections.abc import Callable, Collection, Iterator, Sequence
from enum import Enum
from typing import Any

from sackson.engine.errors import brief
from sackson.engine.state import View
from sackson.parts.boards import Board
from sackson.parts.decks import Card, Deck, Pieces
from sackson.parts.declaring import Amount, Declared, Values, amounts_in, given, in_words, require


class Seen(Enum):
    ALL = "by everyone"
    OWNER = "by the seat whose it is"
    SIDE = "by that seat and its partners"
    MOVER = "by the seat to move"
    NOBODY = "by nobody"
    TOP = "by everyone, but only the top piece"


ALL, OWNER, SIDE, MOVER, NOBODY, TOP = Seen

Sight = Seen | str | Callable[..., Any]
"""One of those, or a method or its name: `(self, owner, seat)` says whether a seat, or None for an onlooker, sees."""


def called(table: Any, method: str | Callable[..., Any], *arguments: Any) -> Any:
    """A method that a declaration names is looked up afresh, since it may be overridden or rewritten."""
    name = method if isinstance(method, str) else method.__name__
    return (
        getattr(table, name)(*arguments)
        if isinstance(method, str) or name in table._methods
        else method(table, *arguments)
    )


def sees(table: Any, sight: Sight, owner: Any, seats: Collection[int]) -> bool:
    if sight is ALL or sight is NOBODY or sight is TOP:
        return sight is ALL
    if sight is OWNER or sight is MOVER:
        return (owner if sight is OWNER else table.to_move) in seats
    if sight is SIDE:
        return any(seat in seats for seat in table.side_of(owner))
    assert not isinstance(sight, Seen)
    return any(called(table, sight, owner, seat) for seat in (None, *seats))


def checked_sight(seen: Any, each: bool) -> Sight:
    is_method = callable(seen) or (isinstance(seen, str) and seen.upper() not in Seen.__members__)
    names = ", ".join(Seen.__members__)
    require(isinstance(seen, Seen) or is_method, f"seen= takes {names} from sackson.parts, or a method.")
    require(each or seen not in (OWNER, SIDE), "Only what each seat has can be seen by its owner. Add each=True.")
    sight: Sight = seen
    return sight


_SCALARS = frozenset({str, int, float, bool, type(None)})


def plain(value: Any) -> Any:
    """Fresh JSON data."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, tuple | list):
        return [item if type(item) in _SCALARS else plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key) if type(key) is Card else key: plain(item) for key, item in value.items()}
    return plain(sorted(value)) if isinstance(value, set | frozenset) else str(value) if type(value) is Card else value


def restored(data: Any, cards: Values) -> Any:
    """JSON data as a table holds it, with tuples for its lists and pieces for their names."""
    if type(data) is list:
        return tuple([item if type(item) is int else restored(item, cards) for item in data])
    if type(data) is dict:
        return {cards.get(key, key): restored(item, cards) for key, item in data.items()}
    return cards.get(data, data) if type(data) is str else data


def leaves(value: Any) -> list[Any]:
    """All that nested lists and dicts hold."""
    if isinstance(value, list | tuple | dict):
        return [leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in leaves(item)]
    return [value]


def frozen(value: Any) -> Any:
    """As something that can be hashed, and that no later move can change."""
    if isinstance(value, list | tuple):
        if _SCALARS.issuperset(map(type, value)):
            return tuple(value)
        return tuple([item if type(item) in _SCALARS else frozen(item) for item in value])
    if isinstance(value, dict):
        return frozenset([(key, frozen(item)) for key, item in value.items()])
    return frozenset(value) if isinstance(value, set) else value


class Part(Declared):
    """`key` is its name in a view, if that differs. Unless it is `kept`, each set-up puts it back as it began."""

    of: Any = None
    on_table = True  # whether it is drawn, and counts when two positions are compared

    def __init__(self, each: bool, seen: Sight, kept: bool, key: str) -> None:
        super().__init__()
        require(isinstance(each, bool), f"each= is True or False. For {brief(each)} shared piles, write piles=.")
        self.each, self.seen, self.kept, self._key = each, checked_sight(seen, each), kept, key

    @property
    def key(self) -> str:
        return self._key or self.name

    @property
    def amounts(self) -> list[Amount]:
        """The numbers without which it cannot be drawn."""
        return list(self.of.amounts) if self.of else []

    def start(self, values: Values) -> Any:
        raise NotImplementedError

    def copied(self, source: str) -> str:
        """Python for a copy of its value."""
        raise NotImplementedError

    def show(self, table: Any, seats: Collection[int], view: View) -> None:
        raise NotImplementedError

    def restore(self, table: Any, view: View) -> Any:
        """Its value from a view. A piece that was hidden is None."""
        raise NotImplementedError

    def compared(self, value: Any) -> Any:
        """What a tuple holds is never changed in place, so it needs no freezing."""
        return value if type(value) is tuple else frozen(value)


class Value(Part):
    """A number, a word or a tuple, or with `each` a list of one for each seat. `of` is a die or a deck to draw it as.

    One that starts as a list, a set or a dict can be changed in place, but what it holds cannot.
    """

    def __init__(
        self,
        start: Any = 0,
        *,
        each: bool = False,
        seen: Sight = ALL,
        kept: bool = False,
        of: Pieces | None = None,
        key: str = "",
    ) -> None:
        super().__init__(each, seen, kept, key)
        require(seen is not TOP, "Only a zone has a top. Give a value OWNER, MOVER or NOBODY.")
        require(of is None or isinstance(of, Pieces), "of= takes a Die, a Spinner or a Deck.")
        inner = list(
            start.values() if isinstance(start, dict) else start if isinstance(start, list | set | tuple) else ()
        )
        nested = any(isinstance(item, list | set | dict) for item in inner)
        require(not nested, "Every copy would share a list or a dict in a value. Use tuples inside, or each=True.")
        usable = isinstance(start, int | float | str | tuple | list | set | dict | Amount | None)
        require(usable, f"A value starts as a number, a word, a tuple or a list, not {brief(start)}.")
        self.first, self.of, self._mutable = start, of, type(start) if type(start) in (list, set, dict) else None

    def start(self, values: Values) -> Any:
        first = given(self.first, values)
        return [first] * values["players"] if self.each else first

    def copied(self, source: str) -> str:
        if self.each and self._mutable:
            return f"[item.copy() for item in {source}]"
        return f"{source}.copy()" if self.each or self._mutable else source

    def show(self, table: Any, seats: Collection[int], view: View) -> None:
        value = getattr(table, self.name)
        if self.seen is ALL:
            view[self.key] = plain(value)
        elif self.each:
            view[self.key] = [plain(v) if sees(table, self.seen, seat, seats) else None for seat, v in enumerate(value)]
        else:
            view[self.key] = plain(value) if sees(table, self.seen, None, seats) else None

    def restore(self, table: Any, view: View) -> Any:
        """What is hidden is left as it began."""

        def one(data: Any, first: Any) -> Any:
            value = first if data is None and self.seen is not ALL else restored(data, table._cards)
            return self._mutable(value) if self._mutable else value

        first = getattr(table, self.name)
        return [*map(one, view[self.key], first)] if self.each else one(view[self.key], first)


class Memory(Value):
    """A value that is only remembered. It is not drawn, and two matches that differ only in it have not parted."""

    on_table = False


class Money(Value):
    """What each seat has to spend. It is kept from round to round."""

    def __init__(self, start: float | Amount = 0, *, seen: Sight = ALL, kept: bool = True) -> None:
        require(
            isinstance(start, int | float | Amount), f"Money starts as a number, like Money(20), not {brief(start)}."
        )
        super().__init__(start, each=True, seen=seen, kept=kept)


class Holder(Part):
    """A part that holds pieces. Each kind can give them as piles, so that dealing and hiding are written once."""

    board: Board | None = None
    several = True
    is_hand = False

    def owners(self, values: Values) -> Sequence[Any]:
        """Whose or which each pile is."""
        raise NotImplementedError

    def piles(self, value: Any, values: Values) -> list[list[Any]]:
        raise NotImplementedError

    def from_piles(self, piles: Sequence[list[Any]], values: Values) -> Any:
        raise NotImplementedError

    def title(self, owner: Any, names: Sequence[str]) -> str:
        raise NotImplementedError

    def _seen_of(self, table: Any, owner: Any, pile: Sequence[Any], seats: Collection[int]) -> list[Any]:
        if sees(table, self.seen, owner, seats):
            return [*map(str, pile)] if isinstance(self.of, Deck) else [*pile]
        top = plain(pile[-1:]) if self.seen is TOP else []
        return [None] * (len(pile) - len(top)) + top


class Zone(Holder):
    """A list of a deck's pieces, of dice, or of a board's places. With `each` or `piles`, a list of such lists.

    The last piece is on top. On a board, `face` is the colour of its markers. The `look` is "row", "pile", "trick"
    or "hidden". With `counts`, a view has None for a hidden pile, and the size of each pile under that key.
    """

    def __init__(
        self,
        of: Pieces | Board,
        *,
        each: bool = False,
        piles: int | Amount | None = None,
        seen: Sight = ALL,
        look: str | None = None,
        face: str | None = None,
        kept: bool = False,
        counts: str = "",
        key: str = "",
    ) -> None:
        require(isinstance(of, Pieces | Board), f"A zone holds a Deck, a Die or a board’s places, not {brief(of)}.")
        super().__init__(each, seen, kept, key)
        require(look in (None, "row", "pile", "trick", "hidden"), 'The look is "row", "pile", "trick" or "hidden".')
        require(not (each and piles), "Give each=True for a pile for each seat, or piles= for shared ones, not both.")
        require(piles is None or isinstance(piles, Amount) or piles in range(1, 101), "piles= is from 1 to 100.")
        self.of, self.many, self.face, self.counts = of, piles, face, counts
        self.board, self.several = of if isinstance(of, Board) else None, bool(each or piles)
        self.is_hand = each and seen not in (NOBODY, TOP) and look != "pile" and not self.board
        self.look = look or ("pile" if seen in (NOBODY, TOP) and isinstance(of, Deck) else "row")

    @property
    def amounts(self) -> list[Amount]:
        return [*super().amounts, *amounts_in(self.many)]

    def owners(self, values: Values) -> Sequence[Any]:
        return range(values["players"] if self.each else given(self.many, values)) if self.several else [None]

    def piles(self, value: Any, values: Values) -> list[list[Any]]:
        piles: list[list[Any]] = value if self.several else [value]
        return piles

    def from_piles(self, piles: Sequence[list[Any]], values: Values) -> Any:
        return [*piles] if self.several else piles[0]

    def title(self, owner: Any, names: Sequence[str]) -> str:
        name = in_words(self.name)
        if self.each:
            return f"{names[owner]}’s {name.removesuffix('s')}"
        return f"{name.removesuffix('s')} {owner + 1}" if self.several else name

    def start(self, values: Values) -> Any:
        return self.from_piles([[] for _ in self.owners(values)], values)

    def copied(self, source: str) -> str:
        return f"[*map(list, {source})]" if self.several else f"[*{source}]"

    def show(self, table: Any, seats: Collection[int], view: View) -> None:
        value = getattr(table, self.name)
        owned = enumerate(value) if self.several else [(None, value)]
        piles: list[Any] = [self._seen_of(table, owner, pile, seats) for owner, pile in owned]
        if self.counts:
            view[self.counts] = [*map(len, piles)] if self.several else len(value)
            owners = range(len(piles)) if self.several else [None]
            piles = [p if sees(table, self.seen, o, seats) else None for o, p in zip(owners, piles, strict=True)]
        view[self.key] = piles if self.several else piles[0]

    def in_view(self, view: View) -> Iterator[list[Any]]:
        """Its piles, with None for each hidden piece."""
        piles = view[self.key] if self.several else [view[self.key]]
        sizes = (view[self.counts] if self.several else [view[self.counts]]) if self.counts else piles
        return ([None] * size if pile is None else pile for pile, size in zip(piles, sizes, strict=True))

    def restore(self, table: Any, view: View) -> Any:
        cards = self.of.under(table._values).named if isinstance(self.of, Deck) else None
        piles = [[*map(cards.get, pile)] if cards else [*pile] for pile in self.in_view(view)]
        return self.from_piles(piles, table._values)

    def compared(self, value: Any) -> Any:
        if self.several:
            return tuple(map(tuple, value))
        return frozenset(value) if self.board else tuple(value)


class OnBoard(Holder):
    """A dict from a board's places to what stands there: a seat's man, as its number, or else a piece `of` a deck.

    With `stacks` each place has a tuple, with the top last. An empty place is left out. A method for `seen` is given
    the place as the owner.
    """

    board: Board

    def __init__(
        self,
        board: Board,
        of: Deck | None = None,
        *,
        stacks: bool = False,
        seen: Sight = ALL,
        kept: bool = False,
        key: str = "",
    ) -> None:
        require(isinstance(board, Board), f"OnBoard takes a Grid, HexGrid, Graph or Track first, not {brief(board)}.")
        require(of is None or isinstance(of, Deck), f"What stands on a board is of a Deck, not {brief(of)}.")
        require(seen not in (OWNER, SIDE), "A place has no owner. Give seen= a method (self, place, seat).")
        require(of or seen is ALL, "Only a deck’s pieces can be hidden. Give a Deck after the board.")
        super().__init__(False, seen, kept, key)
        self.board, self.of, self.stacks = board, of, stacks

    @property
    def amounts(self) -> list[Amount]:
        return [*super().amounts, *self.board.amounts]

    def owners(self, values: Values) -> Sequence[Any]:
        board: Board = self.board
        return board.under(values).places

    def _pile(self, there: Any) -> list[Any]:
        return [*there] if self.stacks else [there]

    def piles(self, value: Any, values: Values) -> list[list[Any]]:
        return [self._pile(value[place]) if place in value else [] for place in self.owners(values)]

    def from_piles(self, piles: Sequence[list[Any]], values: Values) -> Any:
        filled = ((place, pile) for place, pile in zip(self.owners(values), piles, strict=True) if pile)
        return {place: tuple(pile) if self.stacks else pile[0] for place, pile in filled}

    def title(self, owner: Any, names: Sequence[str]) -> str:
        return str(owner)

    def start(self, values: Values) -> Any:
        return {}

    def copied(self, source: str) -> str:
        return f"{source}.copy()"

    def show(self, table: Any, seats: Collection[int], view: View) -> None:
        men = getattr(table, self.name).items()
        if self.seen is ALL:
            view[self.key] = {str(place): plain(there) for place, there in men}
        else:
            piles = {str(place): self._seen_of(table, place, self._pile(there), seats) for place, there in men}
            view[self.key] = piles if self.stacks else {place: pile[0] for place, pile in piles.items()}

    def restore(self, table: Any, view: View) -> Any:
        places = self.board.under(table._values).named
        return {places[name]: restored(there, table._cards) for name, there in view[self.key].items()}
