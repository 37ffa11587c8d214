"""What a table's declaration says about writing a view as numbers. The adapters learn the rest from play."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sackson.engine.state import Layout, Planes, View
from sackson.parts.boards import Board
from sackson.parts.decks import Deck
from sackson.parts.menus import AT_ONCE, BY_AUCTION, OR_ELSE
from sackson.parts.zones import OnBoard, Zone


def layout(cls: Any) -> Layout:
    """Planes for each zone. A key that only repeats others has None, as `shown` ones do if nothing is hidden."""
    plan = cls._plan
    materials = [material.under(cls._values) for material in plan.materials.values()]
    materials += [part.of.under(cls._values) for part in plan.parts.values() if part.of]
    families = [[*material.named] for material in materials if isinstance(material, Deck | Board)]
    families.append([*cls._menus.actions, OR_ELSE, AT_ONCE, BY_AUCTION])
    if "view" in plan.members:
        return {}, families
    shown = {name.removesuffix("_") for name in cls._shown}
    repeats = set() if plan.hides_parts else shown - {part.key for part in plan.parts.values()}
    planes: dict[str, Planes | None] = dict.fromkeys(["choices", "sizes", *repeats])
    for holder in plan.holders.values():
        if holder.key not in shown:
            planes[holder.key] = _planes(holder, cls._values)
            planes |= {holder.counts: None} if isinstance(holder, Zone) and holder.counts else {}
    return planes, families


def _planes(holder: Any, values: Any) -> Planes:
    """For each pile or place, how many there are of each piece, and last how many are hidden.

    Where the order of a pile may matter, a second row has how high each piece lies in it, from 0 to 1.
    """
    made = holder.of.under(values) if holder.of else None
    kinds = range(values["players"]) if made is None else made.named if isinstance(made, Deck | Board) else made.faces
    columns = {name: column for column, name in enumerate(dict.fromkeys(map(str, kinds)))}
    owners = {str(owner): row for row, owner in enumerate(holder.owners(values))}
    is_ordered = holder.stacks if isinstance(holder, OnBoard) else not (holder.board or holder.is_hand)
    rows, width = 1 + is_ordered, len(columns) + 1

    def piles(view: View) -> Iterable[tuple[int, Sequence[Any]]]:
        if isinstance(holder, Zone):
            return enumerate(holder.in_view(view))
        return ((owners[place], there if holder.stacks else [there]) for place, there in view[holder.key].items())

    def marks(view: View) -> Iterator[tuple[int, float]]:
        for owner, pile in piles(view):
            at = [owner * rows * width + (width - 1 if p is None else columns.get(str(p), width - 1)) for p in pile]
            yield from ((index, 1) for index in at)
            if is_ordered:
                yield from {index + width: height / len(at) for height, index in enumerate(at, 1)}.items()

    return (len(owners), rows, width), marks
