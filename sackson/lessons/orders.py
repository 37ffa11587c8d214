"""The long work on which an answer is judged, and the bench that sends it to the runner."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from sackson import lab
from sackson.editions import default
from sackson.engine import Measure
from sackson.engine.errors import sentence
from sackson.lab.figures import Figure
from sackson.lab.progress import Report
from sackson.lab.witnesses import Finding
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


def changes(**rules: Any) -> Changes:
    return tuple(sorted(rules.items()))


@dataclass(frozen=True)
class Study:
    """With a `change`, the difference that it makes on the same deals."""

    game: str
    bots: str
    matches: int
    rules: Changes = ()
    change: Changes = ()
    seed: int = 0
    measures: tuple[Measure, ...] = ()

    @property
    def shared(self) -> bool:
        return not any(callable(value) for _, value in self.rules)

    def run(self, report: Report) -> Figures:
        game = default().game(self.game).with_rules(**dict(self.rules))
        how = self.matches, self.bots, self.seed
        method = f"{self.matches:,} matches by {self.bots} bots, seed {self.seed}."
        if not self.change:
            return Figures(lab.simulate(game, *how, measures=self.measures, progress=report).figures, method)
        found = lab.compare(game, game.with_rules(**dict(self.change)), *how, measures=self.measures, progress=report)
        return Figures(found.differences, f"The same deals under each rule. {method}", tuple(found.effects))


@dataclass(frozen=True)
class Search:
    """Whether a question's readings can ever part."""

    game: str
    question: str
    shared = True

    def run(self, report: Report) -> Finding:
        return lab.where(self.game, self.question, progress=report)._replace(match=None)


_SHARED: dict[Order, Any] = {}


class Bench:
    """One student's long work, an order at a time. A fault stays with its order until `retry`."""

    def __init__(self, runner: Runner, max_matches: int) -> None:
        self._runner, self._max_matches = runner, max_matches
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
                self._running, self._done = (due, self._runner.start(due.run)), 0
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
        return [replace(o, matches=min(o.matches, self._max_matches)) if isinstance(o, Study) else o for o in orders]

    def _lacking(self, orders: list[Order]) -> list[Order]:
        self._found |= {order: found for order in orders if (found := _SHARED.get(order)) is not None}
        return [order for order in orders if order not in self._found]

    def _keep(self, order: Order, found: Any) -> None:
        self._found[order] = found
        if order.shared:
            if len(_SHARED) >= MAX_SHARED:
                _SHARED.clear()
            _SHARED[order] = found
