"""The games of an edition that a server offers, and what a visitor is told of those that it does not."""

import json
import re
from pathlib import Path

from sackson.editions import Edition
from sackson.engine import Game
from sackson.files import shown


class Broken(ValueError):
    """The edition has this game, but it does not work."""

    def __init__(self, name: str, fault: str) -> None:
        super().__init__(f"The game {name} has a fault, which its author must mend. {fault}")
        self.fault = fault


class Repertoire:
    """`withdrawn` has the fault of each game that loads, but that the host has found not to work."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.withdrawn: dict[str, str] = {}
        paths = [path for path in (str(edition.folder), shown(edition.folder)) if len(Path(path).parts) > 1]
        self._paths = {spelt(path): spelt(edition.folder.name) for path in paths for spelt in (str, _in_json)}

    @property
    def games(self) -> list[Game]:
        return [self.edition.game(name) for name in self.edition.game_names() if name not in self.withdrawn]

    def game(self, name: str) -> Game:
        if name in self.withdrawn:
            raise Broken(self.edition.game(name).title, self.discreet(self.withdrawn[name]))
        try:
            return self.edition.game(name)
        except ValueError as error:
            text = self.discreet(str(error))
            raise (Broken(name, text) if str(error) in self.edition.faults else ValueError(text)) from None

    def discreet(self, text: str) -> str:
        """Text or JSON, with the edition's folder called by its name alone. Where it lies is not for visitors."""
        for path, name in self._paths.items():
            if path in text:
                text = re.sub(rf"(?<![\w./-]){re.escape(path)}(?![\w-])", name.replace("\\", r"\\"), text)
        return text


def _in_json(text: str) -> str:
    return json.dumps(text)[1:-1]
