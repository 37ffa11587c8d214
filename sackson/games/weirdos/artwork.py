"""Our own four weirdos, each drawn in a square from -50 to 50."""

from sackson.engine import svg
from sackson.engine.svg import Box, Content, tag

COLOURS = ("#6fae4a", "#e0703c", "#a58bd6", "#58a9d1")
TINTS = ("#d7e8c2", "#f6d6bd", "#e3d9f1", "#cde4ee")

# A puddle, a horned brute, a ghost and a ball of fur: their outlines differ, and so do their eyes.
BODIES = (
    "M-44 44Q-52 32-38 26Q-36-42 0-42T38 26Q52 32 44 44Q30 50 20 44Q0 52-20 44Q-30 50-44 44Z",
    "M-34 46V-16Q-50-26-42-48Q-36-32-20-30H20Q36-32 42-48Q50-26 34-16V46H12V38H-12V46Z",
    "M-36 46V-8Q-36-46 0-46T36-8V46L24 35 12 46 0 35-12 46-24 35Z",
    "M0-48 9-36 23-43 26-28 41-27 36-13 48-3 38 7 44 21 30 25 30 46H8V38H-8V46H-30V25L-44 21-38 7-48-3-36-13"
    "-41-27-26-28-23-43-9-36Z",
)
EYES = (
    [(0, -14, 16)],
    [(-14, -12, 10), (14, -12, 10)],
    [(-19, -12, 8), (0, -25, 8), (19, -12, 8)],
    [(-12, -13, 13), (15, -10, 8)],
)
TEETH = (
    "M-9 9-5 19-1 9",
    "M-16 9-11 21-6 9M6 9 11 21 16 9",
    "M-6 9V17H0V9M0 17H6V9",
    "M-15 9-10 17-5 9 0 17 5 9 10 17 15 9",
)
MOUTH = "M-21 9H21Q19 29 0 29T-21 9Z"


def weirdo(seat: int, letter: str, box: Box) -> Content:
    x, y, size, _ = box
    eyes = [
        [tag("circle", cx=cx, cy=cy, r=r, fill=svg.CARD), tag("circle", cx=cx + r / 5, cy=cy + r / 6, r=r / 4)]
        for cx, cy, r in EYES[seat]
    ]
    badge = [
        tag("circle", cx=31, cy=31, r=17, fill=svg.CARD),
        svg.text(31, 28, letter, 29, stroke="none", font_weight="bold"),
    ]
    return tag(
        "g",
        tag("path", d=BODIES[seat], fill=COLOURS[seat]),
        eyes,
        tag("path", d=MOUTH, fill="#5a1f1a"),
        tag("path", d=TEETH[seat], fill=svg.CARD, stroke="none"),
        badge if letter else None,
        transform=f"translate({x + size / 2:g} {y + size / 2:g}) scale({size / 108:.3f})",
        stroke=svg.INK,
        stroke_width=3,
        stroke_linejoin="round",
    )
