"""A page for each lesson that a student can do without writing Python. A worker holds its presenter."""

from sackson.hosts.site import reels
from sackson.hosts.site.layout import NO_SCRIPTS, Sheet, Site
from sackson.lessons import LESSONS
from sackson.lessons.plan import Lesson
from sackson.markup import tag

FOLDER = "lessons/"  # among the notebooks, and in the site


def live(site: Site, notebook: str) -> Lesson | None:
    """The lesson that a notebook holds, if it can be done on this site."""
    held = (lesson for number, lesson in LESSONS.items() if notebook.startswith(f"{FOLDER}{number}-"))
    return next((lesson for lesson in held if lesson.in_app and site.python), None)


def path(lesson: Lesson) -> str:
    return f"{FOLDER}{lesson.number}.html"


def add(site: Site, lesson: Lesson, as_text: str) -> None:
    """`as_text` is the page of its notebook, for a browser that cannot run Python."""
    sheet, stored = Sheet(site, path(lesson)), f"stored/lesson-{lesson.number}.js"
    site.files[stored] = reels.script(stored, reels.aims(lesson.number))
    sheet.write(
        f"Lesson {lesson.number}: {lesson.title}",
        tag("div", tag("h1", "Lessons"), sheet.link("Read this one as text", as_text), class_="fr-title"),
        sheet.screen(stored, NO_SCRIPTS),
        under="Lessons",
        screen="lessons",
    )
