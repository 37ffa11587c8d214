"""The rules of CONSTELLATION, in the order of the page. Each `rules.name(...)` asks an open question."""

from collections.abc import Collection, Hashable, Sequence
from random import Random
from typing import Any, Self

from sackson.engine import Rules, State, View
from sackson.games.constellation import board

END = "end"


class Constellation(State):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.size = self.board_size(rules)
        self.sight = rules.table(self.lines_of_sight)
        self.round = 0  # how many have been laid out
        self.black: dict[str, int] = {}  # each black marker, with the bit that stands for its square
        self.blacks = 0  # the sum of those bits
        self.white: list[str] = []
        self.gone: list[str] = []  # the squares emptied in this round
        self.lone: dict[str, int] = {}  # markers alone from the start, and which take will isolate each
        self.takes = 0  # in this round
        self.isolations: tuple[int, ...] = ()  # by each take of this turn
        self.on_offer: list[str] = []  # what the mover may take now
        self.collected: tuple[tuple[int | None, Sequence[str]], ...] = ()  # who got which whites in the last step

    @classmethod
    def board_size(cls, rules: Rules) -> int:
        return int(rules.board)

    @classmethod
    def lines_of_sight(cls, rules: Rules) -> board.Sight:
        return board.Sight(cls.board_size(rules), rules.whites_in_line)

    @classmethod
    def check_rules(cls, rules: Rules) -> None:
        if rules.markers > rules.board**2:
            raise ValueError(f"{rules.markers} markers do not fit on the {rules.board**2} squares of the board.")

    # "(About) 15 black markers are placed at random on a checkerboard."

    @classmethod
    def draw(cls, rules: Rules, kind: str, number: int, rng: Random) -> list[str]:
        markers = rules.start(board.squares(rules.board), rules.board, rules.markers, rng)
        return sorted(markers, key=board.order(rules.board).__getitem__)

    @classmethod
    def checked(cls, rules: Rules, kind: str, outcome: Any) -> list[str]:
        return board.checked_markers(outcome, cls.board_size(rules))

    def settle(self, outcome: list[str]) -> None:
        starter = self.round % self.rules.players
        self.round += 1
        self.chance = None
        self.lay_out(outcome, [])
        self.gone, self.lone, self.takes, self.collected = [], {}, 0, ()
        for square in [*filter(self.is_alone, self.sight.nearly_alone(self.blacks))]:
            when = self.rules.lone_at_start(square)
            if when == 0:
                self.turn_white(square)
            elif when is not None:
                self.lone[square] = when
        if self.black:
            self.begin_turn(starter)
        else:
            self.end_round(starter)

    def lay_out(self, black: list[str], white: list[str]) -> None:
        bit = self.sight.bit
        self.black = {square: bit[square] for square in black}
        self.blacks, self.white = sum(self.black.values()), list(white)

    # "Players in turn take one, and may take a second if they wish, marker from the board."

    def begin_turn(self, seat: int) -> None:
        self.to_move = seat
        self.isolations = ()
        self.on_offer = self.takeable()

    def takeable(self) -> list[str]:
        markers = [*self.black]
        for square in self.white:
            if self.rules.take_whites(square, len(self.isolations)):
                markers.append(square)
        return markers

    def legal_moves(self) -> list[str]:
        return [*self.on_offer, END] if self.isolations else self.on_offer

    @classmethod
    def all_moves(cls, rules: Rules) -> list[str]:
        return [*board.squares(cls.board_size(rules)), END]

    def refusal(self, move: str) -> str:
        if move == END:
            return "A player must take one marker before he can end his turn."
        if move not in board.lines(self.size):
            return f"A move is “end”, or a square from a1 to {board.squares(self.size)[-1]}."
        if move in self.white:
            return f"The marker on {move} is white, and cannot be taken while blacks remain (take_whites)."
        return f"There is no marker on {move} to take."

    def play(self, move: str) -> None:
        mover, rules = self.to_move, self.rules
        self.collected = ()
        if move != END:
            points = rules.taken_markers(move, len(self.isolations)) if move in self.black else 1
            isolated = len(self.take(move))
            self.score(mover, points + isolated)
            self.isolations += (isolated,)
            if not self.black:
                self.end_round(rules.last_whites(mover, rules.players, tuple(self.scores)))
                return
            # "...and may continue as long as he keeps making isolations"
            if rules.extra_take(self.isolations):
                self.on_offer = self.takeable()
                if self.on_offer:
                    return
        self.begin_turn((mover + 1) % rules.players)

    # "If a marker is "Isolated" - is not in line with any other pc, including diagonally - it is replaced by a
    # white marker and the player making the play keeps the black marker."

    def take(self, square: str) -> list[str]:
        """Remove a marker, and turn white the blacks that this isolates."""
        if square in self.black:
            self.blacks -= self.black.pop(square)
        else:
            self.white.remove(square)
        self.gone.append(square)
        self.takes += 1
        isolated = self.sight.nearly_alone(self.blacks, square)
        if isolated or self.lone:
            isolated = [*filter(self.is_alone, isolated)]
            for marker, when in self.lone.items():
                if when == self.takes and marker in self.black and marker not in isolated:
                    isolated.append(marker)
            for marker in isolated:
                self.turn_white(marker)
        return isolated

    def is_alone(self, marker: str) -> bool:
        return not self.rules.whites_in_line(*self.sight.company(marker, self.blacks, self.white))

    def turn_white(self, square: str) -> None:
        self.blacks -= self.black.pop(square)
        self.white.append(square)

    # "when a player has only white markers on the board on his turn he takes these. Count one point for each
    # marker, black or white, that the player has, and play a number of rounds."

    def end_round(self, collector: int | None) -> None:
        self.collect(collector, tuple(self.white))
        self.isolations = ()
        if self.round < self.rules.rounds:
            self.chance = "setup"
        else:
            self.ending = "finished"

    def collect(self, seat: int | None, whites: Sequence[str]) -> None:
        for square in whites:
            self.white.remove(square)
        self.gone += whites
        self.collected += ((seat, whites),)
        if seat is not None:
            self.score(seat, len(whites))

    def score(self, seat: int, points: int) -> None:
        self.scores[seat] += points

    # What the engine asks of every game

    def has_secrets(self) -> bool:
        return False

    def at_rest(self) -> bool:
        return not self.isolations

    def view(self, seats: Collection[int]) -> View:
        return {
            "size": self.size,
            "round": self.round,
            "rounds": self.rules.rounds,
            "black": list(self.black),
            "white": list(self.white),
            "gone": list(self.gone),
            "lone": dict(self.lone),
            "takes": self.takes,
            "isolations": list(self.isolations),
            "collected": [{"seat": seat, "whites": list(whites)} for seat, whites in self.collected],
            "would_isolate": {square: sorted(self.copy().take(square)) for square in self.black},
        }

    @classmethod
    def imagine(cls, rules: Rules, view: View, rng: Random) -> Self:
        state = cls(rules)
        state.chance, state.to_move, state.scores = None, view["to_move"], list(view["scores"])
        state.round, state.takes, state.lone = view["round"], view["takes"], dict(view["lone"])
        state.lay_out(view["black"], view["white"])
        state.gone, state.isolations = list(view["gone"]), tuple(view["isolations"])
        state.on_offer = state.takeable()
        state.collected = tuple((item["seat"], tuple(item["whites"])) for item in view["collected"])
        return state

    def position(self) -> Any:
        return self.size, self.round, set(self.black), set(self.white)

    def essence(self) -> Hashable | None:
        if self.rules.players > 2:
            return None
        turn = self.to_move, self.blacks, self.isolations, self.takes if self.lone else 0
        if self.rules.has_own_readings:  # unlike ours, they may look at the scores, or at where a white stands
            return turn, frozenset(self.white), tuple(self.scores)
        return turn, len(self.white)

    def pieces(self) -> list[str]:
        return [*self.black, *self.white, *self.gone]

    def copy(self) -> Self:
        return self._shallow_copy("black", "white", "gone")
