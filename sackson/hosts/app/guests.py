"""What stands between a browser and its presenter. A visitor's own board outlives his connection."""

import asyncio
import json
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeAlias, TypeVar

from sackson.classroom.school import Attendee
from sackson.engine.watchdog import watching
from sackson.hosts.app.queues import Lease, Queue
from sackson.screens.presenter import Presenter

MAX_BOARDS = 400
KEPT_SECONDS = 3 * 3600  # how long a board waits for its visitor to come back
GRACE_SECONDS = 5  # how long its studies do, which is enough for a reload
SLOW_SECONDS = 0.02  # of processor time, for one message
HANG_SECONDS = 30.0  # after which a game that does not answer gives up its thread

_MAY_BE_LONG = frozenset({"open", "restore"})  # however quick the last one was

Pieces: TypeAlias = "str | dict[str, Pieces]"
"""A state whose parts are JSON text, so that they can be compared with those already sent."""

Made = TypeVar("Made")


def pieces(state: Any, depth: int = 3) -> Pieces:
    if depth and isinstance(state, dict) and all(isinstance(key, str) for key in state):
        return {key: pieces(value, depth - 1) for key, value in state.items()}
    return json.dumps(state, separators=(",", ":"))


def difference(old: "Pieces | None", new: Pieces) -> Any:
    """`new`, with 0 for each part that is as it was."""
    if old == new:
        return 0
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: difference(old.get(key), value) for key, value in new.items()}
    return new


LOOK = object()
"""In place of a message: only give the state."""


class Guest(Protocol):
    async def ask(self, message: Any) -> Pieces: ...

    def leave(self) -> None: ...


class Member:
    """A guest of a class or a table. These are shared, so they stay in the server's own thread."""

    def __init__(self, attendee: Attendee, changed: Callable[[], None]) -> None:
        self._attendee, attendee.changed = attendee, changed

    async def ask(self, message: Any) -> Pieces:
        return pieces(self._attendee.state if message is LOOK else self._attendee.handle(message))

    def leave(self) -> None:
        self._attendee.close()


class Lanes:
    """Threads share one interpreter, so all work that is known to be slow takes turns in one of them."""

    def __init__(self) -> None:
        self.quick = ThreadPoolExecutor(4, "quick")
        self.slow = ThreadPoolExecutor(1, "slow")

    def close(self) -> None:
        for lane in (self.quick, self.slow):
            lane.shutdown(wait=False, cancel_futures=True)


async def in_lane(lane: ThreadPoolExecutor, work: Callable[..., Made], *arguments: Any) -> Made:
    def watched() -> Made:
        with watching(HANG_SECONDS):
            return work(*arguments)

    return await asyncio.wrap_future(lane.submit(watched))


class Board:
    """A presenter that is one visitor's alone. A kind of message that was slow last time goes in the slow lane."""

    def __init__(self, presenter: Presenter, lease: Lease, lanes: Lanes) -> None:
        self.lease, self.guests, self.left_at = lease, 0, time.monotonic()
        self._presenter, self._lanes = presenter, lanes
        self._turn = asyncio.Lock()  # a tab can be duplicated
        self._slow: set[str] = set(_MAY_BE_LONG)

    async def ask(self, message: Any) -> Pieces:
        kind = kind_of(message)
        async with self._turn:
            lane = self._lanes.slow if kind in self._slow else self._lanes.quick
            state, seconds = await in_lane(lane, self._answer, message)
        self._slow = self._slow | {kind} if seconds > SLOW_SECONDS else self._slow - {kind} | _MAY_BE_LONG
        return state

    def _answer(self, message: Any) -> tuple[Pieces, float]:
        began = time.thread_time()
        state = pieces(self._presenter.state if message is LOOK else self._presenter.handle(message))
        return state, time.thread_time() - began

    def leave(self) -> None:
        self.guests, self.left_at = self.guests - 1, time.monotonic()


def kind_of(message: Any) -> str:
    """What a message asks for. A screen that holds an explorer wraps the explorer's messages in its own."""
    message = message.get("message", message) if isinstance(message, dict) else message
    return str(message.get("do"))[:40] if isinstance(message, dict) else ""


class Boards:
    def __init__(self, studies: Queue, errands: Queue, lanes: Lanes) -> None:
        self._studies, self._errands, self._lanes = studies, errands, lanes
        self._boards: dict[Hashable, Board] = {}

    async def enter(self, key: Hashable, make: Callable[[Lease], Presenter]) -> Board:
        """The board that is kept under this key, or else a new one."""
        if key not in self._boards:
            self._make_room()
            lease = Lease(self._studies, self._errands)
            presenter = await in_lane(self._lanes.quick, make, lease)
            self._boards.setdefault(key, Board(presenter, lease, self._lanes))
        self._boards[key].guests += 1
        return self._boards[key]

    def _make_room(self) -> None:
        if len(self._boards) < MAX_BOARDS:
            return
        if not (left := [key for key, board in self._boards.items() if not board.guests]):
            raise ValueError(f"This server is full: it has {MAX_BOARDS} boards open. Try again in a while.")
        self._boards.pop(min(left, key=lambda key: self._boards[key].left_at)).lease.stop()

    def sweep(self, now: float) -> None:
        for key, board in list(self._boards.items()):
            if not board.guests and now - board.left_at > GRACE_SECONDS:
                board.lease.stop()
                if now - board.left_at > KEPT_SECONDS:
                    del self._boards[key]
