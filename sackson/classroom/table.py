"""One match, held by the server and played from several browsers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from sackson.classroom.classes import MAX_NAME
from sackson.classroom.seating import Seat, Seating
from sackson.classroom.store import as_text
from sackson.engine import Game, IllegalMove, Match
from sackson.engine.errors import unknown, whole_number
from sackson.explorer import play
from sackson.explorer.session import DEFAULT_BOT, PERSON, Line, Session
from sackson.lab.bots import bots_for, choose
from sackson.lab.progress import Report
from sackson.screens.runner import Job, Runner

PATIENCE = 30.0  # seconds of a person's turn, after which the others may call a bot to stand in
ABSENCE = 60.0  # seconds of an absent person's turn, after which a bot stands in unasked
THINKING = 0.3  # seconds between two looks at a bot that is thinking elsewhere

_QUICK_BOTS = ("random", DEFAULT_BOT)


class Table:
    """Any browser may call `advance` at any time: it does only what is due by the clock, and so does it once.

    `keep(seating, match)` is called before a change takes effect, and `tell()` after.
    """

    def __init__(
        self,
        game: Game,
        seating: Seating,
        match: Match | None,
        *,
        runner: Runner,
        clock: Callable[[], float],
        keep: Callable[[Seating, Match | None], None],
        tell: Callable[[], None],
    ) -> None:
        self.seating, self.session = seating, _session(match) if match else None
        self.game = match.game if match else game.with_rules(**seating.rules)
        self.present: Counter[str] = Counter()  # how many browsers each visitor has here
        self._runner, self._clock, self._keep, self._tell = runner, clock, keep, tell
        self._since = clock()  # when the position shown arose
        self._thinking: Job | None = None

    def arrive(self, visitor: str) -> None:
        if not self.present:
            self._since = self._clock()
        self.present[visitor] += 1
        self._tell()

    def depart(self, visitor: str) -> None:
        self.present -= Counter([visitor])
        if not self.present:
            self.stop_thinking()
        self._tell()

    # Seats and rules

    def sit(self, visitor: str, seat: object, name: object) -> None:
        index, seating = self._index(seat), self.seating
        if seating.seats[index].visitor not in (None, visitor):
            raise ValueError(f"{seating.seats[index].name} has that seat.")
        if self.session and seating.held.get(visitor, index) != index:
            raise ValueError("You have played another seat in this match. You can change seats before the next.")
        taken = Seat(visitor, as_text("A name", name, MAX_NAME) or "A visitor")
        held = seating.held | {visitor: index} if self.session else {}
        self._seat(replace(seating.without(visitor).with_seat(index, taken), held=held))

    def leave(self, visitor: str) -> None:
        self._seat(self.seating.without(visitor))

    def free(self, seat: object) -> None:
        """Before a match, anyone may free the seat of a person who has gone."""
        index = self._index(seat)
        if self.session or self.seating.seats[index].visitor in self.present:
            raise ValueError("A seat can be freed only before the match, and only if its player has gone.")
        self._seat(self.seating.with_seat(index, Seat()))

    def stand_in(self, visitor: str, seat: object, on: bool) -> None:
        """A person can call a bot to his own seat, or send it away. Others can call it if he keeps them waiting."""
        index, mine = self._index(seat), self._seated(visitor)
        if self.session is None or (index != mine and not (on and index == self.overdue)):
            raise ValueError(f"A bot can stand in for another once his turn has lasted {PATIENCE:g} seconds.")
        self._seat(self.seating.with_seat(index, self.seating.seats[index]._replace(stand_in=on)))

    def set_rule(self, visitor: str, name: str, value: str | int) -> None:
        self._before_the_match(visitor)
        game = self.game.with_rules(**{name: value})
        self._seat(replace(self.seating.resized(game.players), rules=game.changes))
        self.game = game

    def set_bot(self, visitor: str, bot: str) -> None:
        self._before_the_match(visitor)
        if bot not in bots_for(self.game):
            raise unknown("a bot", bot, bots_for(self.game))
        self._seat(replace(self.seating, bot=bot))

    def start(self, visitor: str) -> None:
        self._before_the_match(visitor)
        held = {seat.visitor: index for index, seat in enumerate(self.seating.seats) if seat.visitor}
        self._commit(replace(self.seating, held=held), _session(self.game.start()))

    def again(self, visitor: str, link: str | None) -> None:
        """Back to choosing seats and rules. Those who have gone lose their seats."""
        if any(seat.visitor in self.present for seat in self.seating.seats):
            self._seated(visitor)
        if not self.is_over:
            raise ValueError("This match is not over.")
        seats = tuple(s._replace(stand_in=False) if s.visitor in self.present else Seat() for s in self.seating.seats)
        self._commit(replace(self.seating, seats=seats, held={}, last=link), None)

    def _index(self, seat: object) -> int:
        return whole_number("The seat", seat, 0, self.game.players - 1)

    def _seated(self, visitor: str) -> int:
        if (seat := self.seating.seat_of(visitor)) is None:
            raise ValueError("Take a seat first.")
        return seat

    def _before_the_match(self, visitor: str) -> None:
        self._seated(visitor)
        if self.session:
            raise ValueError("The match has begun.")

    # Play

    @property
    def is_over(self) -> bool:
        return self.session is not None and self.session.frame.state.ending is not None

    @property
    def awaited(self) -> int | None:
        """The seat of the person whose turn it is."""
        seat = self.session.to_move if self.session else None
        return seat if seat is not None and self.seating.seats[seat].is_played_by_person else None

    @property
    def overdue(self) -> int | None:
        return self.awaited if self._clock() - self._since >= PATIENCE else None

    def play(self, visitor: str, move: Any) -> None:
        seat = self._seated(visitor)
        if self.session is None or self.session.to_move is None:
            raise IllegalMove("The match is over." if self.is_over else "It is nobody’s turn yet.")
        if seat != self.awaited:
            turn = self.session.to_move
            why = f"It is {self.game.seat_names[turn]}’s turn." if turn != seat else "Take your seat back first."
            raise IllegalMove(why)
        self._move(self.session, move)

    def _move(self, session: Session, move: str) -> None:
        everyone = (PERSON,) * self.game.players
        self._commit(self.seating, play.play(replace(session, who=everyone, reveal=True, playing=False), move))

    def _onlooking(self, session: Session) -> Session:
        """As nobody sees it, so that not even a pause can tell what a hand holds."""
        who = tuple(PERSON if seat.is_played_by_person else self.seating.bot for seat in self.seating.seats)
        return replace(session, who=who, reveal=False, holder=None, live=True, playing=PERSON not in who)

    def due_in(self) -> float | None:
        """The seconds until `advance` has something to do or to tell, or None if all waits for a person."""
        if self.session is None or self.is_over:
            return None
        waited = self._clock() - self._since
        if self._thinking:
            return THINKING
        if (pause := play.pause_before_next(self._onlooking(self.session))) is not None:
            return max(0.0, pause / 1000 - waited)
        if self.awaited is None:
            return None
        if waited < PATIENCE:
            return PATIENCE - waited
        return max(0.0, ABSENCE - waited) if self._is_absent(self.awaited) else None

    def advance(self) -> None:
        if self.session is None or not (self._thinking or self.due_in() == 0):
            return
        session = self._onlooking(self.session)
        if self._thinking:
            self._collect(self._thinking, session)
        elif self.awaited is not None and play.pause_before_next(session) is None:
            self._seat(self.seating.with_seat(self.awaited, self.seating.seats[self.awaited]._replace(stand_in=True)))
        elif session.to_move is None or self.awaited is not None or self.seating.bot in _QUICK_BOTS:
            self._commit(self.seating, play.tick(session))
        else:
            self._think(session)

    def _think(self, session: Session) -> None:
        try:
            self._thinking = self._runner.start(partial(_thought, session.match, self.seating.bot))
        except ValueError:  # the server is too busy
            self._move(session, choose(session.match, DEFAULT_BOT))

    def _collect(self, job: Job, session: Session) -> None:
        if job.progress() is not None:
            return
        self._thinking = None
        try:
            move = job.result()
        except ValueError:  # a bot that fails or is stopped must not hold up the table
            move = choose(session.match, DEFAULT_BOT)
        self._move(session, move)

    def stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.stop()
        self._thinking = None

    def _is_absent(self, seat: int) -> bool:
        return self.seating.seats[seat].visitor not in self.present

    def _seat(self, seating: Seating) -> None:
        self._commit(seating, self.session)

    def _commit(self, seating: Seating, session: Session | None) -> None:
        seating = replace(seating, over=bool(session and session.match.ending))
        self._keep(seating, session.match if session else None)
        awaited, moved = self.awaited, session is not self.session
        self.seating, self.session = seating, session
        if moved or awaited != self.awaited:
            self._since = self._clock()
            self.stop_thinking()
        self._tell()


def _session(match: Match) -> Session:
    return Session((), ()).with_line(Line(match, ""))


def _thought(match: Match, bot: str, report: Report) -> str:
    return choose(match, bot)
