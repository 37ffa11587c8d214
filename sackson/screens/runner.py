"""Where a reader's code runs. The host supplies a runner that it can stop."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")


class Stopped(ValueError):
    """The work did not come back: it ran too long, or ended its process."""


Report = Callable[..., object]
"""It takes how much is done, from 0 to 1, and may also take a sketch: the result as it stands so far."""

Work = Callable[[Report], Any]


class Job(Protocol):
    def progress(self) -> float | None:
        """How much is done, or None once `result` is ready."""

    def sketch(self) -> Any:
        """The latest that the work has reported, or None."""

    def result(self) -> Any:
        """What the work returned, or what it raised."""

    def stop(self) -> None: ...


class Runner(Protocol):
    cores: int  # that one piece of long work may use, or -1 for all

    def warm(self) -> None:
        """Get ready, without waiting, for work that is likely to come."""

    def run(self, work: Callable[[], Result], keep: Sequence[Any] = ()) -> Result:
        """The result of `work`, or `Stopped`. Objects in `keep` come back in the result as themselves, not copies."""

    def start(self, work: Work, keep: Sequence[Any] = ()) -> Job:
        """Begin long work, without waiting for it."""


class _DeferredJob:
    """Work that is done in one go when its result is asked for, after the screen has said that it has begun."""

    def __init__(self, work: Work) -> None:
        self._work, self._announced = work, False

    def progress(self) -> float | None:
        announced, self._announced = self._announced, True
        return None if announced else 0.0

    def sketch(self) -> None:
        return None

    def result(self) -> Any:
        return self._work(lambda *news: None)

    def stop(self) -> None:
        pass


class InlineRunner:
    """Runs work where it stands: for our own rules, and for a host that stops the whole presenter if it hangs."""

    cores = 1

    def warm(self) -> None:
        pass

    def run(self, work: Callable[[], Result], keep: Sequence[Any] = ()) -> Result:
        return work()

    def start(self, work: Work, keep: Sequence[Any] = ()) -> Job:
        return _DeferredJob(work)
