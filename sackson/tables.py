"""A table for people, as text or HTML, and rows of data as CSV."""

import csv
import io
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sackson.markup import Markup, tag

__all__: list[str] = []

FOR_EXCEL = "\ufeff"  # without it, Excel garbles text that is not ASCII
_WIDTH = 100


class Table(NamedTuple):
    """`method` says how the figures were made. The first `labels` columns hold words, and the rest figures."""

    title: str
    method: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    labels: int = 1

    def text(self) -> str:
        grid = [self.columns, *self.rows]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in grid]
        lines.insert(1, "  ".join("-" * width for width in widths))
        head, foot = ([textwrap.fill(p, _WIDTH) for p in part] for part in ((self.title, self.method), self.notes))
        return "\n".join([*head, "", *lines, *([""] if foot else []), *foot])

    def html(self) -> Markup:
        def cells(name: str, row: Sequence[str]) -> Markup:
            styles = [
                "text-align: left" + "; white-space: nowrap" * (name == "td" and n >= self.labels)
                for n in range(len(row))
            ]
            return tag("tr", (tag(name, cell, style=style) for cell, style in zip(row, styles, strict=True)))

        body = tag("tbody", (cells("td", row) for row in self.rows))
        table = tag("table", tag("thead", cells("th", self.columns)), body, style="margin-left: 0; table-layout: auto")
        notes = (tag("p", tag("small", note), style="margin: 0") for note in self.notes)
        return tag("div", tag("p", tag("b", self.title), Markup("<br>"), self.method), table, notes)


def csv_text(rows: Sequence[Mapping[str, Any]]) -> str:
    """CSV in which no text can be taken for a formula by a spreadsheet."""
    file = io.StringIO()
    columns = list(dict.fromkeys(column for row in rows for column in row))
    writer = csv.writer(file)
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row.get(column)) for column in columns] for row in rows)
    return file.getvalue()


def _inert(value: Any) -> Any:
    is_formula = isinstance(value, str) and (value.lstrip().startswith(tuple("=+-@")) or value.startswith(("\t", "\r")))
    return f"'{value}" if is_formula else value
