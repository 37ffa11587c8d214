"""Bots. Each is given its seat's view, and no more."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from random import Random
from typing import NamedTuple

from sackson.engine import Game, Match, ReadingError, State, View
from sackson.engine.errors import BotError, brief, unknown
from sackson.engine.game import Bot
from sackson.engine.watchdog import PATIENCE, Watchdog, watching
from sackson.lab.mcts import MCTS, PASS, PRICING_EFFORT, best_buy

LEAST_PATIENCE = 0.1  # seconds

Bots = str | Bot | Sequence[str | Bot]


def random_bot(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    return moves[int(rng.random() * len(moves))]


def greedy_bot(game: Game, view: View, moves: Sequence[str], rng: Random) -> str:
    """The move that leaves the mover furthest ahead. A game can bring a greedy bot of its own instead.

    What a bid costs shows only later, so where moves have prices it plays on to find out.
    """
    state = game.state.imagine(game.rulings, view, rng)
    if state.has_prices():
        return (best_buy if PASS in moves else MCTS(PRICING_EFFORT))(game, view, moves, rng)
    return max(rng.sample(moves, len(moves)), key=lambda move: _lead_after(state, move))


def _lead_after(state: State, move: str) -> tuple[bool, float]:
    seat, after = state.to_move, state.copy()
    after.play(move)
    return bool(after.ending) and seat in after.winners(), after.scores[seat] - sum(after.scores) / len(after.scores)


BOTS: Mapping[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "mcts": MCTS()}


def is_ours(bot: Bot) -> bool:
    """Whether it is known to depend on nothing but what it is given."""
    return str(getattr(bot, "__module__", "")).startswith("sackson.")


def watched(patience: float) -> AbstractContextManager[Watchdog]:
    """A watch that looked too often would interrupt its own looking, so it waits `LEAST_PATIENCE` at least."""
    is_tiny = isinstance(patience, float) and 0 < patience < LEAST_PATIENCE
    return watching(LEAST_PATIENCE if is_tiny else patience)


class Player(NamedTuple):
    """A bot, and what figures and messages call it."""

    name: str
    bot: Bot

    def move(self, game: Game, view: View, moves: Sequence[str], rng: Random, dog: Watchdog | None = None) -> str:
        """A legal move, or a `BotError`."""
        if dog:
            dog.busy = self.name
        try:
            move = self.bot(game, view, list(moves), rng)
        except ReadingError:
            raise
        except (Exception, SystemExit) as error:
            raise BotError(f"The bot {self.name} raised {type(error).__name__}: {error}") from error
        if dog:
            dog.busy = None
            dog.beats += 1
        if not isinstance(move, str) or move not in moves:
            raise BotError(f"The bot {self.name} gave {brief(move)}, which is not one of {brief(list(moves))}.")
        return move


def bots_for(game: Game) -> dict[str, Bot]:
    return {**BOTS, **game.bots}


def player(game: Game, bot: str | Bot | Player) -> Player:
    if isinstance(bot, Player):
        return bot
    if callable(bot):
        name = repr(bot) if isinstance(bot, MCTS) else getattr(bot, "__name__", type(bot).__name__)
        return Player("my own" if name == "<lambda>" else name, bot)
    bots = bots_for(game)
    if not isinstance(bot, str) or bot not in bots:
        raise unknown(f"a bot for {game.name}", bot, bots)
    return Player(bot, bots[bot])


def seated(game: Game, bots: Bots | Player) -> tuple[Player, ...]:
    """One bot in every seat, or one for each."""
    if isinstance(bots, Player) or not isinstance(bots, list | tuple):
        return (player(game, bots),) * game.players  # type: ignore[arg-type]
    if len(bots) != game.players:
        raise ValueError(f"Give one bot, or one for each of the {game.players} seats, not {len(bots)}.")
    return tuple(player(game, bot) for bot in bots)


def choose(match: Match, bot: str | Bot | Player, seed: int = 0, dog: Watchdog | None = None) -> str:
    """The bot's move for the seat to move. The same match and seed give the same move."""
    if match.to_move is None:
        raise ValueError("The match is over.")
    rng = Random(f"{match.seed}/bot/{seed}/{len(match.moves)}")
    return player(match.game, bot).move(match.game, match.view(match.to_move), match.legal_moves(), rng, dog)


def play_out(match: Match, bots: Bots = "greedy", seed: int = 0, *, patience: float = PATIENCE) -> Match:
    """A copy of the match, played to its end by one bot in every seat, or by one bot for each."""
    players = seated(match.game, bots)
    match = match.copy()
    with watched(patience) as dog:
        while match.to_move is not None:
            match.play(choose(match, players[match.to_move], seed, dog))
    return match
