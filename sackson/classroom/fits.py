"""How the edition that is being served fits what each class and table was made with."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sackson.classroom.basis import Basis
from sackson.classroom.repertoire import Broken, Repertoire
from sackson.classroom.store import Store
from sackson.engine import Game
from sackson.engine.imprint import stopped


class OnHold(ValueError):
    """A class or a table cannot open for now. All of it is kept."""


@dataclass(frozen=True, eq=False)
class Fit:
    """With a `game`, `now` is its basis. With none, `now` is as it `was`; `matter` says why, `remedy` what to do."""

    was: Basis
    now: Basis
    game: Game | None = None
    matter: str = ""
    remedy: str = ""

    @property
    def changes(self) -> list[str]:
        return list(self.now.changes_from(self.was))


class Fits:
    """The file's bases never change, and nor does the edition while it is served. So each is looked at once."""

    def __init__(self, store: Store, repertoire: Repertoire) -> None:
        self._store, self._repertoire = store, repertoire
        self.number_of = cache(self._number_of)
        self.basis = cache(self._basis)
        self.fit = cache(self._fit)

    def _number_of(self, name: str) -> int:
        """The row of a game's basis as it is now."""
        text = Basis.of(self._repertoire.game(name), self._repertoire.edition).dumps()
        self._store.write("INSERT OR IGNORE INTO bases (basis) VALUES (?)", text)
        return int(self._store.rows("SELECT id FROM bases WHERE basis = ?", text)[0][0])

    def _basis(self, number: int) -> Basis:
        return Basis.loads(self._store.rows("SELECT basis FROM bases WHERE id = ?", number)[0][0])

    def _fit(self, number: int) -> Fit:
        was, edition = self.basis(number), self._repertoire.edition
        try:
            game = self._repertoire.game(was.name)
        except ValueError as error:
            if not was.is_from(edition):
                return self._elsewhere(was, f"This server is running “{edition.title}”.")
            return self._broken(was, error.fault) if isinstance(error, Broken) else self._lacking(was)
        now = Basis.of(game, edition)
        if not now.is_a_version_of(was):
            return self._elsewhere(
                was, f"This server is running “{edition.title}”, whose {game.title} is another game."
            )
        return Fit(was, now, game)

    def _elsewhere(self, was: Basis, instead: str) -> Fit:
        how = "without --edition, or with an edition that has include_sackson = true"
        if was.folder:
            how = f"with --edition DIR, where DIR is that edition’s folder, which was called {Path(was.folder).name}"
        matter = f"It was made with {was.title}, from the edition “{was.edition}”. {instead}"
        return Fit(was, was, None, matter, f"Start the server again {how}.")

    def _broken(self, was: Basis, fault: str) -> Fit:
        remedy = f"Mend this, and start the server again. {stopped(fault)}"
        return Fit(was, was, None, f"Its game, {was.title}, has a fault.", remedy)

    def _lacking(self, was: Basis) -> Fit:
        edition = self._repertoire.edition
        alike = [game.name for game in self._repertoire.games if Basis.of(game, edition).likeness(was) == 2]
        if edition.faults and not alike:
            remedy = (
                f"Its file may be the one that has a fault. {stopped(self._repertoire.discreet(edition.faults[0]))}"
            )
        else:
            remedy = f"It may now be called {alike[0]}." if alike else "It may have been renamed or removed."
        remedy += f" Put it back under the name {was.name}, and start the server again."
        return Fit(was, was, None, f"Its game, {was.title}, is no longer in the edition “{edition.title}”.", remedy)
