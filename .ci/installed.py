"""Check an installed `sackson` command in an empty folder: its notebooks pass nbval, and open on a working board."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import browsing, servers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path)
    parser.add_argument("--browser", action="store_true", help="also play a move in JupyterLab")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([options.command, "notebooks", "--copy-only"], cwd=folder, check=True)
        nbval = [options.command.with_name("pytest"), "-q", "--nbval", "--nbval-current-env", "notebooks/start.ipynb"]
        subprocess.run(nbval, cwd=folder, check=True)
        if options.browser:
            with browsing.chromium() as browser, servers.jupyter_lab(Path(folder, "new"), [options.command]) as lab:
                page = browsing.new_page(browser)
                page.goto(f"{lab.address}/?token={lab.token}")
                board = browsing.Board(page)
                board.click(board(".sk-legal").first)
                assert sum(board.scores) > 0
                print("A move was played in JupyterLab.")


if __name__ == "__main__":
    main()
