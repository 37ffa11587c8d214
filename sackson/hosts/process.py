"""A runner for hosts that have processes: one warm process, which is killed if a reader's code hangs."""

import contextlib
import io
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import Any

import cloudpickle
import loky

from sackson.engine.telling import count
from sackson.explorer.runner import Result, Stopped

TIME_LIMIT = 3.0
START_LIMIT = 60.0
IDLE_LIMIT = 600  # a worker that outlives its kernel goes by itself


class ProcessRunner:
    def __init__(self, seconds: float = TIME_LIMIT) -> None:
        self.seconds = seconds
        self._executor: Any = None

    def warm(self) -> None:
        self._ping()

    def _ping(self) -> "Future[None]":
        if self._executor is None:
            self._executor = loky.ProcessPoolExecutor(max_workers=1, timeout=IDLE_LIMIT)
        ready: Future[None] = self._executor.submit(_get_ready)
        return ready

    def run(self, work: Callable[[], Result], keep: Sequence[Any] = ()) -> Result:
        try:
            parcel = cloudpickle.dumps((work, keep))
        except (TypeError, pickle.PicklingError) as error:
            raise Stopped(f"The function uses something that cannot be sent to another process: {error}.") from None
        try:
            self._ping().result(START_LIMIT)  # starting up does not count against the reader's time
            answer = self._executor.submit(_work, parcel).result(self.seconds)
        except TimeoutError:
            self._restart()
            raise Stopped(f"It did not return within {count(self.seconds, 'second')}, and was stopped.") from None
        except loky.BrokenProcessPool:
            self._restart()
            raise Stopped("It ended the process that it ran in.") from None
        except KeyboardInterrupt:
            self.close()
            raise
        result: Result = _Unpickler(answer, keep).load()
        return result

    def _restart(self) -> None:
        self.close()
        self.warm()

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
            self._executor = None


@cache
def shared_runner() -> ProcessRunner:
    """Explorers in one kernel take turns, and leave nothing in the process, so they can share it."""
    return ProcessRunner()


def _get_ready() -> None:
    import sackson.explorer.presenter

    sackson.game_names()


def _work(parcel: bytes) -> bytes:
    work, keep = pickle.loads(parcel)
    sys.stdin = io.StringIO()
    with (
        Path(os.devnull).open("w") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        try:
            result = work()
        except Exception:
            raise
        except BaseException as error:  # passed on as it is, it would stop the kernel
            raise Stopped(f"It raised {type(error).__name__}.") from None
    file = io.BytesIO()
    _Pickler(file, keep).dump(result)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Writes each kept object as its place in the list."""

    def __init__(self, file: io.BytesIO, keep: Sequence[Any]) -> None:
        super().__init__(file)
        self._places = {id(thing): place for place, thing in enumerate(keep)}

    def persistent_id(self, thing: Any) -> int | None:
        return self._places.get(id(thing))


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, keep: Sequence[Any]) -> None:
        super().__init__(io.BytesIO(data))
        self._keep = keep

    def persistent_load(self, place: int) -> Any:
        return self._keep[place]
