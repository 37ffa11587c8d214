"""The site's own pages: home, a board for each game and stored match, the diary, and the page that opens links."""

from collections.abc import Mapping
from typing import NamedTuple

from sackson import paper
from sackson.diary import Page
from sackson.diary.display import blocks_html, credit, paragraphs
from sackson.editions import default
from sackson.engine import Game, Match, record, svg
from sackson.explorer import actions, gallery
from sackson.files import shipped
from sackson.hosts.site import assets, essays, lessons, reels
from sackson.hosts.site.essays import Essay
from sackson.hosts.site.layout import DIARY, HOME, NO_SCRIPTS, Sheet, Site
from sackson.markup import Content, Markup, tag

_LEAD = (
    "Sid Sackson wrote down the games that he invented, played or saw, in a hurry and for himself. "
    "Here each page stands beside a board that runs on its words. "
)
_WITH_PYTHON = (
    "Step through a match, choose another reading of a doubtful phrase or write your own, and see what follows."
)
_WITHOUT = "Step through a match, and see which words made each thing happen."


class Board(NamedTuple):
    path: str
    match: Match


def site(pyodide: Mapping[str, bytes] | None) -> dict[str, bytes]:
    """Every file of the site, by its path."""
    built = Site(python=pyodide is not None)
    assets.add(built, pyodide)
    shown = _games()
    written = essays.add(built, shipped("notebooks"), {game: _board_path(game) for game in shown})
    pages = _pages(shown)
    titles: dict[Game, list[tuple[str, str]]] = {}
    for game in shown:
        boards = _boards(game)
        titles[game] = _about(game, written) + _on_paper(built, game)
        for board in boards:
            _board(Sheet(built, board.path), board, [other for other in boards if other is not board], titles[game])
    for page, path in pages.items():
        _page(Sheet(built, path), page, shown)
    for essay in written:
        if lesson := lessons.live(built, essay.name):
            lessons.add(built, lesson, essay.path)
    _links(Sheet(built, "play.html"), titles)
    _diary(Sheet(built, DIARY), pages)
    _home(Sheet(built, HOME), shown, written, pages)
    return built.files


def _games() -> list[Game]:
    """In the diary's order. A game that was only registered here would be unknown to a browser's Python."""
    ours = [
        game
        for game in map(default().game, default().game_names())
        if game.state.__module__.startswith("sackson.games.")
    ]
    return sorted(ours, key=lambda game: str(game.pages[0].date if game.pages else None))


def _pages(shown: list[Game]) -> dict[Page, str]:
    return {page: f"pages/{page.date}.html" for game in shown for page in game.pages}


def _board_path(game: Game) -> str:
    return f"games/{game.name}.html"


def _boards(game: Game) -> list[Board]:
    """The game's own page, and one for each further stored match."""
    boards = [Board(_board_path(game), default().opening_match(game) or game.start(actions.FIRST_SEED))]
    for path in sorted((shipped("notebooks") / "matches").glob("*.json")):
        match = record.load(path, default().game)
        if match.game.name == game.name and record.dumps(match) != record.dumps(boards[0].match):
            boards.append(Board(f"matches/{path.stem}.html", match))
    return boards


def _about(game: Game, written: list[Essay]) -> list[tuple[str, str]]:
    essay = [
        ("The essay", essay.path) for essay in written if essay.name == getattr(default().essay(game), "name", None)
    ]
    return essay + [("The page", path) for path in _pages([game]).values()][:1]


def _on_paper(built: Site, game: Game) -> list[tuple[str, str]]:
    listed = []
    for label, name, make in (("Rule sheet", "rules", paper.rule_sheet), ("Kit", "kit", paper.kit)):
        for size in paper.SIZES:
            path = f"print/{game.name}-{name}-{size.lower()}.html"
            built.files[path] = make(game, size).encode()
            listed.append((f"{label}, {size}", path))
    return listed


def _title(sheet: Sheet, title: str, links: list[tuple[str, str]], **attributes: str) -> Markup:
    return tag("div", tag("h1", title), [sheet.link(*link) for link in links], class_="fr-title", **attributes)


def _board(sheet: Sheet, board: Board, others: list[Board], links: list[tuple[str, str]]) -> None:
    game = board.match.game
    also = [sheet.link(other.match.title or "Another match", other.path) for other in others]
    sheet.write(
        game.title,
        _title(sheet, game.title, links),
        sheet.screen(sheet.site.reel(board.match), NO_SCRIPTS),
        [tag("p", "Also stored: ", link, class_="fr-aside") for link in also],
        under="Games",
    )


def _links(sheet: Sheet, titles: Mapping[Game, list[tuple[str, str]]]) -> None:
    sheet.write(
        "A match",
        tag("div", tag("h1", "A match from a link"), class_="fr-title", data_game=""),
        [_title(sheet, game.title, links, data_game=game.name, hidden="") for game, links in titles.items()],
        tag("div", NO_SCRIPTS, class_="si-screen", data_opens_link=""),
        screen="explorer",
    )


def _diary(sheet: Sheet, pages: Mapping[Page, str]) -> None:
    stored = "stored/diary.js"
    sheet.site.files[stored] = reels.script(stored, reels.leaves())
    title = _title(sheet, "The diary", [(page.heading, path) for page, path in pages.items()])
    sheet.write("The diary", title, sheet.screen(stored, NO_SCRIPTS), under="The diary", screen="reading_room")


def _page(sheet: Sheet, page: Page, shown: list[Game]) -> None:
    playable = [game for game in shown if page in game.pages]
    buttons = [sheet.link(f"Play {game.title}", _board_path(game), class_="fr-button") for game in playable]
    verbatim = tag("div", blocks_html(paragraphs(page, "verbatim")), class_="si-leaf si-verbatim")
    content = [
        tag("h1", page.heading),
        tag("p", credit(page), class_="fr-aside"),
        tag("p", buttons, sheet.link("Search and cite", DIARY, class_="fr-button"), class_="si-answers"),
        tag("div", blocks_html(paragraphs(page, "reading")), class_="si-leaf"),
        tag("details", tag("summary", "Verbatim, with his line breaks and what he struck out"), verbatim),
    ]
    sheet.write(page.heading, tag("article", content, class_="fr-prose"), under="The diary")


def _home(sheet: Sheet, shown: list[Game], written: list[Essay], pages: Mapping[Page, str]) -> None:
    about_games = [
        essay for game in shown for essay in written if essay.name == getattr(default().essay(game), "name", None)
    ]
    taught = [essay for essay in written if essay.name.startswith(lessons.FOLDER) and essay.name.endswith(".ipynb")]
    others = [essay for essay in written if "/" not in essay.name]
    sheet.write(
        None,
        tag("h1", "Game diaries, to be played"),
        tag("p", _LEAD, _WITH_PYTHON if sheet.site.python else _WITHOUT, class_="fr-lead"),
        _cards("games", "The games", [_game_card(sheet, game, written) for game in shown]),
        _cards("essays", "Essays", [_essay_card(sheet, essay) for essay in dict.fromkeys(about_games + others)]),
        _cards("lessons", "Lessons", [_lesson_card(sheet, essay) for essay in taught]),
        _cards("pages", "The pages", [_page_card(sheet, page, path) for page, path in pages.items()]),
        under="Games",
    )


def _cards(name: str, heading: str, cards: list[Content]) -> Markup | None:
    listed = tag("ul", [tag("li", card, class_="fr-card") for card in cards], class_="fr-cards")
    return tag("section", tag("h2", heading), listed, id=name) if cards else None


def _game_card(sheet: Sheet, game: Game, written: list[Essay]) -> Content:
    links = [("Play", _board_path(game)), *_about(game, written)]
    return [
        tag("h3", sheet.link([svg.image(gallery.portrait(default(), game), ""), game.title], _board_path(game))),
        tag("p", game.credit),
        tag("p", [page.heading for page in game.pages[:1]], class_="fr-aside"),
        tag("p", [sheet.link(*link) for link in links], class_="fr-links"),
    ]


def _essay_card(sheet: Sheet, essay: Essay) -> Content:
    return [tag("h3", sheet.link(essay.title, essay.path)), tag("p", essay.summary)]


def _lesson_card(sheet: Sheet, essay: Essay) -> Content:
    lesson = lessons.live(sheet.site, essay.name)
    links = [("Do the lesson", lessons.path(lesson))] if lesson else []
    links.append(("Read it as text", essay.path))
    return [
        tag("h3", sheet.link(essay.title, links[0][1])),
        tag("p", essay.summary),
        tag("p", [sheet.link(*link) for link in links], class_="fr-links"),
    ]


def _page_card(sheet: Sheet, page: Page, path: str) -> Content:
    links = [sheet.link("Read", path), sheet.link("Search and cite", DIARY)]
    return [
        tag("h3", sheet.link(page.heading, path)),
        tag("p", ", ".join(mention.name for mention in page.mentions)),
        tag("p", "The date is inferred." if page.date_inferred else None, class_="fr-aside"),
        tag("p", links, class_="fr-links"),
    ]
