"""Let bots play many matches of one ruleset, and print the figures."""

from argparse import ArgumentParser, Namespace

from sackson import lab
from sackson.commands import _lab


def add_arguments(parser: ArgumentParser) -> None:
    _lab.add_study(parser, 1000)
    parser.add_argument("--against", metavar="B", help="seat the bot against this one, and give its edge")
    parser.add_argument("--example", nargs=2, metavar=("FIGURE", "FILE"), help="save a match that shows a figure")


@_lab.naming_the_line()
def run(options: Namespace) -> int:
    against = options.against and _lab.bot(options.against)
    study = lab.simulate(_lab.game(options), *_lab.sizes(options), against=against)
    _lab.show(study, options)
    if options.example:
        figure, path = options.example
        match = study.example(figure)
        if match is None:
            raise ValueError(f"{path}: no match of the study shows {figure}")
        match.save(path)
    return 0
