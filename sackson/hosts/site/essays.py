"""The saved notebooks as pages. nbconvert draws them; then their links lead round the site, and stills come alive."""

import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup, Tag
from nbconvert import HTMLExporter

from sackson.editions import default
from sackson.engine import Game, links
from sackson.explorer import actions
from sackson.files import read_text
from sackson.hosts.site import lessons
from sackson.hosts.site.layout import Sheet, Site
from sackson.markup import Markup, tag

_TEACHERS_ONLY = re.compile(r"(?i)(?<![a-z])(keys?|teachers?)(?![a-z])")
_LIVE = "application/vnd.jupyter.widget-view+json"
_SAVED = (
    "This is a saved notebook. Its boards are live, or lead to one that is. "
    "To run its cells and check any exercises, install sackson and use "
)
_AS_TEXT = "This is the lesson as text. Its exercises are checked on a page of their own."
_JUPYTER_ONLY = re.compile(r"Run All Cells|need no Python|Shift\+Enter|This is a still|To hand in your work")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!])\s+(?![^<>]*>)")


class Essay(NamedTuple):
    """`name` is its path among the notebooks, and `path` its page's in the site."""

    name: str
    path: str
    title: str
    summary: str


def add(site: Site, folder: Path, boards: Mapping[Game, str]) -> list[Essay]:
    """A page for each notebook and Markdown file, but no teacher's key. `boards` has the page of each game."""
    found = sorted(path.relative_to(folder).as_posix() for kind in ("*.ipynb", "*.md") for path in folder.rglob(kind))
    public = [name for name in found if not _TEACHERS_ONLY.search(name) and "/." not in f"/{name}"]
    paths = {name: f"essays/{posixpath.splitext(name)[0]}.html" for name in public}
    converter = HTMLExporter(template_name="basic", exclude_anchor_links=True)  # type: ignore[no-untyped-call]
    converter.exclude_input_prompt = converter.exclude_output_prompt = True
    essays = []
    for name, path in paths.items():
        sheet = Sheet(site, path)
        body = BeautifulSoup(converter.from_notebook_node(_notebook(folder / name))[0], "html.parser")
        _turn_links(body, sheet, name, paths)
        _tidy(body)
        for picture in body.select(".output_html div > img[src^='data:image/svg']"):
            _enliven(picture, sheet, boards)
        _drop_advice(body)
        title, summary = _title(body, name), _summary(body)
        if name.endswith(".ipynb") and body.h1:
            body.h1.insert_after(_parsed(_how_to_run(sheet, name)))
        under = "Lessons" if name.startswith(lessons.FOLDER) else "Essays"
        sheet.write(title, tag("article", Markup(body.decode()), class_="si-essay"), under=under)
        essays.append(Essay(name, path, title, summary))
    return essays


def _how_to_run(sheet: Sheet, name: str) -> Markup:
    if lesson := lessons.live(sheet.site, name):
        do = sheet.link("Do the lesson", lessons.path(lesson), class_="fr-button fr-primary")
        return tag("div", tag("p", _AS_TEXT, class_="fr-aside"), tag("p", do))
    return tag("p", _SAVED, tag("code", "sackson notebooks"), ".", class_="fr-aside")


def _notebook(path: Path) -> Any:
    new: Any = nbformat.v4
    try:
        text = read_text(path)
        if path.suffix == ".md":
            return new.new_notebook(cells=[new.new_markdown_cell(text)])
        notebook = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path}: it cannot be read as a notebook ({str(error).splitlines()[0]})") from None
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(_LIVE, None)
    return notebook


def _title(body: BeautifulSoup, name: str) -> str:
    if not body.h1:
        body.insert(0, _parsed(tag("h1", Path(name).stem)))
    assert body.h1
    return body.h1.get_text()


def _summary(body: BeautifulSoup) -> str:
    """The first paragraph of some length that is not a quotation, a line of links, or about the notebook's cells."""
    ours = body.select(".rendered_html p:not(blockquote p, :has(a))")
    texts = (" ".join(paragraph.get_text().split()) for paragraph in ours)
    return next((text for text in texts if len(text) > 70 and not re.search(r"\bcells?\b", text)), "")


def _turn_links(body: BeautifulSoup, sheet: Sheet, name: str, paths: Mapping[str, str]) -> None:
    """A link to a file that the site lacks becomes plain words."""
    for link in body.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if address.scheme or address.netloc or not address.path:
            continue
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(address.path)))
        if target in paths:
            link["href"] = sheet.to(paths[target] + f"#{address.fragment}" * bool(address.fragment))
        else:
            link.unwrap()


def _tidy(body: BeautifulSoup) -> None:
    """Nothing is fetched or run, and what is too wide for a phone scrolls, also by keyboard."""
    for element in body.select("script, link, iframe"):
        element.decompose()
    for picture in body.select("img:not([src^='data:'])"):
        picture.replace_with(str(picture.get("alt", "")))
    for picture in body.select("img[alt^='No description']"):  # nbconvert's words
        picture["alt"] = "The figure that the code above draws"
    for table in body.select("table"):
        table.wrap(body.new_tag("div", attrs={"class": "si-wide", "tabindex": "0"}))


def _drop_advice(body: BeautifulSoup) -> None:
    """Leave out the sentences that tell how to start the notebook in JupyterLab."""
    for advice in body.select("em"):
        if advice.get_text().endswith(".") and _JUPYTER_ONLY.search(advice.get_text()):
            advice.replace_with("")
    for paragraph in body.select("p"):
        sentences = _BETWEEN_SENTENCES.split(paragraph.decode_contents())
        kept = [sentence for sentence in sentences if not _JUPYTER_ONLY.search(sentence)]
        if not "".join(kept).strip():
            paragraph.decompose()
        elif kept != sentences:
            paragraph.clear()
            paragraph.append(_parsed(Markup(" ".join(kept))))


def _enliven(picture: Tag, sheet: Sheet, boards: Mapping[Game, str]) -> None:
    """An explorer's still becomes that explorer. Another still links to its position, or else to its game."""
    still = picture.parent
    assert still is not None
    token = _token(still)
    is_whole_output = still.parent is not None and "output_html" in still.parent.get_attribute_list("class")
    if token and is_whole_output and "This is a still" in still.get_text():
        with suppress(ValueError):  # it holds code, or is of a game that the notebook defines
            match, move = links.read(token, default().game)
            opens_there = actions.begun(match, None, None)[0].frame.moves == move
            live = sheet.screen(
                sheet.site.reel(match), Markup(still.decode_contents()), move=None if opens_there else move
            )
            still.replace_with(_parsed(live))
            return
    if token and sheet.site.python and links.unpacked(token).get("game") in [game.name for game in boards]:
        label, target = "Play on from this position", f"play.html#{token}"
    elif named := [
        game for game in boards if str(picture.get("alt")).startswith((f"{game.title},", f"{game.title} ("))
    ]:
        label, target = f"Open the board of {named[0].title}", boards[named[0]]
    else:
        return
    (still.p or still).append(_parsed(tag("span", " ", sheet.link(label, target))))


def _token(still: Tag) -> str | None:
    with suppress(KeyError, ValueError):  # it holds no match, or one too large for a link
        return links.packed(str(still.attrs.pop("data-match")))
    return None


def _parsed(markup: Markup) -> BeautifulSoup:
    return BeautifulSoup(markup, "html.parser")
