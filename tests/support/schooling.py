"""A school in memory, with a clock that a test can move."""

from sackson.classroom.repertoire import Repertoire
from sackson.classroom.school import School
from sackson.classroom.store import Store
from sackson.classroom.student import StudentPresenter
from sackson.editions import opened
from sackson.screens.words import words_of
from support.presenting import do

ADDRESS = "http://127.0.0.1:5006"


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def new_school(path=None, edition=None, **options):
    clock = Clock()
    school = School(Store(path), ADDRESS, Repertoire(opened(edition)), clock=clock, **options)
    school.clock = clock
    return school


def numbers_of(game, phrase):
    """The first and last words of a phrase, as the front end counts them."""
    quote = game.pages[0].quote(phrase)
    span = words_of(game.pages).within(0, quote.start, quote.end)
    return {"first": span[0], "last": span[-1]}


def joined(school, course, name, rulings=()):
    """A student who has marked these phrases, and ruled on them."""
    student = StudentPresenter(school, course.code, f"visitor {name}")
    do(student, "join", name=name)
    for phrase, ruling in dict(rulings).items():
        mark = do(student, "mark", **numbers_of(course.game, phrase))["latest"]
        do(student, "ruling", mark=mark, text=ruling)
    return student


def settled(presenter):
    """Its state, once all its figures have come."""
    while presenter.state.get("tick") is not None:
        presenter.handle({"do": "tick"})
    return presenter.state


def play_on(school, players, moves=10_000, seconds=3):
    """Each person takes so long over the first legal move, until the match is over or has this many moves."""
    while (state := players[0].state)["stage"] == "playing" and state["steps"]["move"] < moves:
        school.clock.now += seconds
        mover = next((player for player in players if player.state["table"]["legal"]), None)
        do(mover, "play", move=mover.state["table"]["legal"][0]) if mover else do(players[0], "tick")


def hand_in(student, game, **choices):
    """Commit, choose these readings and the default of every other starred question, and hand in."""
    do(student, "commit")
    for name, reading in ({q.name: q.default for q in game.questions.values() if q.star} | choices).items():
        do(student, "choose", name=name, reading=reading)
    return do(student, "hand_in")
