"""Many pages of the diaries: importing them, and then reading, searching, citing and exporting them."""

from sackson.archive.archive import Archive

__all__ = ["Archive"]
