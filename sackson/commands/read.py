"""Print the diary pages in a file that was saved from the portal."""

import json
from argparse import ArgumentParser, Namespace

from sackson import diary
from sackson.diary.display import page_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print a list with one object for each page")
    parser.add_argument("--verbatim", action="store_true", help="keep the lines and the struck words")


def run(options: Namespace) -> int:
    pages = diary.read(options.file)
    if options.json:
        print(json.dumps([page.to_dict() for page in pages], indent=1))
    else:
        print("\n\n\n".join(page_text(page, "verbatim" if options.verbatim else "reading") for page in pages))
    return 0
