"""Write the static site: the pages, the essays and every game's explorer, as plain files."""

import shlex
import textwrap
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="files there that are not from an earlier export are left alone")
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--pyodide",
        metavar="PATH",
        default=True,
        help="a local copy of the npm package pyodide, packed or unpacked (default: fetch it once, and keep it)",
    )
    source.add_argument(
        "--no-pyodide",
        dest="pyodide",
        action="store_false",
        help="carry no Python: the stored matches can be stepped through, but not played",
    )


def run(options: Namespace) -> int:
    from sackson.hosts import frame, site

    files = site.export(options.folder, pyodide=options.pyodide)
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    lacking = "" if options.pyodide else ", with no Python: its matches can be stepped through, but not played"
    print(f"{options.folder}: {len(files)} files, {megabytes:.1f} MB{lacking}.")
    print(f"To see it: python -m http.server --bind 127.0.0.1 --directory {shlex.quote(options.folder)}")
    print(f"\n{textwrap.fill(f'Before you publish it: {frame.RIGHTS}', 100)}")
    return 0
