"""The long work on which an answer is judged, and the bench that sends it to the runner."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple, Protocol

from sackson import lab
from sackson.editions import Edition
from sackson.engine import Game, Measure
from sackson.engine.errors import sentence, whole_number
from sackson.engine.game import changeable
from sackson.engine.match import MAX_SEED
from sackson.lab.bots import player
from sackson.lab.figures import Figure
from sackson.lab.playouts import MAX_MATCHES
from sackson.lab.progress import Report
from sackson.lab.witnesses import Finding
from sackson.lessons.mistakes import blamed, require, require_game, require_list, require_text
from sackson.screens.presenter import Json
from sackson.screens.runner import Job, Runner

MAX_SHARED = 2000

Changes = tuple[tuple[str, Any], ...]


class Order(Protocol):
    """Hashable work. One that is `shared` gives the same for every student, so a server does it once."""

    @property
    def shared(self) -> bool: ...

    def run(self, report: Report) -> Any: ...


class Figures(NamedTuple):
    """What a study found, and how. Of a comparison: new minus old, with the names of the clear `effects`."""

    figures: Mapping[str, Figure]
    method: str
    effects: tuple[str, ...] = ()

    def of(self, name: str) -> Figure:
        return self.figures[name]


@dataclass(frozen=True)
class Study:
    """Bots play a game, with any other `rules`. With a `change`, the difference that it makes on the same deals."""

    game: Game
    bots: str = "random"
    matches: int = 200
    _: KW_ONLY
    rules: Mapping[str, Any] | Changes = ()
    change: Mapping[str, Any] | Changes = ()
    seed: int = 0
    measures: Sequence[Measure] = ()

    def __post_init__(self) -> None:
        """A study is a key, so all that it holds is made hashable."""
        require_game(self.game)
        require_text(bots=self.bots)
        require_list("measures", self.measures, Measure, "made with sackson.engine.Measure")
        object.__setattr__(self, "measures", tuple(self.measures))
        for name in ("rules", "change"):
            given = getattr(self, name)
            require(isinstance(given, Mapping | tuple), f'Give the {name} as a dict, like {{"players": 3}}.')
            object.__setattr__(self, name, tuple(sorted(dict(given).items())))
        with blamed():
            player(self.game, self.bots)
            whole_number("The number of matches", self.matches, 1, MAX_MATCHES)
            whole_number("The seed", self.seed, 0, MAX_SEED)
            if self.rules or self.change:
                self.game.with_rules(**dict(self.rules) | dict(self.change))

    @property
    def played(self) -> Game:
        return self.game.with_rules(**dict(self.rules))

    @property
    def shared(self) -> bool:
        return not any(map(callable, dict(self.rules).values()))

    def run(self, report: Report) -> Figures:
        game, how = self.played, (self.matches, self.bots, self.seed)
        method = f"{self.matches:,} matches by {self.bots} bots, seed {self.seed}."
        if not self.change:
            return Figures(lab.simulate(game, *how, measures=self.measures, progress=report).figures, method)
        found = lab.compare(game, game.with_rules(**dict(self.change)), *how, measures=self.measures, progress=report)
        return Figures(found.differences, f"The same deals under each rule. {method}", tuple(found.effects))


@dataclass(frozen=True)
class Search:
    """Whether a question's readings can ever part."""

    game: Game
    question: str
    shared = True

    def __post_init__(self) -> None:
        require_game(self.game)
        with blamed():
            changeable(self.game, self.question)

    def run(self, report: Report) -> Finding:
        return lab.where(self.game, self.question, progress=report)._replace(match=None)


@dataclass(frozen=True)
class _Parcel:
    """An order on its way to the runner.

    An edition's game goes by its name, in a few bytes that never vary, because the site keeps results under them.
    """

    order: Order
    edition: Edition

    def __call__(self, report: Report) -> Any:
        return self.order.run(report)

    def __reduce__(self) -> tuple[Any, ...]:
        order, edition = self.order, self.edition
        if not isinstance(order, Study | Search) or not _is_a_game_of(edition, order.game):
            return _Parcel, (order, edition)
        game, rest = order.game, {name: value for name, value in vars(order).items() if name != "game"}
        return _unpacked, (edition, game.name, game.state, game.changes, type(order), rest)


def _is_a_game_of(edition: Edition, game: Game) -> bool:
    """Whether it differs from one that the edition's files define in nothing but its rules."""
    known = next((layer.own_games[game.name] for layer in edition.layers if game.name in layer.own_games), None)
    return known is not None and known.state is game.state and known.bots is game.bots  # `with_rules` shares them


def _unpacked(edition: Edition, name: str, state: type, changes: Json, kind: type, rest: Json) -> _Parcel:
    if edition.game(name).state is not state:
        raise ValueError(f"{edition.title} has changed since it was opened. Open it again, or restart the server.")
    return _Parcel(kind(edition.game(name).with_rules(**changes), **rest), edition)


_SHARED: dict[Order, Any] = {}


class Bench:
    """One student's long work, an order at a time. A fault stays with its order until `retry`."""

    def __init__(self, runner: Runner, max_matches: int, edition: Edition) -> None:
        self._runner, self._max_matches, self._edition = runner, max_matches, edition
        self._found: dict[Order, Any] = {}
        self._faults: dict[Order, str] = {}
        self._running: tuple[Order, Job] | None = None
        self._done = 0.0

    def results(self, orders: Iterable[Order]) -> list[Any] | None:
        wanted = self._sized(orders)
        return None if self._lacking(wanted) else [self._found[order] for order in wanted]

    def fault(self, orders: Iterable[Order]) -> str | None:
        return next(
            (self._faults[order] for order in self._lacking(self._sized(orders)) if order in self._faults), None
        )

    def progress(self, orders: Iterable[Order]) -> float:
        wanted = self._sized(orders)
        under_way = self._done if self._running and self._running[0] in wanted else 0
        return min(1, (len(wanted) - len(self._lacking(wanted)) + under_way) / max(1, len(wanted)))

    def work(self, orders: Iterable[Order]) -> None:
        """Collect what is ready, and begin the next of these orders. Work that is not among them is stopped."""
        wanted = self._sized(orders)
        if self._running and self._running[0] not in self._lacking(wanted):  # or another student's came back first
            self.close()
        if self._running:
            order, job = self._running
            try:
                if (done := job.progress()) is not None:
                    self._done = done
                    return
                self._keep(order, job.result())
            except Exception as error:
                self._faults[order] = sentence(error)
            self._running = None
        if due := next((order for order in self._lacking(wanted) if order not in self._faults), None):
            try:
                self._running, self._done = (due, self._runner.start(_Parcel(due, self._edition))), 0
            except ValueError as error:  # a busy server, or code that cannot be sent to another process
                self._faults[due] = sentence(error)

    def stop(self, orders: Iterable[Order]) -> None:
        self._faults |= dict.fromkeys(self._lacking(self._sized(orders)), "The study was stopped.")

    def retry(self, orders: Iterable[Order]) -> None:
        for order in self._sized(orders):
            self._faults.pop(order, None)

    def close(self) -> None:
        if self._running:
            self._running[1].stop()
        self._running = None

    def _sized(self, orders: Iterable[Order]) -> list[Order]:
        most = self._max_matches
        return [replace(o, matches=most) if isinstance(o, Study) and o.matches > most else o for o in orders]

    def _lacking(self, orders: list[Order]) -> list[Order]:
        self._found |= {order: found for order in orders if (found := _SHARED.get(order)) is not None}
        return [order for order in orders if order not in self._found]

    def _keep(self, order: Order, found: Any) -> None:
        self._found[order] = found
        if order.shared:
            if len(_SHARED) >= MAX_SHARED:
                _SHARED.clear()
            _SHARED[order] = found
