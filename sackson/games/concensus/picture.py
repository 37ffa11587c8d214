"""The CONCENSUS table, drawn from a view: the board, the last vote, and everyone's card."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sackson.engine import View, svg
from sackson.engine.svg import Box, Content, Markup, tag
from sackson.games.concensus import artwork, board
from sackson.games.concensus.artwork import BOARD, CELL, LEFT, PALETTE, SMALL, TOP, arrow, box, centre, figure, symbol
from sackson.games.concensus.rules import HIDDEN, TRAIL
from sackson.parts import count, series

HEIGHT = 560
TALLY = TOP + BOARD + 22  # the height at which the last vote is told
PITCH, HEAD = 18, 20  # on a card: from one number to the next, and the strip with the name
DIGIT = 6.8  # the width of one, on a card
CARD_WIDTH, CARD_HEIGHT = PITCH * 6 + 4, PITCH * 6 + HEAD + 2
CARDS = ((363, 7), (363, 141), (363, 275), (5, 409), (124, 409), (243, 409))
NEW, PATH = "#f6d777", "#7a4a21"


def picture(view: View) -> str:
    seats = range(len(view["names"]))
    moves = count(view["marker_moves"], "move")
    squares = (artwork.cardboard(space, entries > 0) for space, entries in enumerate(view["entries"]))
    lit = svg.rect(box(view["marker"]), NEW, rx=3)
    return artwork.sheet(
        HEIGHT,
        f"The table. After {moves} the marker is on {view['numbers'][view['marker']]}.",
        svg.group("ground", artwork.MAT, squares, lit, aria_hidden="true"),
        svg.group("trail", _trail(view), aria_hidden="true"),
        svg.group("spaces", (_space(view, space) for space in board.SPACES)),
        svg.group("marker", _marker(view["marker"]), aria_hidden="true"),
        _tally(view),
        svg.group("cards", (_card(view, seat) for seat in seats)),
        svg.group("spare", (_spare(colour) for colour in board.COLOURS[len(seats) :])),
        artwork.lost(CARDS[2][0], CARDS[3][1], CARD_WIDTH, CARD_HEIGHT, view["colours"]),
        svg.group("legend", _legend(), aria_hidden="true"),
        svg.group("votes", (_target(view, direction) for direction in board.DIRECTIONS if not view["ending"])),
        svg.group("ahead", (_ahead(view, direction) for direction in view["ahead"])),
    )


# The board


def _space(view: View, space: int) -> Content:
    number, colours, entries = view["numbers"][space], view["colours"][space], view["entries"][space]
    x, y, side, _ = box(space)
    label = artwork.described(number, colours, space == view["start"], view["names"])
    label += f", entered {count(entries, 'time')}" * (entries > 0) + ", marker" * (space == view["marker"])
    face = artwork.face(space, number, tuple(colours), space == view["start"], len(view["names"]))
    visits = entries > 0 and figure(x + side - 3, y + 10.5, f"×{entries}", SMALL, svg.RED, "end")
    return svg.group(f"space-{space}", face, visits, label=label)


def _marker(space: int) -> Iterator[Content]:
    x, y = centre(box(space))
    yield tag("circle", cx=x, cy=y, r=8.5, fill=PATH, stroke=svg.CARD, stroke_width=1.5)
    yield tag("circle", cx=x, cy=y, r=3, fill=NEW)
    yield svg.rect(box(space), "none", rx=3, stroke=PATH, stroke_width=2)


def _trail(view: View) -> Iterator[Content]:
    """The last steps, fading. A step across an edge runs off one side of the board and in at the other."""
    end = view["marker"]
    for age, direction in enumerate(reversed(view["trail"])):
        start = board.BOARD.next[board.BACK[direction]][end]
        across, down = board.BOARD.directions[direction]
        reach = CELL / 2 + 11 if board.crosses_edge(start, direction) else CELL / 2
        # Each step keeps to its right, so that there and back are two lines.
        (x1, y1), (x2, y2) = ((x - 2.5 * down, y + 2.5 * across) for x, y in (centre(box(start)), centre(box(end))))
        out = x1 + across * reach, y1 + down * reach
        path = f"M{x1} {y1}L{out[0]} {out[1]}M{x2 - across * reach} {y2 - down * reach}L{x2} {y2}"
        line = tag("path", d=path, stroke=PATH, stroke_width=2.2, fill="none")
        head = arrow(direction, out[0] + across * 2, out[1] + down * 2, PATH, head_only=True)
        yield tag("g", line, head, opacity=0.9 - 0.7 * age / TRAIL)
        end = start


def _target(view: View, direction: str) -> Content:
    """To vote is to click the space that the marker would enter."""
    space = board.BOARD.next[direction][view["marker"]]
    label = f"Vote {direction}, to {view['numbers'][space]}"
    if direction not in view["ahead"]:
        return svg.target(direction, f"{label}: not allowed", box(space))
    ahead = view["ahead"][direction]
    covers = series(f"{view['names'][seat]} covers {number}" for seat, number in ahead["covers"])
    winners = series(name for name, score in zip(view["names"], ahead["scores"], strict=True) if score >= view["line"])
    label += f": {covers or 'nothing is covered'}" + f"; a win for {winners}" * bool(winners)
    x, y = centre(box(space))
    badge = tag("circle", cx=x, cy=y, r=8, fill=svg.CARD, stroke=svg.GREEN), arrow(direction, x, y, svg.GREEN, 0.8)
    return svg.target(direction, label, box(space), badge)


def _ahead(view: View, direction: str) -> Content:
    """While the reader points at a vote: the numbers that it would cover."""
    boxes = (svg.rect(_place(seat, number), "#1f8a6e", rx=3) for seat, number in view["ahead"][direction]["covers"])
    return svg.when(direction, tag("g", boxes, fill_opacity=0.25, stroke=svg.GREEN, stroke_width=2.5))


# The last vote


def _tally(view: View) -> Content:
    """The four directions in their order of preference, each with the symbols of those who voted for it."""
    ballots = view["ballots"]
    chosen, tied = (view["trail"][-1], board.tied(ballots, view["trail"][-1])) if ballots else (None, [])
    why = f"a tie, and {chosen} comes before {series(tied)}" if tied else f"{chosen} has the most"
    verdict = f"Vote {view['marker_moves']}: {why}" if ballots else "No vote yet. A tie goes to the first of these:"
    drawn: list[Content] = [svg.text(LEFT - 2, TALLY - 2, verdict, SMALL, svg.INK, "start", font_style="italic")]
    spoken = []
    for index, direction in enumerate(board.DIRECTIONS):
        voters = [seat for seat, ballot in enumerate(ballots) if ballot == direction]
        x, y, pitch = LEFT - 2 + index * 84.5, TALLY + 9, min(15, 48 / max(len(voters), 1))
        fill, edge = NEW if direction == chosen else svg.CARD, PATH if direction in (chosen, *tied) else svg.RULE
        drawn += [
            svg.rect((x, y, 80.5, 25), fill, rx=4, stroke=edge, stroke_dasharray="3 2" if direction in tied else None),
            arrow(direction, x + 10.5, y + 12.5, svg.INK, 0.95),
            figure(x + 24, y + 12.5, len(voters), 15) if ballots else svg.text(x + 46, y + 12, direction, 15),
            [symbol(seat, x + 30 + pitch * (at + 0.5), y + 12.5, pitch / 16) for at, seat in enumerate(voters)],
        ]
        spoken += [f"{direction}: {series(view['names'][seat] for seat in voters)}"] * bool(voters)
    return svg.group("tally", drawn, label=f"{verdict.rstrip(':')}. {'; '.join(spoken or board.DIRECTIONS)}.")


# The cards


def _place(seat: int, number: int) -> Box:
    (x, y), (row, column) = CARDS[seat], divmod(number - 1, board.SIDE)
    return x + 2 + column * PITCH, y + HEAD + row * PITCH, PITCH, PITCH


def _card(view: View, seat: int) -> Content:
    (x, y), name = CARDS[seat], view["names"][seat]
    covered, spills, lines = view["cards"][seat], view["spills"][seat], view["full_lines"][seat]
    new = [number for entered in view["entered"] for who, number in entered["covers"] if who == seat and number]
    cast = view["votes"][seat] if seat < len(view["votes"]) else None
    edge = PATH if lines else svg.GREEN if seat == view["to_move"] else svg.RULE
    label = [
        f"{name}’s card, {PALETTE[seat].name}: best line {view['scores'][seat]} of {view['line']}.",
        f"Covered: {series(number for number in covered if number not in spills) or 'nothing'}.",
        f"Spilled onto: {series(sorted(spills))}." * bool(spills),
        *(f"Winning line: {series(line)}." for line in lines),
        "" if cast is None else "Has voted." if cast == HIDDEN else f"Votes {cast}.",
    ]
    return svg.group(
        f"card-{seat}",
        svg.rect((x, y, CARD_WIDTH, CARD_HEIGHT), svg.CARD, rx=4, stroke=edge, stroke_width=1 + (edge != svg.RULE)),
        svg.rect((x + 2, y + 2, CARD_WIDTH - 4, HEAD - 3), NEW if lines else PALETTE[seat].tint, rx=2.5),
        symbol(seat, x + 11, y + 10.5, 0.9),
        svg.text(x + 21, y + 10, name, SMALL, anchor="start"),
        cast and _ballot(cast, x + CARD_WIDTH - 12, y + 10.5),
        tag("g", (_winning_line(seat, line) for line in lines), (_just_covered(_place(seat, n)) for n in new)),
        _numbers(seat, tuple(covered), tuple(spills)),
        label=" ".join(filter(None, label)),
    )


def _ballot(cast: str, x: float, y: float) -> Content:
    """A vote of the round in progress: its arrow, or a sealed envelope."""
    flap = tag("path", d=f"M{x - 8} {y - 6}l8 7l8-7", fill="none", stroke=svg.FAINT)
    slip = svg.rect((x - 8, y - 6.5, 16, 13), svg.CARD, rx=1.5, stroke=svg.FAINT)
    return slip, flap if cast == HIDDEN else arrow(cast, x, y, svg.INK, 0.8)


def _just_covered(place: Box) -> Content:
    return svg.rect(place, NEW, rx=1, stroke="#d9a21b", stroke_width=3)


def _winning_line(seat: int, line: list[int]) -> Iterator[Content]:
    points = " ".join(f"{x},{y}" for x, y in (centre(_place(seat, number)) for number in line))
    for ink, width in ((svg.INK, PITCH + 6), (svg.GOLD, PITCH + 4)):
        yield tag("polyline", points=points, fill="none", stroke=ink, stroke_width=width, stroke_linecap="round")


@lru_cache(maxsize=256)
def _numbers(seat: int, covered: tuple[int, ...], spills: tuple[int, ...]) -> Content:
    """A card's chips and numbers."""
    return (
        tag("g", (_chip(seat, *centre(_place(seat, number)), number in spills) for number in covered)),
        _digits(seat, [number for number in board.NUMBERS if number not in covered], svg.FAINT),
        _digits(seat, [number for number in covered if number not in spills], "#fff"),
        _digits(seat, [number for number in covered if number in spills], svg.INK),
    )


def _digits(seat: int, numbers: Sequence[int], fill: str) -> Content:
    """Numbers as one text with a place for each digit, which a browser lays out much sooner than a text for each."""
    if not numbers:
        return None
    middles = {number: centre(_place(seat, number)) for number in numbers}
    places = [(middles[n], offset) for n in numbers for offset in ((0,) if n < 10 else (-DIGIT / 2, DIGIT / 2))]
    across = " ".join(f"{x + offset:g}" for (x, _), offset in places)
    down = " ".join(f"{svg.baseline(y, SMALL):g}" for (_, y), _ in places)
    return tag("text", numbers, x=across, y=down, font_size=SMALL, fill=fill, text_anchor="middle")


def _chip(colour: int, x: float, y: float, spilled: bool, half: float = 8.2) -> Markup:
    """A plain cover is a solid tile, and a spill an outline."""
    ink, fill = PALETTE[colour].ink, PALETTE[colour].tint if spilled else PALETTE[colour].ink
    return svg.rect((x - half, y - half, 2 * half, 2 * half), fill, rx=half / 2, stroke=ink, stroke_width=0.8)


def _spare(colour: int) -> Content:
    x, y = CARDS[colour]
    middle = x + CARD_WIDTH / 2
    frame = svg.rect((x, y, CARD_WIDTH, CARD_HEIGHT), "none", rx=4, stroke=svg.RULE)
    sign = symbol(colour, middle, y + 52, 1.6, spare=True), svg.note(middle, y + 80, "a spare colour", SMALL)
    label = f"The {PALETTE[colour].name} is a spare colour, and does nothing."
    return svg.group(f"spare-{colour}", frame, sign, label=label)


def _legend() -> Iterator[Content]:
    y = HEIGHT - 10
    yield _chip(5, 18, y, False, 4.5), _chip(5, 102, y, True, 4.5), _just_covered((174, y - 4, 8, 8))
    yield figure(298, y, "×2", SMALL, svg.RED)
    for x, words in ((27, "covered"), (111, "spilled"), (188, "just covered"), (310, "entries by the marker")):
        yield svg.note(x, y - 0.5, words, SMALL, "start")
