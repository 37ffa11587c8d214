"""The faces and backs of the cards, and a hand laid out in a row."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from sackson.engine import svg
from sackson.engine.svg import Box, tag
from sackson.games.outer_limits import monsters
from sackson.games.outer_limits.cards import NAMES, SCREEN
from sackson.markup import Content

NIGHT, GLOW, CABINET = "#2b3550", "#a9e3c4", "#b08d5b"
_PLANET = (
    tag("circle", cx=10, cy=14, r=4.2, fill="#d9b866"),
    tag("path", d="M6 13.7c-9 6 2 4.6 8.5 1s3-5-1.3-3.6", fill="none", stroke=GLOW, stroke_width=0.8),
)


def fitted(box: Box, width: float, height: float, *content: Content) -> Content:
    """Something drawn `width` by `height`, made as large as fits in the middle of a box."""
    x, y, across, down = box
    scale = min(across / width, down / height)
    left, top = x + (across - width * scale) / 2, y + (down - height * scale) / 2
    return tag("g", content, transform=f"translate({left:.1f} {top:.1f}) scale({scale:.3f})")


def screen(box: Box) -> Content:
    """A television set, with a wave on its tube."""
    wave = "M12 24h7q4-20 8 0t8 0 8 0 8 0h7"
    return fitted(
        box,
        84,
        48,
        svg.rect((1, 1, 82, 46), CABINET, rx=6, stroke=svg.INK, stroke_width=1.5),
        svg.rect((6, 6, 58, 36), NIGHT, rx=10, stroke=svg.INK),
        tag("path", d=wave, fill="none", stroke=GLOW, stroke_width=2.2, stroke_linecap="round"),
        (tag("circle", cx=73.5, cy=y, r=4, fill=svg.CARD, stroke=svg.INK) for y in (13, 25)),
        tag("path", d="M69 35h9m-9 4h9", stroke=svg.INK),
    )


def _star(box: Box) -> Content:
    points = "M20 1l4 11 10-5-5 10 10 4-11 4 5 10-10-5-4 9-3-10-10 4 5-10-10-4 11-3-4-10 9 5z"
    return fitted(box, 40, 40, tag("path", d=points, fill=svg.GOLD, stroke=svg.INK, stroke_linejoin="round"))


def emblem(card: str, box: Box) -> Content:
    if card in NAMES:
        return fitted(box, monsters.WIDTH, monsters.HEIGHT, monsters.drawing(card))
    return screen(box) if card == SCREEN else _star(box)


def _blank(card: str, box: Box) -> Content:
    return svg.rect(box, monsters.LOOKS[card][1] if card in NAMES else svg.CARD, rx=3, stroke=svg.FAINT)


def face(card: str, box: Box, copies: int) -> Content:
    """A card with its name, on a pile of its like."""
    x, y, width, height = box
    under = [_blank(card, (x, y - 2.5 * depth, width, height)) for depth in range(min(copies, 4) - 1, -1, -1)]
    return [
        under,
        emblem(card, (x + 2, y + 3, width - 4, height - 18)),
        svg.text(x + width / 2, y + height - 8, NAMES.get(card, card), min(12, width * 0.28)),
        _badge(x + width - 6, y + 2, copies) if copies > 1 else None,
    ]


def _badge(x: float, y: float, number: int) -> Content:
    return [tag("circle", cx=x, cy=y, r=7.5, fill=svg.INK), figure(x, y, number, 11, svg.CARD)]


def figure(x: float, y: float, words: Content, size: float, fill: str, anchor: str = "middle") -> Content:
    """Small numbers, which read better without serifs."""
    return svg.text(x, y, words, size, fill, anchor, font_family="system-ui, sans-serif", font_weight=600)


def token(card: str, x: float, y: float) -> Content:
    """A card as a square of 22, showing only its monster's face."""
    box = x, y, 22, 22
    if card not in NAMES:
        return [_blank(card, box), emblem(card, (x + 1, y + 1, 20, 20))]
    crop = f"12 {monsters.LOOKS[card][2] - 38} 76 76"
    return [_blank(card, box), tag("svg", monsters.drawing(card), x=x, y=y, width=22, height=22, viewBox=crop)]


def backs(cards: int, box: Box) -> Iterator[Content]:
    """So many cards, face down in a row."""
    x, y, across, height = box
    width = height * 0.72
    step = min(width + 2, (across - width) / max(1, cards - 1))
    for place in range(cards):
        left = x + place * step
        yield svg.rect((left, y, width, height), NIGHT, rx=2.5, stroke=svg.PAPER)
        yield fitted((left, y, width, height), 20, 28, _PLANET)


def spread(hand: Sequence[str], box: Box, pile: Callable[[str, int, Box], Content]) -> Iterator[Content]:
    """A hand with like cards in one pile. `pile` draws each, given the card, how many there are, and where."""
    x, y, across, height = box
    piles = Counter(hand)
    step = min(height * 0.8, (across + 4) / max(1, len(piles)))
    for place, (card, copies) in enumerate(piles.items()):
        yield pile(card, copies, (x + place * step, y, step - 4, height))
