"""Declared games: name the pieces, write one clause for each thing that the page says, and get all the rest.

docs/writing-a-game.md is the guide.
"""

from sackson.engine import answers
from sackson.engine.errors import brief, whole_number
from sackson.engine.telling import count, ordinal, series
from sackson.engine.telling import tell_plainly as tell
from sackson.parts import kits
from sackson.parts.art.boards import Drawing, drawing
from sackson.parts.boards import Graph, Grid, HexGrid, Track
from sackson.parts.chance import REST, Chance, Deal, Draw, Roll, Scatter, Shuffle
from sackson.parts.clauses import Bids, clause, doubt, fixed, setup, shown
from sackson.parts.decks import Card, Deck, Die, Spinner
from sackson.parts.declaring import Mistake, number, ruleset
from sackson.parts.high_deck import HIGH_DECK
from sackson.parts.standard import STANDARD_DECK, Dominoes
from sackson.parts.table import Table
from sackson.parts.wording import sentence
from sackson.parts.zones import ALL, MOVER, NOBODY, OWNER, SIDE, TOP, Memory, Money, OnBoard, Value, Zone

__all__ = [
    "ALL",
    "HIGH_DECK",
    "MOVER",
    "NOBODY",
    "OWNER",
    "REST",
    "SIDE",
    "STANDARD_DECK",
    "TOP",
    "Bids",
    "Card",
    "Chance",
    "Deal",
    "Deck",
    "Die",
    "Dominoes",
    "Draw",
    "Drawing",
    "Graph",
    "Grid",
    "HexGrid",
    "Memory",
    "Mistake",
    "Money",
    "OnBoard",
    "Roll",
    "Scatter",
    "Shuffle",
    "Spinner",
    "Table",
    "Track",
    "Value",
    "Zone",
    "answers",
    "brief",
    "clause",
    "count",
    "doubt",
    "drawing",
    "fixed",
    "kits",
    "number",
    "ordinal",
    "ruleset",
    "sentence",
    "series",
    "setup",
    "shown",
    "tell",
    "whole_number",
]
