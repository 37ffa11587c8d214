"""Study each combination of some numbers and readings; or, with --target, find those nearest to it."""

from argparse import ArgumentParser, Namespace

from sackson import lab
from sackson.commands import _lab


def add_arguments(parser: ArgumentParser) -> None:
    _lab.add_study(parser, 1000)
    parser.add_argument("--over", metavar="K=V,V", action="append", default=[], help="the values to try")
    parser.add_argument("--show", metavar="FIGURE,FIGURE", default="turns,seat_gap,margin")
    parser.add_argument("--target", metavar="WORDS", help='like "even seats, about 20 turns"')


@_lab.naming_the_line()
def run(options: Namespace) -> int:
    game = _lab.game(options)
    over = {
        name: [_lab.value(part.strip()) for part in text.split(",")] for name, text in map(_lab.split, options.over)
    }
    if options.target:
        if options.plot:
            raise ValueError("a search for a target has no plot")
        return _lab.show(lab.search(game, options.target, over or None, *_lab.sizes(options)), options)
    if not over:
        raise ValueError("give --over, like --over markers=15,20,25, or a --target")
    return _lab.show(lab.sweep(game, over, *_lab.sizes(options), show=options.show.split(",")), options)
