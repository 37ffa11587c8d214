"""What a worker is asked to do, and the journal in which it answers."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sackson.editions import blame
from sackson.engine.errors import Place

Event = dict[str, Any]


@dataclass
class Job:
    """One file to check: a game's, a notebook or a manifest. With none, the matches of the games that ship."""

    matches: int
    patience: float
    cell_timeout: float
    trust: bool
    sanitize: str | None
    update: bool  # whether to offer a fresh text for each file that is out of date
    file: str = ""
    scratch: str = ""
    stored: dict[str, str] = field(default_factory=dict)  # the game of each stored match that it may replay
    draft: str = ""  # a notebook's text, to be checked in place of its file's
    whole: bool = False  # for a manifest: whether the edition is checked too, and not only those matches
    cells: dict[str, str] = field(default_factory=dict)  # in a kernel: each cell's name, by Python's name for its code

    @property
    def journal(self) -> Path:
        return Path(self.scratch, "journal.jsonl")

    @property
    def stack(self) -> Path:
        """Where the calls are written that were under way when the process was lost."""
        return Path(self.scratch, "stack.txt")

    def write(self, event: str, **details: Any) -> None:
        with self.journal.open("a", encoding="utf-8") as journal:
            journal.write(json.dumps({"event": event, **details}) + "\n")

    def offer(self, file: str, text: str, change: str, *, game: str = "", keep_old: bool = False) -> None:
        """A fresh text for a file, with a sentence on how it differs. A worker never writes to the author's files."""
        self.write("offer", file=file, text=text, change=change, game=game, keep_old=keep_old)

    def located(self, place: Place | None, where: str, file: str = "") -> dict[str, str]:
        """A fault's file, and its cell or line before the rest of `where`."""
        if place is None:
            return {"file": file or self.file, "where": where}
        cell, line = self.cells.get(place.file, ""), f"line {place.line}" if place.line else ""
        return {"file": self.file if cell else place.file, "where": blame.joined([cell, line, where])}
