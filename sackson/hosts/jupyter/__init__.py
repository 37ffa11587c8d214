"""JupyterLab, with an extension that opens a notebook on its live board. docs/notebooks.md describes it."""
