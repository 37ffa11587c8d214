"""Random play, for studies: `legal_moves`, `play` and `at_rest` in one loop, which writes only the moves it makes."""

from collections.abc import Callable
from math import floor
from typing import Any

from sackson.engine.state import Playout, State
from sackson.parts.menus import AtOnce


def at_random(table: Any, random: Callable[[], float], settle: Callable[[], None], limit: int) -> Playout:
    moves: list[str] = []
    standings: list[list[float]] = []
    choices, nothing, polls = 0, table._nothing, table._plan.asks_all
    at_rest = table.at_rest if table._has_own_rest else None
    if polls and at_rest:
        return State._play_at_random(table, random, settle, limit)
    settle()
    if table.ending:
        return moves, standings, choices
    menu, table._offered = table.asked, None
    tokens = menu.options(table)
    for to_come in reversed(range(limit)):
        if polls:
            if (left := limit - len(moves)) <= table.players:
                last = State._play_at_random(table, random, settle, left)
                return moves + last[0], standings + last[1], choices + last[2]
            if type(menu) is AtOnce and not table.gathered:
                choices, tokens = menu.at_random(table, tokens, random, moves, choices)
        choices += (count := len(tokens))
        try:
            move, clause, option = menu.steps[token := tokens[floor(random() * count)]]
        except KeyError:
            move, clause, option = menu.learn(table, *menu.moves([token]))
        moves.append(move)
        table._mover = mover = table.to_move
        table.asked = nothing
        clause(table, option)
        if not ((chance := table.chance) or table.ending):
            options = table.asked.options  # called as a method, a slot is looked up slowly
            if tokens := options(table):  # the usual case: someone has a move
                menu = table.asked
                if at_rest() if at_rest else table.to_move != mover and not table.gathered:
                    standings.append(table.scores.copy())
                continue
            table._go_on(menu, move)
            chance = table.chance
        if (at_rest() if at_rest else chance or (table.to_move != mover and not table.gathered)) or table.ending:
            standings.append(table.scores.copy())
        if chance and to_come:
            settle()
        if table.ending or not to_come:
            break
        menu = table.asked
        if tokens := table._offered:
            table._offered = None
        else:
            options = menu.options
            tokens = options(table)
    return moves, standings, choices
