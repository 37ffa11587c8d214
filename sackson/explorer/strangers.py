"""A record or a link that holds somebody else's code, which runs only once the reader has seen it and agreed."""

import json
from contextlib import suppress
from typing import Any

from sackson.engine import Clause, Game, IllegalMove, Match, Question, record
from sackson.engine.chance import MAX_CHANCE_IN_A_ROW
from sackson.engine.telling import count
from sackson.engine.vantage import Vantage
from sackson.explorer.session import PERSON
from sackson.screens.presenter import Json

RUN, LEAVE = "run", "leave"  # what he can answer


def parsed(text: Any) -> Json:
    """A record's data, or none if it is so damaged that loading it had better say why."""
    with suppress(ValueError, AttributeError, RecursionError):
        if isinstance(data := json.loads(text.removeprefix("\ufeff")), dict):
            return data
    return {}


def to_read(data: Json, game: Game) -> list[Json]:
    """Each piece of code, under the words that it is for."""
    rules: dict[str, Question | Clause] = {**game.questions, **game.clauses}
    return [
        {"about": rules[name].wording if name in rules else name, "source": source}
        for name, source in record.code_in(data).items()
    ]


def trusted(data: Json, game: Game) -> Match:
    return record.loads(json.dumps(data), lambda name: game, trust=True)


def without_code(data: Json, game: Game) -> Match:
    """With the default rules in its place, as far as its moves are then legal."""
    rules = {name: value for name, value in data["rules"].items() if name not in record.code_in(data)}
    bare: Json = data | {"rules": rules, "moves": [], "comments": {}, "result": None}
    match = record.loads(json.dumps(bare), lambda name: game)
    moves = data["moves"] if isinstance(data.get("moves"), list) else []
    with suppress(IllegalMove):
        for move in moves:
            match.play(move)
    made, players = len(match.moves), match.game.players
    shown = Vantage.read(data.get("shown"), made, players)
    at = min(data["at"], made) if type(data.get("at")) is int and data["at"] >= 0 else 0 if match.ending else made
    match._vantage = shown or Vantage(at, MAX_CHANCE_IN_A_ROW, (PERSON,), 0)
    match._caveat = "It is opened without its code, so the default rules stand in for that."
    if made < len(moves):
        match._vantage = match._vantage._replace(seats=(PERSON,) * players)  # or a bot would play on from there
        match._caveat += f" Under them move {made + 1} is not legal, so {count(len(moves) - made, 'move')} had to go."
    return match
