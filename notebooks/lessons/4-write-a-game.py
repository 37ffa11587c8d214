"""Lesson 4: write a game from one line, with THE WEIRDOS. The code that the student completes is in the notebook."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from random import Random
from typing import Any

import sackson
from sackson import lab
from sackson.engine import Game, Match, Question, Reading
from sackson.lessons import (
    Board,
    Choice,
    Gate,
    Lesson,
    Program,
    Step,
    Study,
    Table,
    Unmet,
    Verdict,
    Write,
    passage,
    quoted,
    time_limit,
)
from sackson.parts import brief, count, series

GAME = sackson.edition(__file__).game("weirdos")
quote = partial(quoted, GAME)
BRACKETS = "95% intervals in brackets."

# The tests that a student's race game takes, piece by piece. Each stops at the first fault.

HOME = 12
WEIRDOS = "ab"
ROLLS = range(1, 7)
PATIENCE = 2.0  # seconds for one call of the student's code
TRIED = 30  # matches, under each reading
STUDIED = 200


def advances(advance: Callable[[int, int], Any]) -> Verdict:
    if not callable(advance):
        raise Unmet(f"Give the function itself, with no brackets after it, and not {brief(advance)}.")
    with time_limit(PATIENCE):
        reached = {(step, roll): advance(step, roll) for step in range(HOME) for roll in ROLLS}
    for (step, roll), to in reached.items():
        call = f"advance({step}, {roll}) gave {brief(to)}."
        if type(to) is not int:
            raise Unmet(f"{call} It must return a whole number: the step that the weirdo ends on.")
        if step + roll <= HOME and to != step + roll:
            raise Unmet(f"{call} From step {step}, a roll of {roll} leads to step {step + roll}.")
        if not 0 <= to <= HOME:
            raise Unmet(f"{call} The track runs from 0 to {HOME}. What is your ruling on a roll that is too large?")
    overshoots = [(step, step + roll - HOME, to) for (step, roll), to in reached.items() if step + roll > HOME]
    for reading in GAME.questions["getting_home"].readings.values():
        if all(to == (reading.function(HOME, spare) or step) for step, spare, to in overshoots):
            return Verdict(True, f"For a roll that is too large, you rule as one of our readings: {reading.sentence}")
    return Verdict(True, "Your ruling on a roll that is too large is none of the three that we thought of.")


def ruling(question: Question, reading: Reading, step: int, roll: int) -> Any:
    fails, where = f"The reading {reading.name} fails.", f"for step {step} and roll {roll}"
    try:
        answer = reading.function(step, roll)
    except Exception as error:
        raise Unmet(f"{fails} It raised {type(error).__name__} {where}: {error}") from None
    try:
        return question.answer.read(answer, {"step": step, "roll": roll})
    except (ValueError, TypeError) as error:
        raise Unmet(f"{fails} It returned {brief(answer)} {where}. {error}") from None


def asks(question: Question) -> Verdict:
    if not isinstance(question, Question) or list(question.arguments) != ["step", "roll"]:
        raise Unmet(f"Give the Question whose readings take (step, roll), and not {brief(question)}.")
    if not question.quotes or any(quote.page not in GAME.pages for quote in question.quotes):
        raise Unmet("Tie the question to its words, with quotes=[page.quote(...)].")
    if len(question.readings) < 2:
        raise Unmet(f"It has {count(len(question.readings), 'reading')}. A question needs at least two.")
    rulings = {}
    for name, reading in question.readings.items():
        if reading.evidence != "conjecture":
            raise Unmet(f"{name} is labelled {reading.evidence}, but the page says nothing of it. It is a conjecture.")
        if len(reading.sentence.split()) < 2:
            raise Unmet(f"Give {name} a sentence that tells a player what happens.")
        with time_limit(PATIENCE):
            rulings[name] = [ruling(question, reading, step, roll) for step in range(1, HOME) for roll in ROLLS]
    for one, other in combinations(rulings, 2):
        if rulings[one] == rulings[other]:
            raise Unmet(f"{one} and {other} rule alike for every step and roll, so they are one reading.")
    return Verdict(
        True, f"The readings {series(rulings)} rule differently, and each is labelled as the guess that it is."
    )


def races(game: Game) -> Verdict:
    if not isinstance(game, Game) or "meeting" not in game.questions:
        raise Unmet(f"Give the Game, with its question meeting, and not {brief(game)}.")
    moves = meetings = 0
    for reading in game.questions["meeting"].readings:
        for seed in range(TRIED):
            with time_limit(PATIENCE):
                match, rng = game.with_rules(meeting=reading).start(seed), Random(seed)
            while match.to_move is not None:
                with time_limit(PATIENCE):
                    meetings += one_move(match, rng)
            if match.ending != "finished":
                raise Unmet(f"With meeting={reading}, a match had not ended after {len(match.moves):,} moves.")
            moves += len(match.moves)
    return Verdict(True, f"We followed {moves:,} moves, with {meetings:,} meetings, and each went as it should.")


def one_move(match: Match, rng: Random) -> int:
    """Make a move, hold it to the rules of the lesson, and count the rivals that it met."""
    seat = match.to_move or 0
    was, roll = (match.view(seat)[key] for key in ("steps", "roll"))
    where = f"With steps={was}, seat {seat} rolls {roll}"
    free = [letter for letter, step in zip(WEIRDOS, was[seat], strict=True) if step < HOME]
    if match.legal_moves() != free:
        raise Unmet(f"{where}. legal_moves gives {match.legal_moves()}, but the weirdos not yet home are {free}.")
    move = rng.choice(free)
    match.play(move)
    now, weirdo = match.view(seat)["steps"], WEIRDOS.index(move)
    where, start, to = f"{where} and moves {move}, which leaves steps={now}.", was[seat][weirdo], now[seat][weirdo]
    if not (to == start + roll if start + roll <= HOME else 0 <= to <= HOME):
        raise Unmet(f"{where} That weirdo should go where advance({start}, {roll}) says.")
    if now[seat][1 - weirdo] != was[seat][1 - weirdo]:
        raise Unmet(f"{where} His own other weirdo should stay where it was.")
    met = 0
    for before, after in zip(was[1 - seat], now[1 - seat], strict=True):
        meets = before == to and 0 < to < HOME
        met += meets
        if meets and after != (back := match.game.rulings.meeting(to, roll)):
            reading = match.game.rules["meeting"]
            raise Unmet(f"{where} Under meeting={reading} the rival on {to} goes to {back}. Ask self.rules.meeting.")
        if not meets and after != before:
            raise Unmet(f"{where} The rival on {before} should stay: nobody meets in a den, at home, or at a distance.")
    if match.scores != [sum(steps) for steps in now]:
        raise Unmet(f"{where} The scores are {match.scores}, but each should be the sum of that seat’s steps.")
    if (min(now[seat]) == HOME) != (match.ending == "finished"):
        raise Unmet(f"{where} The match should be finished exactly when both of his weirdos are home.")
    if match.to_move == seat:
        raise Unmet(f"{where} The turn should pass to the other seat.")
    return met


COMPARED = ("length", "choices", "win_rate_0", "lead_changes", "comebacks")


def stands_up(game: Game) -> Verdict:
    """The checks that any author's game takes, and then its figures beside ours. Its rules are the student's own."""
    from sackson import authoring

    if not isinstance(game, Game):
        raise Unmet(f"Give the Game, and not {brief(game)}.")
    if faults := authoring.check(game, matches=10, patience=PATIENCE).faults:
        raise Unmet(f"{faults[0].cause} ({faults[0].where})")
    for name, question in game.questions.items():
        if len(question.readings) < 2 or lab.where(game, name, effort=8000, progress=False).kind == "none_found":
            raise Unmet(f"We found no match in which two readings of {name} part. Do the rules ask self.rules.{name}?")
    subjects = game, GAME.with_rules(players=min(4, max(2, game.players)))
    studies = [lab.simulate(each, STUDIED, progress=False, patience=PATIENCE) for each in subjects]
    edges = [lab.simulate(each, STUDIED, "greedy", against="random", progress=False)["edge"] for each in subjects]
    labels = {name: "The first seat wins" if name == "win_rate_0" else studies[0][name].label for name in COMPARED}
    rows = [[label, *(study[name].shown() for study in studies)] for name, label in labels.items()]
    rows.append(["Edge of greedy over random", *(edge.shown(signed=True) for edge in edges)])
    method = f"{STUDIED} matches each by random bots, seed 0. {BRACKETS}"
    note = "The edge is a greedy bot’s share of the wins, less an even share: a rough measure of skill."
    table = Table("Two games from one line", method, ["Figure", "Yours", "Ours"], rows, [note])
    return Verdict(True, "It ends, it replays, and each of its questions can change a match.", table)


CHANGES = {
    "safe_squares": ("No square is safe", "none"),
    "getting_home": ("Home needs the exact roll", "exact"),
    "roll_again": ("A six earns no second roll", "never"),
}


def length(name: str, results: Sequence) -> str:
    return str(results[list(CHANGES).index(name)].of("length").shown(signed=True))


def by_change(results: Sequence) -> Table:
    rows = [[label, length(name, results)] for name, (label, _) in CHANGES.items()]
    return Table("Three of our guesses", f"{results[0].method} {BRACKETS}", ["Change", "Moves in a match"], rows)


# fmt: off
LESSON = Lesson(
    "Write a game from one line",
    GAME,
    summary="The diary gives this game one line. Design it, write it in Python, test it, and set it beside our guess. "
    "You need functions, lists and loops; the class is laid out for you.",
    aims=[
        "Keep what a source says apart from what you invent.",
        "Write rules so exactly that a computer can play them.",
        "Judge your own design by evidence, and against another.",
    ],
    steps=[
        Step("One line", minutes=10, blocks=[
            passage(GAME, "At Klein's saw", "monster motif."),
            """That is all that he wrote. In Parcheesi each player races several pieces from a start to a home, by the
            roll of dice, and a piece that is landed on is sent back. Whatever we add to that is a *conjecture*, and
            must be labelled as one.""",
            Write(
                "pitch",
                prompt="""List three things that you must decide before anyone can play. Then say what the **monsters**
                    will do that plain pawns would not.""",
                points="Which of your decisions give a player a choice? A race with one piece each has none. Keep your "
                "idea for the monsters: it becomes code in step 3.",
                example="I must decide the length of the track, how a piece gets home, and what a meeting does. My "
                "monsters scare one another, so a rival runs back and is not sent all the way to its den.",
                least=12,
            ),
        ]),
        Step("A step along the track", minutes=10, blocks=[
            f"""Begin with the smallest game that could be called a race. Two players share one track. Step 0 is the
            den and step {HOME} is home. Each has two weirdos, `a` and `b`, so that every roll of the die is a
            choice.""",
            Program(
                "advance",
                prompt=f"""Complete `advance(step, roll)`, which gives the step that a weirdo ends on. One ruling is
                    yours: what if the roll would carry it **past** step {HOME}?""",
                given="advance",
                test=advances,
            ),
        ]),
        Step("What monsters do", minutes=15, blocks=[
            f"""The words {quote('using a monster motif')} settle nothing, so do not bury your guess in the rules. Make
            it a *question*, with two or more *readings*. Each reading is a small function, with a sentence and a
            label for its evidence. Any reader can then switch between them, or write his own.""",
            Program(
                "meeting",
                prompt="""A weirdo has been landed on. One reading is written for you. **Add your own**: it is given the
                    weirdo’s step and the rival’s roll, and returns the step that the weirdo goes to.""",
                given="meeting",
                test=asks,
            ),
        ]),
        Step("The rules", minutes=25, blocks=[
            """A game is a class that holds a position. The die, the view and the scores are written for you.
            `self.steps[seat]` holds the steps of that seat’s two weirdos, `self.to_move` is 0 or 1, and `self.roll`
            is what the die shows.""",
            Program(
                "rules",
                prompt="""Complete `legal_moves` and `move_weirdo`. The check plays matches, and shows you the first
                    position that goes wrong.

                    - A player may move either of his weirdos that is not yet home.
                    - It goes where `advance` says.
                    - Each rival weirdo on that step goes where `self.rules.meeting(step, roll)` says. Nobody meets in
                    the den or at home.
                    - When both of his weirdos are home, set `self.ending = "finished"`.""",
                given="my_game()",
                test=races,
            ),
        ]),
        Step("Play it, and make it yours", minutes=15, blocks=[
            """Your game now has the explorer, bots and the lab, like any of ours. Play a match, switch a reading, and
            ask **Where it matters** Then change one thing that you did not enjoy. From here on the rules are
            free: the check of step 4 no longer binds you.""",
            Program(
                "game",
                prompt="""Put your game through the checks that an author runs before he publishes. If it passes, bots
                    play it and play ours, and the figures are set side by side.""",
                given="my_game()",
                test=stands_up,
            ),
        ]),
        Step("Compare it with ours", minutes=15, blocks=[
            Gate("meeting", "Our version appears when you have made your own guess at the monsters, in step 3."),
            """Here is what we made of the same line. It has no more authority than yours. Play a few moves, and read
            its questions: which did you answer without noticing that they were questions?""",
            Board("ours", GAME),
            Choice(
                "longest",
                prompt="Which of these changes to our game **lengthens** a match most, with random bots?",
                options={name: label for name, (label, _) in CHANGES.items()},
                needs=[
                    Study(GAME, "random", 150, change={name: reading})
                    for name, (_, reading) in CHANGES.items()
                ],
                right=lambda found: [max(zip(CHANGES, found, strict=True), key=lambda f: f[1].of("length").value)[0]],
                why=lambda name, found: f"That changes a match by {length(name, found)} moves.",
                table=by_change,
                moral="Each of these fits the line equally well. Do the added moves bring any decisions with them?",
            ),
            Write(
                "label",
                prompt="""Write the label that would hang beside your game in a museum. Say what the diary tells us,
                    what you invented, and one way in which your game differs from ours, with a figure.""",
                points="Could a visitor go away thinking that Sackson wrote your rules? If so, write it again.",
                example="Sackson noted only a Parchisi type game with a monster motif. The track, the two pieces and "
                "the scaring are my conjecture. By the figures of step 5, my game is much the shorter.",
                least=15,
            ),
        ]),
    ],
)
