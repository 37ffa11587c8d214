"""Changing a set-up by clicking, for each kind of set-up that the parts know."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sackson.engine import Game, SetupEditor, svg
from sackson.engine.errors import brief
from sackson.engine.state import SETUP
from sackson.engine.svg import Box, Content
from sackson.engine.telling import count
from sackson.parts.art import faces, men
from sackson.parts.art.boards import LARGEST_CELL, WIDTH, drawing
from sackson.parts.art.layout import Block, down, fanned, words, wrapped
from sackson.parts.blueprint import Blueprint
from sackson.parts.chance import Deal, Roll, Scatter, Start
from sackson.parts.clicks import PICK
from sackson.parts.zones import OnBoard, plain

MARGIN, OUT = 10, "out"
INNER = WIDTH - 2 * MARGIN


def editor(plan: Blueprint) -> SetupEditor | None:
    chance = next(mark.chance for mark in plan.marks.values() if mark.is_setup)
    if isinstance(chance, Deal):
        noun = plan.parts[chance.zones[0]].of.noun
        hint = f"Click a {noun}, and then another to exchange the two, or a pile’s name to move it there."
        return SetupEditor(hint, _deal_picture, _change_deal)
    if isinstance(chance, Scatter):
        return SetupEditor("Click a square to place a marker there, or to lift one.", _board_picture, _change_board)
    if isinstance(chance, Roll):
        return SetupEditor(f"Click a {chance.die.noun} to turn it.", _dice_picture, _change_dice)
    if isinstance(chance, Start) and chance.boards(plan.parts):
        return SetupEditor("Click a place to change whose man stands there.", _board_picture, _change_board)
    return None


def _setting_up(game: Game) -> tuple[Any, Any]:
    blank: Any = game.state(game.rulings)
    return blank, blank._chances[SETUP][0]


def _framed(label: str, block: Block) -> str:
    return svg.picture(WIDTH, block.height + 2 * MARGIN, label, block.at((WIDTH - block.width) / 2, MARGIN))


# A deal. A change is like "0:m5>2", to move a piece of pile 0, or "0:m5@1:m3", to exchange two.


def _piles(game: Game, outcome: Any) -> tuple[Any, dict[str, list[str]], dict[str, str]]:
    """The deck, and the piles and their titles by number. What is not dealt is a pile too."""
    blank, deal = _setting_up(game)
    deck, piles = deal.deck(blank._parts, blank._values), deal.piles(blank, outcome)
    titles = {str(number): title for number, title in enumerate(piles)} | {OUT: "not dealt"}
    return deck, dict(zip(titles, [*piles.values(), plain(deck.without(*piles.values()))], strict=True)), titles


def _deal_picture(game: Game, outcome: Any) -> str:
    deck, piles, titles = _piles(game, outcome)
    blank, deal = _setting_up(game)
    keys, blocks = iter(piles), []
    for name, sizes in deal.sizes(blank._parts, blank._values).items():
        zone, own = blank._parts[name], [next(keys) for _ in sizes]
        if isinstance(zone, OnBoard) and not zone.stacks:
            blocks.append(_tiled_board(zone.board.under(blank._values), deck, {key: piles[key] for key in own}))
            continue
        for key, size in zip(own, sizes, strict=True):
            title = titles[key] if zone.board else titles[key][:1].upper() + titles[key][1:]
            blocks.append(_headed(deck, key, title, piles[key], None if deal.by else size, len(piles) > 5))
    if piles[OUT] or deal.by:
        blocks.append(_headed(deck, OUT, "Not dealt", piles[OUT], None, False))
    return _framed("The deal.", wrapped(blocks, INNER + 1, 8, top=True))


def _headed(deck: Any, key: str, title: str, pile: list[str], size: int | None, is_one_of_many: bool) -> Block:
    """A pile under its name, which takes a piece that is moved to it. `size` is how many it must have."""
    is_wrong, held = size not in (None, len(pile)), count(len(pile), deck.noun)
    width = (INNER - 8) / 2 if is_one_of_many and (size or len(pile)) < 7 else INNER
    bar = 0, 0, width, 26
    heading = [
        svg.rect(bar, "#e9dfc6", rx=4, stroke=svg.RULE),
        svg.text(8, 13, title, 14, anchor="start"),
        svg.text(width - 8, 13, held + f", not {size}" * is_wrong, 13.5, svg.RED if is_wrong else svg.FAINT, "end"),
    ]
    target = svg.target(f"{PICK}>{key}", f"Move it here: {title}, {held}", bar, heading, name=f"to-{key}")
    return down([Block(width, 26, target), _pile(deck, key, title, pile, width)], 5)


def _tiled_board(board: Any, deck: Any, piles: dict[str, list[str]]) -> Block:
    drawn, places = drawing(board, largest=LARGEST_CELL), []
    for place, (key, pile) in zip(board.places, piles.items(), strict=True):
        box = men.tile_box(drawn, place)
        if pile:
            pick, face = _pick(deck, key, pile[0]), svg.fitted(box, *deck.size, deck.face(pile[0]))
            places.append(svg.target(f"{PICK}@{pick}", f"{place}: {deck.spoken(pile[0])}", box, face, picks=pick))
        else:
            places.append(svg.target(f"{PICK}>{key}", f"Move it here: {place}", box, name=f"to-{key}"))
    return Block(INNER, drawn.height, svg.moved(-MARGIN, 0, drawn.ground, places))


def _pick(deck: Any, key: str, card: str) -> str:
    return f"{key}:{card}" if deck.has_copies else card


def _pile(deck: Any, key: str, title: str, pile: list[str], width: float) -> Block:
    """Like pieces lie together, under their number."""
    kinds = list(Counter(pile).items())
    scale = max(0.82 if deck.has_copies else 1, 33 / min(deck.size))

    def one(at: int, box: Box) -> Content:
        card, copies = kinds[at]
        pick, (x, y, wide, _) = _pick(deck, key, card), box
        badge = copies > 1 and faces.badge(x + wide - 7, y + 5, copies)
        label = f"{title}: {deck.spoken(card)}" + f", {copies} of them" * (copies > 1)
        return svg.target(
            f"{PICK}@{pick}", label, box, svg.moved(x, y, deck.face(card), scale=scale), badge or None, picks=pick
        )

    wide, high = (side * scale for side in deck.size)
    return (
        fanned(len(kinds), wide, high, width, (deck.peek or (wide + 3,))[0], one)
        if kinds
        else words("none", 13.5, svg.FAINT)
    )


def _change_deal(game: Game, outcome: Any, change: str) -> Any:
    deck, piles, titles = _piles(game, outcome)
    homes = {name: key for key, title in titles.items() for name in (key, title.partition("’")[0])}
    spots = {name: (key, card) for key, pile in piles.items() for card in pile for name in (f"{key}:{card}", card)}
    for pick, (source, card) in spots.items():
        to = change[len(pick) + 1 :] if change.startswith((f"{pick}>", f"{pick}@")) else None
        if to in spots and change[len(pick)] == "@":
            key, other = spots[to]
            here, there = piles[source].index(card), piles[key].index(other)
            piles[source][here], piles[key][there] = other, card
        elif to in homes:
            piles[source].remove(card)
            piles[homes[to]].append(card)
        else:
            continue
        blank, deal = _setting_up(game)
        zones = [zone for name in deal.zones for zone in [blank._parts[name]] for _ in zone.owners(blank._values)]
        if any(
            isinstance(z, OnBoard) and not z.stacks and len(p) > 1 for z, p in zip(zones, piles.values(), strict=False)
        ):
            raise ValueError(f"Only one {deck.noun} goes on a place. Click the one that is there, to exchange them.")
        return deal.outcome(
            blank, [deck.sorted(p) if z.is_hand else p for z, p in zip(zones, piles.values(), strict=False)]
        )
    raise ValueError(f"{brief(change)} is not a change: it does not move a {deck.noun} that is there.")


# Markers or men on a board. A change is a place.


def _men(game: Game, outcome: Any) -> tuple[Any, str, dict[str, Any]]:
    """The board, the zone's name, and for each place in use its seat, or None for a plain marker."""
    blank, chance = _setting_up(game)
    if isinstance(chance, Scatter):
        return chance.board(blank), chance.zone.name, dict.fromkeys(map(str, outcome))
    name, zone = next(iter(chance.boards(blank._parts).items()))
    if name not in outcome:
        blank.settle({})
    seats = outcome[name] if name in outcome else getattr(blank, name)
    return zone.board.under(blank._values), name, {str(place): seat for place, seat in seats.items()}


def _board_picture(game: Game, outcome: Any) -> str:
    board, zone, seats = _men(game, outcome)
    colours = tuple(faces.seat_colours(game.seat_names))
    drawn, face = drawing(board, colours=colours), getattr(_setting_up(game)[0]._parts[zone], "face", None) or "black"

    def places() -> Iterator[Content]:
        for name, place in board.named.items():
            what, man = "empty", None
            if name in seats:
                seat = seats[name]
                what = f"{face} marker" if seat is None else f"{game.seat_names[seat]}’s man"
                man = drawn.marker(place, face if seat is None else colours[seat])
            yield svg.target(name, f"{name}, {what}", drawn.box(place), man)

    placed = isinstance(outcome, list) and svg.group(
        "caption", svg.note(28, 15, f"{len(seats)} placed", anchor="start")
    )
    label = f"The set-up: {count(len(seats), 'marker')}."
    return svg.picture(WIDTH, drawn.height, label, drawn.ground, placed, places())


def _change_board(game: Game, outcome: Any, change: str) -> Any:
    board, zone, seats = _men(game, outcome)
    if change not in board.named:
        raise ValueError(f"{brief(change)} is not a place on the board.")
    if isinstance(outcome, list):
        return [board.named[name] for name in board.named if (name in seats) != (name == change)]
    seats[change] = seats.get(change, -1) + 1
    return outcome | {zone: {name: seat for name, seat in seats.items() if seat < game.players}}


# Dice. A change is like "1 0", for the second pile's first die.


def _dice(outcome: Any) -> list[list[Any]]:
    piles = outcome if isinstance(outcome, list) else [outcome]
    return [[*pile] for pile in piles] if piles and isinstance(piles[0], list) else [[*piles]]


def _dice_picture(game: Game, outcome: Any) -> str:
    blank, roll = _setting_up(game)
    die, rows = roll.die.under(blank._values), []
    for row, pile in enumerate(_dice(outcome)):
        title = blank._parts[roll.zones[0]].title(row, game.seat_names) if roll.zones else "the roll"
        box = 0, 0, die.size[0], die.size[1]
        dice = [
            Block(*box[2:], svg.target(f"{row} {at}", f"{title}: {shows}", box, die.face(shows), corner=8))
            for at, shows in enumerate(pile)
        ]
        rows += [words(title[:1].upper() + title[1:], 14), wrapped(dice, INNER, 6)]
    return _framed("The dice.", down(rows, 8))


def _change_dice(game: Game, outcome: Any, change: str) -> Any:
    blank, roll = _setting_up(game)
    piles, sides = _dice(outcome), list(dict.fromkeys(roll.die.under(blank._values).faces))
    spots = {f"{row} {at}": (pile, at) for row, pile in enumerate(piles) for at in range(len(pile))}
    if change not in spots:
        raise ValueError(f"{brief(change)} is not one of the dice.")
    pile, at = spots[change]
    pile[at] = sides[(sides.index(pile[at]) + 1) % len(sides)]
    return (piles[0][0], piles[0], piles)[len(roll.shape(blank))]
