"""Reading a picture as the explorer does."""

from xml.etree import ElementTree

PICK = "{pick}"


def elements(picture):
    return list(ElementTree.fromstring(picture).iter())


def labels(picture):
    return [label for element in elements(picture) if (label := element.get("aria-label"))]


def texts(picture):
    return [element.text for element in elements(picture) if element.tag.endswith("text")]


def part(picture, name):
    """The part with this id, as a picture of its own."""
    (found,) = (element for element in elements(picture) if element.get("data-id") == name)
    return ElementTree.tostring(found, encoding="unicode")


def targets(picture):
    """Each thing that can be clicked, as its attributes."""
    return [element.attrib for element in elements(picture) if element.get("data-move") or element.get("data-pick")]


def clickable(picture):
    """Each move that one click sends, or two on different things."""
    found = targets(picture)
    moves = {target["data-move"] for target in found if PICK not in target.get("data-move", PICK)}
    firsts = [target for target in found if "data-pick" in target and PICK in target.get("data-move", PICK)]
    for second in (target for target in found if PICK in target.get("data-move", "")):
        moves |= {second["data-move"].replace(PICK, first["data-pick"]) for first in firsts if first is not second}
    return moves
