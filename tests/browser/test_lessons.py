"""The lessons in Chromium: on a phone in the app and on the static site, and in JupyterLab."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import browsing
from support.accessibility import serious_faults
from support.app import served
from support.browsing import PHONE, Board, run_cells
from support.editions import edit, harbour
from support.exported import hosting, require_pyodide, shared_site

AN_AUTHORS = """import sackson
from sackson.lessons import Choice, Lesson, Step
LESSON = Lesson("Luck <b>", sackson.edition(__file__).game("duel"), [
    Step(f"Part {n}", [Choice(f"c{n}", "Which?", options=["A", "B", "C"], right=["A", "B"])]) for n in range(1, 15)
])
"""


class Student:
    def __init__(self, page):
        self.page = page

    def open(self, address):
        self.page.goto(address)
        self.page.locator(".ls-lesson[data-restored]").wait_for()

    def turn(self, step):
        self.page.get_by_role("button", name=f"Step {step}:").click()
        expect(self.page.locator(".ls-lesson")).to_have_attribute("data-step", str(step))

    def __call__(self, name, selector=None):
        exercise = self.page.locator(f"[data-exercise={name}]")
        return exercise.locator(selector) if selector else exercise

    def submit(self, name, status, says=""):
        self(name, "[data-id=submit]").click()
        expect(self(name, ".ls-outcome")).to_contain_text(says)
        expect(self(name)).to_have_attribute("data-status", status)

    def choose(self, name, *values):
        for value in values:
            self(name, f"input[value='{value}']").click()

    def type(self, name, text):
        self(name, "input, textarea").fill(text)

    def mark(self, first, last):
        for word in (first, last):
            self("marks", "[data-word]").get_by_text(word, exact=True).first.click()
        self.page.get_by_role("button", name="Mark this phrase").click()

    def download(self):
        self.page.get_by_label("Your name").fill("Ada")
        with self.page.expect_download() as downloaded:
            self.page.get_by_role("button", name="Download my answers").click()
        return Path(downloaded.value.path()).read_text(encoding="utf-8-sig")

    def is_accessible(self):
        assert serious_faults(self.page, self.page.locator(".ls-lesson").first) == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(scope="module")
def app(browser, tmp_path_factory):
    """Of an edition with one lesson of its own, so that ours are numbered from 2."""
    edition = harbour(tmp_path_factory.mktemp("edition"), {"notebooks/lessons/1-luck.py": AN_AUTHORS})
    edit(edition / "edition.toml", "format = 1", "format = 1\ninclude_sackson = true")
    site = tmp_path_factory.mktemp("site")
    (site / "play.html").write_text("<!doctype html><title>The site</title>")
    with served(tmp_path_factory.mktemp("app"), f"--site={site}", f"--edition={edition}") as address:
        yield address


@pytest.fixture
def student(browser):
    page = browsing.new_page(browser, PHONE, has_touch=True)
    yield Student(page)
    page.context.close()
    assert page.outside + page.faults == []


def test_lesson_1_keeps_our_questions_back_and_loses_nothing_to_a_new_tab(student, app):
    page = student.page
    student.open(f"{app}/lesson?n=2")
    student.turn(2)
    expect(page.locator(".ls-gate")).to_be_visible()
    expect(page.get_by_text("Who takes the white markers?")).to_have_count(0)

    student.turn(1)
    student.mark("only", "these.")
    student.mark("(About)", "15")
    page.reload()
    expect(student("marks", ".mk-marked")).to_have_count(14)  # a draft that was never sent
    student.is_accessible()
    student.submit("marks", "noted", "2 phrases")
    student.type("ruling", "<img src=x> The finisher takes them.")
    student.submit("ruling", "noted")
    student.turn(2)
    expect(page.locator(".ls-table")).to_contain_text("touch 1 of the 6")

    student.turn(3)
    student.choose("isolated", "f4", "a7")
    student.submit("isolated", "wrong", "a7 is still in line with b6")
    student.choose("isolated", "a7", "h8")
    student.submit("isolated", "right")
    student.is_accessible()

    student.turn(4)
    student.type("next_player", "four")
    student.submit("next_player", "open", "Give a number")
    student.type("next_player", "4")
    student.submit("next_player", "right")
    for wrong, says in (("4", "without the whites"), ("6", "leaves a white too")):
        student.type("finisher", wrong)
        student.submit("finisher", "wrong", says)
    page.get_by_role("button", name="Show me the answer").click()
    expect(student("finisher", ".ls-verdict")).to_contain_text("The answer: 7.")
    Board(page).switch("last_whites", "finisher")
    expect(page.locator(".sk-parting")).to_contain_text("South 7, North 3")
    expect(page.locator(".sk-error")).to_have_count(0)

    student.turn(5)
    Board(page).play("d4")
    student.submit("witness", "wrong", "Both readings agree")

    assert '"witness"' in page.evaluate("localStorage['sackson-lesson-1']")  # where the first release kept it
    student.page = page.context.new_page()  # the server has never seen this tab
    student.open(f"{app}/lesson?n=2")
    expect(student("witness")).to_have_attribute("data-status", "wrong")
    Board(student.page).play("a7")
    student.submit("witness", "right", "After move 2")

    student.page = page  # the old tab catches up, and does not write over the new one's work
    student.turn(6)
    expect(page.get_by_role("button", name="Step 5: Build a witness, done")).to_be_visible()
    student.choose("harmless", "whites_in_line")
    student.submit("harmless", "right", "never part")
    assert "2,5,witness,d4 a7,2,right" in student.download()

    page.get_by_role("button", name="Start again…").click()
    page.get_by_role("button", name="Erase them").click()
    expect(page.locator(".ls-lesson")).to_have_attribute("data-step", "0")
    student.turn(1)
    expect(student("marks", ".mk-marked")).to_have_count(0)


def test_lesson_3_is_broken_measured_and_mended_with_no_python(student, app):
    page = student.page
    student.open(f"{app}/lesson?n=4")
    student.is_accessible()
    student.turn(2)
    student.submit("spoil", "open", "Make some moves")

    student.turn(3)
    student.type("blocked_random", "10 %")
    student.submit("blocked_random", "noted", "Your 10% is too low")
    expect(student("blocked_random", "input")).not_to_be_editable()
    expect(student("blocked_greedy")).to_be_visible()
    student.is_accessible()

    student.turn(4)
    student.choose("cause", "first_monster")
    student.submit("cause", "right")
    student.choose("repair", "fewest_cards")
    student.submit("repair", "wrong", "treats the symptom")
    student.choose("repair", "unstarted")
    student.submit("repair", "wrong", "Make only 1 change")
    student.choose("repair", "draw")
    student.submit("repair", "right", "removes the cause")
    page.emulate_media(color_scheme="dark")
    student.is_accessible()


def test_an_authors_long_lesson_fits_a_phone_and_shows_answers_that_an_edit_has_set_aside(student, app):
    page, key = student.page, "sackson-lesson-Harbour %3CGames%3E %26 Co/luck/"
    student.open(f"{app}/lesson?n=1")
    earlier = '{"format": 1, "step": 0, "boards": {}, "answers": {"gone": {"answer": "<i>Mine</i>"}}}'
    for name, text in ((key, earlier), (f"{key}-drafts", '{"c14": ["A", "D"]}'), ("sackson-lesson-1", "ours")):
        page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, text])
    student.turn(14)
    student.choose("c14", "B")
    student.submit("c14", "right")
    page.get_by_role("button", name="Aims", exact=True).click()
    expect(page.locator(".ls-table").last).to_contain_text("<i>Mine</i>")
    expect(page.get_by_text("The club made the readings.")).to_have_count(1)
    student.is_accessible()
    assert page.evaluate("localStorage['sackson-lesson-1']") == "ours"


def test_lesson_1_is_done_on_the_static_site_which_keeps_its_answers_and_studies(student, tmp_path_factory):
    require_pyodide()
    page = student.page
    page.set_default_timeout(2 * browsing.PATIENCE)
    with hosting(shared_site(tmp_path_factory).parent) as host:
        student.open(f"{host.address}/course/lessons/1.html")
        student.turn(1)
        student.mark("only", "these.")
        student.submit("marks", "noted", "1 phrase")
        student.type("ruling", "The finisher takes them.")
        student.submit("ruling", "noted")
        student.turn(5)
        for move in ("d4", "a7"):
            Board(page).play(move)
        student.submit("witness", "right")
        student.is_accessible()
        student.turn(6)
        student.choose("harmless", "whites_in_line")
        student("harmless", "[data-id=submit]").click()
        answers = student.download()  # asked for while the study runs
        assert "1,5,witness,d4 a7,1,right" in answers
        assert "being isolated?,1,right" in answers

        page.add_init_script(
            "const post = Worker.prototype.postMessage; window.parcels = 0;"
            "Worker.prototype.postMessage = function (text) { parcels += 'parcel' in JSON.parse(text);"
            "post.call(this, text) }"
        )
        host.missing.append("sackson.zip")
        page.reload()
        expect(page.locator(".si-toast")).to_contain_text("Python could not be started")
        host.missing.clear()
        assert student.download() == answers
        assert page.evaluate("parcels") == 0


def test_steps_in_a_notebook_share_their_answers_with_each_other_and_with_python(page, lab):
    cells = ["import sackson\nlesson = sackson.lesson(4)\nlesson.overview()", "lesson.step(1)", "lesson.step(2)"]
    run_cells(page, lab, *cells, "lesson.check('advance', lambda step, roll: min(12, step + roll))")
    student = Student(page)
    expect(student("advance")).to_have_attribute("data-status", "right")
    student.type("pitch", "The track, the dice and the way home. The monsters frighten one another back.")
    student.submit("pitch", "noted")
    expect(page.locator(".ls-table td", has_text="1 of 1")).to_have_count(2)
    expect(page.locator(".ls-lesson .sk-credit")).to_contain_text("model-labelled")
    student.is_accessible()
    assert page.faults == []
