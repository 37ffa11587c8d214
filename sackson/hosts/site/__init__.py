"""The static site: the pages, the essays and every game's explorer, as plain files. docs/site.md describes it."""

import warnings
from pathlib import Path

from sackson.editions import Edition, opened
from sackson.files import PathLike

__all__ = ["export"]


def export(
    folder: PathLike,
    *,
    edition: Edition | PathLike | None = None,
    pyodide: bool | PathLike = True,
    download: bool = True,
) -> list[Path]:
    """Write the site to a folder, and list its files. Files there that are not from an earlier export are left alone.

    `edition` is one, or its folder. Whatever of it is broken is left out, with a warning for each thing.

    `pyodide` is what runs Python in the reader's browser: True for the pinned release, the path of a local copy of
    it, or False for a site whose stored matches can only be stepped through. With `download` off, a release that is
    not yet in the cache is a `ValueError`.
    """
    from sackson.hosts.site.exporting import write  # a web worker imports this package too

    files, report = write(folder, opened(edition), pyodide=pyodide, download=download)
    for line in (*report.faults, *report.remarks):
        warnings.warn(line, stacklevel=2)
    return files
