"""Add files, folders, zip files or the address of an Omeka S site to an archive."""

import sys
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sources", metavar="SOURCE", nargs="*", help="a file, folder, zip or address; - is standard input"
    )
    parser.add_argument("--archive", metavar="DIR", required=True, help="the archive's folder, made if need be")
    parser.add_argument("--rebuild", action="store_true", help="first make the index again from the originals")
    parser.add_argument("--pause", metavar="SECONDS", type=float, default=1.0, help="between requests (default: 1)")


def run(options: Namespace) -> int:
    from sackson.archive import Archive
    from sackson.archive.words import counted
    from sackson.files import MAX_BYTES, decode

    if not options.sources and not options.rebuild:
        raise ValueError("name something to import, or give --rebuild")
    reports = [Archive.rebuild(options.archive)] if options.rebuild else []
    with Archive(options.archive) as archive:
        if named := [source for source in options.sources if source != "-"]:
            reports.append(archive.add(*named, pause=options.pause))
        if "-" in options.sources:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
            if len(data) > MAX_BYTES:
                raise ValueError(f"standard input: it is larger than the limit of {MAX_BYTES // 10**6} MB")
            reports.append(archive.add_text(decode(data), "standard input"))
        failures = [failure for report in reports for failure in report.failures]
        for failure in failures:
            print("sackson:", failure, file=sys.stderr)
        print(*(report.summary for report in reports), f"{options.archive} holds {counted(len(archive), 'page')}.")
    return 1 if failures else 0
