"""What a class or a table was made with: its edition, and its game's pages, questions and readings."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from sackson.editions import Edition, default
from sackson.engine import Game


class Leaf(NamedTuple):
    heading: str
    text: str


class Asked(NamedTuple):
    """`spans` has the page, start and end of the words that it is about. `readings` has their sentences, by name."""

    wording: str
    spans: list[tuple[int, int, int]]
    readings: dict[str, str]


class Basis(NamedTuple):
    """`edition` is a title. The `folder` of the default edition is None. `terms` are the names of its other rules."""

    edition: str
    folder: str | None
    name: str
    title: str
    pages: tuple[Leaf, ...] = ()
    questions: dict[str, Asked] = {}
    terms: tuple[str, ...] = ()

    @classmethod
    def of(cls, game: Game, edition: Edition) -> "Basis":
        """A game that an edition only includes belongs to the one that it comes from."""
        home = edition.included if edition.included and game.name not in edition.own_games else edition
        questions = {
            name: Asked(
                question.wording,
                [(game.pages.index(quote.page), quote.start, quote.end) for quote in question.quotes],
                {reading.name: reading.sentence for reading in question.readings.values()},
            )
            for name, question in game.questions.items()
        }
        pages = tuple(Leaf(page.heading, page.text) for page in game.pages)
        folder = None if home.is_default else str(home.folder)
        return cls(home.title, folder, game.name, game.title, pages, questions, (*game.numbers, *game.clauses))

    @classmethod
    def of_format_1(cls, name: str) -> "Basis":
        """That format knew only the default edition."""
        ours = default()
        return cls.of(ours.game(name), ours) if name in ours.game_names() else cls(ours.title, None, name, name)

    def dumps(self) -> str:
        pages, questions = [page._asdict() for page in self.pages], {n: q._asdict() for n, q in self.questions.items()}
        return json.dumps(self._asdict() | {"pages": pages, "questions": questions})

    @classmethod
    def loads(cls, text: str) -> "Basis":
        data = json.loads(text)
        pages = tuple(Leaf(**page) for page in data["pages"])
        questions = {n: Asked(**q | {"spans": [*map(tuple, q["spans"])]}) for n, q in data["questions"].items()}
        return cls(**data | {"pages": pages, "questions": questions, "terms": tuple(data["terms"])})

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(page.text for page in self.pages)

    def is_from(self, edition: Edition) -> bool:
        """Whether that has the folder or the title of its own."""
        if self.folder is None:
            return edition.layers[-1].is_default
        return self.folder == str(edition.folder) or self.edition == edition.title

    def is_a_version_of(self, old: "Basis") -> bool:
        """An edition has no lasting name, so two of four signs must agree: its folder and title, and `likeness`."""
        if self.folder is None or old.folder is None:  # no other edition can take the name of one of its games
            return self.folder == old.folder
        return (self.folder == old.folder) + (self.edition == old.edition) + self.likeness(old) >= 2

    def likeness(self, old: "Basis") -> int:
        """One if it keeps at least half of the pages' wording, and one if it keeps half of the questions."""
        asked = [[question.wording for question in each.questions.values()] for each in (old, self)]
        rules = _keeps_half(*asked) if old.questions else _keeps_half(old.terms, self.terms)
        return _keeps_half(_pairs(old.texts), _pairs(self.texts)) + rules

    def changes_from(self, old: "Basis") -> Iterator[str]:
        if self.texts != old.texts:
            yield "The words of the page have changed."
        for name, was in old.questions.items():
            if (now := self.questions.get(name)) is None:
                yield f"A question is gone: {was.wording}"
                continue
            if now.wording != was.wording:
                yield f"The question “{was.wording}” now reads: {now.wording}"
            for reading, sentence in was.readings.items():
                if reading not in now.readings:
                    yield f"A reading of “{now.wording}” is gone: {sentence}"
                elif now.readings[reading] != sentence:
                    yield f"The reading “{sentence}” now reads: {now.readings[reading]} Its votes still count."
            new = (sentence for reading, sentence in now.readings.items() if reading not in was.readings)
            yield from (f"“{now.wording}” has a new reading: {sentence}" for sentence in new)
        yield from (
            f"There is a new question: {q.wording}" for n, q in self.questions.items() if n not in old.questions
        )

    def questions_on(self, page: int, start: int, end: int) -> list[str]:
        """The names of those that are about any of these words."""
        return [
            name
            for name, question in self.questions.items()
            if any(on == page and first < end and start < last for on, first, last in question.spans)
        ]


def _pairs(texts: Iterable[str]) -> Iterable[tuple[str, str]]:
    return pairwise(re.findall(r"\w+", " ".join(texts).casefold()))


def _keeps_half(old: Iterable[object], new: Iterable[object]) -> bool:
    was, now = set(old), set(new)
    return 2 * len(was & now) >= len(was) if was else not now
