"""Importing an edition's files, as a package whose name says where they are and what they held.

So two editions can have files of one name, an edited file is read afresh, and a game can be pickled for another
process, which finds the same files or else says that they have changed.
"""

import builtins
import hashlib
import importlib
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from sackson.editions.layout import Layout
from sackson.files import shown

PREFIX = "sackson.editions._at"


def package(layout: Layout, *, lessons: bool = False) -> str:
    """The package for the folder as it is now. A change of a lesson leaves the one that holds the games alone."""
    stamp = _stamp(layout.root, layout.sources(lessons=lessons))
    return f"{PREFIX}.e{os.fsencode(layout.root).hex()}_{stamp}"


def module(package: str, root: Path, file: Path) -> ModuleType:
    parts = file.relative_to(root).with_suffix("").parts
    if any("." in part for part in parts):
        raise ValueError("Python cannot import a file with a full stop inside its name. Rename it")
    return importlib.import_module(".".join([package, *parts]).removesuffix(".__init__"))


def _stamp(root: Path, files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(os.fsencode(file.relative_to(root).as_posix()) + b"\0")
        try:
            digest.update(hashlib.sha256(file.read_bytes()).digest())
        except OSError:  # whatever needs the file will say so
            continue
    return digest.hexdigest()[:12]


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name == PREFIX:
            return _folder(name, [])
        if not name.startswith(f"{PREFIX}."):
            return None
        token, *inner = name.removeprefix(f"{PREFIX}.").split(".")
        root = Path(os.fsdecode(bytes.fromhex(token[1:].partition("_")[0])))
        if not inner:
            if not any(package(Layout(root), lessons=lessons) == name for lessons in (False, True)):
                how = "has changed since it was opened" if root.is_dir() else "is not there"
                raise ValueError(f"The edition in {shown(root)} {how}. Open it again, or restart the server.")
            return _folder(name, [str(root)])
        place = root.joinpath(*inner)
        for file in (place / "__init__.py", place.with_name(f"{place.name}.py")):
            if file.is_file():
                return spec_from_file_location(name, file, loader=_Loader(name, file, f"{PREFIX}.{token}", root))
        return _folder(name, [str(place)]) if place.is_dir() else None


def _folder(name: str, places: list[str]) -> ModuleSpec:
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = places
    return spec


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: Path, package: str, root: Path) -> None:
        super().__init__(name, str(file))
        folders = [folder for folder in file.parents if folder.is_relative_to(root)]
        self._homes = {
            folder: ".".join([package, *folder.relative_to(root).parts])
            for folder in folders
            if not (folder / "__init__.py").exists()
        }

    def get_code(self, fullname: str) -> CodeType:
        """Never from a cache, which can miss a quick edit, and would litter the author's folder."""
        code: CodeType = compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)
        return code

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": _with_neighbours(self._homes)}
        super().exec_module(module)


def _with_neighbours(homes: dict[Path, str]) -> Callable[..., Any]:
    """So that `import helpers` finds the edition's own file, as it would if the importing file were run by itself."""

    def import_(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        top = name.partition(".")[0]
        if not level and top != "sackson" and top not in sys.stdlib_module_names:
            for folder, home in homes.items():
                if (folder / f"{top}.py").is_file() or any((folder / top).glob("*.py")):
                    whole = builtins.__import__(f"{home}.{name}", fromlist=fromlist)
                    return whole if fromlist else sys.modules[f"{home}.{top}"]
        return builtins.__import__(name, globals, locals, fromlist, level)

    return import_


sys.meta_path.insert(0, _Finder)
