"""Write the static site: the pages, the essays and every game's explorer, as plain files."""

import shlex
import sys
import textwrap
from argparse import ArgumentParser, Namespace

from sackson.commands import _edition


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="files there that are not from an earlier export are left alone")
    _edition.add(parser)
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
    from sackson.editions import opened
    from sackson.engine.imprint import sentences
    from sackson.hosts.site import exporting

    edition = opened(options.edition)
    files, report = exporting.write(options.folder, edition, pyodide=options.pyodide, download=True)
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    lacking = "" if options.pyodide else ", with no Python: its matches can be stepped through, but not played"
    print(f"{options.folder}: {len(files)} files, {megabytes:.1f} MB{lacking}.")
    print(f"To see it: python -m http.server --bind 127.0.0.1 --directory {shlex.quote(options.folder)}")
    if rights := sentences(text for each in edition.imprints if each.rights for text in (each.credit, each.rights)):
        print(f"\n{textwrap.fill(f'Before you publish it: {rights}', 100)}")
    sys.stdout.flush()
    _edition.tell(report.remarks)
    return _edition.tell(report.faults)
