"""THE WEIRDOS: a short match between two greedy bots, in which each catches the other and every reading matters."""

from itertools import count, pairwise

import sackson
from sackson.engine.story import Story
from sackson.games.weirdos.board import HOME, NAMES


def weirdos():
    game = sackson.game("weirdos").with_rules(players=2)
    match = next(filter(fits, map(sackson.play_out, map(game.start, count()))))
    match.title = "Our reconstruction: the rules are conjecture too"
    match.comments = dict(comments(match))
    return match


def catches(match):
    """For each catch: its move, the seat that made it, and the steps that the rival lost."""
    frames = Story(match).frames
    for before, after in pairwise(frames):
        if after.move and (lost := before.state.scores[1 - after.seat] - after.state.scores[1 - after.seat]):
            yield after.moves, after.seat, lost


def fits(match):
    made = list(catches(match))
    if len(match.moves) > 40 or {seat for _, seat, _ in made} != {0, 1} or made[0][0] > 9 or made[-1][2] < 15:
        return False
    questions = match.game.questions.values()
    others = [match.game.with_rules(**{question.name: list(question.readings)[1]}) for question in questions]
    return match.winners == [made[-1][1]] and all(match.under(other).diverges_at is not None for other in others)


def comments(match):
    yield 0, "Our reconstruction, played by bots. Sackson records no rule of this game, so the rules are ours too."
    for move, seat, lost in catches(match):
        scared = min(lost, match.chance["roll"][move - 1])
        otherwise = f"If it were only scared, it would lose {scared}." if scared < lost else ""
        yield move, f"{NAMES[seat]} eats a weirdo, and {NAMES[1 - seat]} loses {lost} steps. {otherwise}".strip()
    [winner] = match.winners
    left = HOME * match.game.rules["weirdos"] - match.scores[1 - winner]
    yield len(match.moves), f"Both of {NAMES[winner]}’s weirdos are home. {NAMES[1 - winner]} had {left} steps to go."


FINDERS = {"weirdos": weirdos}
