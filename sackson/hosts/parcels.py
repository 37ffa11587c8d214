"""Sending work to another interpreter and getting its result back, whether that is a process or a web worker."""

import contextlib
import io
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cloudpickle

from sackson.screens.runner import Result, Stopped

ENDED = "It ended the process that it ran in."


def packed(work: Callable[[], Any], keep: Sequence[Any]) -> bytes:
    try:
        parcel: bytes = cloudpickle.dumps((work, keep))
    except (TypeError, pickle.PicklingError) as error:
        raise Stopped(f"The function uses something that cannot be sent to another process: {error}.") from None
    return parcel


def worked(parcel: bytes) -> bytes:
    """At the other end: do the work, and pack its result."""
    work, keep = pickle.loads(parcel)
    return returned(contained(work), keep)


def returned(result: Any, keep: Sequence[Any]) -> bytes:
    file = io.BytesIO()
    _Pickler(file, keep).dump(result)
    return file.getvalue()


def unpacked(data: bytes, keep: Sequence[Any]) -> Any:
    """The result, in which the objects of `keep` are themselves and not copies."""
    return _Unpickler(data, keep).load()


def contained(work: Callable[[], Result]) -> Result:
    """Run work that can neither print, wait for input, nor stop its caller."""
    sys.stdin = io.StringIO()
    with (
        Path(os.devnull).open("w") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        try:
            return work()
        except Exception:
            raise
        except BaseException as error:
            raise Stopped(f"It raised {type(error).__name__}.") from None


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
