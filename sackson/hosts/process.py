"""A runner for hosts that have processes. They are kept warm, and killed if their work hangs or is stopped."""

import shutil
import struct
import tempfile
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import loky

from sackson.engine.telling import count
from sackson.hosts.parcels import ENDED, packed, returned, unpacked, worked
from sackson.screens.runner import Result, Stopped, Work

TIME_LIMIT = 3.0
START_LIMIT = 60.0
IDLE_LIMIT = 600  # a worker that outlives its kernel goes by itself
SPARE_WORKERS = 2

_GAUGE, _SKETCH = "gauge", "sketch"


class ProcessRunner:
    def __init__(self, seconds: float = TIME_LIMIT, cores: int = 1) -> None:
        self.seconds, self.cores = seconds, cores
        self._idle: list[Any] = []

    def warm(self) -> None:
        worker = self._take()
        worker.submit(_get_ready)
        self._give_back(worker)

    def run(self, work: Callable[[], Result], keep: Sequence[Any] = ()) -> Result:
        parcel, worker = packed(work, keep), self._take()
        try:
            worker.submit(_get_ready).result(START_LIMIT)  # starting up does not count against the reader's time
            future = worker.submit(worked, parcel)
            fault = future.exception(self.seconds)
            if isinstance(fault, loky.BrokenProcessPool):
                raise fault
        except BaseException as error:
            worker.shutdown(kill_workers=True)
            if not isinstance(error, TimeoutError | loky.BrokenProcessPool):
                raise
            self.warm()
            late = f"It did not return within {count(self.seconds, 'second')}, and was stopped."
            raise Stopped(late if isinstance(error, TimeoutError) else ENDED) from None
        self._give_back(worker)
        result: Result = unpacked(future.result(), keep)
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
    """Long work in a process of its own, which writes how far it has got, and its latest sketch, to files."""

    def __init__(self, runner: ProcessRunner, work: Work, keep: Sequence[Any]) -> None:
        self._runner, self._keep, self._folder = runner, keep, Path(tempfile.mkdtemp(prefix="sackson-"))
        self._clear_up = weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        (self._folder / _GAUGE).touch()
        self._sketch: tuple[bytes, Any] = b"", None
        parcel = packed(partial(work, partial(_report, self._folder, keep)), keep)
        self._worker = runner._take()
        self._future: Future[bytes] = self._worker.submit(worked, parcel)

    def progress(self) -> float | None:
        if self._future.done():
            return None
        done: float = struct.unpack("d", (self._folder / _GAUGE).read_bytes().ljust(8, b"\0"))[0]
        return done

    def sketch(self) -> Any:
        with suppress(OSError):  # there is none yet, or the work has ended
            if (data := (self._folder / _SKETCH).read_bytes()) != self._sketch[0]:
                self._sketch = data, unpacked(data, self._keep)
        return self._sketch[1]

    def result(self) -> Any:
        if isinstance(self._future.exception(), loky.BrokenProcessPool):
            self.stop()
            raise Stopped(ENDED)
        self._runner._give_back(self._worker)
        self._clear_up()
        return unpacked(self._future.result(), self._keep)

    def stop(self) -> None:
        self._worker.shutdown(kill_workers=True)
        self._clear_up()


@cache
def shared_runner() -> ProcessRunner:
    """Explorers in one kernel leave nothing in a process, so they can share the warm ones."""
    return ProcessRunner(cores=-1)


def _report(folder: Path, keep: Sequence[Any], done: float, sketch: Any = None) -> None:
    with (folder / _GAUGE).open("r+b") as file:
        file.write(struct.pack("d", done))
    if sketch is not None:
        (folder / "draft").write_bytes(returned(sketch, keep))
        with suppress(PermissionError):  # on Windows, while the last is being read
            (folder / "draft").replace(folder / _SKETCH)


def _get_ready() -> None:
    import sackson.explorer.presenter

    sackson.game_names()
