"""The stills in a saved notebook. An explorer's becomes that explorer, and another links to its position or game."""

from contextlib import suppress
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from sackson.engine import links
from sackson.explorer import actions
from sackson.files import shown
from sackson.hosts.site.layout import DIARY, Sheet
from sackson.hosts.site.report import Broken, guarded
from sackson.markup import Markup, tag


def enliven(body: BeautifulSoup, sheet: Sheet, file: Path) -> bool:
    """Whether any still of the notebook in `file` is now a board, or leads to one."""
    for advice in body.select(".output_html em"):
        if "To browse" in advice.get_text() and sheet.site.edition.pages:  # a still of the archive's widget
            advice.replace_with(parsed(sheet.link("Open the reading room", DIARY, class_="fr-button")))
    pictures = body.select(".output_html div > img[src^='data:image/svg']")
    return sum(_enlivened(picture, sheet, file) for picture in pictures) > 0


def parsed(markup: Markup) -> BeautifulSoup:
    return BeautifulSoup(markup, "html.parser")


def _enlivened(picture: Tag, sheet: Sheet, file: Path) -> bool:
    site, still = sheet.site, picture.parent
    assert still is not None
    token, name = _held(still)
    if name and name not in site.boards:  # as when the notebook defines it
        return False
    if token and not links.code_in(token):
        is_whole_output = still.parent is not None and "output_html" in still.parent.get_attribute_list("class")
        try:
            with guarded(file) as beat:
                match, move = links.read(token, site.edition.game)
                if is_whole_output and "This is a still" in still.get_text():
                    opens_there = actions.begun(match, None, None)[0].frame.moves == move
                    fallback = Markup(still.decode_contents())
                    still.replace_with(parsed(sheet.board(match, beat, fallback, move=None if opens_there else move)))
                    return True
        except Broken:
            token = None
            site.report.remark(
                f"{shown(file)}: a board of {name} stays a still, as the game’s rules no longer give its match. "
                "If they have changed, `sackson check --update` saves the notebook afresh."
            )
    titled = (
        game for game in site.edition.games if str(picture.get("alt")).startswith((f"{game.title},", f"{game.title} ("))
    )
    name = name or next((game.name for game in titled if game.name in site.boards), "")
    if token and site.plays(name):
        label, target = "Play on from this position", f"play.html#{token}"
    elif name:
        label, target = f"Open the board of {site.edition.game(name).title}", site.boards[name]
    else:
        return False
    (still.p or still).append(parsed(tag("span", " ", sheet.link(label, target))))
    return True


def _held(still: Tag) -> tuple[str | None, str]:
    """The token of its match, and the name of the game."""
    with suppress(KeyError, ValueError):  # it holds no match, or one too large for a link
        token = links.packed(str(still.attrs.pop("data-match")))
        return token, str(links.unpacked(token).get("game"))
    return None, ""
