"""A bare Panel page with one explorer, for `panel serve`."""

import panel

from sackson.hosts.panel_page import PanelExplorer

PanelExplorer(panel.state.session_args.get("game", [b"constellation"])[0].decode()).servable()
