"""What changed between two versions of a page, word by word."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from sackson.diary import Page, display
from sackson.diary.wikitext import STYLES
from sackson.markup import Markup, tag

MAX_WORDS = 5000  # that are compared, between the first change and the last

_TAGS = {"underline": "u", "struck": "s", "italic": "i", "bold": "b", "removed": "del", "added": "ins"}

_Word = tuple[str, tuple[str, ...]]


class Change(NamedTuple):
    """Words that are the `same` in both versions, `removed` or `added`, and how they are marked."""

    kind: str
    text: str
    styles: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Differences:
    """A word whose underlining or striking changed counts as changed. Line breaks do not count."""

    changes: tuple[Change, ...]

    def count(self, kind: str) -> int:
        return sum(len(change.text.split()) for change in self.changes if change.kind == kind)

    @property
    def summary(self) -> str:
        return f"Words removed: {self.count('removed'):,}. Words added: {self.count('added'):,}."

    def __repr__(self) -> str:
        shapes = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
        return self.summary + "\n" + " ".join(shapes[change.kind].format(change.text) for change in self.changes)

    def _repr_html_(self) -> Markup:
        colours = {"removed": "background: #d9534f33", "added": "background: #2e9e6a33; text-decoration: none"}
        shown = []
        for kind, text, styles in self.changes:
            for style in styles:
                text = tag(_TAGS[style], text)
            shown.append([tag(_TAGS[kind], text, style=colours[kind]) if kind in colours else text, " "])
        return display.quoted_html(tag("p", tag("b", self.summary)), tag("p", shown))


def between(older: Page, newer: Page) -> Differences:
    old, new = _words(older), _words(newer)
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    left, right = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(left), len(right)) > MAX_WORDS:
        raise ValueError(f"These versions differ over more than {MAX_WORDS:,} words, which is too many to compare.")
    told = [("same", word) for word in old[:head]]
    for action, *edges in SequenceMatcher(None, left, right, autojunk=len(right) > 1000).get_opcodes():
        told += [("same" if action == "equal" else "removed", word) for word in left[edges[0] : edges[1]]]
        told += [("added", word) for word in right[edges[2] : edges[3]] if action != "equal"]
    told += [("same", word) for word in old[len(old) - tail :]]
    groups = groupby(told, lambda item: (item[0], item[1][1]))
    return Differences(
        tuple(Change(kind, " ".join(word for _, (word, _) in group), styles) for (kind, styles), group in groups)
    )


def _alike(one: list[_Word], other: list[_Word]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (left, right) in pairs if left != right), min(len(one), len(other)))


def _words(page: Page) -> list[_Word]:
    covered = {style: bytearray(len(page.verbatim)) for style in STYLES}
    for kind, start, end, _ in page.marks:
        if kind in covered:
            covered[kind][start:end] = b"\1" * (end - start)
    return [
        (re.sub(r"-\s+", "", word[0]), tuple(style for style in STYLES if covered[style].find(1, *word.span()) >= 0))
        for word in re.finditer(r"(?:\S|(?<=\w-)\s++(?=[a-z]))+", page.verbatim)
    ]
