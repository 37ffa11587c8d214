"""Everything that a reader has done at one explorer. A session never changes, so a failed action loses nothing."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from sackson.diary.display import View as PageView
from sackson.engine import Game, Match
from sackson.engine.game import Bot
from sackson.engine.story import Frame, Story
from sackson.lab.bots import Player, bots_for

PERSON = "person"
DEFAULT_BOT = "greedy"
MAX_LINES = 500


@dataclass(frozen=True, eq=False)
class Line:
    """One line of play. Nothing may advance its match. A `kept` line is forked by undo, not shortened."""

    match: Match
    name: str
    kept: bool = False

    @property
    def story(self) -> Story:
        return _story(self)

    def named_unlike(self, taken: Container[str]) -> "Line":
        names = (f"{self.name} ({number})" for number in count(2))
        return replace(self, name=next(name for name in names if name not in taken)) if self.name in taken else self


@lru_cache(maxsize=48)
def _story(line: Line) -> Story:
    return Story(line.match)


class Parting(NamedTuple):
    """Where a line first differs from the line that it replays. One of the two is the current line."""

    old: int
    new: int
    move: int
    differs_in: list[str]
    refusal: str
    witness: bool = False  # whether the lab set the two side by side, so that neither is "before"
    resume: tuple[int, int] | None = None  # the frame of each line at which the reader had been


class Draft(NamedTuple):
    """A set-up that is being edited: that of this round, counted from 0, as it was and as it is after the edits."""

    round: int
    was: Any
    now: Any
    edits: tuple[str, ...] = ()


class Named(NamedTuple):
    """A ruleset. Its changes to the default rules are as a record has them."""

    title: str
    rules: dict[str, Any]


class Notice(NamedTuple):
    """A message for the reader. `about` names the question or number that it belongs beside, if any."""

    text: str
    error: bool = False
    about: str | None = None
    offers_deal: bool = False


@dataclass(frozen=True)
class Session:
    lines: tuple[Line, ...]
    who: tuple[str, ...]  # for each seat, PERSON or a bot's name
    own_bots: Mapping[str, Bot] = field(default_factory=dict)
    current: int = 0
    at: int = 0  # the frame shown
    holder: int | None = None  # the seat whose secrets the screen shows
    reveal: bool = False
    live: bool = False  # whether the last action was a move, so that the chance after it should follow by itself
    hurried: bool = False  # whether it was a change of rules, after which the list of moves is told only if asked for
    playing: bool = False
    long_stride: bool = False
    showing_key: bool = False
    page_view: PageView = "reading"
    parting: Parting | None = None
    notice: Notice | None = None
    draft: Draft | None = None
    rulesets: tuple[Named, ...] = ()  # the reader's own
    last_good: Mapping[str, Any] = field(default_factory=dict)  # what each of the reader's own readings replaced

    @property
    def line(self) -> Line:
        return self.lines[self.current]

    @property
    def match(self) -> Match:
        return self.line.match

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def frames(self) -> list[Frame]:
        return self.line.story.frames

    @property
    def frame(self) -> Frame:
        return self.frames[self.at]

    @property
    def at_end(self) -> bool:
        return self.at == len(self.frames) - 1

    @property
    def to_move(self) -> int | None:
        """The seat to move in the frame shown."""
        state = self.frame.state
        return None if state.ending or state.chance else state.to_move

    def seated(self, seat: int) -> str:
        return self.who[seat] if seat < len(self.who) else DEFAULT_BOT

    @property
    def bots(self) -> dict[str, Player]:
        return {name: Player(name, bot) for name, bot in {**bots_for(self.game), **self.own_bots}.items()}

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(self.game.players) if self.seated(seat) == PERSON]

    @property
    def has_secrets(self) -> bool:
        return self.frame.state.has_secrets()

    @property
    def may_see_all(self) -> bool:
        """A lone reader may look at anything. People who share the screen must wait for the end."""
        return not self.has_secrets or self.match.ending is not None or len(self.people) <= 1

    @property
    def seen(self) -> tuple[int, ...]:
        """The seats whose knowledge the screen shows."""
        if self.reveal or not self.has_secrets:
            return tuple(range(self.game.players))
        return () if self.holder is None else (self.holder,)

    @property
    def awaits_hand_over(self) -> bool:
        return self.at_end and self.to_move in self.people and self.to_move not in self.seen

    @property
    def legal(self) -> list[str]:
        """The moves on offer. Back in the line any seat in sight can be played, to try something else."""
        seat = self.to_move
        if seat is None or seat not in self.seen or (self.at_end and seat not in self.people) or self.playing:
            return []
        return list(self.frame.state.legal_moves())

    def with_line(self, line: Line, *, in_place: bool = False) -> "Session":
        """With this line current and shown at its end: added, or in place of the current one."""
        if not in_place and len(self.lines) >= MAX_LINES:
            raise ValueError(f"An explorer holds at most {MAX_LINES} lines. Delete some, or start afresh.")
        index = self.current if in_place else len(self.lines)
        if not in_place:
            line = line.named_unlike({other.name for other in self.lines})
        lines = (*self.lines[:index], line, *self.lines[index + 1 :])
        return replace(self, lines=lines, current=index, at=len(line.story.frames) - 1)

    def with_secrets_kept(self) -> "Session":
        """Take the screen from a seat that should no longer have it."""
        holder = self.holder if self.holder is not None and self.holder < self.game.players else None
        if self.may_see_all:
            return replace(self, holder=next(iter(self.people), None) if holder is None else holder)
        waiting = self.match.to_move
        if holder not in self.people or (waiting in self.people and waiting != holder):
            holder = None
        return replace(self, holder=holder, reveal=False, draft=None)
