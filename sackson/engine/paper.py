"""What a game declares so that it can be printed: its rules in sentences, and its pieces. Lengths are in millimetres.

`sackson.paper` sets them on pages.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sackson.engine import svg
from sackson.engine.errors import brief, unknown
from sackson.engine.questions import EVIDENCE, Evidence
from sackson.markup import Content

if TYPE_CHECKING:
    from sackson.engine.game import Game

__all__ = [
    "CARD",
    "GREY",
    "TINT",
    "WIDTH",
    "Batch",
    "Figure",
    "Paper",
    "Paragraph",
    "Piece",
    "Section",
    "choice",
    "number",
    "ours",
    "score_sheet",
]

WIDTH = 184  # of the widest piece that fits on one page of either size
CARD = 57, 77  # nine to a page
GREY, TINT = "#595959", "#ededed"  # for lesser words and lines, and for shading


@dataclass(frozen=True)
class Piece:
    """Something to cut out. `drawing` is SVG content, from (0, 0) to (`width`, `height`)."""

    name: str
    width: float
    height: float
    drawing: Content

    def __post_init__(self) -> None:
        if not (0 < self.width <= 2000 and 0 < self.height <= 2000):
            raise ValueError(f"The sides of the piece {brief(self.name)} must be over 0 mm, and at most 2,000.")
        object.__setattr__(self, "drawing", svg.tag("g", self.drawing))  # a generator could be drawn only once


class Batch(NamedTuple):
    """Pieces that are printed together, under a title like "32 cards". One that is larger than a page is tiled."""

    title: str
    pieces: Sequence[Piece]
    note: str = ""


@dataclass(frozen=True)
class Choice:
    question: str
    words: Mapping[str, str]


@dataclass(frozen=True)
class Amount:
    number: str
    words: str
    evidence: Evidence | None


@dataclass(frozen=True)
class Ours:
    evidence: Evidence
    words: str
    why: str


@dataclass(frozen=True)
class Figure:
    """A paragraph that is a picture, with its caption."""

    picture: Piece
    caption: str


Sentence = str | Choice | Amount | Ours
Paragraph = Sentence | Figure | Sequence[Sentence]


class Section(NamedTuple):
    """A heading and its paragraphs. A paragraph is a sentence, a list of sentences or a `Figure`."""

    title: str
    paragraphs: Sequence[Paragraph]


class Paper(NamedTuple):
    """`rules(game)` words the rules in force, and `pieces(game, seed)` draws all that they need.

    `aim` opens the sheet, and `bring` names what cannot be printed, like "a pencil".
    """

    aim: str
    rules: Callable[["Game"], Iterable[Section]]
    pieces: Callable[["Game", int], Iterable[Batch]]
    bring: str = ""


def choice(question: str, /, **words: str) -> Choice:
    """The place where a question is settled, with the rule as each of its readings has it."""
    return Choice(question, words)


def number(name: str, words: str, evidence: Evidence | None = None) -> Amount:
    """Words that depend on one of the game's numbers. `evidence` is that for its default."""
    return Amount(name, words, evidence and _checked(evidence))


def ours(evidence: Evidence, words: str, why: str) -> Ours:
    """A rule that the page does not give, and that no question can change."""
    return Ours(_checked(evidence), words, why)


def _checked(evidence: Evidence) -> Evidence:
    if evidence not in EVIDENCE:
        raise unknown("a kind of evidence", evidence, EVIDENCE)
    return evidence


def score_sheet(columns: Sequence[str], rows: Sequence[str], parts: Sequence[str] = (), shaded: str = "") -> Piece:
    """An empty table to write in. Each column is divided into any `parts`, and one row may be `shaded`."""
    stub, pitch, rows = 28, 8, [*[""] * bool(parts), *rows]
    cell = min(38 if parts else 36, (WIDTH - 8 - stub) / len(columns))
    width, height = stub + cell * len(columns), pitch * (len(rows) + 1)
    lefts = [4 + stub + cell * column for column in range(len(columns))]
    divided = [(x + cell * index / len(parts), name) for x in lefts for index, name in enumerate(parts)]
    rules = [f"M4 {4 + pitch * row}h{width:g}" for row in range(1 + bool(parts), len(rows) + 2)]
    rules += [f"M{x:g} 4v{height}" for x in lefts] + [f"M{x:g} 12v{height - pitch}" for x, _ in divided]
    drawing = [
        shaded and svg.rect((4, 12 + pitch * rows.index(shaded), width, pitch), TINT),
        svg.tag("path", d="".join(rules), stroke=GREY, stroke_width=0.2),
        [svg.tag("path", d=f"M{x:g} 4v{height}", stroke=svg.INK, stroke_width=0.5) for x in lefts if parts],
        [
            svg.text(x + cell / 2, 8, name, min(3.8, 1.6 * cell / max(len(name), 1)))
            for x, name in zip(lefts, columns, strict=True)
        ],
        [svg.text(x + cell / len(parts) / 2, 16, name, 4, font_weight="bold") for x, name in divided],
        [svg.text(5, 16 + pitch * index, name, 3.4, anchor="start") for index, name in enumerate(rows) if name],
    ]
    return Piece("score sheet", width + 8, height + 8, drawing)
