"""The picture of a game that draws none."""

from xml.etree import ElementTree

import pytest

from sackson.engine.plain import WIDTH, plain_picture

SVG = "{http://www.w3.org/2000/svg}"


def drawn(**view):
    return ElementTree.fromstring(plain_picture(view | {"names": ["South", "North"], "scores": [8, 9]}))


def words(picture):
    return [text.text or "" for text in picture.iter(f"{SVG}text")]


def test_hands_are_named_by_seat_and_a_hidden_one_is_face_down():
    assert words(drawn(the_hands=[[3, "<b>"], None], over=False)) == [
        *("THE HANDS", "South", "3", "<b>", "North", "?", "OVER", "no")
    ]


def test_equal_rows_are_a_grid():
    picture = drawn(board=[["x", None], [None, "o"]])
    assert words(picture) == ["BOARD", "x", "", "", "o"]
    assert picture.find(f"{SVG}g").get("aria-label") == "board: (x, ?), (?, o)"


@pytest.mark.parametrize(
    "value",
    [None, [], {}, [[]], "long " * 99, list(range(999)), [[0] * 19] * 19, [[1]] * 99, {"a": {"b": [1.5, [2]]}}],
)
def test_any_value_stays_inside_a_picture_of_modest_size(value):
    picture = drawn(value=value)
    height = float(picture.get("viewBox").split()[3])
    assert height < 700
    for box in picture.iter(f"{SVG}rect"):
        x, y, width, tall = (float(box.get(name)) for name in ("x", "y", "width", "height"))
        assert x >= 0 and x + width <= WIDTH and y + tall <= height + 0.01
