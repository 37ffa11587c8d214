"""The views that show a whole page, saved as text: item, page, notes and revision, and bare wikitext."""

from itertools import accumulate, takewhile

from sackson.diary import dates, wikitext
from sackson.diary.pages import Page
from sackson.diary.readers import chrome

_OPENS_A_COPY = frozenset({"transcription", "wikitext"})
_ENDS_A_COPY = _OPENS_A_COPY | chrome.FOOTER | {"metadata"}


def read(lines: list[str]) -> Page | None:
    labels = [line.strip().lower() for line in lines]
    starts = [index for index, label in enumerate(labels) if label in _OPENS_A_COPY][:3]
    head = lines[: starts[0]] if starts else lines[:6]
    title = chrome.title(head)
    copies = [_copy(lines[start + 1 :]) for start in starts] or [_unlabelled(lines, title)]
    if not any(copies):
        return None
    return Page.from_wikitext([_best([copy for copy in copies if copy])], title, transcribers=chrome.revisers(head))


def _copy(lines: list[str]) -> str:
    """One copy of the text: from after its label and language tag to the next label."""
    body = [line.strip() for line in takewhile(lambda line: line.strip().lower() not in _ENDS_A_COPY, lines)]
    start = next((index for index, line in enumerate(body) if line not in ("", "-")), len(body))
    body = body[start:]
    if body and body[0].partition(" ")[0] == "English":
        body[0] = body[0].removeprefix("English")
    return "\n".join(_once("\n".join(body).strip().split("\n")))


def _once(lines: list[str]) -> list[str]:
    """An item view can repeat the text with no label between, and without the first line."""
    filled = [index for index, line in enumerate(lines) if line]
    words = [lines[index] for index in filled]
    half = (len(words) + 1) // 2
    repeated = len(words) > 2 and words[len(words) % 2 : half] == words[half:]
    return lines[: filled[half]] if repeated else lines


def _unlabelled(lines: list[str], title: str | None) -> str:
    """A notes view that lacks its label, or text that shows by its header or markup that it is a page."""
    first = next((line.strip() for line in lines if line.strip()), "")
    if title and first.startswith("Notes for"):
        return _copy([line for line in lines if title not in line])
    text = _copy(lines)
    opening = " ".join(wikitext.parse([text[:600]])[0].split())
    return text if dates.from_header(opening) or wikitext.ends_in_break(first) else ""


def _best(copies: list[str]) -> str:
    """The copy with markup, or else the one that keeps the lines, with the paragraphs of the other."""
    for copy in copies:
        if wikitext.has_markup(copy):
            return copy
    lined = max(copies, key=lambda copy: sum(map(bool, copy.split("\n"))))
    if lined.split() != copies[0].split():
        return lined
    ends = set(accumulate(len(paragraph.split()) for paragraph in copies[0].split("\n\n")))
    lines = lined.split("\n")
    counts = accumulate(len(line.split()) for line in lines)
    return "\n".join(line + "\n" * (count in ends) for line, count in zip(lines, counts, strict=True))
