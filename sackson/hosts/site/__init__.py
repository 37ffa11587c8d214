"""The static site: the pages, the essays and every game's explorer, as plain files. docs/site.md describes it."""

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

    `pyodide` is what runs Python in the reader's browser: True for the pinned release, the path of a local copy of
    it, or False for a site whose stored matches can only be stepped through. With `download` off, a release that is
    not yet in the cache is a `ValueError`.
    """
    from sackson.hosts.site import building, publishing, runtime  # a web worker imports this package too

    if not str(folder):
        raise ValueError("An empty name is not a folder.")
    opened(edition)
    target = Path(folder).expanduser()
    publishing.earlier_export(target)
    local = None if isinstance(pyodide, bool) else pyodide
    files = building.site(None if pyodide is False else runtime.files(local, download=download))
    publishing.publish(target, files)
    return [target / name for name in sorted(files)]
