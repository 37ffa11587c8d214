"""A match of each version of CONSTELLATION. The page records no play, so we choose ones that show its doubts."""

from itertools import count

import sackson
from sackson.engine import Match, View
from sackson.engine.story import Story

OURS = "Our reconstruction. Sackson records no layout and no move, so these are ours, played by bots."


def _views(match: Match) -> dict[int, View]:
    """The board just after each move, by its number."""
    story = Story(match)
    return {frame.moves: story.view(index, ()) for index, frame in enumerate(story.frames) if frame.move}


def for_two() -> Match:
    """A chain of isolations, and a winner who depends on who gets the last whites."""
    game = sackson.game("constellation")
    for seed in count():
        match = sackson.play_out(game.start(seed), "greedy")
        views, other = _views(match), match.under(game.with_rules(last_whites="finisher"))
        chains = [move for move, view in views.items() if len(view["isolations"]) >= 3 and move < other.diverges_at]
        if chains and len(match.winners) == len(other.winners) == 1 and match.winners != other.winners:
            break
    first_white = next(move for move, view in views.items() if view["white"])
    match.title = "Our reconstruction: two rounds"
    match.comments = {
        0: OURS,
        first_white: "The first isolation. Nothing is left on the white marker’s rank, file or diagonals.",
        chains[0]: "A turn has two takes, but this one keeps isolating, and so it goes on.",
        other.diverges_at + 1: "The round’s last black is gone. Who gets the whites? Try the other reading of that.",
        len(match.moves): f"Read the other way, the same moves end {game.standing(other.scores)}.",
    }
    return match


def for_partners() -> Match:
    """A close match in whose first round a player has nothing in his half."""
    game = sackson.game("constellation_partners")
    for seed in count():
        match = sackson.play_out(game.start(seed), "greedy")
        passed = [move for move, view in _views(match).items() if view["black"] and view["collected"]]
        if passed and passed[0] < 20 and 0 < abs(match.scores[0] - match.scores[1]) <= 3:
            break
    match.title = "Our reconstruction: four rounds for partners"
    match.comments = {
        0: OURS,
        1: "The shaded half is out of the mover’s reach, though he can isolate markers in it.",
        passed[0]: "The next player’s half holds no black marker. The page does not say what he does.",
    }
    return match


FINDERS = {"constellation": for_two, "constellation-partners": for_partners}
