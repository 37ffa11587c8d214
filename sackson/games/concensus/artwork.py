"""What the table and the set-up editor both draw, and what our copy has lost: as a note, and as the key."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from sackson.engine import Game, Key, svg
from sackson.engine.svg import Box, Content, Markup, tag
from sackson.games.concensus import board
from sackson.parts import count, series

WIDTH, MARGIN = 480, 16
LEFT, TOP, CELL = 17, 17, 55  # the board's corner, and the side of a space
BOARD, SMALL = CELL * board.SIDE, 14.7  # and the least size of words that a small phone can show
CARDBOARD, ENTERED, CLOTH, SPARE, GUESS = "#fffaec", "#ecdfc0", "#c9b78e", "#b3a890", "#2d5a8a"
FONT = "'Palatino Linotype', Palatino, 'Times New Roman', serif"  # with figures that stand on the line
MAT = svg.rect((LEFT - 2, TOP - 2, BOARD + 4, BOARD + 4), CLOTH, rx=5)
SET = (("triples", board.TRIPLES), ("pairs", board.PAIRS), ("blank", ((),)))
SUM = " + ".join(str(len(squares)) for _, squares in SET) + f" = {sum(len(squares) for _, squares in SET)}"

figure = partial(svg.text, font_weight="bold")


class Colour(NamedTuple):
    name: str
    ink: str
    tint: str
    path: str  # about 14 across, round the origin


PALETTE = (
    Colour("red circle", "#b5382b", "#f8dcd5", "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z"),
    Colour("blue triangle", "#2a5fa5", "#d9e5f6", "M0-6.6L7 5.8H-7z"),
    Colour("green square", "#2c7a45", "#d9eddb", "M-5.4-5.4h10.8v10.8H-5.4z"),
    Colour("amber diamond", "#ad6500", "#fbe7c2", "M0-7.2L6.2 0L0 7.2L-6.2 0z"),
    Colour("violet star", "#7b449c", "#eadcf3", "M0-7.2l2.2 4.6 5 .7-3.6 3.5.9 5L0 4.2l-4.5 2.4.9-5-3.6-3.5 5-.7z"),
    Colour("black cross", "#34312d", "#e2e0db", "M-2.2-6.4h4.4v4.2h4.2v4.4H2.2v4.2h-4.4V2.2h-4.2v-4.4h4.2z"),
)


def sheet(height: float, label: str, *content: Content) -> Markup:
    return svg.picture(WIDTH, height, label, svg.group("sheet", *content, font_family=FONT))


def symbol(colour: int, x: float, y: float, scale: float = 1, *, spare: bool = False) -> Markup:
    """A colour that no player has is drawn hollow."""
    fill, edge = ("none", SPARE) if spare else (PALETTE[colour].ink, None)
    transform = f"translate({x:g} {y:g}) scale({scale:g})"
    return tag("path", d=PALETTE[colour].path, transform=transform, fill=fill, stroke=edge)


def arrow(direction: str, x: float, y: float, fill: str, scale: float = 1, *, head_only: bool = False) -> Markup:
    path = "M-5-4.5L3 0L-5 4.5z" if head_only else "M-7-1.8H0V-5.5L7 0L0 5.5V1.8H-7z"
    transform = f"translate({x:g} {y:g}) rotate({90 * board.DIRECTIONS.index(direction)}) scale({scale:g})"
    return tag("path", d=path, transform=transform, fill=fill)


def box(space: int, inset: float = 1.5) -> Box:
    row, column = divmod(space, board.SIDE)
    return LEFT + column * CELL + inset, TOP + row * CELL + inset, CELL - 2 * inset, CELL - 2 * inset


def centre(of: Box) -> tuple[float, float]:
    x, y, width, height = of
    return x + width / 2, y + height / 2


@lru_cache(maxsize=128)
def cardboard(space: int, entered: bool = False) -> Markup:
    return svg.rect(box(space), ENTERED if entered else CARDBOARD, rx=3)


@lru_cache(maxsize=1024)
def face(space: int, number: int, colours: tuple[int, ...], start: bool, players: int) -> Markup:
    """A space's number, and the square on it."""
    x, y, side, _ = box(space)
    pitch = min(16.5, (side - 3) / max(len(colours), 1))
    first = x + side / 2 - pitch * (len(colours) - 1) / 2
    foot, scale = y + side - 9.5, pitch / 16
    symbols = [symbol(each, first + pitch * at, foot, scale, spare=each >= players) for at, each in enumerate(colours)]
    marked = start and svg.note(x + side / 2, foot - 16.5 if colours else foot, "start", SMALL)
    return tag("g", figure(x + 4, y + 10.5, number, 16, anchor="start"), symbols, marked)


def described(number: int, colours: Sequence[int], start: bool, names: Sequence[str]) -> str:
    """A space in words. A colour goes by its player's name."""
    owners = series(names[colour] if colour < len(names) else f"spare {PALETTE[colour].name}" for colour in colours)
    return f"{number}, {owners or 'blank'}{', the start' * start}"


def lost(x: float, y: float, width: float, height: float, colours: Sequence[Sequence[int]]) -> Markup:
    """What our copy lacks, and the arithmetic of the set that stands in for it."""
    sizes = Counter(map(len, colours))
    terms = [(sizes.pop(3, 0), "triple"), (sizes.pop(2, 0), "pair"), (sizes.pop(0, 0), "blank")]
    terms = [term for term in [*terms, (sizes.total(), "other")] if term[0]]
    ours = [number for number, _ in terms] in ([20, 15, 1], [35, 1]) and terms[-1][1] == "blank"
    heading = "Our conjecture" if ours else "This set-up"
    sum_ = f"{' + '.join(str(number) for number, _ in terms)} = 36"
    things, middle = [count(*term) for term in terms], x + width / 2
    label = f"Lost from our copy: what the squares carry, and the numbers of his first diagram. {heading}: "
    gone = "the squares’", "colours, and his", "first diagram"
    return svg.group(
        "lost",
        svg.rect((x, y, width, height), "none", rx=4, stroke=svg.FAINT, stroke_dasharray="4 3"),
        figure(middle, y + 14, "Lost", SMALL, svg.RED),
        (svg.note(middle, y + 32 + 16 * row, words, SMALL) for row, words in enumerate(gone)),
        figure(middle, y + 92, heading, SMALL, GUESS),
        svg.text(middle, y + 111, sum_ if len(terms) < 4 else sum_.replace(" ", ""), SMALL),
        label=f"{label}{series(things)}, {sum_}.",
    )


def _key(game: Game) -> str:
    """The two losses, each drawn beside what we put in its place."""
    return sheet(
        556,
        f"The squares’ colours, and the first diagram. Our conjecture: {SUM} squares, and shuffled numbers.",
        svg.group("gap", _gap(), label="The text breaks off after “most with 3”, and two lines are lost."),
        svg.group("set", _set(), label=f"Our conjecture: every triple of six colours, every pair, and a blank. {SUM}."),
        svg.group("diagrams", _diagrams(), label="The first diagram is lost. The second has 1 to 36 in order."),
    )


def _gap() -> Iterator[Content]:
    yield svg.text(MARGIN, 25, "“Use 36 cardboard squares, most with 3", 15, anchor="start")
    yield svg.rect((296, 12, WIDTH - MARGIN - 296, 26), "none", rx=3, stroke=svg.RED, stroke_dasharray="4 3")
    yield figure(380, 24.5, "two lines are lost", SMALL, svg.RED)


def _set() -> Iterator[Content]:
    yield figure(MARGIN, 60, "Our conjecture: each mix of three or two colours, once", SMALL, GUESS, "start")
    for (what, squares), (left, top) in zip(SET, ((MARGIN, 82), (MARGIN, 196), (MARGIN + 7 * 45, 241)), strict=True):
        beside = len(squares) == 1
        yield svg.note(left + 50 * beside, top + 31 * beside, f"{len(squares)} {what}", SMALL, "start")
        for index, colours in enumerate(squares):
            x, y = left + index % 10 * 45, top + 10 + index // 10 * 45
            yield svg.rect((x, y, 42, 42), CARDBOARD, rx=3, stroke=CLOTH)
            places = ((21, 12), (11.5, 29), (30.5, 29)) if len(colours) == 3 else ((12, 21), (30, 21))
            yield [symbol(colour, x + dx, y + dy) for colour, (dx, dy) in zip(colours, places, strict=False)]
    yield figure(WIDTH / 2, 314, SUM, 20, GUESS)


def _diagrams() -> Iterator[Content]:
    for left, title, note, known in (
        (40, "Diagram 1, the board: lost", "We shuffle 1 to 36 for each match.", False),
        (272, "Diagram 2, a card", "As the transcriber describes it.", True),
    ):
        yield figure(left + 84, 349, title, SMALL, svg.INK if known else svg.RED)
        for space in board.SPACES:
            x, y = left + space % 6 * 28, 363 + space // 6 * 28
            yield svg.rect((x, y, 28, 28), svg.CARD if known else "none", stroke=svg.RULE)
            yield svg.text(x + 14, y + 14, space + 1, 15) if known else svg.note(x + 14, y + 14, "?", 15)
        if not known:
            yield svg.rect((left, 363, 168, 168), "none", stroke=svg.RED, stroke_dasharray="4 3")
        yield svg.text(left + 84, 543, note, SMALL, svg.FAINT if known else GUESS, font_style="italic")


KEY = Key("What is lost", _key)
