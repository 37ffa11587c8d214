"""A script that trial.py runs in an unpacked bundle, with only the standard library: it does what readers will.

It reads a list of trials from standard input, and for each writes a line of JSON: why it failed, or null.
"""

import errno
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

NOT_IN_A_BROWSER = ("_curses", "_multiprocessing", "_tkinter", "curses", "dbm", "tkinter", "turtle", "venv")
MOVES = 60  # under each reading


def main() -> None:
    trials, answers = json.loads(sys.stdin.readline()), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.modules.update(dict.fromkeys(NOT_IN_A_BROWSER))  # type: ignore[arg-type]
    sys.path.insert(0, str(Path.cwd()))
    _keep_to([Path(folder).resolve() for folder in (*sys.path, os.devnull)])

    from sackson.editions import blame
    from sackson.engine.watchdog import watching
    from sackson.hosts.site import carried

    carried.edition().game_names()
    for trial in trials:
        why = None
        try:
            with watching(30) as dog:
                (_lesson if "lesson" in trial else _game)(trial, lambda: setattr(dog, "beats", dog.beats + 1))
        except (Exception, SystemExit) as error:
            cause = blame.root_cause(error)
            why = blame.with_its_line(cause) or (str(error) if type(error) is ValueError else blame.raised(cause))
        print(json.dumps(why), file=answers, flush=True)


def _keep_to(folders: list[Path]) -> None:
    """A browser has none of this computer's other files."""

    def hook(event: str, given: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(given[0], int):
            path = Path(os.fsdecode(given[0]))
            if not any(
                place.is_relative_to(folder) for place in (path.absolute(), path.resolve()) for folder in folders
            ):
                raise FileNotFoundError(errno.ENOENT, "The site does not carry this file", path.name)

    sys.addaudithook(hook)


def _game(trial: dict[str, Any], beat: Callable[[], None]) -> None:
    from sackson.engine import record
    from sackson.engine.story import Story
    from sackson.hosts.site import carried

    edition = carried.edition()
    if trial["folder"]:
        game = carried.registered(Path(trial["folder"]).absolute())
    elif trial["game"] in edition.game_names():
        game = edition.game(trial["game"])
    else:
        files = (fault for fault in edition.faults if trial["file"] in fault.replace(os.sep, "/"))
        raise ValueError(next(files, None) or next(iter(edition.faults), "Its file makes no such game there."))
    match = record.loads(trial["record"], lambda name: game)
    if record.dumps(match) != trial["record"]:
        raise ValueError("Its file, as it is now, does not give the same match.")
    story = Story(match)
    for at in range(len(story.frames)):
        story.told(at, range(game.players))
        beat()
    for moves in {0, len(match.moves) // 2, len(match.moves)}:
        game.picture(match.after(moves).view(0))
    for name, question in game.questions.items():
        for reading in question.readings:
            try:
                _play(game.with_rules(**{name: reading}), beat)
            except Exception as error:  # another fault is no worse in a browser than anywhere else
                if _is_a_lack(error):
                    raise


def _play(game: Any, beat: Callable[[], None]) -> None:
    match, rng = game.start(1), Random(1)
    while match.to_move is not None and len(match.moves) < MOVES:
        match.play(rng.choice(match.legal_moves()))
        beat()


def _is_a_lack(error: BaseException) -> bool:
    return isinstance(error, ImportError | OSError) or bool(error.__cause__ and _is_a_lack(error.__cause__))


def _lesson(trial: dict[str, Any], beat: Callable[[], None]) -> None:
    from sackson.hosts.site import carried
    from sackson.lessons import LessonPresenter

    presenter = LessonPresenter(trial["lesson"], edition=carried.edition())
    for step in range(len(presenter.lesson.steps)):
        presenter.draw(step + 1)
        beat()


if __name__ == "__main__":
    main()
