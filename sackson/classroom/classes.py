"""Classes, their students, and what each has marked and chosen."""

import json
import secrets
import time
from itertools import count
from typing import NamedTuple

from sackson.classroom.store import Store, as_text
from sackson.editions import default
from sackson.engine import Game

MAX_CLASSES = 1000
MAX_STUDENTS = 200
MAX_MARKS = 30
MAX_NAME = 24
MAX_TITLE = 60
MAX_RULING = 500
READING_SECONDS = 3 * 3600  # how long after joining a student who has not committed is kept from our questions

OTHER = ""  # the choice of a student whose ruling is none of our readings


class Class(NamedTuple):
    code: str
    secret: str
    title: str
    game_name: str
    read_first: bool
    locked: bool

    @property
    def game(self) -> Game:
        return default().game(self.game_name)


class Marked(NamedTuple):
    """A span of a page's reading text, and how a student rules on it. With no words, it is for what the page omits."""

    id: int
    page: int
    start: int
    end: int
    words: str
    ruling: str


class Student(NamedTuple):
    """`committed` says that his marks were final before he saw our questions. `choices` are readings, by question."""

    id: int
    name: str
    committed: bool
    handed_in: bool
    choices: dict[str, str]
    marks: list[Marked]


class Classes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, teacher: str, game: str, title: str = "", *, read_first: bool = True) -> Class:
        chosen, title = default().game(game), as_text("The name of a class", title, MAX_TITLE)
        if not chosen.pages:
            raise ValueError(f"{chosen.title} has no page for a class to read.")
        if self._store.rows("SELECT count(*) FROM classes")[0][0] >= MAX_CLASSES:
            raise ValueError(f"This server keeps at most {MAX_CLASSES:,} classes. Delete an old one first.")
        code = self._store.new_code()
        with self._store.writing() as db:
            row = code, secrets.token_urlsafe(24), title or chosen.title, game, read_first, time.time()
            db.execute("INSERT INTO classes VALUES (?, ?, ?, ?, ?, 0, ?)", row)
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
        if course not in self.taught_by(visitor):
            raise ValueError("This view is the teacher’s. Open it with the secret link of your class.")
        return course

    def attended_by(self, visitor: str) -> list[Class]:
        return self._where("code IN (SELECT class FROM students WHERE visitor = ?)", visitor)

    def still_reading(self, visitor: str) -> Class | None:
        """The read-first class in which this visitor has yet to commit, if any."""
        found = self._where(
            "read_first AND code IN (SELECT class FROM students WHERE visitor = ? AND NOT committed AND NOT handed_in"
            " AND joined > ?) AND code NOT IN (SELECT class FROM teachers WHERE visitor = ?)",
            *(visitor, time.time() - READING_SECONDS, visitor),
        )
        return found[0] if found else None

    def _where(self, condition: str, *values: object) -> list[Class]:
        query = (
            f"SELECT code, secret, title, game, read_first, locked FROM classes WHERE {condition} ORDER BY made DESC"
        )
        rows = self._store.rows(query, *values)
        return [Class._make((*names, bool(read_first), bool(locked))) for *names, read_first, locked in rows]

    def end_reading(self, code: str) -> None:
        self._store.write("UPDATE classes SET read_first = 0 WHERE code = ?", code)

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

    def student(self, code: str, visitor: str) -> Student | None:
        return next(iter(self._students("class = ? AND visitor = ?", code, visitor)), None)

    def students(self, code: str) -> list[Student]:
        return self._students("class = ?", code)

    def _students(self, condition: str, *values: object) -> list[Student]:
        query = f"SELECT id, name, committed, handed_in, choices FROM students WHERE {condition} ORDER BY id"
        found = {
            number: Student(number, name, bool(committed), bool(handed_in), json.loads(choices), [])
            for number, name, committed, handed_in, choices in self._store.rows(query, *values)
        }
        query = (
            "SELECT student, id, page, start, end, words, ruling FROM marks"
            f" WHERE student IN (SELECT id FROM students WHERE {condition}) ORDER BY words = '', page, start, end, id"
        )
        for student, *mark in self._store.rows(query, *values):
            found[student].marks.append(Marked(*mark))
        return list(found.values())

    def remove(self, code: str, student: int) -> None:
        self._store.write("DELETE FROM students WHERE class = ? AND id = ?", code, student)

    def mark(self, student: Student, page: int, start: int, end: int, words: str) -> int:
        """The id of the mark, which is an old one if he has marked just these words before."""
        for mark in student.marks:
            if (mark.page, mark.start, mark.end) == (page, start, end) and (words or not mark.ruling):
                return mark.id
        if len(student.marks) >= MAX_MARKS:
            raise ValueError(f"You can make at most {MAX_MARKS} marks. Remove one first.")
        statement = "INSERT INTO marks (student, page, start, end, words) VALUES (?, ?, ?, ?, ?)"
        return self._store.write(statement, student.id, page, start, end, words)

    def rule(self, student: Student, mark: int, ruling: object) -> None:
        text = as_text("A ruling", ruling, MAX_RULING)
        self._store.write("UPDATE marks SET ruling = ? WHERE student = ? AND id = ?", text, student.id, mark)

    def unmark(self, student: Student, mark: int) -> None:
        self._store.write("DELETE FROM marks WHERE student = ? AND id = ?", student.id, mark)

    def update(self, student: Student) -> None:
        self._store.write(
            "UPDATE students SET committed = ?, handed_in = ?, choices = ? WHERE id = ?",
            *(student.committed, student.handed_in, json.dumps(student.choices), student.id),
        )
