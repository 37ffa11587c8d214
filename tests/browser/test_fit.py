"""The board, the told sentence and the controls share one screen, and the board's words can be read."""

from functools import cache

import pytest
from playwright.sync_api import expect

import sackson
from sackson.engine.story import Story
from support import ROOT, browsing
from support.app import served
from support.browsing import PHONE, Board
from support.exported import hosting, shared_site

LAPTOP = {"width": 1366, "height": 768}
SMALL_PHONE = {"width": 360, "height": 740}
LEAST_TEXT = 11
MEASURES = (ROOT / "tests" / "support" / "fitting.js").read_text(encoding="utf-8")
STORED = {name: ROOT / "notebooks" / "matches" / f"{name.replace('_', '-')}.json" for name in sackson.game_names()}


@cache
def hardest_steps(name, many=4):
    """The first step, and those with the most to tell: with its quotations, and without."""
    match = sackson.load(STORED[name])
    story, seats = Story(match), range(match.game.players)
    steps = range(len(story.frames))

    def longest(words):
        def length(at):
            comment = match.comments.get(story.frames[at].moves, "")
            return len(comment) + sum(len(words(said)) for said in story.told(at, seats))

        return sorted(steps, key=length)[-many:]

    return sorted({0, *longest(lambda said: said.text), *longest(lambda said: f"{said.text} {said.quote or ''}")})


def measured(board, how, argument=None):
    return board.root.evaluate_handle(MEASURES).evaluate(f"(measures, argument) => measures.{how}(argument)", argument)


def faults(looks):
    assert looks
    return [
        look
        for look in looks
        if look["cut"] or look["smallest"] < LEAST_TEXT or not (look["boards"] and look["words"] and look["buttons"])
    ]


def assert_fits(board, name, readings):
    looks = measured(board, "walk", hardest_steps(name))
    assert faults(looks) == [], name
    assert len({look["width"] for look in looks}) == 1, name
    assert faults(measured(board, "part", readings)) == [], name


def to_the_top(board):
    board.root.evaluate("root => root.scrollIntoView()")


def test_every_game_fits_jupyterlab_on_a_laptop_and_can_fill_the_window(page, lab):
    page.set_viewport_size(LAPTOP)
    browsing.run_cells(
        page, lab, *(f"import sackson\nsackson.explore(sackson.load(r'{path}'))" for path in STORED.values())
    )
    boards = {name: Board(page, index) for index, name in enumerate(STORED)}
    for name, board in boards.items():
        to_the_top(board)
        assert_fits(board, name, readings=2)

    page.evaluate("jupyterapp.shell.expandLeft()")
    for name, board in boards.items():
        page.wait_for_function("root => root.clientWidth < 1000", arg=board.root.element_handle())
        to_the_top(board)
        assert faults(measured(board, "walk", hardest_steps(name)[-1:])) == [], name

    board = boards["constellation"]
    board.button("Full window").click()
    assert board(".sk-stage").bounding_box() == {"x": 0, "y": 0, **LAPTOP}
    assert board.root.evaluate("root => root.contains(document.elementFromPoint(20, 60))")
    board.question("last_whites").get_by_role("button", name="My own…").click()
    board(".sk-code .ace_content").click()
    page.keyboard.press("Control+End")
    page.keyboard.press("Control+Space")
    page.locator(".ace_autocomplete").click()  # which fails if anything lies over it
    board.root.focus()
    page.keyboard.press("Escape")
    expect(board.button("Full window")).to_be_visible()
    assert board(".sk-stage").bounding_box()["width"] < 1000


def test_every_game_fits_a_phone_in_the_app(page, tmp_path):
    with served(tmp_path) as address:
        page.set_viewport_size(PHONE)
        for name in STORED:
            page.goto(f"{address}/play?game={name}&stored=1")
            board = Board(page)
            expect(board(".sk-steps")).to_be_in_viewport(ratio=0.99)
            assert_fits(board, name, readings=1)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        board.button("Full window").click()
        page.evaluate("scrollTo(0, 0)")
        assert board.root.evaluate("root => root.getBoundingClientRect().top") == 0
        board.click("Step forward")
    assert page.faults == []


@pytest.mark.parametrize("viewport", [PHONE, SMALL_PHONE], ids=str)
def test_the_tallest_board_fits_a_phone_on_the_site(page, tmp_path_factory, viewport):
    folder = shared_site(tmp_path_factory)
    page.set_viewport_size(viewport)
    with hosting(folder.parent) as host:
        page.goto(f"{host.address}/{folder.name}/games/veroq.html")
        expect(page.locator(".sk-steps")).to_be_in_viewport(ratio=0.99)
        assert faults(measured(Board(page), "walk", hardest_steps("veroq"))) == []
