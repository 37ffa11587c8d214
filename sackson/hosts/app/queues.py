"""Long work for many visitors: a few processes at a time, in the order asked, at low priority, with a time limit."""

import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any

from sackson.explorer import experiments
from sackson.hosts.process import ProcessRunner
from sackson.screens.runner import InlineRunner, Job, Report, Stopped, Work

MAX_WAITING = 100
NICENESS = 15
_LOOK_SECONDS = 0.05
_ERRANDS = (experiments.bot_move, experiments.example, experiments.hint, experiments.parting, experiments.where)


class Ticket:
    """A place in a queue. Asking about it, or stopping it, never waits."""

    def __init__(self, work: Work, keep: Sequence[Any]) -> None:
        self.work, self.keep = work, keep
        self.done = 0.0
        self.so_far: Any = None
        self.glance: Ticket | None = None  # at the same work, while this waits
        self.outcome: Future[Any] = Future()

    def progress(self) -> float | None:
        return None if self.outcome.done() else self.done

    def sketch(self) -> Any:
        if self.so_far is None and self.glance and self.glance.outcome.done():
            with suppress(Exception):  # the work itself will fail in the same way, and say so
                return self.glance.result()
        return self.so_far

    def result(self) -> Any:
        if self.outcome.cancelled():
            raise Stopped("It was stopped when you left. Start it again.")
        return self.outcome.result()

    def stop(self) -> None:
        self.outcome.cancel()
        if self.glance:
            self.glance.stop()


class Queue(InlineRunner):
    """A runner whose own thread starts, watches and kills the processes. It is for our code, never a visitor's."""

    def __init__(self, at_once: int, seconds: float) -> None:
        self._at_once, self._seconds = at_once, seconds
        self._waiting: list[Ticket] = []
        self._running: dict[Ticket, tuple[Job, float]] = {}
        self._changed = threading.Condition()
        self._closed = self._is_wanted = False
        self._processes = ProcessRunner()
        self._thread = threading.Thread(target=self._serve, name="queue", daemon=True)
        self._thread.start()

    def start(self, work: Work, keep: Sequence[Any] = ()) -> Ticket:
        with self._changed:
            self._waiting = [ticket for ticket in self._waiting if not ticket.outcome.done()]
            if len(self._waiting) >= MAX_WAITING:
                raise ValueError("The server has too much work waiting. Try again in a minute.")
            self._waiting.append(ticket := Ticket(work, keep))
            self._changed.notify()
        return ticket

    @property
    def is_full(self) -> bool:
        """Whether work that came now would have to wait."""
        with self._changed:
            return sum(not ticket.outcome.done() for ticket in (*self._waiting, *list(self._running))) >= self._at_once

    def warm(self) -> None:
        with self._changed:
            self._is_wanted = True
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _serve(self) -> None:
        while not self._closed:
            for ticket, (job, deadline) in list(self._running.items()):
                if self._is_finished(ticket, job, deadline):
                    del self._running[ticket]
            with self._changed:
                following = self._waiting.pop(0) if self._waiting and len(self._running) < self._at_once else None
                is_wanted, self._is_wanted = self._is_wanted, False
                if following is None and not self._closed and not is_wanted:
                    self._changed.wait(_LOOK_SECONDS if self._running else None)
            if following and not following.outcome.done():
                self._begin(following)
            elif is_wanted and len(self._running) < self._at_once:
                self._processes.warm()
        for job, _ in self._running.values():
            job.stop()
        self._processes.close()

    def _begin(self, ticket: Ticket) -> None:
        try:
            job = self._processes.start(partial(_politely, ticket.work), ticket.keep)
        except Exception as error:
            _fail(ticket, error)
        else:
            self._running[ticket] = job, time.monotonic() + self._seconds

    def _is_finished(self, ticket: Ticket, job: Job, deadline: float) -> bool:
        try:
            if (done := job.progress()) is None:
                result = job.result()
                if ticket.outcome.set_running_or_notify_cancel():
                    ticket.outcome.set_result(result)
            elif ticket.outcome.cancelled() or time.monotonic() > deadline:
                job.stop()
                raise Stopped(
                    f"It was stopped after {self._seconds:g} seconds, the most that this server allows. "
                    "Ask for fewer matches, or quicker bots."
                )
            else:
                ticket.done, ticket.so_far = done, job.sketch()
        except Exception as error:
            _fail(ticket, error)
        return ticket.outcome.done()


def _fail(ticket: Ticket, error: Exception) -> None:
    if ticket.outcome.set_running_or_notify_cancel():
        ticket.outcome.set_exception(error)


def _politely(work: Work, report: Report) -> Any:
    """So that the process that answers clicks always goes first."""
    with suppress(AttributeError, OSError):  # Windows has no such call
        os.setpriority(os.PRIO_PROCESS, 0, NICENESS)
    return work(report)


class _Glimpsed(BaseException):
    """It is no `Exception`, so that the work cannot take it for a fault of its own."""


def _glance(work: Work, report: Report) -> Any:
    """The first sketch of some work, or its result if that comes first."""

    def heard(done: float, sketch: Any = None) -> None:
        if sketch is not None:
            raise _Glimpsed(sketch)

    try:
        return work(heard)
    except _Glimpsed as glimpsed:
        return glimpsed.args[0]


class Lease(InlineRunner):
    """One board's use of the queues. Hints, bots' moves and searches for a match do not wait behind studies.

    Nor do the first figures of an explorer's study.
    """

    def __init__(self, studies: Queue, errands: Queue) -> None:
        self._studies, self._errands = studies, errands
        self._tickets: list[Ticket] = []

    def start(self, work: Work, keep: Sequence[Any] = ()) -> Ticket:
        function = getattr(work, "func", None)
        must_wait = isinstance(getattr(function, "__self__", None), experiments.Order) and self._studies.is_full
        ticket = (self._errands if function in _ERRANDS else self._studies).start(work, keep)
        if must_wait:
            with suppress(ValueError):  # that queue is full too
                ticket.glance = self._errands.start(partial(_glance, work), keep)
        self._tickets = [*(held for held in self._tickets if not held.outcome.done()), ticket]
        return ticket

    def warm(self) -> None:
        (self._errands if self._studies.is_full else self._studies).warm()

    def stop(self) -> None:
        for ticket in self._tickets:
            ticket.stop()
