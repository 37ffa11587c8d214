"""A small edition of an invented author's, for a test to copy and to change."""

import shutil

from support import DATA

HARBOUR = DATA / "editions" / "harbour"


def harbour(parent, files=None):
    """A copy in this folder, with more files by their paths. None removes one."""
    folder = shutil.copytree(HARBOUR, parent / "harbour")
    for name, text in (files or {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).unlink() if text is None else (folder / name).write_text(text, "utf-8")
    return folder


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")
