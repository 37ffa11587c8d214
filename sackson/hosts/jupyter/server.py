"""The server's half of the extension. It tells the page which cells open a notebook, and whether they may run."""

import os
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from jupyter_server.utils import to_os_path, url_path_join
from tornado import web

from sackson.authoring.notebooks import WIDGET
from sackson.hosts.jupyter.cells import Cell
from sackson.hosts.jupyter.trust import Trust

SOURCE, FOLDER = "SACKSON_SHIPPED_FOLDER", "SACKSON_WORKING_FOLDER"


class Opening(APIHandler):
    auth_resource = "kernels"

    def initialize(self, trust: Trust) -> None:
        self.trust = trust

    @web.authenticated
    @authorized
    def post(self) -> None:
        """Judge the cells that are in the page, which need not be those in the file.

        `ran` marks those that have been run, just after the reader has run one of them himself.
        """
        asked: Any = self.get_json_body()
        try:
            file = Path(to_os_path(asked["path"], self.contents_manager.root_dir))
            cells = [Cell.read(cell) for cell in asked["cells"]]
            ran = [cell.get("ran") is True for cell in asked["cells"]]
        except (TypeError, KeyError, AttributeError):
            raise web.HTTPError(400, "Send a notebook's path, and its cells as the notebook holds them.") from None
        chosen = self.trust.opening(file, cells)
        code = [cells[index].source for index in chosen]
        if chosen and all(ran[index] for index in chosen) and not self.trust.allows(file, code):
            self.trust.remember(file, code)
        self.finish({"cells": chosen, "allowed": bool(chosen) and self.trust.allows(file, code)})


def _keep_stills(model: dict[str, Any], **_: Any) -> None:
    """Leave out spent progress bars, and widgets, which under another kernel show an error over their stills."""
    if model.get("type") == "notebook" and model.get("content"):
        for cell in model["content"].get("cells", ()):
            for output in cell.get("outputs", ()):
                if "text/html" in output.get("data", ()):
                    output["data"].pop(WIDGET, None)
            if "outputs" in cell:
                cell["outputs"] = [output for output in cell["outputs"] if output.get("data") != {"text/html": ""}]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    trust = Trust(Path(os.environ[SOURCE]), Path(os.environ[FOLDER]), server.contents_manager.notary)
    server.contents_manager.register_pre_save_hook(_keep_stills)
    server.web_app.add_handlers(".*$", [(url_path_join(server.base_url, "sackson/opening"), Opening, {"trust": trust})])
