"""Which things in a picture to click for each legal move: one for a move with one part, and two for a pair."""

from collections.abc import Collection, Mapping, Sequence

from sackson.engine import svg
from sackson.engine.svg import Box, Content

PICK = "{pick}"


class Clicks:
    """`choices` is a view's, with the parts of each move. `own` names the pieces that the mover holds.

    If they `are_picked`, then even one that has no move can be the first of two clicks. `places` names those of the
    boards, since a piece and a place may both be called "3".
    """

    def __init__(
        self, choices: Mapping[str, Sequence[str]], own: Collection[str], places: Collection[str], are_picked: bool
    ) -> None:
        self._own, self._places, self._drawn = own, places, set[str]()
        self._whole = {parts[0]: move for move, parts in reversed(list(choices.items())) if len(parts) == 1}
        pairs = [(move, *parts) for move, parts in choices.items() if len(parts) == 2 and parts[0] in move]
        self._endings = {second: move.replace(first, PICK, 1) for move, first, second in pairs}
        self._pairs = [(first, second) for _, first, second in pairs]
        self._firsts = {first for first, _ in self._pairs}
        if are_picked or (self._firsts & set(own) and self._whole.keys().isdisjoint(own)):
            self._firsts |= set(own) - self._whole.keys()

    def is_the_movers(self, piece: str) -> bool:
        return piece in self._own

    def unreached(self) -> list[str]:
        """The second parts that are not on the table, of the first parts that are."""
        wanted = (second for first, second in self._pairs if first in self._drawn or first in self._own)
        return [second for second in dict.fromkeys(wanted) if second not in self._drawn]

    def target(
        self,
        part: str | None,
        name: str,
        label: str,
        box: Box,
        content: Content,
        *,
        refused: bool = True,
        corner: float = 4,
        is_a_place: bool = False,
    ) -> Content:
        """With `refused`, a click that is no move is still sent, so that the reader is told why."""
        move = picks = None
        if part is not None:
            self._drawn.add(part)
            ending = self._endings.get(part) if is_a_place or part not in self._places else None
            is_a_first = part in self._firsts and not (is_a_place and part in self._own)
            move, picks = self._whole.get(part) or ending, part if is_a_first else None
            if refused and not move and not picks:
                move = self._like_an_ending(part) if is_a_place and self._endings else part
        if not move and not picks:
            return svg.group(name, content, label=label)
        return svg.target(move, label, box, content, picks=picks, name=name, corner=corner)

    def _like_an_ending(self, part: str) -> str:
        second, ending = next(iter(self._endings.items()))
        return part.join(ending.rsplit(second, 1))
