"""The presenter: it takes a front end's messages and gives back all that there is to draw, as one dict."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sackson import games
from sackson.engine import Code, Game, Match, ReadingError, record
from sackson.engine.errors import brief, unknown
from sackson.explorer import page_pane, play, questions_pane, switching, table_pane
from sackson.explorer.runner import InlineRunner, Runner, Stopped
from sackson.explorer.session import PERSON, Notice, Session

FIRST_SEED = 1  # fixed, so that a notebook's first board is the same on every run

Action = Callable[[Session], Session]

_ACTIONS: Mapping[str, Callable[..., Session]] = {
    "play": play.play,
    "step": play.step,
    "go": play.go,
    "go_to_move": play.go_to_move,
    "stride": play.stride,
    "auto": play.auto,
    "undo": play.undo,
    "fork": play.fork,
    "deal": play.deal,
    "line": play.line,
    "seat": play.seat,
    "take_screen": play.take_screen,
    "look": play.look,
    "key": play.key,
    "dismiss": replace,
    "edit_setup": switching.edit_setup,
    "change_setup": switching.change_setup,
    "apply_setup": switching.apply_setup,
    "cancel_setup": switching.cancel_setup,
}


class Presenter:
    """One explorer's state, whatever its host. Without a `runner`, it accepts no code from the front end."""

    def __init__(
        self,
        subject: Game | Match | str,
        *,
        runner: Runner | None = None,
        seats: Sequence[str] | None = None,
        move: int | None = None,
    ) -> None:
        self._runner = runner
        self._revision = 0
        self._table: table_pane.Json = {}
        self.state: dict[str, Any] = {}
        self._begin(games.game(subject) if isinstance(subject, str) else subject, seats, move)

    @property
    def game(self) -> Game:
        return self._session.game

    @property
    def match(self) -> Match:
        """The whole of the current line. It must not be advanced: copy it first."""
        return self._session.match

    def handle(self, message: Any) -> dict[str, Any]:
        """Act on a message, and return the new state. A refusal or a fault is part of that state."""
        about = message.get("name") if isinstance(message, dict) else None
        try:
            if not isinstance(message, dict) or not isinstance(message.get("do"), str):
                raise ValueError(f"{brief(message)} is not a message.")
            self._dispatch(**message)
        except Exception as error:  # a host would show it nowhere
            self._report(error, about if isinstance(about, str) else None)
        return self.state

    def show(self, subject: Game | Match) -> dict[str, Any]:
        """Switch to a game's rules, or open a match, from Python. Another game altogether starts afresh."""
        game = _game_of(subject)
        try:
            if (game.name, game.state) != (self.game.name, self.game.state):
                self._begin(subject, None, None)
            elif isinstance(subject, Match):
                self._act(partial(play.opened, match=subject.copy(), name="From Python"), game)
            else:
                self._switch(game)
        except Exception as error:
            changed = [name for name, own in game.own_readings.items() if own != self.game.rules.get(name)]
            self._report(error, next(iter(changed), None))
        return self.state

    def _dispatch(self, do: str, **fields: Any) -> None:
        match do, fields:
            case "tick", {"revision": revision}:
                if revision == self._revision and self.state["tick"] is not None:  # two views may both send one
                    self._act(play.tick, ticking=True)
            case "rule", {"name": str(name), "value": str() | int() | float() | None as value}:
                self._switch(self.game.with_rules(**{name: value}))
            case "defaults", _:
                self._switch(self.game.with_defaults())
            case "own", {"name": str(name), "source": str(source)}:
                if self._runner is None:
                    raise ValueError("This page does not run its visitors’ code. Use a notebook for that.")
                self._switch(self.game.with_rules(**{name: Code(source)}))
            case "warm", _:
                (self._runner or InlineRunner()).warm()
            case "page", {"view": "reading" | "verbatim" as view}:
                self._commit(replace(self._session, page_view=view), self._table)
            case "save", _:
                self._save()
            case "open", {"text": str(text)}:
                self._open(record.loads(text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}"), self._catalogue))
            case _ if do in _ACTIONS:
                self._act(partial(_ACTIONS[do], **fields))
            case _:
                raise ValueError(f"The message {brief(do)} is unknown, or lacks something.")

    def _begin(self, subject: Game | Match, seats: Sequence[str] | None, move: int | None) -> None:
        game = _game_of(subject)
        if seats is not None and (isinstance(seats, str) or len(seats) != game.players):
            raise ValueError(f"seats must be a list of {game.players}, one for each seat, not {brief(seats)}.")
        try:
            self._commit(*self._run(partial(_first_session, subject, seats, move), game))
        except (ReadingError, Stopped) as error:
            if isinstance(subject, Match):
                raise
            faulty = _faulty(error, game)
            self._begin(switching.without(game, faulty, {}), seats, move)
            self._report(error, faulty[0])

    def _switch(self, game: Game) -> None:
        self._commit(*self._run(partial(_acted, self._session, partial(switching.switch, game=game)), game, self.game))

    def _act(self, action: Action, incoming: Game | None = None, *, ticking: bool = False) -> None:
        # Showing another line can run its code, so all of them count.
        involved = [line.match.game for line in self._session.lines] if _changes_line(action) else [self.game]
        try:
            self._commit(*self._run(partial(_acted, self._session, action, ticking), incoming or self.game, *involved))
        except (ReadingError, Stopped) as error:
            if incoming or _changes_line(action):
                raise
            faulty = _faulty(error, self.game)
            self._act(
                partial(switching.fall_back, faulty=faulty),
                switching.without(self.game, faulty, self._session.last_good),
            )
            self._report(error, faulty[0])
        except Exception:
            if ticking:
                self._table = self._table | {"tick": None}  # or the same fault would come round for ever
            raise

    def _run(
        self, work: Callable[[], tuple[Session, table_pane.Json]], *involved: Game
    ) -> tuple[Session, table_pane.Json]:
        if self._runner is None or not any(game.own_readings for game in involved):
            return work()
        session = getattr(self, "_session", None)
        held = [*involved, *(line.match.game for line in (session.lines if session else ()))]
        own = [function for game in held for function in game.own_readings.values()]
        lines = [*session.lines, *filter(callable, session.last_good.values())] if session else []
        return self._runner.run(work, [*held, *(game.rulings for game in held), *own, *lines])

    def _save(self) -> None:
        if not self._table["table"]["open"]:
            raise ValueError("A record holds every hand, so with several people playing it waits for the end.")
        download = {"name": f"{self.game.name}.json", "text": record.dumps(self.match)}
        self._commit(self._session, self._table, download)

    def _open(self, match: Match) -> None:
        if match.game.name != self.game.name:
            raise ValueError(f"That is a match of {match.game.title}, and this board is for {self.game.title}.")
        self._act(partial(play.opened, match=match, name="From a file"), match.game)

    def _catalogue(self, name: str) -> Game:
        return self.game if name == self.game.name else games.game(name)

    def _report(self, error: Exception, about: str | None) -> None:
        if isinstance(error, ReadingError):
            about = error.question
        text = error.cause if isinstance(error, ReadingError) else str(error)
        if not isinstance(error, ValueError | Stopped):
            text = f"Something went wrong: {type(error).__name__}: {text}"
        text = text[:1].upper() + text[1:] + "." * text[-1:].isalnum()
        if about in self.game.questions or about in self.game.numbers:
            text += " The last good rules stay in force."
        else:
            about = None
        self._commit(replace(self._session, notice=Notice(text, error=True, about=about)), self._table)

    def _commit(self, session: Session, table: table_pane.Json, download: dict[str, str] | None = None) -> None:
        game, lit = session.game, [said["span"] for said in table["steps"]["said"] if said["span"]]
        self.state = table | {
            "revision": self._revision + 1,
            "title": game.title,
            "credit": game.credit,
            "page": page_pane.draw(game, session.page_view, lit),
            "rules": questions_pane.draw(game, own_code=self._runner is not None),
            "notice": session.notice and session.notice._asdict(),
            "download": download,
        }
        self._session, self._table, self._revision = session, table, self._revision + 1


# What follows is the work that a runner may be given.


def _first_session(
    subject: Game | Match, seats: Sequence[str] | None, move: int | None
) -> tuple[Session, table_pane.Json]:
    if isinstance(subject, Game):
        switching.try_out(subject, subject.own_readings)
    match = subject.start(FIRST_SEED) if isinstance(subject, Game) else subject.copy()
    session = play.opened(Session((), (PERSON,)), match, "The first match")
    for seat, who in enumerate(seats or ()):
        session = play.seat(session, seat, who)
    if move is not None:
        session = play.go_to_move(session, move)
    session = session.with_secrets_kept()
    return session, table_pane.draw(session)


def _acted(session: Session, action: Action, ticking: bool = False) -> tuple[Session, table_pane.Json]:
    """What happens by itself leaves a message on the screen; whatever the reader does clears it."""
    cleared = session if ticking else replace(session, notice=None, parting=None, live=False, showing_key=False)
    session = action(cleared).with_secrets_kept()
    return session, table_pane.draw(session)


def _changes_line(action: Action) -> bool:
    return isinstance(action, partial) and action.func is play.line


def _faulty(error: Exception, game: Game) -> list[str]:
    return [error.question] if isinstance(error, ReadingError) else list(game.own_readings)


def _game_of(subject: object) -> Game:
    if not isinstance(subject, Game | Match):
        raise unknown("a game or a match", subject, games.game_names())
    return subject if isinstance(subject, Game) else subject.game
