"""Bots. Each is given its seat's view, and no more."""

from collections.abc import Mapping, Sequence
from random import Random

from sackson.engine import Game, Match, State, View
from sackson.engine.errors import unknown
from sackson.engine.game import Bot


def random_bot(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    return rng.choice(moves)


def greedy_bot(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """The move that leaves the mover furthest ahead. A game can bring a greedy bot of its own instead."""
    state = game.state.imagine(game.rulings, view, rng)
    return max(rng.sample(moves, len(moves)), key=lambda move: _lead_after(state, move))


def _lead_after(state: State, move: str) -> tuple[bool, float]:
    seat, after = state.to_move, state.copy()
    after.play(move)
    return bool(after.ending) and seat in after.winners(), after.scores[seat] - sum(after.scores) / len(after.scores)


BOTS: Mapping[str, Bot] = {"random": random_bot, "greedy": greedy_bot}


def bots_for(game: Game) -> dict[str, Bot]:
    return {**BOTS, **game.bots}


def find_bot(game: Game, bot: str | Bot) -> Bot:
    if callable(bot):
        return bot
    bots = bots_for(game)
    if not isinstance(bot, str) or bot not in bots:
        raise unknown(f"a bot for {game.name}", bot, bots)
    return bots[bot]


def choose(match: Match, bot: str | Bot, seed: int = 0) -> str:
    """The bot's move for the seat to move. The same match and seed give the same move."""
    if match.to_move is None:
        raise ValueError("The match is over.")
    rng = Random(f"{match.seed}/bot/{seed}/{len(match.moves)}")
    return find_bot(match.game, bot)(match.game, match.view(match.to_move), match.legal_moves(), rng)


def play_out(match: Match, bots: str | Bot | Sequence[str | Bot] = "greedy", seed: int = 0) -> Match:
    """A copy of the match, played to its end by one bot in every seat, or by one bot for each."""
    players = match.game.players
    seated = [
        find_bot(match.game, bot) for bot in ([bots] * players if isinstance(bots, str) or callable(bots) else bots)
    ]
    if len(seated) != players:
        raise ValueError(f"Give one bot, or one for each of the {players} seats, not {len(seated)}.")
    match = match.copy()
    while match.to_move is not None:
        match.play(choose(match, seated[match.to_move], seed))
    return match
