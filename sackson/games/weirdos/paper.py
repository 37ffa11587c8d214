"""THE WEIRDOS on paper: the figure of its rule sheet, and its kit."""

from collections.abc import Iterator

from sackson.engine import Game, svg
from sackson.engine.paper import WIDTH, Batch, Figure, Piece
from sackson.engine.svg import Content
from sackson.games.weirdos import artwork, picture
from sackson.games.weirdos.board import DEN, HOME, LETTERS, NAMES
from sackson.games.weirdos.rules import Weirdos
from sackson.parts import Die, count, kits


def _board(game: Game, name: str, side: float, more: Content) -> Piece:
    ground = picture.ground(game.players, Weirdos(game.rulings).shelters())
    return Piece(name, side, side, svg.moved(0, 0, ground, more, scale=side / picture.WIDTH))


def the_way(game: Game) -> Iterator[Figure]:
    way = picture.line(game.players, 0, DEN, HOME, stroke=svg.RED, stroke_width=4, stroke_linejoin="round")
    yield Figure(
        _board(game, f"The way of {NAMES[0]}’s weirdos", 52, way),
        "A weirdo goes from its den to its door, once round the 24 squares of the track, up its own stair and "
        f"home: {HOME} steps in all. The line shows {NAMES[0]}’s way.",
    )


def kit(game: Game, seed: int) -> Iterator[Batch]:
    names, weirdos = [], []  # the names are so that no place is told from another by its colour alone
    for seat, name in enumerate(game.seat_names):
        for step, place in ((1, "door"), (HOME - 1, "stair"), (HOME, "home")):
            x, y, side, _ = picture.cell(seat, game.players, step)
            names.append(svg.text(x + side / 2, y + side - 7, f"{name}’s {place}", 7.5))
        for letter in LETTERS[: game.rules["weirdos"]]:
            weirdos.append(Piece(f"{name} {letter}", 20, 20, artwork.weirdo(seat, letter, (1.5, 1.5, 17, 17))))
    yield Batch("The board", [_board(game, "board", WIDTH, names)], "A conjecture: the diary describes no board.")
    yield Batch(count(len(weirdos), "weirdo"), weirdos)
    yield kits.lots(Die())
