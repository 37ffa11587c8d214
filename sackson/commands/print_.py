"""Write a ruleset's rule sheet and its print-and-play kit, as HTML to print from a browser."""

import json
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from sackson import paper
from sackson.commands import _lab
from sackson.files import write_atomically


def add_arguments(parser: ArgumentParser) -> None:
    _lab.add_game(parser)
    parser.add_argument("--size", metavar="|".join(paper.SIZES), default="A4", help="the paper; by default A4")
    parser.add_argument("--out", metavar="DIR", type=Path, default=Path(), help="the folder; by default this one")
    parser.add_argument("--only", choices=("rules", "kit"), help="write just one of the two")


@_lab.naming_the_line()
def run(options: Namespace) -> int:
    game, made = _lab.game(options), {}
    if options.only != "kit":
        made["rules"] = paper.rule_sheet(game, options.size)
    if options.only != "rules":
        made["kit"] = paper.kit(game, options.size, seed=options.seed)
    stem = re.sub(r"[\W_]+", "-", game.name).strip("-") or "game"
    paths = {what: options.out / f"{stem}-{what}-{options.size.lower()}.html" for what in made}
    options.out.mkdir(parents=True, exist_ok=True)
    for what, path in paths.items():
        write_atomically(path, made[what].encode())
    written = {what: str(path) for what, path in paths.items()}
    print(json.dumps(written, indent=1) if options.json else "\n".join(written.values()))
    return 0
