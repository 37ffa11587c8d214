"""Open JupyterLab on a folder of the notebooks, or on an edition. Only files that the folder lacks are copied in."""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from sackson.commands import _edition
from sackson.editions import Edition, manifest, opened
from sackson.editions.layout import walk
from sackson.files import write_atomically

START = "start.ipynb"
FOLDER, FOLDER_IN_A_CLONE = Path("notebooks"), Path("my-notebooks")


def add_arguments(parser: ArgumentParser) -> None:
    default = f"default: {FOLDER} (in a clone, {FOLDER_IN_A_CLONE}), or the edition's own folder"
    parser.add_argument("folder", metavar="DIR", nargs="?", type=Path, help=default)
    _edition.add(parser)
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--no-browser", action="store_true", help="print JupyterLab's address, and open no browser")
    parser.add_argument("--port", type=int, help="JupyterLab's port")
    parser.epilog = "Whatever follows -- goes to JupyterLab."


def run(options: Namespace) -> int:
    edition = opened(options.edition)
    if edition.is_default:  # its games and lessons come with the package
        source = edition.layout.notebooks
        folder = options.folder or (FOLDER_IN_A_CLONE if FOLDER.resolve() == source.resolve() else FOLDER)
        files = [file for file in walk(source) if file.suffix != ".py"]
    else:
        source, folder, files = edition.folder, options.folder or edition.folder, _files_of(edition)
        _edition.tell(edition.faults)
    if folder.resolve() != source or edition.is_default:
        copied, kept = _copy(files, source, folder)
        print(f"{folder}: {copied} files copied, and {kept} kept that were there.", flush=True)
    if options.copy_only:
        return 0
    command = [sys.executable, "-m", "sackson.hosts.jupyter", str(source), str(folder.resolve())]
    command += ["--allow-root"] * (os.name == "posix" and os.geteuid() == 0 and "--allow-root" not in options.passed_on)
    command += [f"--ServerApp.root_dir={folder.resolve()}"]
    if first := _first_notebook(edition):
        command += [f"--LabApp.default_url=/lab/tree/{quote(first.relative_to(source).as_posix())}"]
    command += ["--no-browser"] * options.no_browser + [f"--port={options.port}"] * (options.port is not None)
    command += options.passed_on
    if os.name == "posix":  # so that Ctrl+C and other signals go to JupyterLab alone
        os.execv(sys.executable, command)
    return subprocess.call(command)


def _files_of(edition: Edition) -> list[Path]:
    """All that its notebooks need in order to run elsewhere."""
    layout = edition.layout
    files = [manifest.file_in(edition.folder), *layout.sources(lessons=True), *layout.match_files()]
    files += [*layout.essay_files().values(), *walk(layout.notebooks), *walk(layout.transcriptions)]
    return list(dict.fromkeys(filter(None, files)))


def _first_notebook(edition: Edition) -> Path | None:
    """Its start page, or else the essay on its first game, or else any."""
    notebooks = {name: file for name, file in edition.layout.essay_files().items() if file.suffix.lower() == ".ipynb"}
    if START in notebooks:
        return notebooks[START]
    essays = (essay for game in edition.games if (essay := edition.essay(game)) in notebooks.values())
    return next(essays, next(iter(notebooks.values()), None))


def _copy(files: Iterable[Path], source: Path, folder: Path) -> tuple[int, int]:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder}: it is a file, and the notebooks need a folder")
    names = [path.relative_to(source) for path in files]
    missing = [name for name in names if not os.path.lexists(folder / name)]
    for name in missing:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, (source / name).read_bytes())
    return len(missing), len(names) - len(missing)
