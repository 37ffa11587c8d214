"""CONSTELLATION, and Sackson's partnership version of it (10 September 1970)."""

from sackson.games.constellation import claims, partners, picture, rules

ORDER = "last_whites taken_markers extra_take whites_in_line take_whites lone_at_start"
OWN = {"picture": picture.picture, "strides": ("take", "turn"), "max_moves": 80_000}
FIGURES = {"isolated": picture.a_take}
WITH_HALVES = FIGURES | {"his_half": picture.regions}

GAME = rules.Constellation.game("constellation", **OWN, order=ORDER, figures=FIGURES, claims=claims.CLAIMS)
PARTNERS = partners.Partners.game(
    "constellation_partners", order=f"markers_each half empty_half {ORDER}", figures=WITH_HALVES
)
