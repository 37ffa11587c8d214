"""Trying a lesson as a student would meet it, but for its studies."""

from collections.abc import Iterator
from pathlib import Path

from sackson.editions import Edition, blame
from sackson.engine.errors import sentence
from sackson.engine.watchdog import watching
from sackson.explorer.presenter import ExplorerPresenter
from sackson.files import shown
from sackson.lessons import screen, waiting
from sackson.lessons.boards import Board
from sackson.lessons.exercises import Exercise
from sackson.lessons.orders import Bench
from sackson.lessons.plan import Block, Lesson
from sackson.lessons.workbook import Attempt, Workbook
from sackson.screens.runner import InlineRunner

PATIENCE = 20.0  # seconds for one block


def faults(lesson: Lesson, edition: Edition) -> Iterator[str]:
    """A line for each block that cannot be drawn, and each exercise whose check fails on its own answers."""
    book = Workbook(lesson, Bench(InlineRunner(), 1, edition))
    for block in (block for step in lesson.steps for block in step.blocks):
        try:
            with watching(PATIENCE):
                _try(block, book, edition)
        except Exception as error:
            file, line = getattr(block, "place", lesson.place)
            yield blame.with_its_line(error) or f"{shown(Path(file))}: line {line}: {sentence(error)}"


def _try(block: Block, book: Workbook, edition: Edition) -> None:
    if isinstance(block, Board):
        ExplorerPresenter(block.subject, edition=edition, seats=block.seats, move=block.move).close()
        return
    screen.drawn(block, "", book)
    if isinstance(block, Exercise) and block.has_a_quick_key:
        waiting.answers(book.bench, block)
        book.put(block.name, Attempt.of(block, block.read(block.model(()))))  # for any recap of it
