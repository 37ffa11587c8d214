"""Playing matches in tests."""

import json

import sackson
from sackson.explorer.presenter import ExplorerPresenter
from support import DATA


def played(game, setups, moves="", seed=0):
    """A match from these set-ups after these moves, given as a list or with spaces between them."""
    match = game.start(seed, setups=setups)
    for move in moves.split() if isinstance(moves, str) else moves:
        match.play(move)
    return match


def at_random(match, rng, moves=10**9):
    """The match after up to this many more random moves."""
    while match.ending is None and moves:
        match.play(rng.choice(match.legal_moves()))
        moves -= 1
    return match


def random_rules(game, rng):
    """The game under random readings, with each number at or near its default."""
    readings = {name: rng.choice(list(question.readings)) for name, question in game.questions.items()}
    numbers = {
        name: max(number.low, min(number.high, game.rules[name] + rng.randint(-2, 2)))
        for name, number in game.numbers.items()
    }
    return game.with_rules(**readings, **numbers)


def reference_matches(name):
    """The matches that a separate implementation of the rules played."""
    return [json.loads(line) for line in (DATA / "matches" / f"{name}.jsonl").read_text().splitlines()]


def all_that_a_seat_gets(match, seat):
    """The seat's view, and every state sent to its browser as it steps through the match. Compare two of them."""
    seats = ["person" if other == seat else "random" for other in range(match.game.players)]
    presenter = ExplorerPresenter(match, seats=seats)
    steps = range(presenter.state["steps"]["last"] + 1)
    return match.view(seat), [presenter.handle({"do": "go", "frame": frame}) for frame in steps]


def our_games():
    return [sackson.game(name) for name in sackson.game_names()]
