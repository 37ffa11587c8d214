"""Reading an Omeka S site through its REST API: one request at a time, and from where the last import stopped."""

import email.utils
import json
import re
import sqlite3
import time
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import requests
import urllib3

from sackson.archive import sources
from sackson.archive.importing import Import
from sackson.diary.readers import api, chrome
from sackson.files import MAX_BYTES

PER_PAGE = 100
TRIES = 5
TIMEOUT = 30.0  # seconds of silence. A whole answer may take four times as long.
LONGEST_WAIT = 300  # seconds that a site may ask us to wait

_PASSING = (408, 429, 500, 502, 503, 504)
_ROUTE = re.compile(r"/(?:api|s|scripto|admin)(?:/|$)")
_ONE = re.compile(
    r"/(?:api/(media)|api/items|(?:s/[^/]+|admin)/item|s/[^/]+/(media)|scripto(?:/s/[^/]+/\d+)?/\d+)/(\d+)"
)
_SET = re.compile(r"/(?:s/[^/]+|admin)/item-set/(\d+)")
_SECRETS = ("key_identity", "key_credential")

Parameters = dict[str, str]


class _Answer(NamedTuple):
    body: bytes
    records: list[Any]
    total: int | None
    onward: Parameters | None
    has_links: bool


def shown(address: str) -> str:
    """An address without the keys or the password that it may carry."""
    return re.sub(r"(?<=//)[^/]*@|\?.*", "", address)


def fetch(run: Import, address: str, pause: float) -> None:
    parts = urlsplit(address)
    if not parts.hostname:
        raise ValueError("it is not the address of a site")
    route = _ROUTE.search(parts.path)
    base, path = (parts.path[: route.start()], parts.path[route.start() :]) if route else (parts.path.rstrip("/"), "")
    root = f"{parts.scheme}://{parts.netloc}{base}/api"
    given = parse_qsl(parts.query)
    with requests.Session() as session:
        session.headers.update({"User-Agent": "sackson (imports diary transcriptions)", "Accept": "application/json"})
        site = _Site(run, session, pause, [pair for pair in given if pair[0] in _SECRETS])
        if one := _ONE.match(path):
            url = f"{root}/{one[1] or one[2] or 'items'}/{one[3]}"
            run.add([sources.from_bytes(shown(url), f"item-{one[3]}.json", site.get(url, {}).body)], 1)
            return
        # `a[]=1&a[]=2` is numbered, which PHP reads alike, so that a dict can hold it.
        asked = {key.replace("[]", f"[{at}]"): value for at, (key, value) in enumerate(given) if key not in _SECRETS}
        asked = asked if path.startswith("/api") else {}
        asked |= {"item_set_id": found[1]} if (found := _SET.match(path)) else {}
        kinds = ["media"] if path.startswith("/api/media") else ["items"] if asked else ["items", "media"]
        if not any(site.read_all(f"{root}/{kind}", asked, optional=kind != kinds[0]) for kind in kinds):
            raise ValueError("none of its items holds a transcription")


class _Site:
    def __init__(self, run: Import, session: requests.Session, pause: float, keys: list[tuple[str, str]]) -> None:
        self._run, self._session, self._pause, self._keys = run, session, pause, keys
        self._asked = False

    def read_all(self, url: str, asked: Parameters, *, optional: bool) -> bool:
        """Read every page of a list. Says whether it held a transcription."""
        run = self._run
        first = {"per_page": str(PER_PAGE)} | asked | {"sort_by": "id", "sort_order": "asc", "page": "1"}
        name = f"{shown(url)}?{urlencode(asked)}"
        start: dict[str, Any] = {"ask": first, "seen": 0, "total": None, "found": False, "ids": None}
        with run.store.reading() as db:
            row = db.execute("SELECT bookmark FROM bookmarks WHERE address = ?", [name]).fetchone()
        mark, resumed = json.loads(row[0]) if row else start, bool(row)
        done, total = run.report.done, run.report.total
        while mark["ask"]:
            try:
                answer = self.get(url, mark["ask"])
            except ValueError:
                if optional and not mark["seen"]:
                    return False
                raise
            if resumed and (answer.total or 0) < (mark["total"] or 0):  # items went, so the rest have moved up
                mark, resumed = start, False
                continue
            ids = [record.get("o:id") for record in answer.records]
            if ids and ids == mark["ids"] and None not in ids:
                raise ValueError("it gives the same items for every page of its list")
            found = self._take(url, mark["ask"].get("page", "1"), answer)
            seen = mark["seen"] + len(ids)
            following = mark["ask"] | {"page": str(int(mark["ask"].get("page", "1")) + 1)}
            more = not answer.has_links and (answer.total is None or seen < answer.total)
            ask = first | answer.onward if answer.onward else following if more else None
            mark = {
                "ask": ids and ask,
                "seen": seen,
                "total": answer.total,
                "found": mark["found"] or found,
                "ids": ids,
            }
            resumed = False
            run.commit(also=partial(_bookmark, name, mark))
            run.report.done, run.report.total = done + seen, total + max(answer.total or 0, seen)
            run.advance(0)
        if mark["seen"] < (mark["total"] or 0):
            raise ValueError(f"it counts {mark['total']:,} items, and gave only {mark['seen']:,}")
        return bool(mark["found"])

    def _take(self, url: str, page: str, answer: _Answer) -> bool:
        if not any(record.get("scripto:transcription") for record in answer.records):
            return False
        label = f"{shown(url)}, page {page}"
        with self._run.going_on_past(label):
            try:
                self._run.take(sources.from_bytes(label, f"{url.rpartition('/')[2]}-{page}.json", answer.body))
            except ValueError as error:
                if str(error) != chrome.NO_TRANSCRIPTION:
                    raise
                return False
        return True

    def get(self, url: str, parameters: Parameters) -> _Answer:
        wait, trouble = self._pause * self._asked, ""
        self._asked = True
        for attempt in range(TRIES):
            self._sleep(wait)
            wait = self._pause * 2 ** (attempt + 1)
            try:
                response, body = self._request(url, parameters)
            except requests.exceptions.SSLError:
                raise ValueError("its certificate cannot be trusted") from None
            except (requests.Timeout, urllib3.exceptions.TimeoutError):
                trouble = "it does not answer in time"
            except (requests.ConnectionError, urllib3.exceptions.HTTPError):
                trouble = "it cannot be reached, or breaks off"
            else:
                if response.status_code not in _PASSING:
                    return _answer(response, body)
                trouble = _complaint(response, body)
                wait = max(wait, _asked_wait(response))
                if wait > max(LONGEST_WAIT, self._pause * 2**TRIES):
                    break
        raise ValueError(f"{trouble}. Import it again later, to go on from here")

    def _request(self, url: str, parameters: Parameters) -> tuple[requests.Response, bytes]:
        host = urlsplit(url).hostname
        for _ in range(4):
            deadline = time.monotonic() + 4 * TIMEOUT
            query = [*parameters.items(), *self._keys]
            with self._session.get(url, params=query, timeout=TIMEOUT, stream=True, allow_redirects=False) as response:
                if response.is_redirect:
                    url = urljoin(url, response.headers["Location"]).partition("?")[0]
                    if urlsplit(url).hostname != host:
                        raise ValueError(f"it sends us to another site. If you trust that, import {shown(url)}")
                    continue
                body = bytearray()
                while piece := response.raw.read1(1 << 16, decode_content=True):
                    body += piece
                    if len(body) > MAX_BYTES:
                        raise ValueError(f"its answer is larger than the limit of {MAX_BYTES // 10**6} MB")
                    if time.monotonic() > deadline:
                        raise requests.Timeout
                return response, bytes(body)
        raise ValueError("it sends us round in circles")

    def _sleep(self, seconds: float) -> None:
        """In steps, between which whoever watches the import can stop it."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 0.25))
            self._run.advance(0)


def _bookmark(name: str, mark: dict[str, Any], db: sqlite3.Connection) -> None:
    if mark["ask"]:
        db.execute("INSERT OR REPLACE INTO bookmarks VALUES (?, ?)", [name, json.dumps(mark)])
    else:
        db.execute("DELETE FROM bookmarks WHERE address = ?", [name])


def _decoded(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def _complaint(response: requests.Response, body: bytes) -> str:
    said = api.complaint(_decoded(body))
    return f"it answers with status {response.status_code}" + f" ({said})" * bool(said)


def _answer(response: requests.Response, body: bytes) -> _Answer:
    decoded = _decoded(body)
    if not response.ok or api.complaint(decoded):
        raise ValueError(_complaint(response, body))
    records = decoded if isinstance(decoded, list) else [decoded]
    if not all(isinstance(record, dict) for record in records):
        raise ValueError("its answer is not the JSON of an Omeka S site")
    total = response.headers.get("Omeka-S-Total-Results", "")
    # Only a link's query is used: behind a proxy a site can misname itself, and no link leads us elsewhere.
    linked = parse_qsl(urlsplit(response.links.get("next", {}).get("url", "")).query)
    onward = {key: value for key, value in linked if key in ("page", "per_page") and value.isdecimal()}
    has_links = bool(response.links) and (bool(onward) or "next" not in response.links)
    return _Answer(body, records, int(total) if total.isdecimal() else None, onward or None, has_links)


def _asked_wait(response: requests.Response) -> float:
    asked = response.headers.get("Retry-After", "").strip()
    try:
        return float(asked) if asked.isdecimal() else email.utils.parsedate_to_datetime(asked).timestamp() - time.time()
    except ValueError:
        return 0
