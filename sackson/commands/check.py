"""Check editions, notebooks, quotations, games and stored matches, for anyone's CI."""

import json
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        metavar="PATH",
        nargs="+",
        help="an edition, a notebook, a game's file, a stored match, or a folder of them",
    )
    add("--update", action="store_true", help="save notebooks and stored matches afresh, after a change that was meant")
    add("--matches", metavar="N", type=int, help="random matches for each game; default: 100")
    add("--patience", metavar="S", type=float, help="seconds allowed for an import or a move; default: 10")
    add("--cell-timeout", metavar="S", type=float, help="seconds allowed for a notebook's cell; default: 120")
    add("--sanitize-with", metavar="FILE", help="nbval's patterns for output that may vary")
    add("--trust", action="store_true", help="run the readers' code that stored matches hold")
    add("--jobs", metavar="J", type=int, help="how many files to check at once; default: 1")
    add("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> int:
    from sackson import authoring

    names = ("matches", "patience", "cell_timeout", "sanitize_with", "trust", "jobs", "update")
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    if options.json:
        report = authoring.check(*options.paths, **given)
        print(json.dumps(report.to_dict(), indent=1))
    else:
        report = authoring.check(*options.paths, **given, on_fault=lambda fault: print(fault, flush=True))
        print(*report.closing_lines, sep="\n")
    return 0 if report.passed else 1
