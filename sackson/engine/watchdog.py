"""Stopping a bot, a reading or a game that makes no progress, without leaving the process."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from sackson.engine.errors import BotError
from sackson.engine.telling import count

PATIENCE = 10.0  # seconds for one move


class Stalled(BaseException):
    """Raised inside the code that is stuck. It is no `Exception`, so that careless code does not swallow it."""


class Watchdog:
    """The work adds to `beats` as it goes, and keeps the name of any bot that is thinking in `busy`."""

    def __init__(self, patience: float) -> None:
        self.patience = patience
        self.beats = 0
        self.busy: str | None = None
        self._last = (0, time.monotonic())

    def has_stalled(self) -> bool:
        if self.beats != self._last[0]:
            self._last = (self.beats, time.monotonic())
        return time.monotonic() - self._last[1] > self.patience


@contextmanager
def watching(patience: float = PATIENCE) -> Iterator[Watchdog]:
    """A `ValueError` if the block does not beat for this many seconds."""

    if isinstance(patience, bool) or not isinstance(patience, int | float) or not patience > 0:
        raise ValueError(f"patience must be a number of seconds above 0, not {patience!r}.")
    dog = Watchdog(patience)
    can_signal = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    # A browser has neither signals nor threads, and there the host ends the whole worker.
    watch = nullcontext() if sys.platform == "emscripten" else _by_signal(dog) if can_signal else _by_thread(dog)
    try:
        with watch:
            yield dog
    except Stalled:
        stopped = f"did not return within {count(patience, 'second')}, and was stopped."
        raise (BotError(f"The bot {dog.busy} {stopped}") if dog.busy else ValueError(f"A rule {stopped}")) from None


@contextmanager
def _by_signal(dog: Watchdog) -> Iterator[None]:
    def look(*_: object) -> None:
        if dog.has_stalled():
            raise Stalled

    interval = min(dog.patience / 4, 0.5)
    handler = signal.signal(signal.SIGALRM, look)
    timer = signal.setitimer(signal.ITIMER_REAL, interval, interval)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def _by_thread(dog: Watchdog) -> Iterator[None]:
    import ctypes

    watched, done = ctypes.c_ulong(threading.get_ident()), threading.Event()

    def look() -> None:
        while not done.wait(min(dog.patience / 4, 0.5)):
            if dog.has_stalled():
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(Stalled))

    threading.Thread(target=look, daemon=True).start()
    try:
        yield
    finally:
        done.set()
