"""Putting the app on Panel's server, and running it until it is stopped."""

import asyncio
import errno
import gc
import logging
import secrets
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from bokeh.application.handlers.function import FunctionHandler
from bokeh.core.templates import get_env
from bokeh.document import Document
from panel.config import config
from panel.io.application import Application
from panel.io.server import Server
from panel.io.state import set_curdoc
from tornado.web import GZipContentEncoding, RedirectHandler

from sackson.classroom.store import as_code
from sackson.engine.errors import sentence
from sackson.hosts.app import handlers, pages, routes
from sackson.hosts.app.app import App
from sackson.hosts.app.screen import screen_class

MAX_MESSAGE_BYTES = 6_000_000  # a saved match can be 5 MB
LOADING_SECONDS = 180  # how long a page may take to load on a crowded network
SWEEP_SECONDS = 0.5
SWITCH_SECONDS = 0.001  # how long a thread may keep the interpreter while another waits

_WITH_SCREEN = get_env().from_string(
    "{% from macros import embed %}{{ before }}{% for root in roots %}{{ embed(root) }}{% endfor %}"
    "{{ bokeh_css }}{{ bokeh_js }}{{ plot_script }}{{ after }}"
)
_WITHOUT = get_env().from_string("{{ before }}")


def _fill(app: App, route: str, document: Document) -> None:
    context: Any = document.session_context
    query = {name: values[-1].decode(errors="replace") for name, values in context.request.arguments.items()}
    visitor = context.request.cookies[handlers.COOKIE]
    document.template = _WITHOUT
    if route == "table":
        _attend(app, query.get("code", ""), visitor)
    if route not in routes.WHILE_READING and (course := app.school.classes.still_reading(visitor)):
        document.template_variables["before"] = pages.read_first(app, course, visitor)
        return
    try:
        showing = routes.ROUTES[route](routes.Visit(app, visitor, query))
    except ValueError as error:
        document.template_variables["before"] = pages.refusal(app, sentence(error))
        return
    with set_curdoc(document):
        screen = screen_class(showing.screen)(showing.opener, app.programme.discreet)
        screen.server_doc(document, title=showing.title, location=False)
    app.screens[screen] = context
    html = pages.page(app, showing.title, showing.above, pages.waiting(app), under=showing.under, bare=showing.bare)
    before, _, after = html.partition(pages.SCREEN)
    document.template = _WITH_SCREEN
    document.template_variables.update(before=before, after=after)
    document.config.reconnect_session = document.config.notify_connection_status = False  # screen.js does both


def _attend(app: App, table: str, visitor: str) -> None:
    """A student who goes to a table of one of his classes is in that class, whatever he has yet to read in another."""
    with suppress(ValueError):
        if course := app.school.tables.class_of(as_code(table)):
            app.school.classes.attend(course, visitor)


def _server(app: App) -> Server:
    network, given = app.network, {"app": app}
    patterns: list[Any] = [(pattern, handler, given) for pattern, handler in handlers.PATTERNS.items()]
    patterns += [("/site", RedirectHandler, {"url": "site/"}), ("/site/(.*)", handlers.Site, given)]
    try:
        return Server(  # type: ignore[no-untyped-call]
            {f"/{route}": Application(FunctionHandler(partial(_fill, app, route))) for route in routes.ROUTES},  # type: ignore[no-untyped-call]
            address=network.host,
            port=network.port,
            allow_websocket_origin=network.origins,
            extra_patterns=patterns,
            default_handler_class=handlers.Missing,
            default_handler_args=given,
            use_index=False,
            transforms=[handlers.Visitors, GZipContentEncoding],
            include_cookies=[handlers.COOKIE],
            include_headers=["host"],
            sign_sessions=True,
            secret_key=secrets.token_bytes(32),
            unused_session_lifetime_milliseconds=1000 * LOADING_SECONDS,
            websocket_max_message_size=MAX_MESSAGE_BYTES,
            websocket_compression_level=1,
            websocket_ping_interval=20,
            http_server_kwargs={"max_body_size": 100_000},
        )
    except OSError as error:
        causes = {
            errno.EADDRINUSE: "it is in use. Choose another --port",
            errno.EADDRNOTAVAIL: "this computer has no such address",
        }
        raise ValueError(f"{network.host}:{network.port}: {causes.get(error.errno or 0, error.strerror)}") from None


async def serve(app: App, ready: Callable[[], None], tell: Callable[[list[str]], object]) -> None:
    """Run until Ctrl+C or SIGTERM. `ready` is called once it listens, and `tell` with what is at fault."""
    for name in ("tornado.access", "bokeh"):  # an address can hold a teacher's secret, and phones come and go
        logging.getLogger(name).setLevel(logging.ERROR)
    sys.setswitchinterval(SWITCH_SECONDS)
    config.browser_info = False
    tell(app.faults)
    pages.game_cards(app.programme)
    server, stopping = _server(app), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C raises KeyboardInterrupt instead
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    server.start()
    gc.freeze()  # or each full collection would stop every click while it walked Panel's modules
    ready()
    awaits_the_site = True
    try:
        while not stopping.is_set():
            await asyncio.sleep(SWEEP_SECONDS)
            app.sweep()
            if awaits_the_site and not app.site.is_building:
                awaits_the_site = False
                tell([line for line in app.site.left_out if not any(told in line for told in app.programme.faults)])
    finally:
        for screen in app.screens:
            screen.end()
        server.stop()
