"""An edition: a folder of someone's pages, games, essays and lessons. docs/editions.md describes one."""

from sackson.editions.edition import Edition
from sackson.editions.edition import default as default
from sackson.editions.edition import imprint_of as imprint_of
from sackson.editions.edition import opened as opened

__all__ = ["Edition"]
