"""A key to the deck: our eight monsters, with the notation for each."""

from collections.abc import Iterator

from sackson.engine import Game, Key, svg
from sackson.engine.telling import series
from sackson.games.outer_limits import faces
from sackson.games.outer_limits.cards import MONSTERS, NAMES, SCREEN, WILD, called
from sackson.games.outer_limits.picture import MARGIN, PANEL_WIDTH, WIDTH
from sackson.markup import Content

_NOTE = ("The page gives these numbers, and describes no card.", "The drawings and the names are ours.")


def _picture(game: Game) -> str:
    return svg.picture(
        WIDTH,
        440,
        f"8 screens, 2 wilds, and four cards each of {series(map(called, MONSTERS))}.",
        svg.text(WIDTH / 2, 20, "8 monsters, of 4 cards each", 15, font_weight="bold"),
        (_portrait(place, monster) for place, monster in enumerate(MONSTERS)),
        faces.emblem(SCREEN, (56, 346, 70, 40)),
        svg.text(136, 366, "8 screens", 15, anchor="start", font_weight="bold"),
        faces.emblem(WILD, (268, 346, 40, 40)),
        svg.text(316, 366, "2 wilds", 15, anchor="start", font_weight="bold"),
        (
            svg.text(WIDTH / 2, 406 + 17 * row, line, 13, svg.FAINT, font_style="italic")
            for row, line in enumerate(_NOTE)
        ),
    )


def _portrait(place: int, monster: str) -> Iterator[Content]:
    x, y = MARGIN + place % 4 * (PANEL_WIDTH + 4), 38 + place // 4 * 150
    yield faces.emblem(monster, (x, y, PANEL_WIDTH, 120))
    yield svg.text(x + PANEL_WIDTH / 2, y + 131, f"{NAMES[monster]}, {monster}", 14)


KEY = Key("Key to the cards", _picture)
