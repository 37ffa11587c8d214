"""What the tests and the benchmarks share."""

import importlib
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"


def optional(module):
    """A library of one of our extras. A test that lacks it skips, but never in CI."""
    if os.environ.get("CI"):
        return importlib.import_module(module)
    return pytest.importorskip(module, reason=f"{module} comes with `uv sync --all-groups`")
