"""CONSTELLATION on paper, in both versions."""

import textwrap
from collections.abc import Collection, Iterator
from random import Random

from sackson.engine import Game, svg
from sackson.engine.paper import (
    GREY,
    TINT,
    WIDTH,
    Batch,
    Figure,
    Paper,
    Paragraph,
    Piece,
    Section,
    choice,
    number,
    ours,
    score_sheet,
)
from sackson.engine.telling import count, series
from sackson.games.constellation import board, partners
from sackson.markup import Content, tag

EDGE = 8  # round the board, for its letters and numbers
MARKER = 17
LAYOUT_LINES, SCORE_ROWS = 16, 20


def _rules(game: Game) -> Iterator[Section]:
    rules, paired = game.rules, issubclass(game.state, partners.Partners)
    lone = choice(
        "lone_at_start",
        white="If a marker is isolated from the start, change it for a white one; nobody keeps the black. "
        "(If that leaves no black, the starter keeps the whites.)",
        first_take="If a marker is isolated from the start, the round’s first take counts as isolating it, "
        "unless it is the one taken.",
        stays="If a marker is isolated from the start, it stays black until somebody takes it.",
    )
    yield Section(
        "In line",
        [
            [
                "Two markers are in line if they share a row, a column or a diagonal, however far apart they are. "
                "A black marker with nothing in line is isolated.",
                choice("whites_in_line", yes="Markers of both colours count.", no="Only black markers count."),
            ],
            *[_example()] * ("whites_in_line" not in game.own_readings),
        ],
    )
    start = ours("repair", "South starts the first round, and the start passes to the left.", "The page does not say.")
    yield Section(
        "Set up", [*(_partners_setup(game) if paired else _setup(game)), lone, [start, "Play goes clockwise."]]
    )
    yield Section("Your turn", list(_turn(paired)))
    yield Section(
        "Scoring",
        [
            [
                "Once the last black marker has gone, the round is over.",
                choice(
                    "last_whites",
                    next_player="The player to the left of whoever ended it keeps all the whites on the board.",
                    finisher="Whoever ended it keeps all the whites on the board.",
                ),
            ],
            [
                "Score 1 point for each marker that you have kept, black or white, and hand them all back.",
                "Partners add their points together." * paired,
                number("rounds", f"Play {count(rules['rounds'], 'round')}.", "inferred"),
                "The highest total wins, and equal totals share the win.",
            ],
        ],
    )


def _setup(game: Game) -> Iterator[Paragraph]:
    size, markers = game.rules["board"], game.rules["markers"]
    field = "the 19 by 19 crossings of a GO board" if size == 19 else f"a checkerboard of {size} by {size} squares"
    yield [
        number("players", f"The {game.players} players sit {series(game.seat_names)}."),
        number("board", f"Play on {field}.", "stated"),
        number("markers", f"Begin each round with {count(markers, 'black marker')}, each in its own place.", "stated"),
        choice(
            "start",
            random="Place them at random, or copy one of the kit’s layouts.",
            fixed="Place them in the same diamond in every round: it is dotted on the kit’s board.",
        ),
        "The kit shows what your function lays out." * ("start" in game.own_readings),
    ]


def _partners_setup(game: Game) -> Iterator[Paragraph]:
    each = count(game.rules["markers_each"], "black marker")
    yield [
        "Sit at the four sides of the board. South and North are partners against West and East.",
        number("markers_each", f"To begin a round, each of you places {each}", "stated"),
        "at random on empty squares of your quadrant, or you copy one of the kit’s layouts.",
        choice(
            "quadrants",
            squares="Your quadrant is the 4 by 4 corner at your left hand.",
            triangles="Your quadrant is the triangle before you, between the long diagonals.",
        ),
        choice(
            "half", near="Your half is the four rows nearest to you.", far="Your half is the four rows far from you."
        ),
    ]
    regions = game.rulings.table(partners.quadrants)[0], game.rulings.table(partners.halves)[0]
    drawn = [_at(27 * place, 0, _grid(8, 2.8, shaded, "#b8b8b8")) for place, shaded in enumerate(regions)]
    yield Figure(Piece("A quadrant and a half", 50, 23, drawn), "Your quadrant and your half, seen from your seat.")


def _turn(paired: bool) -> Iterator[Paragraph]:
    yield [
        f"You must take one black marker, any that you like, {'from your half' if paired else 'off the board'}.",
        choice("taken_markers", score="Keep it.", discarded="Put it aside: it scores nothing."),
        choice(
            "take_whites",
            no="You may not take a white one.",
            yes="You may take a white one instead, and you always keep that.",
        ),
    ]
    where = ", in either half" * paired
    yield f"If your take isolates any black markers{where}, change each for a white one, and keep the black."
    yield [
        choice(
            "extra_take",
            chain="You may take a second marker in the same way. After that, you may take another only if "
            "your last take isolated a marker.",
            on_top="You may take a second marker in the same way, and one more for each take of this turn that "
            "isolated a marker.",
        ),
        "You can stop after any take.",
    ]
    if paired:
        nothing = "If your turn begins with nothing in your half that you may take,"
        yield choice(
            "empty_half", **{"pass": f"{nothing} you pass."}, own_whites=f"{nothing} keep any whites there, and pass."
        )


def _example() -> Figure:
    cell, rest = 4.2, ("e2", "e5")
    lines = [("c2", "a4"), ("c2", "e2"), rest]
    before = [_grid(5, cell, ()), _lines(lines, cell), [_disc(s, 5, cell, True) for s in ("a4", "c2", *rest)]]
    x, y = _centre("c2", 5, cell)
    ring = tag("circle", cx=x, cy=y, r=2.3, fill="none", stroke=svg.RED, stroke_width=0.35)
    after = [_grid(5, cell, ()), _lines([rest], cell), [_disc(s, 5, cell, s in rest) for s in ("a4", *rest)]]
    arrow = tag("path", d="M22.5 10.7h5m-1.5-1.2 1.5 1.2-1.5 1.2", fill="none", stroke=GREY, stroke_width=0.3)
    return Figure(
        Piece("A take that isolates a marker", 50, 21.5, [_at(0, 0, [before, ring]), arrow, _at(28.5, 0, after)]),
        "Taking the ringed marker isolates the one at the left, which turns white. The other two are still in line.",
    )


def _lines(pairs: Collection[tuple[str, str]], cell: float) -> Content:
    path = "".join("M{:g} {:g}L{:g} {:g}".format(*_centre(a, 5, cell), *_centre(b, 5, cell)) for a, b in pairs)
    return tag("path", d=path, stroke=svg.INK, stroke_width=0.3)


def _at(x: float, y: float, content: Content) -> Content:
    return tag("g", content, transform=f"translate({x + 0.2:g} {y + 0.2:g})")


def _centre(square: str, size: int, cell: float) -> tuple[float, float]:
    file, rank = board.place(square)
    return (file + 0.5) * cell, (size - rank - 0.5) * cell


def _disc(square: str, size: int, cell: float, black: bool) -> Content:
    x, y = _centre(square, size, cell)
    return tag("circle", cx=x, cy=y, r=cell * 0.34, fill=svg.INK if black else "#fff", stroke=svg.INK, stroke_width=0.3)


def _grid(size: int, cell: float, shaded: Collection[str], shade: str = TINT) -> Content:
    """Squares, or for 19 the lines of a GO board, which cross in their middles."""
    inset, lines = (cell / 2, size) if size == 19 else (0, size + 1)
    length = size * cell - 2 * inset
    path = "".join(
        f"M{inset:g} {at:g}h{length:g}M{at:g} {inset:g}v{length:g}" for at in (inset + cell * n for n in range(lines))
    )
    centres = [_centre(square, size, cell) for square in sorted(shaded)]
    return [
        [svg.rect((x - cell / 2, y - cell / 2, cell, cell), shade) for x, y in centres],
        tag("path", d=path, stroke=GREY, stroke_width=0.25 if cell > 10 else 0.12, stroke_linecap="square"),
    ]


def _pieces(game: Game, seed: int) -> Iterator[Batch]:
    size = game.rules.get("board", 8)
    rng = Random(seed)
    deals = [game.state.draw(game.rulings, "setup", place, rng) for place in range(LAYOUT_LINES)]
    layouts = list(dict.fromkeys(map(tuple, deals)))
    fixed = layouts[0] if len(layouts) == 1 else ()
    yield Batch("The board", [_board(game, size, fixed)], "The markers start on the dots." * bool(fixed))
    blacks = len(layouts[0])
    # No two whites of a round are in line, so each has a row to itself, unless a reader says what "in line" means.
    whites = blacks if "whites_in_line" in game.own_readings else min(blacks, size)
    markers = [_marker(True)] * blacks + [_marker(False)] * whites
    yield Batch(f"{blacks} black and {count(whites, 'white marker')}", markers, "Coins or GO stones will also do.")
    if not fixed:
        yield Batch("Layouts", [_layouts(layouts)], "Set-ups of ours, to use in any order.")
    sides = [" & ".join(game.seat_names[seat] for seat in side) for side in game.sides]
    rounds = [f"Round {place + 1}" for place in range(game.rules["rounds"])]
    sheets = [score_sheet(sides, [*rounds[at : at + SCORE_ROWS], "Total"]) for at in range(0, len(rounds), SCORE_ROWS)]
    yield Batch("A score sheet", sheets)


def _board(game: Game, size: int, dotted: Collection[str]) -> Piece:
    cell = 21 if size <= 8 else 18.5 if size < 19 else 18
    side = size * cell
    dark = [square for square in board.squares(size) if size < 19 and sum(board.place(square)) % 2 == 0]
    drawn = [_grid(size, cell, dark)]
    drawn += [tag("circle", cx=x, cy=y, r=1.6, fill=svg.INK) for x, y in (_centre(s, size, cell) for s in dotted)]
    for index, file in enumerate(board.FILES[:size]):
        along = (index + 0.5) * cell
        drawn += [svg.text(along, side + 2.2, file, 3.2), svg.text(-2.6, along, size - index, 3.2)]
    for name in game.seat_names:
        turn = f"rotate({90 * ('South', 'West', 'North', 'East').index(name)} {side / 2:g} {side / 2:g})"
        drawn.append(svg.text(side / 2, side + 6, name.upper(), 2.6, GREY, letter_spacing=0.6, transform=turn))
    return Piece("board", side + 2 * EDGE, side + 2 * EDGE, _at(EDGE - 0.2, EDGE - 0.2, drawn))


def _marker(black: bool) -> Piece:
    middle, fill = MARKER / 2, svg.INK if black else "none"
    disc = tag("circle", cx=middle, cy=middle, r=5.8, fill=fill, stroke=svg.INK, stroke_width=0.5)
    return Piece("black" if black else "white", MARKER, MARKER, disc)


def _layouts(layouts: list[tuple[str, ...]]) -> Piece:
    """As many as go in a few lines, and at least two."""
    drawn: list[Content] = []
    row = 0
    for place, layout in enumerate(layouts, 1):
        if row >= LAYOUT_LINES and place > 2:
            break
        drawn.append(svg.text(9, 6 + 5 * row, place, 3.4, svg.RED, "end", font_weight="bold"))
        for line in textwrap.wrap(" ".join(layout), 80):
            drawn.append(svg.text(12, 6 + 5 * row, line, 3.4, anchor="start", font_family="monospace"))
            row += 1
    return Piece("layouts", WIDTH, 7 + 5 * row, drawn)


PAPER = Paper(
    "Take markers off the board so that others are left standing alone, and collect the most.",
    _rules,
    _pieces,
    "a pencil",
)
