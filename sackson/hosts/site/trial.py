"""Finding what will not run in a browser, by opening the bundle in a Python that has only the standard library."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

SECONDS = 60  # for each trial

_ENDED = "It ended or hung the Python that it ran in."


def failures(bundle: Mapping[str, bytes], trials: Sequence[dict[str, Any]]) -> list[str | None]:
    """For each of trial_script.py's trials, why it failed, or None. Files are named by their paths in the bundle."""
    found: list[str | None] = []
    if not trials:
        return found
    with tempfile.TemporaryDirectory(prefix="sackson-") as name:
        root = Path(name).resolve()
        for path, data in bundle.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(data)
        while rest := trials[len(found) :]:
            answers = _answers(root, rest)
            found += answers + [_ENDED] * (len(answers) < len(rest))
        return [why and why.replace(f"{root}{os.sep}", "") for why in found]


def _answers(root: Path, trials: Sequence[dict[str, Any]]) -> list[str | None]:
    script = Path(__file__).with_name("trial_script.py").read_text(encoding="utf-8")
    try:
        said = subprocess.run(
            [sys.executable, "-I", "-S", "-B", "-c", script],
            input=json.dumps(trials).encode(),
            cwd=root,
            capture_output=True,
            timeout=SECONDS * (len(trials) + 1),
            check=False,
        ).stdout
    except subprocess.TimeoutExpired as error:
        said = error.stdout or b""
    return [json.loads(line) for line in said.splitlines()]
