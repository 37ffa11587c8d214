"""A screen as a Panel component. It answers each message in order, with the parts of the state that have changed."""

import asyncio
import contextvars
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from panel.custom import JSComponent

from sackson.engine.errors import sentence
from sackson.hosts.app.guests import LOOK, Guest, Pieces, difference, kind_of
from sackson.screens import front_end

MAX_WAITING = 1000  # messages from one browser
NEWS_SECONDS = 0.05  # changes by others that come closer together than this are drawn as one

_log = logging.getLogger(__name__)


class Hello(NamedTuple):
    """What a browser says first. `tab` stays the same when it reloads. `changed` has its state sent again."""

    tab: str
    fragment: str
    changed: Callable[[], None]


class Elsewhere(ValueError):
    """A refusal that can offer another address."""

    def __init__(self, text: str, label: str, address: str) -> None:
        super().__init__(text)
        self.offer = [label, address]


Opener = Callable[[Hello], Awaitable[Guest]]


class Screen(JSComponent):
    """`discreet` takes the server's paths out of a text, for the message of an error can hold one."""

    def __init__(self, opener: Opener, discreet: Callable[[str], str]) -> None:
        super().__init__(sizing_mode="stretch_width", margin=0)  # type: ignore[no-untyped-call]
        self._opener, self._discreet = opener, discreet
        self._inbox: deque[Any] = deque()
        self._mail = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._news: asyncio.TimerHandle | None = None

    @property
    def has_begun(self) -> bool:
        return self._task is not None

    def _process_bokeh_event(self, doc: Any, event: Any) -> None:
        """Without Panel's count of busy events, which nothing here shows, and which costs as much as a step."""
        self._process_event(event)

    def _handle_msg(self, data: Any) -> None:
        match data:
            case {"ping": _}:
                self._say({"pong": True})
            case {"hello": str(tab), "fragment": str(fragment)} if self._task is None:
                serving = self._serve(Hello(tab[:64], fragment, self._changed))
                self._task = asyncio.get_running_loop().create_task(serving, context=contextvars.Context())
            case {"message": message} if len(self._inbox) < MAX_WAITING:
                if not (kind_of(message) == "poll" and message in self._inbox):
                    self._post(message)

    def _post(self, message: Any) -> None:
        self._inbox.append(message)
        self._mail.set()

    def _changed(self) -> None:
        self._news = self._news or asyncio.get_running_loop().call_later(NEWS_SECONDS, self._post, LOOK)

    def _say(self, data: Any) -> None:
        """Outside the document's context, Panel sends through its next tick, which keeps messages in order."""
        contextvars.Context().run(self._send_msg, self._tidied(data))

    def _tidied(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: self._tidied(value) for key, value in data.items()}
        return self._discreet(data) if isinstance(data, str) else data

    async def _serve(self, hello: Hello) -> None:
        guest = None
        try:
            guest = await self._opener(hello)
            sent: Pieces = await guest.ask(LOOK)
            self._say({"state": sent, "answers": True})
            while await self._mail.wait():
                message = self._inbox.popleft()
                if not self._inbox:
                    self._mail.clear()
                if message is LOOK:
                    self._news = None
                state = await guest.ask(message)
                if message is not LOOK or state != sent:
                    self._say({"state": difference(sent, state), "answers": message is not LOOK})
                sent = state
                await asyncio.sleep(0)  # so that a full inbox does not keep the others waiting
        except Exception as error:
            if not isinstance(error, ValueError):
                _log.exception("A screen failed.")
            self._say({"fault": sentence(error), "offer": getattr(error, "offer", None)})
        finally:
            if guest:
                guest.leave()

    def end(self) -> None:
        """Its browser has gone."""
        if self._task:
            self._task.cancel()


@cache
def screen_class(name: str) -> type[Screen]:
    """The component for one of the front end's screens."""
    files = {
        "_esm": front_end.script(Path(__file__).with_suffix(".js"), name),
        "_stylesheets": [front_end.stylesheet(name)],
        "__module__": __name__,
    }
    return type(f"{name.title()}Screen", (Screen,), files)
