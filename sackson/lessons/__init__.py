"""What a lesson is written with. docs/writing-a-lesson.md shows how. The lessons themselves are files of an edition."""

from sackson.lessons.boards import Board
from sackson.lessons.code_exercises import Program, Unmet, time_limit
from sackson.lessons.exercises import Choice, Count, Picture, Verdict, Write
from sackson.lessons.lab_exercises import Goal, Predict, Repair, Reseed
from sackson.lessons.orders import Search, Study
from sackson.lessons.plan import Gate, Lesson, Recap, Step
from sackson.lessons.playtests import Playtest
from sackson.lessons.presenter import LessonPresenter as LessonPresenter
from sackson.lessons.quoting import passage, quoted
from sackson.lessons.table_exercises import Marks, Play
from sackson.tables import Table

__all__ = [
    "Board",
    "Choice",
    "Count",
    "Gate",
    "Goal",
    "Lesson",
    "Marks",
    "Picture",
    "Play",
    "Playtest",
    "Predict",
    "Program",
    "Recap",
    "Repair",
    "Reseed",
    "Search",
    "Step",
    "Study",
    "Table",
    "Unmet",
    "Verdict",
    "Write",
    "passage",
    "quoted",
    "time_limit",
]
