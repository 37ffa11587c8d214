"""Decks of cards, tiles or other pieces; dice and spinners."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from sackson.engine import Key, svg
from sackson.engine.errors import brief
from sackson.engine.paper import CARD, Piece
from sackson.engine.svg import Content
from sackson.parts.art import faces
from sackson.parts.declaring import Amount, Material, is_count, require

MAX_PIECES = 1000

Face = Callable[[Any], Content]


class Card(str):
    """A piece's name, which also has its attributes: `card.suit`."""

    def __new__(cls, name: str, /, **attributes: Any) -> "Card":
        card = super().__new__(cls, name)
        vars(card).update(attributes)
        return card

    @property
    def name(self) -> str:
        return str(self)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class Pieces(Material):
    """What a zone can hold, and how one of them looks. `face` draws it from (0, 0) to `size`."""

    noun: str
    size: tuple[float, float]
    peek: tuple[float, float] | None = None  # how much of one must show, across and down, where they overlap
    key: Key | None = None

    def face(self, piece: Any) -> Content:
        raise NotImplementedError

    def back(self) -> Content:
        return faces.back(*self.size)

    def spoken(self, piece: Any) -> str:
        """What a sentence calls it."""
        return str(piece)

    def in_a_row(self, pieces: Sequence[Any]) -> Sequence[Any]:
        """What to draw for pieces that lie side by side."""
        return pieces


class Deck(Pieces):
    """Pieces of any kind, from their names, or from how many there are of each: `Deck({"wild": 2, ...})`.

    Keywords make one piece for each combination: `Deck(colour=["red", "blue"], value=range(1, 6))` has "red-1",
    with `.colour` and `.value`. A piece that is given as a number has a `.value` too.
    """

    _kinds: Mapping[str, int]
    _face: Face | None
    _back: Content
    _spoken: Callable[[Any], str] | None
    _printed: Callable[[Any], Piece] | None
    note: str

    def __init__(
        self,
        pieces: Iterable[Any] | Mapping[Any, int | Amount] = (),
        *,
        copies: int | Amount = 1,
        noun: str = "card",
        size: tuple[float, float] = (48, 66),
        face: Face | None = None,
        back: Content = None,
        spoken: Callable[[Any], str] | None = None,
        printed: Callable[[Any], Piece] | None = None,
        note: str = "",
        **attributes: Iterable[Any],
    ) -> None:
        require(
            isinstance(pieces, Iterable), f"A deck is made from a list, like Deck(range(1, 8)), not {brief(pieces)}."
        )
        for name, values in attributes.items():
            require(not hasattr(Card, name), f"A piece cannot have an attribute called {name}. Choose another name.")
            require(isinstance(values, Iterable) and not isinstance(values, str), f"Give {name} a list of values.")
        for name, function in {"face": face, "spoken": spoken, "printed": printed}.items():
            require(function is None or callable(function), f"{name}= takes a function, which is given a {noun}.")
        require(isinstance(size, tuple | list) and len(size) == 2, "size= is a width and a height, like (48, 66).")
        listed = pieces.split() if isinstance(pieces, str) else pieces
        counts = listed if isinstance(listed, Mapping) else Counter(listed)
        require(copies == 1 or set(counts.values()) <= {1}, "Give either copies= or a count for each piece.")
        kinds: dict[str, Any] = {
            Card("-".join(map(str, values)), **dict(zip(attributes, values, strict=True))): copies
            for values in (product(*attributes.values()) if attributes else ())
        }
        for piece, many in counts.items():
            kinds[piece if isinstance(piece, str) else Card(str(piece), value=piece)] = many if copies == 1 else copies
        require(kinds, 'The deck is empty. Give it pieces, like Deck(["ace", "king"]) or Deck(range(1, 8)).')
        for piece, many in kinds.items():
            require(is_count(many), f"Give a whole count of the {noun} {piece}, not {brief(many)}.")
        total = sum(many for many in kinds.values() if isinstance(many, int))
        require(total <= MAX_PIECES, f"The deck has {total:,} pieces, and the limit is {MAX_PIECES:,}.")
        super().__init__(
            _kinds=kinds, noun=noun, size=size, _face=face, _back=back, _spoken=spoken, _printed=printed, note=note
        )

    @cached_property
    def cards(self) -> tuple[Any, ...]:
        """Every piece, in order."""
        return tuple(Counter(self._kinds).elements())

    @cached_property
    def named(self) -> dict[str, Any]:
        """One of each kind, by its name."""
        return {str(card): card for card in self._kinds}

    @cached_property
    def order(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.named)}

    @property
    def has_copies(self) -> bool:
        return any(many != 1 for many in self._kinds.values())

    @property
    def has_own_faces(self) -> bool:
        return self._face is not None

    def sorted(self, cards: Iterable[Any]) -> list[Any]:
        return sorted(cards, key=self.order.__getitem__)

    def without(self, *piles: Iterable[Any]) -> list[Any]:
        """The pieces that are in none of these piles."""
        return [*(Counter(self.cards) - Counter(card for pile in piles for card in pile)).elements()]

    def face(self, piece: Any) -> Content:
        card = self.named.get(piece, piece) if type(piece) is str else piece
        return self._face(card) if self._face else faces.plain(card, self.cards, *self.size)

    def back(self) -> Content:
        return self._back or super().back()

    def spoken(self, piece: Any) -> str:
        return self._spoken(self.named[piece]) if self._spoken else str(piece)

    def printed(self, card: Any) -> Piece:
        """One to cut out: a card of the usual size, or a tile or counter that is fit for hands."""
        if self._printed:
            return self._printed(card)
        scale = max(20 / min(self.size), 0.62 * (min(self.size) > 40))
        width, height = CARD if self.noun == "card" else (self.size[0] * scale + 2, self.size[1] * scale + 2)
        edge = 2.5 if self.noun == "card" else 1
        drawn = svg.fitted((edge, edge, width - 2 * edge, height - 2 * edge), *self.size, self.face(card))
        return Piece(str(card), width, height, svg.Markup(drawn.replace(svg.CARD, "#fff")))

    # For games of tricks

    def following(self, hand: Sequence[Any], trick: Sequence[Any], by: str = "suit") -> list[Any]:
        """The cards of a hand that follow the suit led, or else all of them."""
        if not trick:
            return [*hand]
        suit = self._by_attribute[by][getattr(trick[0], by)]
        return [*filter(suit.__contains__, hand)] or [*hand]

    def winning(self, trick: Sequence[Any], trump: Any = None, by: str = "suit", rank: str = "rank") -> int:
        """Which card takes a trick, counted from the lead: the highest trump, or else the highest of the suit led."""
        suits = self._by_attribute[by]
        rivals = [*filter(suits.get(trump, set()).__contains__, trick)] if trump is not None else []
        rivals = rivals or [*filter(suits[getattr(trick[0], by)].__contains__, trick)]
        return trick.index(max(rivals, key=attrgetter(rank)))

    @cached_property
    def _by_attribute(self) -> dict[str, dict[Any, set[str]]]:
        found: dict[str, dict[Any, set[str]]] = {}
        for card in self._kinds:
            for name, value in getattr(card, "__dict__", {}).items():
                found.setdefault(name, {}).setdefault(value, set()).add(card)
        return found


class Spinner(Pieces):
    """It stops on each of its sectors equally often. Name one twice to make it twice as likely."""

    sectors: tuple[Any, ...]
    noun, size = "spinner", (64, 64)

    def __init__(self, *sectors: str | int) -> None:
        plain = all(type(sector) in (str, int) for sector in sectors)
        require(plain and 2 <= len(sectors) <= 100, 'Give 2 to 100 words or whole numbers, like Spinner(1, 2, "miss").')
        super().__init__(sectors=sectors)

    @property
    def faces(self) -> Sequence[Any]:
        return self.sectors

    def face(self, piece: Any) -> Content:
        return faces.spinner(self.faces, piece)


class Die(Spinner):
    """A die numbered from 1, or one with these `sides`."""

    sides: int | tuple[Any, ...]
    noun, size = "die", (44, 44)

    def __init__(self, sides: int | Amount | Iterable[str | int] = 6) -> None:
        given = tuple(sides) if isinstance(sides, Iterable) else sides
        many = len(given) if isinstance(given, tuple) else given
        require(isinstance(many, Amount) or many in range(2, 101), "A die has from 2 to 100 sides, like Die(6).")
        plain = not isinstance(given, tuple) or all(type(side) in (str, int) for side in given)
        require(plain, 'Each side is a word or a whole number, like Die([1, 2, "miss"]).')
        Material.__init__(self, sides=given)

    @cached_property
    def faces(self) -> Sequence[Any]:
        return self.sides if isinstance(self.sides, tuple) else range(1, self.sides + 1)

    def face(self, piece: Any, fill: str = svg.CARD) -> Content:
        return faces.die(piece, fill)
