"""Groups of students, and the versions of the game that each designs. A version is readings and numbers, never code."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sackson.classroom.classes import MAX_NAME, Student
from sackson.classroom.store import Store, as_text
from sackson.classroom.wording import differences
from sackson.engine import Game
from sackson.engine.errors import brief, unknown
from sackson.engine.rulesets import MAX_TITLE

MAX_GROUPS = 60
MAX_VERSIONS = 30
MAX_EXPECTED = 500


class Version(NamedTuple):
    """It is final, so that nobody can predict with hindsight. `changes` say how it differs from the one before."""

    id: int
    number: int
    name: str
    rules: dict[str, Any]
    changes: list[str]
    expects: str
    made: float


class Group(NamedTuple):
    """`members` are names, by student. `draft` has the rules of its next version, which all of them share."""

    id: int
    name: str
    draft: dict[str, Any]
    members: dict[int, str]
    versions: list[Version]


class Groups:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of_class(self, course: str) -> list[Group]:
        query = "SELECT id, name, draft FROM teams WHERE class = ? ORDER BY id"
        found = {n: Group(n, name, json.loads(draft), {}, []) for n, name, draft in self._store.rows(query, course)}
        query = "SELECT team, id, name FROM students WHERE class = ? AND team IS NOT NULL ORDER BY id"
        for group, student, name in self._store.rows(query, course):
            found[group].members[student] = name
        query = (
            "SELECT team, versions.id, versions.name, rules, changes, expects, made"
            " FROM versions JOIN teams ON teams.id = team WHERE class = ? ORDER BY versions.id"
        )
        for group, number, name, rules, changes, expects, made in self._store.rows(query, course):
            versions = found[group].versions
            versions.append(
                Version(number, len(versions) + 1, name, json.loads(rules), json.loads(changes), expects, made)
            )
        return list(found.values())

    def audience(self, group: int) -> list[tuple[str, str, str]]:
        """The topics that reach only the members of a group."""
        query = "SELECT class, visitor FROM students WHERE team = ?"
        return [("member", course, visitor) for course, visitor in self._store.rows(query, group)]

    def join(self, course: str, student: Student, name: object) -> None:
        """The group of this name, which is founded if there is none."""
        if not (wanted := as_text("The name of a group", name, MAX_NAME)):
            raise ValueError("Give your group a name.")
        known = {group.name.casefold(): group.id for group in self.of_class(course)}
        if (group := known.get(wanted.casefold())) is None:
            if len(known) >= MAX_GROUPS:
                raise ValueError(f"A class can have {MAX_GROUPS} groups. Join one of those.")
            group = self._store.write("INSERT INTO teams (class, name) VALUES (?, ?)", course, wanted)
        self._store.write("UPDATE students SET team = ? WHERE id = ?", group, student.id)
        self.tidy(course)

    def leave(self, course: str, student: Student) -> None:
        self._store.write("UPDATE students SET team = NULL WHERE id = ?", student.id)
        self.tidy(course)

    def tidy(self, course: str) -> None:
        """A group with no member and no version goes."""
        for group in self.of_class(course):
            if not (group.members or group.versions):
                self.delete(course, group.id)

    def delete(self, course: str, group: int) -> None:
        """Its matches stay with the class."""
        self._store.write("DELETE FROM teams WHERE class = ? AND id = ?", course, group)

    def set_draft(self, group: Group, game: Game) -> None:
        self._store.write("UPDATE teams SET draft = ? WHERE id = ?", json.dumps(game.changes), group.id)

    def add_version(self, group: Group, game: Game, name: object, expects: object) -> None:
        """From its draft."""
        title = as_text("The name of a ruleset", name, MAX_TITLE)
        prediction = as_text("A prediction", expects, MAX_EXPECTED)
        draft, changes = drafted(game, group.draft), pending(game, group)
        if len(group.versions) >= MAX_VERSIONS:
            raise ValueError(f"A group can have {MAX_VERSIONS} versions.")
        if group.versions and not changes:
            raise ValueError("These are the rules of your last version. Change one, or play that version again.")
        if not title:
            raise ValueError("Give this version a name.")
        if title.casefold() in (version.name.casefold() for version in group.versions):
            raise ValueError(f"Your group already has a version called {title}. Give this one another name.")
        if not prediction:
            raise ValueError("Write what you expect of this version, before you play it.")
        self._store.write(
            "INSERT INTO versions (team, name, rules, changes, expects, made) VALUES (?, ?, ?, ?, ?, ?)",
            *(group.id, title, json.dumps(draft.changes), json.dumps(changes), prediction, time.time()),
        )


def ruled(game: Game, rules: Mapping[str, object]) -> Game:
    """The game under readings and numbers that a visitor names."""
    for name, value in rules.items():
        if name not in game.questions and name not in game.numbers:
            raise unknown("a question or a number", name, [*game.questions, *game.numbers])
        if not isinstance(value, str | int | float):
            raise ValueError(f"{name} needs {'a number' if name in game.numbers else 'a reading'}, not {brief(value)}.")
    return game.with_rules(**rules)


def drafted(game: Game, rules: Mapping[str, Any]) -> Game:
    """Under as many of these rules as the game still has."""
    with suppress(ValueError):
        return ruled(game, rules)
    for name, value in rules.items():
        with suppress(ValueError):
            game = ruled(game, {name: value})
    return game


def pending(game: Game, group: Group) -> list[str]:
    """How its draft differs from its last version, or from the defaults."""
    last = drafted(game, group.versions[-1].rules) if group.versions else game
    return differences(last, drafted(game, group.draft))
