"""The tests of lesson 4, which a student's race game takes piece by piece. Each stops at the first fault."""

from collections.abc import Callable
from itertools import combinations
from random import Random
from typing import Any

from sackson import lab
from sackson.editions import default
from sackson.engine import Game, Match, Question, ReadingError
from sackson.engine.errors import brief
from sackson.engine.rules import guarded
from sackson.engine.telling import count, series
from sackson.engine.watchdog import watching
from sackson.games.weirdos.board import ROLLS
from sackson.lessons.code_exercises import Unmet
from sackson.lessons.exercises import Verdict
from sackson.tables import Table

HOME = 12
WEIRDOS = "ab"
PATIENCE = 2.0  # seconds for one call of the student's code
TRIED = 30  # matches, under each reading
STUDIED = 200


def advances(advance: Callable[[int, int], Any]) -> Verdict:
    if not callable(advance):
        raise Unmet(f"Give the function itself, with no brackets after it, and not {brief(advance)}.")
    with watching(PATIENCE):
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
    for reading in default().game("weirdos").questions["getting_home"].readings.values():
        if all(to == (reading.function(HOME, spare) or step) for step, spare, to in overshoots):
            return Verdict(True, f"For a roll that is too large, you rule as one of our readings: {reading.sentence}")
    return Verdict(True, "Your ruling on a roll that is too large is none of the three that we thought of.")


def asks(question: Question) -> Verdict:
    if not isinstance(question, Question) or list(question.arguments) != ["step", "roll"]:
        raise Unmet(f"Give the Question whose readings take (step, roll), and not {brief(question)}.")
    if not question.quotes or any(quote.page not in default().game("weirdos").pages for quote in question.quotes):
        raise Unmet("Tie the question to its words, with quotes=[page.quote(...)].")
    if len(question.readings) < 2:
        raise Unmet(f"It has {count(len(question.readings), 'reading')}. A question needs at least two.")
    rulings = {}
    for name, reading in question.readings.items():
        if reading.evidence != "conjecture":
            raise Unmet(f"{name} is labelled {reading.evidence}, but the page says nothing of it. It is a conjecture.")
        if len(reading.sentence.split()) < 2:
            raise Unmet(f"Give {name} a sentence that tells a player what happens.")
        rule = guarded(question, reading.function)
        try:
            with watching(PATIENCE):
                rulings[name] = [rule(step, roll) for step in range(1, HOME) for roll in ROLLS]
        except ReadingError as error:
            raise Unmet(f"The reading {name} fails. {error.cause}") from None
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
    with watching(PATIENCE) as dog:
        for reading in game.questions["meeting"].readings:
            for seed in range(TRIED):
                match, rng = game.with_rules(meeting=reading).start(seed), Random(seed)
                while match.to_move is not None:
                    dog.beats += 1
                    meetings += _one_move(match, rng)
                if match.ending != "finished":
                    raise Unmet(f"With meeting={reading}, a match had not ended after {len(match.moves):,} moves.")
                moves += len(match.moves)
    return Verdict(True, f"We followed {moves:,} moves, with {meetings:,} meetings, and each went as it should.")


def _one_move(match: Match, rng: Random) -> int:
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
    subjects = game, default().game("weirdos").with_rules(players=min(4, max(2, game.players)))
    studies = [lab.simulate(each, STUDIED, progress=False, patience=PATIENCE) for each in subjects]
    edges = [lab.simulate(each, STUDIED, "greedy", against="random", progress=False)["edge"] for each in subjects]
    labels = {name: "The first seat wins" if name == "win_rate_0" else studies[0][name].label for name in COMPARED}
    rows = [[label, *(study[name].shown() for study in studies)] for name, label in labels.items()]
    rows.append(["Edge of greedy over random", *(edge.shown(signed=True) for edge in edges)])
    method = f"{STUDIED} matches each by random bots, seed 0. 95% intervals in brackets."
    note = "The edge is a greedy bot’s share of the wins, less an even share: a rough measure of skill."
    table = Table("Two games from one line", method, ["Figure", "Yours", "Ours"], rows, [note])
    return Verdict(True, "It ends, it replays, and each of its questions can change a match.", table)
