"""The two losses in our copy of the page, each drawn beside what we put in its place."""

from collections.abc import Iterator

from sackson.engine import Game, Key, svg
from sackson.engine.svg import Content
from sackson.games.concensus import artwork, board
from sackson.games.concensus.artwork import GUESS, WIDTH, figure

HEIGHT = 556
MARGIN = 16
SET = (("triples", board.TRIPLES), ("pairs", board.PAIRS), ("blank", ((),)))
SUM = " + ".join(str(len(squares)) for _, squares in SET) + f" = {sum(len(squares) for _, squares in SET)}"


def picture(game: Game) -> str:
    return artwork.sheet(
        HEIGHT,
        f"The squares’ colours, and the first diagram. Our conjecture: {SUM} squares, and shuffled numbers.",
        svg.group("gap", _gap(), label="The text breaks off after “most with 3”, and two lines are lost."),
        svg.group("set", _set(), label=f"Our conjecture: every triple of six colours, every pair, and a blank. {SUM}."),
        svg.group("diagrams", _diagrams(), label="The first diagram is lost. The second has 1 to 36 in order."),
    )


def _gap() -> Iterator[Content]:
    yield svg.text(MARGIN, 25, "“Use 36 cardboard squares, most with 3", 15, anchor="start")
    yield svg.rect((296, 12, WIDTH - MARGIN - 296, 26), "none", rx=3, stroke=svg.RED, stroke_dasharray="4 3")
    yield figure(380, 24.5, "two lines are lost", 14, svg.RED)


def _set() -> Iterator[Content]:
    yield figure(MARGIN, 60, "Our conjecture: each mix of three or two colours, once", 14.5, GUESS, "start")
    for (what, squares), (left, top) in zip(SET, ((MARGIN, 82), (MARGIN, 196), (MARGIN + 7 * 45, 241)), strict=True):
        beside = len(squares) == 1
        yield svg.note(left + 50 * beside, top + 31 * beside, f"{len(squares)} {what}", 13.5, "start")
        for index, colours in enumerate(squares):
            x, y = left + index % 10 * 45, top + 10 + index // 10 * 45
            yield svg.rect((x, y, 42, 42), artwork.CARDBOARD, rx=3, stroke=artwork.CLOTH)
            places = ((21, 12), (11.5, 29), (30.5, 29)) if len(colours) == 3 else ((12, 21), (30, 21))
            yield [artwork.symbol(colour, x + dx, y + dy) for colour, (dx, dy) in zip(colours, places, strict=False)]
    yield figure(WIDTH / 2, 314, SUM, 20, GUESS)


def _diagrams() -> Iterator[Content]:
    for left, title, note, known in (
        (40, "Diagram 1, the board: lost", "We shuffle 1 to 36 for each match.", False),
        (272, "Diagram 2, a card", "As the transcriber describes it.", True),
    ):
        yield figure(left + 84, 349, title, 14.5, svg.INK if known else svg.RED)
        for space in board.SPACES:
            x, y = left + space % 6 * 28, 363 + space // 6 * 28
            yield svg.rect((x, y, 28, 28), svg.CARD if known else "none", stroke=svg.RULE)
            yield svg.text(x + 14, y + 14, space + 1, 14) if known else svg.note(x + 14, y + 14, "?", 14)
        if not known:
            yield svg.rect((left, 363, 168, 168), "none", stroke=svg.RED, stroke_dasharray="4 3")
        yield svg.text(left + 84, 543, note, 13.5, svg.FAINT if known else GUESS, font_style="italic")


KEY = Key("What is lost", picture)
