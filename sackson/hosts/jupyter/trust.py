"""Which code may run unasked: what the edition ships, unchanged, and what the reader has run or trusted."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import Any

from sackson.authoring import notebooks
from sackson.editions.layout import Layout, walk
from sackson.hosts.jupyter.cells import Cell, down_to_the_board, tagged

_OUR_MARK = "sackson"  # in the place of an algorithm's name, so that no notebook's signature can pass for one


class Trust:
    """`folder` is the reader's copy of `source`, or the same folder. `notary` is Jupyter's, and keeps our marks too."""

    def __init__(self, source: Path, folder: Path, notary: Any) -> None:
        self._source, self._folder, self._notary = source.resolve(), folder.resolve(), notary
        self._essays = {folder.resolve() / file.relative_to(self._source) for file in _notebooks_in(self._source)}
        if self._source == self._folder and not self._is_marked(self._folder, []):
            # There is no other copy to compare with, so what ships is what is here when it is first opened.
            for file in self._essays:
                self.remember(file, self._opening_code(file, file))
            self.remember(self._folder, [])

    def opening(self, file: Path, cells: Sequence[Cell]) -> list[int]:
        """The places of the cells that bring up its board."""
        return tagged(cells) or (down_to_the_board(cells) if _real(file) in self._essays else [])

    def allows(self, file: Path, code: list[str]) -> bool:
        file = _real(file)
        return self._is_marked(file, code) or self._is_shipped(file, code) or self._is_signed(file, code)

    def remember(self, file: Path, code: list[str]) -> None:
        """Allow this code in this file. In another folder the same words could load other code."""
        self._notary.store.store_signature(_digest(_real(file), code), _OUR_MARK)

    def _is_marked(self, file: Path, code: list[str]) -> bool:
        return bool(self._notary.store.check_signature(_digest(file, code), _OUR_MARK))

    def _is_shipped(self, file: Path, code: list[str]) -> bool:
        """So must be the Python that it could load: the edition's games and lessons, and any module beside it."""
        if self._source == self._folder or file not in self._essays:
            return False
        with suppress(OSError):  # as for a file that does not ship
            loaded = [*Layout(self._folder).sources(lessons=True), *_modules_in(file.parent)]
            python = [path for path in loaded if path.name.endswith(tuple(all_suffixes()))]
            is_unchanged = all(path.read_bytes() == self._original(path).read_bytes() for path in python)
            return is_unchanged and code == self._opening_code(file, self._original(file))
        return False

    def _is_signed(self, file: Path, code: list[str]) -> bool:
        """Jupyter signs a cell that shows nothing as soon as it is saved, so only one with a display counts."""
        with suppress(ValueError):
            notebook = notebooks.read(file)
            if self._notary.check_signature(notebook):
                shown = [cell for cell in notebook.cells if any(out.get("data") for out in cell.get("outputs", ()))]
                return set(code) <= {cell.source for cell in shown} and code == self._opening_code(file, file)
        return False

    def _original(self, file: Path) -> Path:
        return self._source / file.relative_to(self._folder)

    def _opening_code(self, file: Path, saved: Path) -> list[str]:
        try:
            cells = [Cell.read(cell) for cell in notebooks.read(saved).cells]
        except (ValueError, KeyError, TypeError, AttributeError):  # JupyterLab tells the reader that it is damaged
            return []
        return [cells[index].source for index in self.opening(file, cells)]


def _notebooks_in(source: Path) -> Iterator[Path]:
    """The source is an edition, or else a folder of notebooks."""
    layout = Layout(source)
    files = layout.essay_files().values() if layout.is_an_edition() else walk(source)
    return (file for file in files if file.suffix.lower() == ".ipynb")


def _modules_in(folder: Path) -> Iterator[Path]:
    """A kernel imports from its notebook's folder before it looks among the installed packages."""
    for path in folder.iterdir():
        if not path.is_dir():
            yield path
        elif any(path.glob("__init__.*")):
            yield from walk(path)


def _real(file: Path) -> Path:
    """A notebook that is a link still runs in the link's folder."""
    return file.parent.resolve() / file.name


def _digest(file: Path, code: list[str]) -> str:
    return hashlib.sha256(json.dumps([os.fspath(file), code]).encode()).hexdigest()
