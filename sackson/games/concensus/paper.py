"""CONCENSUS on paper. Numbers are covered, and visits counted, with a pencil."""

from collections.abc import Iterator, Sequence

from sackson.engine import Game, svg
from sackson.engine.paper import GREY, TINT, Batch, Figure, Paper, Piece, Section, choice, number, ours
from sackson.engine.telling import series
from sackson.games.concensus import board, tables
from sackson.games.concensus.artwork import PALETTE, arrow, figure, symbol
from sackson.games.concensus.vote import DIRECTIONS
from sackson.markup import Content, tag

SPACE, SQUARE, EDGE = 29, 21, 5  # on the board
PLACE = 13  # on a card
BALLOT = 30, 31
EXAMPLE = 12


def _rules(game: Game) -> Iterator[Section]:
    yield _setup(game)
    yield _vote()
    yield Section(
        "Cover",
        [
            "Whenever the marker enters a space, tick its number on the chart of visits. If your symbol is on the "
            "square there, cover that number on your card, by crossing it out."
        ],
    )
    yield _spill(game)
    yield Section(
        "Winning",
        [
            [
                "The first to cover a line of six wins, and all who do so at the same entry win together.",
                choice(
                    "lines",
                    diagonals="A line is a row, a column or one of the two long diagonals.",
                    straight="A line is a row or a column; diagonals do not count.",
                ),
                number(
                    "move_limit",
                    f"If there is no winner after vote {game.rules['move_limit']:,}, nobody wins.",
                    "repair",
                ),
            ]
        ],
    )


def _setup(game: Game) -> Section:
    symbols = series(colour.name for colour in PALETTE[: game.players])
    return Section(
        "Set up",
        [
            [
                number(
                    "players",
                    f"Each of the {game.players} players takes a card. Its symbol is their colour: {symbols}.",
                    "stated",
                ),
                "Any other symbol does nothing." * (game.players < len(PALETTE)),
                ours(
                    "conjecture",
                    "The board’s spaces are numbered in a shuffled order.",
                    "His first diagram had its own order, which was not transcribed. A kit prints one shuffle.",
                ),
            ],
            [
                choice(
                    "squares",
                    triples_and_pairs="Of the 36 squares, 20 show three symbols, 15 show two, and the start is blank.",
                    all_triples="Of the 36 squares, 35 show three symbols, and the start is blank.",
                ),
                "Shuffle them, lay one face up under each number, and put the marker on the start.",
                choice(
                    "start_entered",
                    no="That is not a visit: tick nothing yet.",
                    yes="That is a visit: tick its number on the chart, but cover nothing.",
                ),
            ],
        ],
    )


def _vote() -> Section:
    return Section(
        "Vote",
        [
            [
                "There are no turns. Everyone votes for right, down, left or up, as the board’s edges name them.",
                choice(
                    "voting",
                    secret="Each lays a voting card face down, and all are turned over together.",
                    open="Vote aloud, one after another, clockwise from the red circle.",
                ),
                choice(
                    "step_back",
                    allowed="You may vote to go straight back.",
                    barred="Nobody may vote to undo the marker’s last move.",
                ),
            ],
            [
                "The marker steps one space, whichever way got most votes. A tie goes to whichever of the tied "
                "directions comes first in the order right, down, left, up. Going off an edge, it comes back at the "
                "other end of the same row or column.",
                choice(
                    "run_on",
                    one_space="It stops there. Cover and spill as below, all at once, and vote again.",
                    until_new="Cover and spill as below, all at once. If nobody covers anything, it runs on the same "
                    "way, entering each space, until somebody does or it has gone six spaces. Then vote again.",
                ),
            ],
        ],
    )


def _spill(game: Game) -> Section:
    on_board = game.rules["spill_on"] == "board"
    unused = "The edges of your card play no part."
    return Section(
        "Spill",
        [
            [
                "To spill is to cover one neighbour of a number that you had covered before this visit.",
                choice(
                    "who_spills",
                    covered="On the second visit to a space, everyone who had its number covered spills.",
                    colours="On the second visit to a space, you spill if you had its number covered and your "
                    "symbol is on its square.",
                ),
                choice(
                    "later_entries", spill="So too on every later visit.", nothing="Nobody spills on a later visit."
                ),
                choice(
                    "early_cover",
                    nothing="Nobody spills on a first visit.",
                    spill="On a first visit, you spill if your symbol is there but you had the number covered.",
                ),
            ],
            [
                choice(
                    "spill_on",
                    card="Look at the number’s neighbours on your own card.",
                    board="Look at the numbers of the spaces round the marker on the board, whose edges join.",
                ),
                choice(
                    "etc",
                    around="Try right, below, left and above, in that order.",
                    two="Try the one to the right, then the one below, and no others.",
                    onward="Try right, below, left and above; then the same two places away, and so on up to five.",
                ),
                choice(
                    "card_edges",
                    stop=unused if on_board else "Skip a place that is off the card.",
                    wrap=unused if on_board else "The card’s edges join, like the board’s.",
                ),
                "Cover the first that is still open on your card. If none is, you get nothing.",
            ],
            *_example(game),
        ],
    )


def _example(game: Game) -> Iterator[Figure]:
    """A spill from one number near the card's edge, where the order is the same in every match."""
    tried = list(dict.fromkeys(game.rulings.table(tables.neighbours)[EXAMPLE].on_card))
    if game.rules["spill_on"] != "card" or not tried:
        return
    drawn: list[Content] = []
    for space, label in enumerate(board.NUMBERS):
        x, y = 0.2 + space % board.SIDE * 5, 0.2 + space // board.SIDE * 5
        drawn.append(svg.rect((x, y, 5, 5), TINT if label in tried else "none", stroke=GREY, stroke_width=0.12))
        drawn.append(svg.text(x + 2.5, y + 2.5, label, 2.8, font_weight="bold" if label in tried else None))
        if label == EXAMPLE:
            drawn.append(tag("path", d=f"M{x:g} {y:g}l5 5m0-5-5 5", stroke=svg.RED, stroke_width=0.25))
    caption = f"A spill from {EXAMPLE}: you try {', then '.join(map(str, tried))}."
    yield Figure(Piece("A card, with the neighbours of one number shaded", 30.4, 30.4, drawn), caption)


def _pieces(game: Game, seed: int) -> Iterator[Batch]:
    setup, seats = game.start(seed).setups[0], range(game.players)
    yield Batch("The board", [_board(setup["numbers"])], "The order of its numbers is a shuffle of ours: his is lost.")
    squares = sorted((space != setup["start"], -len(mix), mix) for space, mix in enumerate(setup["colours"]))
    whose = "Your own function chose" if "squares" in game.own_readings else "Our copy breaks off, so we conjecture"
    yield Batch(
        "36 squares and the marker",
        [*(_square(mix, not plain) for plain, _, mix in squares), _marker()],
        f"{whose} what they carry. A small pawn makes a better marker.",
    )
    yield Batch(
        f"{game.players} cards and the chart of visits",
        [*map(_card, seats), _chart()],
        "Mark them lightly in pencil, or print them again for each match.",
    )
    if game.rules["voting"] != "open":
        ballots = [_ballot(seat, direction) for direction in DIRECTIONS for seat in seats]
        yield Batch(f"{len(ballots)} voting cards", ballots, "Four for each player.")


def _board(numbers: Sequence[int]) -> Piece:
    side = board.SIDE * SPACE + 2 * EDGE
    drawn: list[Content] = []
    for space, label in enumerate(numbers):
        x, y = EDGE + space % board.SIDE * SPACE, EDGE + space // board.SIDE * SPACE
        drawn += [
            svg.rect((x, y, SPACE, SPACE), "none", stroke=svg.INK, stroke_width=0.3),
            svg.rect((x + 4, y + 7, SQUARE, SQUARE), "none", stroke="#aaa", stroke_width=0.2, stroke_dasharray="0.6 1"),
            figure(x + SPACE / 2, y + 3.6, label, 5.2),
        ]
    for turn, direction in zip((90, 0, -90, 0), DIRECTIONS, strict=True):
        across, down = (side / 2 + step * (side - EDGE) / 2 for step in board.STEPS[direction])
        turned = f"rotate({turn} {across:g} {down:g})"
        drawn.append(svg.text(across, down, direction.upper(), 3, letter_spacing=1, transform=turned))
    return Piece("board", side, side, drawn)


def _square(colours: Sequence[int], start: bool) -> Piece:
    middle = SQUARE / 2
    rows = [colours] if len(colours) < 3 else [colours[: len(colours) // 2], colours[len(colours) // 2 :]]
    pitch = 9 if len(colours) < 5 and not start else 6.2
    drawn = [
        symbol(
            colour,
            middle + pitch * (place - (len(row) - 1) / 2),
            middle + pitch * (line - (len(rows) - 1) / 2),
            pitch / 19,
        )
        for line, row in enumerate(rows)
        for place, colour in enumerate(row)
    ]
    word = start and svg.text(
        middle, SQUARE - 2.4 if colours else middle, "start", 3 if colours else 5, font_style="italic"
    )
    return Piece(" ".join(["square", *map(str, colours), *["start"] * start]), SQUARE, SQUARE, [drawn, word])


def _marker() -> Piece:
    rings = [tag("circle", cx=7.5, cy=7.5, r=r, fill="none", stroke=svg.INK, stroke_width=1.2) for r in (1, 3.3, 5.6)]
    return Piece("marker", 15, 15, rings)


def _numbered(name: str, heading: Content, size: float, inset: float) -> Piece:
    """The numbers in order, six to a row, each this far from the corner of its place."""
    drawn = [heading]
    for space, label in enumerate(board.NUMBERS):
        x, y = 5 + space % board.SIDE * PLACE, 14 + space // board.SIDE * PLACE
        drawn += [
            svg.rect((x, y, PLACE, PLACE), "none", stroke=GREY, stroke_width=0.25),
            svg.text(x + inset, y + inset, label, size),
        ]
    return Piece(name, 10 + board.SIDE * PLACE, 19 + board.SIDE * PLACE, drawn)


def _card(seat: int) -> Piece:
    heading = [symbol(seat, 9, 7.5, 0.55), svg.text(15, 7.5, PALETTE[seat].name.capitalize(), 4.6, anchor="start")]
    return _numbered(f"card {seat}", heading, 5.6, PLACE / 2)


def _chart() -> Piece:
    heading = [
        svg.rect((5, 4, 6 * PLACE, 7.5), TINT),
        svg.text(7, 7.7, "Visits: tick at each entry", 4.2, anchor="start"),
    ]
    return _numbered("visits", heading, 3.2, 2.7)


def _ballot(seat: int, direction: str) -> Piece:
    width, height = BALLOT
    drawing = [
        symbol(seat, 4.5, 4.5, 0.3),
        arrow(direction, width / 2, 13.5, GREY, 0.8),
        svg.text(width / 2, 24, direction, 5.5),
    ]
    return Piece(f"vote {seat} {direction}", width, height, drawing)


PAPER = Paper(
    "One marker moves by everyone’s vote. Steer it to your own symbol, and be the first to cover a line on your card.",
    _rules,
    _pieces,
    "a pencil each",
)
