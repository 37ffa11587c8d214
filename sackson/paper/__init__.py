"""Any ruleset on paper: a rule sheet, and a kit of boards and cards. Each is one file of HTML that needs no other."""

from sackson.paper.document import SIZES
from sackson.paper.kits import kit
from sackson.paper.sheets import rule_sheet

__all__ = ["SIZES", "kit", "rule_sheet"]
