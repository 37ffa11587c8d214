"""A bare Panel page with the archive, for `panel serve`. Each visit has its own copy of our three pages."""

import json
from pathlib import Path
from typing import ClassVar

import param
from panel.custom import JSComponent

from sackson import hosts
from sackson.explorer import front_end
from sackson.explorer.archive import ArchivePresenter


class ArchivePage(JSComponent):
    state = param.String()

    _esm = front_end.script(Path(hosts.__file__).with_name("panel_page.js"), "archive")
    _stylesheets: ClassVar = [front_end.stylesheet("archive")]

    def __init__(self):
        presenter = ArchivePresenter(importing=True)
        super().__init__(state=json.dumps(presenter.state), sizing_mode="stretch_width")
        self.presenter = presenter

    def _handle_msg(self, data):
        self.state = json.dumps(self.presenter.handle(data))


ArchivePage().servable()
