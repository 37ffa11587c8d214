"""The VEROQ table, drawn from a view: the hands round the trick, and the score sheet below."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from sackson.engine import View, svg
from sackson.engine.svg import Content, tag
from sackson.games.veroq import rules
from sackson.games.veroq.rules import HAND, SEATS, SIDES, Json
from sackson.games.veroq.telling import EFFECTS, arithmetic, figure
from sackson.parts import HIGH_DECK, Card, count, series

WIDE, MIDDLE = 440, 220
(WIDTH, HEIGHT), PITCH = HIGH_DECK.size, 52  # of a card; and from one card of a row to the next
CLOTH = (116, 90, 208, 250)
SHEET_TOP, SHEET_HEIGHT = 428, 134
LEFT, COLUMN, SHOWN = 10, 105, 4  # the sheet's edge, the width of a column, and how many are in sight
ROW, FOOT, TEAR = 14, 77, 109
LINE_TOP, LINE_PITCH = 294, 24.5
CLOTH_COLOUR, VIOLET, SIDE_COLOURS = "#e2e6d3", "#6b3f8f", ("#2d5a8a", "#8a5410")
FIGURES = "'Times New Roman', Times, serif"  # whose numerals all stand on the line
STAR = "l2.6 5.6 6 .7-4.4 4.2 1.2 6-5.4-3-5.4 3 1.2-6-4.4-4.2 6-.7z"

# By seat: the middle of its name, and the corner of its card in the trick
NAME_AT = ((MIDDLE, 415), (60, 96), (MIDDLE, 15), (380, 96))
PLAYED_AT = ((196, 186), (130, 142), (196, 98), (262, 142))

spoken = HIGH_DECK.spoken
_figures = partial(svg.text, font_family=FIGURES)


def picture(view: View) -> str:
    deck = HIGH_DECK.ranked(view["minors"])
    number = len(view["line"]) + (view["turn"] is not None and len(view["trick"]) < 4)
    places = {card.name: place for seat in range(4) for card, place in _laid_out(view, deck, seat)}
    on_table = {play["card"]: PLAYED_AT[play["seat"]] for play in view["trick"] if len(view["trick"]) < 4}
    deal, trick = f"Deal {view['deal']}", f"{number} of {HAND}"
    caption = svg.note(14, 15, deal, anchor="start"), svg.note(WIDE - 14, 15, f"Trick {trick}", anchor="end")
    takers = ", ".join(SIDES[taken["winner"] % 2] for taken in view["line"])
    return svg.picture(
        WIDE,
        SHEET_TOP + SHEET_HEIGHT,
        f"The table. {deal}, trick {trick}. {SEATS[view['dummy']]} is the dummy.",
        svg.group("caption", caption, svg.rect(CLOTH, CLOTH_COLOUR, rx=10, stroke=svg.RULE), aria_hidden="true"),
        (svg.group(f"hand-{seat}", _name(view, seat), _hand(view, deck, seat)) for seat in range(4)),
        svg.group("trick", _trick(view, deck), label=_trick_in_words(view)),
        svg.group("line", _line(view), label=f"The line of tricks: {takers or 'none yet'}."),
        svg.group("pointing", (_pointed_at(view, deck.named[name], places | on_table) for name in places)),
        svg.group("sheet", _sheet(view), transform=f"translate(0 {SHEET_TOP})"),
    )


def _box(x: float, y: float, margin: float = 0) -> svg.Box:
    return x - margin, y - margin, WIDTH + 2 * margin, HEIGHT + 2 * margin


# The hands


def _places(seat: int, held: int) -> list[tuple[float, float]]:
    """South and North hold a row, and West and East two files."""
    if seat % 2:
        return [((10, 330)[seat // 2] + index % 2 * PITCH, 111 + index // 2 * 58) for index in range(held)]
    left = MIDDLE - (held * PITCH - 4) / 2
    return [(left + index * PITCH, (348, 28)[seat // 2]) for index in range(held)]


def _laid_out(view: View, deck: Any, seat: int) -> list[tuple[Card, tuple[float, float]]]:
    hand = deck.arranged(view["hands"][seat] or ())
    return list(zip(hand, _places(seat, len(hand)), strict=True))


def _name(view: View, seat: int) -> Iterator[Content]:
    (x, y), to_play = NAME_AT[seat], seat == view["turn"]
    role = " dummy" if seat == view["dummy"] else " dealer" if seat == view["dealer"] else ""
    half = 55 if seat % 2 else 66
    name = [f"{SEATS[seat]} ({SIDES[seat % 2]})", tag("tspan", role, font_style="italic")]
    yield to_play and svg.rect((x - half, y - 9.5, 2 * half, 19), SIDE_COLOURS[seat % 2], rx=9.5)
    yield svg.text(x, y, name, 13.5, svg.CARD if to_play else SIDE_COLOURS[seat % 2], aria_hidden="true")


def _hand(view: View, deck: Any, seat: int) -> Iterator[Content]:
    if view["hands"][seat] is None:
        backs = (svg.moved(x, y, deck.back()) for x, y in _places(seat, view["held"][seat]))
        yield svg.group("backs", backs, label=f"{SEATS[seat]} holds {count(view['held'][seat], 'card')}, face down")
    for card, (x, y) in _laid_out(view, deck, seat):
        holder = SEATS[seat] + ", the dummy" * (seat == view["dummy"])
        label = ". ".join(filter(None, [f"{holder}: {deck.described(card)}", _would(view, card)]))
        yield svg.target(card.name, label, _box(x, y, 0.5), svg.moved(x, y, deck.face(card)))


def _would(view: View, card: Card) -> str:
    """What playing this card would do, if it is in the hand that is to play."""
    if card.name not in view["would"]:
        return ""
    effect, _ = view["would"][card.name]
    if effect == rules.LEAD:
        return f"Would lead {card.house.title()} {card.hierarchy}s"
    return EFFECTS[effect][0].format(figure(view["trick"][-1]["winning"]))


def _pointed_at(view: View, card: Card, places: Mapping[str, tuple[float, float]]) -> Content:
    """What the card would do, and a ring round its pair if that is in sight."""
    pair = places.get(f"{card.house}-{card.pair}")
    return svg.when(
        card.name,
        svg.rect((120, 260, 200, 32), svg.CARD, rx=6, stroke=svg.RULE),
        svg.text(MIDDLE, 268.5, _would(view, card) or f"{spoken(card.name)}, a {card.hierarchy}"),
        svg.text(MIDDLE, 283, f"Its pair is the {card.pair.title()}", fill=VIOLET, font_style="italic"),
        pair and svg.rect(_box(*pair, 2), "none", rx=6, stroke=VIOLET, stroke_width=3, stroke_dasharray="5 3"),
    )


# The trick


def _trick(view: View, deck: Any) -> Iterator[Content]:
    plays = {play["seat"]: play for play in view["trick"]}
    winning = view["trick"][-1]["winning"] if plays else None
    for seat, (x, y) in enumerate(PLAYED_AT):
        if seat not in plays:
            yield svg.rect(_box(x, y), "none", rx=4, stroke=svg.FAINT, stroke_dasharray="2 4", opacity=0.6)
            continue
        card, effect = deck.named[plays[seat]["card"]], plays[seat]["effect"]
        if card.name == winning:
            yield svg.rect(_box(x, y, 4), svg.GOLD, rx=7, stroke="#8a6d2f")
        yield svg.moved(x, y, deck.face(card), opacity=0.6 if effect == rules.OFF_HOUSE else None)
        if card.name == winning:
            yield tag("path", d=f"M{x + WIDTH + 2} {y - 13}{STAR}", fill=svg.GOLD, stroke=svg.INK, stroke_width=0.9)
        if effect in rules.COUNTERS:
            yield svg.rect((x - 16, y + HEIGHT + 3, WIDTH + 32, 17), VIOLET, rx=8)
            yield svg.text(x + WIDTH / 2, y + HEIGHT + 10.5, effect, fill=svg.CARD)
        elif effect == rules.LEAD:
            yield svg.note(x + WIDTH / 2, y + HEIGHT + 11, "led")
    yield svg.text(MIDDLE, 276, _standing(view))


def _standing(view: View) -> str:
    plays = view["trick"]
    if not plays:
        return f"{SEATS[view['turn']]} is to lead"
    if len(plays) < 4:
        return f"{spoken(plays[-1]['winning'])} is winning"
    number = len(view["line"])
    return f"{SEATS[view['line'][-1]['winner']]} takes {'the last trick' if number == HAND else f'trick {number}'}"


def _trick_in_words(view: View) -> str:
    plays = [
        f"{SEATS[play['seat']]} {spoken(play['card'])}" + f", a {play['effect']}" * (play["effect"] in rules.COUNTERS)
        for play in view["trick"]
    ]
    return f"The trick: {'; '.join(plays) or 'no card yet'}. {_standing(view)}."


# "all tricks are lined up in one line"


def _line(view: View) -> Iterator[Content]:
    """A's tricks stand high in the line and B's low. The run at its end is underlined."""
    sides = [trick["winner"] % 2 for trick in view["line"]]
    left = MIDDLE - (HAND * LINE_PITCH - 4.5) / 2
    for index in range(HAND):
        x = left + index * LINE_PITCH
        if index >= len(sides):
            yield svg.rect((x, LINE_TOP + 4, 20, 26), "none", rx=3, stroke=svg.FAINT, stroke_dasharray="2 3")
            yield _figures(x + 10, LINE_TOP + 17, index + 1, fill=svg.FAINT)
            continue
        side, y = sides[index], LINE_TOP + 8 * sides[index]
        title = tag("title", f"Trick {index + 1}: {series(map(spoken, view['line'][index]['cards']))}")
        letter = svg.text(x + 10, y + 13, SIDES[side], 14, svg.CARD, font_weight="bold")
        yield tag("g", title, svg.rect((x, y, 20, 26), SIDE_COLOURS[side], rx=3), letter)
    if sides:
        start = max((index + 1 for index, side in enumerate(sides) if side != sides[-1]), default=0)
        run = (left + start * LINE_PITCH, LINE_TOP + 37, (len(sides) - start) * LINE_PITCH - 4.5, 3)
        yield svg.rect(run, SIDE_COLOURS[sides[-1]], rx=1.5)


# The score sheet


def _sheet(view: View) -> Iterator[Content]:
    """Four columns at a time, each with an A and a B half."""
    columns, shown = view["sheet"], min(SHOWN, view["columns"])
    closed = sum(column["result"] is not None for column in columns)
    current = len(columns) - 1 if view["turn"] is None else closed
    first, width = max(0, current + 1 - shown), COLUMN * SHOWN / shown
    teeth = "l-7 4-7-4" * (COLUMN * SHOWN // 14)
    yield tag("path", d=f"M{LEFT} 0h{COLUMN * SHOWN}v{TEAR}{teeth}z", fill=svg.CARD, stroke=svg.RULE)
    for place, number in enumerate(range(first + 1, first + 1 + shown)):
        column = columns[number - 1] if number <= len(columns) else {"entries": [], "result": None}
        edge = place > 0 and tag("path", d=f"M0 0v{TEAR}", stroke=svg.FAINT, stroke_width=0.8)
        drawn, where = _column(column, number, width, number == current + 1), f"translate({LEFT + place * width:g} 0)"
        yield svg.group(f"column-{number}", edge, drawn, label=_column_in_words(column, number), transform=where)
    lost = f"“(cont. on 9/9)”: that page is missing. We guess at {count(view['columns'], 'column')}."
    yield svg.group("missing", svg.note(220, TEAR + 14, lost))


def _column(column: Json, number: int, width: float, current: bool) -> Iterator[Content]:
    middle, result = width / 2, column["result"]
    yield svg.rect((0.5, 0.5, width - 1, 17), "#f7e19a" if current else "#efe6cf")
    yield tag("path", d=f"M{middle:g} 18V{FOOT}M0 {FOOT}h{width:g}", stroke=svg.RULE)
    yield _figures(middle, 9, number, fill=svg.FAINT)
    for side, name in enumerate(SIDES):
        x = width * (1 + 2 * side) / 4
        yield svg.text(x, 9, name, 14, SIDE_COLOURS[side], font_weight="bold")
        products = [_product(entry) for entry in column["entries"] if entry["side"] == side]
        pitch = min(ROW, 4 * ROW / max(len(products), 1))
        for row, product in enumerate(products):
            size = min(pitch, 13.5 if len(product) < 8 else 10.5)
            yield _figures(x, 19.5 + (row + 0.5) * pitch, product, size, SIDE_COLOURS[side])
    if result is None:
        yield current and svg.note(middle, FOOT + 16, "open")
    elif result["side"] is None:
        yield _figures(middle, FOOT + 9, f"tied at {result['totals'][0]}")
        yield _figures(middle, FOOT + 23, "no score", fill=svg.FAINT)
    else:
        yield _figures(middle, FOOT + 9, arithmetic(result))
        score = f"= {result['score']} to {SIDES[result['side']]}"
        yield _figures(middle, FOOT + 23, score, 14, SIDE_COLOURS[result["side"]], font_weight="bold")


def _product(entry: Json) -> str:
    return f"{entry['run']}×{entry['tricks']}={entry['run'] * entry['tricks']}"


def _column_in_words(column: Json, number: int) -> str:
    games = ", ".join(f"{SIDES[entry['side']]} {_product(entry)}" for entry in column["entries"]) or "empty"
    if (result := column["result"]) and result["side"] is not None:
        games += f". {SIDES[result['side']]} scores {arithmetic(result)} = {result['score']}"
    elif result:
        games += ". Tied"
    return f"Column {number}: {games}."
