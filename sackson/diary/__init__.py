"""Diary pages: what one is, and how to read one from a file."""

from sackson.diary.pages import Page, Quote
from sackson.diary.readers import read
from sackson.diary.shelf import page

__all__ = ["Page", "Quote", "page", "read"]
