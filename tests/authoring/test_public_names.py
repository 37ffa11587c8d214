"""What the manual and the scaffold tell an author to write will keep working."""

import re

import pytest

from sackson.engine import answers, svg
from support import ROOT

SOURCES = ["docs/writing-a-game.md", "docs/paper.md", "sackson/authoring/templates/game.py.template"]


@pytest.mark.parametrize("source", SOURCES)
def test_an_author_is_shown_only_public_names(source):
    modules = {"answers": answers, "svg": svg}
    used = re.findall(r"\b(answers|svg)\.(\w+)", (ROOT / source).read_text("utf-8"))
    assert used
    assert [(module, name) for module, name in used if name not in modules[module].__all__] == []
