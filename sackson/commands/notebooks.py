"""Open JupyterLab on a folder of the notebooks. Only those that it lacks are copied in."""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from sackson.files import shipped, write_atomically

START = "start.ipynb"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", nargs="?", default="notebooks", type=Path, help="default: notebooks")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--no-browser", action="store_true", help="print JupyterLab's address, and open no browser")
    parser.add_argument("--port", type=int, help="JupyterLab's port")


def run(options: Namespace) -> int:
    copied, kept = _copy(shipped("notebooks"), options.folder)
    print(f"{options.folder}: {copied} files copied, and {kept} kept that were there.", flush=True)
    if options.copy_only:
        return 0
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={options.folder.resolve()}"]
    command += [f"--LabApp.default_url=/lab/tree/{START}"]
    command += ["--no-browser"] * options.no_browser + [f"--port={options.port}"] * (options.port is not None)
    if os.name == "posix":  # so that Ctrl+C and other signals go to JupyterLab alone
        os.execv(sys.executable, command)
    return subprocess.call(command)


def _copy(source: Path, folder: Path) -> tuple[int, int]:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder}: it is a file, and the notebooks need a folder")
    names = [path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file()]
    names = [name for name in names if not any(part.startswith((".", "__")) for part in name.parts)]
    missing = [name for name in names if not os.path.lexists(folder / name)]
    for name in missing:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, (source / name).read_bytes())
    return len(missing), len(names) - len(missing)
