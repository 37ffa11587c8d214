"""The flag `--edition`, which many commands share."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterable


def add(parser: ArgumentParser) -> None:
    parser.add_argument("--edition", metavar="DIR", help="this edition, whose code is run; default: ours")


def tell(faults: Iterable[str]) -> int:
    """A line for each thing that was left out, and the exit status that this calls for."""
    lines = list(dict.fromkeys(faults))
    for line in lines:
        print("sackson:", line, file=sys.stderr, flush=True)
    return 1 if lines else 0
