"""Our conjecture at THE WEIRDOS: roll the die, move one weirdo that far, and be the first to bring them all home."""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import Any, Self

from sackson.engine import Rules, State, View
from sackson.games.weirdos.board import DEN, DOORS, HOME, LETTERS, PASS, ROLLS, SQUARES, square


def reach(rules: Rules, step: int, roll: int) -> int | None:
    """The step to which this roll takes a weirdo, or None if it cannot move."""
    to: int | None = step + roll
    if step == HOME:
        to = None
    elif step == DEN:
        to = rules.coming_out(roll)
    elif step + roll > HOME:
        to = rules.getting_home(HOME, step + roll - HOME)
    return to


class Rulings:
    """What never changes during play. `rules.table(Rulings)` works it out once for each ruleset."""

    def __init__(self, rules: Rules) -> None:
        seats, steps = range(rules.players), range(HOME + 1)
        self.safe = sorted(rules.safe_squares(SQUARES, DOORS))
        self.reach = {roll: [reach(rules, step, roll) for step in steps] for roll in ROLLS}
        ways = [[square(seat, rules.players, step) for step in steps] for seat in seats]
        # For a seat and its step: each rival, and the step at which he would be caught there.
        self.prey = [
            [
                [(rival, ways[rival].index(at)) for rival in seats if rival != seat and at not in (None, *self.safe)]
                for at in ways[seat]
            ]
            for seat in seats
        ]


class Weirdos(State):
    """`steps[seat]` holds the step of each of his weirdos. His score is their sum."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.rulings = rules.table(Rulings)
        self.steps = [[DEN] * rules.weirdos for _ in range(rules.players)]
        self.roll = 0  # until the first
        self.options: dict[str, int] = {}  # where the roll can take each weirdo, by its letter
        self.trail: list[int] = []  # the seat that has just moved, and from which step to which

    # Chance: the set-up, and then a roll before each move

    @classmethod
    def draw(cls, rules: Rules, kind: str, number: int, rng: Random) -> Any:
        if kind == "roll":
            return 1 + int(6 * rng.random())
        return [[DEN] * rules.weirdos for _ in range(rules.players)]

    @classmethod
    def checked(cls, rules: Rules, kind: str, outcome: Any) -> Any:
        if kind == "roll":
            if type(outcome) is not int or outcome not in ROLLS:
                raise ValueError("A die shows a whole number from 1 to 6.")
            return outcome
        if not isinstance(outcome, list | tuple) or len(outcome) != rules.players:
            raise ValueError(f"Give a list of steps for each of the {rules.players} players.")
        for steps in outcome:
            if not isinstance(steps, list | tuple) or len(steps) != rules.weirdos:
                raise ValueError(f"Give each player a list with one step for each weirdo: he has {rules.weirdos}.")
            if any(type(step) is not int or not DEN <= step <= HOME for step in steps):
                raise ValueError(f"A step is a whole number from {DEN}, the den, to {HOME}, home.")
            if min(steps) == HOME:
                raise ValueError("A player with every weirdo home has won already.")
        return [list(steps) for steps in outcome]

    def settle(self, outcome: Any) -> None:
        if self.chance == "setup":
            self.steps, self.scores = outcome, [sum(steps) for steps in outcome]
            self.chance = "roll"
            return
        self.roll, self.options, self.trail, self.chance = outcome, {}, [], None
        reaches = self.rulings.reach[outcome]
        for weirdo, step in enumerate(self.steps[self.to_move]):
            if to := reaches[step]:
                self.options[LETTERS[weirdo]] = to

    # A move

    def legal_moves(self) -> Sequence[str]:
        return [*self.options] or [PASS]

    def play(self, move: str) -> None:
        seat, caught = self.to_move, 0
        if move != PASS:
            weirdo, to = LETTERS.index(move), self.options[move]
            self.trail = [seat, self.steps[seat][weirdo], to]
            self._put(seat, weirdo, to)
            for rival, step in self.rulings.prey[seat][to]:
                if step in self.steps[rival]:
                    caught += self._meet(rival, step)
        self.options = {}
        if self.scores[seat] == HOME * self.rules.weirdos:  # all are home
            self.ending = "finished"
            return
        if not self.rules.roll_again(self.roll, caught):
            self.to_move = (seat + 1) % self.rules.players
        self.chance = "roll"

    def _meet(self, rival: int, step: int) -> int:
        """Deal with the rival's weirdos at this step, and count those that go back."""
        back = self.rules.meeting(step, self.roll)
        met = [weirdo for weirdo, at in enumerate(self.steps[rival]) if at == step]
        for weirdo in met:
            self._put(rival, weirdo, back)
        return len(met) if back < step else 0

    def _put(self, seat: int, weirdo: int, step: int) -> None:
        self.scores[seat] += step - self.steps[seat][weirdo]
        self.steps[seat][weirdo] = step

    def refusal(self, move: str) -> str:
        steps = dict(zip(LETTERS, self.steps[self.to_move], strict=False))
        if move == PASS:
            return "A player who can move a weirdo must."
        if move not in steps:
            return f"A move is the letter of a weirdo: {', '.join(steps)}."
        if steps[move] == HOME:
            return "That weirdo is home already."
        if steps[move] == DEN:
            return f"A {self.roll} does not bring a weirdo out of its den."
        return f"A {self.roll} would carry it past its home."

    # What the players know, which is everything

    def has_secrets(self) -> bool:
        return False

    def view(self, seats: Collection[int]) -> View:
        return {
            "steps": self.position(),
            "roll": self.roll,
            "options": dict(self.options),
            "trail": list(self.trail),
            "safe": list(self.rulings.safe),
        }

    @classmethod
    def imagine(cls, rules: Rules, view: View, rng: Random) -> Self:
        state = cls(rules)
        state.settle([list(steps) for steps in view["steps"]])
        state.to_move = view["to_move"]
        state.settle(view["roll"])
        return state

    # For the lab

    def position(self) -> list[list[int]]:
        return [list(steps) for steps in self.steps]

    def at_rest(self) -> bool:
        return self.chance is not None or self.ending is not None

    def pieces(self) -> Iterable[tuple[int, int]]:
        return [(seat, weirdo) for seat, steps in enumerate(self.steps) for weirdo in range(len(steps))]

    @classmethod
    def all_moves(cls, rules: Rules) -> Sequence[str]:
        return [*LETTERS[: rules.weirdos], PASS]

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.steps = self.position()
        return twin
