"""THE WEIRDOS: the diary gives one line and no rule, so every reading here is a conjecture."""

from collections.abc import Sequence

from sackson import diary
from sackson.engine import Number, Question, answers
from sackson.games.weirdos.board import DOORS, HOME, LETTERS, SQUARES

PAGE = diary.page("1964-05-11")
PARCHISI = PAGE.quote("a Parchisi type game")
MONSTERS = PAGE.quote("using a monster motif")

NUMBERS = (
    Number("players", "Players", default=4, low=2, high=4),
    Number("weirdos", "Weirdos for each player", default=2, low=1, high=len(LETTERS)),
)

ROLL = "what the die shows, 1 to 6"

meeting = Question(
    "meeting",
    "What becomes of a weirdo when a rival lands on it?",
    quotes=[MONSTERS],
    star=True,
    note="Sackson does not say that the monsters do anything. They may have been only the pictures on the pieces.",
    arguments={"step": "how far the weirdo has come from its den, 1 to 24", "roll": "what the rival rolled"},
    answer=answers.number("the step that it goes back to; 0 is its den.", 0, lambda given: given["step"]),
    examples=[(2, 5), (20, 3)],
)


@meeting.reading("eaten", "conjecture", "It is eaten, and starts again from its den.")
def eaten(step: int, roll: int) -> int:
    return 0


@meeting.reading("scared", "conjecture", "It is scared, and runs back as far as the rival rolled.")
def scared(step: int, roll: int) -> int:
    return max(0, step - roll)


@meeting.reading("ignored", "conjecture", "Nothing. They share the square.")
def ignored(step: int, roll: int) -> int:
    return step


coming_out = Question(
    "coming_out",
    "Which roll brings a weirdo out of its den?",
    quotes=[PARCHISI],
    star=True,
    arguments={"roll": ROLL},
    answer=answers.number("the step that it comes out to, or None if it cannot.", 1, HOME, or_none=True),
    examples=[(1,), (5,), (6,)],
)


@coming_out.reading("any", "conjecture", "Any roll, and it goes that far.")
def on_any_roll(roll: int) -> int | None:
    return roll


@coming_out.reading("five", "conjecture", "Only a five, as in Parcheesi. It comes out to its door.")
def on_a_five(roll: int) -> int | None:
    return 1 if roll == 5 else None


getting_home = Question(
    "getting_home",
    "What if a roll would carry a weirdo past its home?",
    quotes=[PARCHISI],
    star=True,
    arguments={"home": f"the last step, {HOME}", "spare": "how many pips too many, 1 to 5"},
    answer=answers.number("the step that it ends on, or None if it cannot move.", 1, HOME, or_none=True),
    examples=[(HOME, 1), (HOME, 5)],
)


@getting_home.reading("any", "conjecture", "It gets home, and the spare pips are lost.")
def pips_are_lost(home: int, spare: int) -> int | None:
    return home


@getting_home.reading("exact", "conjecture", "It cannot move. Home needs the exact roll.")
def exact_roll(home: int, spare: int) -> int | None:
    return None


@getting_home.reading("bounce", "conjecture", "It bounces back by the spare pips.")
def bounces_back(home: int, spare: int) -> int | None:
    return home - spare


safe_squares = Question(
    "safe_squares",
    "Is a weirdo safe anywhere on the track?",
    quotes=[PARCHISI],
    arguments={"squares": "all the track’s squares, 0 to 23", "doors": "the first square from each of the four dens"},
    answer=answers.some_of("the squares on which a rival can do it no harm.", "squares"),
    examples=[(SQUARES, DOORS)],
)


@safe_squares.reading("doors", "conjecture", "Yes, at the door of any den.")
def at_the_doors(squares: Sequence[int], doors: Sequence[int]) -> Sequence[int]:
    return doors


@safe_squares.reading("none", "conjecture", "No, nowhere.")
def nowhere(squares: Sequence[int], doors: Sequence[int]) -> Sequence[int]:
    return []


roll_again = Question(
    "roll_again",
    "When does a player roll again?",
    quotes=[PARCHISI],
    arguments={"roll": ROLL, "caught": "how many rivals his move sent back"},
    answer=answers.yes_or_no("True if he rolls again."),
    examples=[(6, 0), (2, 1), (3, 0)],
)


@roll_again.reading("six", "conjecture", "After a six.")
def after_a_six(roll: int, caught: int) -> bool:
    return roll == 6


@roll_again.reading("catch", "conjecture", "After sending a rival back.")
def after_a_catch(roll: int, caught: int) -> bool:
    return caught > 0


@roll_again.reading("never", "conjecture", "Never.")
def never(roll: int, caught: int) -> bool:
    return False


QUESTIONS = (meeting, coming_out, getting_home, safe_squares, roll_again)
