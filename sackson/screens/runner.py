"""Where a reader's code runs. The host supplies a runner that it can stop."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")


class Stopped(ValueError):
    """The work did not come back: it ran too long, or ended its process."""


Work = Callable[[Callable[[float], object]], Any]
"""Long work. It is given a function to tell how much is done, from 0 to 1."""


class Job(Protocol):
    def progress(self) -> float | None:
        """How much is done, or None once `result` is ready."""

    def result(self) -> Any:
        """What the work returned, or what it raised."""

    def stop(self) -> None: ...


class Runner(Protocol):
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

    def result(self) -> Any:
        return self._work(lambda done: None)

    def stop(self) -> None:
        pass


class InlineRunner:
    """Runs work where it stands: for our own rules, and for a host that stops the whole presenter if it hangs."""

    def warm(self) -> None:
        pass

    def run(self, work: Callable[[], Result], keep: Sequence[Any] = ()) -> Result:
        return work()

    def start(self, work: Work, keep: Sequence[Any] = ()) -> Job:
        return _DeferredJob(work)
