"""THE WEIRDOS, played by clicking, and a game of one's own from the archive's widget to its board."""

from playwright.sync_api import expect

from support.accessibility import serious_faults
from support.browsing import Board, run_cells, run_notebook, stop_kernels


def put(board, weirdo, cell):
    board(f"[data-pick='{weirdo}']").click()
    target = board(f"[data-id='{cell}']")
    box = target.bounding_box()
    with board.redrawn():
        target.click(position={"x": box["width"] - 9, "y": box["height"] - 9})  # a corner that no weirdo covers


def test_two_people_race_from_an_edited_set_up_to_the_end(page, bare_page):
    page.goto(f"{bare_page}?game=weirdos")
    board = Board(page)
    assert serious_faults(page, board.root) == []
    board.choose("Who plays Snag", "person")
    board.click("Edit set-up")
    put(board, "0a", "Snag’s home")
    expect(board(".sk-error")).to_contain_text("Gloop’s weirdos never go to Snag’s home")
    for weirdo, cell in (("0a", "Gloop’s stair"), ("0b", "Gloop’s stair"), ("1a", "square 3")):
        put(board, weirdo, cell)
    board.click("Play this set-up")
    assert board.scores == [50, 22, 0, 0]

    board(".sk-legal[data-move=a]").focus()
    board.press("Enter")
    expect(board("[data-id=weirdo-0a]")).to_have_attribute("aria-label", "Gloop’s a, at home")
    while board.scores[0] < 52:  # the dice decide how many moves Snag has first
        board.click(board(".sk-legal").last)
    expect(board(".sk-status")).to_have_text("Gloop wins.")
    assert page.faults == []


def test_the_essay_opens_on_its_match_in_jupyterlab(page, lab):
    run_notebook(page, lab, "weirdos.ipynb")
    board = Board(page)
    expect(board(".sk-comment")).to_contain_text("Our reconstruction")
    expect(board(".sk-telling")).to_contain_text("Gloop rolls a 3.")
    board.switch("meeting", "scared")
    expect(board(".sk-parting h3")).to_contain_text("Move 15 is the first that differs")


def test_a_game_is_started_from_a_page_and_played_under_a_readers_own_rule(page, lab):
    run_cells(page, lab, "import sackson\nsackson.browse()")
    archive = page.locator("[data-archive]")
    archive.get_by_role("button", name="Start a game…").click()
    page.keyboard.type("Weirdos\n")
    expect(archive.locator(".ar-starter")).to_contain_text("Choose another, like my_weirdos")
    assert serious_faults(page, archive.locator(".ar-reader")) == []
    archive.get_by_label("The name of your game").fill("Spectrum")
    archive.get_by_role("button", name="Make the folder").click()
    expect(archive).to_contain_text("Open spectrum/notebooks/spectrum.ipynb")

    stop_kernels(page, lab)
    run_notebook(page, lab, "spectrum/notebooks/spectrum.ipynb")
    board = Board(page)
    expect(board(".sk-phrase").last).to_contain_text("till I rewrite the rules")
    board.apply_own("which_card", "def the_lowest(row):\n    return [min(row)]")
    expect(board(".sk-parting h3")).to_contain_text("Move 1 is not legal")
    board.click("Go on with this one")
    board.play("1")
    expect(board(".sk-telling")).to_contain_text("South takes the 1.")
