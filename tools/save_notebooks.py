"""Run notebooks and save them with their outputs: `python tools/save_notebooks.py [NOTEBOOK...]`."""

import sys
from pathlib import Path

from sackson.authoring.notebooks import run_and_save
from sackson.files import shipped

if __name__ == "__main__":
    ours = [path for path in sorted(shipped("notebooks").rglob("*.ipynb")) if ".ipynb_checkpoints" not in path.parts]
    for notebook in map(Path, sys.argv[1:] or ours):
        run_and_save(notebook)
        print(notebook)
