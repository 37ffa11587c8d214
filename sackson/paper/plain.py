"""The paper of a game that declares none, made from its page, its docstring, its picture and its list of pieces."""

import base64
import inspect
import re
import textwrap
from collections.abc import Hashable, Iterator

from sackson.engine import Game, svg
from sackson.engine.paper import WIDTH, Batch, Paper, Piece, Section, score_sheet
from sackson.engine.telling import count, series

TOKEN = 22
TALLEST = 220
MOVES_SHOWN = 12


def _rules(game: Game) -> Iterator[Section]:
    if about := inspect.cleandoc(game.state.__doc__ or ""):
        yield Section("The game", [" ".join(paragraph.split()) for paragraph in about.split("\n\n")])
    for page in game.pages:
        start = game.passage.start if game.passage and game.passage.page == page else 0
        passage = [f"“{line.strip()}”" for line in page.text[start:].splitlines() if line.strip()]
        yield Section("The page", passage)
    sides = [series(game.seat_names[seat] for seat in side) for side in game.sides]
    seats = f"The seats, in order, are {series(game.seat_names)}."
    yield Section("Players", [[seats, f"The sides are: {'; '.join(sides)}." * (len(sides) < game.players)]])
    match = game.start(0)
    if match.to_move is not None:
        moves = [f"“{move}”" for move in match.legal_moves()]
        offered = series(moves if len(moves) <= MOVES_SHOWN else [*moves[:MOVES_SHOWN], "others"])
        first = f"In one sample set-up {game.seat_names[match.to_move]} begins, with {count(len(moves), 'move')}"
        yield Section("To begin", [f"{first} to choose from: {offered}."])


def _pieces(game: Game, seed: int) -> Iterator[Batch]:
    state = game.start(seed)._state
    opening = _pictured("table", game.picture(game.view(state, ())))
    yield Batch("The table", [opening], "The game’s own picture of one set-up, as an onlooker sees it.")
    if game.key:
        yield Batch(game.key.title, [_pictured("key", game.key.picture(game))])
    if names := sorted(map(_called, state.pieces())):
        yield Batch(count(len(names), "piece"), [*map(_token, names)], "One for each piece that the game lists.")
    else:
        yield Batch(count(game.players, "counter"), [*map(_token, game.seat_names)], "One for each seat.")
    yield Batch("A score sheet", [score_sheet(game.seat_names, [*[""] * 8, "Total"])])


def _pictured(name: str, picture: str) -> Piece:
    """A picture as large as a page allows, on white. As an image, its styles and ids cannot reach the page."""
    root = re.search(r"<svg\b[^>]*>", picture)
    if root is None:
        raise ValueError(f"The picture of the {name} is not SVG.")
    box = re.search(r"""viewBox=["'][-\d.]+[ ,]+[-\d.]+[ ,]+([\d.]+)[ ,]+([\d.]+)""", root[0])
    sides = [re.search(rf"""\s{side}=["']([\d.]+)""", root[0]) for side in ("width", "height")]
    across, down = map(float, box.groups() if box else (side[1] if side else 1 for side in sides))
    added = ' xmlns="http://www.w3.org/2000/svg"' * ("xmlns=" not in root[0])
    added += f' viewBox="0 0 {across:g} {down:g}"' * (box is None and all(sides))
    picture = picture.replace("<svg", f"<svg{added}", 1).replace(svg.PAPER, "#fff")
    scale = min(WIDTH / max(across, 1), TALLEST / max(down, 1))
    width, height = max(across, 1) * scale, max(down, 1) * scale
    source = "data:image/svg+xml;base64," + base64.b64encode(picture.encode()).decode()
    return Piece(name, width, height, svg.tag("image", href=source, width=width, height=height))


def _called(piece: Hashable) -> str:
    if isinstance(piece, frozenset):
        return " ".join(sorted(map(_called, piece)))
    return " ".join(map(_called, piece)) if isinstance(piece, tuple) else str(piece)


def _token(name: str) -> Piece:
    lines = textwrap.wrap(name, 10, max_lines=4, placeholder="…") or [""]
    size = min(9, 20 / max(*map(len, lines), 1), 15 / len(lines))
    top = TOKEN / 2 - size * 0.6 * (len(lines) - 1)
    words = [svg.text(TOKEN / 2, top + size * 1.2 * row, line, size) for row, line in enumerate(lines)]
    return Piece(name, TOKEN, TOKEN, words)


PAPER = Paper(
    "The author has not written these rules out, so this sheet gives what the game itself declares.",
    _rules,
    _pieces,
    "a pencil (and dice, if the rules call for them)",
)
