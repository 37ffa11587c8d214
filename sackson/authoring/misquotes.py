"""Finding every quotation that has lost its place, the words nearest to it, and what rests on it."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from sackson.diary import Page, Quote, pages
from sackson.editions import blame
from sackson.editions.recognising import games_among
from sackson.engine import Question
from sackson.engine.errors import Place


class Misquote(NamedTuple):
    """A quotation that was not found, and the stand-in that lets the rest of the file load."""

    place: Place
    cause: str
    stand_in: Quote


def is_a_misquote(error: BaseException) -> bool:
    frames = traceback.extract_tb(error.__traceback__)
    return isinstance(error, ValueError) and frames[-1].name == pages.find_quote.__name__


@contextmanager
def noting_misquotes() -> Iterator[list[Misquote]]:
    """While this lasts, a quotation that a game cannot find is noted instead of raised."""
    found: list[Misquote] = []
    strictly = pages.find_quote

    def leniently(among: Sequence[Page], words: str) -> Quote:
        try:
            return strictly(among, words)
        except ValueError as error:
            callers = [frame for frame in reversed(traceback.extract_stack()[:-1]) if frame.name != "quote"]
            if not among or not blame.is_an_authors(callers[0].filename):
                raise
            cause = f"{error} {pages.advice(str(error), among, words)}".strip()
            found.append(Misquote(Place(callers[0].filename, callers[0].lineno or 1), cause, Quote(among[0], 0, 1)))
            return found[-1].stand_in

    pages.find_quote = leniently  # type: ignore[assignment]
    try:
        yield found
    finally:
        pages.find_quote = strictly


def quoted_by(quote: Quote, namespace: Mapping[str, Any]) -> str:
    """The questions, readings, numbers and claims that rest on this very quotation."""
    games = games_among(namespace.values())
    questions = [thing for thing in namespace.values() if isinstance(thing, Question)]
    users = []
    for question in [*questions, *(question for game in games for question in game.questions.values())]:
        if any(own is quote for own in question.quotes):
            users.append(f"question {question.name}")
        else:
            readings = question.readings.values()
            users += [f"question {question.name}, reading {r.name}" for r in readings if r.quote is quote]
    for game in games:
        users += [f"number {name}" for name, number in game.numbers.items() if number.quote is quote]
        users += [f"claim {name}" for name, claim in game.claims.items() if claim.quote is quote]
        users += [f"the passage of {game.name}"] * (game.passage is quote)
    return blame.joined(dict.fromkeys(users))
