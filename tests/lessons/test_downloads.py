"""`sackson answers`."""

import csv
import io

import pytest

from sackson.cli import main

# As the first release wrote one.
RELEASED = (
    "\ufefflesson,exercise,name,answer,tries,result\r\n"
    "1,1a,marks,“he takes these.”,1,noted\r\n"
    '1,1b,ruling,"\'=Next; I rule,\nfor “him”",2,noted\r\n'
    "1,3,isolated,,0,open\r\n"
)
ROWS = list(csv.reader(io.StringIO(RELEASED[1:])))


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


@pytest.fixture
def join(tmp_path, capsys):
    def run(files, *options):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["answers", str(tmp_path), *options])
        printed = capsys.readouterr()
        return status, list(csv.DictReader(io.StringIO(printed.out))), printed.err.splitlines()

    return run


@pytest.mark.parametrize(
    "content",
    [
        RELEASED,
        saved(ROWS, delimiter=";").encode("cp1252"),
        saved(ROWS, delimiter="\t").encode("utf-16"),
        "sep=;\n" + saved([["My answers"], [], *([*row, "", ""] for row in ROWS), [""] * 8], delimiter=";"),
        saved([[cell.title() for cell in ROWS[0][::-1]], *(row[::-1] for row in ROWS[1:])], quoting=csv.QUOTE_ALL),
        RELEASED.replace("\n1,", "\n1.0,").replace(",2,", ",2.00,").replace("'=", "="),
    ],
    ids=["released", "excel", "unicode text", "padded", "reordered", "numbers"],
)
def test_a_file_is_read_however_it_was_saved(join, content):
    status, rows, _ = join({"Bo/lesson-1.csv": content})
    assert status == 0
    assert [list(row.values()) for row in rows] == [["Bo/lesson-1", *row, "", "Bo/lesson-1.csv"] for row in ROWS[1:]]


def test_every_file_is_joined_or_named(join, reader):
    first = reader.do("csv", student="Zoë")["download"]["text"]
    reader.answer("isolated", ["a7"])
    later = reader.do("csv", student="Zoë")["download"]["text"]
    files = {
        "lesson-1-Zoë.csv": first,
        "again.csv": later,
        "lesson-1-Zoë (1).csv": first,
        "Bo.csv": RELEASED,
        "Cy.csv": RELEASED,  # with no name in them, the same answers may be another student's
        "cut.csv": RELEASED[: RELEASED.index("I rule")],
        "short.csv": RELEASED[:-5],
        "empty.csv": "",
        "marks.xlsx": b"PK\0",
        "notes.txt": "Mark these by Friday.",
        ".DS_Store": b"\0",
    }
    _, rows, report = join(files)
    assert list(dict.fromkeys((row["student"], row["file"]) for row in rows)) == [
        ("Bo", "Bo.csv"),
        ("Cy", "Cy.csv"),
        ("Zoë", "again.csv"),
        ("Zoë", "lesson-1-Zoë.csv"),
    ]
    assert report[0] == "Joined 4 files, of 3 students. Left out: 1 repeated, 3 damaged and 2 not a download."
    for words in (
        "repeated: lesson-1-Zoë (1).csv: the same answers as lesson-1-Zoë.csv",
        "damaged: cut.csv: line 3: it is cut short",
        "damaged: short.csv: line 5: 'o' is not a result",
        "damaged: empty.csv",
        "marks.xlsx: save it as CSV",
        "notes.txt: it has no heading",
        "lesson 1 of Zoë is also in again.csv, with other answers",
        "Bo.csv: it lacks next_player",
    ):
        assert any(words in line for line in report), words


def test_the_output_can_lie_in_the_folder_and_never_replaces_a_download(join, tmp_path):
    output = tmp_path / "all.csv"
    join({"Bo.csv": RELEASED}, "-o", str(output))
    once = output.read_bytes()
    assert once.startswith("\ufeffstudent,lesson,".encode())
    assert "all.csv: it is the result of an earlier join" in join({}, "-o", str(output))[2][1]
    assert output.read_bytes() == once
    assert join({}, "-o", str(tmp_path / "Bo.csv"))[0] == 1
    assert (tmp_path / "Bo.csv").read_bytes() == RELEASED.encode()


def test_a_folder_with_no_download_is_an_error(join):
    status, _, report = join({})
    assert (status, "no download that can be read" in report[-1]) == (1, True)
