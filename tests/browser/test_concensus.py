"""CONCENSUS by clicking."""

import re

from playwright.sync_api import expect

from support.browsing import EXPERIMENTS, Board, run_notebook


def put(board, pick, space):
    board(f"[data-pick='{pick}']").click()
    board.click(board(f"[data-pick='square {space}']"))


def test_two_people_edit_the_board_and_vote_their_way_to_a_win(page, bare_page):
    page.goto(f"{bare_page}?game=concensus")
    board = Board(page)
    board("[data-id=numbers] > button").click()
    with board.redrawn():
        board.root.get_by_label("Players", exact=True).fill("4")
        page.keyboard.press("Enter")

    # The top row becomes 1 to 6, all with Marilyn's colour, and the marker starts at its right end.
    board.click("Edit set-up")
    put(board, "square 0", 35)
    for space in range(6):
        put(board, f"number {space + 1}", space)
        if "Marilyn" not in board(f"[data-pick='square {space}']").get_attribute("aria-label"):
            put(board, "colour 0", space)
    put(board, "start", 5)
    board.click("Play this set-up")
    board.choose("Who plays Dave", "person")

    # Two votes of four carry "right", which wins every tie.
    for number in range(1, 7):
        board.click("I am Marilyn")
        expect(board("[data-move='right']")).to_have_attribute("aria-label", re.compile(f"right, to {number}:"))
        board.play("right")
        expect(board(".sk-status")).to_have_text("Pass the screen to Dave.")
        board.click("I am Dave")
        expect(board("[data-id='card-0']")).to_have_attribute("aria-label", re.compile(r"Has voted\.$"))
        board("[data-move='right']").focus()
        board.press("Enter")

    expect(board(".sk-status")).to_have_text("Marilyn wins.")
    expect(board("[data-id='card-0']")).to_have_attribute("aria-label", re.compile("Winning line: 1, 2, 3, 4, 5 and 6"))
    assert page.faults == []


def test_the_essay_opens_on_the_reconstruction_and_steps_by_vote_or_by_move(page, lab):
    run_notebook(page, lab, "concensus.ipynb", up_to=EXPERIMENTS)
    board = Board(page)
    expect(board(".sk-comment")).to_contain_text("Our reconstruction")
    expect(board("[data-id='lost']")).to_contain_text("20 + 15 + 1 = 36")
    board.choose("Size of a step", "false")
    board.click("Step forward")
    expect(board(".sk-count")).to_have_text("Move 1 of 168")
    board.choose("Size of a step", "true")
    board.click("Step forward")
    board.click("Step forward")
    expect(board("[data-id='tally']")).to_contain_text("Vote 2: a tie, and right comes before left")
    board.click("Last step")
    expect(board(".sk-status")).to_have_text("Dave, Dale and Sackson win together.")
