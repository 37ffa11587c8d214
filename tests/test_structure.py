"""The order of imports, and the public names."""

import ast
import importlib

from support import ROOT

ORDER = ["files", "markup", "tables", "diary", "engine", "parts", "games", "paper", "lab", "archive", "authoring"]
ORDER += ["explorer", "hosts", "commands", "cli", "__main__"]
PACKAGE = ROOT / "sackson"
MODULES = [path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]


def imported(module):
    """Each of our modules that this one imports, anywhere in it, as the parts of its name."""
    for node in ast.walk(ast.parse((PACKAGE / module).read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{module} has a relative import"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [(prefix + alias.name).split(".") for alias in node.names]
            yield from (name[1:] or ["the top level"] for name in names if name[0] == "sackson")


def test_a_package_imports_only_those_before_it():
    faults = [
        f"{module} imports {name[0]}"
        for module in MODULES
        for name in imported(module)
        if name[0] not in ORDER[: ORDER.index(module.parts[0].removesuffix(".py")) + 1]
    ]
    assert faults == []


def test_no_game_imports_another():
    games = [module for module in MODULES if module.parts[0] == "games" and len(module.parts) > 2]
    assert [m for m in games for name in imported(m) if name[0] == "games" and name[1] != m.parts[1]] == []


def test_the_public_names_are_those_that_the_docs_list():
    table = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Public names")[2]
    rows = [line.replace("`", "").strip("| ").split(" | ") for line in table.splitlines() if line.startswith("| `")]
    listed = {module: sorted(names.split(", ")) for module, names in rows}
    sources = {".".join(("sackson", *m.with_suffix("").parts)).removesuffix(".__init__"): PACKAGE / m for m in MODULES}
    declaring = ["sackson", *(name for name, path in sources.items() if "\n__all__" in path.read_text("utf-8"))]
    public = {name: sorted(importlib.import_module(name).__all__) for name in declaring}
    assert {name: names for name, names in public.items() if names} == listed
