"""A saved notebook as HTML that fetches nothing and runs nothing. nbconvert draws it."""

import base64
import logging
import re
import warnings
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import nbformat
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter

from sackson.files import read_text, shown
from sackson.hosts.site.discretion import without_paths

_NEEDS_A_KERNEL = re.compile(r"jupyter\.widget|javascript")


class Drawn(NamedTuple):
    body: BeautifulSoup
    was_run: bool


def drawn(file: Path, root: Path) -> Drawn:
    """A notebook or a Markdown file of the edition in `root`. A `ValueError` if it is damaged."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about what nbformat has mended
            notebook = _read(file)
            code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
            was_run = not code or any(cell.get("outputs") or cell.get("execution_count") for cell in code)
            _for_reading(notebook, root)
            body = BeautifulSoup(_converter().from_notebook_node(notebook)[0], "html.parser")
    except Exception as error:  # nbformat and nbconvert raise all kinds
        cause = getattr(error, "strerror", None) or next(iter(str(error).splitlines()), type(error).__name__)
        raise ValueError(f"{shown(file)}: it cannot be read as a notebook ({cause[:200]})") from None
    _tidy(body)
    return Drawn(body, was_run)


@cache
def _converter() -> HTMLExporter:
    converter = HTMLExporter(template_name="basic", exclude_anchor_links=True)  # type: ignore[no-untyped-call]
    converter.exclude_input_prompt = converter.exclude_output_prompt = True
    converter.log = logging.Logger(__name__, logging.CRITICAL)  # it would count the pictures that lack a description
    return converter


def _read(file: Path) -> Any:
    new: Any = nbformat.v4
    text = read_text(file)
    if file.suffix.lower() == ".md":
        return new.new_notebook(cells=[new.new_markdown_cell(text)])
    reader: Any = nbformat.reader
    return nbformat.convert(reader.reads(text), 4)  # type: ignore[no-untyped-call]


def _for_reading(notebook: Any, root: Path) -> None:
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        cell.source = without_paths(cell.source, root)
        if cell.cell_type == "markdown":
            cell.source = _with_attachments(cell.source, cell.pop("attachments", None) or {})
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            for kind in list(filter(_NEEDS_A_KERNEL.search, data)):
                del data[kind]
            for holder, keys in (
                (data, [kind for kind in data if kind.startswith("text/")]),
                (output, ["text", "evalue"]),
            ):
                holder.update({key: without_paths(holder[key], root) for key in keys if key in holder})
            if "traceback" in output:
                output.traceback = [without_paths(line, root) for line in output.traceback]


def _with_attachments(source: str, attachments: dict[str, dict[str, str]]) -> str:
    """nbconvert misses one in an HTML tag, and refuses the whole notebook for one that is lost."""
    for name in sorted(attachments, key=len, reverse=True):
        for kind, data in list(attachments[name].items())[:1]:
            packed = (
                base64.b64encode(data.encode()).decode() if data.lstrip().startswith("<") else "".join(data.split())
            )
            for written in (name, quote(name)):
                source = source.replace(f"attachment:{written}", f"data:{kind};base64,{packed}")
    return re.sub(r"""(?<=[("'])attachment:""", "", source)


def _tidy(body: BeautifulSoup) -> None:
    """What is too wide for a phone scrolls, also by keyboard."""
    for element in body.select("script, link, iframe, object, embed, video, audio, base, meta"):
        element.decompose()
    for picture in body.select("img[alt^='No description']"):  # nbconvert's words
        picture["alt"] = "The figure that the code above draws" if picture.find_parent(class_="output") else "A picture"
    for table in body.select("table"):
        table.wrap(body.new_tag("div", attrs={"class": "si-wide", "tabindex": "0"}))
