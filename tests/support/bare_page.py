"""A bare Panel page with one explorer, for `panel serve`. The query can give its `game`, and each `seat`."""

import panel

from support.panel_page import PanelExplorer

query = {name: [value.decode() for value in values] for name, values in panel.state.session_args.items()}
PanelExplorer(query.get("game", ["constellation"])[0], query.get("seat")).servable()
