"""The edition that a worker finds beside the package. Every worker has it at the same path, as its pickles need."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from sackson.editions import Edition, default
from sackson.engine import Game
from sackson.engine.imprint import Imprint

EDITION = "edition"
REGISTERED = "registered"  # a folder for each game that `register` was given, with its name and imprint in LABEL
LABEL = "registered.label"

_ROOT = Path(__file__).resolve().parents[3]


@cache
def edition() -> Edition:
    is_a_bundle = not (_ROOT / "sackson" / "commands").exists()
    found = Edition(_ROOT / EDITION) if is_a_bundle and (_ROOT / EDITION).is_dir() else default()
    for label in sorted(_ROOT.glob(f"{REGISTERED}/*/{LABEL}")) if is_a_bundle else ():
        with suppress(ValueError):
            found.register(registered(label.parent))
    return found


def registered(folder: Path) -> Game:
    name, imprint = json.loads((folder / LABEL).read_bytes())
    game = Edition(folder).game(name).with_defaults()
    game.imprint = imprint and Imprint(*imprint)
    return game
