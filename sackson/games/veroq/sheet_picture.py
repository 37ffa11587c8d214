"""The score sheet, drawn from a view: four columns at a time, each with an A and a B half."""

from collections.abc import Iterator

from sackson.engine import View, svg
from sackson.engine.svg import Content, tag
from sackson.games.veroq.rules import SIDES, Json
from sackson.games.veroq.telling import arithmetic

HEIGHT = 134
LEFT, COLUMN, SHOWN = 10, 105, 4
ROW, FOOT, TEAR = 14, 77, 109
FIGURES = "'Times New Roman', Times, serif"  # whose numerals all stand on the line
SIDE_COLOURS = ("#2d5a8a", "#8a5410")


def drawn(view: View) -> Iterator[Content]:
    columns, shown = view["sheet"], min(SHOWN, view["columns"])
    closed = sum(column["result"] is not None for column in columns)
    current = len(columns) - 1 if view["turn"] is None else closed
    first, width = max(0, current + 1 - shown), COLUMN * SHOWN / shown
    teeth = "l-7 4-7-4" * (COLUMN * SHOWN // 14)
    yield tag("path", d=f"M{LEFT} 0h{COLUMN * SHOWN}v{TEAR}{teeth}z", fill=svg.CARD, stroke=svg.RULE)
    for place, number in enumerate(range(first, first + shown)):
        column = columns[number] if number < len(columns) else {"entries": [], "result": None}
        yield svg.group(
            f"column-{number + 1}",
            place > 0 and tag("path", d=f"M0 0v{TEAR}", stroke=svg.FAINT, stroke_width=0.8),
            _column(column, number + 1, width, number == current),
            label=_in_words(column, number + 1),
            transform=f"translate({LEFT + place * width:g} 0)",
        )
    lost = f"“(cont. on 9/9)”: that page is missing. Ending at column {view['columns']} is a guess."
    yield svg.group("missing", svg.note(220, TEAR + 14, lost, 11.5))


def _column(column: Json, number: int, width: float, current: bool) -> Iterator[Content]:
    middle, result = width / 2, column["result"]
    yield svg.rect((0.5, 0.5, width - 1, 17), "#f7e19a" if current else "#efe6cf")
    yield tag("path", d=f"M{middle:g} 18V{FOOT}M0 {FOOT}h{width:g}", stroke=svg.RULE)
    yield _figures(middle, 9, number, 11, svg.FAINT)
    for side, name in enumerate(SIDES):
        x = width * (1 + 2 * side) / 4
        yield svg.text(x, 9, name, 13, SIDE_COLOURS[side], font_weight="bold")
        products = [_product(entry) for entry in column["entries"] if entry["side"] == side]
        pitch = min(ROW, 4 * ROW / max(len(products), 1))
        for row, product in enumerate(products):
            size = min(pitch, 13 if len(product) < 8 else 10.5)
            yield _figures(x, 19.5 + (row + 0.5) * pitch, product, size, SIDE_COLOURS[side])
    if result is None:
        yield current and svg.note(middle, FOOT + 16, "open", 12)
    elif result["side"] is None:
        yield _figures(middle, FOOT + 9, f"tied at {result['totals'][0]}", 13, svg.INK)
        yield _figures(middle, FOOT + 23, "no score", 13, svg.FAINT)
    else:
        yield _figures(middle, FOOT + 9, arithmetic(result), 13, svg.INK)
        score = f"= {result['score']} to {SIDES[result['side']]}"
        yield _figures(middle, FOOT + 23, score, 14, SIDE_COLOURS[result["side"]], font_weight="bold")


def _figures(x: float, y: float, words: Content, size: float, fill: str, **attributes: str) -> Content:
    return svg.text(x, y, words, size, fill, "middle", font_family=FIGURES, **attributes)


def _product(entry: Json) -> str:
    return f"{entry['run']}×{entry['tricks']}={entry['run'] * entry['tricks']}"


def _in_words(column: Json, number: int) -> str:
    games = ", ".join(f"{SIDES[entry['side']]} {_product(entry)}" for entry in column["entries"]) or "empty"
    result = column["result"]
    if result is None:
        return f"Column {number}: {games}."
    if result["side"] is None:
        return f"Column {number}: {games}. Tied."
    return f"Column {number}: {games}. {SIDES[result['side']]} scores {arithmetic(result)} = {result['score']}."
