"""Everything that one running app holds."""

import os
import time
from collections.abc import Hashable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from sackson.archive import Archive
from sackson.classroom.school import School
from sackson.classroom.store import Store
from sackson.editions import Edition
from sackson.explorer.presenter import Addresses
from sackson.hosts.app.guests import Boards, Lanes
from sackson.hosts.app.network import Network
from sackson.hosts.app.programme import Programme
from sackson.hosts.app.queues import Queue
from sackson.hosts.app.site_copy import SiteCopy

if TYPE_CHECKING:
    from bokeh.server.contexts import BokehSessionContext

    from sackson.hosts.app.screen import Screen

STUDY_SECONDS = 120
ERRAND_SECONDS = 60


class App:
    def __init__(
        self,
        edition: Edition,
        network: Network,
        *,
        classes: Path,
        archive: Path | None,
        site: Path | bool,
        max_matches: int,
    ) -> None:
        self.edition, self.network, self.max_matches = edition, network, max_matches
        self.screens: dict[Screen, BokehSessionContext] = {}
        self.just_made: dict[Hashable, tuple[float, str]] = {}  # when, and which code, by visitor and form
        with ExitStack() as held:

            def queue(at_once: int, seconds: float) -> Queue:
                return held.enter_context(closing(Queue(at_once, seconds)))

            self.archive = held.enter_context(Archive(archive, create=False, edition=edition))
            self.has_pages = bool(archive or edition.pages)
            store = held.enter_context(closing(Store(classes)))
            self.programme = Programme(edition)
            self.school = School(
                store,
                network.public,
                self.programme,
                studies=queue(1, STUDY_SECONDS),  # so that a teacher never waits behind his class
                thinkers=queue(2, ERRAND_SECONDS),
                reckoners=queue(1, STUDY_SECONDS),
                max_matches=max_matches,
                lessons=self.programme.after_reading,
            )
            self.site = held.enter_context(closing(SiteCopy(site, edition)))
            self.lanes = held.enter_context(closing(Lanes()))
            studies = queue(max(2, min(4, (os.cpu_count() or 1) - 1)), STUDY_SECONDS)
            self.boards = Boards(studies, queue(2, ERRAND_SECONDS), self.lanes)
            self.close = held.pop_all().close
        self.addresses = Addresses(f"{network.public}/play#", "site/play.html#" if self.site.folder else None)

    @property
    def faults(self) -> list[str]:
        """For whoever starts the server: a line for each thing that is left out, and each lot of classes on hold."""
        held: dict[str, list[str]] = {}
        for course in self.school.classes.on_hold():
            place = f" (The edition was in {course.fit.was.folder}.)" * bool(course.fit.was.folder)
            held.setdefault(f"{course.fit.matter} {course.fit.remedy}{place}", []).append(course.code)
        lines = (f"On hold, with nothing lost: class {', '.join(codes)}. {why}" for why, codes in held.items())
        return [*self.programme.faults, *lines]

    def sweep(self) -> None:
        """Let go of those who have left. Bokeh would tell us only minutes later."""
        for screen, context in list(self.screens.items()):
            session = context.session
            if context.destroyed or (screen.has_begun and not (session and session.connection_count)):
                screen.end()
                del self.screens[screen]
        self.boards.sweep(time.monotonic())
