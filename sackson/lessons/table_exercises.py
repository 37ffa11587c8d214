"""Exercises done on the page or at the board: marking phrases, and playing until something happens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sackson.classroom.words import MAX_PHRASE, Words, words_of
from sackson.diary import Quote
from sackson.diary.display import credit
from sackson.editions import default
from sackson.engine import Match, links
from sackson.engine.errors import brief
from sackson.engine.telling import count
from sackson.lessons.exercises import Exercise, Json, Results, Verdict

MAX_MARKS = 100


@dataclass(frozen=True, eq=False, kw_only=True)
class Marks(Exercise):
    """Phrases of a passage that the student doubts. Each is stored as the numbers of its first and last word."""

    passage: Quote
    example: Sequence[Quote]

    kind = "marks"
    once = True

    @property
    def words(self) -> Words:
        return words_of((self.passage.page,))

    def form(self) -> Json:
        page, shown = self.passage.page, self.words.within(0, self.passage.start, self.passage.end)
        words = [word for block in self.words.drawn[0]["blocks"] for word in block.get("words", ())]  # type: ignore[attr-defined]
        block = {"first": shown.start, "words": words[shown.start : shown.stop]}
        pages = [{"heading": page.heading, "credit": credit(page), "blocks": [block]}]
        return {"pages": pages, "max_phrase": MAX_PHRASE, "action": "Commit to my marks"}

    def numbered(self, start: int, end: int) -> list[int]:
        """A span of the page's text, as an answer holds it."""
        touched = self.words.within(0, start, end)
        return [touched.start, touched.stop - 1]

    def read(self, answer: Any) -> list[list[int]]:
        if not isinstance(answer, list | tuple) or not 1 <= len(answer) <= MAX_MARKS:
            raise ValueError(f"Mark at least one phrase, and at most {MAX_MARKS}.")
        phrases = set()
        for phrase in answer:
            if isinstance(phrase, str):
                quote = self.passage.page.quote(phrase)
                phrase = self.numbered(quote.start, quote.end)
            if not isinstance(phrase, list | tuple) or len(phrase) != 2:
                raise ValueError(f"{brief(phrase)} is not a phrase of the page.")
            phrases.add(self.words.span(*phrase)[1:3])
        return [self.numbered(*span) for span in sorted(phrases)]

    def quotes(self, answer: list[list[int]]) -> list[Quote]:
        return [Quote(self.passage.page, *self.words.span(*phrase)[1:3]) for phrase in answer]

    def judge(self, answer: list[list[int]], results: Results) -> Verdict:
        return Verdict(None, f"You marked {count(len(answer), 'phrase')}: {self.written(answer)}")

    def model(self, results: Results) -> list[list[int]]:
        return [self.numbered(quote.start, quote.end) for quote in self.example]

    def written(self, answer: list[list[int]]) -> str:
        return " ".join(map(repr, self.quotes(answer)))


@dataclass(frozen=True, eq=False, kw_only=True)
class Play(Exercise):
    """Something to bring about on the board of this name. The answer is its match, stored as a link's token."""

    board: str
    game: str
    test: Callable[[Match], Verdict]
    solution: Callable[[], Match]
    failures: Callable[[], Sequence[Match]]

    kind = "play"
    tells = True

    def form(self) -> Json:
        return {"action": "Check my board"}

    def read(self, answer: Any) -> str:
        match = self._match(answer) if isinstance(answer, str) else answer
        if not isinstance(match, Match) or match.game.name != self.game:
            raise ValueError(f"Give a match of {self.game}, not {brief(answer)}.")
        if match.game.own_readings:
            raise ValueError("Switch back from your own reading for this exercise.")
        if not match.moves:
            raise ValueError("Make some moves on the board first.")
        return links.token(match, len(match.moves))

    def judge(self, answer: str, results: Results) -> Verdict:
        return self.test(self._match(answer))

    def model(self, results: Results) -> Match:
        return self.solution()

    def slips(self, results: Results) -> Sequence[Match]:
        return self.failures()

    def written(self, answer: str) -> str:
        return " ".join(self._match(answer).moves)

    def _match(self, token: str) -> Match:
        return links.read(token, default().game)[0]
