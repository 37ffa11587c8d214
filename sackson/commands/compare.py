"""Play the same deals under two rulesets; or, with no --to, rank every reading by its effect."""

from argparse import ArgumentParser, Namespace

from sackson import lab
from sackson.commands import _lab


def add_arguments(parser: ArgumentParser) -> None:
    _lab.add_study(parser, 1000)
    parser.add_argument("--to", metavar="K=V", action="append", help="what the second ruleset changes")


@_lab.naming_the_line()
def run(options: Namespace) -> int:
    game = _lab.game(options)
    if not options.to:
        return _lab.show(lab.rank(game, *_lab.sizes(options)), options)
    return _lab.show(lab.compare(game, game.with_rules(**_lab.rules(options.to)), *_lab.sizes(options)), options)
