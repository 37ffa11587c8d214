"""Which of an author's games and lessons can run in a browser, and the bundle that they run from."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sackson.engine import Game, record
from sackson.engine.imprint import stopped
from sackson.files import shown
from sackson.hosts.site import bundle, carried, registered, trial
from sackson.hosts.site.discretion import without_paths
from sackson.hosts.site.exhibits import Exhibit
from sackson.hosts.site.layout import Site
from sackson.hosts.site.lessons import Course

_ONLY_STEPS = "can be stepped through, but not played in a browser"
_ADVICE = "Put it in an edition (`sackson new` makes one), and export that."
_LACKS = {
    rf"(?<![\w/\\])({carried.EDITION}|{carried.REGISTERED}[/\\]\d+)[/\\]": "",
    r"It raised ModuleNot\w+: (?:No module named '|import of )([\w.]+).*": r"It imports \1, which the site lacks",
    r"It raised FileNotFoundError: .*: '(.+)'": r"It reads \1, which the site does not carry",
}


def tried_bundle(site: Site, exhibits: Sequence[Exhibit], courses: Sequence[Course]) -> bundle.Files:
    """What cannot run is reported, and noted in `site.unplayable` or in its course. What we ship is not tried."""
    edition, code = site.edition, bundle.files(site.edition)
    own = {} if edition.is_default else edition.own_games
    games: list[tuple[Game, dict[str, Any]]] = []
    for exhibit in exhibits:
        game, folder = exhibit.game, None
        if game.name in edition.registered:
            folder = f"{carried.REGISTERED}/{len(games)}"
            try:
                code |= bundle.within(folder, registered.files(game))
            except (ValueError, OSError) as error:
                _bar(site, game, stopped(f"{str(error)[:1].upper()}{str(error)[1:]}"))
                continue
        elif game.name not in own:
            continue
        file = "" if folder else exhibit.file.relative_to(edition.folder).as_posix().removesuffix("__init__.py")
        played = record.dumps(exhibit.boards[0].match)
        games.append((game, {"game": game.name, "folder": folder, "file": file, "record": played}))
    taught = [course for course in courses if course.aims and not course.layer.is_default]
    trials = [*(asked for _, asked in games), *({"lesson": course.lesson.number} for course in taught)]
    failures = [why and _plainly(why) for why in trial.failures(code, trials)]
    for (game, asked), why in zip(games, failures, strict=False):
        if why:
            _bar(site, game, why)
            code = {name: data for name, data in code.items() if not name.startswith(f"{asked['folder']}/")}
    for course, why in zip(taught, failures[len(games) :], strict=True):
        if why:
            course.aims = None
            site.report.fault(f"{shown(course.file)}: the lesson can be read, but not done in a browser. {why}")
    return code


def _plainly(why: str) -> str:
    for pattern, words in _LACKS.items():
        why = re.sub(pattern, words, why)
    return stopped(why)


def _bar(site: Site, game: Game, why: str) -> None:
    edition = site.edition
    if game.name in edition.registered:
        site.report.fault(f"The registered game {game.name} {_ONLY_STEPS}. {why} {_ADVICE}")
        why = "The site does not carry its code."
    else:
        file = edition.file_of(game) or Path(game.name)
        cause = why.removeprefix(f"{file.relative_to(edition.folder)}: ")
        site.report.fault(f"{shown(file)}: {game.name} {_ONLY_STEPS}: {cause}")
        why = re.sub(r"^.*?: line \d+: ", "", why)
    site.unplayable[game.name] = f"{game.title} {_ONLY_STEPS}. {without_paths(why, edition.folder)}"
