"""The lessons of an edition, by number."""

from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakKeyDictionary

from sackson.editions import Edition, default
from sackson.lessons.plan import Lesson


@dataclass
class Syllabus:
    """An edition's own lessons, and then those that it includes. A broken one keeps its number, and is in `faults`."""

    lessons: dict[int, Lesson] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    files: dict[int, Path] = field(default_factory=dict)

    def after_reading(self, game_name: str) -> int | None:
        """The lesson that follows a class's read-first stage for a game."""
        return next(
            (n for n, each in self.lessons.items() if each.game == game_name and "marks" in each.exercises), None
        )

    def notebook(self, number: int) -> Path | None:
        file = self.files[number].with_suffix(".ipynb")
        return file if file.is_file() else None


_KNOWN: WeakKeyDictionary[Edition, Syllabus] = WeakKeyDictionary()


def syllabus(edition: Edition) -> Syllabus:
    if edition not in _KNOWN:
        found = _KNOWN[edition] = Syllabus()
        files = [(layer, file) for layer in edition.layers for file in layer.layout.lesson_files()]
        for number, (layer, file) in enumerate(files, 1):
            found.files[number] = file
            try:
                found.lessons[number] = layer.run(file)["LESSON"]
            except ValueError as error:
                found.faults.append(str(error))
    return _KNOWN[edition]


def examine(edition: Edition) -> list[str]:
    """A line for each fault in the edition's own lessons."""
    return list(syllabus(edition).faults)


def __getattr__(name: str) -> dict[int, Lesson]:
    if name != "LESSONS":
        raise AttributeError(name)
    return syllabus(default()).lessons
