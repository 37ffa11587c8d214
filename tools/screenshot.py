"""Take the README's picture of the explorer in JupyterLab: `python tools/screenshot.py`."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import ROOT, browsing, servers

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, browsing.chromium() as browser, servers.jupyter_lab(folder) as lab:
        page = browsing.new_page(browser, {"width": 1440, "height": 800})
        browsing.run_cells(
            page, lab, "import sackson\nsackson.explore(sackson.load('matches/constellation.json'), move=4)"
        )
        board = browsing.Board(page)
        board(".sk-legal[aria-label*=isolates]").first.hover()
        board(".sk-stage").screenshot(path=ROOT / "docs" / "explorer.png")
