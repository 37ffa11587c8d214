"""The sheets and kits as Chromium prints them."""

import re

import pytest

import sackson
from sackson.engine import svg
from sackson.engine.paper import Batch, Piece
from sackson.paper import SIZES, kit, rule_sheet
from support import accessibility, browsing
from support.bluff import BLUFF

POINTS, PIXELS = 72 / 25.4, 96 / 25.4  # to a millimetre
GAMES = [sackson.game(name) for name in sackson.game_names()]
LONG = sackson.Code(f'def f(number):\n    """{"Any words. " * 30}"""\n    {"x" * 200} = 1\n    return [(1, 0)]')
EXTREMES = [
    sackson.game("constellation").with_rules(players=4, board=19, markers=361, rounds=100),
    sackson.game("constellation").with_rules(board=19, markers=300),
    sackson.game("constellation").with_rules(board=2, markers=1),
    sackson.game("concensus").with_rules(players=4, etc=LONG, squares=lambda: [[*range(6)]] * 36),
    sackson.game("veroq").with_rules(columns=20),
    BLUFF,
]

OVERFLOWS = """() => {
  const faults = [], name = (e) => e.dataset.piece ?? e.textContent.slice(0, 40);
  const boxes = "html, .leaf, header, .caption, .rule > p, .note, figure, pre, footer";
  for (const e of document.querySelectorAll(boxes)) {
    if (e.scrollWidth > e.clientWidth + 1) faults.push(`too wide: ${name(e)}`);
    if (!e.matches("html, .rule > p") && e.scrollHeight > e.clientHeight + 2) faults.push(`too tall: ${name(e)}`);
  }
  const within = (inner, outer, slack) => {
    const [a, b] = [inner, outer].map((e) => e.getBoundingClientRect());
    return a.left > b.left - slack && a.right < b.right + slack && a.top > b.top - slack && a.bottom < b.bottom + slack;
  };
  for (const e of document.querySelectorAll(".margin .evidence")) {
    if (!within(e, e.closest(".margin"), 2)) faults.push(`out of the margin: ${name(e)}`);
  }
  for (const piece of document.querySelectorAll("[data-piece]")) {
    const cut = piece.lastElementChild;
    if (!within(cut, piece.ownerSVGElement, 0.5)) faults.push(`off the page: ${name(piece)}`);
    if (!piece.querySelector(".tile") && !within(piece, cut, 1.5)) faults.push(`over its cut line: ${name(piece)}`);
  }
  return faults;
}"""


def every_last_reading(game):
    return game.with_rules(**{name: [*question.readings][-1] for name, question in game.questions.items()})


def printed(page, html, size, margin):
    """Lay a file out as wide as it is printed, see that nothing overflows, and count the pages of its PDF."""
    page.emulate_media(media="print")
    page.set_viewport_size({"width": int((SIZES[size][0] - 2 * margin) * PIXELS) + 1, "height": 1000})
    page.set_content(html)
    assert page.evaluate(OVERFLOWS) == []
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(prefer_css_page_size=True))
    assert [float(side) / POINTS for box in boxes for side in box] == pytest.approx(SIZES[size] * len(boxes), abs=0.4)
    return len(boxes)


@pytest.mark.parametrize("size", SIZES)
def test_our_rule_sheets_are_the_two_sides_of_one_leaf(page, size):
    for game in GAMES if size == "A4" else map(every_last_reading, GAMES):
        assert printed(page, rule_sheet(game, size), size, 15) == 2, game


@pytest.mark.parametrize("size", SIZES)
def test_kits_print_page_for_page_at_their_true_size(page, size):
    for game in [*GAMES, *EXTREMES[size == "A4" :: 2]]:
        assert printed(page, kit(game, size), size, 12) == page.locator(".leaf").count(), game
        cut = page.locator(".cut").first
        assert cut.bounding_box()["width"] / PIXELS == pytest.approx(float(cut.get_attribute("width")), abs=0.4)


def test_long_code_and_extreme_numbers_stay_on_the_sheet(page):
    for game in EXTREMES:
        assert printed(page, rule_sheet(game, "Letter"), "Letter", 15) in (2, 3), game


def test_the_check_notices_a_drawing_that_crosses_its_cut_line(page):
    game = sackson.game("veroq").with_rules()
    wide = Piece("wide", 20, 20, svg.text(10, 10, "Far too long a name", 6))
    game.paper = game.paper._replace(pieces=lambda game, seed: [Batch("One", [wide])])
    page.set_content(kit(game))
    assert page.evaluate(OVERFLOWS) == ["over its cut line: wide"]


@pytest.mark.parametrize("make", [rule_sheet, kit])
def test_both_can_be_read_on_a_phone(page, make):
    page.set_viewport_size(browsing.PHONE)
    for game in GAMES:
        page.set_content(make(game))
        assert page.evaluate(OVERFLOWS) == [], game
    page.set_content(make("concensus"))
    assert accessibility.serious_faults(page) == []
    assert page.faults == []
