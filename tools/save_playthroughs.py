"""Write each game's playthrough afresh, after a change that was meant. Read the diff before you commit it."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.playing import our_games
from support.playthroughs import FOLDER, playthrough

for game in our_games():
    (FOLDER / f"{game.name}.txt").write_text(playthrough(game), encoding="utf-8", newline="\n")
