"""Checking that a stored match still replays, and to the result that it records."""

import json
import re
from pathlib import Path

from sackson.authoring.faults import Broken
from sackson.engine import Game, record
from sackson.files import read_text


def looks_like_one(path: Path) -> bool:
    """Whether a JSON file that was met in a folder is meant for a match, even if it is damaged."""
    try:
        text = read_text(path)
    except (ValueError, OSError):
        text = ""
    if record.KIND in text:
        return True
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return path.parent.name == "matches"
    return False


def game_of(path: Path, trust: bool) -> str:
    """The name of a record's game, or a `ValueError`. Nothing in the record is run."""
    parsed = record._parsed(read_text(path))
    coded = [name for name, value in record._field(parsed, "rules", dict).items() if isinstance(value, dict)]
    if coded and not trust:
        raise ValueError(
            f"it holds a reader's own code for question {', '.join(coded)}, so it was not replayed. "
            "Read the code, and if you trust it, add --trust"
        )
    return str(record._field(parsed, "game", str))


def replay(path: Path, game: Game, trust: bool) -> None:
    text = read_text(path)
    match = record.loads(text, lambda name: game, trust=trust)
    if not isinstance(json.loads(text).get("result", {}), dict):
        raise ValueError('the record is damaged: "result" is not a dict')
    if match._caveat:
        raise Broken("match", match._caveat)


def placed(error: ValueError) -> tuple[str, str]:
    """The move that an error of loading names, if any, and its cause."""
    found = re.fullmatch(r"the record does not replay\. Move (\d+): (.*)", str(error), re.DOTALL)
    return (f"move {found[1]}", f"It no longer replays: {found[2]}") if found else ("", f"It does not load: {error}")
