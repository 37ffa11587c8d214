"""The picture of a table that draws none: the boards and shared zones in the middle, and the seats round them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from sackson.engine import svg
from sackson.engine.errors import tidy
from sackson.engine.state import View
from sackson.engine.svg import Box, Content, Markup, tag
from sackson.engine.telling import count, series
from sackson.parts.art import faces
from sackson.parts.art.boards import LARGEST_CELL, WIDTH, Drawing, drawing
from sackson.parts.art.layout import NOTHING, Block, across, down, fanned, words, wrapped
from sackson.parts.blueprint import blueprint
from sackson.parts.boards import Board, Grid
from sackson.parts.clicks import Clicks
from sackson.parts.decks import Deck, Pieces
from sackson.parts.declaring import in_words
from sackson.parts.menus import highest
from sackson.parts.zones import Money, OnBoard, Value, Zone, leaves

MARGIN, SIDE_SEAT = 8, 106
INNER = WIDTH - 2 * MARGIN
SMALL = 0.68  # the size of another seat's pieces
CLOTH, PLATE, TO_MOVE = "#e2e6d3", "#efe6cf", "#d5e6cf"


def picture(table: type, middle: Callable[[View], tuple[float, Content]] | None, view: View) -> Markup:
    """A game's own `middle(view)` gives a height, and what to draw there across the whole width."""
    height, drawn = middle(view) if middle else (0, None)
    whole = Scene(table, view, bool(middle)).whole(middle and Block(INNER, height, svg.moved(-MARGIN, 0, drawn)))
    label = "The table. " + ("The match is over." if view["ending"] else f"Round {view['round']}.")
    return svg.picture(WIDTH, whole.height + 2 * MARGIN, label, whole.at((WIDTH - whole.width) / 2, MARGIN))


class Scene:
    def __init__(self, table: type, view: View, has_own_middle: bool) -> None:
        self.view, self.names, self.plan = view, view["names"], blueprint(table)
        self.values = view.get("sizes", {}) | {"players": len(self.names)}
        self.viewer = view["seats"][0] if len(view["seats"]) == 1 else 0
        self.colours = tuple(faces.seat_colours(self.names))
        self.parts = [p for p in self.plan.parts.values() if p.on_table and getattr(p, "look", "") != "hidden"]
        self.placed: list[Any] = [part for part in self.parts if getattr(part, "board", None)]
        self.decks = self.plan.deck_of_each_piece(self.values)
        self.clicks = Clicks(view["choices"], self._movers_own(), has_own_middle)

    def _movers_own(self) -> set[str]:
        mover = self.view["to_move"]
        own = [self.view[part.key][mover] for part in self.parts if part.each and mover is not None]
        return {str(piece) for piece in leaves(own) if isinstance(piece, str)}

    def whole(self, own: Block | None) -> Block:
        others = [(self.viewer + step) % len(self.names) for step in range(1, len(self.names))]
        mine = self.seat(self.viewer, INNER, 1)
        if len(others) == 3 and not self.placed and not own:
            left, top, right = (self.seat(seat, SIDE_SEAT if seat != others[1] else INNER, SMALL) for seat in others)
            middle = self.middle(INNER - 2 * SIDE_SEAT - 8, max(left.height, right.height))
            rows = [top, across([left, middle, right], 4, top=True)]
        else:
            each = (INNER + 4) / min(max(len(others), 1), 3) - 4
            rows = [wrapped([self.seat(seat, each, SMALL) for seat in others], INNER + 1, 4, top=True)]
            rows += [own] if own else [*map(self.board, self.boards()), self.middle(INNER, 0)]
        return down([*rows, NOTHING if own else self.chips(), mine], 6)

    # The seats

    def seat(self, seat: int, width: float, scale: float) -> Block:
        view, name = self.view, self.names[seat]
        own = [part for part in self.parts if part.each and part not in self.placed]
        figures = [self.value(part, view[part.key][seat], width - 8, scale) for part in own if isinstance(part, Value)]
        zones = [(zone, [*zone.in_view(view)][seat]) for zone in own if isinstance(zone, Zone)]
        held = [
            self.titled(in_words(zone.name) * (zone is not zones[0][0]), self.pile(zone, seat, pile, width - 8, scale))
            for zone, pile in zones
            if pile
        ]
        has_men = any(part.each or (isinstance(part, OnBoard) and not part.of) for part in self.placed)
        moves, score = seat == view["to_move"], str(tidy(view["scores"][seat])).replace("-", "−")
        chosen = self.gathered(seat)
        beside = across([*figures, chosen], 12)
        is_beside = beside.height <= 20 and beside.width < width - 70 - 8.5 * len(name) - 8 * len(score)
        below = wrapped([*([] if is_beside else [*figures, chosen]), *held], width - 8, 8)
        height = 24 + (below.height + 5) * bool(below.height)
        drawn = [
            svg.rect((0, 0, width, height), TO_MOVE if moves else PLATE, rx=6, stroke=svg.GREEN if moves else None),
            svg.group(
                f"name-{seat}",
                has_men and faces.marker(self.colours[seat], 14, 12, 7.5),
                svg.text(8 + 19 * has_men, 12, "★ " * (seat in view["winners"]) + name, 14, anchor="start"),
                svg.text(width - 8, 12, score, 15, anchor="end", font_weight="bold", font_family=faces.FIGURES),
                label=f"{name}, score {score}" + ", to move" * moves,
            ),
            is_beside and beside.at(width - 24 - 8 * len(score) - beside.width, 12 - beside.height / 2),
            below.at((width - below.width) / 2, 24),
        ]
        return Block(width, height, svg.group(f"seat-{seat}", drawn))

    def gathered(self, seat: int) -> Block:
        """What a seat has bid, or has chosen at once."""
        gathered = self.view["gathered"]
        if gathered and isinstance(gathered[0], list):
            bids = [bid for bidder, bid in gathered if bidder == seat]
            ink = svg.GREEN if seat == highest(gathered)[0] else svg.FAINT
            return words("passed" if bids[-1] is None else f"bid {bids[-1]}", 14, ink) if bids else NOTHING
        return words(gathered[seat] or "has chosen", 13, svg.GREEN) if seat < len(gathered) else NOTHING

    # The middle

    def middle(self, width: float, least: float) -> Block:
        blocks = []
        for part in (part for part in self.parts if not part.each and part not in self.placed):
            if isinstance(part, Zone):
                blocks.append(self.zone(part, width - 8))
            else:
                blocks.append(self.value(part, self.view[part.key], width - 8, 1 if part.of else SMALL))
        inner = wrapped(blocks, width - 8, 14)
        if not inner.height and not least:
            return NOTHING
        height = max(least, inner.height + 14)
        cloth = svg.rect((0, 0, width, height), CLOTH, rx=8, stroke=svg.RULE)
        return Block(
            width, height, svg.group("middle", cloth, inner.at((width - inner.width) / 2, (height - inner.height) / 2))
        )

    def zone(self, zone: Zone, width: float) -> Block:
        piles, pieces = [*zone.in_view(self.view)], zone.of.under(self.values)
        if not zone.several:
            many = f" ({len(piles[0])})" * (zone.look == "pile")
            return self.titled(in_words(zone.name) + many, self.pile(zone, None, piles[0], width, 1))
        scale = max(0.62, min(1, (width / len(piles) - 4) / pieces.size[0]))
        return wrapped(
            [self.pile(zone, at, pile, width, scale) for at, pile in enumerate(piles)], width + 1, 4, top=True
        )

    def titled(self, title: str, block: Block) -> Block:
        return down([block, words(title, 13, svg.FAINT, italic=True)], 2) if title else block

    def pile(self, zone: Zone, owner: int | None, pile: Sequence[Any], width: float, scale: float) -> Block:
        pieces, title = zone.of.under(self.values), zone.title(owner, self.names)
        (wide, high), key = (side * scale for side in pieces.size), f"{zone.name}-{owner}"
        is_own = zone.each and owner == self.view["to_move"]
        if zone.is_hand and isinstance(pieces, Deck) and None not in pile:
            pile = pieces.sorted(pile)
            if pieces.has_copies and pile:
                kinds = Counter(pile)
                return self.row(pieces, [*kinds], key, title, is_own, width, scale, copies=kinds)
        spoken = f"{title}: {count(len(pile), pieces.noun)}".replace("dies", "dice")
        if not pile or zone.look == "pile" or (zone.each and set(pile) == {None} and isinstance(pieces, Deck)):
            shown = pile[-1:] if zone.look == "pile" else pile
            block = self.row(pieces, shown, key, title, is_own, width, scale) if pile else self.space(wide, high)
            if zone.look == "pile" and len(pile) > 1:
                under = svg.rect((2, 2, wide, high), svg.RULE, rx=4, stroke=svg.FAINT, stroke_width=0.6)
                block = block._replace(content=[under, block.content])
            if pile and pile[-1] is not None:
                return block
            drawn = self.clicks.target(
                None if zone.each else title,
                key,
                spoken,
                (0, 0, block.width, block.height),
                block.content,
                refused=False,
            )
            return block._replace(content=drawn)
        if zone.many:
            return self.row(pieces, pile, key, title, False, width, scale, downwards=True)
        if zone.look == "trick":
            last = len(pile) if self.view["to_move"] is None else self.view["to_move"]
            players = (self.names[(last - len(pile) + at) % len(self.names)] for at in range(len(pile)))
            played = [self.row(pieces, [card], f"{key}-{card}", title, False, width, scale) for card in pile]
            return wrapped(
                [down([card, words(name, 13)], 1) for card, name in zip(played, players, strict=True)], width, 3
            )
        return self.row(pieces, pile, key, title, is_own, width, scale, is_a_line=not zone.each)

    def space(self, width: float, height: float) -> Block:
        return Block(
            width, height, svg.rect((0, 0, width, height), "none", rx=4, stroke=svg.FAINT, stroke_dasharray="2 4")
        )

    def row(
        self,
        pieces: Pieces,
        pile: Sequence[Any],
        key: str,
        title: str,
        is_own: bool | None,
        width: float,
        scale: float,
        *,
        downwards: bool = False,
        is_a_line: bool = False,
        copies: Mapping[Any, int] | None = None,
    ) -> Block:
        """`is_own` is None for pieces that are only being referred to, and so cannot be clicked."""
        turned = pieces.in_a_row(pile) if is_a_line else pile

        def one(at: int, visible: Box) -> Content:
            piece, name = pile[at], f"{key}-{at}"
            face = svg.moved(*visible[:2], pieces.back() if piece is None else pieces.face(turned[at]), scale=scale)
            if piece is None:
                return face
            clicked = None if is_own is None or self.clicks.is_the_movers(str(piece)) != is_own else str(piece)
            many = copies[piece] if copies else 1
            label = f"{title}: {pieces.spoken(piece)}" + f", {many} of them" * (many > 1)
            face = tag("g", face, faces.badge(visible[0] + visible[2] - 7, visible[1] + 6, many)) if many > 1 else face
            return self.clicks.target(clicked, name, label, visible, face, refused=bool(is_own) or downwards)

        wide, high = (side * scale for side in pieces.size)
        peek = [side * scale for side in pieces.peek or (pieces.size[0] + 3, pieces.size[1] / 2)]
        if isinstance(pieces, Deck) and set(pile) == {None}:
            peek = [3, 5]
        return fanned(len(pile), wide, high, width, peek[downwards], one, downwards)

    def value(self, part: Any, value: Any, width: float, scale: float) -> Block:
        name, items = in_words(part.name), value if isinstance(value, list) else [value]
        if value is None or value in ("", [], {}):
            return NOTHING
        pieces = (
            part.of.under(self.values) if part.of else self.decks.get(items[0]) if isinstance(items[0], str) else None
        )
        if isinstance(pieces, Pieces):
            known = [item for item in items if item in (pieces.named if isinstance(pieces, Deck) else pieces.faces)]  # type: ignore[attr-defined]
            if known == items or part.of:
                return (
                    self.titled(name, self.row(pieces, known, part.name, name, None, width, scale))
                    if known
                    else NOTHING
                )
        text = words(f"{name}: {_in_words(value)}", 14, most=width)
        if isinstance(part, Money):
            coin = tag("circle", cx=7, cy=9, r=6.5, fill=svg.GOLD, stroke="#8a6d2f")
            return across([Block(14, 18, coin), words(_in_words(value), 14, label=f"{name}: {value}")], 3)
        return text

    def chips(self) -> Block:
        """For the second click of a move, where there is nothing on the table to click."""
        chips = []
        for part in self.clicks.unreached():
            box = 0, 0, max(40, 16 + 8 * len(part)), 30
            drawn = (
                svg.rect(box, svg.CARD, rx=15, stroke=svg.FAINT),
                svg.text(box[2] / 2, 15, part, 16, font_family=faces.FIGURES),
            )
            chips.append(Block(box[2], 30, self.clicks.target(part, f"chip-{part}", part, box, drawn, corner=15)))
        return wrapped([words("then choose", 13, svg.FAINT, italic=True), *chips], INNER, 8) if chips else NOTHING

    # The boards

    def boards(self) -> list[Board]:
        return list({id(part.board): part.board for part in self.placed}.values())

    def board(self, declared: Board) -> Block:
        board = declared.under(self.values)
        turned = isinstance(board, Grid) and board.numbered is None and (len(self.names), self.viewer) == (2, 1)
        drawn = drawing(board, turned, self.colours, LARGEST_CELL)
        standing: dict[str, list[tuple[str, Any]]] = {}
        for part in (part for part in self.placed if part.board is declared):
            for place, label, thing in self._on(part):
                standing.setdefault(str(place), []).append((label, thing))
        places = []
        for name, place in board.named.items():
            there = standing.get(name, [])
            label = f"{name}, {series(label for label, _ in there) or 'empty'}"
            box = drawn.box(place, min(0.86, 46 / drawn.cell) if not isinstance(board, Grid) else 0.86)
            content = _stacked(drawn, place, [thing for _, thing in there])
            places.append(
                self.clicks.target(name, f"place-{name}", label, box, content, corner=box[2] / 2, is_a_place=True)
            )
        trim = max(0, drawn.top - 22) if isinstance(board, Grid) else 0
        return Block(
            INNER,
            drawn.height - 2 * trim,
            svg.moved(-MARGIN, -trim - 8 * bool(trim), drawn.ground, svg.group("places", places)),
        )

    def _on(self, part: Any) -> Iterator[tuple[Any, str, Any]]:
        """Each thing's place, what it is called, and its colour or its deck and face."""
        if isinstance(part, Zone):
            for owner, pile in enumerate(part.in_view(self.view)):
                colour = part.face or (self.colours[owner] if part.each else "black")
                label = f"{self.names[owner]}’s marker" if part.each else f"{in_words(part.name)} marker"
                yield from ((place, label, colour) for place in pile if place is not None)
            return
        deck = part.of and part.of.under(self.values)
        for place, there in self.view[part.key].items():
            for piece in there if part.stacks else [there]:
                if not deck:
                    yield place, f"{self.names[piece]}’s man", self.colours[piece]
                else:
                    yield place, deck.spoken(piece) if piece else f"a {deck.noun} face down", (deck, piece)


def _stacked(drawn: Drawing, place: Any, things: Sequence[Any]) -> Content:
    """From the bottom up, each a little higher than the last, with the count if it is a tall stack."""
    (x, y), cell, shown = drawn.centre(place), drawn.cell, things[-4:]
    radius = min(19, cell * (0.4 if cell < 30 else 0.36)) if len(things) < 2 else min(16, cell * 0.28)
    pile: list[Content] = []
    for level, thing in enumerate(shown):
        shift = (level - (len(shown) - 1) / 2) * min(radius, cell * 0.36 / max(len(shown) - 1, 1))
        if isinstance(thing, str):
            pile.append(faces.marker(thing, x + shift, y - shift, radius))
        else:
            deck, piece = thing
            side = cell * (0.92 if len(things) < 2 else 0.8)
            box = x - side / 2 + shift / 3, y - side / 2 - shift / 3, side, side
            pile.append(svg.fitted(box, *deck.size, deck.face(piece) if piece else deck.back()))
    return pile, faces.badge(x + cell * 0.3, y + cell * 0.3, len(things)) if len(things) > len(shown) else None


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_in_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(f"({_in_words(item)})" if isinstance(item, list | dict) else _in_words(item) for item in value)
    return (
        "yes"
        if value is True
        else "no"
        if value is False
        else "?"
        if value is None
        else str(tidy(value) if isinstance(value, float) else value)
    )
