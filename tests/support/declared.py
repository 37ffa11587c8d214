"""The games that are written with `sackson.parts`: the classics, and those that ship."""

import runpy
from functools import cache

import sackson
from support import ROOT

CLASSICS_FOLDER = ROOT / "examples" / "classics" / "games"
CLASSICS = sorted(path.stem for path in CLASSICS_FOLDER.glob("*.py"))
SHIPPED = [name for name in sackson.game_names() if sackson.games.is_ours(sackson.game(name))]


@cache
def declared(name):
    return runpy.run_path(str(CLASSICS_FOLDER / f"{name}.py"))["GAME"] if name in CLASSICS else sackson.game(name)
