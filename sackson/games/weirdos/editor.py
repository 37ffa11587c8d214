"""Changing a set-up by clicking: pick a weirdo, then the cell that it is to start on."""

from sackson.engine import Game, SetupEditor, svg
from sackson.engine.svg import Box
from sackson.games.weirdos import artwork
from sackson.games.weirdos.board import HOME, LETTERS, NAMES, SQUARES, place
from sackson.games.weirdos.picture import OFF_TRACK, cell, ground, table, track_cell, weirdos
from sackson.games.weirdos.rules import Weirdos
from sackson.parts import brief


def _cells(players: int) -> dict[str, Box]:
    """Every cell, by the name that it is called."""
    return {f"square {number}": track_cell(number) for number in SQUARES} | {
        f"{NAMES[seat]}’s {place(step).removeprefix('its ')}": cell(seat, players, step)
        for seat in range(players)
        for step in OFF_TRACK
    }


def _picture(game: Game, steps: list[list[int]]) -> str:
    return table(
        "The set-up.",
        ground(game.players, Weirdos(game.rulings).shelters()),
        [svg.target(f"{{pick}}>{name}", name, box, name=name, corner=8) for name, box in _cells(game.players).items()],
        [
            svg.target(
                None,
                f"{NAMES[seat]}’s {letter}, at {place(step)}",
                box,
                artwork.weirdo(seat, letter, box),
                picks=f"{seat}{letter}",
            )
            for seat, letter, step, box in weirdos(steps, spare=1)  # so that some of each cell is left to click
        ],
    )


def _put(game: Game, steps: list[list[int]], change: str) -> list[list[int]]:
    """A change is like "1a>square 7", for seat 1's weirdo a."""
    picked, _, name = change.partition(">")
    pieces = {f"{seat}{LETTERS[n]}": (seat, n) for seat, his in enumerate(steps) for n in range(len(his))}
    cells = _cells(game.players)
    if picked not in pieces or name not in cells:
        raise ValueError(f"{brief(change)} moves no weirdo. Pick one, and then a cell.")
    seat, weirdo = pieces[picked]
    way = [cell(seat, game.players, step) for step in range(HOME + 1)]
    if cells[name] not in way:
        raise ValueError(f"{NAMES[seat]}’s weirdos never go to {name}.")
    changed = [list(his) for his in steps]
    changed[seat][weirdo] = way.index(cells[name])
    return changed


EDITOR = SetupEditor("Click a weirdo, then the cell that it is to start on.", _picture, _put)
