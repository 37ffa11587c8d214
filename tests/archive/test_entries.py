"""An entry that runs over several pages."""

import re
from datetime import date

import pytest

from sackson.archive.entries import Missing
from support import DATA
from support.portal import sample

CHAIN = {
    "1970-03-10": "alpha (cont. on 2/10)",
    "1970-02-10": "own\n(cont. from 3/9) [3/9] other\n(cont. from 3/10) [3/10] beta\n(cont. on 1/10)",
    "1970-01-10": "own\n(cont.from 2/10) [3/10] gamma (cont. on 1/9)\n(cont. from 2/10) [2/10] other",
    "1970-01-09": "own (cont. from 1/10) [3/10]\ndelta",
}


@pytest.fixture
def pages(holding):
    return lambda bodies: holding(*(sample(day, body).revision_view() for day, body in bodies.items()))


def told(entry):
    return [
        str(part.date)
        if isinstance(part, Missing)
        else " ".join(re.findall("alpha|beta|gamma|delta|own|other", part.text))
        for part in entry.parts
    ]


def test_the_parts_are_put_in_order_without_what_shares_their_pages(pages):
    archive = pages(CHAIN)
    assert told(archive.entry("1970-03-10")) == ["alpha", "beta", "gamma", "delta"]
    assert [str(entry.date) for entry in archive.entries_on("1970-02-10")] == ["1970-02-10", "1970-03-09", "1970-03-10"]


@pytest.mark.parametrize("lost", range(4))
def test_a_missing_part_is_named_and_those_beyond_it_are_still_found(pages, lost):
    day = list(CHAIN)[lost]
    entry = pages({other: body for other, body in CHAIN.items() if other != day}).entry("1970-03-10")
    assert told(entry) == [day if at == lost else word for at, word in enumerate(["alpha", "beta", "gamma", "delta"])]
    assert "which is not in this archive" in entry.text


def test_two_missing_parts_are_both_named(pages):
    archive = pages({day: CHAIN[day] for day in ("1970-03-10", "1970-01-09")})
    assert told(archive.entry("1970-03-10")) == ["alpha", "1970-02-10", "1970-01-10", "delta"]


@pytest.mark.parametrize(
    ("first", "second"), [("1971-01-02", "1970-12-30"), ("1970-12-30", "1971-01-02"), ("1970-12-30", "1970-01-02")]
)
def test_across_a_years_end_and_back_to_the_front_of_the_same_diary(pages, first, second):
    start, end = (f"{date.fromisoformat(day).month}/{date.fromisoformat(day).day}" for day in (first, second))
    archive = pages({first: f"alpha (cont. on {end})", second: f"own (cont. from {start}) [{start}] beta"})
    assert told(archive.entry(first)) == ["alpha", "beta"]
    assert archive.entries_on(second)[1] == archive.entry(first)


def test_the_same_days_of_another_year_are_another_entry(pages):
    later = {"1971-03-10": "other (cont. on 2/10)", "1971-02-10": "(cont. from 3/10) [3/10] other"}
    assert told(pages(CHAIN | later).entry("1970-03-10")) == ["alpha", "beta", "gamma", "delta"]


def test_marks_without_the_entrys_date_are_followed(pages):
    archive = pages(
        {day: body.replace(" [3/10]", "") for day, body in CHAIN.items() if day != "1970-01-10"}
        | {"1970-01-10": "own (cont. from 2/10) gamma (cont. on 1/9)"}
    )
    assert told(archive.entry("1970-03-10")) == ["alpha", "beta", "gamma", "delta"]


def test_a_page_that_lacks_the_promised_part_and_a_day_that_is_none(pages):
    archive = pages({"1970-03-10": "alpha (cont. on 3/9)", "1970-03-09": "own (cont. on 13/45)"})
    assert "9 March 1970, where the archive’s copy has no such part" in archive.entry("1970-03-10").missing[0].remark
    assert "13/45, which is no day of the year" in archive.entry("1970-03-09").missing[0].remark


def test_marks_that_go_in_a_circle_end(pages):
    archive = pages(
        {
            "1970-03-10": "own (cont. from 3/9) alpha (cont. on 3/9)",
            "1970-03-09": "own (cont. from 3/10) beta (cont. on 3/10)",
        }
    )
    assert "alpha" in archive.entries_on("1970-03-10")[0].text


def test_the_end_of_veroq_and_of_an_undated_page(ours, archive):
    assert ours.entry("1970-09-10").missing[0].date == date(1970, 9, 9)
    archive.add(DATA / "pages" / "08-compare-run-together.txt")
    assert "11/2, in a year that this page does not give" in archive.entry(next(iter(archive))).text
    with pytest.raises(ValueError, match="no part of the entry of 1970-09-09"):
        ours.entry("1970-09-09")
