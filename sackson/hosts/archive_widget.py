"""The archive as a Jupyter widget."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from sackson.archive import Archive
from sackson.archive.keys import Key
from sackson.diary import Page
from sackson.diary.display import page_html
from sackson.explorer import front_end
from sackson.explorer.archive import ArchivePresenter
from sackson.explorer.presenter import Presenter
from sackson.files import PathLike
from sackson.markup import tag

__all__ = ["Browser"]


def _board(name: str) -> Presenter:
    from sackson.hosts.process import shared_runner  # the archive opens sooner without it

    return Presenter(name, runner=shared_runner())


class Browser(anywidget.AnyWidget):
    """An archive's calendar, search and indexes beside its pages. `page`, the open one, is a trait to observe."""

    _esm = front_end.script(Path(__file__).with_name("widget.js"), "archive")
    _css = front_end.stylesheet("archive")
    _state: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)

    page = traitlets.Instance(Page, allow_none=True, read_only=True)

    def __init__(self, archive: Archive | PathLike | None = None) -> None:
        self.archive = archive if isinstance(archive, Archive) else Archive(archive)
        self._presenter = ArchivePresenter(self.archive, importing=True, boards=_board)
        super().__init__()
        self._publish()
        self.on_msg(self._received)

    def show(self, key: Key) -> None:
        """Open the page with this title, date or id."""
        self._presenter.show(key)
        self._publish()

    def search(self, words: str) -> None:
        """Search, as if these words were typed."""
        self._received(self, {"do": "search", "words": words}, None)

    def close(self) -> None:
        if hasattr(self, "_presenter"):  # it is also called on a widget whose folder was refused
            self._presenter.close()
        super().close()

    def _received(self, widget: Any, message: Any, buffers: Any) -> None:
        self._presenter.handle(message)
        self._publish()

    def _publish(self) -> None:
        if self._presenter.state["revision"] != self._state.get("revision"):
            self._state = self._presenter.state
            self.set_trait("page", self._presenter.page)

    def __repr__(self) -> str:
        return f"An archive of {self._state['holds']}" + (f", open at {self.page.heading}" if self.page else "")

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """With the open page, for a notebook that is read without a kernel."""
        bundle, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        caption = tag("p", f"{self!r}. ", tag("em", "This is a still. To browse, choose Run ▸ Run All Cells."))
        still = tag("div", caption, page_html(self.page) if self.page else None)
        return bundle | {"text/plain": repr(self), "text/html": still}, metadata
