"""Changing a set-up in two clicks: pick a square, a colour, the start or a number, and then a space."""

from collections.abc import Iterator

from sackson.engine import Game, SetupEditor, svg
from sackson.engine.svg import Content
from sackson.games.concensus import artwork, board
from sackson.games.concensus.artwork import BOARD, PALETTE, SMALL, TOP
from sackson.parts import brief

HINT = "Click two squares to swap them. Or click a colour, the start or a number, and then a space for it."
HEIGHT = 484
TOOLS, TOOL_WIDTH = 363, 112  # the column beside the board

_PICKS = {
    **{f"square {space}": ("square", space) for space in board.SPACES},
    **{f"colour {colour}": ("colour", colour) for colour in board.COLOURS},
    **{f"number {number}": ("number", number) for number in board.NUMBERS},
    "start": ("start", 0),
}


def change(game: Game, setup: board.Setup, clicked: str) -> board.Setup:
    """Apply a change like "square 3@20", "colour 5@20", "number 36@20" or "start@20" to space 20."""
    pick, _, where = clicked.partition("@")
    if pick not in _PICKS or where not in map(str, board.SPACES):
        raise ValueError(f"{brief(clicked)} is not a change of the set-up. {HINT}")
    (kind, which), space = _PICKS[pick], int(where)
    numbers, colours, start = list(setup["numbers"]), list(setup["colours"]), setup["start"]
    if kind == "square":  # the start is marked on a square, so it moves with it
        colours[which], colours[space] = colours[space], colours[which]
        start = {which: space, space: which}.get(start, start)
    elif kind == "colour":
        colours[space] = sorted({*colours[space]} ^ {which})
    elif kind == "number":
        numbers[numbers.index(which)], numbers[space] = numbers[space], which
    else:
        start = space
    return {"numbers": numbers, "colours": colours, "start": start}


def picture(game: Game, setup: board.Setup) -> str:
    return artwork.sheet(
        HEIGHT,
        f"The set-up, with the start on {setup['numbers'][setup['start']]}.",
        svg.group("ground", artwork.MAT, map(artwork.cardboard, board.SPACES), aria_hidden="true"),
        svg.group("squares", (_square(game, setup, space) for space in board.SPACES)),
        svg.group("tools", _tools(game)),
        svg.group("numbers", _numbers()),
        artwork.lost(TOOLS, TOP + BOARD - 128, TOOL_WIDTH, 130, setup["colours"]),
    )


def _square(game: Game, setup: board.Setup, space: int) -> Content:
    number, colours, start = setup["numbers"][space], tuple(setup["colours"][space]), space == setup["start"]
    label = artwork.described(number, colours, start, game.seat_names)
    face = artwork.face(space, number, colours, start, game.players)
    return svg.target(f"{{pick}}@{space}", label, artwork.box(space), face, picks=f"square {space}")


def _tool(pick: str, label: str, box: svg.Box, *content: Content) -> Content:
    return svg.target(None, label, box, svg.rect(box, svg.CARD, rx=4, stroke=svg.RULE), content, picks=pick)


def _tools(game: Game) -> Iterator[Content]:
    yield svg.note(TOOLS, TOP + 4, "Add or remove", SMALL, "start")
    for colour in board.COLOURS:
        x, y = TOOLS + colour % 2 * 58, TOP + 15 + colour // 2 * 47
        owner = game.seat_names[colour] if colour < game.players else "spare"
        symbol = artwork.symbol(colour, x + 27, y + 15, 1.15, spare=colour >= game.players)
        label = f"Add or remove the {PALETTE[colour].name}, {owner}"
        yield _tool(f"colour {colour}", label, (x, y, 54, 43), symbol, svg.text(x + 27, y + 33, owner, SMALL))
    y, words = TOP + 158, "Move the start"
    yield _tool("start", words, (TOOLS, y, TOOL_WIDTH, 34), svg.text(TOOLS + 56, y + 16, words, SMALL))


def _numbers() -> Iterator[Content]:
    top = TOP + BOARD + 28
    yield svg.note(15, top - 12, "Move a number. It changes places with the one that is there.", SMALL, "start")
    for number in board.NUMBERS:
        row, column = divmod(number - 1, 12)
        x, y = 15 + column * 38.5, top + row * 35
        yield _tool(f"number {number}", f"Move {number}", (x, y, 35.5, 32), artwork.figure(x + 18, y + 16, number, 15))


EDITOR = SetupEditor(HINT, picture, change)
