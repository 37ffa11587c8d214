"""The three pages that ship: unchanged, and read as the games expect."""

import hashlib
import json
import subprocess
import sys

import pytest

from sackson import diary
from sackson.cli import main
from sackson.diary.display import paragraphs
from support import ROOT

FILES = {
    "1964-05-11": ROOT / "transcriptions" / "1964-05-11-page.txt",
    "1965-11-06": ROOT / "transcriptions" / "1965-11-06-comparison.txt",
    "1970-09-10": ROOT / "transcriptions" / "1970-09-10-comparison.txt",
}
AS_RECEIVED = {
    "1964-05-11": "0676a9fe9584ebd0f92671c5ff5aa6b2dc603179a02b0f8063387f24841b9cff",
    "1965-11-06": "321ddd6797bba17907b4749105ebc23ae4946794e1f3e4f319c3b932615ee24b",
    "1970-09-10": "acedd90dfce06d93dea82b88c1a21b6819f9c1c2194853e93b390d90c15d96dc",
}
AS_QUOTED = {
    "1964-05-11": "a969e534a069f5482e54f4130f37cd8ebe5fee4d6edf65abd00c15c3dc85bb29",
    "1965-11-06": "b1b59fb5e74c9dc0ef15d57f2ea0e018301a376e501604210523841df8c8ff71",
    "1970-09-10": "01ac5d4850ab25eaedf307d00e8c4c9d77184e525a0cacc1470dea8cae9e92f8",
}
every_page = pytest.mark.parametrize("day", FILES)


def shown(page, view):
    return [
        "⟨gap⟩" if runs and not runs[0].text else "".join(run.text for run in runs) for runs in paragraphs(page, view)
    ]


def marked(page, kind):
    return [page.verbatim[mark.start : mark.end] for mark in page.marks if mark.kind == kind]


@every_page
def test_the_file_is_as_we_received_it(day):
    assert hashlib.sha256(FILES[day].read_bytes()).hexdigest() == AS_RECEIVED[day]


@every_page
def test_the_reading_text_that_games_quote_is_fixed(day):
    assert hashlib.sha256(diary.page(day).text.encode()).hexdigest() == AS_QUOTED[day]


@every_page
def test_nothing_of_the_portal_is_left_in_the_text(day):
    chrome = ("<", "|", "Revision as of", "Line 1", "This revision", "Metadata", "English", "View notes", "  ", "\n")
    assert [words for words in chrome if words in diary.page(day).text] == []


def test_a_page_view_gives_its_text_once_with_split_words_mended():
    page = diary.page("1964-05-11")
    assert page.text.count("OUTER LIMITS") == 1
    assert "8 distinct monsters." in page.text
    assert "8 distinct mon-\nsters." in page.verbatim
    assert (page.excerpt, page.gaps) == (False, ())


def test_a_comparison_gives_only_the_newer_revision():
    page = diary.page("1970-09-10")
    assert page.excerpt
    assert page.text.count("Claude had a game") == 1
    assert "it is replaced by a white marker and the player" in page.text
    assert [old for old in ("mankén", "Goo bourd", "tollow", "slove", "pole team") if old in page.text] == []


def test_struck_words_are_in_the_verbatim_view_alone():
    page = diary.page("1965-11-06")
    assert marked(page, "struck") == ["First to complete a"]
    assert "edges. First to complete a When the marker enters a" in shown(page, "verbatim")
    assert "at all edges. When the marker enters a number" in " ".join(shown(page, "reading"))


def test_underlining_and_the_transcribers_notes_are_kept():
    page = diary.page("1970-09-10")
    assert marked(page, "underline") == ["Claude", "Wald", "CONSTELLATION", "GO", "VEROQ", "HIGH DECK"]
    assert marked(page, "note")[:2] == ["[Crossed Out]", "[crossed out]"]


@pytest.mark.parametrize("view", ["reading", "verbatim"])
def test_the_lines_that_the_concensus_comparison_omits_are_gaps(view):
    page = diary.page("1965-11-06")
    blocks = shown(page, view)
    gaps = [index for index, block in enumerate(blocks) if block == "⟨gap⟩"]
    assert (len(gaps), gaps[0]) == (3, 0)
    assert blocks[gaps[1] - 1].endswith("most with 3")
    assert blocks[gaps[2] + 1].startswith("[DIAGRAM #1")
    assert "lines 11 to 12" in page.gaps[1]


@pytest.mark.parametrize("view", ["reading", "verbatim"])
def test_the_missing_end_of_veroq_is_a_gap(view):
    page = diary.page("1970-09-10")
    *_, last_words, gap = shown(page, view)
    assert (last_words[-14:], gap) == ("(cont. on 9/9)", "⟨gap⟩")
    assert "9 September" in page.gaps[-1]


@pytest.mark.parametrize(("slip", "guess"), [("manker", "marker"), ("bound", "board"), ("item", "team")])
def test_a_slip_is_glossed_and_not_corrected(slip, guess):
    page = diary.page("1970-09-10")
    glosses = {page.verbatim[mark.start : mark.end]: mark.remark for mark in page.marks if mark.kind == "gloss"}
    assert glosses[slip] == f"Probably “{guess}”."
    assert f" {slip}" in page.text


def test_an_inferred_date_says_so():
    assert [diary.page(day).date_inferred for day in FILES] == [False, False, True]
    assert "(date inferred)" in diary.page("1970-09-10")._repr_html_()


@every_page
def test_the_read_command_prints_json(day, capsys):
    assert main(["read", str(FILES[day]), "--json"]) == 0
    [page] = json.loads(capsys.readouterr().out)
    assert (page["date"], page["text"]) == (day, diary.page(day).text)
    assert page["title"] == ("1965_Sackson_330_November 06" if day == "1965-11-06" else None)
    assert (page["continued_on"], page["continued_from"]) == (["9/9"] * (day == "1970-09-10"), [])


def test_the_read_command_prints_for_people(capsys):
    assert main(["read", str(FILES["1965-11-06"]), "--verbatim"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("Saturday 6 November 1965 (an excerpt)\n\n<Gap. This copy omits lines 1 to 6")
    assert "edges. ~~First to complete a~~ When" in printed


def test_they_are_read_with_the_standard_library_alone():
    program = f"from sackson import diary; print([len(diary.page(day).text.split()) for day in {list(FILES)}])"
    done = subprocess.run([sys.executable, "-S", "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", "[226, 274, 467]\n")


def test_a_page_that_we_do_not_ship_is_refused_with_those_that_we_do():
    with pytest.raises(ValueError, match="1964-05-11, 1965-11-06, 1970-09-10"):
        diary.page("1970-09-09")
