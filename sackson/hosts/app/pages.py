"""The app's HTML. Every page lies at the top level, so addresses between them are bare names."""

from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from sackson.classroom.classes import MAX_TITLE, Class
from sackson.editions import default
from sackson.engine import Game, svg
from sackson.explorer import gallery
from sackson.hosts import frame
from sackson.hosts.app.app import LESSONS_HERE, App
from sackson.hosts.frame import Link, void
from sackson.lessons import LESSONS
from sackson.markup import Content, Markup, tag

SCREEN = Markup("<!--screen-->")  # where a Panel component goes

_MENU = [Link("Games", "./"), Link("The diary", "archive"), Link("Lessons", "./#lessons"), Link("Teach", "teach")]


def page(
    title: str | None, *content: Content, under: str | None = None, bare: bool = False, head: Content = None
) -> str:
    """A `bare` page has no navigation."""
    style = tag("style", Markup(_stylesheet()))
    return frame.page(
        default(), title, content, links=[] if bare else _MENU, home="./", current=under, head=[style, head]
    )


@cache
def _stylesheet() -> str:
    return Path(__file__).with_name("app.css").read_text(encoding="utf-8")


def waiting(app: App) -> Markup:
    """What shows until the screen is drawn, and whenever it has something to say."""
    help_ = ["If nothing appears, reload, or go to ", tag("a", app.network.public, href=app.network.public), "."]
    status = tag(
        "p", "Loading… ", tag("span", help_, class_="app-late"), id="app-status", role="status", class_="fr-aside"
    )
    return Markup(status + tag("noscript", tag("p", "This page needs JavaScript.", class_="fr-notice")) + SCREEN)


def message(title: str, text: Content, *more: Content, head: Content = None) -> str:
    content = tag("div", tag("h1", title), tag("p", text, class_="fr-lead", role="status"), more, class_="fr-prose")
    return page(title, content, head=head)


def refusal(text: str) -> str:
    return message("This cannot be opened", text, join_form())


def read_first(course: Class) -> str:
    back = tag("a", "Back to the page", href=f"class?code={course.code}", class_="fr-button fr-primary")
    why = (
        f"Your class, {course.title}, reads first. This page shows our questions, so it opens once you have committed."
    )
    return page("Read first", tag("div", tag("h1", "Read first"), tag("p", why), back, class_="fr-prose"), bare=True)


def title_bar(title: str, *links: Content) -> Markup:
    return tag("div", tag("h1", title), links, class_="fr-title")


def game_links(game: Game) -> list[Content]:
    chosen = urlencode({"game": game.name})
    return [
        tag("a", "A stored match", href=f"play?{chosen}&stored") if _has_stored_match(game) else None,
        tag(
            "form",
            void("input", type="hidden", name="game", value=game.name),
            tag("button", "Play together"),
            action="tables",
            method="post",
            class_="app-inline",
        ),
        tag("a", "Rule sheet", href=f"paper?what=rules&{chosen}"),
        tag("a", "Kit", href=f"paper?what=kit&{chosen}"),
    ]


@cache
def _has_stored_match(game: Game) -> bool:
    return default().opening_match(game) is not None


def join_form() -> Markup:
    field = void(
        "input",
        name="code",
        required="",
        maxlength=20,
        autocomplete="off",
        autocapitalize="characters",
        spellcheck="false",
    )
    button = tag("button", "Join", class_="fr-button fr-primary")
    return tag(
        "form", tag("label", "The code of a class or a table", field), button, action="join", class_="app-form app-join"
    )


def home(app: App, visitor: str) -> str:
    attended = app.school.classes.attended_by(visitor)[:3]
    lessons = [tag("li", tag("a", LESSONS[number].title, href=f"lesson?n={number}")) for number in LESSONS_HERE]
    site = app.site.fault or app.site.shortfall
    return page(
        None,
        tag(
            "div",
            tag(
                "div",
                tag("h1", "What did Sid Sackson mean?"),
                tag(
                    "p",
                    "He noted each game in a few lines, for himself. Play one beside its page, change a doubtful rule, "
                    "and see what follows.",
                    class_="fr-lead",
                ),
            ),
            tag(
                "div",
                join_form(),
                [tag("p", tag("a", f"Back to {each.title}", href=f"class?code={each.code}")) for each in attended],
                class_="fr-card",
            ),
            class_="app-top",
        ),
        tag("h2", "The games"),
        game_cards(),
        tag("h2", "Lessons", id="lessons"),
        tag("ol", lessons, class_="app-list"),
        tag("h2", "Read on"),
        tag(
            "ul",
            tag("li", tag("a", "The diary", href="archive"), ": its pages, with search and indexes."),
            not app.site.fault and tag("li", tag("a", "The essays", href="site/"), ", on a site that needs no server."),
            class_="app-list",
        ),
        site and tag("p", site, class_="fr-notice"),
        under="Games",
    )


@cache
def game_cards() -> Markup:
    def card(game: Game) -> Markup:
        play = f"play?{urlencode({'game': game.name})}"
        picture = tag("a", svg.image(gallery.portrait(default(), game), ""), href=play, tabindex=-1, aria_hidden="true")
        when = game.pages[0].heading if game.pages else None
        links = tag("div", tag("a", "Play", href=play), game_links(game), class_="fr-links")
        about = tag("p", game.credit), tag("p", when, class_="fr-aside")
        return tag("li", picture, tag("h3", tag("a", game.title, href=play)), about, links, class_="fr-card")

    return tag("ul", (card(default().game(name)) for name in default().game_names()), class_="fr-cards")


def teach(app: App, visitor: str) -> str:
    readable = [game for game in map(default().game, default().game_names()) if game.pages]
    options = [
        tag("option", g.title, value=g.name, selected="" if g.name == "constellation" else None) for g in readable
    ]
    form = tag(
        "form",
        tag("label", "The game whose page they will read", tag("select", options, name="game")),
        tag("label", "A name for the class (optional)", void("input", name="title", maxlength=MAX_TITLE)),
        tag(
            "label",
            void("input", type="checkbox", name="read_first", checked=""),
            tag(
                "span",
                tag("b", "Read first. "),
                "A student sees only the page until he has committed to his own rulings.",
            ),
            class_="app-check",
        ),
        tag("button", "Start the class", class_="fr-button fr-primary"),
        action="teach",
        method="post",
        class_="fr-card app-form",
    )
    mine = [
        tag("li", tag("a", course.title, href=f"teacher?code={course.code}"), f" ({course.code})")
        for course in app.school.classes.taught_by(visitor)
    ]
    lead = "Students join on their phones with a code, and need no account. You see what they doubt, and how they rule."
    content = [tag("h1", "Teach a class"), tag("p", lead, class_="fr-lead"), form]
    content += [tag("h2", "Your classes"), tag("ul", mine, class_="app-list")] if mine else []
    return page("Teach a class", tag("div", content, class_="fr-prose"), under="Teach")
