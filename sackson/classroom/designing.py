"""The part "Your group" of a student's screen: he joins a group, changes its rules, predicts, and goes to play."""

from sackson.classroom import groups, wording
from sackson.classroom.classes import MAX_NAME, Class, Student
from sackson.classroom.findings import Findings
from sackson.classroom.groups import MAX_EXPECTED, Group
from sackson.classroom.reckoning import AGAIN_MS
from sackson.classroom.school import School
from sackson.engine import Game
from sackson.engine.errors import unknown
from sackson.engine.rulesets import MAX_TITLE
from sackson.screens.presenter import Json, not_understood

ACTIONS = ("join_group", "leave_group", "start_from", "rule", "version", "play_version")


def act(school: School, course: Class, student: Student, visitor: str, do: str, fields: Json) -> str | None:
    """Gives the code of a table, if he is to go to one."""
    game, group = course.game, _his(school.groups.of_class(course.code), student)
    match do, fields, group:
        case "join_group", {"name": name}, _:
            school.groups.join(course.code, student, name)
        case _, _, None:
            raise ValueError("Join a group first.")
        case "leave_group", _, _:
            school.groups.leave(course.code, student)
        case "start_from", {"ruleset": str(name)}, Group():
            if name not in (starts := _starts(game)):
                raise unknown("a ruleset", name, starts)
            school.groups.set_draft(group, groups.ruled(game, starts[name][1]))
        case "rule", {"name": str(name), "value": value}, Group():
            school.groups.set_draft(group, groups.ruled(groups.drafted(game, group.draft), {name: value}))
        case "version", {"number": number, "name": name, "expects": expects}, Group():
            if number == len(group.versions) + 1:
                school.groups.add_version(group, game, name, expects)
            elif not any((v.number, v.name) == (number, " ".join(str(name).split())) for v in group.versions):
                raise ValueError("Someone in your group has just kept a version. Read it before you add another.")
        case "play_version", {"number": number}, Group():
            if (version := next((each for each in group.versions if each.number == number), None)) is None:
                raise ValueError("Your group has no such version.")
            try:
                ruled = groups.ruled(game, version.rules)
            except ValueError as error:
                raise ValueError(f"The game has changed, and this version can no longer be played. {error}") from None
            return school.tables.seat(ruled, course.code, visitor, student.name, version)
        case _:
            raise not_understood(do)
    if group and do in ("start_from", "rule"):
        school.announce(*school.groups.audience(group.id))
    else:
        school.announce(("class", course.code))
    return None


def draw(school: School, course: Class, student: Student) -> Json:
    """Its `tick` asks to be drawn again while figures are to come."""
    game, every = course.game, school.groups.of_class(course.code)
    drawn: Json = {
        "groups": [{"name": g.name, "members": len(g.members), "versions": len(g.versions)} for g in every],
        "max_name": MAX_NAME,
        "group": None,
    }
    if (group := _his(every, student)) is None:
        return drawn
    findings, draft, starts = Findings(school, course), groups.drafted(game, group.draft), _starts(game)
    drawn["group"] = {
        "id": group.id,
        "name": group.name,
        "members": list(group.members.values()),
        "versions": [version.name for version in group.versions],
        "diary": findings.diary(group),
        "rules": wording.choices(draft),
        "changes": groups.pending(game, group),
        "starts": [[name, title] for name, (title, _) in starts.items()],
        "start": next((n for n, (_, rules) in starts.items() if rules == draft.changes), None),
        "max_title": MAX_TITLE,
        "max_expected": MAX_EXPECTED,
    }
    return drawn | {"tick": AGAIN_MS if findings.pending else None}


def _his(every: list[Group], student: Student) -> Group | None:
    return next((group for group in every if student.id in group.members), None)


def _starts(game: Game) -> dict[str, tuple[str, Json]]:
    """The defaults, and those of the game's own rulesets that are only readings and numbers."""
    own = {name: (each.title, dict(each.rules)) for name, each in game.rulesets.items()}
    plain = {name: each for name, each in own.items() if not any(map(callable, each[1].values()))}
    return {"": ("The default rules", {}), **plain}
