"""Our conjecture at THE WEIRDOS. The diary gives one line and no rule, so every reading here is a guess."""

from collections.abc import Sequence
from random import Random
from typing import Any

from sackson.games.weirdos.board import DEN, DOORS, HOME, LETTERS, NAMES, SQUARES, checked_steps, place, square
from sackson.parts import Chance, Die, Memory, Roll, Table, Track, Zone, answers, clause, doubt, fixed, number, setup

PARCHISI = "a Parchisi type game"
READY = "The weirdos are ready. Sackson gives no rules: all of these are conjecture."


def _moved(trail: Sequence[int], steps: list[list[int]], safe: Sequence[int]) -> str:
    seat, start, end = trail
    goes = "comes out" if start == DEN else "overshoots, and goes back" if end <= start else "moves"
    said, landing = "gets home." if end == HOME else f"{goes} to {place(end)}.", square(seat, len(steps), end)
    for rival, his in enumerate(steps):
        for letter, step in zip(LETTERS, his, strict=False):
            if rival != seat and landing in safe and square(rival, len(steps), step) == landing:
                said += f" {NAMES[rival]}’s {letter} is safe there."
    return "{mover}’s {letter} " + said


def _met(weirdo: int, step: int, result: int) -> str:
    who = f"{{rival:seat}}’s {LETTERS[weirdo]}"
    caught = f"It catches {who}, which goes back to {place(result)}."
    return caught if result < step else f"It shares the square with {who}."


class Weirdos(Table):
    """Race your weirdos round the track, and bring them all home first."""

    page = "1964-05-11"
    passage = title = "THE WEIRDOS"
    credit = "Our conjecture, from one line of the diary"
    seats = NAMES

    players = number(default=4, low=2, high=4)
    weirdos = number(wording="Weirdos for each player", default=2, high=len(LETTERS))

    die, way = Die(6), Track(HOME + 1)
    steps = Zone(way, each=True)  # how far each of a seat's weirdos has come
    pips, safe = Memory(0, key="roll"), Memory(())
    options = Memory({})  # where the roll can take each weirdo, by its letter
    trail = Memory(())  # the seat that has just moved, and from which step to which

    def in_their_dens(self, rng: Random) -> list[list[int]]:
        return [[DEN] * self.rules.weirdos for _ in range(self.players)]

    @setup(PARCHISI, Chance(in_their_dens, checked_steps), says=READY)
    def begin(self, steps: list[list[int]]) -> None:
        """Conjecture: Every rule here is our guess, and so are the board and the monsters. (Sackson saw the game in a
        shop, and wrote only that it is of the Parchisi type, with a monster motif.)

        There are {players} players. Put {weirdos:weirdo} in your den. Gloop begins, and play goes clockwise."""
        self.steps, self.scores, self.safe = steps, [sum(his) for his in steps], self.shelters()
        self.wait_for(self.roll)

    @clause(PARCHISI, chance=Roll(die), says="{mover} rolls a {roll}.", heading="Your turn")
    def roll(self, roll: int) -> None:
        """Roll the die."""
        self.pips, self.options, self.trail = roll, {}, ()
        for weirdo, step in enumerate(self.steps[self.to_move]):
            if to := self.reach(step, roll):
                self.options[LETTERS[weirdo]] = to
        self.ask(self.to_move, self.move if self.options else self.pass_)

    @clause(PARCHISI, choose=options, says=_moved)
    def move(self, letter: str) -> None:
        """Move one of your weirdos forward by that many steps. It may pass others, and share a square with your own."""
        seat, weirdo, to = self.to_move, LETTERS.index(letter), self.options[letter]
        self.trail, caught = (seat, self.steps[seat][weirdo], to), 0
        self.put(seat, weirdo, to)
        for rival, step in self.prey(seat, to):
            if step in self.steps[rival]:
                met = [other for other, at in enumerate(self.steps[rival]) if at == step]
                caught += sum(self.meet(rival, other, step) < step for other in met)
        self.end_turn(caught)

    def put(self, seat: int, weirdo: int, step: int) -> None:
        self.scores[seat] += step - self.steps[seat][weirdo]
        self.steps[seat][weirdo] = step

    @clause(fixed=True)
    def reach(self, step: int, roll: int) -> int | None:
        """Once a weirdo is home, it stays there."""
        to: int | None = None if step == HOME else step + roll
        if step == DEN:
            to = self.rules.coming_out(roll)
        elif step < HOME < step + roll:
            to = self.rules.getting_home(HOME, step + roll - HOME)
        return to

    @doubt(PARCHISI, star=True, answer=answers.number("", 1, HOME, or_none=True))
    class coming_out:
        """Which roll brings a weirdo out of its den?
        roll: what the die shows, 1 to 6
        returns: the step that it comes out to, or None if it cannot."""

        def any(roll: int) -> int | None:
            """Conjecture: Any roll brings a weirdo out, and it goes that far: its door is the first step."""
            return roll

        def five(roll: int) -> int | None:
            """Conjecture: Only a five brings a weirdo out, as in Parcheesi. It stops on its door."""
            return 1 if roll == 5 else None

    @doubt(PARCHISI, star=True, answer=answers.number("", 1, HOME, or_none=True))
    class getting_home:
        """What if a roll would carry a weirdo past its home?
        home: the last step, 26
        spare: how many pips too many, 1 to 5
        returns: the step that it ends on, or None if it cannot move."""

        def any(home: int, spare: int) -> int | None:
            """Conjecture: A weirdo gets home even if the roll is too high, and the spare pips are lost."""
            return home

        def exact(home: int, spare: int) -> int | None:
            """Conjecture: Home needs the exact roll, and a weirdo cannot use a higher one."""
            return None

        def bounce(home: int, spare: int) -> int | None:
            """Conjecture: If the roll is too high, a weirdo bounces back from home by the spare pips."""
            return home - spare

    @clause(PARCHISI, word="pass", label="Pass", says="{mover} cannot move.")
    def pass_(self) -> None:
        """You must move if you can; if you cannot, you pass."""
        self.end_turn(0)

    @clause(says="{result:seat} rolls again.")
    def end_turn(self, caught: int) -> int | None:
        """The first player to bring every weirdo home wins."""
        self.options = {}
        if self.steps[self.to_move].count(HOME) == self.rules.weirdos:
            self.finish()
            return None
        again = self.rules.roll_again(self.pips, caught)
        self.wait_for(self.roll, self.to_move + (not again))
        return self.to_move if again else None

    @doubt(PARCHISI)
    class roll_again:
        """When does a player roll again?
        caught: how many rivals his move sent back
        returns: True if he rolls again."""

        def six(roll: int, caught: int) -> bool:
            """Conjecture: A six earns another turn, even if it could not be used."""
            return roll == 6

        def catch(roll: int, caught: int) -> bool:
            """Conjecture: Sending a rival back earns another turn."""
            return caught > 0

        def never(roll: int, caught: int) -> bool:
            """Conjecture: Nothing earns another turn."""
            return False

    @clause("using a monster motif", says=_met, heading="Meeting")
    def meet(self, rival: int, weirdo: int, step: int) -> int:
        """Your move may end on rivals’ weirdos, and then they all fare alike."""
        back: int = self.rules.meeting(step, self.pips)
        self.put(rival, weirdo, back)
        return back

    @doubt("using a monster motif", star=True, answer=answers.number("", 0, "step"))
    class meeting:
        """What becomes of a weirdo when a rival lands on it? Sackson does not say that the monsters do anything. They
        may have been only the pictures on the pieces.
        step: how far the weirdo has come from its den, 1 to 24
        roll: what the rival rolled
        returns: the step that it goes back to; 0 is its den."""

        def eaten(step: int, roll: int) -> int:
            """Conjecture: A weirdo that is landed on is eaten, and starts again from its den."""
            return 0

        def scared(step: int, roll: int) -> int:
            """Conjecture: A weirdo that is landed on is scared, and runs back as far as the rival rolled."""
            return max(0, step - roll)

        def ignored(step: int, roll: int) -> int:
            """Conjecture: Nothing happens to a weirdo that is landed on. They share the square."""
            return step

    @clause(fixed=True)
    def shelters(self) -> tuple[int, ...]:
        """Any safe squares have stars."""
        return tuple(sorted(self.rules.safe_squares(SQUARES, DOORS)))

    @doubt(PARCHISI, answer=answers.some_of("the squares on which a rival can do it no harm.", "squares"))
    class safe_squares:
        """Is a weirdo safe anywhere on the track?
        squares: all the track’s squares, 0 to 23
        doors: the first square from each of the four dens"""

        def doors(squares: Sequence[int], doors: Sequence[int]) -> Sequence[int]:
            """Conjecture: Yes. Nobody is harmed at the door of any den."""
            return doors

        def none(squares: Sequence[int], doors: Sequence[int]) -> Sequence[int]:
            """Conjecture: No. No square gives shelter."""
            return []

    @fixed
    def prey(self, seat: int, step: int) -> list[tuple[int, int]]:
        """Each rival, and the step at which he would be caught by this seat's weirdo at this step."""
        at, steps = square(seat, self.players, step), range(HOME + 1)
        rivals = [rival for rival in range(self.players) if rival != seat and at not in (None, *self.shelters())]
        return [(rival, his) for rival in rivals for his in steps if square(rival, self.players, his) == at]

    def why_not(self, move: str) -> str:
        steps = dict(zip(LETTERS, self.steps[self.to_move], strict=False))
        if move == "pass":
            return "A player who can move a weirdo must."
        if move not in steps:
            return f"A move is the letter of a weirdo: {', '.join(steps)}."
        stuck = {HOME: "That weirdo is home already.", DEN: f"A {self.pips} does not bring a weirdo out of its den."}
        return stuck.get(steps[move], f"A {self.pips} would carry it past its home.")

    def pieces(self) -> list[tuple[int, int]]:
        """A seat's weirdos are accounted for if they stand on its way, and have come as far as it has scored."""
        sound = [(seat, his) for seat, his in enumerate(self.steps) if sum(his) == self.scores[seat]]
        return [(seat, weirdo) for seat, his in sound for weirdo, step in enumerate(his) if step in self.way.at]

    @classmethod
    def all_moves(cls, rules: Any) -> Sequence[str]:
        return [*LETTERS[: rules.weirdos], "pass"]
