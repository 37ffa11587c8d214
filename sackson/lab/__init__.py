"""Bots, and playing a match out with them."""

from sackson.lab.bots import BOTS, play_out

__all__ = ["BOTS", "play_out"]
