"""A bare Panel page with a match of a classic or a sampler, for `panel serve`. People have all the seats."""

import panel

from support.panel_page import PanelExplorer
from support.samplers import declared

game = declared(panel.state.session_args["game"][0].decode())
PanelExplorer(game.start(1), ["person"] * game.players).servable()
