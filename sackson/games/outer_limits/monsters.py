"""Eight monsters of our own, each drawn in a box of `WIDTH` by `HEIGHT`. The page describes none."""

from sackson.engine.svg import CARD, GOLD, INK, RED, Content, tag

WIDTH, HEIGHT = 100, 130
TEAL, VIOLET, STEEL, ORANGE = "#4fa8a0", "#9a7cc4", "#9aa5ae", "#e8963f"
GREEN, BLUE, PINK, CORAL = "#86b04e", "#6b9bd6", "#e892b4", "#d65f48"


def _shape(path: str, fill: str | None = None) -> Content:
    return tag("path", d=path, fill=fill)


def _line(path: str, colour: str | None = None, width: float | None = None) -> Content:
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width)


def _limb(path: str, colour: str, width: float = 6) -> Content:
    return [_line(path, None, width + 4), _line(path, colour, width)]


def _disc(x: float, y: float, radius: float, fill: str | None = None, stroke: str | None = None) -> Content:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke)


def _eye(x: float, y: float, radius: float, across: float = 0, down: float = 0) -> Content:
    return [_disc(x, y, radius, CARD), _disc(x + across, y + down, radius * 0.42, INK, "none")]


def _both(*left: Content) -> Content:
    """A left side, and its mirror image."""
    return [left, tag("g", left, transform=f"matrix(-1 0 0 1 {WIDTH} 0)")]


def _monster(skin: str, parts: Content) -> Content:
    return tag("g", parts, fill=skin, stroke=INK, stroke_width=2, stroke_linejoin="round", stroke_linecap="round")


OGLE = [
    _both(_limb("M39 104v15H27", TEAL), _limb("M20 78Q7 72 9 55", TEAL, 5)),
    _line("M50 26q-6-8 3-13"),
    _disc(56, 11, 4.5, GOLD),
    _shape("M50 25c25 0 35 30 33 54-2 22-15 30-33 30s-31-8-33-30c-2-24 8-54 33-54z"),
    _disc(50, 56, 18, CARD),
    _disc(53, 57, 10, GOLD),
    _disc(53, 57, 5, INK),
    _disc(50, 54, 2.2, CARD, "none"),
    _shape("M33 83q17 6 34 0-3 16-17 16T33 83z", INK),
    _shape("M41 85v7h8v-6z", CARD),
]

TANGLE = [
    _both(_limb("M29 66C22 82 6 84 8 70", VIOLET), _limb("M37 72c0 24-22 20-22 36 0 9 11 10 12 3", VIOLET)),
    _both(_limb("M45 74c2 18-8 28-7 39q1 8 6 7", VIOLET, 5)),
    _shape("M20 56C13 25 31 9 50 9s37 16 30 47c-3 15-14 22-30 22s-27-7-30-22z"),
    [_disc(x, y, r, "#c9b6e4", "none") for x, y, r in ((38, 22, 4.5), (53, 18, 3), (65, 26, 4))],
    _eye(37, 46, 10, 3, 1),
    _eye(63, 46, 10, -3, 1),
    _line("M42 64q8 8 16 0"),
]

CLANK = [
    _both(_line("M40 20 31 9"), _disc(30, 8, 3.5, RED), _limb("M38 100v14", STEEL, 5)),
    _both(_limb("M28 70H13v18", STEEL, 4), _limb("M7 100a7 7 0 1 1 12 0", GOLD, 2)),
    _both(_shape("M23 123q0-11 13-11h9v11z", RED), _shape("M17 30h7v15h-7z", GOLD)),
    _shape("M43 54h14v10H43z"),
    _shape("M23 19h54v37H23z"),
    _shape("M27 62h46v40H27z"),
    _both(_disc(38, 33, 7.5, GOLD), _disc(38, 33, 2, INK)),
    _shape("M35 45h30v7H35zm7.5 0v7m7.5-7v7m7.5-7v7", CARD),
    _shape("M36 85a14 14 0 0 1 28 0zm14 0 7-9", CARD),
    [_disc(x, 94, 2.5, colour, "none") for x, colour in ((40, RED), (50, GOLD), (60, INK))],
]

FLIT = [
    _both(_shape("M36 70 5 44q-5 30 2 56 7-10 13-2 6-9 16-2z", "#a8602c"), _line("M5 44l15 54M5 44l28 46", None, 1)),
    _both(_line("M43 108v12m-6 3 6-5 4 5"), _shape("M28 44Q19 24 25 8q16 8 21 24z")),
    _both(tag("path", d="M31 34q-4-9-3-17 8 6 10 14z", fill="#f7cfa0", stroke="none")),
    _shape("M50 64c14 0 19 14 19 27S61 112 50 112s-19-8-19-21 5-27 19-27z"),
    tag("ellipse", cx=50, cy=94, rx=10, ry=12, fill="#f7cfa0", stroke="none"),
    tag("ellipse", cx=50, cy=52, rx=26, ry=22),
    _both(_eye(39, 48, 8, 1.5, 0), _shape("M41 63l3 8 3-7z", CARD)),
    _line("M37 61q13 7 26 0"),
]

MUNCH = [
    _shape("M55 14l12-8 1 13 13-1-5 12 12 5-11 8 10 9-11 5 10 10-11 4z", GOLD),
    _shape(
        "M10 34q0-10 14-11 8-13 26-12c20 1 28 17 26 38-1 18 0 34 6 42q8 4 12-9c5 20-6 30-22 29v12H55l4-9H46v9H27"
        "l6-11c-10-14-7-34 5-51Q10 60 10 34z"
    ),
    tag("path", d="M43 68c-11 14-12 30-4 39 17 2 22-22 4-39z", fill="#dfe9a8", stroke="none"),
    _shape("M11 42q24 6 46-2-6 15-24 14-17 0-22-12z", RED),
    _shape("M14 43l4 7 4-6 5 7 4-6 5 6 4-7 5 5 4-7q-17 5-35 1z", CARD),
    _eye(47, 26, 8, -2.5, 0),
    _disc(19, 31, 1.6, INK, "none"),
    _limb("M58 76q-4 10-14 8", GREEN, 4),
    _limb("M31 76l-11-3", GREEN, 4),
]

FUR = "l-10-5-1 7-11-2 2 8-10 3 4 7-8 7 5 4-9 10 5 2-8 13 5 1-6 15 8-3 1 8 7-9-1 12 4-2-1 12 7-3 3 6 5-5 4 4 5-3"
SHAG = [
    _both(_shape("M33 32Q12 28 15 7q6 13 24 14z", CARD), _shape("M22 123q0-13 15-13h8v13z", "#f1e2bd")),
    _both(tag("path", d=f"M50.3 22{FUR}", fill=BLUE)),
    _shape("M30 46q0-11 20-11t20 11v9q0 15-20 15T30 55z", "#f1e2bd"),
    _both(_eye(42, 46, 5.5, 1, 0.5), _shape("M41 59l3 7 3-6z", CARD)),
    _line("M35 56q15 9 30 0"),
    _both(_line("M27 70l-1 17m14-7 2 6m-3 8 2 6")),
    _line("M50 86v7"),
]

DRIP = [
    _limb("M37 62q0-16-12-22M50 58V30M63 62q0-14 12-19", PINK, 4),
    _shape(
        "M50 52c22 0 28 16 30 34 1 14 4 18 11 24 7 8-2 13-11 10-6-2-8 5-17 4s-9-5-16-4-10 5-18 2"
        "c-8-3-24 3-22-7 1-7 11-10 13-29 2-18 8-34 30-34z"
    ),
    _eye(23, 35, 9, 2, 2),
    _eye(50, 21, 11, 0, -3),
    _eye(77, 38, 8, -2, 2),
    _shape("M32 74q18 7 36 0-2 20-18 20T32 74z", INK),
    _shape("M45 86q7-4 13 0v11a6.5 6.5 0 0 1-13 0z", RED),
    [_disc(x, y, r, "#f7cfdf", "none") for x, y, r in ((27, 108, 4), (36, 112, 2.5), (72, 106, 4.5))],
]

PINCH = [
    _both(_limb("M26 92 9 98l-2 12M30 100l-11 9v12M39 104l-5 9 2 9", CORAL, 3), _limb("M25 78Q11 68 17 46", CORAL, 5)),
    _both(_shape("M18 48C0 42 2 18 14 9l5 21L29 13c9 12 7 32-11 35z"), _limb("M42 70 40 58", CORAL, 3)),
    tag("ellipse", cx=50, cy=86, rx=31, ry=21),
    _both(_eye(39, 55, 8, 1.5, 2), _disc(30, 85, 3.5, "#f0a48f", "none")),
    _shape("M37 84h26q-1 13-13 13T37 84zm8.5 0v11m9-11v11", CARD),
]

# Each monster's drawing, and the tint of its cards.
LOOKS = {
    "m1": (_monster(TEAL, OGLE), "#dcefe9"),
    "m2": (_monster(VIOLET, TANGLE), "#ebe3f4"),
    "m3": (_monster(STEEL, CLANK), "#f4f6f7"),
    "m4": (_monster(ORANGE, FLIT), "#fbe9cf"),
    "m5": (_monster(GREEN, MUNCH), "#e9f1d3"),
    "m6": (_monster(BLUE, SHAG), "#dfe9f6"),
    "m7": (_monster(PINK, DRIP), "#fbe5ec"),
    "m8": (_monster(CORAL, PINCH), "#f9dfd4"),
}
