"""The pages that hold a screen. Each looks at its request, and says what to show and how to open its presenter."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from sackson.classroom.player import PlayerPresenter
from sackson.classroom.school import Attendee, School
from sackson.classroom.store import as_code
from sackson.classroom.student import StudentPresenter
from sackson.classroom.teacher import TeacherPresenter
from sackson.editions import default
from sackson.engine import Game, Match, links
from sackson.engine.errors import unknown
from sackson.explorer.presenter import ExplorerPresenter
from sackson.hosts.app import pages
from sackson.hosts.app.app import LESSON_AFTER_READING, LESSONS_HERE, App
from sackson.hosts.app.guests import Guest, Member
from sackson.hosts.app.queues import Lease
from sackson.hosts.app.screen import Elsewhere, Hello, Opener
from sackson.lessons import LESSONS, LessonPresenter
from sackson.markup import Content, tag
from sackson.reading_room import ArchivePresenter
from sackson.screens.presenter import Presenter


class Visit(NamedTuple):
    app: App
    visitor: str
    query: Mapping[str, str]


class Showing(NamedTuple):
    """`screen` is the front end's folder. `above` goes over it, and `under` is its item of the menu."""

    title: str
    screen: str
    opener: Opener
    above: Content = None
    under: str | None = None
    bare: bool = False


def play(visit: Visit) -> Showing:
    """A game by its name, or a link, which is in the fragment."""
    game = default().game(visit.query["game"]) if "game" in visit.query else None

    def make(hello: Hello, lease: Lease) -> ExplorerPresenter:
        if hello.fragment or game is None:
            return _explorer(visit.app, lease, *_linked(visit.app, hello.fragment))
        return _explorer(visit.app, lease, ("stored" in visit.query and default().opening_match(game)) or game)

    title = game.title if game else "A linked position"
    above = pages.title_bar(title, pages.game_links(game) if game else None)
    return Showing(title, "explorer", _own_board(visit, "play", make), above, "Games")


def _linked(app: App, token: str) -> tuple[Match, int]:
    if not token:
        raise ValueError("The address names no game, and holds no link. It may have been cut short.")
    if links.code_in(token):
        why = "The link holds a reader’s own Python, and this server runs nobody’s code."
        if app.addresses.own_code:
            raise Elsewhere(why, "Read it, and run it in your own browser", app.addresses.own_code + token)
        raise ValueError(why)
    return links.read(token, default().game)


def _explorer(app: App, lease: Lease, subject: Game | Match | str, move: int | None = None) -> ExplorerPresenter:
    return ExplorerPresenter(
        subject, runner=lease, own_code=False, max_matches=app.max_matches, addresses=app.addresses, move=move
    )


def archive(visit: Visit) -> Showing:
    def make(hello: Hello, lease: Lease) -> ArchivePresenter:
        return ArchivePresenter(visit.app.archive, importing=False, boards=partial(_explorer, visit.app, lease))

    return Showing(
        "The diary", "reading_room", _own_board(visit, "archive", make), pages.title_bar("The diary"), "The diary"
    )


def lesson(visit: Visit) -> Showing:
    app, asked = visit.app, visit.query.get("n", "")
    if asked not in (numbers := [str(number) for number in LESSONS_HERE]):
        raise unknown("a lesson that can be done here", asked, numbers)
    number, code = int(asked), as_code(visit.query.get("class", ""))
    student = app.school.classes.student(code, visit.visitor)
    follows = student and LESSON_AFTER_READING.get(app.school.classes.find(code).game_name) == number
    marks = student.marks if student and follows else []

    def make(hello: Hello, lease: Lease) -> LessonPresenter:
        presenter = LessonPresenter(
            number, runner=lease, own_code=False, max_matches=app.max_matches, addresses=app.addresses
        )
        if spans := [(mark.start, mark.end) for mark in marks if mark.words]:
            presenter.read_first(spans, [mark.ruling for mark in marks if mark.ruling])
        return presenter

    back = student and tag("a", "Back to the class", href=f"class?code={code}")
    above = pages.title_bar("Lessons", back)
    return Showing(LESSONS[number].title, "lessons", _own_board(visit, "lesson", make), above, "Lessons")


def _own_board(visit: Visit, route: str, make: Callable[[Hello, Lease], Presenter]) -> Opener:
    async def opener(hello: Hello) -> Guest:
        key = visit.visitor, hello.tab, route, hash((*visit.query.items(), hello.fragment))
        return await visit.app.boards.enter(key, partial(make, hello))

    return opener


def student(visit: Visit) -> Showing:
    course = visit.app.school.classes.find(as_code(visit.query.get("code", "")))
    return Showing(course.title, "classroom", _shared(visit, StudentPresenter), bare=True)


def teacher(visit: Visit) -> Showing:
    course = visit.app.school.classes.taught(as_code(visit.query.get("code", "")), visit.visitor)
    return Showing(course.title, "classroom", _shared(visit, TeacherPresenter), under="Teach")


def table(visit: Visit) -> Showing:
    code = as_code(visit.query.get("code", ""))
    in_class = visit.app.school.tables.class_of(code) is not None
    return Showing(f"Table {code}", "classroom", _shared(visit, PlayerPresenter), bare=in_class)


def _shared(visit: Visit, presenter: Callable[[School, str, str], Attendee]) -> Opener:
    async def opener(hello: Hello) -> Guest:
        return Member(presenter(visit.app.school, as_code(visit.query["code"]), visit.visitor), hello.changed)

    return opener


ROUTES = {"play": play, "archive": archive, "lesson": lesson, "class": student, "teacher": teacher, "table": table}
WHILE_READING = ("class", "teacher")  # the others show our questions
