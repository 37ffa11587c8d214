"""What the engine asks of a position, worked out from a table's parts and clauses."""

import inspect
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Any

from sackson.engine.state import SETUP, View
from sackson.engine.telling import series
from sackson.parts.clauses import Bids, Mark
from sackson.parts.decks import Deck, Spinner
from sackson.parts.declaring import Material
from sackson.parts.menus import AT_ONCE, BY_AUCTION, highest
from sackson.parts.zones import ALL, OWNER, OnBoard, Zone, frozen, leaves, plain, sees

MAX_QUOTED = 2


def view(table: Any, seats: Collection[int]) -> View:
    """Which moves are asked for can depend on a hand, so in a game with hands only the mover is shown that."""
    shown: View = {}
    for part in table._parts.values():
        part.show(table, seats, shown)
    for name, takes_seats in table._shown.items():
        shown[name.removesuffix("_")] = plain(getattr(table, name)(seats) if takes_seats else getattr(table, name)())
    menu, plan = table.asked, table._plan
    is_told = not (table.ending or table.chance) and (table.to_move in seats or not plan.hides_parts)
    shown["round"], shown["asked"] = table.round, [*menu.key] if is_told else None
    shown["gathered"] = chosen(table, seats) if AT_ONCE in menu.key else plain(table.gathered)
    choices = menu.choices(table) if is_told else {}
    shown["choices"] = {str(move): _parts_of(move, action.mark, option) for move, (action, option) in choices.items()}
    if plan.sizes:
        shown["sizes"] = {name: table._values[name] for name in plan.sizes}
    return shown


def _parts_of(move: str, mark: Mark, option: Any) -> list[str]:
    """What to click. An amount is no thing on the table, though a place or a die may bear the same number."""
    is_listed = isinstance(mark.choose, Sequence) and not isinstance(mark.choose, str) and not mark.among
    if option is None or isinstance(mark.choose, Bids) or (is_listed and type(option) is int):
        return [str(move)]
    return [*map(str, option)] if isinstance(option, tuple) else [str(option)]


def chosen(table: Any, seats: Collection[int]) -> list[str | None]:
    if AT_ONCE not in table.asked.key:
        return []
    action = table.asked.actions[0]
    sight = action.mark.seen or OWNER
    return [
        action.notation[option] if seat in seats or sees(table, sight, seat, seats) else None
        for seat, option in enumerate(table.gathered)
    ]


def reveals_all(table: Any) -> bool:
    """The last choice made at once shows them all, unless the clause keeps each to its owner."""
    return bool(table.to_move == table.players - 1 and table.asked.actions[0].mark.seen is not OWNER)


def seen_by(table: Any, move: str, seats: Collection[int]) -> bool:
    menu = table.asked
    if table.to_move in seats or not menu.actions or (AT_ONCE in menu.key and reveals_all(table)):
        return True
    action = menu.actions[0]
    if len({each.mark.seen for each in menu.actions}) > 1:
        action = menu.choices(table).get(move, (action,))[0]
    return sees(table, action.mark.seen or (OWNER if AT_ONCE in menu.key else ALL), table.to_move, seats)


def has_secrets(table: Any) -> bool:
    plan, seats = table._plan, range(table.players)
    sights = [mark.seen for mark in plan.marks.values() if mark.seen]
    if plan.hides_parts or (not sights and (AT_ONCE in table.asked.key or plan.asks_all)):
        return True
    movers = seats[:-1] if plan.asks_all else seats
    return not all(
        sees(table, sight, mover, [seat]) for sight in sights for mover in movers for seat in seats if seat != mover
    )


def position(table: Any) -> Any:
    parts = [part.compared(getattr(table, name)) for name, part in table._parts.items() if part.on_table]
    return table.round, table.gathered, parts, [table._values[name] for name in table._plan.sizes]


def is_identical(table: Any, other: Any) -> bool:
    """Much quicker than comparing their positions, which are then equal, and may be so otherwise."""
    names = ["round", "gathered", *(name for name, part in table._parts.items() if part.on_table)]
    if getattr(other, "_plan", None) != table._plan:
        return False
    is_as_large = all(table._values[name] == other._values[name] for name in table._plan.sizes)
    return is_as_large and all(getattr(table, name) == getattr(other, name) for name in names)


def essence(table: Any) -> Hashable | None:
    if table.players != 2 or table._chances.keys() != {SETUP}:
        return None
    parts = [frozen(getattr(table, name)) for name in table._parts]
    return table.to_move, table.asked.key, table.gathered, table.round, *table.scores, *parts


def pieces(table: Any) -> list[Hashable]:
    """Those in the zones, and those that were never dealt. One that a clause drops is missed."""
    found: list[Hashable] = []
    for deck in table._plan.decks:
        zones = [name for name, zone in table._plan.holders.items() if zone.of is deck]
        dealt = [leaves(outcome) for name, outcome in table._dealt if name in zones]
        found += [*leaves([getattr(table, name) for name in zones]), *deck.under(table._values).without(*dealt)]
    return plain(found)  # type: ignore[no-any-return]


def all_moves(cls: Any) -> Sequence[str] | None:
    """Only if every move is a word, or comes from a list or a zone, or is `among` a list, a deck or a board."""
    moves: list[str] = []
    for action in cls._menus.actions.values():
        source = (action.mark.word,) if action.mark.word else action.mark.among or action.mark.choose
        source = (source.board or source.of) if isinstance(source, Zone | OnBoard) else source
        if isinstance(source, Material):
            made: Any = source.under(cls._values)
            source = made.faces if isinstance(made, Spinner) else [*made.named.values()]
        if isinstance(source, str) or not isinstance(source, Sequence):
            return None
        moves += map(action.notation.__getitem__, source)
    return None if cls._plan.holds_auctions else list(dict.fromkeys(moves))


def refusal(table: Any, move: str) -> str:
    quotes = [f"“{quote}”" for quote in dict.fromkeys(_rules_asked(table))][:MAX_QUOTED]
    said = f" The page says {' and '.join(quotes)}." * bool(quotes)
    return f"{table.why_not(move) or _reason(table, move)}{said}"


def _rules_asked(table: Any) -> Iterator[Any]:
    """The words of each clause that limits the options, or else of the move itself."""
    clauses = table._plan.clauses
    for action in table.asked.actions:
        choose = action.mark.choose
        limit = choose if isinstance(choose, str) else choose.__name__ if inspect.isfunction(choose) else None
        yield from (limit in clauses and clauses[limit].quotes) or clauses[action.name].quotes


def _reason(table: Any, move: str) -> str:
    name, legal = table._names[table.to_move], table.legal_moves()
    for hand in (zone for zone in table._plan.holders.values() if zone.is_hand and isinstance(zone.of, Deck)):
        deck, held = hand.of.under(table._values), getattr(table, hand.name)[table.to_move]
        if move in deck.named and move not in held and legal[0] in held:
            return f"{name} does not hold the {deck.spoken(move)}."
    high = highest(table.gathered)[1] if BY_AUCTION in table.asked.key else None
    listed = series([*(f"“{each}”" for each in legal[:3]), *[f"{len(legal) - 3} more"] * (len(legal) > 3)])
    moves = f"{name}’s only move now is {listed}." if len(legal) == 1 else f"{name}’s moves now are {listed}."
    return moves + f" The bidding stands at {high}." * (high is not None)
