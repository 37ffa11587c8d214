"""Reading what a method does with `self`, from its bytecode, so that a slip is found before it is played."""

import dis
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, NamedTuple

from sackson.parts.declaring import Place


class Use(NamedTuple):
    """`self.name`, or with `of_rules`, `self.rules.name`."""

    name: str
    place: Place
    of_rules: bool
    stores: bool


def uses(function: Callable[..., Any]) -> Iterator[Use]:
    code = getattr(function, "__code__", None)
    if code and code.co_argcount:
        yield from _uses(code, code.co_varnames[0])


def _uses(code: CodeType, self: str) -> Iterator[Use]:
    holder = None  # what is on top of the stack: "self", "rules" or neither
    for instruction in dis.get_instructions(code):
        operation, argument = instruction.opname, instruction.argval
        if operation in ("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR") and holder:
            line = (instruction.positions and instruction.positions.lineno) or code.co_firstlineno
            yield Use(argument, Place(code.co_filename, line), holder == "rules", operation == "STORE_ATTR")
            holder = "rules" if (holder, argument) == ("self", "rules") else None
        elif "LOAD_FAST" in operation or operation == "LOAD_DEREF":
            holder = "self" if (argument[-1] if isinstance(argument, tuple) else argument) == self else None
        elif operation not in ("COPY", "EXTENDED_ARG"):
            holder = None
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and self in inner.co_freevars:
            yield from _uses(inner, self)


def names_in(function: Callable[..., Any]) -> list[str]:
    """Every attribute and global that it mentions, whoever's it is."""
    codes = [function.__code__]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return [name for code in codes for name in code.co_names]
