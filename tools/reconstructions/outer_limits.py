"""Two matches of OUTER LIMITS: an ordinary one, and one that jams when the page is taken at its word."""

from itertools import count
from random import Random

import sackson
from sackson.engine import Game, Match, View
from sackson.engine.game import Bot
from sackson.engine.story import Story
from sackson.engine.telling import count as counted
from sackson.engine.telling import series
from sackson.games.outer_limits.cards import CARD_AND_AREA, NAMES, SCREEN
from sackson.games.outer_limits.telling import is_jammed, splits

GAME = sackson.game("outer_limits")


def _played(game: Game, seed: int, bot: Bot) -> Match:
    """The essay describes these moves, so they are played here and owe nothing to how the lab runs its bots."""
    match = game.start(seed)
    while match.to_move is not None:
        rng = Random(f"{seed}/bot/0/{len(match.moves)}")
        match.play(bot(game, match.view(match.to_move), match.legal_moves(), rng))
    return match


def _views(match: Match) -> list[View]:
    """The table with every hand in sight, after each number of moves."""
    story = Story(match)
    return [story.view(index, range(match.game.players)) for index in range(len(story.frames))]


def _mover(views: list[View], move: int) -> str:
    return views[move]["names"][views[move - 1]["to_move"]]


def ordinary() -> Match:
    """Four players, a close finish, and a winner whose last cards on show were camouflage."""
    for seed in count():
        match = _played(GAME, seed, GAME.bots["greedy"])
        views = _views(match)
        close = sorted(match.scores)[-2] == -1
        busy = [move for move, view in enumerate(views) if len(view["played"]) >= 4]
        if close and len(views[-1]["thrown"]) == 2 and busy and match.moves[2] == "end" and len(match.moves) <= 70:
            break
    completion = next(move for move, view in enumerate(views) if view["completed"])
    last, winner = len(match.moves), match.winners[0]
    runners_up = [name for name, score in zip(match.game.seat_names, match.scores, strict=True) if score == -1]
    match.title = "Our reconstruction: an ordinary match"
    match.comments = {
        0: "Our reconstruction. Sackson saw the game in a shop and records no play, so the deal and moves are ours.",
        1: f"{_mover(views, 1)} has no choice of card: he holds a screen, and a space is empty.",
        completion: (
            f"{NAMES[views[completion]['completed'][0]]} is the first monster to come together. "
            "Its area now needs a new screen."
        ),
        busy[0]: (
            f"That makes {len(views[busy[0]]['played'])} cards in one turn for {_mover(views, busy[0])}: "
            "the limit of one monster card is for each area."
        ),
        last: (
            f"The camouflage works. {_mover(views, last)} showed {views[-2]['held'][winner]} cards to the 1 of "
            f"{series(runners_up)}, but two of them were wild."
        ),
    }
    return match


def jam() -> Match:
    """Two players who always play a card, under the literal rule, with a jam as early as we can find."""
    literal = GAME.with_rules(players=2, first_monster="any")
    eager = literal.with_rules(monsters="forced")
    matches = (_played(eager, seed, lambda game, view, moves, rng: rng.choice(moves)) for seed in range(200))
    shortest = min((match for match in matches if match.ending == "blocked"), key=lambda match: len(match.moves))
    match = literal.start(shortest.seed)
    for move in shortest.moves:
        match.play(move)
    views = _views(match)
    match.title = "Our reconstruction: a jam under the literal rule"
    match.comments = {
        0: "Our reconstruction, not a match that Sackson saw. Both players lay a card whenever they can, with no plan."
    }
    for move in range(1, len(views)):
        before, split = splits(views[move - 1]), splits(views[move])
        if split != before:
            monster, area = CARD_AND_AREA[match.moves[move - 1]]
            lost = sum(map(len, split.values()))
            match.comments[move] = (
                f"“Can be any monster”, so {_mover(views, move)} may begin {NAMES[monster]} again in area {area}. "
                f"{'All four' if lost == 4 else f'{lost} of the 4'} areas can now never be cleared."
            )
    jammed = next(move for move, view in enumerate(views) if is_jammed(view))
    held = [card for hand in views[jammed]["hands"] for card in hand]
    match.comments[jammed] = (
        f"That is the last card that can ever be played. The hands still hold {counted(len(held), 'card')}, "
        f"with {counted(held.count(SCREEN), 'screen')} among them."
    )
    match.comments[len(match.moves)] = "The page has no rule for this. We stop after three idle rounds of the table."
    return match


FINDERS = {"outer-limits": ordinary, "outer-limits-jam": jam}
