"""Notebooks open live in real JupyterLab, and a board that has lost its kernel says so."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from sackson.authoring.notebooks import KERNEL, WIDGET
from support import browsing
from support.browsing import Board, lab_command

SESSION = "jupyterapp.shell.currentWidget.sessionContext"
BOARD = "import sackson\nsackson.explore('constellation')"


@pytest.fixture(autouse=True)
def new_laptop(page, lab):
    page.set_viewport_size({"width": 1366, "height": 768})
    lab.forget_boards()
    yield
    lab.forget_boards()


def write(file, *cells):
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), file)


def plays(page):
    """With no scrolling, and with nothing in its way."""
    root = page.locator(".sackson").first
    step = root.get_by_role("button", name="Step forward")
    for part in (root.locator(".sk-board"), step):
        expect(part).to_be_in_viewport(ratio=1)
    before = root.locator(".sk-count").inner_text()
    step.click()
    expect(root.locator(".sk-count")).not_to_have_text(before)
    expect(page.locator(".jp-Dialog, .Toastify__toast, .jp-FileBrowser:visible, .sackson-lost")).to_have_count(0)


def test_the_start_page_is_live_at_first_and_after_closing_restarting_and_shutting_down(page, lab):
    shipped = (lab.folder / "start.ipynb").read_bytes()
    page.goto(f"{lab.address}/?token={lab.token}")
    assert browsing.opened(page) == "live"
    plays(page)

    lab_command(page, "application:close")  # which would wait for an answer, if opening counted as a change
    assert (lab.folder / "start.ipynb").read_bytes() == shipped
    lab_command(page, "docmanager:open", path="start.ipynb")
    assert browsing.opened(page) == "live"
    plays(page)

    old = Board(page).root.element_handle()
    page.evaluate(f"{SESSION}.restartKernel()")
    page.wait_for_function("old => !old.isConnected", arg=old)
    plays(page)
    assert browsing.opened(page) == "live"
    assert not page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty")

    page.get_by_role("button", name="Full window").click()
    page.evaluate(f"{SESSION}.shutdown()")
    expect(page.locator(".sackson-lost")).to_contain_text("The kernel has stopped")
    expect(page.locator("[inert] .sackson")).to_have_count(1)
    page.get_by_role("button", name="Bring it back").click()
    expect(page.locator(".sackson-lost")).to_have_count(0)
    plays(page)
    assert page.faults == []


def test_other_code_waits_to_be_asked_and_its_board_then_answers_beside_a_running_cell(page, lab):
    folder = lab.folder / "sent"
    folder.mkdir()
    waits = "import time\nwhile not Path('done').exists():\n    time.sleep(0.05)"
    write(
        folder / "essay.ipynb",
        new_code_cell(f"from pathlib import Path\nPath('ran').touch()\n{BOARD}", metadata={"tags": ["live"]}),
        new_markdown_cell("Words.\n\n" * 60),
        new_code_cell(f"Path('began').touch()\n{waits}"),
    )
    browsing.open_notebook(page, lab, "sent/essay.ipynb")
    expect(page.locator(".sackson-note")).to_contain_text("it has not been run")
    assert not (folder / "ran").exists()

    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    board = Board(page)
    while not (folder / "began").exists():
        page.wait_for_timeout(50)
    board.click(board(".sk-legal").first)
    expect(page.locator(".sackson-note")).to_have_count(0)
    lab_command(page, "docmanager:save")
    [saved] = nbformat.read(folder / "essay.ipynb", 4).cells[0].outputs
    assert WIDGET not in saved.data and "This is a still" in saved.data["text/html"]

    page.reload()  # the cell is still running, and the reader has now run the board's code himself
    assert browsing.opened(page) == "live"
    board.click(board(".sk-legal").first)
    (folder / "done").touch()


def test_an_altered_essay_stays_a_still_and_links_stay_within_their_notebook(page, lab):
    file = lab.folder / "weirdos.ipynb"
    shipped = file.read_bytes()
    essay = nbformat.read(file, 4)
    essay.cells[1].source = f"open('ran', 'w').close()\n{essay.cells[1].source}"
    essay.cells.append(new_markdown_cell("[Up](#Same)"))
    essay.cells[0].source += "\n\n## Same"
    write(lab.folder / "other.ipynb", new_markdown_cell("## Same"))
    try:
        nbformat.write(essay, file)
        browsing.open_notebook(page, lab, "other.ipynb")
        lab_command(page, "docmanager:open", path=file.name)
        expect(page.locator(".sackson-note")).to_be_in_viewport()
    finally:
        file.write_bytes(shipped)
    still = page.locator(".jp-OutputArea img").first
    assert still.evaluate("image => image.decode().then(() => image.naturalWidth > 0)")
    browsing.let_go(page)
    page.get_by_role("link", name="Up", exact=True).click()
    expect(page.locator("h2", has_text="Same").last).to_be_in_viewport()
    assert not (lab.folder / "ran").exists()

    page.get_by_role("button", name="Run it").click()
    plays(page)
    assert (lab.folder / "ran").exists()
