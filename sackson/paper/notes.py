"""The apparatus of a rule sheet: each choice as it is marked in the rules, and the note that explains it."""

import ast
import inspect
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from sackson.diary import Quote
from sackson.engine import Clause, Code, Game, Question, Reading
from sackson.engine.errors import unknown
from sackson.engine.game import changeable
from sackson.engine.paper import Amount, Choice, Ours
from sackson.engine.source import shown_source
from sackson.markup import Content, tag

OWN = "your own"


class Marked(NamedTuple):
    """Words of the rules, with the number of their note and what the margin says of them."""

    words: str
    note: int
    evidence: str
    changed: bool = False


class Notes:
    """The notes of one sheet, numbered in the order in which the rules call for them."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._notes: dict[str | Ours, Content] = {}

    def mark(self, sentence: Choice | Amount | Ours) -> Marked:
        if isinstance(sentence, Choice):
            return self._choice(sentence)
        if isinstance(sentence, Amount):
            return self._amount(sentence)
        body = [tag("h3", sentence.words), tag("p", label(sentence.evidence), " ", sentence.why)]
        return Marked(sentence.words, self._numbered(sentence, body), sentence.evidence)

    def unmentioned(self) -> list[Choice | Amount]:
        """Whatever is in force that the rules have not yet spoken of."""
        game = self._game
        numbers = [Amount(n.name, f"{n.wording}: {game.rules[n.name]}.", None) for n in game.numbers.values()]
        return [
            *(amount for amount in numbers if amount.number not in self._notes),
            *(Choice(name, {}) for name in (*game.questions, *game.rulings.rewritten) if name not in self._notes),
        ]

    def written(self) -> Content:
        return [
            tag("div", tag("b", place, class_="call"), body, class_="note", id=f"note-{place}")
            for place, body in enumerate(self._notes.values(), 1)
        ]

    def _numbered(self, key: str | Ours, body: Content) -> int:
        self._notes.setdefault(key, body)
        return list(self._notes).index(key) + 1

    def _choice(self, choice: Choice) -> Marked:
        game = self._game
        if choice.question in game.rulings.rewritten:
            return self._rewritten(game.clauses[choice.question])
        if choice.question not in game.questions:
            raise unknown(f"a question of {game.name}", choice.question, game.questions)
        question, in_force = game.questions[choice.question], game.rules[choice.question]
        for name in choice.words.keys() - question.readings.keys():
            raise unknown(f"a reading of {question.name}", name, question.readings)
        note = self._numbered(question.name, _question(game, question, in_force))
        if callable(in_force):
            is_copied = any(docstring(in_force) == docstring(each.function) for each in question.readings.values())
            return Marked(f"{question.wording} {_own_rule(None if is_copied else in_force)}", note, OWN)
        reading = question.readings[in_force]
        words = choice.words.get(in_force) or f"{question.wording} {reading.sentence}"
        return Marked(words, note, reading.evidence, question.name in game.changes)

    def _rewritten(self, clause: Clause) -> Marked:
        """Words that came along with the copied code are not taken for the reader's."""
        body = [tag("h3", clause.wording, " ", tag("code", clause.name)), tag("p", "You have rewritten this clause.")]
        written = self._game.with_defaults().clauses[clause.name].function
        said = _own_rule(None if docstring(clause.function) == docstring(written) else clause.function)
        return Marked(f"In place of “{clause.wording.rstrip('.')}”: {said}", self._numbered(clause.name, body), OWN)

    def _amount(self, amount: Amount) -> Marked:
        game = self._game
        if amount.number not in game.numbers:
            raise unknown(f"a number of {game.name}", amount.number, game.numbers)
        number, changed = game.numbers[amount.number], amount.number in game.changes
        default = number.default
        if isinstance(default, str):
            default = f"as many as the {game.numbers[default].wording.lower()}"
        body = [
            tag("h3", f"{number.wording}: {game.rules[number.name]} ", tag("code", number.name)),
            tag(
                "p",
                _words([number.quote], silent=bool(game.pages)),
                f" From {number.low} to {number.high:,}; by default {default}. ",
                amount.evidence and label(amount.evidence),
            ),
        ]
        evidence = "" if changed else amount.evidence or "number"
        return Marked(amount.words, self._numbered(number.name, body), evidence, changed)


def label(evidence: str) -> Content:
    return tag("span", evidence, class_=f"evidence {evidence.replace(' ', '-')}")


def _own_rule(function: Callable[..., Any] | None) -> str:
    summary = " ".join(docstring(function).partition("\n\n")[0].split()) if function else ""
    return f"Your own rule: {summary}" if summary else "Your own function decides: see the code at the end."


def docstring(function: Callable[..., Any]) -> str:
    """What a reader wrote about his function. Code is read, and not run."""
    if not isinstance(function, Code):
        return inspect.cleandoc(function.__doc__ or "") if inspect.isroutine(function) else ""
    defined = {node.name: node for node in ast.parse(function.source).body if isinstance(node, ast.FunctionDef)}
    return ast.get_docstring(defined[function.__name__]) or "" if function.__name__ in defined else ""


def own_code(game: Game) -> Content:
    """Each of the reader's functions, with what it is given and what it returns."""
    return [
        tag(
            "div",
            tag("h3", changeable(game, name).wording, " ", tag("code", name)),
            _terms(game.questions[name]) if name in game.questions else None,
            tag("pre", shown_source(function).rstrip()),
            class_="own",
        )
        for name, function in game.own_readings.items()
    ]


def _terms(question: Question) -> Content:
    given = [[tag("code", argument), f": {doc}. "] for argument, doc in question.arguments.items()]
    return tag("p", given, f"It returns {question.answer.meaning}")


def _question(game: Game, question: Question, in_force: Any) -> Content:
    silent = bool(game.pages) and not any(reading.quote for reading in question.readings.values())
    own = callable(in_force) and tag("li", "Your own function. ", _IN_FORCE, class_="in-force")
    return [
        tag("h3", question.wording, " ", tag("code", question.name)),
        tag(
            "p",
            _words(question.quotes, silent=silent),
            question.note and f" {question.note}",
            question.proof and f" {question.proof}",
        ),
        tag(
            "ul", own, (_reading(question, reading, reading.name == in_force) for reading in question.readings.values())
        ),
    ]


_IN_FORCE = tag("span", "In force.", class_="unseen")


def _reading(question: Question, reading: Reading, in_force: bool) -> Content:
    quote = reading.quote
    other_words = [tag("q", str(quote)), " "] if quote and quote not in question.quotes else None
    return tag(
        "li",
        f"{reading.sentence} ",
        other_words,
        label(reading.evidence),
        " ",
        tag("code", reading.name),
        in_force and [" ", _IN_FORCE],
        class_="in-force" if in_force else None,
    )


def _words(quotes: Iterable[Quote | None], *, silent: bool) -> Content:
    found = [[" ", tag("q", str(quote))] for quote in quotes if quote]
    return ["The page:", found, tag("span", class_="break")] if found else "The page is silent." * silent
