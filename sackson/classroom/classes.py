"""Classes, their students, and what each has marked and chosen."""

import json
import secrets
import time
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from sackson.classroom.basis import Basis
from sackson.classroom.fits import Fit, Fits, OnHold
from sackson.classroom.refinding import Span, found_again
from sackson.classroom.repertoire import Repertoire
from sackson.classroom.store import Store, as_text
from sackson.engine import Game

MAX_CLASSES = 1000
MAX_STUDENTS = 200
MAX_MARKS = 30
MAX_NAME = 24
MAX_TITLE = 60
MAX_RULING = 500
READING_SECONDS = 3 * 3600  # how long after joining a student who has not committed is kept from the questions

OTHER = ""  # the choice of a student whose ruling is none of the readings


class Class(NamedTuple):
    code: str
    secret: str
    title: str
    read_first: bool
    locked: bool
    fit: Fit
    reading_ended: bool = False

    @property
    def game(self) -> Game:
        if self.fit.game is None:
            raise OnHold(f"{self.fit.matter} All that the class wrote is kept, and its teacher can bring it back.")
        return self.fit.game


class Marked(NamedTuple):
    """A span of a page's reading text, and how a student rules on it. With no words, it is for what the page omits.

    One that is `adrift` has words that can no longer be found on the page, and an empty span.
    """

    id: int
    page: int
    start: int
    end: int
    words: str
    ruling: str
    adrift: bool = False

    @property
    def span(self) -> Span:
        return self.page, self.start, self.end

    @property
    def is_on_the_page(self) -> bool:
        return self.end > self.start


class Student(NamedTuple):
    """`committed` says that his marks were final before he saw the questions. `choices` are readings, by question.

    `uncounted` has each question and reading that he chose, and that the game then lost. `otherwise` has what he
    wrote under "None of these", by question.
    """

    id: int
    name: str
    committed: bool
    handed_in: bool
    choices: dict[str, str]
    uncounted: list[tuple[str, str]]
    marks: list[Marked]
    otherwise: dict[str, str]


class Classes:
    """It gives marks and choices as they stand on the game of today. The file keeps them as they were made."""

    def __init__(self, store: Store, repertoire: Repertoire, fits: Fits) -> None:
        self._store, self._repertoire, self._fits = store, repertoire, fits

    def create(self, teacher: str, game: str, title: str = "", *, read_first: bool = True) -> Class:
        chosen, title = self._repertoire.game(game), as_text("The name of a class", title, MAX_TITLE)
        if not chosen.pages:
            raise ValueError(f"{chosen.title} has no page for a class to read.")
        if self._store.rows("SELECT count(*) FROM classes")[0][0] >= MAX_CLASSES:
            raise ValueError(f"This server keeps at most {MAX_CLASSES:,} classes. Delete an old one first.")
        code, basis = self._store.new_code(), self._fits.number_of(game)
        with self._store.writing() as db:
            row = code, secrets.token_urlsafe(24), title or chosen.title, game, read_first, time.time(), basis
            db.execute("INSERT INTO classes VALUES (?, ?, ?, ?, ?, 0, ?, ?, 0, NULL)", row)
            db.execute("INSERT INTO teachers VALUES (?, ?)", (code, teacher))
        return self.find(code)

    def find(self, code: str) -> Class:
        if found := self._where("code = ?", code):
            return found[0]
        raise ValueError(f"There is no class with the code {code or '(none)'}. It may have been deleted.")

    def admit_teacher(self, visitor: str, secret: str) -> Class:
        """Whoever shows a class's secret teaches it from then on."""
        if not (found := self._where("secret = ?", secret)):
            raise ValueError("This is not the teacher’s link of any class. It may be cut short, or its class deleted.")
        self._store.write("INSERT OR IGNORE INTO teachers VALUES (?, ?)", found[0].code, visitor)
        return found[0]

    def taught_by(self, visitor: str) -> list[Class]:
        return self._where("code IN (SELECT class FROM teachers WHERE visitor = ?)", visitor)

    def taught(self, code: str, visitor: str) -> Class:
        course = self.find(code)
        if not self.teaches(code, visitor):
            raise ValueError("This view is the teacher’s. Open it with the secret link of your class.")
        return course

    def attended_by(self, visitor: str) -> list[Class]:
        return self._where("code IN (SELECT class FROM students WHERE visitor = ?)", visitor)

    def still_reading(self, visitor: str) -> Class | None:
        """The read-first class in which this visitor has yet to commit, if he can, unless he has gone to another."""
        found = self._where(
            "read_first AND code IN (SELECT class FROM students WHERE visitor = ? AND NOT committed AND NOT handed_in"
            " AND is_current AND joined > ?) AND code NOT IN (SELECT class FROM teachers WHERE visitor = ?)",
            *(visitor, time.time() - READING_SECONDS, visitor),
        )
        return next((course for course in found if course.fit.game), None)

    def attend(self, code: str, visitor: str) -> None:
        """Of a student's classes, this is now the one that he is in."""
        self._store.write(
            "UPDATE students SET is_current = (class = ?1) WHERE visitor = ?2 AND is_current != (class = ?1)"
            " AND ?1 IN (SELECT class FROM students WHERE visitor = ?2)",
            *(code, visitor),
        )

    def teaches(self, code: str, visitor: str) -> bool:
        return bool(self._store.rows("SELECT 1 FROM teachers WHERE class = ? AND visitor = ?", code, visitor))

    def on_hold(self) -> list[Class]:
        return [course for course in self._where("TRUE") if course.fit.game is None]

    def _where(self, condition: str, *values: object) -> list[Class]:
        columns = "code, secret, title, read_first, locked, basis, reading_ended"
        query = f"SELECT {columns} FROM classes WHERE {condition} ORDER BY made DESC"
        return [
            Class(code, secret, title, bool(read_first), bool(locked), self._fit(basis), bool(ended))
            for code, secret, title, read_first, locked, basis, ended in self._store.rows(query, *values)
        ]

    def _fit(self, basis: int) -> Fit:
        fit = self._fits.fit(basis)
        if fit.game is None or fit.game.pages:
            return fit
        matter, remedy = f"Its game, {fit.was.title}, no longer has a page.", "Put it back, and start the server again."
        return replace(fit, now=fit.was, game=None, matter=matter, remedy=remedy)

    def end_reading(self, code: str) -> None:
        self._store.write("UPDATE classes SET read_first = 0, reading_ended = 1 WHERE code = ? AND read_first", code)

    def lock(self, code: str, on: bool) -> None:
        self._store.write("UPDATE classes SET locked = ? WHERE code = ?", on, code)

    def delete(self, code: str) -> None:
        self._store.write("DELETE FROM classes WHERE code = ?", code)

    def join(self, code: str, visitor: str, name: object) -> None:
        if self.student(code, visitor):
            return
        if self.find(code).locked:
            raise ValueError("The teacher has closed this class to newcomers.")
        taken = {name.casefold() for [name] in self._store.rows("SELECT name FROM students WHERE class = ?", code)}
        if len(taken) >= MAX_STUDENTS:
            raise ValueError(f"This class is full: it has {MAX_STUDENTS} students.")
        wanted = as_text("A name", name, MAX_NAME)
        names = (f"Student {n}" if not wanted else wanted if n == 1 else f"{wanted} {n}" for n in count(1))
        free = next(name for name in names if name.casefold() not in taken)
        statement = "INSERT INTO students (class, visitor, name, joined) VALUES (?, ?, ?, ?)"
        self._store.write(statement, code, visitor, free, time.time())
        self.attend(code, visitor)

    def student(self, code: str, visitor: str) -> Student | None:
        return next(iter(self._students(code, "class = ? AND visitor = ?", visitor)), None)

    def students(self, code: str) -> list[Student]:
        return self._students(code, "class = ?")

    def _students(self, code: str, condition: str, *values: object) -> list[Student]:
        columns = "id, name, committed, handed_in, replaced, choices, otherwise"
        query = f"SELECT {columns} FROM students WHERE {condition} ORDER BY id"
        if not (rows := self._store.rows(query, code, *values)):
            return []
        now, found = self.find(code).fit.now, {}
        for number, name, committed, handed_in, replaced, choices, otherwise in rows:
            made = [*map(tuple, json.loads(replaced)), *json.loads(choices).items()]
            counted = {question: reading for question, reading in made if _is_offered(now, question, reading)}
            uncounted = [choice for choice in dict.fromkeys(made) if choice not in counted.items()]
            own = {question: text for question, text in json.loads(otherwise).items() if (question, OTHER) in made}
            found[number] = Student(number, name, bool(committed), bool(handed_in), counted, uncounted, [], own)
        query = (
            "SELECT student, basis, id, page, start, end, words, ruling FROM marks"
            f" WHERE student IN (SELECT id FROM students WHERE {condition})"
        )
        texts = now.texts
        for student, basis, *mark in self._store.rows(query, code, *values):
            found[student].marks.append(_placed(Marked(*mark), self._fits.basis(basis).texts, texts))
        for student in found.values():
            student.marks.sort(key=lambda mark: (not mark.is_on_the_page, mark.span, mark.id))
        return list(found.values())

    def remove(self, code: str, student: int) -> None:
        self._store.write("DELETE FROM students WHERE class = ? AND id = ?", code, student)

    def mark(self, course: Class, student: Student, page: int, start: int, end: int, words: str) -> int:
        """The id of the mark, which is an old one if he has marked just these words before."""
        for mark in student.marks:
            if mark.span == (page, start, end) and not mark.adrift and (words or not mark.ruling):
                return mark.id
        if len(student.marks) >= MAX_MARKS:
            raise ValueError(f"You can make at most {MAX_MARKS} marks. Remove one first.")
        statement = "INSERT INTO marks (student, page, start, end, words, basis) VALUES (?, ?, ?, ?, ?, ?)"
        return self._store.write(statement, student.id, page, start, end, words, self._fits.number_of(course.game.name))

    def rule(self, student: Student, mark: int, ruling: object) -> None:
        text = as_text("A ruling", ruling, MAX_RULING)
        self._store.write("UPDATE marks SET ruling = ? WHERE student = ? AND id = ?", text, student.id, mark)

    def unmark(self, student: Student, mark: int) -> None:
        self._store.write("DELETE FROM marks WHERE student = ? AND id = ?", student.id, mark)

    def commit(self, student: Student) -> None:
        self._store.write("UPDATE students SET committed = 1 WHERE id = ?", student.id)

    def choose(self, student: Student, question: str, reading: str) -> None:
        """If it takes the place of a reading that the game has lost, that one is kept beside it."""
        [row] = self._store.rows("SELECT choices, replaced FROM students WHERE id = ?", student.id)
        choices, replaced = map(json.loads, row)
        if (question, choices.get(question)) in student.uncounted:
            replaced.append([question, choices[question]])
        written = json.dumps(choices | {question: reading}), json.dumps(replaced)
        self._store.write("UPDATE students SET choices = ?, replaced = ? WHERE id = ?", *written, student.id)

    def rule_otherwise(self, student: Student, question: str, ruling: object) -> None:
        [[written]] = self._store.rows("SELECT otherwise FROM students WHERE id = ?", student.id)
        written = json.dumps(json.loads(written) | {question: as_text("A ruling", ruling, MAX_RULING)})
        self._store.write("UPDATE students SET otherwise = ? WHERE id = ?", written, student.id)

    def hand_in(self, student: Student) -> None:
        self._store.write("UPDATE students SET handed_in = 1 WHERE id = ?", student.id)


def _is_offered(basis: Basis, question: str, reading: str) -> bool:
    return question in basis.questions and (reading == OTHER or reading in basis.questions[question].readings)


def _placed(mark: Marked, was: tuple[str, ...], now: tuple[str, ...]) -> Marked:
    if not mark.words:
        return mark
    page, start, end = (span := found_again(was, now, mark.span, mark.words)) or (0, 0, 0)
    return mark._replace(page=page, start=start, end=end, adrift=span is None)
