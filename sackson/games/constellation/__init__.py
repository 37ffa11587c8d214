"""CONSTELLATION, and Sackson's partnership version of it (10 September 1970)."""

from sackson.games.constellation import claims, partners, picture, rules

ORDER = "last_whites taken_markers extra_take whites_in_line take_whites lone_at_start"
PARTNERS_ORDER = f"markers_each half empty_half {ORDER}"
BOTH = {"picture": picture.picture, "strides": ("take", "turn")}
FIGURES = {"isolated": picture.a_take, "his_half": picture.regions}

GAME = rules.Constellation.game(
    "constellation", **BOTH, order=ORDER, figures={"isolated": picture.a_take}, claims=claims.CLAIMS, max_moves=80_000
)
PARTNERS = partners.Partners.game("constellation_partners", **BOTH, order=PARTNERS_ORDER, figures=FIGURES)
