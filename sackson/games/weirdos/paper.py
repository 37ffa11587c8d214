"""THE WEIRDOS on paper: the rules in sentences, and the pieces, in millimetres."""

from collections.abc import Iterator

from sackson.engine import Game, svg
from sackson.engine.paper import GREY, WIDTH, Batch, Figure, Paper, Piece, Section, choice, number, ours
from sackson.engine.svg import Box, tag
from sackson.engine.telling import count, series
from sackson.games.weirdos import artwork, picture
from sackson.games.weirdos.board import DEN, HOME, LETTERS, NAMES, ROLLS, SQUARES
from sackson.games.weirdos.rules import Rulings
from sackson.markup import Content

TOKEN = 20


def _rules(game: Game) -> Iterator[Section]:
    yield Section(
        "Set up",
        [
            ours(
                "conjecture",
                "Every rule here is our guess, and so are the board and the monsters.",
                "Sackson saw the game in a shop, and wrote only that it is of the Parchisi type, with a monster motif.",
            ),
            [
                number("players", f"The {game.players} players are {series(game.seat_names)}.", "conjecture"),
                number("weirdos", f"Put {count(game.rules['weirdos'], 'weirdo')} in your den.", "conjecture"),
                f"{NAMES[0]} begins, and play goes clockwise.",
            ],
            Figure(
                Piece(f"The way of {NAMES[0]}’s weirdos", 52, 52, _scaled(52, _ground(game), _way(game))),
                "A weirdo goes from its den to its door, once round the 24 squares of the track, up its own stair and "
                f"home: {HOME} steps in all. The line shows {NAMES[0]}’s way.",
            ),
        ],
    )
    yield Section(
        "Your turn",
        [
            [
                "Roll the die, and move one of your weirdos forward by that many steps. It may pass others, and share "
                "a square with your own. You must move if you can; if you cannot, you pass.",
                choice(
                    "coming_out",
                    any="Any roll brings a weirdo out of its den: count its door as the first step.",
                    five="Only a five brings a weirdo out of its den, and it stops on its door.",
                ),
            ],
            [
                choice(
                    "getting_home",
                    any="A weirdo gets home even if the roll is more than it needs.",
                    exact="A weirdo needs the exact roll to get home, and cannot use a higher one.",
                    bounce="If the roll is more than a weirdo needs to get home, it goes back by the steps left over.",
                ),
                "Once home, it stays there.",
            ],
            choice(
                "roll_again",
                six="After a six, take another turn, even if you could not move.",
                catch="If your move sends a rival back, take another turn.",
                never="Nothing earns another turn.",
            ),
        ],
    )
    yield Section(
        "Meeting",
        [
            [
                choice(
                    "meeting",
                    eaten="If your move ends on rivals’ weirdos, they are all eaten, and go back to their dens.",
                    scared="If your move ends on rivals’ weirdos, they all run back as many steps as you rolled, or "
                    "as far as their dens. They disturb nobody where they stop.",
                    ignored="If your move ends on rivals’ weirdos, nothing happens: they share the square.",
                ),
                choice(
                    "safe_squares",
                    doors="Nobody is harmed on any of the four doors, which have stars.",
                    none="No square of the track gives shelter.",
                ),
                "The safe squares have stars." * ("safe_squares" in game.own_readings),
            ]
        ],
    )
    yield Section("Winning", ["The first player to bring every weirdo home wins."])


def _pieces(game: Game, seed: int) -> Iterator[Batch]:
    board = Piece("board", WIDTH, WIDTH, _scaled(WIDTH, _ground(game), _names(game)))
    yield Batch("The board", [board], "A conjecture: the diary describes no board.")
    weirdos = [
        Piece(f"{NAMES[seat]} {letter}", TOKEN, TOKEN, artwork.weirdo(seat, letter, (1.5, 1.5, TOKEN - 3, TOKEN - 3)))
        for seat in range(game.players)
        for letter in LETTERS[: game.rules["weirdos"]]
    ]
    faces = [tag("g", artwork.die(roll, 0, 0, "none"), transform="translate(10 10) scale(0.3)") for roll in ROLLS]
    lots = [Piece(f"roll {roll}", TOKEN, TOKEN, face) for roll, face in zip(ROLLS, faces, strict=True)]
    title = f"{count(len(weirdos), 'weirdo')} and 6 lots"
    yield Batch(title, [*weirdos, *lots], "If you have no die, draw a lot from a cup, and put it back.")


def _scaled(side: float, *content: Content) -> Content:
    return tag("g", content, transform=f"scale({side / picture.WIDTH:.4f})")


def _middle(box: Box) -> tuple[float, float]:
    return box[0] + box[2] / 2, box[1] + box[3] / 2


def _sign(path: str, box: Box, turn: float = 0) -> Content:
    where = "translate({:g} {:g})".format(*_middle(box)) + f" rotate({turn:g})"
    return tag("path", d=path, transform=where, fill="none", stroke=GREY, stroke_width=1.5, stroke_linejoin="round")


def _ground(game: Game) -> Iterator[Content]:
    """The table's board in outline."""
    safe = game.rulings.table(Rulings).safe
    for place in SQUARES:
        box, after = picture.track_cell(place), picture.track_cell(place + 1)
        turn = (90 if after[0] > box[0] else 270) if after[0] != box[0] else 180 * (after[1] > box[1])
        yield svg.rect(box, "none", rx=8, stroke=GREY)
        yield _sign(picture.STAR, box) if place in safe else _sign(picture.ARROW, box, turn)
    for seat in range(game.players):
        den, door, stair, home = (picture.cell(seat, game.players, step) for step in (DEN, 1, HOME - 1, HOME))
        yield [
            svg.rect(box, "none", rx=8, stroke=artwork.COLOURS[seat], stroke_width=3)
            for box in (den, door, stair, home)
        ]
        yield _sign(picture.STAIRS, stair), _sign(picture.BED, home)


def _names(game: Game) -> Iterator[Content]:
    """So that no place is told from another by its colour alone."""
    for seat in range(game.players):
        for step, name in ((1, "door"), (HOME - 1, "stair"), (HOME, "home")):
            x, y = _middle(picture.cell(seat, game.players, step))
            yield svg.text(x, y + 21, f"{NAMES[seat]}’s {name}", 7.5)
        x, y = _middle(picture.cell(seat, game.players, DEN))
        yield svg.text(x, y - 40, f"{NAMES[seat]}’s den", 13), artwork.weirdo(seat, "", (x - 12, y - 29, 24, 24))


def _way(game: Game) -> Content:
    stops = [_middle(picture.cell(0, game.players, step)) for step in range(HOME + 1)]
    points = " ".join(f"{x:g},{y:g}" for x, y in stops)
    return [
        tag("polyline", points=points, fill="none", stroke=svg.RED, stroke_width=4, stroke_linejoin="round"),
        [tag("circle", cx=x, cy=y, r=9, fill=svg.RED) for x, y in (stops[0], stops[-1])],
    ]


PAPER = Paper(
    "Race your weirdos round the track, and bring them all home first.", _rules, _pieces, "a die if you have one"
)
