"""`new`: a folder with a page, a small working game, a notebook, a test and a workflow."""

import importlib.metadata
import json
import keyword
import re
import secrets
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from sackson.archive import Archive
from sackson.archive.entries import Part
from sackson.diary import Page, dates
from sackson.editions import default
from sackson.engine.errors import brief
from sackson.files import PathLike

MAX_NAME = 60
MAX_QUOTED_WORDS = 14

_TEMPLATES = Path(__file__).with_name("templates")
_OWN_PAGE = (
    "Six cards, numbered 1 to 6, are shuffled and laid face up in a row.\n"
    "Each player in turn takes a card from the row, and scores its number.\n"
    "When the row is gone, the higher score wins."
)
_OWN_WORDS = "takes a card from the row"


def new(
    folder: PathLike, page: str | int | None = None, archive: Archive | PathLike | None = None, quote: str | None = None
) -> Path:
    """Start a game in a new or empty folder, whose name it takes, and give the path of its notebook.

    With `page`, a title, date or id, it is built round that entry of the archive, or of the pages that ship. Its first
    question quotes `quote`, or else the sentence that names the game, or else the entry's opening.
    """
    target = Path(folder).expanduser()
    name = name_for(target.resolve().name)
    _require_room(target)
    if page is None and (archive is not None or quote is not None):
        raise ValueError("An archive or a quotation needs a page to go with it: add --page TITLE.")
    title = name.replace("_", " ").upper()
    if page is None:
        source = "A page to start from, which is not from the diary. Put your own words in page.txt."
        pages, on, words = [Page(_OWN_PAGE, title=f"Notes for {title}", source=source)], 0, _OWN_WORDS
    elif isinstance(archive, Archive):
        pages, on, words = _entry(archive, page, title, quote)
    else:
        with Archive(archive, create=False) as opened:
            pages, on, words = _entry(opened, page, title, quote)
    files = _files(name, title, pages, on, words, from_the_diary=page is not None)
    _write(target, files)
    return target / next(file for file in files if file.endswith(".ipynb"))


def name_for(typed: str) -> str:
    """A game's name, such as "my_game", from what a person would call its folder."""
    plain = unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode()
    name = "_".join(re.findall(r"[a-z0-9]+", plain.lower().replace("'", "")))
    if not name or len(name) > MAX_NAME:
        raise ValueError(f"{brief(typed)} cannot name a game: give 1 to {MAX_NAME} letters and digits, like my_game.")
    if name in default().own_games:
        raise ValueError(f"{name!r} is the name of a game that ships with sackson. Choose another, like my_{name}.")
    return name


def _module_for(name: str) -> str:
    """The name itself, unless Python could not import it, or has a module of that name already."""
    taken = name in sys.stdlib_module_names or name in importlib.metadata.packages_distributions()
    special = keyword.iskeyword(name) or re.fullmatch(r"\d.*|test(_.*)?|conftest|sackson|setup", name)
    module = f"game_{name}" if taken or special else name
    return f"{module}_game" if module.endswith("_test") else module


def _require_room(target: Path) -> None:
    if target.is_symlink() and not target.exists():
        raise ValueError(f"{target}: it is a link that leads nowhere. Choose another name")
    if target.exists() and (not target.is_dir() or any(held.name != ".git" for held in target.iterdir())):
        raise ValueError(f"{target}: it exists already, and nothing is overwritten. Choose another name")


def _entry(archive: Archive, key: str | int, title: str, quote: str | None) -> tuple[list[Page], int, str]:
    """The pages of the entry, and which of them has which words to quote."""
    page = archive.page(key)
    entries = archive.entries_on(page)
    entries.sort(key=lambda entry: (not _naming(title).search(entry.text), entry.date != page.date))
    parts = [part for part in entries[0].parts if isinstance(part, Part)] if entries else []
    texts = {part.page: part.text for part in parts} or {page: page.text}
    pages = list(texts)
    if quote is not None:
        words, pages = " ".join(quote.split()), list(dict.fromkeys([*pages, page]))
        on = next((each for each in pages if re.sub("[{}]", "", words) in each.text), page)
        on.quote(words)
        return pages, pages.index(on), words
    for on, words in _phrases(texts, title):
        with suppress(ValueError):
            if str(on.quote(words)) == words:
                return pages, pages.index(on), words
    raise ValueError(f"No words come just once on the page of {page.heading}. Choose some with --quote.")


def _naming(title: str) -> re.Pattern[str]:
    return re.compile(rf"\b{re.escape(title.removeprefix('MY ').removeprefix('THE '))}\b")


def _phrases(texts: dict[Page, str], title: str) -> Iterator[tuple[Page, str]]:
    """Words to quote, best first: from where the game is named, each sentence's opening, and each whole part."""
    for page, text in texts.items():
        for named in _naming(title).finditer(text):
            yield page, _opening(text[named.start() :])
    for page, text in texts.items():
        sentences = re.split(r"(?<=[.!?]) (?=[A-Z])", text[dates.header_end(text) :].strip())
        yield from ((page, _opening(each)) for each in sentences if len(each.split()) > 2 and "(cont" not in each)
    yield from ((page, " ".join(text.split(" ")[:60])) for page, text in texts.items())


def _opening(text: str) -> str:
    return " ".join(re.split(r"(?<=\w{3})[.!?](?: |$)", text)[0].split(" ")[:MAX_QUOTED_WORDS]).strip()


def _files(name: str, title: str, pages: Sequence[Page], on: int, words: str, from_the_diary: bool) -> dict[str, str]:
    module = _module_for(name)
    page_files = ["page.txt", *(f"page-{number}.txt" for number in range(2, len(pages) + 1))]
    about = (
        "The rules here are a stand-in, and not the diary's: replace them with your reading of the page."
        if from_the_diary
        else "The page and the rules are a stand-in: replace them with your own."
    )
    values = {
        "name": name,
        "module": module,
        "title": title,
        "about": about,
        "pages": ", ".join(f'read(HERE / "{file}")[0]' for file in page_files),
        "on": str(on),
        "words": _literal(words),
        "source": _source(),
        "rights": (_TEMPLATES / "rights.md.template").read_text(encoding="utf-8") * from_the_diary,
    }
    made_from = {
        f"{module}.py": "game.py",
        f"{module}.ipynb": "notebook.ipynb",
        f"test_{module}.py": "test.py",
        "matches/first.json": "match.json",
        "README.md": "README.md",
        "pytest.ini": "pytest.ini",
        ".gitignore": "gitignore",
        ".github/workflows/check.yml": "workflow.yml",
    }
    files = {file: page.to_text() for file, page in zip(page_files, pages, strict=True)}
    for file, template in made_from.items():
        text = (_TEMPLATES / f"{template}.template").read_text(encoding="utf-8")
        files[file] = re.sub(r"<<(\w+)>>", lambda found: values[found[1]], text)
    return files


def _literal(words: str) -> str:
    """Words as a Python string, over several lines if they are many."""
    lines = textwrap.wrap(words, 80, drop_whitespace=False, break_on_hyphens=False, replace_whitespace=False)
    written = [json.dumps(line, ensure_ascii=False) for line in lines]
    return written[0] if len(written) == 1 else "\n    " + "\n    ".join(written) + "\n"


def _source() -> str:
    """Where this copy of sackson came from, if anyone can install it from there. It never holds a password."""
    origin = json.loads(importlib.metadata.distribution("sackson").read_text("direct_url.json") or "{}")
    address, commit = urlsplit(origin.get("url", "")), origin.get("vcs_info", {}).get("commit_id")
    public = address._replace(netloc=address.netloc.rpartition("@")[2], query="", fragment="").geturl()
    source = f"git+{public}@{commit}"
    return source if commit and re.fullmatch(r"git\+https://[\w.:/~%@-]+", source) else ""


def _write(target: Path, files: dict[str, str]) -> None:
    """The folder is made whole under another name, so that a failure leaves nothing behind."""
    from nbclient.exceptions import CellExecutionError

    from sackson.authoring.notebooks import run_and_save

    existed = target.is_dir()
    draft = (target if existed else target.parent).absolute() / f".{secrets.token_hex(8)}.part"
    try:
        for file, text in files.items():
            (draft / file).parent.mkdir(parents=True, exist_ok=True)
            (draft / file).write_bytes(text.encode())
        try:
            run_and_save(next(draft.glob("*.ipynb")))
        except (CellExecutionError, RuntimeError) as error:
            raise ValueError(f"{target}: its notebook did not run: {str(error).strip().splitlines()[-1]}") from None
        shutil.rmtree(draft / "__pycache__", ignore_errors=True)
        if not existed:
            _require_room(target)
            draft.rename(target)
            return
        if any((target / made.name).exists() for made in draft.iterdir()):
            _require_room(target)
        for made in list(draft.iterdir()):
            made.rename(target / made.name)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
