"""Try what the diary says of a game."""

import json
from argparse import ArgumentParser, Namespace

from sackson import lab
from sackson.commands import _lab
from sackson.tables import csv_text


def add_arguments(parser: ArgumentParser) -> None:
    _lab.add_study(parser, None, bots=False, plot=False)
    parser.add_argument("--claim", metavar="NAME", action="append", help="all of them by default")


@_lab.naming_the_line()
def run(options: Namespace) -> int:
    game = _lab.game(options)
    names = options.claim or game.claims
    verdicts = [lab.examine(game, name, options.matches, options.seed, options.jobs) for name in names]
    if options.json:
        print(json.dumps([verdict.to_dict() for verdict in verdicts], indent=1))
    elif options.csv:
        print(csv_text([row for verdict in verdicts for row in verdict._flat()]).replace("\r\n", "\n"), end="")
    else:
        print("\n\n\n".join(map(repr, verdicts)) or f"The page makes no claim about {game.title} that we try.")
    return 0
