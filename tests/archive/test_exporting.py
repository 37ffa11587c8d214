"""Citations, and exports as text, JSON and TEI."""

from xml.etree import ElementTree

import pytest

from sackson import diary
from sackson.diary import Page
from support import DATA, ROOT
from support.portal import sample

TEI = {"": "http://www.tei-c.org/ns/1.0"}


def encoded(archive, wikitext):
    return archive.export("tei", [Page.from_wikitext([wikitext])]).partition("<ab><lb/>")[2].partition("</ab>")[0]


def test_a_citation_says_what_the_copy_says(archive, ours):
    archive.add(DATA / "pages" / "11-api-item.json")
    assert archive.cite("1969-06-03", "to a publisher\nin Montréal") == (
        "Sackson, Sid. Diary, page of Tuesday 3 June 1969, lines 5–6 of the transcription: “to a publisher in "
        "Montréal”. Image 1969_Sackson_174_June 03. Sid Sackson collection, The Strong, Rochester, New York. "
        "Transcribed by The Strong’s volunteers. The Sid Sackson Portal, "
        "https://sacksonportal.museumofplay.org/s/sackson-portal/item/7900"
    )
    cited = ours.cite("1970-09-10")
    assert all(words in cited for words in ("(date inferred)", "(JBFeast), revision of 2022-03-21", "in an excerpt"))
    with pytest.raises(ValueError, match="is not on the page"):
        ours.cite("1970-09-10", "words he never wrote")


def test_plain_text_shows_gaps_and_cites(ours):
    text = ours.export("text", "1965-11-06")
    assert text.startswith("Saturday 6 November 1965 (an excerpt)\n\n<Gap. This copy omits lines 1 to 6")
    assert text.endswith(ours.cite("1965-11-06") + "\n")


def test_a_json_export_can_be_imported(ours, archive, tmp_path):
    ours.save(tmp_path / "all.json")
    archive.add(tmp_path / "all.json")
    assert archive.export("json") == ours.export("json")
    with pytest.raises(ValueError, match=r"must end in one of \.txt"):
        ours.save(tmp_path / "all.doc")


def test_tei_loses_no_word_line_deletion_gap_or_note(archive):
    archive.add(DATA / "pages", ROOT / "transcriptions")
    root = ElementTree.fromstring(archive.export("tei"))
    assert [part.tag.partition("}")[2] for part in root.find("teiHeader/fileDesc", TEI)] == [
        *("titleStmt", "publicationStmt", "sourceDesc")
    ]
    for page, division in zip(archive, root.findall("text/body/div", TEI), strict=True):
        block, kinds = division.find("ab", TEI), [mark.kind for mark in page.marks]
        assert len(block.findall(".//lb", TEI)) == page.verbatim.count("\n") + 1
        assert len(block.findall(".//gap[@reason='not-in-copy']", TEI)) == kinds.count("gap")
        assert len(block.findall(".//note[@resp='#volunteers']", TEI)) == kinds.count("note")
        struck = [page.verbatim[mark.start : mark.end] for mark in page.marks if mark.kind == "struck"]
        assert [found.text for found in block.findall(".//del", TEI) if found.text] == struck
        for ours in [*block.findall(".//desc", TEI), *block.findall(".//note[@type='gloss']", TEI)]:
            ours.text = ""
        assert "".join(block.itertext()).split() == page.verbatim.replace("-\n", "-").replace("[…]", "").split() or (
            ":-\n" in page.verbatim and "".join("".join(block.itertext()).split()) == "".join(page.verbatim.split())
        )


@pytest.mark.parametrize(
    ("wikitext", "tei"),
    [
        ("num-\nber:-\none", 'num-<lb break="no"/>ber:-\n<lb/>one'),
        (
            "<u>a <s>b</u> c</s>",
            '<hi rend="underline">a </hi><del rend="strikethrough"><hi rend="underline">b</hi> c</del>',
        ),
        ("[illegible]", '<gap reason="illegible"></gap><note resp="#volunteers" place="inline">[illegible]</note>'),
        (
            "[Crossed Out]",
            '<del rend="strikethrough"><gap reason="cancelled"></gap></del>'
            '<note resp="#volunteers" place="inline">[Crossed Out]</note>',
        ),
        ("<script> & ]]> \x01", "&lt;script&gt; &amp; ]]&gt; \ufffd"),
    ],
)
def test_how_tei_is_encoded(ours, wikitext, tei):
    assert encoded(ours, wikitext) == tei


def test_an_inferred_date_is_uncertain_in_tei(ours):
    assert '<date when="1970-09-10" cert="medium">' in ours.export("tei", [diary.page("1970-09-10")])


def test_text_stays_text_in_every_output_for_a_notebook(holding):
    body = "<script>spy()</script> word (cont. on 3/7)"
    archive = holding(sample("1966-03-08", "Draft.").item_view(), sample("1966-03-08", body).item_view())
    for shown in (archive.page(1), archive.search("spy"), archive.entry(1), archive.differences(1)):
        assert "&lt;script&gt;" in shown._repr_html_() and "<script" not in shown._repr_html_()
