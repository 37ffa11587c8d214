"""VEROQ: a match between greedy bots whose first deal shows all that the page says of a trick.

It opens with a late rebellion, and has a suppression and a closing run that is shorter than the side's tricks.
Both sides score, and switching any reading changes the match somewhere.
"""

from itertools import count

import sackson
from sackson.engine.story import Story
from sackson.games.veroq.rules import REBELLION, SEATS, SIDES, SUPPRESSION
from sackson.games.veroq.telling import arithmetic, figure, is_late
from sackson.lab.bots import choose
from sackson.parts import HIGH_DECK

DECK, spoken = HIGH_DECK.cards, HIGH_DECK.spoken


def veroq():
    game = sackson.game("veroq")
    openings = filter(first_deal_fits, map(game.start, count()))
    match = next(filter(shows_every_question, map(sackson.play_out, openings)))
    match.title = "Our reconstruction: the page records no play"
    match.comments = dict(comments(match))
    return match


def first_deal_fits(match):
    """Play the match's first deal, and give it up as soon as it fails."""
    effects = []
    for move in range(1, len(DECK) + 1):
        match.play(choose(match, "greedy"))
        view = match.view(0)
        if move < len(DECK):  # after the last card, the view is of the next deal
            effects.append("late" if len(view["trick"]) > 2 and is_late(view["trick"]) else view["trick"][-1]["effect"])
        if move == 4 and not ("late" in effects and REBELLION in (play["effect"] for play in view["trick"])):
            return False
    [entry] = view["sheet"][0]["entries"]
    return SUPPRESSION in effects and 1 < entry["run"] < entry["tricks"]


def shows_every_question(match):
    questions = match.game.questions.values()
    others = [match.game.with_rules(**{question.name: list(question.readings)[1]}) for question in questions]
    return all(match.scores) and all(match.under(other).diverges_at is not None for other in others)


def comments(match):
    story = Story(match)
    views = {move: story.view(story.first_frame(move), ()) for move in range(1, len(match.moves) + 1)}
    yield 0, "Our reconstruction, played by bots: the page gives rules, but no deal, move or score."
    for move in range(1, len(DECK)):
        if views[move]["trick"][-1]["effect"] in (REBELLION, SUPPRESSION):
            yield move, on_a_counter(views[move]["trick"])
    [entry] = views[len(DECK)]["sheet"][0]["entries"]
    run, tricks = entry["run"], entry["tricks"]
    yield (
        len(DECK),
        f"{SIDES[entry['side']]} has {tricks} tricks, and the last {run} in a row. That makes {run * tricks}; "
        f"if “won at the end” meant all its tricks, it would make {tricks * tricks}.",
    )
    for move, view in views.items():
        if move % len(DECK) == 0 and view["sheet"][-1]["result"]:
            yield move, on_a_column(view)


def on_a_counter(plays):
    play, before = plays[-1], plays[-2]
    name, card, acted_on = SEATS[play["seat"]], figure(play["card"]), spoken(before["winning"])
    if is_late(plays):
        return f"A late {play['effect']}: {name}’s {card} does not follow the {acted_on} at once, and need not."
    upward = "a minor overturns its major" if play["effect"] == REBELLION else "a major puts down its minor"
    return f"A {play['effect']}: {upward}. {name}’s {card} acts on the {acted_on}."


def on_a_column(view):
    number, result = len(view["sheet"]), view["sheet"][-1]["result"]
    worth = "is tied" if result["side"] is None else f"goes to {SIDES[result['side']]}, for {arithmetic(result)}"
    return f"Column {number} {worth}. In all, A has {view['scores'][0]} and B has {view['scores'][1]}."


FINDERS = {"veroq": veroq}
