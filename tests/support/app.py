"""`sackson serve` on loopback, and a visitor who speaks to it as a browser would, without being one."""

import asyncio
import json
import re
import secrets
import sys
from collections import deque
from contextlib import contextmanager
from urllib.parse import urlsplit

import requests
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from support.servers import free_port, serving

PATIENCE = 60  # seconds; a limit for a hang


@contextmanager
def served(folder, *options, port=None, **popen):
    """Gives the app's address. Its classes are kept in the folder."""
    port = port or free_port()
    command = [sys.executable, "-m", "sackson", "serve", f"--port={port}", f"--classes={folder}/classes.sqlite"]
    with serving([*command, *options], port, **popen) as address:
        yield address


class Visitor:
    """One browser: its cookie, and the tabs that it opens."""

    def __init__(self, address):
        self.address = address
        self.http = requests.Session()
        self.http.trust_env = False

    def get(self, path, **options):
        return self.http.get(f"{self.address}/{path}", timeout=PATIENCE, **options)

    def post(self, path, **form):
        """The path that a form leads to."""
        answer = self.http.post(f"{self.address}/{path}", form, timeout=PATIENCE, allow_redirects=False)
        assert answer.status_code == 303, answer.text
        return answer.headers["Location"]

    async def open(self, path, *, tab=None, origin=None):
        path, _, fragment = path.partition("#")
        page = await asyncio.to_thread(self.get, path)
        token = re.search(r'"token":\s*"([^"]+)"', page.text)[1]
        address = f"ws{self.address[4:]}{urlsplit(page.url).path}/ws"
        request = HTTPRequest(address, headers={"Origin": origin or self.address})
        opened = Tab(await websocket_connect(request, subprotocols=["bokeh", token], compression_options={}))
        await opened.begin(tab or secrets.token_hex(8), fragment)
        return opened


class Tab:
    """Bokeh's protocol, and ours inside it. `received` has every character that the server sent."""

    def __init__(self, socket):
        self.state = self.fault = self.offer = None
        self.received = []
        socket.protocol.set_nodelay(True)  # as in a browser
        self._socket, self._awaited, self._news = socket, deque(), asyncio.Event()

    async def begin(self, tab, fragment):
        await self._read()
        self._write("PULL-DOC-REQ", {})
        self._model = (await self._read())["doc"]["roots"][0]["id"]
        self._reader = asyncio.create_task(self._listen())
        await asyncio.wait_for(self._ask({"hello": tab, "fragment": fragment}), PATIENCE)

    def send(self, action, **fields):
        """Send at once. Gives a future of the state that answers it."""
        return self._ask({"message": {"do": action, **fields}})

    async def do(self, action, **fields):
        state = await asyncio.wait_for(self.send(action, **fields), PATIENCE)
        assert not state.get("notice") or not state["notice"]["error"], state["notice"]
        return state

    async def until(self, condition, *, sending=None):
        """Wait for the state to meet a condition: by itself, or while a message is sent again and again."""
        async with asyncio.timeout(PATIENCE):
            while not condition(self.state):
                self._news.clear()
                await (asyncio.sleep(0.15) if sending else self._news.wait())
                if sending:
                    await self.send(sending)
        return self.state

    def close(self):
        self._reader.cancel()
        self._socket.close()

    def _ask(self, data):
        values = {"type": "map", "entries": [["model", {"id": self._model}], ["data", _encoded(data)]]}
        event = {"type": "event", "name": "data_event", "values": values}
        self._write("PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]})
        self._awaited.append(asyncio.get_running_loop().create_future())
        return self._awaited[-1]

    def _write(self, kind, content):
        for part in ({"msgid": secrets.token_hex(4), "msgtype": kind}, {}, content):
            self._socket.write_message(json.dumps(part))

    async def _read(self):
        parts = [await self._socket.read_message() for _ in range(3)]
        if None in parts:
            raise ConnectionError("The server closed the socket.")
        self.received.append(parts[2])
        return json.loads(parts[2])

    async def _listen(self):
        while True:
            for event in (await self._read()).get("events", ()):
                if event["kind"] == "MessageSent":
                    self._take(_decoded(event["msg_data"]["values"])["data"])

    def _take(self, reply):
        self.fault, self.offer = reply.get("fault"), reply.get("offer")
        self.state = _merged(self.state, reply.get("state", 0))
        if (self.fault or reply["answers"]) and not (waiting := self._awaited.popleft()).done():
            waiting.set_result(self.state)
        self._news.set()


def _encoded(value):
    if isinstance(value, dict):
        return {"type": "map", "entries": [[key, _encoded(item)] for key, item in value.items()]}
    return [_encoded(item) for item in value] if isinstance(value, list) else value


def _decoded(value):
    if isinstance(value, dict) and value.get("type") == "map":
        return {key: _decoded(item) for key, item in value.get("entries", ())}
    return value


def _merged(old, part):
    if isinstance(part, dict):
        return {key: _merged(old.get(key) if isinstance(old, dict) else None, item) for key, item in part.items()}
    return old if part == 0 else json.loads(part)
