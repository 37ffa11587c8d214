"""Who sits where at a shared table, and under which rules. A seating never changes, so a refusal loses nothing."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from sackson.explorer.session import DEFAULT_BOT


class Seat(NamedTuple):
    """With no visitor, a bot plays it. `stand_in` says that a bot plays it until its visitor comes back."""

    visitor: str | None = None
    name: str = ""
    stand_in: bool = False

    @property
    def is_played_by_person(self) -> bool:
        return self.visitor is not None and not self.stand_in


@dataclass(frozen=True)
class Seating:
    """`held` has the seat that each visitor has had in this match. `last` is a link to the match before.

    `ruleset` names the rules, and `version` is their row if they are a group's. After "Play again", those who are
    `lingering` still see the match before, which had the `last_seats`.
    """

    rules: dict[str, Any]
    seats: tuple[Seat, ...]
    bot: str = DEFAULT_BOT
    held: dict[str, int] = field(default_factory=dict)
    last: str | None = None
    over: bool = False
    ruleset: str = ""
    version: int | None = None
    lingering: tuple[str, ...] = ()
    last_seats: tuple[Seat, ...] = ()

    def seat_of(self, visitor: str) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.visitor == visitor), None)

    def with_seat(self, index: int, seat: Seat) -> "Seating":
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def without(self, visitor: str) -> "Seating":
        return replace(self, seats=tuple(Seat() if seat.visitor == visitor else seat for seat in self.seats))

    def without_a_trace_of(self, visitor: str) -> "Seating":
        last_seats = tuple(Seat() if seat.visitor == visitor else seat for seat in self.last_seats)
        return replace(self.without(visitor), last_seats=last_seats)

    def resized(self, players: int) -> "Seating":
        """Those whose seats go move to free ones."""
        displaced = [seat for seat in self.seats[players:] if seat.visitor]
        kept = [*self.seats[:players], *[Seat()] * (players - len(self.seats))]
        seats = tuple(displaced.pop(0) if displaced and not seat.visitor else seat for seat in kept)
        if displaced:
            raise ValueError(f"More than {players} people are seated here.")
        return replace(self, seats=seats)

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str) -> "Seating":
        data = json.loads(text)
        seats = {name: tuple(map(Seat._make, data.get(name, ()))) for name in ("seats", "last_seats")}
        return cls(**data | seats | {"lingering": tuple(data.get("lingering", ()))})
