"""CONSTELLATION, in the order of the page of 10 September 1970."""

from collections.abc import Hashable, Sequence
from random import Random

from sackson.parts import (
    Grid,
    Memory,
    Scatter,
    Table,
    Zone,
    answers,
    clause,
    doubt,
    number,
    ruleset,
    series,
    setup,
    shown,
)

# Five in each corner. Partners deal such a set-up about once in several thousand rounds.
WITH_A_LONE_MARKER = "a3 a4 a5 b3 b6 c8 d1 d3 d5 d6 e3 e4 e5 e7 f4 f6 g1 g3 g7 h7"
LAID_OUT = "Round {round} of {rounds} is laid out with {laid:marker}."
COLLECTS, SCORES = "{seat:seat} gets {whites:white}.", "The marker taken scores {result:point}."
SCORES_IF = {0: "The marker taken scores nothing.", 1: ""}


def _taken(result: bool) -> str:
    return "{mover} takes the white on {square}." if result else "{mover} takes {square}."


def _isolates(markers: Sequence[str]) -> str:
    return f"That isolates {series(sorted(markers))}."


def _again(isolations: Sequence[int], result: bool) -> str:
    return "He may take again." * (len(isolations) > 1) if result else "His turn is over." * any(isolations)


class Constellation(Table):
    """Take markers off the board so that others are left standing alone, and collect the most."""

    page = "1970-09-10"
    passage = "Claude had a game"
    credit = "Claude Soucie’s game"
    notes = {"a game he called": "This gives the name and the inventor, and no rule."}

    players = number("Players in turn", default=2, low=2, high=4)
    markers = number("(About) 15 black markers", "Black markers", high=361)
    board = number("tried a larger field", "Squares to a side", default=8, low=2, high=19, evidence="stated")
    rounds = number("play a number of rounds", default=players)

    more_pieces = ruleset("Tried with more pcs.", "More pieces", "He gives no number. We use 25.", markers=25)
    fixed_start = ruleset("with a definite starting position", "A fixed start", "The layout is ours.", start="fixed")
    go_board = ruleset("tried a larger field, using a GO board", "The GO board", "We keep his 15 markers.", board=19)

    field = Grid(board)
    black, white = Zone(field, face="black"), Zone(field, face="white")
    gone = Zone(field, look="hidden")  # the squares emptied in this round
    size, round_count = Memory(board), Memory(rounds, key="rounds")
    lone = Memory({})  # markers alone from the start, and which take will isolate each
    takes = Memory(0)  # in this round
    isolations = Memory(())  # by each take of this turn
    collected = Memory(())  # who got which whites in the last step

    @clause("black markers are placed at random on a checkerboard", heading="Set up")
    def scatter(self, rng: Random) -> Sequence[str]:
        """There are {players} players. Play on {board} by {board} squares, or for 19 the crossings of a GO board.
        Begin each round with {markers:black marker}, each in its own place."""
        return list(self.rules.start(self.field.places, self.size, self.rules.markers, rng))

    @doubt("with a definite starting position", affects="setup", answer=answers.some_of("", "squares", at_least=1))
    class start:
        """How are the markers laid out?
        squares: every square, file by file: “a1”, “a2”, …
        size: the number of squares to a side
        markers: how many markers to place
        returns: the squares that get a black marker."""

        def random(squares: Sequence[str], size: int, markers: int, rng: Random) -> list[str]:
            """Stated, from “are placed at random on a checkerboard”: They are placed at random."""
            return rng.sample(squares, markers)

        def fixed(squares: Sequence[str], size: int, markers: int, rng: Random) -> list[str]:
            """Conjecture: They stand in a symmetric diamond of ours, since his layout is not recorded."""
            middle = (size - 1) / 2

            def off_the_diamond(place: tuple[int, int]) -> float:
                return abs(abs(place[0] - middle) + abs(place[1] - middle) - size // 2)

            # Pairs face each other across the long diagonal, which takes any odd ones.
            pairs = sorted(((x, y) for x in range(size) for y in range(x)), key=off_the_diamond)[: markers // 2]
            diagonal = sorted(((x, x) for x in range(size)), key=off_the_diamond)[: markers - 2 * len(pairs)]
            return [squares[x * size + y] for x, y in pairs + [(y, x) for x, y in pairs] + diagonal]

    @setup("black markers are placed at random on a checkerboard", Scatter(black, markers, by=scatter), says=LAID_OUT)
    def lay_out(self, laid: list[str]) -> None:
        """Repair: South starts the first round, and the start passes to the left. Play goes clockwise."""
        self.see_to_lone(self.isolated(None))
        if self.black:
            self.to_move = (self.round - 2) % self.players  # the seat before the starter
            self.next_turn()
        else:
            self.collect((self.round - 1) % self.players, self.white)
            self.next_round(self.rules.rounds)

    @clause(says="{result} {result:is/are} alone from the start, and {result:turns/turn} white.")
    def see_to_lone(self, markers: list[str]) -> list[str]:
        for square in markers:
            if (when := self.rules.lone_at_start(square)) == 0:
                self.black.remove(square)
                self.white.append(square)
            elif when is not None:
                self.lone[square] = when
        return sorted(self.white)

    @doubt("placed at random")
    class lone_at_start:
        """What of a marker that is alone from the start?
        square: where the lone marker stands
        returns: which take of the round isolates it: 0 to start it white, or None for never."""

        answer, shown_by = answers.number("", 0, 361, or_none=True), (WITH_A_LONE_MARKER.split(),)

        def white(square: str) -> int | None:
            """Repair: A marker that is alone from the start begins white, and nobody scores the black."""
            return 0

        def first_take(square: str) -> int | None:
            """Repair: A marker that is alone from the start is isolated by the opening take, if that takes another."""
            return 1

        def stays(square: str) -> int | None:
            """Repair: A marker that is alone from the start stays black until it is taken."""
            return None

    def next_turn(self) -> None:
        self.isolations = ()
        self.ask(self.to_move + 1, self.take)

    @clause("Players in turn take one, and may take a second if they wish", choose="takeable", among=field, says=_taken)
    def take(self, square: str) -> bool:
        """You must take one marker off the board."""
        self.collected = ()
        is_white = square in self.white
        points = 1 if is_white else self.worth(square)
        isolated = self.lift(square)
        self.score(self.to_move, points + len(isolated))
        self.isolations += (len(isolated),)
        if not self.black:
            self.end_round()
        elif not self.go_on():
            self.next_turn()
        return is_white  # for the telling

    @clause("marker from the board")
    def takeable(self) -> list[str]:
        """It can be any black one."""
        markers = [*self.black]
        for square in self.white:
            if self.rules.take_whites(square, len(self.isolations)):
                markers.append(square)
        return markers

    @doubt("take one, and may take a second")
    class take_whites:
        """Can a white marker be taken while blacks remain?
        square: where the white marker stands
        takes: how many markers the mover has taken in this turn
        returns: True if he may take it. It then scores 1."""

        def no(square: str, takes: int) -> bool:
            """Inferred: No. The whites wait for the end of the round."""
            return False

        def yes(square: str, takes: int) -> bool:
            """Inferred: Yes. He names no colour, so a white can be taken instead, and scores 1."""
            return True

    def lift(self, square: str) -> list[str]:
        """Remove a marker, and give those that this isolates."""
        (self.white if square in self.white else self.black).remove(square)
        self.gone.append(square)
        self.takes += 1
        isolated = self.isolated(square)
        if self.lone:
            due = (marker for marker, take in self.lone.items() if take == self.takes)
            isolated += [marker for marker in due if marker in self.black and marker not in isolated]
        if isolated:
            self.turn_white(isolated)
        return isolated

    @clause("is not in line with any other pc, including diagonally")
    def isolated(self, by_taking: str | None) -> list[str]:
        """Two markers are in line if they share a row, a column or a diagonal, however far apart they are. A black
        marker with nothing in line is isolated."""
        alone: list[str] = self.field.alone(self.black, self.white, self.rules.whites_in_line, by_taking)
        return alone

    @doubt("not in line with any other pc", star=True)
    class whites_in_line:
        """Does a white marker keep a black one from being isolated?
        blacks: how many black markers are in line with this one
        whites: how many white markers are
        returns: True if the marker has company, and False if it is isolated."""

        proof = "A marker turns white only when nothing is in line with it, and markers only leave, so it stays alone."

        def yes(blacks: int, whites: int) -> bool:
            """Stated: Yes. A white marker is a piece like any other."""
            return blacks + whites > 0

        def no(blacks: int, whites: int) -> bool:
            """Inferred: No. A white only marks a place, and just the blacks count."""
            return blacks > 0

    @clause("it is replaced by a white marker and the player making the play keeps the black marker", says=_isolates)
    def turn_white(self, markers: list[str]) -> None:
        """If your take isolates any black markers, change each for a white one, and keep the black."""
        for marker in markers:
            self.black.remove(marker)
        self.white += markers

    @clause("may continue as long as he keeps making isolations", says=_again)
    def go_on(self) -> bool:
        """After a take you may be able to take again, in the same way."""
        if self.rules.extra_take(self.isolations):
            self.ask(self.to_move, self.take, self.stop, otherwise=self.next_turn)
            return True
        return False

    @doubt("may continue as long as he keeps making isolations", star=True)
    class extra_take:
        """How long can a turn go on?
        isolations: for each take so far in this turn, how many markers it isolated
        returns: True if he may take again."""

        def chain(isolations: Sequence[int]) -> bool:
            """Inferred: A second take is free. Each later one needs an isolation just before it."""
            return len(isolations) == 1 or isolations[-1] > 0

        def on_top(isolations: Sequence[int]) -> bool:
            """Inferred, from “After an isolation the player may, but does not have to remove another manker”:
            Two takes are allowed, plus one more for every take that isolates."""
            earned = len(isolations) - isolations.count(0)
            return len(isolations) < 2 + earned

    @clause("may, but does not have to remove another manker", word="end", label="End turn", says="{mover} stops.")
    def stop(self) -> None:
        """You can stop after any take."""
        self.collected = ()
        self.next_turn()

    @clause("only white markers on the board on his turn", heading="Scoring", says="No black is left.")
    def end_round(self) -> None:
        """Once the last black marker has gone, the round is over. Play {rounds:round}. The highest total wins, and
        equal totals share the win."""
        self.collect(self.rules.last_whites(self.to_move, self.players, tuple(self.scores)), self.white)
        self.isolations = ()
        self.next_round(self.rules.rounds)

    @doubt("only white markers on the board on his turn he takes these", star=True)
    class last_whites:
        """Who takes the white markers?
        mover: the seat that removed the last black marker, counted from 0"""

        answer = answers.seat("the seat that gets them, or None for nobody.", or_none=True)

        def next_player(mover: int, players: int, scores: Sequence[int]) -> int:
            """Inferred: The whites go to the next player, whose turn begins with only whites."""
            return (mover + 1) % players

        def finisher(mover: int, players: int, scores: Sequence[int]) -> int:
            """Inferred: The whites go to whoever removes the last black: it is still his turn."""
            return mover

    @clause("for each marker, black or white, that the player has", says=lambda whites: whites and COLLECTS)
    def collect(self, seat: int | None, whites: Sequence[str]) -> None:
        """Score 1 point for each marker that you have kept, black or white, and hand them all back."""
        self.collected += ({"seat": seat, "whites": tuple(whites)},)
        if seat is not None and whites:
            self.score(seat, len(whites))
        for square in [*whites]:
            self.white.remove(square)
            self.gone.append(square)

    @clause("Count one point for each marker", says=lambda result: SCORES_IF.get(result, SCORES))
    def worth(self, square: str) -> float:
        """An isolated black always counts."""
        points: float = self.rules.taken_markers(square, len(self.isolations))
        return points

    @doubt("Count one point for each marker", star=True, answer=answers.number("", -100, 100, halves=True))
    class taken_markers:
        """Does a marker that is simply taken score?
        square: where the black marker stood, like “d4”
        takes: how many markers the mover has taken before it in this turn
        returns: the points for it, which can be halves."""

        def score(square: str, takes: int) -> int:
            """Inferred: Yes. A marker that is simply taken is kept, and counts 1."""
            return 1

        def discarded(square: str, takes: int) -> int:
            """Inferred, from “keeps the black marker”: No. A marker that is simply taken is put aside."""
            return 0

    # Beyond the page

    @shown
    def would_isolate(self) -> dict[str, list[str]]:
        return {square: sorted(self.copy().lift(square)) for square in self.black}

    def why_not(self, move: str) -> str:
        if move == "end":
            return "A player must take one marker before he can end his turn."
        if move in self.white:
            return f"The marker on {move} is white, and cannot be taken while blacks remain (take_whites)."
        if move in self.field.places:
            return f"There is no marker on {move} to take."
        return f"A move is “end”, or a square from a1 to {self.field.places[-1]}."

    def pieces(self) -> list[str]:
        return [*self.black, *self.white, *self.gone]

    def essence(self) -> Hashable | None:
        """Unlike a reader's, our readings look neither at the scores nor at where a white stands."""
        if self.players > 2 or self.rules.has_own_readings:
            return super().essence()
        return self.to_move, *self.black, self.isolations, self.takes if self.lone else 0, len(self.white)
