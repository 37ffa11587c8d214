"""The place in the flow: which moves are being asked for, and which clause each leads to.

A menu is made once for a ruleset, and never changes, so that a position can hold it as it would a word.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import floor
from typing import Any

from sackson.engine import IllegalMove
from sackson.engine.errors import brief
from sackson.parts.chance import Roll
from sackson.parts.clauses import Bids, Mark
from sackson.parts.decks import Deck
from sackson.parts.declaring import Mistake, caller, given
from sackson.parts.zones import OnBoard, Part, Value, Zone

OR_ELSE, AT_ONCE, BY_AUCTION = "or else", "at once", "by auction"
PASS = "pass"

Key = tuple[str, ...]
"""The names of clauses, as a view has them: ("take", "stop"), ("add", OR_ELSE, "end") or (AT_ONCE, "vote")."""
Options = Callable[[Any], Sequence[Any]]
Run = Callable[[Any, Any], Any]


class Notation(dict[Any, str]):
    """How each option is written."""

    def __init__(self, write: str | Callable[..., str] | None) -> None:
        self.write = write.format if isinstance(write, str) else write

    def __missing__(self, option: Any) -> str:
        parts = option if isinstance(option, tuple) else (option,)
        move = self[option] = self.write(*parts) if self.write else "-".join(map(str, parts))
        return move


def in_order(options: Any) -> Iterable[Any]:
    """A set is sorted, so that every run agrees."""
    if options is None or isinstance(options, str):
        raise ValueError(f"The options to choose from must be a list, not {brief(options)}.")
    listed: Iterable[Any] = sorted(options) if isinstance(options, set | frozenset) else options
    return listed


_OPTIONS = """
def make(choose):
    def options(table):
        found = {expression}
        if type(found) is {usual}:
            return {answer}
        if type(found) is not list and type(found) is not tuple:
            found = [*found] if type(found) is dict else [*in_order(found)]
        if {repeats} and len(found) > 1:
            found = [*dict.fromkeys(found)]
        return {answer}

    return options
"""


@cache
def _written_out(expression: str, repeats: bool, answer: str = "found") -> Callable[[Any], Options]:
    """For each way of choosing, as a call that is saved here is saved on every move."""
    made: dict[str, Any] = {"in_order": in_order}
    usual = "tuple" if repeats else "list"  # a tuple is taken to have no option twice
    exec(_OPTIONS.format(expression=expression, usual=usual, repeats=repeats, answer=answer), made)
    make: Callable[[Any], Options] = made["make"]
    return make


def _may_hold_a_double(choose: Any, cls: Any) -> bool:
    """Whether it is a value in which a roll of several dice might be kept."""
    has_dice = any(isinstance(mark.chance, Roll) for mark in cls._plan.marks.values())
    return has_dice and isinstance(choose, Value) and not isinstance(choose.first, dict)


def _expression(choose: Any, cls: Any) -> str:
    """Python for the options, given `table` and `choose`."""
    if isinstance(choose, Part):
        value = f"table.{choose.name}"
        if isinstance(choose, OnBoard):
            return (
                f"[*{value}]"
                if choose.of or choose.stacks
                else f"[p for p, s in {value}.items() if s == table.to_move]"
            )
        if isinstance(choose, Zone) and choose.many:
            return f"[pile[-1] for pile in {value} if pile]"
        value += "[table.to_move]" * choose.each
        if isinstance(choose, Value) and isinstance(choose.first, dict):
            return f"[*{value}]"
        return f"[*in_order({value})]" if _may_hold_a_double(choose, cls) else value
    if isinstance(choose, Bids):
        low, step = (given(amount, cls._values) for amount in (choose.low, choose.step))
        return f"range({low}, int(table.{choose.money.name}[table.to_move]) + 1, {step})"
    name = choose if isinstance(choose, str) else getattr(choose, "__name__", "")
    return f"table.{name}()" if name in cls._methods else "choose(table)" if callable(choose) else "choose"


class Action:
    """A clause that is a move. `options(table)` gives what it can be given now."""

    def __init__(self, cls: Any, name: str, mark: Mark) -> None:
        self.name, self.mark, self.method = name, mark, getattr(cls, name)
        self.notation = Notation(mark.write or ("bid {}" if isinstance(mark.choose, Bids) else None))
        choose, method = (mark.word,) if mark.word else mark.choose, self.method
        zones = [zone for zone in cls._parts.values() if isinstance(zone, Zone | OnBoard) and zone.of]
        repeats = any(zone.of.has_copies if isinstance(zone.of, Deck) else not zone.board for zone in zones)
        repeats |= _may_hold_a_double(choose, cls) or (isinstance(choose, Zone) and bool(choose.board))
        self._chosen, self._how = choose, (_expression(choose, cls), repeats)
        self.options: Options = _written_out(*self._how)(choose)
        taken = len(inspect.signature(cls._plan.methods[name]).parameters) - 1
        self.run: Run = (
            method if taken == 1 else (lambda table, _: method(table)) if mark.word else _spread(method, taken)
        )

    def and_then(self, word: str, needs_an_option: bool) -> Options:
        """Its options, and a move of one word after them."""
        return _written_out(*self._how, "found and " * needs_an_option + f"[*found, {word!r}]")(self._chosen)

    def moves(self, table: Any) -> list[str]:
        return [*map(self.notation.__getitem__, self.options(table))]


def _spread(method: Callable[..., Any], taken: int) -> Run:
    if taken == 2:
        return lambda table, option: method(table, option[0], option[1])
    return lambda table, option: method(table, *option)


class Menu:
    """`options(table)` gives one token for each legal move, and `steps` the move, clause and option of each met so far.

    A token is the option itself where that tells the clause, so that a playout need write only the move that it makes.
    `fallback` runs when there is no move.
    """

    __slots__ = ("_written", "actions", "also", "fallback", "is_open", "key", "known", "options", "steps")

    def __init__(self, key: Key, menus: "Menus", actions: Sequence[Action], otherwise: Action | None) -> None:
        self.key, self.actions = key, [*actions, *filter(None, [otherwise])]
        self.steps: dict[Any, tuple[str, Run, Any]] = {}
        self.known: dict[str, tuple[str, Run, Any]] = {}  # the same, by the move
        self.also = _Also(key, menus)
        self.fallback: Callable[[Any], Any] | None = None
        self.is_open = not actions  # whether anything is left to do before a move can be asked for
        choosers = [action for action in self.actions if not action.mark.word]
        self._written = Notation(None) if len(choosers) != 1 else _WithWords(choosers[0].notation, self.actions)
        tokens = [action.options if len(choosers) < 2 else action.moves for action in self.actions]
        self.options = _all_of(tokens[: len(actions)], OR_ELSE in key)
        if len(actions) == 2 and actions[1].mark.word and len(choosers) < 2:
            self.options = actions[0].and_then(actions[1].mark.word, OR_ELSE in key)
        if otherwise:
            usual, last = self.options, tokens[-1]
            self.options = lambda table: usual(table) or last(table)

    def moves(self, tokens: Iterable[Any]) -> list[str]:
        return [*map(self._written.__getitem__, tokens)]

    def choices(self, table: Any) -> dict[str, tuple[Action, Any]]:
        """Each legal move, with its clause and its option."""
        offered = [(action, action.options(table)) for action in self.actions]
        if OR_ELSE in self.key and self.fallback is None:
            offered = offered[:-1] if offered[0][1] else offered[-1:]
        return {action.notation[option]: (action, option) for action, options in offered for option in options}

    def learn(self, table: Any, move: str) -> tuple[str, Run, Any]:
        choices, tokens = self.choices(table), self.options(table)
        if move not in choices:
            raise IllegalMove(f"{brief(move)} is not legal. {table.refusal(move)}")
        met = {name: (name, self._run(a), _pieces(option, table._cards)) for name, (a, option) in choices.items()}
        notations = [action.mark.write for action in self.actions if not action.mark.word]
        if len(set(notations)) == len(notations):  # or else the same move might belong to another clause next time
            self.known.update(met)
            self.steps.update(zip(tokens, map(met.__getitem__, self.moves(tokens)), strict=True))
        return met[move]

    def clause_for(self, move: str) -> str:
        """The name of the clause that a move has led to, for a message."""
        owners = [a for a in self.actions if a.mark.word == move] or [a for a in self.actions if not a.mark.word]
        return next((a for a in owners if move in a.notation.values()), owners[0]).name

    def _run(self, action: Action) -> Run:
        return action.run


def _pieces(option: Any, cards: dict[str, Any]) -> Any:
    """A piece that was offered by its bare name comes with its attributes."""
    if type(option) is tuple:
        return tuple([_pieces(part, cards) for part in option])
    return cards.get(option, option) if type(option) is str else option


class _WithWords(dict[Any, str]):
    def __init__(self, notation: Notation, actions: Iterable[Action]) -> None:
        super().__init__({action.mark.word: action.mark.word for action in actions if action.mark.word})
        self.notation = notation

    def __missing__(self, option: Any) -> str:
        move = self[option] = self.notation[option]
        return move


def _all_of(each: Sequence[Options], needs_the_first: bool) -> Options:
    if len(each) == 1:
        return each[0]
    return lambda table: (
        [t for options in each for t in options(table)] if not needs_the_first or each[0](table) else ()
    )


class AtOnce(Menu):
    """Each seat chooses in turn, and the clause is given all that they chose."""

    __slots__ = ()

    def _run(self, action: Action) -> Run:
        method, players = action.method, self.also.menus.cls.players

        def gather(table: Any, option: Any) -> None:
            table.to_move = following = table.to_move + 1
            if following < players:
                table.gathered += (option,)
                table.asked = self
            else:
                chosen, table.gathered, table.to_move = (*table.gathered, option), (), 0
                method(table, chosen)

        return gather

    def at_random(
        self, table: Any, tokens: Sequence[Any], random: Callable[[], float], moves: list[str], choices: int
    ) -> tuple[int, Sequence[Any]]:
        """All but the last seat choose at random. Gives `choices` with theirs added, and the last seat's tokens."""
        chosen, steps, options = [], self.steps, self.options
        for following in range(1, table.players):
            choices += (count := len(tokens))
            try:
                move, _, option = steps[token := tokens[floor(random() * count)]]
            except KeyError:
                move, _, option = self.learn(table, *self.moves([token]))
            moves.append(move)
            chosen.append(option)
            table.to_move = following
            tokens = options(table)
        table.gathered = tuple(chosen)
        return choices, tokens


class Auction(Menu):
    """Seats bid higher or drop out, clockwise. The clause is given the winner, or None, and his bid."""

    __slots__ = ()

    def __init__(self, key: Key, menus: "Menus", actions: Sequence[Action], otherwise: None) -> None:
        super().__init__(key, menus, actions, otherwise)
        self.options, self._written = lambda table: [*self.choices(table)], Notation(None)

    def choices(self, table: Any) -> dict[str, tuple[Action, Any]]:
        action, (_, high) = self.actions[0], highest(table.gathered)
        bids = [bid for bid in action.options(table) if high is None or bid > high]
        return {action.notation[bid]: (action, bid) for bid in bids} | {PASS: (action, None)}

    def _run(self, action: Action) -> Run:
        def bid(table: Any, amount: Any) -> None:
            table.gathered += ((table.to_move, amount),)
            leader, high = highest(table.gathered)
            out = {leader, *(seat for seat, offered in table.gathered if offered is None)}
            seats = [(table.to_move + step) % table.players for step in range(1, table.players + 1)]
            if waiting := [seat for seat in seats if seat not in out]:
                table.to_move, table.asked = waiting[0], self
            else:
                table.gathered = ()
                action.method(table, leader, high or 0)

        return bid


def highest(bids: Sequence[Sequence[Any]]) -> tuple[Any, Any]:
    return next(((seat, bid) for seat, bid in reversed(bids) if bid is not None), (None, None))


class Menus(dict[Key, Menu]):
    """All those of one ruleset."""

    def __init__(self, cls: Any) -> None:
        self.cls = cls
        self.actions = {name: Action(cls, name, mark) for name, mark in cls._plan.marks.items() if mark.is_action}

    def __missing__(self, key: Key) -> Menu:
        names = [name for name in key if name not in (OR_ELSE, AT_ONCE, BY_AUCTION)]
        last = names.pop() if OR_ELSE in key else None
        for name in names:
            if name not in self.actions:
                raise Mistake(caller(), f"{name} is not a move, so it cannot be asked for. Give it choose= or word=.")
        kind: Any = AtOnce if AT_ONCE in key else Auction if BY_AUCTION in key else Menu
        menu: Menu = kind(key, self, [self.actions[name] for name in names], self.actions.get(last or ""))
        if last and last not in self.actions:
            menu.fallback, menu.is_open = getattr(self.cls, last), True
        self[key] = menu
        return menu


class _Also(dict[Any, Menu]):
    """The menus that begin like one, by what comes next, so that `ask` need not build a key."""

    def __init__(self, key: Key, menus: Menus) -> None:
        self.key, self.menus = key, menus

    def __missing__(self, name: str | tuple[str, str]) -> Menu:
        menu = self[name] = self.menus[(*self.key, name) if isinstance(name, str) else (*self.key, *name)]
        return menu
