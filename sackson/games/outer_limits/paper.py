"""OUTER LIMITS on paper."""

from collections.abc import Iterator

from sackson.engine import Game, svg
from sackson.engine.paper import CARD, GREY, Batch, Figure, Paragraph, Piece
from sackson.games.outer_limits import faces
from sackson.games.outer_limits.cards import AREAS, PIECES, SCREEN, WILD
from sackson.games.outer_limits.rules import OuterLimits
from sackson.parts import kits, series

STEP = 13  # by which the cards of a monster overlap, so that each name shows


def the_deal(game: Game) -> Iterator[Paragraph]:
    sizes = [len(hand) for hand in game.start(0).setups[0]]
    yield f"Deal {sizes[0]} cards each." if len(set(sizes)) == 1 else f"Deal {series(sizes)} cards, in order of play."
    frame = svg.rect((0, 0, *CARD), "none", rx=4, stroke=GREY, stroke_width=0.7)
    cards = enumerate(map(faces.printed, (SCREEN, "m1", "m5", "m8", WILD)))
    shown = [svg.moved(0.3 + 18 * place, 0.3, frame, card.drawing, scale=0.29) for place, card in cards]
    yield Figure(Piece("A screen, three monsters and a wild card", 90, 23, shown), faces.NOTE)


def kit(game: Game, seed: int) -> Iterator[Batch]:
    yield kits.cards(OuterLimits(game.rulings).deck)
    yield Batch("The board’s 4 areas", [*map(_area, AREAS)], "The layout is ours: his drawing is not transcribed.")


def _area(area: int) -> Piece:
    tops = [14, *(98 + STEP * place for place in range(PIECES))]
    boxes = [(6.5, top, CARD[0] + 2, CARD[1] + 2) for top in tops]
    spaces = [svg.rect(box, "#fff", rx=2, stroke=GREY, stroke_width=0.3) for box in boxes]
    places = [svg.text(3.5, top + 7, place, 3.6, GREY) for place, top in enumerate(tops[1:], 1)]
    notes = svg.note(36, 53, "screen space", 4.5), svg.note(36, 176, "one monster", 4.5)
    return Piece(f"area {area}", 72, 222, [spaces, places, svg.text(36, 7.5, f"Area {area}", 5.5), notes])
