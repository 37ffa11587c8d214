"""A site as it is being built: its files by path, and the frame and links that its pages share."""

import hashlib
import posixpath
from urllib.parse import quote

from sackson.engine import Match, record
from sackson.hosts import frame
from sackson.hosts.site import reels
from sackson.markup import Content, Markup, tag

HOME = "index.html"
DIARY = "diary.html"
NOTICE = "python/NOTICE.txt"
STYLES = "assets/site.css"
LESSON_STYLES = "assets/lesson.css"
NO_SCRIPTS = tag("noscript", tag("p", "The live screen needs JavaScript.", class_="fr-notice"))

_MENU = {"Games": HOME, "Essays": f"{HOME}#essays", "Lessons": f"{HOME}#lessons", "The diary": DIARY}


class Site:
    """`python` says whether it will carry Pyodide."""

    def __init__(self, python: bool) -> None:
        self.python = python
        self.files: dict[str, bytes] = {}

    def stamped(self, path: str) -> str:
        """A file's path with its content's mark, so that no browser mixes the files of two exports."""
        return f"{path}?{_mark(self.files[path])}"

    def reel(self, match: Match) -> str:
        """The path of a match's stored steps."""
        path = f"stored/{match.game.name}-{_mark(record.dumps(match).encode())}.js"
        if path not in self.files:
            self.files[path] = reels.script(path, reels.reel(match, python=self.python))
        return path


class Sheet:
    """One page of a site. Every address on it is relative, so the site works under any path, and as files."""

    def __init__(self, site: Site, path: str) -> None:
        self.site, self.path = site, path
        self._scripts: list[str] = []

    def to(self, target: str) -> str:
        """The address, from this page, of a path from the site's root. It may end in a query or a fragment."""
        cut = min((target.find(mark) for mark in "?#" if mark in target), default=len(target))
        return quote(posixpath.relpath(f"/{target[:cut]}", f"/{posixpath.dirname(self.path)}")) + target[cut:]

    def link(self, label: Content, target: str, **attributes: str) -> Markup:
        return tag("a", label, href=self.to(target), **attributes)

    def screen(self, stored: str, *fallback: Content, move: int | None = None) -> Markup:
        """The place of a live screen, with what shows there until it is drawn, or where scripts are off."""
        self._scripts.append(stored)
        return tag("div", fallback, class_="si-screen", data_stored=stored, data_move=move)

    def write(self, title: str | None, *content: Content, under: str | None = None, screen: str | None = None) -> None:
        """`under` is its item of the menu, and `screen` the front end that it needs, if not the explorer."""
        site = self.site
        scripts = (
            [*dict.fromkeys(self._scripts), f"assets/{screen or 'explorer'}.js"] if self._scripts or screen else []
        )
        head = [
            frame.void(
                "link", rel="stylesheet", href=self.to(site.stamped(LESSON_STYLES if screen == "lessons" else STYLES))
            ),
            [tag("script", src=self.to(site.stamped(path)), defer="") for path in scripts],
        ]
        site.files[self.path] = frame.page(
            title,
            content,
            links=[frame.Link(label, self.to(target)) for label, target in _MENU.items()],
            home=self.to(HOME),
            current=under,
            head=head,
            foot=["Python runs here through Pyodide: ", self.link("licences", NOTICE), "."] if site.python else None,
        ).encode()


def _mark(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]
