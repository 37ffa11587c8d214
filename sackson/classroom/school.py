"""All that one server's classes and tables share, and the base of the presenters that show them."""

import time
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache

from sackson.classroom.classes import Classes
from sackson.classroom.coursework import Coursework
from sackson.classroom.fits import Fits, OnHold
from sackson.classroom.groups import Groups
from sackson.classroom.matches import Matches
from sackson.classroom.reckoning import Reckoner
from sackson.classroom.repertoire import Repertoire
from sackson.classroom.store import Store
from sackson.classroom.studies import Studies
from sackson.classroom.tables import Tables
from sackson.engine import Match, links
from sackson.engine.errors import sentence
from sackson.screens.presenter import Json, Presenter
from sackson.screens.runner import InlineRunner, Runner

LULL_MS = 2000  # between two redraws for news of a class's tables, of which a full class makes several a second


class School:
    """`address` is the server's, as students reach it.

    `studies` runs teachers' studies, `thinkers` slow bots, and `reckoners` the figures of the matches played.
    """

    def __init__(
        self,
        store: Store,
        address: str,
        repertoire: Repertoire,
        *,
        studies: Runner | None = None,
        thinkers: Runner | None = None,
        reckoners: Runner | None = None,
        max_matches: int = 1000,
        lessons: Mapping[str, int] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.store, self.address, self.max_matches = store, address, max_matches
        self.studies = studies or InlineRunner()
        self.lessons = dict(lessons or {})  # the lesson that follows a reading, by game
        fits = Fits(store, repertoire)
        self.classes = Classes(store, repertoire, fits)
        self.coursework = Coursework(store, self.announce)
        self.tables = Tables(store, repertoire, fits, thinkers or InlineRunner(), clock, self.announce)
        self.matches, self.groups, self.last_studies = Matches(store), Groups(store), Studies(store)
        self.reckoner = Reckoner(reckoners or InlineRunner())
        self.audience: defaultdict[Hashable, set[Attendee]] = defaultdict(set)

    def announce(self, *topics: Hashable) -> None:
        for topic in topics:
            for attendee in list(self.audience.get(topic, ())):
                attendee.hear(topic)

    def remove(self, code: str, student: int) -> None:
        """A student goes, with his marks, his seats and his verdicts."""
        for [visitor] in self.store.rows("SELECT visitor FROM students WHERE class = ? AND id = ?", code, student):
            self.tables.remove(code, visitor)
            self.matches.forget(code, visitor)
        self.classes.remove(code, student)
        self.groups.tidy(code)

    def invitation(self, kind: str, code: str) -> Json:
        """The code of a "class" or a "table", with its address and a QR code of that."""
        address = f"{self.address}/{kind}?code={code}"
        return {"code": code, "home": self.address, "address": address, "qr": _qr_code(address)}

    def link(self, match: Match, move: int = 0) -> str:
        return f"{self.address}/play#{links.token(match, move)}"


@lru_cache(maxsize=256)
def _qr_code(address: str) -> str:
    import segno

    return segno.make_qr(address, error="m").svg_data_uri(light="#fff", omitsize=True)


class Attendee(Presenter):
    """One browser's presenter. The host sets `changed`, which is called when others may have changed `state`."""

    role: str

    def __init__(self, school: School, code: str, visitor: str, *topics: Hashable) -> None:
        self.changed: Callable[[], None] = lambda: None
        self._school, self._code, self._visitor, self._topics = school, code, visitor, topics
        self._revision = 1
        self._will_look = self._has_missed = False
        self._notice: Json | None = None
        self._download: dict[str, str] | None = None
        for topic in topics:
            school.audience[topic].add(self)

    def hear(self, topic: Hashable) -> None:
        """The first news of the tables is drawn at once. What follows it waits for the front end's next `tick`."""
        if topic == ("tables", self._code):
            self._has_missed, self._will_look = self._will_look, True
            if self._has_missed:
                return
        self.changed()

    @property
    def state(self) -> Json:  # type: ignore[override]
        """If its class or table is gone or on hold, `gone` says so."""
        try:
            drawn = self._draw()
        except ValueError as error:
            drawn = {"gone": sentence(error), "kept": isinstance(error, OnHold)}
        if self._will_look and drawn.get("tick") is None:
            drawn["tick"] = LULL_MS
        return drawn | {
            "role": self.role,
            "revision": self._revision,
            "notice": self._notice,
            "download": self._download,
        }

    def _dispatch(self, do: str, fields: Json) -> None:
        self._download = None
        if do in ("tick", "poll"):
            self._will_look, self._has_missed = self._has_missed, False
        else:
            self._notice, self._revision = None, self._revision + 1
        self._act(do, fields)

    def _refuse(self, error: Exception, about: str | None) -> None:
        self._notice, self._download = {"text": sentence(error), "error": True, "about": None}, None

    def close(self) -> None:
        for topic in self._topics:
            self._school.audience[topic].discard(self)
            if not self._school.audience[topic]:
                del self._school.audience[topic]

    @abstractmethod
    def _act(self, do: str, fields: Json) -> None: ...

    @abstractmethod
    def _draw(self) -> Json: ...
