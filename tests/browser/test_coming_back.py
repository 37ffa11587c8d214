"""A reader's lines, rulesets and unfinished edits, after he has gone and come back, in each of the three hosts."""

import pytest
from playwright.sync_api import expect

import sackson
from sackson.engine import links
from support import browsing
from support.accessibility import serious_faults
from support.app import served
from support.browsing import Board
from support.exported import hosting, require_pyodide, shared_site
from support.servers import free_port

STORED = sackson.edition().opening_match(sackson.game("constellation"))
NAME = "<b>Harsh</b>"
DOUBLE = "def worth(self, square):\n    return 2"
UNFINISHED = "def worth(self, square):\n    return 2 +"


def seen(board):
    texts = [board(part).all_text_contents() for part in (".sk-lines option", ".sk-count", ".sk-score", ".sk-telling")]
    return *texts, board("[data-id=rulesets] > button").text_content()


def comes_back(page, left):
    board = Board(page)
    expect(board(".sk-lines option")).to_have_count(len(left[0]), timeout=120_000)
    assert seen(board) == left
    return board


def work_on(board):
    """Change a rule, name the result, and begin a match between two people."""
    board.switch("last_whites", "finisher")
    board("[data-id=rulesets] > button").click()
    board.root.get_by_label("Name these rules").fill(NAME)
    board.press("Enter")
    expect(board("[data-id=rulesets] > button")).to_contain_text(NAME)
    board.click(board(".sk-side button").last)
    board.click("New deal")
    board.choose("Who plays North", "person")
    board.click(board(".sk-legal").first)


def edit_a_clause(board):
    board("[data-id=phrase-taken_markers]").click()
    board("[data-id=clause-worth]").get_by_role("button", name="Edit this rule…").click()
    board.type_code(DOUBLE)
    board.click("Apply")
    expect(board(".sk-parting h3")).to_have_text("Move 1 is the first that differs, in the scores.")
    board.click(board(".sk-side button").last)
    board.type_code(UNFINISHED)


def in_a_new_tab(page):
    address, other = page.url, page.context.new_page()
    page.close(run_before_unload=True)
    other.goto(address)
    return other


def test_in_jupyterlab_after_run_all_a_new_kernel_and_a_reload(page, lab):
    browsing.run_cells(page, lab, "import sackson\nsackson.explore(sackson.load('matches/constellation.json'))")
    board = Board(page)
    work_on(board)
    edit_a_clause(board)
    left = seen(board)
    board.root.evaluate("(root) => root.removeAttribute('data-revision')")  # so that only a new board is found
    browsing.lab_command(page, "notebook:run-all-cells")
    assert comes_back(page, left).code == UNFINISHED

    browsing.lab_command(page, "docmanager:save")
    name = page.evaluate("jupyterapp.shell.currentWidget.context.path")
    browsing.stop_kernels(page, lab)
    browsing.run_notebook(page, lab, name)
    board = comes_back(page, left)
    assert board.code == UNFINISHED
    board.button("Start afresh…").click()
    board.click("Yes")
    expect(board(".sk-lines option")).to_have_count(1)


def test_on_the_site_after_a_reload_and_a_closed_tab(page, tmp_path_factory):
    require_pyodide()
    folder = shared_site(tmp_path_factory)
    with hosting(folder.parent) as host:
        page.goto(f"{host.address}/{folder.name}/games/constellation.html")
        board = Board(page)
        board.click("Step forward")
        board.click("Step forward")
        page.reload()
        expect(Board(page)(".sk-count")).to_have_text("Move 2 of 22")
        assert not [path for path in host.asked if "/python/" in path], "a place alone needs no Python"

        work_on(board)
        edit_a_clause(board)
        left = seen(board)
        page = in_a_new_tab(page)
        assert comes_back(page, left).code == UNFINISHED

        host.asked.clear()
        page.goto(f"{host.address}/{folder.name}/essays/constellation.html")
        board = Board(page)
        board.unfold(board("[data-id=rulesets]"))
        board("[data-id=rulesets] > button").click()
        expect(board(".sk-rulesets .sk-option").last).to_have_text(NAME)
        assert not page.workers
        board.click(board(".sk-rulesets input[type=radio]").last)
        expect(board(".sk-parting h3")).to_contain_text("Move 11 is the first")


def test_in_the_app_after_a_closed_tab_and_a_new_server_but_a_link_shows_what_was_sent(page, tmp_path):
    port = free_port()
    link = f"http://127.0.0.1:{port}/play#{links.token(STORED, 4)}"
    with served(tmp_path, port=port):
        page.goto(f"http://127.0.0.1:{port}/play?game=constellation&stored")
        board = Board(page)
        work_on(board)
        assert serious_faults(page) == []
        left = seen(board)
        page = in_a_new_tab(page)
        board = comes_back(page, left)
        board(".sk-text").get_by_text("Tried with more pcs.").click()
        expect(board(".sk-rulesets [data-id='More pieces'] input")).to_be_focused()

        sent = page.context.new_page()
        sent.goto(link)
        Board(sent).click("New deal")
        sent = in_a_new_tab(sent)
        expect(Board(sent)(".sk-lines option")).to_have_count(2)
        expect(Board(sent)(".sk-count")).to_have_text("Move 4 of 22")
        sent.close()
    expect(page.locator(".app-lost")).to_be_visible()
    with served(tmp_path, port=port):
        expect(page.locator(".app-lost")).to_have_count(0)
        board = comes_back(page, left)
        page.evaluate("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }; 0")
        board.click("New deal")
        expect(board.root.get_by_role("alert")).to_contain_text("not being kept: this browser’s storage is full")


@pytest.fixture(autouse=True)
def no_faults(page):
    yield
    assert page.faults == []
