"""Print the figures of matches already played, for each ruleset, beside the bots' under the same rules."""

import json
from argparse import ArgumentParser, Namespace

from sackson import lab
from sackson.commands import _edition, _lab


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a saved match, a folder of them, or a link")
    parser.add_argument(
        "--changed-by",
        metavar="QUESTION|K=V",
        nargs="*",
        help="also list the matches that other readings or rules would have changed; by default, every reading",
    )
    parser.add_argument("--bots", metavar="B", default="random", help="a name, FILE.py:FUNCTION, or none")
    parser.add_argument("--matches", metavar="N", type=int, default=1000, help="how many the bots play")
    parser.add_argument("--seed", metavar="S", type=int, default=0)
    parser.add_argument("--jobs", metavar="J", type=int, default=1, help="how many processes the bots play in")
    parser.add_argument("--trust", action="store_true", help="run any code of a reader's that the records hold")
    _edition.add(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--csv", action="store_true", help="print CSV: of the changes, with --changed-by")


@_lab.naming_the_line()
def run(options: Namespace) -> int:
    bots = None if options.bots == "none" else _lab.bots(options.bots)
    seen = lab.observe(
        options.paths, bots, options.matches, options.seed, options.jobs, edition=options.edition, trust=options.trust
    )
    if not seen.matches and not any(each.kind == "unfinished" for each in seen.left_out):
        if options.json or len(seen.left_out) > 1:
            _lab.show(seen, options)
        causes = [f"{name}: {reason}" for name, _, reason in seen.left_out]
        raise ValueError(causes[0] if len(causes) == 1 else f"{', '.join(options.paths[:3])}: no match could be read")
    if options.changed_by is None:
        _lab.show(seen, options)
        if seen.matches and not (options.json or options.csv):
            print("\nTo see which of these matches another reading would have changed, add --changed-by.")
        return 0
    rules = _lab.rules(word for word in options.changed_by if "=" in word)
    changes = seen.changed_by(*(word for word in options.changed_by if "=" not in word), **rules)
    if options.json:
        print(json.dumps(seen.to_dict() | {"changed_by": changes.to_dict()}, indent=1))
    elif options.csv:
        _lab.show(changes, options)
        _edition.tell(f"{name} was left out. {reason}" for name, _, reason in seen.left_out)
    else:
        print(seen, changes, sep="\n\n\n")
    return 0
