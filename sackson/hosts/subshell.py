"""Letting a widget answer while a cell runs.

ipykernel 7 has subshells, which are threads, but it hands a widget's messages to the shell that made the widget,
whichever one the browser asks for. It has no public way to change that, so where its private ones are missing a
widget waits for the cell as any other does.
"""

from functools import cache
from typing import Any


def answer_beside_cells(comm: Any) -> None:
    """All such widgets share one subshell, so they take turns."""
    thread = getattr(getattr(comm, "kernel", None), "shell_channel_thread", None)
    manager: Any = getattr(thread, "manager", None)
    if hasattr(comm, "_reply_subshell_for") and hasattr(manager, "_create_subshell"):
        comm._reply_subshell_for = lambda *_: _ours(manager)


@cache
def _ours(manager: Any) -> Any:
    """It is made at the first message, since only the thread that routes them may make one."""
    return manager._create_subshell()
