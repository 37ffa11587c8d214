"""The order of imports, circles among them, private names, and the public ones."""

import ast
import graphlib
import importlib

import pytest

from support import ROOT

PACKAGE = ROOT / "sackson"
HELPERS = ("files", "markup", "tables")
MAY_IMPORT = {  # and whatever those may
    **{"files": (), "markup": (), "tables": ("markup",)},
    "diary": HELPERS,
    "engine": ("diary",),
    "parts": ("engine",),
    "editions": ("engine",),
    "lab": ("editions",),
    "paper": ("editions",),
    "archive": ("editions",),
    "authoring": ("parts", "archive", "lessons"),
    "screens": ("engine",),
    "explorer": ("screens", "lab", "paper"),
    "reading_room": ("screens", "authoring"),
    "lessons": ("explorer",),
    "classroom": ("explorer",),
    "hosts": ("reading_room", "lessons", "classroom"),
    "commands": ("hosts",),
    "cli": ("commands",),
    "__main__": ("cli",),
    "games": ("parts",),
}


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def trees(paths):
    return {name_of(path): ast.parse(path.read_text("utf-8")) for path in sorted(paths)}


MODULES = trees(PACKAGE.rglob("*.py"))
CONTENT = {name: tree for name, tree in MODULES.items() if name.startswith("sackson.games.")}
CONTENT |= trees([*(ROOT / "notebooks").rglob("*.py"), *(ROOT / "examples").rglob("*.py")])


def running(node):
    """Every node but those that only a type checker sees. Imports inside functions count."""
    if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from running(child)


def imports(tree, walk=ast.walk):
    """Each of our modules that is imported, with the name taken from it, or None, and the name that it is bound to."""
    for node in walk(tree):
        if isinstance(node, ast.Import):
            yield from ((a.name, None, a.asname or a.name) for a in node.names if a.name.split(".")[0] == "sackson")
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import"
            for alias in node.names if node.module.split(".")[0] == "sackson" else ():
                whole = f"{node.module}.{alias.name}"
                yield *((whole, None) if whole in MODULES else (node.module, alias.name)), alias.asname or alias.name


def package_of(module):
    return [*module.split("."), "the top level"][1]


def allowed(package):
    return {package}.union(*map(allowed, MAY_IMPORT[package]))


def circle_in(modules):
    graph = {name: {module for module, _, _ in imports(tree, running)} for name, tree in modules.items()}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


def private_uses(importer, tree):
    """A name with an underscore is its module's own, and a module with one is its package's."""
    bound = {}
    for module, name, local in imports(tree):
        bound |= {} if name else {local: module}
        home, _, last = module.rpartition(".")
        if is_private(name or "") or (is_private(last) and not importer.startswith(home)):
            yield f"{module}.{name}" if name else module
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and is_private(node.attr) and ast.unparse(node.value) in bound:
            yield f"{bound[ast.unparse(node.value)]}.{node.attr}"


def public_names():
    declaring = [name_of(path) for path in PACKAGE.rglob("*.py") if "\n__all__" in path.read_text("utf-8")]
    public = {name: sorted(importlib.import_module(name).__all__) for name in declaring}
    return {name: names for name, names in public.items() if names}


def test_a_package_imports_only_those_that_it_may():
    faults = [
        f"{importer} imports {module}"
        for importer, tree in MODULES.items()
        for module, _, _ in imports(tree)
        if importer != "sackson" and package_of(module) not in allowed(package_of(importer))
    ]
    assert faults == []


def test_the_reading_room_gets_its_boards_from_its_host():
    used = {module for name, tree in MODULES.items() if "reading_room" in name for module, _, _ in imports(tree)}
    assert not {"explorer", "lessons"} & set(map(package_of, used))


def test_no_modules_import_one_another_in_a_circle():
    assert circle_in(MODULES) is None


def test_no_module_uses_a_private_name_of_another():
    assert [f"{name}: {use}" for name, tree in MODULES.items() for use in private_uses(name, tree)] == []


def test_content_uses_only_public_names_and_its_own_files():
    public = public_names()
    faults = [
        f"{importer} imports {name or module}"
        for importer, tree in CONTENT.items()
        for module, name, _ in imports(tree)
        if module.split(".")[:3] != importer.split(".")[:3]
        and not (name in public.get(module, ()) if name else module in public)
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("source", "circles", "private"),
    [
        ("from sackson.engine.game import Game", True, []),
        ("def late():\n    from sackson.engine import game", True, []),
        ("if TYPE_CHECKING:\n    from sackson.engine.game import Game", False, []),
        ("from sackson.files import _marks", False, ["sackson.files._marks"]),
        ("from sackson import files as f\nf._marks", False, ["sackson.files._marks"]),
        ("from sackson.commands import _lab", False, ["sackson.commands._lab"]),
    ],
)
def test_these_checks_see_what_they_look_for(source, circles, private):
    name, tree = "sackson.engine.match", ast.parse(source)
    assert bool(circle_in({"sackson.engine.game": MODULES["sackson.engine.game"], name: tree})) == circles
    assert list(private_uses(name, tree)) == private


def test_the_public_names_are_those_that_the_docs_list():
    table = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Public names")[2]
    rows = [line.replace("`", "").strip("| ").split(" | ") for line in table.splitlines() if line.startswith("| `")]
    assert public_names() == {module: sorted(names.split(", ")) for module, names in rows}
