"""Revision comparisons saved as text. Each is an excerpt: we keep the newer revision, and mark the gaps."""

import re
from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

from sackson.diary import wikitext
from sackson.diary.pages import Page
from sackson.diary.readers import chrome
from sackson.diary.wikitext import Gap

_HUNK = re.compile(r"[|\s]*+Line \d{1,6}:[|\s]*+Line (\d{1,6}):[|\s]*+$")


class Hunk(NamedTuple):
    """Neighbouring lines of the newer revision, and the number of the first."""

    number: int
    lines: list[str]


def read(lines: list[str]) -> Page | None:
    openings = [(index, int(found[1])) for index, line in enumerate(lines) if (found := _HUNK.match(line))]
    if not openings:
        return None
    head = lines[: openings[0][0]]
    newer = _from_table if "|" in lines[openings[0][0]] else _from_run_together
    ends = [index for index, _ in openings[1:]] + [len(lines)]
    hunks = [
        Hunk(number, newer([line.strip() for line in lines[start + 1 : end]]))
        for (start, number), end in zip(openings, ends, strict=True)
    ]
    return excerpt(hunks, chrome.title(head), chrome.revisers(head))


def excerpt(hunks: list[Hunk], title: str | None, transcribers: tuple[str, ...]) -> Page:
    parts: list[str | Gap] = []
    expected = 1
    for number, lines in hunks:
        if number > expected:
            which = f"line {expected}" if number == expected + 1 else f"lines {expected} to {number - 1}"
            parts.append(Gap(f"This copy omits {which} of the transcription."))
        parts.append("\n".join(lines))
        expected = number + len(lines)
    return Page.from_wikitext(parts, title, excerpt=True, transcribers=transcribers)


def _from_table(rows: list[str]) -> list[str]:
    """The right-hand cell of `old | new | ||`, and the only cell of `new | |||`."""
    newer = []
    for row in rows:
        if not row.endswith("|"):
            continue
        cells = row.rstrip("| ").removeprefix("| ")
        bars = [found.start() for found in re.finditer(r" \| ", cells)]
        if bars and not row.endswith("|||"):
            cells = cells[min(bars, key=lambda bar: abs(2 * bar - len(cells))) + 3 :]  # the text can hold bars too
        newer.append(cells.strip())
    return newer


def _from_run_together(rows: list[str]) -> list[str]:
    """An unchanged line comes twice, a changed line as old then new, and an added line once."""
    rows = [row for row in rows if row.lower() not in chrome.FOOTER and row not in ("+", "−")]
    pool = Counter(gram for row in rows for gram in _grams(row))
    newer = []
    index = 0
    while index < len(rows):
        line, following = rows[index], rows[index + 1 : index + 2]
        if following and (line == following[0] or _is_older(line, following[0], pool)):
            pool.subtract(_grams(line))
            index += 1
        newer.append(rows[index])
        index += 1
    return newer


def _is_older(line: str, following: str, pool: Counter[str]) -> bool:
    """Whether the newer revision says this line again: in the next line, or broken over several."""
    old, new = _letters(line), _letters(following)
    if not old or not new:
        return False
    if SequenceMatcher(None, old[:200], new[:200], autojunk=False).ratio() >= 0.8:
        return True
    if wikitext.ends_in_break(line) or not wikitext.ends_in_break(following):
        return False
    grams = _grams(line)
    return 2 * sum(pool[gram] > 1 for gram in grams) > len(grams)


def _letters(line: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub(r"</?\w{1,6} ?/?>", "", line.lower())))


def _grams(line: str) -> set[str]:
    letters = _letters(line)
    return {letters[start : start + 6] for start in range(len(letters) - 5)}
