"""Random play, for studies: `legal_moves`, `play` and `at_rest` in one loop, which writes only the moves it makes."""

from collections.abc import Callable
from math import floor
from typing import Any

from sackson.engine.state import Playout, State
from sackson.parts.menus import AtOnce


def at_random(table: Any, random: Callable[[], float], settle: Callable[[], None], limit: int) -> Playout:
    moves: list[str] = []
    standings, choices, tokens = [], 0, None
    nothing, at_rest = table._nothing, table._has_own_rest and table.at_rest
    polls = table._plan.asks_all and not at_rest
    settle()
    for _ in range(0 if table.ending else limit):
        menu = table.asked
        if polls:
            if (left := limit - len(moves)) <= table.players:
                table._offered = None
                last = State._play_at_random(table, random, settle, left)
                return moves + last[0], standings + last[1], choices + last[2]
            if type(menu) is AtOnce and not table.gathered:
                choices += menu.at_random(table, random, moves)
        tokens = tokens or menu.options(table)
        choices += (count := len(tokens))
        try:
            move, clause, option = menu.steps[token := tokens[floor(random() * count)]]
        except KeyError:
            move, clause, option = menu.learn(table, *menu.moves([token]))
        moves.append(move)
        table._mover = mover = table.to_move
        table.asked, tokens = nothing, None
        clause(table, option)
        if table.asked.is_open and not (table.chance or table.ending) and not (tokens := table.asked.options(table)):
            table._go_on(menu, move)
        if table.chance or table.ending:
            if table.ending or not at_rest or at_rest():
                standings.append(table.scores[:])
            if len(moves) < limit:
                settle()
            if table.ending:
                break
        elif at_rest() if at_rest else table.to_move != mover and not table.gathered:
            standings.append(table.scores[:])
    table._offered = None
    return moves, standings, choices
