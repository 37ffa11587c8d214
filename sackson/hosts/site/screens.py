"""The presenters that a worker can hold, and the rule that a stranger's code runs only when the reader has agreed."""

import json
from contextlib import suppress
from functools import partial
from typing import Any

from sackson.engine import IllegalMove, Match, links, record
from sackson.engine.errors import sentence
from sackson.explorer.presenter import Addresses, ExplorerPresenter
from sackson.hosts.site import carried
from sackson.screens.presenter import Json, Presenter
from sackson.screens.runner import Runner

MAX_MATCHES = 10_000
RUN, LEAVE = "run", "leave"  # what a reader can answer when he is shown code


class Unseen(Exception):
    """A link or a record holds code about which the reader has not been asked."""

    def __init__(self, data: Json) -> None:
        questions = carried.edition().game(data.get("game", "")).questions
        self.code = [
            {"about": questions[name].wording if name in questions else name, "source": source}
            for name, source in _code(data).items()
        ]


class Explorer(ExplorerPresenter):
    """It can also open a record that holds code."""

    def _dispatch(self, do: str, fields: Json) -> None:
        if do == "open_with_code":
            self._open(_loaded(fields["data"], fields["consent"], self._runner), "From a file")
        else:
            super()._dispatch(do, fields)

    def tell(self, error: Exception) -> None:
        self._refuse(error, None)


def opened(opening: Json, consent: str | None, runner: Runner) -> tuple[Presenter, Json]:
    """A screen, brought to where the reader has got with no Python, and what else its page needs to know."""
    about: Json = {}
    screen: Presenter
    edition = carried.edition()
    if "link" in opening:
        screen = explorer = _from_link(opening, consent, runner)
        own = opening.get("own")
        about = {"game": explorer.game.name, "editing": own if own in explorer.game.questions else None}
    elif "archive" in opening:
        from sackson.archive import Archive  # a board starts sooner without these
        from sackson.reading_room.presenter import ArchivePresenter

        screen = ArchivePresenter(Archive(edition=edition), boards=partial(ExplorerPresenter, edition=edition))
    elif "lesson" in opening:
        from sackson.lessons import LessonPresenter

        # "My own…" leads to a board on a page of its own, so that code which hangs takes no lesson with it.
        addresses = Addresses(opening["links"], opening["links"])
        screen = LessonPresenter(
            opening["lesson"],
            edition=edition,
            runner=runner,
            own_code=False,
            max_matches=MAX_MATCHES,
            addresses=addresses,
        )
    else:
        screen = _explorer(record.loads(opening["record"], edition.game), None, opening, runner)
    for message in opening.get("so_far", ()):
        screen.handle(message)
    return screen, about


def handled(screen: Presenter, message: Json, consent: str | None) -> Json:
    if isinstance(screen, Explorer) and message.get("do") == "open" and _code(data := _parsed(message.get("text"))):
        if data.get("game") != screen.game.name:
            consent = LEAVE  # it will be refused, so there is nothing to ask
        elif consent is None:
            raise Unseen(data)
        message = {"do": "open_with_code", "data": data, "consent": consent}
    return screen.handle(message)


def _from_link(opening: Json, consent: str | None, runner: Runner) -> Explorer:
    data = links.unpacked(opening["link"])
    if not _code(data):
        return _explorer(*links.read(opening["link"], carried.edition().game), opening, runner)
    if consent is None:
        raise Unseen(data)

    def under(answer: str) -> Explorer:
        match, move = _loaded(data, answer, runner), data.get("at")
        return _explorer(match, min(move, len(match.moves)) if type(move) is int else None, opening, runner)

    try:
        return under(consent)
    except ValueError as error:
        explorer = under(LEAVE)
        explorer.tell(ValueError(f"The link’s code failed. {sentence(error)} The default readings stand in for it."))
        return explorer


def _explorer(match: Match, move: int | None, opening: Json, runner: Runner) -> Explorer:
    edition, addresses = carried.edition(), Addresses(opening["links"])
    return Explorer(match, edition=edition, runner=runner, max_matches=MAX_MATCHES, addresses=addresses, move=move)


def _loaded(data: Json, consent: str, runner: Runner) -> Match:
    """With its code run; or with the default readings in its place, as far as its moves are then legal."""
    if consent == RUN:
        return runner.run(lambda: record.loads(json.dumps(data), carried.edition().game, trust=True))
    rules = {name: value for name, value in data["rules"].items() if name not in _code(data)}
    match = record.loads(json.dumps(data | {"rules": rules, "moves": [], "comments": {}}), carried.edition().game)
    with suppress(IllegalMove):
        for move in data["moves"] if isinstance(data.get("moves"), list) else ():
            match.play(move)
    return match


def _parsed(text: Any) -> Json:
    """A record's data, or none if it is so damaged that the presenter had better say why."""
    with suppress(ValueError, AttributeError, RecursionError):
        if isinstance(data := json.loads(text.removeprefix("\ufeff")), dict):
            return data
    return {}


def _code(data: Json) -> dict[str, str]:
    rules = data["rules"] if isinstance(data.get("rules"), dict) else {}
    return {name: str(value.get("code")) for name, value in rules.items() if isinstance(value, dict)}
