"""Run the app for a class: an edition's games, pages and lessons, and shared tables, in any browser."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sackson.commands import _edition
from sackson.engine.errors import whole_number


def add_arguments(parser: ArgumentParser) -> None:
    _edition.add(parser)
    parser.add_argument("--port", type=int, default=5006, help="default: 5006")
    parser.add_argument("--host", default="127.0.0.1", help="default: this computer alone; 0.0.0.0 lets phones in")
    parser.add_argument("--public-url", metavar="URL", help="the address that students get; default: from --host")
    parser.add_argument("--classes", metavar="FILE", type=Path, help="default: classes.sqlite in your data folder")
    parser.add_argument("--archive", metavar="DIR", type=Path, help="default: the edition's pages")
    parser.add_argument("--max-matches", metavar="N", type=int, default=1000, help="in one study; default: 1000")
    site = parser.add_mutually_exclusive_group()
    site.add_argument("--site", metavar="DIR", type=Path, help="serve this export, instead of building one")
    site.add_argument("--no-site", action="store_true", help="serve no static site")


def run(options: Namespace) -> int:
    import asyncio
    from contextlib import closing

    import platformdirs

    from sackson.editions import opened
    from sackson.hosts.app import network

    where = network.planned(options.host, options.port, options.public_url)
    limit = whole_number("--max-matches", options.max_matches, 1, 100_000)
    classes = (options.classes or platformdirs.user_data_path("sackson", False) / "classes.sqlite").expanduser()
    site = options.site.expanduser() if options.site else not options.no_site
    edition = opened(options.edition)

    from sackson.hosts.app.app import App

    with closing(App(edition, where, classes=classes, archive=options.archive, site=site, max_matches=limit)) as app:
        from sackson.hosts.app.server import serve  # Panel takes seconds to load, so bad input is refused first

        lines = [
            f"The app is at {where.public}/",
            f"Start a class at {where.for_the_teacher}/teach",
            where.advice,
            app.site.shortfall,
            f"Classes are kept in {classes}. Ctrl+C stops the server.",
        ]
        asyncio.run(serve(app, lambda: print(*filter(None, lines), sep="\n", flush=True), _edition.tell))
    return 0
