"""Find pages in an archive, or among an edition's, and list or export them."""

import json
import textwrap
from argparse import ArgumentParser, Namespace

from sackson.commands import _edition


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORDS", nargs="*", help='words, "phrases", prefixes* and 1965..1970-06')
    parser.add_argument("--archive", metavar="DIR", help="default: the edition's pages")
    _edition.add(parser)
    parser.add_argument("--json", action="store_true", help="print a list with one object for each page, best first")
    parser.add_argument("--from", dest="since", metavar="DATE", help="the first year, month or day")
    parser.add_argument("--to", dest="until", metavar="DATE", help="the last year, month or day")
    parser.add_argument("--order", choices=("best", "date"), default="best")
    parser.add_argument("--limit", metavar="N", type=int, help="default: 20 for people, and otherwise all")
    parser.add_argument(
        "--save", metavar="FILE", help="export the pages found, or with no WORDS all: .txt, .json, .xml"
    )


def run(options: Namespace) -> int:
    from sackson.archive import Archive
    from sackson.archive.words import counted

    asked = options.words or options.since or options.until
    if not asked and (not options.save or options.limit is not None):
        raise ValueError("give some words to find, or dates like 1965..1970 to list their pages")
    limit = 20 if options.limit is None and not (options.json or options.save) else options.limit
    with Archive(options.archive, create=False, edition=options.edition) as archive:
        if not asked:
            archive.save(options.save)
            print(f"{options.save}: {counted(len(archive), 'page')}.")
            return 0
        words = " ".join(options.words)
        hits = archive.search(words, since=options.since, until=options.until, order=options.order, limit=limit)
        if options.save:
            archive.save(options.save, hits)
    if options.json:
        print(json.dumps([hit.to_dict() for hit in hits], indent=1))
    elif options.save:
        print(f"{options.save}: {counted(len(hits), 'page')}.")
    else:
        print("\n\n".join(textwrap.fill(line, 88, subsequent_indent="  ") for line in repr(hits).split("\n")))
    return 0
