"""Start a game of your own: a folder with a page, a working game, a notebook, a test and a CI workflow."""

import shlex
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="NAME", help="a new or empty folder; the game takes its name")
    parser.add_argument("--page", metavar="TITLE", help="build it round the entry of this page, by its title or date")
    parser.add_argument("--archive", metavar="DIR", help="where that page is; default: the three pages that ship")
    parser.add_argument("--quote", metavar="WORDS", help="the words of the entry that the first question rests on")


def run(options: Namespace) -> int:
    from sackson import authoring

    if not options.folder:
        raise ValueError("give the game a name, like my_game")
    notebook = authoring.new(options.folder, options.page, options.archive, options.quote)
    print(f"{notebook.parent}: a working game, with its rules in {notebook.stem}.py. Next:\n")
    print(f"  cd {shlex.quote(str(notebook.parent))}\n  jupyter lab {notebook.name}\n  pytest\n  sackson check .")
    return 0
