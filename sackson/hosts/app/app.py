"""Everything that one running app holds."""

import os
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from sackson.archive import Archive
from sackson.classroom.school import School
from sackson.classroom.store import Store
from sackson.explorer.presenter import Addresses
from sackson.hosts.app.guests import Boards, Lanes
from sackson.hosts.app.network import Network
from sackson.hosts.app.queues import Queue
from sackson.hosts.app.site_copy import SiteCopy
from sackson.lessons import LESSONS

if TYPE_CHECKING:
    from bokeh.server.contexts import BokehSessionContext

    from sackson.hosts.app.screen import Screen

STUDY_SECONDS = 120
ERRAND_SECONDS = 60
LESSONS_HERE = [number for number, lesson in LESSONS.items() if lesson.in_app]
LESSON_AFTER_READING = {"constellation": 1}


class App:
    def __init__(
        self, network: Network, *, classes: Path, archive: Path | None, site: Path | bool, max_matches: int
    ) -> None:
        self.network, self.max_matches = network, max_matches
        self.screens: dict[Screen, BokehSessionContext] = {}
        with ExitStack() as held:

            def queue(at_once: int, seconds: float) -> Queue:
                return held.enter_context(closing(Queue(at_once, seconds)))

            self.archive = held.enter_context(Archive(archive, create=False))
            self.school = School(
                held.enter_context(closing(Store(classes))),
                network.public,
                studies=queue(1, STUDY_SECONDS),  # so that a teacher never waits behind his class
                thinkers=queue(2, ERRAND_SECONDS),
                max_matches=max_matches,
                lessons=LESSON_AFTER_READING,
            )
            self.site = held.enter_context(closing(SiteCopy(site)))
            self.lanes = held.enter_context(closing(Lanes()))
            studies = queue(max(2, min(4, (os.cpu_count() or 1) - 1)), STUDY_SECONDS)
            self.boards = Boards(studies, queue(2, ERRAND_SECONDS), self.lanes)
            self.close = held.pop_all().close
        self.addresses = Addresses(f"{network.public}/play#", "site/play.html#" if self.site.folder else None)

    def sweep(self) -> None:
        """Let go of those who have left. Bokeh would tell us only minutes later."""
        for screen, context in list(self.screens.items()):
            session = context.session
            if context.destroyed or (screen.has_begun and not (session and session.connection_count)):
                screen.end()
                del self.screens[screen]
        self.boards.sweep(time.monotonic())
