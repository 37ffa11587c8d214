"""Run notebooks and save them with their outputs: `python tools/save_notebooks.py [NOTEBOOK...]`.

A live widget is left out of the saved file, so that its still picture shows where there is no kernel.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from sackson.files import shipped, write_atomically

WIDGET = "application/vnd.jupyter.widget-view+json"
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def save(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(
        notebook, resources=resources, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute()
    notebook.metadata.language_info = nbformat.from_dict({"name": "python"})
    for number, cell in enumerate(notebook.cells, 1):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET, None)
    write_atomically(path, (nbformat.writes(notebook) + "\n").encode())


if __name__ == "__main__":
    ours = [path for path in sorted(shipped("notebooks").rglob("*.ipynb")) if ".ipynb_checkpoints" not in path.parts]
    for notebook_path in map(Path, sys.argv[1:] or ours):
        save(notebook_path)
        print(notebook_path)
