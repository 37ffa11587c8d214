"""VEROQ in a real browser."""

from playwright.sync_api import expect

from support.browsing import EXPERIMENTS, Board, run_notebook

SECOND_CARD = ".sk-legal:is(:nth-of-type(2), :only-of-type)"  # with these, the first column takes only two deals


def opened(page, bare_page):
    page.goto(f"{bare_page}?game=veroq" + "&seat=person" * 4)  # or a bot would lead before the seats are chosen
    return Board(page)


def test_people_share_a_screen_and_play_a_match_to_its_end(page, bare_page):
    board = opened(page, bare_page)
    board("[data-id=numbers] > button").click()
    with board.redrawn():
        board("[data-id=columns] input").fill("1")
        page.keyboard.press("Enter")

    expect(board(".sk-status")).to_have_text("Pass the screen to West.")
    expect(board("[data-id=backs]")).to_have_count(3)
    board.click("I am West")
    expect(board("[data-id=hand-1] .sk-legal")).to_have_count(8)
    board.click(board(SECOND_CARD))
    expect(board("[data-id=hand-1] [data-move]")).to_have_count(0)
    board.click("I am South")
    expect(board("[data-id=hand-2] .sk-legal")).to_have_count(8)  # the dealer plays the dummy
    board.click(board(SECOND_CARD))

    due = board(f"[data-id=take], {SECOND_CARD}, .sk-winner").first
    for _ in range(2 * 4 * 32):  # a column has at most four deals, and a card at most one hand-over
        due.wait_for()
        if board(".sk-winner").count():
            break
        with board.redrawn():
            due.click(force=True)
    expect(board(".sk-status")).to_contain_text("win together")
    expect(board("[data-id=column-1]")).to_contain_text(f"= {max(board.scores)} to")
    assert page.faults == []


def test_the_key_opens_and_an_edited_deal_is_played_by_keyboard(page, bare_page):
    board = opened(page, bare_page)
    for name in ("South", "North", "East"):
        board.choose(f"Who plays {name}", "greedy")
    board.click("Key to the High Deck")
    expect(board(".sk-board")).to_contain_text("Attested")
    board.click("Back to the table")

    board.click("Edit set-up")
    cards = [card.get_attribute("data-pick") for card in board("[data-pick]").all()]  # eight for each seat in turn
    given, taken = cards[3 * 8], cards[1 * 8]
    board(f"[data-pick={given}]").click()
    board.click(board("[data-id=to-1]"))
    board.click("Play this set-up")
    expect(board("[data-id=notice]")).to_contain_text("West’s hand has 9 cards and needs 8")
    board(f"[data-pick={taken}]").click()
    board.click(board("[data-id=to-3]"))
    board.click("Play this set-up")

    board(f"[data-id=hand-1] [data-move={given}]").focus()
    expect(board(".sk-shown")).to_contain_text("Would lead")
    board.press("Enter")
    board.turn_to("match")
    expect(board(".sk-moves")).to_contain_text(f"West leads the {given.replace('-', ' ').title()}.")
    board.turn_to("table")
    assert page.faults == []


def test_the_essay_opens_on_the_reconstruction(page, lab):
    run_notebook(page, lab, "veroq.ipynb", up_to=EXPERIMENTS)
    board = Board(page)
    expect(board(".sk-comment")).to_contain_text("Our reconstruction")
    board.click("Step forward")
    expect(board(".sk-telling")).to_contain_text("West leads the Arrow Lover.")
    board.click("Next turning point")
    expect(board("[data-id=trick]")).to_contain_text("rebellion")
    board.switch("earlier_cards", "revive")
    expect(board(".sk-side").first).to_contain_text("South takes trick 1")
    expect(board(".sk-side").last).to_contain_text("North takes trick 1")
