"""What an edition says of its games, on every screen and sheet."""

from collections.abc import Iterable
from typing import NamedTuple, Self


class Imprint(NamedTuple):
    """The edition's title, and whole sentences on who made it, who holds the rights, and who made the readings."""

    title: str
    credit: str
    rights: str
    readings: str

    @classmethod
    def of(cls, title: str, credit: str, rights: Iterable[str], readings: Iterable[str]) -> Self:
        return cls(title, stopped(credit), sentences(rights), sentences(readings))

    def __str__(self) -> str:
        return sentences([self.credit, self.rights, self.readings])


def sentences(texts: Iterable[str]) -> str:
    return " ".join(map(stopped, filter(None, texts)))


def stopped(text: str) -> str:
    """With a full stop, if it has words and lacks one."""
    return text + "." * (text[-1:].isalnum() or text.endswith(")"))
