"""A bare Panel page with the archive, for `panel serve`. Each visit has its own copy of our three pages."""

import json
from pathlib import Path
from typing import ClassVar

import param
from panel.custom import JSComponent

from sackson.explorer.presenter import ExplorerPresenter
from sackson.reading_room import ArchivePresenter
from sackson.screens import front_end


class ArchivePage(JSComponent):
    state = param.String()

    _esm = front_end.script(Path(__file__).with_name("panel_page.js"), "reading_room")
    _stylesheets: ClassVar = [front_end.stylesheet("reading_room")]

    def __init__(self):
        presenter = ArchivePresenter(importing=True, boards=ExplorerPresenter)
        super().__init__(state=json.dumps(presenter.state), sizing_mode="stretch_width")
        self.presenter = presenter

    def _handle_msg(self, data):
        self.state = json.dumps(self.presenter.handle(data))


ArchivePage().servable()
