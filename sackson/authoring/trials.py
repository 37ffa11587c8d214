"""What must hold for any match of any game. Each trial raises `Broken`, or lets the game's own error through.

A trial calls `at(n)` as it comes to the position after n moves, so that a fault or a hang can be placed.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from typing import Any
from xml.etree import ElementTree

from sackson.authoring.faults import Broken, first_difference
from sackson.engine import Game, IllegalMove, Match, Said, record
from sackson.engine.chance import MAX_CHANCE_IN_A_ROW, chance_generator
from sackson.engine.errors import brief
from sackson.engine.game import Bot
from sackson.engine.state import ENDINGS, SETUP
from sackson.engine.story import Story
from sackson.lab.bots import choose

At = Callable[[int], None]


def anywhere(moves: int) -> None:
    """For a caller that does not ask where a trial has got to."""


def require(holds: object, cause: str) -> None:
    if not holds:
        raise Broken("protocol", cause)


def random_rules(game: Game, rng: Random) -> dict[str, Any]:
    """A random reading of each question, and each number at or near its default."""
    readings = {name: rng.choice(list(question.readings)) for name, question in game.questions.items()}
    return readings | {
        name: max(number.low, min(number.high, game.rules[name] + rng.randint(-2, 2)))
        for name, number in game.numbers.items()
    }


def played(game: Game, seed: int, bot: str | Bot = "random", at: At = anywhere, stop: int | None = None) -> Match:
    """The match that `play_out(game.start(seed), bot)` gives, or its first `stop` moves. It must end by the rules."""
    at(0)
    match, made = game.start(seed), 0
    _is_sound(match, made)
    while match.ending is None and made != stop:
        at(made)
        seat, moves = match.to_move, match.legal_moves()
        require(seat in range(game.players), f"to_move is {brief(seat)}, which is not a seat.")
        if not moves:
            raise Broken(
                "endless",
                "There is no legal move, but the match has not ended. Set `ending`, or offer a pass."
                + " On a Table, ask with otherwise=." * bool(game.clauses),
            )
        require(
            all(isinstance(move, str) for move in moves), f"Each move must be a string, but they are {brief(moves)}."
        )
        require(len(set(moves)) == len(moves), f"legal_moves names a move twice: {brief(moves)}.")
        match.play(choose(match, bot))
        _is_sound(match, made)
        made += 1
    if made == stop and match.ending is None:
        return match
    if match.ending == "move_limit" and made >= game.max_moves:
        raise Broken("endless", f"The match never ends: it was still going after {made:,} moves.")
    require(match.ending in ENDINGS, f"ending is {brief(match.ending)}, and must be one of {', '.join(ENDINGS)}.")
    if match.ending == "move_limit" and _stuck_in_chance(match):
        raise Broken("endless", f"The match never ends: {MAX_CHANCE_IN_A_ROW:,} steps of chance came with no move.")
    require((match.to_move, match.legal_moves()) == (None, []), "The match has ended, but still offers moves.")
    require(len(match.scores) == game.players, f"There must be a score for each seat, not {brief(match.scores)}.")
    require(set(match.winners) <= set(range(game.players)), f"The winners must be seats, not {brief(match.winners)}.")
    listed = game.state.all_moves(game.rulings)
    unlisted = sorted(set(match.moves) - set(listed or match.moves))
    require(not unlisted, f"all_moves leaves out {brief(unlisted)}, which were legal.")
    return match


def _is_sound(match: Match, made: int) -> None:
    """Each of the first positions, and then a sample, since a look takes longer than a move."""
    if made < 100 or made % 20 == 0 or match.ending:
        require(not (flaw := match._state._flaw()), flaw)


def _stuck_in_chance(match: Match) -> bool:
    return bool(match._state.chance) and sum(map(len, match.chance.values())) >= MAX_CHANCE_IN_A_ROW


def positions(whole: Match, most: int, at: At) -> Iterator[tuple[Match, str]]:
    """The match before each of its first moves, and that move. It is one object, which is played on."""
    match = whole.after(0)
    for made, move in enumerate(whole.moves[:most]):
        at(made)
        yield match, move
        match.play(move)


def replays(match: Match, at: At = anywhere) -> None:
    """The record loads as the same match."""
    unsteady = "Use no chance but `draw`'s generator, and keep nothing that changes outside the state."
    seats, text = range(match.game.players), record.dumps(match)
    at(len(match.moves))
    try:
        loaded = record.loads(text, lambda name: match.game, trust=True)
    except ValueError as error:
        raise Broken("protocol", f"The match does not load from its own record: {error} {unsteady}") from None
    same = record.dumps(loaded) == text and all(loaded.view(seat) == match.view(seat) for seat in seats)
    require(same and match.under(match.game).diverges_at is None, f"The same moves give another match. {unsteady}")


def draws_steadily(match: Match, at: At = anywhere) -> None:
    """Each deal or roll follows from the seed alone, in the form that `checked` gives."""
    game = match.game
    for kind, outcomes in match.chance.items():
        for number, outcome in enumerate(outcomes[:5]):
            drawn = game.state.draw(
                game.rulings, kind, number, chance_generator(match.seed, kind, number, match._state)
            )
            require(
                drawn == outcome and json.loads(json.dumps(drawn)) == drawn,
                f"draw gave {brief(drawn)} for a {kind} that was {brief(outcome)} before. It must use only its `rng`, "
                "and give lists, dicts, strings and numbers, just as `checked` returns them.",
            )


def keeps_its_pieces(match: Match, at: At = anywhere) -> None:
    for before, after in pairwise(Story(match).frames):
        at(before.moves)
        was, now = Counter(before.state.pieces()), Counter(after.state.pieces())
        if after.chance != SETUP and was != now:
            lost, gained = (brief(list(pieces.elements())) for pieces in (was - now, now - was))
            raise Broken("protocol", f"The pieces change: {lost} went, and {gained} came.")


def refuses_cleanly(whole: Match, at: At = anywhere) -> None:
    """An illegal move is refused, and changes nothing."""
    for match, _ in positions(whole, 60, at):
        before, legal = _all_of(match), set(match.legal_moves())
        wrongs: list[Any] = [move for move in ("", "nonsense", None, 3) if move not in legal]
        for wrong in wrongs + sorted(set(whole.moves) - legal)[:4]:
            try:
                match.play(wrong)
            except IllegalMove:
                continue
            raise Broken("protocol", f"{wrong!r} was not among the legal moves, and was accepted.")
        require(_all_of(match) == before, "Refusing a move changed the position.")


def _all_of(match: Match) -> object:
    assert match.to_move is not None
    return record.dumps(match), match.view(match.to_move), match.legal_moves()


def views_and_copies_are_fresh(whole: Match, at: At = anywhere) -> None:
    """A view is JSON data, and neither it nor a copy shares anything with the state that a move changes."""
    game, everyone = whole.game, range(whole.game.players)
    for match, move in positions(whole, 150, at):
        assert match.to_move is not None
        for seats in ([match.to_move], everyone):
            state = match._state.copy()
            view = game.view(state, seats)
            kept = _through_json(view)
            plain = "is not plain JSON data. Use lists, dicts with strings for keys, strings, numbers and None."
            require(kept == view, f"{first_difference(view, kept)} {plain}")
            state.play(move)
            require(
                game.view(match._state, seats) == kept, "A move on a copy changed the original. `copy` is too shallow."
            )
            require(
                view == kept, f"{first_difference(view, kept)} is the state's own, and changes with it. Give a copy."
            )


def _through_json(view: Any) -> Any:
    return json.loads(json.dumps(view, default=repr, skipkeys=True))


def is_told_and_drawn(match: Match, at: At = anywhere) -> None:
    """Every step has a sentence, and the table has a picture, for any viewer."""
    story, rng = Story(match), Random(match.seed)
    players, last = match.game.players, len(story.frames) - 1
    for index, frame in enumerate(story.frames):
        at(frame.moves)
        seats = rng.choice([(), (rng.randrange(players),), range(players)])
        told = story.told(index, seats)
        require(
            told and all(isinstance(said, Said) and said.text for said in told),
            f"tell must give each step at least one Said with words in it, and gave {brief(told)}.",
        )
        if index % 10 == 0 or index == last:
            is_a_picture(match.game.picture(story.view(index, seats)), "The picture")


def is_a_picture(drawing: str, what: str) -> None:
    try:
        label = ElementTree.fromstring(drawing).get("aria-label")
    except (ElementTree.ParseError, TypeError) as error:
        raise Broken("protocol", f"{what} is not well-formed SVG ({error}). Make it with svg.picture.") from None
    require(label, f"{what} has no aria-label. Make it with svg.picture.")


def draws_its_key_and_editor(match: Match, at: At = anywhere) -> None:
    game = match.game
    if game.key:
        is_a_picture(game.key.picture(game), "The key")
    if game.editor and match.setups:
        is_a_picture(game.editor.picture(game, match.setups[0]), "The editor's picture")
