"""What of an author's is not for publishing: hidden files, tests, teachers' keys, and the paths of his computer."""

import re
from pathlib import Path

from sackson.editions.layout import is_a_test
from sackson.hosts.site.publishing import MANIFEST

_KEYS_FOLDER = re.compile(r"(?i)(answer[-_ ]?)?keys|teachers?")
_KEY_FILE = re.compile(r"(?i)(.*[-_ .])?key|teacher(s|['’]s)?([-_ ].*)?")


def is_public(file: Path, root: Path) -> bool:
    """Whether a file may go on the site of the edition in `root`."""
    if not file.is_relative_to(root) or not file.is_file():
        return False
    path = file.relative_to(root)
    folders = [folder.lower() for folder in path.parts[:-1]]
    is_a_site = any((root / folder / MANIFEST).exists() for folder in path.parents[:-1])
    if is_a_site or any(part.startswith(".") for part in path.parts):
        return False
    return folders[:1] == ["transcriptions"] or not (
        (file.suffix == ".py" and is_a_test(file))
        or "tests" in folders
        or folders[:1] == ["vendor"]
        or (folders[:1] != ["games"] and any(map(_KEYS_FOLDER.fullmatch, folders)))
        or is_a_lessons_key(file, root)
    )


def is_a_lessons_key(file: Path, root: Path) -> bool:
    """Like "1-key.ipynb" or "Teacher notes.md" beside the lessons. A lesson of such a name is no key."""
    beside = file.parent.as_posix().lower() == (root / "notebooks" / "lessons").as_posix().lower()
    return beside and bool(_KEY_FILE.fullmatch(file.stem)) and not file.with_suffix(".py").exists()


def without_paths(text: str, root: Path) -> str:
    """With the edition's files given from its folder, and any others in the home folder from "~"."""
    for folder, short in ((root, "."), (Path.home(), "~")):
        if len(folder.parts) > 1:
            for form in dict.fromkeys([str(folder), folder.as_posix(), str(folder).replace("\\", "\\\\")]):
                whole = rf"(?:(?<![\w.])|(?<=\dm)){re.escape(form)}(?![\w-])"  # it may follow a colour's code
                text = re.sub(whole, short, text) if form in text else text
    return text
