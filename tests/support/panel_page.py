"""The explorer as a Panel component. It has no runner, so a server never runs a visitor's code."""

import json
from pathlib import Path
from typing import Any, ClassVar

import param
from panel.custom import JSComponent

from sackson.engine import Game, Match
from sackson.explorer.actions import Seats
from sackson.explorer.presenter import ExplorerPresenter
from sackson.screens import front_end


class PanelExplorer(JSComponent):
    state = param.String()  # as JSON, which Bokeh passes on without looking into it

    _esm = front_end.script(Path(__file__).with_suffix(".js"))
    _stylesheets: ClassVar[list[str]] = [front_end.stylesheet()]

    def __init__(self, subject: Game | Match | str, seats: Seats | None = None) -> None:
        presenter = ExplorerPresenter(subject, seats=seats)
        super().__init__(state=json.dumps(presenter.state), sizing_mode="stretch_width")  # type: ignore[no-untyped-call]
        self.presenter = presenter

    def _handle_msg(self, data: Any) -> None:
        self.state = json.dumps(self.presenter.handle(data))
