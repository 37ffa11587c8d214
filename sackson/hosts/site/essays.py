"""An edition's notebooks as pages, with their pictures, and with links that lead round the site."""

import base64
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from sackson.editions import Edition
from sackson.files import named, shown
from sackson.hosts.site import notebooks, stills
from sackson.hosts.site.discretion import is_a_lessons_key, is_public
from sackson.hosts.site.layout import Sheet, Site
from sackson.hosts.site.lessons import Course
from sackson.markup import Content, Markup, tag

_AS_TEXT = "This is the lesson as text. Its exercises are checked on a page of their own."
_JUPYTER_ONLY = re.compile(r"Run All Cells|need no Python|Shift\+Enter|This is a still|To hand in your work")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!])\s+(?![^<>]*>)")
_PICTURES = {".svg": "svg+xml", ".jpg": "jpeg"} | {f".{kind}": kind for kind in ("png", "jpeg", "gif", "webp", "avif")}


class Essay(NamedTuple):
    """`path` is its page's in the site."""

    file: Path
    layer: Edition
    path: str
    title: str
    summary: str

    @property
    def is_among_lessons(self) -> bool:
        return self.file.is_relative_to(self.layer.layout.lessons)


def add(site: Site, courses: Sequence[Course]) -> dict[Path, Essay]:
    """A page for each notebook and Markdown file that can be read, but no teacher's key."""
    found: dict[Path, tuple[Essay, notebooks.Drawn]] = {}
    for layer in site.edition.layers:
        for name, file in _public(site, layer):
            try:
                drawn = notebooks.drawn(file, layer.folder)
            except ValueError as error:
                site.report.fault(str(error))
                continue
            path = f"{site.claim('essays', *PurePosixPath(name).with_suffix('').parts)}.html"
            found[file] = Essay(file, layer, path, _title(drawn.body, file), ""), drawn
    paths = {file: essay.path for file, (essay, _) in found.items()}
    taught = {course.notebook: course for course in courses}
    return {file: _write(site, essay, drawn, paths, taught.get(file)) for file, (essay, drawn) in found.items()}


def _public(site: Site, layer: Edition) -> Iterator[tuple[str, Path]]:
    """Notebooks first, so that one keeps its address if a Markdown file has its name."""
    files = {file: name for name, file in layer.layout.essay_files().items()}
    for entry in layer.manifest.games.values():
        if "essay" in entry:
            files.setdefault(named(layer.folder, entry["essay"]), entry["essay"])
    for file in sorted(files, key=lambda file: (file.suffix.lower() == ".md", files[file])):
        if is_public(file, layer.folder):
            yield files[file], file
        elif is_a_lessons_key(file, layer.folder):
            site.report.remark(f"{shown(file)}: it is named like a teacher’s key, so it is not published.")


def _write(site: Site, essay: Essay, drawn: notebooks.Drawn, paths: Mapping[Path, str], course: Course | None) -> Essay:
    sheet, body = Sheet(site, essay.path), drawn.body
    _turn_links(body, sheet, essay, paths)
    _embed_pictures(body, site, essay)
    has_boards = stills.enliven(body, sheet, essay.file)
    _drop_advice(body)
    summary = _summary(body)
    if not drawn.was_run:
        site.report.remark(
            f"{shown(essay.file)}: it was saved without being run, so its page has no outputs and no boards. "
            "`sackson check --update` runs it and saves them."
        )
    if body.h1 and (course or body.select(".code_cell")):
        body.h1.insert_after(stills.parsed(_how_to_run(sheet, essay, course, has_boards, drawn.was_run)))
    under = "Lessons" if essay.is_among_lessons else "Essays"
    sheet.write(essay.title, tag("article", Markup(body.decode()), class_="si-essay"), under=under)
    return essay._replace(summary=summary)


def _how_to_run(sheet: Sheet, essay: Essay, course: Course | None, has_boards: bool, was_run: bool) -> Markup:
    if course and course.aims:
        do = sheet.link("Do the lesson", course.path, class_="fr-button fr-primary")
        return tag("div", tag("p", _AS_TEXT, class_="fr-aside"), tag("p", do))
    if course:
        return tag("p", course.elsewhere, class_="fr-aside")
    said: list[Content] = ["This is a saved notebook. " if was_run else "This notebook was saved without its outputs. "]
    said += ["Its boards are live, or lead to one that is. "] * has_boards
    if essay.layer.is_default:
        said += ["To run its cells, install sackson and use ", tag("code", "sackson notebooks"), "."]
    return tag("p", said, class_="fr-aside")


def _title(body: BeautifulSoup, file: Path) -> str:
    if not (body.h1 and body.h1.get_text().strip()):
        body.insert(0, stills.parsed(tag("h1", file.stem)))
    assert body.h1
    return body.h1.get_text()


def _summary(body: BeautifulSoup) -> str:
    """The first paragraph that is not a quotation, a line of links, or about cells. One of some length is preferred."""
    ours = body.select(".text_cell_render p:not(blockquote p, :has(a))")
    texts = (" ".join(paragraph.get_text().split()) for paragraph in ours)
    fit = [text for text in texts if text and not re.search(r"\bcells?\b", text)]
    return next((text for text in fit if len(text) > 70), fit[0] if fit else "")


def _local(address: str, essay: Essay) -> Path | None:
    """The file that an address in an essay means, unless it is one on the web or in the essay itself."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return None
    if (parts.scheme or parts.netloc or not parts.path) and parts.scheme != "file":
        return None
    return Path(os.path.normpath(essay.file.parent / unquote(parts.path).replace("\0", "")))


def _turn_links(body: BeautifulSoup, sheet: Sheet, essay: Essay, paths: Mapping[Path, str]) -> None:
    """A link to a file that the site lacks becomes plain words."""
    for link in body.select("a[href]"):
        address = str(link["href"])
        if (target := _local(address, essay)) is None:
            continue
        if target in paths:
            link["href"] = sheet.to(paths[target] + "".join(address.partition("#")[1:]))
        else:
            link.unwrap()


def _embed_pictures(body: BeautifulSoup, site: Site, essay: Essay) -> None:
    """One on the web becomes a link, since the site makes no outside request."""
    for picture in body.select("img:not([src^='data:'])"):
        address, words = str(picture.get("src", "")), str(picture.get("alt", ""))
        file = _local(address, essay)
        if file and file.suffix.lower() in _PICTURES and is_public(file, essay.layer.folder):
            picture["src"] = (
                f"data:image/{_PICTURES[file.suffix.lower()]};base64,{base64.b64encode(file.read_bytes()).decode()}"
            )
            picture.attrs.pop("srcset", None)
        elif address.startswith(("https://", "http://")) and not picture.find_parent("a"):
            picture.replace_with(stills.parsed(tag("a", words or "A picture", href=address)))
        else:
            picture.replace_with(words)
            if file:
                lack = f"its picture {unquote(address)[:200]} is not among the edition’s public files"
                site.report.remark(f"{shown(essay.file)}: {lack}, so its page goes without.")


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
            paragraph.append(stills.parsed(Markup(" ".join(kept))))
