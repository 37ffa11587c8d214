"""Lesson 4: write a game from one line, with THE WEIRDOS. The code that the student completes is in the notebook."""

from functools import partial

from sackson.editions import default
from sackson.lessons import race_checks
from sackson.lessons.code_exercises import Program
from sackson.lessons.exercises import Choice, Results, Write
from sackson.lessons.lab_exercises import BRACKETS
from sackson.lessons.orders import Study, changes
from sackson.lessons.plan import Board, Gate, Lesson, Step
from sackson.lessons.prose import passage, quoted
from sackson.lessons.race_checks import HOME
from sackson.tables import Table

PAGE = default().game("weirdos").pages[0]
quote = partial(quoted, PAGE)

CHANGES = {
    "safe_squares": ("No square is safe", "none"),
    "getting_home": ("Home needs the exact roll", "exact"),
    "roll_again": ("A six earns no second roll", "never"),
}


def length(name: str, results: Results) -> str:
    return str(results[list(CHANGES).index(name)].of("length").shown(signed=True))


def by_change(results: Results) -> Table:
    rows = [[label, length(name, results)] for name, (label, _) in CHANGES.items()]
    return Table("Three of our guesses", f"{results[0].method} {BRACKETS}", ["Change", "Moves in a match"], rows)


# fmt: off
LESSON = Lesson(
    4, "Write a game from one line", "weirdos",
    "The diary gives this game one line. Design it, write it in Python, test it, and set it beside our guess. You need "
    "functions, lists and loops; the class is laid out for you.",
    [
        "Keep what a source says apart from what you invent.",
        "Write rules so exactly that a computer can play them.",
        "Judge your own design by evidence, and against another.",
    ],
    [
        Step("One line", 10, [
            passage(PAGE, "At Klein's saw", "monster motif."),
            """That is all that he wrote. In Parcheesi each player races several pieces from a start to a home, by the
            roll of dice, and a piece that is landed on is sent back. Whatever we add to that is a *conjecture*, and
            must be labelled as one.""",
            Write(
                name="pitch",
                prompt="""List three things that you must decide before anyone can play. Then say what the **monsters**
                    will do that plain pawns would not.""",
                points="Which of your decisions give a player a choice? A race with one piece each has none. Keep your "
                "idea for the monsters: it becomes code in step 3.",
                example="I must decide the length of the track, how a piece gets home, and what a meeting does. My "
                "monsters scare one another, so a rival runs back and is not sent all the way to its den.",
                least=12,
            ),
        ]),
        Step("A step along the track", 10, [
            f"""Begin with the smallest game that could be called a race. Two players share one track. Step 0 is the
            den and step {HOME} is home. Each has two weirdos, `a` and `b`, so that every roll of the die is a
            choice.""",
            Program(
                name="advance",
                prompt=f"""Complete `advance(step, roll)`, which gives the step that a weirdo ends on. One ruling is
                    yours: what if the roll would carry it **past** step {HOME}?""",
                given="advance",
                test=race_checks.advances,
            ),
        ]),
        Step("What monsters do", 15, [
            f"""The words {quote('using a monster motif')} settle nothing, so do not bury your guess in the rules. Make
            it a *question*, with two or more *readings*. Each reading is a small function, with a sentence and a
            label for its evidence. Any reader can then switch between them, or write his own.""",
            Program(
                name="meeting",
                prompt="""A weirdo has been landed on. One reading is written for you. **Add your own**: it is given the
                    weirdo’s step and the rival’s roll, and returns the step that the weirdo goes to.""",
                given="meeting",
                test=race_checks.asks,
            ),
        ]),
        Step("The rules", 25, [
            """A game is a class that holds a position. The die, the view and the scores are written for you.
            `self.steps[seat]` holds the steps of that seat’s two weirdos, `self.to_move` is 0 or 1, and `self.roll`
            is what the die shows.""",
            Program(
                name="rules",
                prompt="""Complete `legal_moves` and `move_weirdo`. The check plays matches, and shows you the first
                    position that goes wrong.

                    - A player may move either of his weirdos that is not yet home.
                    - It goes where `advance` says.
                    - Each rival weirdo on that step goes where `self.rules.meeting(step, roll)` says. Nobody meets in
                    the den or at home.
                    - When both of his weirdos are home, set `self.ending = "finished"`.""",
                given="my_game()",
                test=race_checks.races,
            ),
        ]),
        Step("Play it, and make it yours", 15, [
            """Your game now has the explorer, bots and the lab, like any of ours. Play a match, switch a reading, and
            ask **Where it matters** Then change one thing that you did not enjoy. From here on the rules are
            free: the check of step 4 no longer binds you.""",
            Program(
                name="game",
                prompt="""Put your game through the checks that an author runs before he publishes. If it passes, bots
                    play it and play ours, and the figures are set side by side.""",
                given="my_game()",
                test=race_checks.stands_up,
            ),
        ]),
        Step("Compare it with ours", 15, [
            Gate("meeting", "Our version appears when you have made your own guess at the monsters, in step 3."),
            """Here is what we made of the same line. It has no more authority than yours. Play a few moves, and read
            its questions: which did you answer without noticing that they were questions?""",
            Board("ours", partial(default().game, "weirdos")),
            Choice(
                name="longest",
                prompt="Which of these changes to our game **lengthens** a match most, with random bots?",
                options={name: label for name, (label, _) in CHANGES.items()},
                needs=[
                    Study("weirdos", "random", 150, change=changes(**{name: reading}))
                    for name, (_, reading) in CHANGES.items()
                ],
                right=lambda found: [max(zip(CHANGES, found, strict=True), key=lambda f: f[1].of("length").value)[0]],
                why=lambda name, found: f"That changes a match by {length(name, found)} moves.",
                table=by_change,
                moral="Each of these fits the line equally well. Do the added moves bring any decisions with them?",
            ),
            Write(
                name="label",
                prompt="""Write the label that would hang beside your game in a museum. Say what the diary tells us,
                    what you invented, and one way in which your game differs from ours, with a figure.""",
                points="Could a visitor go away thinking that Sackson wrote your rules? If so, write it again.",
                example="Sackson noted only a Parchisi type game with a monster motif. The track, the two pieces and "
                "the scaring are my conjecture. By the figures of step 5, my game is much the shorter.",
                least=15,
            ),
        ]),
    ],
    in_app=False,
)
