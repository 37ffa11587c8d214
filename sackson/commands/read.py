"""Print the diary pages in a file that was saved from the portal."""

import json
import textwrap
from argparse import ArgumentParser, Namespace

from sackson import diary
from sackson.diary.display import paragraphs


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print a list with one object for each page")
    parser.add_argument("--verbatim", action="store_true", help="keep the lines and the struck words")


def run(options: Namespace) -> int:
    pages = diary.read(options.file)
    if options.json:
        print(json.dumps([page.to_dict() for page in pages], indent=1))
    else:
        print("\n\n\n".join(_for_people(page, options.verbatim) for page in pages))
    return 0


def _for_people(page: diary.Page, verbatim: bool) -> str:
    blocks = []
    for runs in paragraphs(page, "verbatim" if verbatim else "reading"):
        text = ""
        for piece in runs:
            remarks = {mark.kind: mark.remark for mark in piece.marks}
            if "gap" in remarks:
                text += f"<Gap. {remarks['gap']}>"
            else:
                text += f"~~{piece.text}~~" if "struck" in remarks else piece.text
        blocks.append(text if verbatim else textwrap.fill(text, 88))
    heading = page.heading + " (date inferred)" * page.date_inferred + " (an excerpt)" * page.excerpt
    return heading + "\n\n" + ("\n" if verbatim else "\n\n").join(blocks)
