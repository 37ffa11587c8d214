"""The print-and-play kit: every piece of a ruleset, at its true size."""

from collections.abc import Sequence

from sackson.editions import imprint_of
from sackson.engine import Game
from sackson.engine.game import describe
from sackson.engine.imprint import stopped
from sackson.engine.paper import Batch
from sackson.markup import Content, tag
from sackson.paper import plain
from sackson.paper.document import MARGIN, document, game_of, size_called
from sackson.paper.layout import LINE, Block, Pages, lines_for

FOOT, FOOT_LINE, FOOT_LETTER = 6.6, 2.7, 1.15  # the height kept for a page's foot, and for each line of its small print
TITLE_LINE, TITLE_LETTER = 8, 5.2
MAX_PIECES = 2000


def kit(game: Game | str, size: str = "A4", *, seed: int = 0) -> str:
    """The boards, cards and counters for the rules in force, as HTML to print. `seed` settles whatever is shuffled."""
    game, paper_size = game_of(game), size_called(size)
    game.start(seed)  # a bad seed, and rules under which nothing can be dealt, are refused here
    paper = game.paper or plain.PAPER
    batches = [batch for batch in paper.pieces(game, seed) if batch.pieces]
    if (pieces := sum(len(batch.pieces) for batch in batches)) > MAX_PIECES:
        raise ValueError(f"The kit would have {pieces:,} pieces, and the limit is {MAX_PIECES:,}.")
    width = paper_size.width - 2 * MARGIN
    foot = FOOT + FOOT_LINE * max(2, lines_for(_small_print(game), width, FOOT_LETTER))
    pages = Pages(width, paper_size.height - 2 * MARGIN - foot)
    pages.place(_heading(game, batches, paper.bring, seed, width))
    for batch in batches:
        pages.add(batch)
    leaves = [
        tag("div", [block.content for block in blocks], _foot(game, f"{place} of {len(pages.blocks)}"), class_="leaf")
        for place, blocks in enumerate(pages.blocks, 1)
    ]
    return document(f"{game.title}: the kit", paper_size, "kit", leaves)


def _heading(game: Game, batches: Sequence[Batch], bring: str, seed: int, width: float) -> Block:
    contents = "; ".join(batch.title[:1].lower() + batch.title[1:] for batch in batches)
    paragraphs = [
        f"In this kit: {contents}. You also need the rule sheet{bring and f' and {bring}'}.",
        "Print at 100%, on one side, and on thin card if you can. Cut along the fine grey lines. "
        f"Rules: {describe(game.changes) or 'the default readings'}{f'; seed {seed}' * bool(seed)}.",
    ]
    height = TITLE_LINE * lines_for(game.title, width, TITLE_LETTER) + 3
    height += LINE * sum(lines_for(paragraph, width) for paragraph in paragraphs)
    heading = tag("header", tag("h1", game.title), [tag("p", p) for p in paragraphs], style=f"height: {height:g}mm")
    return Block(height, heading)


def _foot(game: Game, place: str) -> Content:
    return tag(
        "footer",
        tag(
            "p",
            tag("span", f"{game.title}. {stopped(game.credit)}", class_="name"),
            tag("span", "50 mm", class_="scale"),
            tag("span", place),
            class_="line",
        ),
        tag("p", _small_print(game)),
    )


def _small_print(game: Game) -> str:
    imprint = str(imprint_of(game))
    if not any(page.is_from_the_diary for page in game.pages):
        return imprint
    transcribed = ", transcribed by The Strong’s volunteers" * ("Strong’s volunteers" not in imprint)
    return f"From Sid Sackson’s diary{transcribed}; the drawings are not his. {imprint}"
