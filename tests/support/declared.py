"""The games that are written with `sackson.parts`: the classics, and those that ship."""

import sackson
from support import ROOT

CLASSICS_FOLDER = ROOT / "examples" / "classics" / "games"
CLASSICS = sorted(path.stem for path in CLASSICS_FOLDER.glob("*.py"))
SHIPPED = list(sackson.edition().own_games)
_EDITION = sackson.edition(CLASSICS_FOLDER.parent)


def declared(name):
    return _EDITION.game(name) if name in CLASSICS else sackson.game(name)
