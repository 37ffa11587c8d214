"""Which cells open a notebook, and whether they may run unasked."""

import os
import shutil

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output

from sackson.cli import main
from sackson.hosts.jupyter.cells import Cell, down_to_the_board
from sackson.hosts.jupyter.trust import Trust
from support import ROOT

CODE = ["sackson.explore('duel')"]


@pytest.fixture
def notary():
    return NotebookNotary(db_file=":memory:", secret=b"a test's")


@pytest.fixture
def edition(tmp_path):
    folder = tmp_path / "club"
    write(folder / "notebooks" / "duel.ipynb", *CODE)
    (folder / "games").mkdir()
    (folder / "games" / "duel.py").write_text("RULES = 1")
    return folder


def write(file, *sources, shows=False):
    outputs = [new_output("display_data", {"text/html": "<p>A board</p>"})] * shows
    cells = [new_code_cell(source, metadata={"tags": ["live"]}, outputs=outputs) for source in sources]
    file.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), file)
    return file


def test_every_essay_and_lesson_opens_live_in_a_copy_and_starts_no_experiment(tmp_path, notary):
    main(["notebooks", str(tmp_path), "--copy-only"])
    trust = Trust(ROOT / "notebooks", tmp_path, notary)
    files = [*tmp_path.glob("*.ipynb"), *tmp_path.glob("lessons/*.ipynb")]
    assert len(files) >= 11
    for file in files:
        cells = [Cell.read(cell) for cell in nbformat.read(file, 4).cells]
        chosen = trust.opening(file, cells)
        code = [cells[index].source for index in chosen]
        assert chosen[0] == 1 and trust.allows(file, code), file
        assert not any(word in source for source in code for word in ("lab.", "simulate", "witness", ".check("))


@pytest.mark.parametrize(
    "changed", ["games/duel.py", "games/new.py", "notebooks/sackson.py", "notebooks/a/__init__.py"]
)
def test_a_shipped_cell_does_not_run_beside_python_that_does_not_ship(edition, tmp_path, notary, changed):
    copy = shutil.copytree(edition, tmp_path / "copy")
    trust, essay = Trust(edition, copy, notary), copy / "notebooks" / "duel.ipynb"
    assert trust.allows(essay, CODE)
    assert not trust.allows(essay, [*CODE, "more()"])
    assert not trust.allows(write(copy / "sent" / "notebooks" / "duel.ipynb", *CODE), CODE)
    (copy / changed).parent.mkdir(exist_ok=True)
    (copy / changed).write_text("RULES = 2")
    assert not trust.allows(essay, CODE)


def test_an_edition_in_its_own_folder_ships_what_it_held_when_first_opened(edition, notary):
    essay = edition / "notebooks" / "duel.ipynb"
    assert Trust(edition, edition, notary).allows(essay, CODE)
    write(essay, "altered()")
    sent = write(essay.with_name("sent.ipynb"), *CODE)
    later = Trust(edition, edition, notary)
    assert not later.allows(essay, ["altered()"]) and not later.allows(sent, CODE)
    later.remember(essay, ["altered()"])
    assert Trust(edition, edition, notary).allows(essay, ["altered()"])


@pytest.mark.parametrize("shows", [True, False])
def test_a_signature_counts_only_for_cells_that_show_something(edition, notary, shows):
    trust = Trust(edition, edition, notary)
    sent = write(edition / "sent.ipynb", *CODE, shows=shows)
    assert not trust.allows(sent, CODE)
    notary.sign(nbformat.read(sent, 4))
    assert trust.allows(sent, CODE) == shows
    assert not trust.allows(sent, ["other()"])


def test_an_essay_with_no_tags_runs_down_to_its_board_unless_the_lab_comes_first():
    def chosen(*sources):
        return down_to_the_board([Cell(source, False) for source in sources])

    assert chosen("", "import sackson", "", "sackson.explore(game)", "more()") == [1, 3]
    assert chosen("sackson.lab.rank(game)", "sackson.explore(game)") == chosen("import sackson") == []


@pytest.mark.skipif(os.name != "posix", reason="There is no root")
def test_in_a_clone_it_opens_a_copy_and_root_needs_no_flag(tmp_path, monkeypatch):
    def start(program, command):
        started.extend(command)
        raise KeyboardInterrupt

    started = []
    (tmp_path / "notebooks").symlink_to(ROOT / "notebooks")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", start)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    main(["notebooks"])
    assert {"--allow-root", f"--ServerApp.root_dir={tmp_path / 'my-notebooks'}"} <= set(started)
    assert (tmp_path / "my-notebooks" / "start.ipynb").exists()
