"""Students' downloaded answers, read as any release wrote them or a spreadsheet saved them again, and joined."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sackson.engine.errors import brief
from sackson.engine.telling import count, series
from sackson.files import read_text
from sackson.tables import FOR_EXCEL, csv_text

_NEEDED = ("lesson", "exercise", "name", "answer", "tries", "result")
_COLUMNS = ("student", *_NEEDED, "wrong_answers")
_RESULTS = ("open", "working", "failed", "wrong", "right", "told", "noted", "set aside", "not begun")
_ADVICE = dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "save it as CSV") | {".zip": "unpack it"}
_COPY = re.compile(r"( ?\(\d+\)|( -)? copy( \d+)?)+$", re.IGNORECASE)  # what a browser or a desktop adds to a name

Row = dict[str, str]


@dataclass
class Joined:
    """`files` are those whose rows are here. The other lists have a line for each file, which names it."""

    rows: list[Row] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def csv(self) -> str:
        return FOR_EXCEL + csv_text(self.rows)

    def report(self) -> list[str]:
        students = count(len({row["student"].casefold() for row in self.rows}), "student")
        kinds = {"repeated": self.repeated, "damaged": self.damaged, "not a download": self.others}
        counts = series(f"{len(lines)} {kind}" for kind, lines in kinds.items() if lines) or "none"
        return [
            f"Joined {count(len(self.files), 'file')}, of {students}. Left out: {counts}.",
            *(f"Left out, {kind}: {line}" for kind, lines in kinds.items() for line in lines),
            *(f"Joined, but check: {line}" for line in self.doubts),
        ]


class _NotADownload(ValueError):
    pass


def join(folder: Path) -> Joined:
    """All the files in a folder and those within it, but for hidden ones. A file with no name in it goes by its own."""
    if not folder.is_dir():
        raise ValueError(f"{folder}: it is not a folder. Give the one that holds the students’ downloads.")
    joined = Joined()
    sheets: dict[tuple[str, str], list[tuple[str, list[Row]]]] = {}  # by lesson and student, each with its file
    for file in _files(folder):
        name = file.relative_to(folder).as_posix()
        try:
            rows = _read(file)
        except _NotADownload as error:
            joined.others.append(f"{name}: {error}.")
        except (OSError, ValueError) as error:
            joined.damaged.append(f"{name}: {error.strerror if isinstance(error, OSError) else error}.")
        else:
            _add(joined, sheets, file, name, rows)
    asked: dict[str, dict[str, None]] = {}
    for (lesson, _), versions in sheets.items():
        asked.setdefault(lesson, {}).update(dict.fromkeys(each for _, rows in versions for each in _exercises(rows)))
    for (lesson, _), versions in sorted(sheets.items(), key=lambda item: (int(item[0][0]), item[0][1])):
        for name, rows in versions:
            joined.rows += [row | {"file": name} for row in rows]
            if (own := _exercises(rows)) and (lacking := [each for each in asked[lesson] if each not in own]):
                joined.doubts.append(f"{name}: it lacks {series(lacking)}, which others of lesson {lesson} have.")
    return joined


def is_a_join(file: Path) -> bool:
    """Whether `Joined.csv` wrote it, so that it can be written over."""
    try:
        return "file" in _heading(read_text(file).splitlines())[2]
    except ValueError:
        return False


def _files(folder: Path) -> list[Path]:
    """An original comes before its copies."""
    found = (path for path in folder.rglob("*") if not path.is_dir())
    shown = (path for path in found if not any(part.startswith(".") for part in path.relative_to(folder).parts))
    return sorted(shown, key=lambda path: (path.parent, path.stem, path.suffix))


def _add(
    joined: Joined, sheets: dict[tuple[str, str], list[tuple[str, list[Row]]]], file: Path, name: str, rows: list[Row]
) -> None:
    stem, parts = name.removesuffix(file.suffix), dict[tuple[str, str], list[Row]]()
    for row in rows:  # a class's export has many students
        whose = row["student"] or _COPY.sub("", stem)
        parts.setdefault((row["lesson"], whose.casefold()), []).append(row | {"student": row["student"] or stem})
    twins = {
        key: next((other for other, known in sheets.get(key, ()) if _said(known) == _said(part)), None)
        for key, part in parts.items()
    }
    if all(twins.values()):
        joined.repeated.append(f"{name}: the same answers as {series(dict.fromkeys(filter(None, twins.values())))}.")
        return
    joined.files.append(file)
    if is_nameless := not all(row["student"] for row in rows):
        joined.doubts.append(f"{name}: it has no student’s name, so it goes by the file’s.")
    for key, part in parts.items():
        whose = f"lesson {key[0]} of {part[0]['student']}"
        if twins[key]:
            joined.doubts.append(f"{name}: {whose} is the same as in {twins[key]}, and is joined once.")
            continue
        if key in sheets and not is_nameless:
            joined.doubts.append(f"{name}: {whose} is also in {sheets[key][0][0]}, with other answers. Both are kept.")
        sheets.setdefault(key, []).append((name, part))


def _said(rows: list[Row]) -> list[tuple[str, ...]]:
    """A spreadsheet may sort the rows, and drop the mark that keeps an answer from being a formula."""
    return sorted((row["name"], row["answer"].removeprefix("'"), row["tries"], row["result"]) for row in rows)


def _exercises(rows: list[Row]) -> list[str]:
    return [row["name"] for row in rows if row["exercise"] not in ("", "extra")]


def _read(file: Path) -> list[Row]:
    if advice := _ADVICE.get(file.suffix.lower()):
        raise _NotADownload(f"{advice} first")
    try:
        rows = list(_rows(read_text(file)))
    except ValueError as error:
        raise error if file.suffix.lower() == ".csv" else _NotADownload(error) from None
    if not rows:
        raise ValueError("it has no row below its heading")
    return rows


def _rows(text: str) -> Iterator[Row]:
    lines = io.StringIO(text).readlines()
    start, delimiter, columns = _heading(lines)
    if "file" in columns:
        raise _NotADownload("it is the result of an earlier join")
    if twice := [column for column in _COLUMNS if columns.count(column) > 1]:
        raise ValueError(f"it has two columns called {twice[0]}")
    reader = csv.reader(lines[start:], delimiter=delimiter, strict=True, skipinitialspace=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and _as_heading(cells) != columns:
                yield _row(columns, [cell.strip() for cell in cells])
    except (csv.Error, ValueError) as error:
        cause = f"it is cut short, or a quotation mark is astray ({error})" if isinstance(error, csv.Error) else error
        raise ValueError(f"line {start + reader.line_num}: {cause}") from None


def _heading(lines: list[str]) -> tuple[int, str, list[str]]:
    """How many lines there are up to the rows, what parts the cells, and the columns."""
    for number, line in enumerate(lines[:20], 1):
        for delimiter in ",;\t|":
            columns = _as_heading(next(csv.reader([line[:2000]], delimiter=delimiter, skipinitialspace=True)))
            if set(_NEEDED) <= set(columns):
                return number, delimiter, columns
    if not "".join(lines).strip():
        raise ValueError("it is empty")
    raise _NotADownload(f"it has no heading with {series(_NEEDED)}")


def _as_heading(cells: list[str]) -> list[str]:
    return ["_".join(cell.strip(FOR_EXCEL).lower().split()) for cell in cells]


def _row(columns: list[str], cells: list[str]) -> Row:
    given = dict(zip(columns, cells, strict=False))
    if any(cells[len(columns) :]):
        raise ValueError("it has more cells than there are columns")
    if lacking := [column for column in _NEEDED if column not in given]:
        raise ValueError(f"it is cut short, with no {lacking[0]}")
    row = {column: given.get(column, "") for column in _COLUMNS}
    row["result"], row["student"] = row["result"].lower(), " ".join(row["student"].split())
    if row["result"] not in _RESULTS:
        raise ValueError(f"{brief(row['result'])} is not a result")
    for column in ("lesson", "tries") if row["tries"] else ("lesson",):
        if not (number := re.fullmatch(r"0*(\d{1,6})([.,]0+)?", row[column], re.ASCII)):
            raise ValueError(f"the column {column} has {brief(row[column])}, which is not a whole number")
        row[column] = number[1]
    return row
