"""The OUTER LIMITS board, drawn from a view and on paper. The parts draw the hands."""

import textwrap
from collections.abc import Iterator, Sequence

from sackson.engine import Game, View, svg
from sackson.engine.paper import CARD, GREY, Batch, Figure, Paragraph, Piece
from sackson.engine.svg import Box, Content, tag
from sackson.games.outer_limits import monsters, telling
from sackson.games.outer_limits.cards import AREAS, NAMES, NOTE, PIECES, SCREEN, WILD, emblem, printed
from sackson.games.outer_limits.rules import IDLE_ROUNDS, OuterLimits
from sackson.parts import count, kits, series

WIDTH, MARGIN = 440, 10
BOARD_FOOT = 226
PANEL, PANEL_WIDTH = "#e9dfc6", 102
SHELF = 50  # the height of the completed monsters
QUARTERS = ((0, 1), (1, 1), (0, 0), (1, 0))  # a monster is built from the feet up
STEP = 13  # by which the printed cards of a monster overlap, so that each name shows


def board(view: View) -> tuple[float, Content]:
    stuck = view["ending"] == "blocked" or telling.is_jammed(view)
    lines = textwrap.wrap(" ".join(said.text for said in telling.reasons(view)) if stuck else "", 60)
    below = max(SHELF, 36 + 16 * len(lines))
    areas = svg.group("areas", (svg.group(f"section-{number}", _area(view, number)) for number in AREAS))
    return BOARD_FOOT + below - 14, svg.moved(0, -MARGIN, areas, _notice(view, lines, below) if stuck else _shelf(view))


def _area(view: View, number: int) -> Iterator[Content]:
    area, x = view["areas"][number - 1], MARGIN + (number - 1) * (PANEL_WIDTH + 4)
    fresh = [monster for monster in NAMES if f"{monster}@{number}" in view["played"]]
    # A monster that has just been completed stays in sight until the turn ends.
    cards = fresh * PIECES if number in view["cleared"] else area["cards"]
    split = telling.splits(view).get(area["cards"][0], []) if area["cards"] else []
    status, colour = _status(view, number, cards, split)
    space, frame = (x + 9, 17, PANEL_WIDTH - 18, 46), (x + 5, 70, PANEL_WIDTH - 10, 120)
    title, middle = NAMES[cards[0]] if cards else "", x + PANEL_WIDTH / 2
    label = ", ".join(filter(None, [f"Area {number}", title, f"{len(cards)} of {PIECES}" if split else "", status]))
    yield svg.rect((x, MARGIN, PANEL_WIDTH, BOARD_FOOT - MARGIN), PANEL, rx=5, stroke=svg.RED if split else svg.RULE)
    if not area["screen"]:
        words = svg.note(middle, 40, "screen space")
        yield svg.target(f"{SCREEN}@{number}", f"Screen space {number}", space, _outline(space), words)
    screen, box = (emblem(SCREEN, space), (x + 2, 13, PANEL_WIDTH - 4, 180)) if area["screen"] else (None, frame)
    quarters = _quarters(view, number, len(cards), split)
    monster = _monster(cards[0], quarters, frame, bool(fresh)) if cards else _outline(frame)
    yield svg.target(f"{{pick}}@{number}", label, box, screen, monster, name=f"area-{number}")
    figure = svg.text(
        x + 7, 202, number, 13.5, svg.FAINT, "start", font_family="system-ui, sans-serif", font_weight=600
    )
    name = svg.text(middle, 202, title, 14, font_weight="bold")
    yield tag("g", figure, name, svg.text(middle, 216, status, 13.5, colour, font_style="italic"), aria_hidden="true")


def _status(view: View, number: int, cards: list[str], split: list[int]) -> tuple[str, str]:
    if len(cards) == PIECES:
        return "completed!", svg.GREEN
    if split:
        return f"split with {', '.join(str(other) for other in split if other != number)}", svg.RED
    if cards:
        return f"{len(cards)} of {PIECES}", svg.FAINT
    area = view["areas"][number - 1]
    if area["screen"]:
        return "no monster yet", svg.FAINT
    if telling.is_dead(view, number):
        return "no screens left", svg.RED
    return f"shut for {count(area['waits'], 'turn')}" if area["waits"] else "needs a screen", svg.FAINT


def _outline(box: Box) -> Content:
    return svg.rect(box, "none", rx=5, stroke="#ab9c7a", stroke_dasharray="4 3")


def _quarters(view: View, number: int, laid: int, split: list[int]) -> Sequence[tuple[int, int]]:
    """Which pieces lie in an area. The areas that share a split monster show different parts of it."""
    if split and number == split[-1]:
        return QUARTERS[::-1][:laid]
    elsewhere = sum(len(view["areas"][other - 1]["cards"]) for other in split if other < number)
    return QUARTERS[elsewhere : elsewhere + laid]


def _monster(monster: str, quarters: Sequence[tuple[int, int]], frame: Box, fresh: bool) -> Iterator[Content]:
    """A monster on four cards. The pieces still to come are veiled, and one laid in this turn is edged in gold."""
    x, y, width, height = frame
    boxes = {(i, j): (x + i * width / 2, y + j * height / 2, width / 2, height / 2) for i, j in QUARTERS}
    laid = [boxes[quarter] for quarter in quarters]
    missing = [box for box in boxes.values() if box not in laid]
    yield (svg.rect(box, monsters.LOOKS[monster][1], rx=3) for box in laid)
    yield emblem(monster, (x + 1, y + 1, width - 2, height - 2))
    yield (svg.rect(box, PANEL, fill_opacity=0.86, stroke="#c4b694", stroke_dasharray="3 3") for box in missing)
    yield (svg.rect(box, "none", rx=3, stroke=svg.INK, stroke_opacity=0.45) for box in laid)
    if fresh:
        yield svg.rect(laid[-1] if missing else frame, "none", rx=3, stroke="#c8921a", stroke_width=2.5)


def _shelf(view: View) -> Content:
    done, y = view["completed"], BOARD_FOOT + 6
    notes = [f"{count(telling.screens_to_come(view), 'screen')} unplayed"]
    if view["idle"] >= len(view["held"]):
        notes.append(f"idle: {view['idle']} of {IDLE_ROUNDS * len(view['held'])} turns")
    elif view["not_dealt"]:
        notes.append(f"{count(view['not_dealt'], 'card')} not dealt")
    return svg.group(
        "shelf",
        svg.note(MARGIN, y + 20, "Completed", anchor="start"),
        (emblem(monster, (80 + 26 * place, y, 26, 39)) for place, monster in enumerate(done)),
        (tag("circle", cx=93 + 26 * place, cy=y + 21, r=2, fill=svg.RULE) for place in range(len(done), len(NAMES))),
        (svg.note(430, y + 27 - 7 * len(notes) + 15 * row, note, 13.5, "end") for row, note in enumerate(notes)),
        label=f"Completed: {series(NAMES[monster] for monster in done) or 'none'}. {'; '.join(notes)}.",
    )


def _notice(view: View, lines: list[str], height: float) -> Content:
    heading = "The board is jammed" if telling.is_jammed(view) else f"No card played for {view['idle']} turns"
    return svg.group(
        "jam",
        svg.rect((MARGIN, BOARD_FOOT + 6, WIDTH - 2 * MARGIN, height - 10), "#f8e4da", rx=5, stroke=svg.RED),
        svg.text(WIDTH / 2, BOARD_FOOT + 19, heading, 14, svg.RED, font_weight="bold"),
        (svg.text(WIDTH / 2, BOARD_FOOT + 36 + 16 * row, line) for row, line in enumerate(lines)),
        label=f"{heading}. {' '.join(lines)}",
    )


# On paper


def the_deal(game: Game) -> Iterator[Paragraph]:
    sizes = [len(hand) for hand in game.start(0).setups[0]]
    yield f"Deal {sizes[0]} cards each." if len(set(sizes)) == 1 else f"Deal {series(sizes)} cards, in order of play."
    frame = svg.rect((0, 0, *CARD), "none", rx=4, stroke=GREY, stroke_width=0.7)
    cards = enumerate(map(printed, (SCREEN, "m1", "m5", "m8", WILD)))
    shown = [svg.moved(0.3 + 18 * place, 0.3, frame, card.drawing, scale=0.29) for place, card in cards]
    yield Figure(Piece("A screen, three monsters and a wild card", 90, 23, shown), NOTE)


def kit(game: Game, seed: int) -> Iterator[Batch]:
    yield kits.cards(OuterLimits(game.rulings).deck)
    yield Batch("The board’s 4 areas", [*map(_mat, AREAS)], "The layout is ours: his drawing is not transcribed.")


def _mat(area: int) -> Piece:
    tops = [14, *(98 + STEP * place for place in range(PIECES))]
    boxes = [(6.5, top, CARD[0] + 2, CARD[1] + 2) for top in tops]
    spaces = [svg.rect(box, "#fff", rx=2, stroke=GREY, stroke_width=0.3) for box in boxes]
    places = [svg.text(3.5, top + 7, place, 3.6, GREY) for place, top in enumerate(tops[1:], 1)]
    notes = svg.note(36, 53, "screen space", 4.5), svg.note(36, 176, "one monster", 4.5)
    return Piece(f"area {area}", 72, 222, [spaces, places, svg.text(36, 7.5, f"Area {area}", 5.5), notes])
