"""Where a reader stood in a match that he saved or sent, so that it opens as he saw it."""

from typing import NamedTuple, Self


class Vantage(NamedTuple):
    """`steps` of chance came after `move` moves. `view` is a seat, "all" for every hand, or None for an onlooker."""

    move: int
    steps: int
    seats: tuple[str, ...]
    view: int | str | None

    @classmethod
    def read(cls, data: object, moves: int, players: int) -> Self | None:
        """None unless it fits the match, which is whole without it."""
        match data:
            case {"move": int(move), "steps": int(steps), "seats": list(seats), "view": int() | "all" | None as view}:
                is_seated = len(seats) == players and all(isinstance(who, str) for who in seats)
                if is_seated and 0 <= move <= moves and steps >= 0 and view in (None, "all", *range(players)):
                    return cls(move, steps, tuple(seats), view)
        return None
