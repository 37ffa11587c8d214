"""Classes and tables across a restart with an edition that is missing, or has changed."""

import csv
import io
import shutil

import pytest

from sackson.classroom import tables
from sackson.classroom.player import PlayerPresenter
from sackson.classroom.refinding import found_again
from sackson.classroom.student import StudentPresenter
from sackson.classroom.teacher import TeacherPresenter
from sackson.editions import opened
from support.editions import edit, harbour
from support.presenting import do, refused
from support.schooling import hand_in, joined, new_school, numbers_of

BETTER, SEATS = "the better card", "is for two."
GAME, PAGE = "games/duel.py", "transcriptions/duel.txt"


class Term:
    """A class of the harbour edition. Ann has handed in and played a match out, Bob is choosing, and Cy reading."""

    def __init__(self, parent):
        self.parent, self.folder, self.school = parent, harbour(parent), None
        school = self.restart(self.folder)
        course = school.classes.create("teacher", "duel")
        self.code = course.code
        ann = joined(school, course, "Ann", {BETTER: "Nearest.", SEATS: "Or three."})
        hand_in(ann, course.game, better="near")
        bob = joined(school, course, "Bob")
        do(bob, "commit")
        do(bob, "choose", name="better", reading="near")
        joined(school, course, "Cy", {BETTER: "Highest."})
        self.table = do(ann, "table")["go_to_table"]
        player = self.player()
        for action, fields in (("sit", {"seat": 0}), ("start", {}), ("stand_in", {"seat": 0, "on": True})):
            do(player, action, **fields)
        while player.state["stage"] != "over":
            school.clock.now += 2
            do(player, "tick")
        self.at_first = self.seen()

    def restart(self, edition):
        if self.school:
            self.school.store.close()
        self.edition = opened(edition)
        self.school = new_school(self.parent / "classes.sqlite", self.edition)
        return self.school

    def changed(self, *edits):
        """Restart with the edition edited in its own folder."""
        for file, old, new in edits:
            edit(self.folder / file, old, new)
        return self.restart(self.folder)

    def put_back(self):
        shutil.rmtree(self.folder)
        self.restart(harbour(self.parent))

    def teacher(self):
        return TeacherPresenter(self.school, self.code, "teacher")

    def student(self, name):
        return StudentPresenter(self.school, self.code, f"visitor {name}")

    def player(self):
        return PlayerPresenter(self.school, self.table, "visitor Ann")

    def exported(self, what):
        return list(csv.DictReader(io.StringIO(do(self.teacher(), "export", what=what)["download"]["text"][1:])))

    def seen(self):
        return self.teacher().state, self.student("Ann").state, self.player().state, self.exported("marks")

    def sweep(self):
        """A week passes, and somebody opens a table."""
        self.school.store.write("UPDATE tables SET touched = touched - ?", tables.KEPT_SECONDS + 60)
        self.open_a_table()

    def open_a_table(self):
        self.school.tables.create(self.edition.games[-1])


@pytest.fixture
def term(tmp_path):
    made = Term(tmp_path)
    yield made
    made.school.store.close()


def another_duel(term):
    folder = harbour(term.parent / "elsewhere")
    edit(folder / "edition.toml", "Harbour <Games> & Co", "Another club")
    edit(folder / GAME, "Which card is the better?", "Who takes the trick?")
    return folder


def with_ours(*edits):
    def made(term):
        for file, old, new in (("edition.toml", "format = 1", "include_sackson = true"), *edits):
            edit(term.folder / file, old, new)
        return term.folder

    return made


@pytest.mark.parametrize(
    ("edition", "matter", "remedy"),
    [
        (lambda term: None, "from the edition “Harbour <Games> & Co”", "which was called harbour"),
        (another_duel, "whose DUEL is another game", "with --edition"),
        (with_ours((GAME, "GAME = ", "GAME = 1 / 0 + ")), "has a fault", " harbour/games/duel.py: line"),
        (with_ours((GAME, "Duel.game()", 'Duel.game("tussle")')), "no longer in the edition", "now be called tussle"),
    ],
    ids=["none", "another", "broken", "renamed"],
)
def test_a_class_without_its_game_is_on_hold_and_comes_back_whole(term, edition, matter, remedy):
    written = term.exported("marks"), term.exported("choices")
    school = term.restart(edition(term))
    held, cy, player = term.teacher().state["on_hold"], term.student("Cy"), term.player()
    assert matter in held["matter"] and remedy in held["remedy"]
    assert all(matter in each.state["gone"] and each.state["kept"] for each in (cy, player))
    assert str(term.parent) not in str([held, cy.state, player.state])
    for presenter, action in ((cy, "mark"), (cy, "commit"), (term.student("Di"), "join"), (player, "again")):
        assert matter in refused(presenter, action)["text"]
    assert school.classes.still_reading("visitor Cy") is None
    assert (term.exported("marks"), term.exported("choices")) == written
    term.sweep()

    term.put_back()
    term.open_a_table()
    assert term.seen() == term.at_first
    assert term.school.classes.still_reading("visitor Cy")
    term.sweep()
    assert term.school.store.kind_of(term.table) is None


def test_an_edition_can_move_and_be_retitled_at_once(term):
    edit(term.folder / "edition.toml", "Harbour <Games> & Co", "The quay")
    term.restart(shutil.move(term.folder, term.parent / "quay"))
    assert term.seen() == term.at_first


def test_a_class_of_ours_opens_in_an_edition_that_includes_ours_and_in_no_other(term):
    code = term.restart(None).classes.create("teacher", "veroq").code
    assert "without --edition" in term.restart(term.folder).classes.find(code).fit.remedy
    fit = term.restart(with_ours()(term)).classes.find(code).fit
    assert (fit.game.name, fit.changes) == ("veroq", [])


def test_marks_follow_their_words_or_are_listed_as_adrift(term):
    school = term.changed(
        (PAGE, "Duel is for two.", "A pair play Duel, at a table."), (GAME, "Duel is for two", "A pair")
    )
    game, state = school.classes.find(term.code).game, term.teacher().state
    span = numbers_of(game, BETTER)
    assert [n for n, heat in enumerate(state["heat"]) if heat] == list(range(span["first"], span["last"] + 1))
    assert state["changes"] == ["The words of the page have changed."] and state["votes"][0]["marked"] == 2
    assert state["adrift"] == [{"words": SEATS, "ruling": "Or three."}] and len(state["phrases"]) == 1
    assert [(m["words"], m["adrift"]) for m in term.student("Ann").state["marks"]] == [(BETTER, False), (SEATS, True)]
    moved, adrift, _ = term.exported("marks")
    assert game.pages[0].text[int(moved["start"]) : int(moved["end"])] == BETTER
    assert (adrift["phrase"], adrift["start"], adrift["adrift"]) == (SEATS, "", "yes")
    do(term.student("Cy"), "mark", **numbers_of(game, "at a table"))

    term.put_back()
    assert term.student("Ann").state == term.at_first[1]
    assert [mark["words"] for mark in term.teacher().state["adrift"]] == ["at a table."]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Lay a [card] now. Take a card then.", "First. Lay a [card] now. Take a card then.", True),
        ("Lay a card now. Take a [card] then.", "Take a [card] then. Lay a card now.", True),
        ("Lay a [card] now. Take a card then.", "Take a card then.", False),
        ("Lay a [card] now.", "Discard it now.", False),
        ("Lay a [card] now.", "Lay a card now. Lay a card now.", False),
        ("Then [lay a card,] and stop.", "[Lay a card]. Stop.", True),
    ],
)
def test_a_phrase_is_found_again_only_where_there_is_no_doubt(old, new, expected):
    def span(text):
        return 0, text.index("["), text.index("]") - 1

    was, now = (text.replace("[", "").replace("]", "") for text in (old, new))
    assert found_again((was,), (now,), span(old), was[slice(*span(old)[1:])]) == (span(new) if expected else None)


def test_a_choice_of_a_reading_that_is_gone_is_kept_and_not_counted(term):
    term.changed((GAME, "def near(", "def close("))
    state = term.teacher().state
    assert ([r["votes"] for r in state["votes"][0]["readings"]], state["votes"][0]["uncounted"]) == ([0, 0], 2)
    assert [ruleset["students"] for ruleset in state["rulesets"]] == [0]
    assert "nearer to the roll" in state["uncounted"][0]["sentence"] and "is gone" in state["changes"][0]
    assert state["tables"][0]["on_hold"] and term.student("Ann").state["uncounted"]
    assert "better?" not in str(term.student("Cy").state)
    assert do(term.student("Bob"), "choose", name="better", reading="close")["questions"][0]["chosen"] == "close"
    assert [(row["better"], row["not_counted"]) for row in term.exported("choices")] == [
        ("", "better=near"),
        ("close", "better=near"),
        ("", ""),
    ]

    term.put_back()
    assert [reading["votes"] for reading in term.teacher().state["votes"][0]["readings"]] == [0, 2]
    assert term.exported("choices")[1]["not_counted"] == "better=close"
    assert term.player().state == term.at_first[2]


def test_a_choice_on_a_question_that_is_gone_outlives_one_more_choice(term):
    term.changed((GAME, "class better", "class wins"), (GAME, "rules.better", "rules.wins"))
    assert term.teacher().state["changes"][0] == "A question is gone: Which card is the better?"
    do(term.student("Bob"), "choose", name="wins", reading="high")
    do(term.student("Bob"), "hand_in")
    term.put_back()
    assert term.student("Bob").state["questions"][0]["chosen"] == "near"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("if self.hands[0]:", "if len(self.hands[0]) > 1:", "no longer legal"),
        ("pips)), pips)", "pips)), 100 * pips)", "no longer give the recorded result"),
        ("self.gone += self.laid", "self.gone += [][0]", "IndexError"),
        ("self.gone += self.laid", "while True: pass", "did not answer"),
    ],
)
def test_a_table_whose_record_no_longer_holds_is_kept_while_its_class_goes_on(term, old, new, cause, monkeypatch):
    monkeypatch.setattr(tables, "HANG_SECONDS", 0.2 if "while" in new else 5)
    term.changed((GAME, old, new))
    term.sweep()
    assert cause in term.teacher().state["tables"][0]["on_hold"] and cause in refused(term.player(), "again")["text"]
    assert term.student("Ann").state["stage"] == "done"
    monkeypatch.undo()
    term.put_back()
    term.open_a_table()
    assert term.seen() == term.at_first


def test_a_game_that_fails_in_play_holds_its_table_and_a_bad_click_does_not(term):
    school = term.changed((GAME, "self.gone += self.laid", "self.gone += [][0]"))
    term.table = do(term.student("Ann"), "table")["go_to_table"]
    player = term.player()
    do(player, "sit", seat=0)
    do(player, "start")
    assert "gone" not in player.handle({"do": "play", "move": [{}]})
    do(player, "stand_in", seat=0, on=True)
    for _ in range(8):
        school.clock.now += 2
        state = player.handle({"do": "tick"})
    assert state["kept"] and "harbour/games/duel.py: line" in state["gone"]
