"""Finding hidden information that gets out.

A game says what is hidden in three ways: `imagine` deals afresh what a seat does not know, `seen_by` keeps a move
secret, and `has_secrets` says whether there is anything to hide. A leak is whatever contradicts one of them.
"""

import json
from collections.abc import Sequence
from itertools import islice
from random import Random

from sackson.authoring.faults import Broken, first_difference
from sackson.authoring.trials import At, anywhere, positions, require
from sackson.engine import Game, Match, State, View
from sackson.engine.errors import brief

WORLDS = 6  # how many positions are imagined to tell a secret from a slip in `imagine`


def imagines_what_it_sees(whole: Match, at: At = anywhere) -> None:
    """All that the seat to move is shown must be the same in any position that he can imagine."""
    game, rng, ever_legal = whole.game, Random(whole.seed), sorted(set(whole.moves))
    for match, move in positions(whole, 150, at):
        real, seat, legal = match._state, match._state.to_move, match.legal_moves()
        name, view = game.seat_names[seat], match.view(seat)
        world = _imagined(game, view, rng)
        if (seen := game.view(world, [seat])) != view:
            where = first_difference(view, seen)
            if _varies(game, view, rng, seat):
                raise Broken("leak", f"{name} is shown {where}, which `imagine` treats as hidden from that seat.")
            raise Broken("protocol", f"imagine must give a position with the same view, but {where} differs.")
        if list(world.legal_moves()) != legal:
            others = [list(_imagined(game, view, rng).legal_moves()) for _ in range(WORLDS)]
            if any(moves != others[0] for moves in others):
                raise Broken("leak", f"{name}’s legal moves, {brief(legal)}, depend on what that seat cannot see.")
            raise Broken("protocol", f"imagine gives the moves {brief(others[0])}, but they are {brief(legal)}.")
        public, imagined_public = game.view(real, ()), game.view(world, ())
        if public != imagined_public:
            where = first_difference(public, imagined_public)
            raise Broken("leak", f"An onlooker is shown {where}, which is hidden even from {name}.")
        for wrong in islice((move for move in rng.sample(ever_legal, len(ever_legal)) if move not in legal), 3):
            if real.refusal(wrong) != world.refusal(wrong):
                raise Broken("leak", f"The refusal of {wrong!r} tells {name} something hidden: {real.refusal(wrong)}")
        world.copy().play(move)
        require(game.view(world, [seat]) == view, "A move on a copy changed the original. `copy` is too shallow.")


def _imagined(game: Game, view: View, rng: Random) -> State:
    return game.state.imagine(game.rulings, json.loads(json.dumps(view)), rng)


def _varies(game: Game, view: View, rng: Random, seat: int) -> bool:
    views = [game.view(_imagined(game, view, rng), [seat]) for _ in range(WORLDS)]
    return any(other != views[0] for other in views)


def hides_as_much_out_of_turn(whole: Match, at: At = anywhere) -> None:
    """A seat is not shown, on another's turn, what would be hidden from it on its own."""
    game, rng = whole.game, Random(whole.seed)
    for match, _ in positions(whole, 40, at):
        state, mover = match._state.copy(), match._state.to_move
        if game.players == 1 or not state.has_secrets():
            continue
        seat = state.to_move = (mover + rng.randrange(1, game.players)) % game.players
        try:
            view = game.view(state, [seat])
            worlds = [_imagined(game, view, rng) for _ in range(2)]
            if any(game.view(world, [seat]) != view for world in worlds):
                continue
            for world in worlds:
                world.to_move = mover
            one, other = (game.view(world, [seat]) for world in worlds)
        except Exception:  # no match has the turn there, so the game need not make sense of it
            continue
        if one != other:
            name, where = game.seat_names[seat], first_difference(one, other)
            shown = f"On {game.seat_names[mover]}’s turn {name} is shown {where}"
            raise Broken(
                "leak", f"{shown}, which is hidden from that seat. Build the view from `seats`, not `to_move`."
            )


def keeps_secret_moves(whole: Match, at: At = anywhere) -> None:
    """A move that the others do not see must not always be readable from their view after it.

    The last move of a trick or a vote may show them all, so those are judged only if there are no others.
    """
    game = whole.game
    tells: dict[bool, list[tuple[int, str]]] = {False: [], True: []}
    for match, _ in positions(whole, 150, at):
        state = match._state
        others = [seat for seat in range(game.players) if seat != state.to_move]
        unseen = [move for move in state.legal_moves() if not state.seen_by(move, others)][:6]
        if len(unseen) > 1:
            afters = [_after(state, move) for move in unseen]
            views = [game.view(after, others) for after in afters]
            told = all(one != other for index, one in enumerate(views) for other in views[:index])
            tells[afters[0].at_rest()].append((len(match.moves), first_difference(views[0], views[1]) if told else ""))
    judged = tells[False] or tells[True]
    if judged and all(where for _, where in judged):
        made, where = judged[0]
        at(made)
        raise Broken("leak", f"seen_by keeps this move secret, but {where} shows it to the other seats at once.")


def _after(state: State, move: str) -> State:
    after = state.copy()
    after.play(move)
    return after


def admits_its_secrets(whole: Match, at: At = anywhere) -> None:
    """If a game says that it has no secrets, one screen shows every seat's view to all."""
    game, everyone = whole.game, range(whole.game.players)
    for match, move in positions(whole, 150, at):
        state = match._state
        if state.has_secrets():
            continue
        where = _private(game, state) or ("the move" if not all(state.seen_by(move, [s]) for s in everyone) else "")
        if where:
            raise Broken("leak", f"has_secrets is False, so one screen shows all, but a seat may not see {where}.")


def hides_something(matches: Sequence[Match], at: At = anywhere) -> None:
    """A game that says it has secrets must keep one, somewhere in these matches."""
    claimed = False
    for whole in matches:
        game, rng = whole.game, Random(whole.seed)
        for match, move in positions(whole, 150, at):
            state = match._state
            if not state.has_secrets():
                continue
            claimed, view = True, match.view(state.to_move)
            one, other = (_imagined(game, view, rng) for _ in range(2))
            if _private(game, state) or not state.seen_by(move, ()) or _plain(one) != _plain(other):
                return
    if claimed:
        at(0)
        raise Broken(
            "leak",
            "Every seat is shown everything, but has_secrets is True. Leave out of the view what `seats` may not "
            "know, or if nothing is hidden, define has_secrets to return False.",
        )


def _private(game: Game, state: State) -> str:
    """A part of the view that some seat is not shown."""
    whole = state.view(range(game.players))
    views = (state.view([seat]) for seat in range(game.players))
    return next((first_difference(whole, view) for view in views if view != whole), "")


def _plain(state: State) -> dict[str, object]:
    """The attributes that can be compared with another state's."""
    held = {name: getattr(state, name, None) for name in (*vars(state), *getattr(state, "__slots__", ()))}
    return {name: value for name, value in held.items() if isinstance(value, int | str | list | tuple | dict | set)}
