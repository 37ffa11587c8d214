"""Date headers, wikitext and the transcribers' habits."""

import pytest

from sackson.diary import Page
from sackson.diary.display import page_html


def page(wikitext, title=None):
    return Page.from_wikitext([wikitext], title)


@pytest.mark.parametrize(
    ("header", "day"),
    [
        ("= Thursday 14 March 1963\n73rd day - 292 days to come =", "1963-03-14"),
        ("= Thursday 14 March 1963 =", "1963-03-14"),
        ("Thursday 14 March 1963\nKite Day, founded 1958\n73rd day - 292 days to come", "1963-03-14"),
        ("MONDAY 9 MARCH\nKite Day 1964 69th day - 297 days to come", "1964-03-09"),
        ("WEDNESDAY 12 FEBRUARY\nA President, Born 1809 1969 43rd day - 322 days to come", "1969-02-12"),
        ("Monday\n9\nMarch\n1964\n52NS day", "1964-03-09"),
        ("1964\nMONDAY 9 MARCH", "1964-03-09"),
        ("THRUSDAY 12 MARCH 1964 Sold the 1958 model.", "1964-03-12"),
        ("14 TUESDAY - MARCH 1972\nHOLIDAY - 74TH DAY - 292 DAYS TO COME", "1972-03-14"),
        ("14 Tuesdat–March 1972", "1972-03-14"),
        ("MARCH 1974 - WEDNESDAY 13", "1974-03-13"),
        ("6/28\n[SEE 5/7]\n-3\n<u>14 TUESDAY</u> - MARCH 1972", "1972-03-14"),
        ("MONDAY 30 FEBRUARY 1964", None),
        ("Mailed 9 March the 1964 catalog", None),
        ("Lunch was put off till Monday 9 March 1964", None),
    ],
)
def test_the_date_in_a_header(header, day):
    assert page(f"{header}\nWords.").to_dict()["date"] == day


def test_the_title_outranks_the_header_and_can_name_an_undated_page():
    assert page("MONDAY 9 MARCH 1964", "1964_Sackson_090_March 10").date.day == 10
    assert page("MONDAY 9 MARCH 1964", "1964_Sackson_004_Index").date is None


@pytest.mark.parametrize(
    ("wikitext", "reading"),
    [
        ("num-<br>\nber and num- ber", "number and number"),
        ("CONSTEL-\nLATION", "CONSTELLATION"),
        ("<u>sugges-</u><br>\n<u>tion</u>", "suggestion"),
        ("as follows:-\nfirst - then", "as follows:- first - then"),
        ("a 4-\nhand game, two- and three-hand", "a 4-hand game, two- and three-hand"),
        ("one <s>two\nthree</s>, four", "one, four"),
        ("one <s>two\nthree", "one three"),
        ("'''''very''''' ''good''", "very good"),
        ("== Rules ==\n* first\n# second\n#3 stays", "Rules first second #3 stays"),
        ("* his own star", "* his own star"),
        ("one<!-- hidden -->\ntwo <!-- never closed", "one two <!-- never closed"),
        ("<p>one</p><p>two</p><hr>three", "one two three"),
        ("<nowiki><u>''as typed''</u></nowiki>", "<u>''as typed''</u>"),
        ("<script>x</script> =cmd() a<b and c>d", "<script>x</script> =cmd() a<b and c>d"),
        ("felt &amp; glue, R&D, &amp;lt;", "felt & glue, R&D, &lt;"),
        ("Cafe\u0301\u00a0½ bell\x07", "Café ½ bell\ufffd"),
        ("[diagram of a\nboard, never closed", "[diagram of a board, never closed"),
    ],
)
def test_the_reading_text(wikitext, reading):
    assert page(wikitext).text == reading


def test_continuation_marks_and_what_only_looks_like_them():
    marked = page("6/28 (see 5/1) 1/2 (cont.  on\n9/9) (Cont.from 2/10) [3/10] <s>(cont. on 1/1)</s> (cont'd on 12/31)")
    assert (marked.continued_on, marked.continued_from) == (["9/9", "12/31"], ["2/10"])


def test_text_stays_text_in_html():
    assert "&lt;script&gt;x&lt;/script&gt; <u>A &amp; B</u>" in page_html(page("<script>x</script> <u>A & B</u>"))
