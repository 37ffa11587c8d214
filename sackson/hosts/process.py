"""A runner for hosts that have processes. They are kept warm, and killed if their work hangs or is stopped."""

import contextlib
import io
import os
import pickle
import struct
import sys
import tempfile
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import cache, partial
from pathlib import Path
from typing import Any

import cloudpickle
import loky

from sackson.engine.telling import count
from sackson.explorer.runner import Result, Stopped, Work

TIME_LIMIT = 3.0
START_LIMIT = 60.0
IDLE_LIMIT = 600  # a worker that outlives its kernel goes by itself
SPARE_WORKERS = 2

_ENDED = "It ended the process that it ran in."


class ProcessRunner:
    def __init__(self, seconds: float = TIME_LIMIT) -> None:
        self.seconds = seconds
        self._idle: list[Any] = []

    def warm(self) -> None:
        worker = self._take()
        worker.submit(_get_ready)
        self._give_back(worker)

    def run(self, work: Callable[[], Result], keep: Sequence[Any] = ()) -> Result:
        parcel, worker = _packed(work, keep), self._take()
        try:
            worker.submit(_get_ready).result(START_LIMIT)  # starting up does not count against the reader's time
            future = worker.submit(_work, parcel)
            fault = future.exception(self.seconds)
            if isinstance(fault, loky.BrokenProcessPool):
                raise fault
        except BaseException as error:
            worker.shutdown(kill_workers=True)
            if not isinstance(error, TimeoutError | loky.BrokenProcessPool):
                raise
            self.warm()
            late = f"It did not return within {count(self.seconds, 'second')}, and was stopped."
            raise Stopped(late if isinstance(error, TimeoutError) else _ENDED) from None
        self._give_back(worker)
        result: Result = _Unpickler(future.result(), keep).load()
        return result

    def start(self, work: Work, keep: Sequence[Any] = ()) -> "ProcessJob":
        return ProcessJob(self, work, keep)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().shutdown(kill_workers=True)

    def _take(self) -> Any:
        try:
            return self._idle.pop()
        except IndexError:
            return loky.ProcessPoolExecutor(max_workers=1, timeout=IDLE_LIMIT)

    def _give_back(self, worker: Any) -> None:
        if len(self._idle) < SPARE_WORKERS:
            self._idle.append(worker)
        else:
            worker.shutdown(wait=False)


class ProcessJob:
    """Long work in a process of its own, which writes how far it has got to a small file."""

    def __init__(self, runner: ProcessRunner, work: Work, keep: Sequence[Any]) -> None:
        handle, name = tempfile.mkstemp(prefix="sackson-")
        os.close(handle)
        self._runner, self._keep, self._gauge = runner, keep, Path(name)
        self._remove_gauge = weakref.finalize(self, self._gauge.unlink, missing_ok=True)
        parcel = _packed(partial(work, partial(_write_gauge, self._gauge)), keep)
        self._worker = runner._take()
        self._future: Future[bytes] = self._worker.submit(_work, parcel)

    def progress(self) -> float | None:
        if self._future.done():
            return None
        done: float = struct.unpack("d", self._gauge.read_bytes().ljust(8, b"\0"))[0]
        return done

    def result(self) -> Any:
        if isinstance(self._future.exception(), loky.BrokenProcessPool):
            self.stop()
            raise Stopped(_ENDED)
        self._runner._give_back(self._worker)
        self._remove_gauge()
        return _Unpickler(self._future.result(), self._keep).load()

    def stop(self) -> None:
        self._worker.shutdown(kill_workers=True)
        self._remove_gauge()


@cache
def shared_runner() -> ProcessRunner:
    """Explorers in one kernel leave nothing in a process, so they can share the warm ones."""
    return ProcessRunner()


def _write_gauge(path: Path, done: float) -> None:
    with path.open("r+b") as file:
        file.write(struct.pack("d", done))


def _packed(work: Callable[[], Any], keep: Sequence[Any]) -> bytes:
    try:
        parcel: bytes = cloudpickle.dumps((work, keep))
    except (TypeError, pickle.PicklingError) as error:
        raise Stopped(f"The function uses something that cannot be sent to another process: {error}.") from None
    return parcel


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
