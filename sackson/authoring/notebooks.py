"""Reading a notebook, and saving one with its outputs."""

import json
from pathlib import Path
from typing import Any

import nbformat

from sackson.files import decode, write_atomically

WIDGET = "application/vnd.jupyter.widget-view+json"
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def read(path: Path, draft: str = "") -> Any:
    try:
        text = draft or decode(path.read_bytes())
        if not isinstance(json.loads(text), dict):
            raise ValueError("it is JSON of another kind")
        notebook = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
        for cell in notebook.cells:
            if cell.cell_type == "code" and not (isinstance(cell.source, str) and "execution_count" in cell):
                raise ValueError("a code cell lacks its source or its execution count")
    except (ValueError, OSError, AttributeError, TypeError, RecursionError, nbformat.ValidationError) as error:
        raise ValueError(f"It cannot be read as a notebook: {str(error).splitlines()[0]}") from None
    return notebook


def run_and_save(path: Path) -> None:
    """Run a new notebook in this Python."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient

    notebook = read(path)
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})  # type: ignore[no-untyped-call]
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))  # which leaves only our own
    client = NotebookClient(
        notebook,
        km=manager,
        resources={"metadata": {"path": str(path.parent)}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    )
    client.execute(cleanup_kc=True)
    notebook.metadata.language_info = {"name": "python"}
    for number, cell in enumerate(notebook.cells, 1):
        cell.id = f"cell-{number}"
    write_atomically(path, as_text(notebook).encode())


def as_text(notebook: Any) -> str:
    """A live widget is left out, so that its still picture shows with no kernel."""
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET, None)
    return str(nbformat.writes(notebook)) + "\n"  # type: ignore[no-untyped-call]
