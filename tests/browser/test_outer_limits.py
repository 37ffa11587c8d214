"""OUTER LIMITS, played by clicking."""

from playwright.sync_api import expect

from support.browsing import EXPERIMENTS, Board, run_notebook


def two_player_board(page, bare_page):
    page.goto(f"{bare_page}?game=outer_limits")
    board = Board(page)
    board("[data-id=numbers] > button").click()
    with board.redrawn():
        board.root.get_by_label("Players", exact=True).fill("2")
        page.keyboard.press("Enter")
    return board


def move_card(board, card, to):
    board(f"[data-pick='{card}']").click()
    board.click(board(f"[data-id='to-{to}']"))


def play_a_card(board):
    """Click a lit card, and then a lit area if the card fits several."""
    with board.redrawn():
        board(".sk-legal[data-pick]").first.click()
        if board(".sk-picked").count():
            board(".sk-legal[data-id^=area-]").first.click()


def test_two_people_play_an_edited_deal_to_its_end(page, bare_page):
    board = two_player_board(page, bare_page)
    board.click("Edit set-up")
    while (held := board("[data-pick^='1:']")).count():
        move_card(board, held.first.get_attribute("data-pick"), "out")
    board.click("Play this set-up")
    expect(board(".sk-error")).to_contain_text("The second hand is empty")
    for card in ("out:screen", "out:m7", "out:m7"):
        move_card(board, card, 1)
    board.click("Play this set-up")
    assert board.scores == [-21, -3]

    board.choose("Who plays North", "person")
    board.click("I am South")
    board.play("screen@1")
    board.click("End turn")
    expect(board(".sk-status")).to_have_text("Pass the screen to North.")
    expect(board("[data-pick]")).to_have_count(0)
    board.click("I am North")
    expect(board("[data-pick]")).to_have_count(2)
    play_a_card(board)
    play_a_card(board)
    expect(board("[data-id=area-1]")).to_have_attribute("aria-label", "Area 1, Drip, 1 of 4")

    board.click("I am South")  # North had nothing more to play, and pressed nothing
    board.play("screen@3")
    board.click("End turn")
    board.click("I am North")
    play_a_card(board)
    expect(board(".sk-status")).to_have_text("North wins.")
    assert page.faults == []


def test_a_card_is_played_by_keyboard_and_a_wrong_one_is_refused(page, bare_page):
    page.goto(f"{bare_page}?game=outer_limits")
    board = Board(page)
    with board.redrawn():
        board("[data-pick^=m]").first.click(force=True)  # it is not lit, but a click asks why
    expect(board(".sk-error")).to_contain_text("the screen must be played first")
    board("[data-pick=screen]").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("n")
    board.press("Enter")
    expect(board(".sk-telling")).to_contain_text("South plays a screen to area 1.")


def test_the_games_that_are_only_named_have_notes(page, bare_page):
    page.goto(f"{bare_page}?game=outer_limits")
    board = Board(page)
    for name, known in (("SPECTRUM", "own game"), ("THE WEIRDOS", "monster motif")):
        board(".sk-mention").filter(has_text=name).click()
        expect(board(".sk-footnote")).to_contain_text(known)
        expect(board(".sk-footnote")).to_contain_text("The page gives no rules.")


def test_the_essay_opens_on_its_matches_in_jupyterlab(page, lab):
    run_notebook(page, lab, "outer-limits.ipynb", up_to=EXPERIMENTS)
    board = Board(page)
    expect(board(".sk-comment")).to_contain_text("Our reconstruction")
    board.click("Step forward")
    expect(board(".sk-telling")).to_contain_text("South plays a screen to area 4.")
    jam = Board(page, 1)
    expect(jam("[data-id=jam]")).to_contain_text("Shag is split between areas 1 and 3")
    jam.switch("first_monster", "unstarted")
    expect(jam(".sk-parting h3")).to_contain_text("Move 9 is not legal")
