"""Where a reader's code runs. The host supplies a runner that it can stop."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")


class Stopped(Exception):
    """The work did not come back: it ran too long, or ended its process."""


class Runner(Protocol):
    def warm(self) -> None:
        """Get ready, without waiting, for work that is likely to come."""

    def run(self, work: Callable[[], Result], keep: Sequence[Any] = ()) -> Result:
        """The result of `work`, or `Stopped`. Objects in `keep` come back in the result as themselves, not copies."""


class InlineRunner:
    """Runs work where it stands: for our own rules, and for a host that stops the whole presenter if it hangs."""

    def warm(self) -> None:
        pass

    def run(self, work: Callable[[], Result], keep: Sequence[Any] = ()) -> Result:
        return work()
