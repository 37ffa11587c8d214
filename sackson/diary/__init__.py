"""Diary pages: what one is, and how to read one from a file."""

from sackson.diary.notes import page
from sackson.diary.pages import Page, Quote
from sackson.diary.readers import read

__all__ = ["Page", "Quote", "page", "read"]
