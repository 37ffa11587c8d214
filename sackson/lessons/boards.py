"""A board in a lesson."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from sackson.engine import Game, Match, links
from sackson.engine.errors import Place, brief, unknown, whole_number
from sackson.explorer.session import PERSON
from sackson.lab.bots import bots_for
from sackson.lessons.mistakes import blamed, here, require, require_list, require_name


@dataclass(frozen=True, eq=False)
class Board:
    """An explorer on a game, or on a match at a `move`. A `plain` one shows only the table and the steps."""

    name: str
    subject: Game | Match
    _: KW_ONLY
    seats: Sequence[str] | None = None
    move: int | None = None
    plain: bool = False
    place: Place = field(default_factory=here, init=False, repr=False)

    def __post_init__(self) -> None:
        require_name(self.name, "A board")
        require(isinstance(self.subject, Game | Match), f"A board shows a game or a match, not {brief(self.subject)}.")
        with blamed():
            if self.move is not None:
                whole_number(
                    "The move", self.move, 0, len(self.subject.moves) if isinstance(self.subject, Match) else 0
                )
            if self.seats is not None:
                require_list("seats", self.seats, str, "names")
                require(len(self.seats) == self.game.players, f"Give {self.game.players} seats, not {len(self.seats)}.")
                for who in self.seats:
                    if who not in (known := [PERSON, *bots_for(self.game)]):
                        raise unknown("a player", who, known)

    @property
    def game(self) -> Game:
        return self.subject if isinstance(self.subject, Game) else self.subject.game

    @property
    def seat(self) -> int:
        """The student's."""
        return self.seats.index(PERSON) if self.seats and PERSON in self.seats else 0

    def read(self, token: str) -> tuple[Match, int]:
        """The match and the move of a link's token, if it is of this board's game."""
        return links.read(token, self._game_called)

    def _game_called(self, name: str) -> Game:
        if name != self.game.name:
            raise ValueError(f"Give a match of {self.game.name}, not of {brief(name)}.")
        return self.game
