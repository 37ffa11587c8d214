"""Opening an edition: what it finds, what it refuses, and what it does when its files change."""

import pickle
import subprocess
import sys

import pytest

import sackson
from sackson.editions import edition as editions
from support import ROOT
from support.editions import HARBOUR, edit, harbour

DUEL = (HARBOUR / "games" / "duel.py").read_text("utf-8")


def called(name):
    return DUEL.replace("Duel.game()", f"Duel.game({name!r})")


def test_ours_is_the_default_edition_and_is_whole():
    ours = sackson.edition()
    assert sackson.edition(ROOT) is sackson.edition(ROOT / "notebooks" / "start.ipynb") is ours
    assert ours.game("veroq") is sackson.game("veroq")
    assert (ours.faults, ours.page_faults, len(ours.pages)) == ([], [], 3)
    for game in ours.own_games.values():
        assert ours.essay(game).is_file()
        assert ours.opening_match(game).game.name == game.name
    assert ours.page("1970-09-10") == sackson.diary.page("1970-09-10")


def test_an_edition_has_its_own_games_and_ours_only_if_it_includes_them(tmp_path):
    folder = harbour(tmp_path)
    assert sackson.edition(folder).game_names() == ["duel"]
    assert "duel" not in sackson.game_names()
    with pytest.raises(ValueError, match="'veroq' is not a game of Harbour"):
        sackson.edition(folder).game("veroq")
    edit(folder / "edition.toml", "format = 1", "format = 1\ninclude_sackson = true")
    both = sackson.edition(folder)
    assert both.game_names() == ["duel", *sackson.edition().own_games]
    assert both.essay(both.game("veroq")) == ROOT / "notebooks" / "veroq.ipynb"
    assert [imprint.title for imprint in both.imprints] == ["Harbour <Games> & Co", "Sid Sackson’s diaries"]
    assert not list(folder.rglob("__pycache__"))


def test_the_classics_are_an_edition():
    classics = sackson.edition(ROOT / "examples" / "classics")
    assert (len(classics.game_names()), len(classics.pages), classics.faults) == (8, 8, [])


def test_essays_and_matches_are_found_by_name_or_by_the_manifest(tmp_path):
    folder = harbour(tmp_path, {"notebooks/Duel.ipynb": "{}", "notebooks/other.ipynb": "{}"})
    (folder / "notebooks" / "matches").mkdir()
    for seed, name in enumerate(["a", "duel", "z"]):
        sackson.edition(folder).game("duel").start(seed).save(folder / "notebooks" / "matches" / f"{name}.json")

    def found():
        edition = sackson.edition(folder)
        return edition.essay(edition.game("duel")).name, edition.opening_match(edition.game("duel")).seed

    assert found() == ("Duel.ipynb", 1)
    with (folder / "edition.toml").open("a") as manifest:
        manifest.write("[games.duel]\nessay = 'notebooks\\Other.ipynb'\nmatch = 'notebooks/matches/z.json'\n")
    assert found() == ("other.ipynb", 2)


def test_a_page_is_found_by_its_name_or_date_and_a_typed_one_can_have_notes(tmp_path):
    notes = 'format = 1\nfile = "duel.txt"\ndate = 1999-01-02\n'
    folder = harbour(tmp_path, {"transcriptions/duel.toml": notes, "transcriptions/empty.txt": ""})
    edit(folder / "games" / "duel.py", '"duel.txt"', '"1999-01-02"')
    edition = sackson.edition(folder)
    assert edition.pages == [edition.page("DUEL")] == list(edition.game("duel").pages)
    assert (edition.pages[0].heading, edition.pages[0].is_from_the_diary) == ("Saturday 2 January 1999", False)
    assert edition.page_faults == [f"{folder / 'transcriptions' / 'empty.txt'}: it is empty"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_manifest_reads_as_people_save_it(tmp_path, encoding):
    folder = harbour(tmp_path, {"edition.toml": None})
    (folder / "Edition.TOML").write_bytes('Title = "Café’s"\r\nRIGHTS = "Ask first"\r\n'.encode(encoding))
    assert sackson.edition(folder).imprints[0][:3] == ("Café’s", "", "Ask first.")


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        ("title = Harbour", "not valid TOML"),
        ("", "it has no title"),
        ("title = 3", "title must be text"),
        ('title = "A"\ncredits = "B"', "Did you mean 'credit'?"),
        ('title = "A"\nformat = 2', "newer than this release's 1"),
        ('title = "A"\ninclude_sackson = "yes"', "true or false"),
        (f'title = "A"\nrights = "{"x" * 401}"', "the limit is 400"),
        ('title = "A"\ngames = ["duel"]', "like [games.my_game]"),
        ('title = "A"\n[games.duel]\ncredit = "B"', "must stand above [games.duel]"),
        ('title = "A"\n[games.duel]\nessay = "../mine.ipynb"', "lies outside"),
        ('title = "A"\n[games.duel]\nmatch = "games/duel.py"', "must be a .json file"),
        ('title = "A"\n[games.duel]\nessay = "notebooks/gone.ipynb"', "notebooks/gone.ipynb, is missing"),
    ],
)
def test_a_faulty_manifest_is_one_line_with_the_file_and_the_cause(tmp_path, manifest, cause):
    folder = harbour(tmp_path, {"edition.toml": manifest})
    with pytest.raises(ValueError) as refusal:
        sackson.edition(folder)
    [line] = str(refusal.value).splitlines()
    assert line.startswith(f"{folder / 'edition.toml'}: ")
    assert cause in line


def test_what_is_no_edition_is_refused(tmp_path):
    for place, cause in [(tmp_path, "it is not an edition"), (tmp_path / "gone", "no such folder"), ("", "Give the")]:
        with pytest.raises(ValueError, match=cause):
            sackson.edition(place)


@pytest.mark.parametrize(("name", "holder"), [("Duel", "games/duel.py has"), ("veroq", "ships with sackson has")])
def test_a_clash_of_names_is_refused(tmp_path, name, holder):
    with pytest.raises(ValueError, match=f"second.py: its game is called {name}, a name that .*{holder}"):
        sackson.edition(harbour(tmp_path, {"games/second.py": called(name)}))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def (", "line 1: It raised SyntaxError"),
        ("import no_such_library", "line 1: It raised ModuleNotFoundError"),
        ("raise SystemExit(3)", "line 1: It raised SystemExit"),
        ("\nwhile True: pass", "line 2: It hangs"),
        (called("broken").replace("duel.txt", "gone.txt"), "The page gone.txt cannot be read"),
        (called("broken").replace("the better card scores", "the best card scores"), "is not on the page"),
        (called("../broken"), "cannot name a game"),
        ("import sackson\nsackson.edition(__file__).game('duel')", "cannot ask its edition"),
    ],
)
def test_one_broken_game_leaves_the_others(tmp_path, monkeypatch, source, cause):
    monkeypatch.setattr(editions, "PATIENCE", 1.0 if "hangs" in cause else editions.PATIENCE)
    folder = harbour(tmp_path, {"games/broken.py": source})
    edition = sackson.edition(folder)
    assert edition.game_names() == ["duel"]
    [fault] = edition.faults
    assert fault.startswith(str(folder / "games" / "broken.py"))
    assert cause in fault
    assert fault in repr(sackson.gallery(edition))
    with pytest.raises(ValueError) as refusal:
        edition.game("broken")
    assert str(refusal.value) == fault


def test_a_section_for_a_game_that_is_not_there_is_a_fault(tmp_path):
    [fault] = sackson.edition(harbour(tmp_path, {"edition.toml": 'title = "A"\n[games.dual]'})).faults
    assert fault.endswith("edition.toml: it has a section for dual, but no file defines that game.")


def test_files_import_their_neighbours_and_two_editions_keep_theirs_apart(tmp_path):
    editions = [
        sackson.edition(
            harbour(
                tmp_path / title,
                {
                    "games/names.py": f"TITLE = {title!r}",
                    "games/random.py": "",
                    "games/folder/__init__.py": "from .rules import GAME",
                    "games/folder/rules.py": "import random, names\nfrom duel import Duel, GAME as BASE\n"
                    "class Other(Duel):\n    title = names.TITLE + random.choice('!')\nGAME = Other.game()",
                },
            )
        )
        for title in ("One", "Two")
    ]
    assert [(e.game_names(), e.game("other").title) for e in editions] == [
        (["duel", "other"], "One!"),
        (["duel", "other"], "Two!"),
    ]


def test_a_game_that_its_file_registers_stays_in_its_edition(tmp_path):
    source = called("quiet").replace("GAME = ", "import sackson\nsackson.register(") + ")"
    folder = harbour(tmp_path, {"games/quiet.py": source})
    assert sackson.edition(folder).game_names() == sackson.edition(folder).game_names() == ["duel", "quiet"]
    assert "quiet" not in sackson.game_names()


def test_opening_it_again_reads_an_edit_and_another_process_says_that_it_has_changed(tmp_path):
    folder = harbour(tmp_path)
    first = sackson.edition(folder).game("duel")
    parcel = pickle.dumps(sackson.play_out(first.start(3)))

    def elsewhere():
        code = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
        ran = subprocess.run([sys.executable, "-X", "utf8", "-c", code], input=parcel, capture_output=True)
        return (ran.stdout + ran.stderr).decode()

    assert elsewhere().strip() == repr(pickle.loads(parcel))
    assert sackson.edition(folder).game("duel").state is first.state
    edit(folder / "games" / "duel.py", "Die(6)", "Die(4)")
    assert sackson.edition(folder).game("duel").state is not first.state
    assert "has changed since it was opened" in elsewhere()


def test_a_loose_game_depends_only_on_the_files_that_it_names(tmp_path):
    page = (HARBOUR / "transcriptions" / "duel.txt").read_text("utf-8")
    for name, text in {"duel.py": DUEL, "duel.txt": page, "diary.txt": "Private.", "setup.py": "1 / 0"}.items():
        (tmp_path / name).write_text(text, "utf-8")
    edition = sackson.edition(tmp_path)
    edition.game("duel").start(1).save(tmp_path / "saved.json")
    assert sackson.edition(tmp_path).game("duel").state is edition.game("duel").state
    assert (edition.faults, edition.load(tmp_path / "saved.json").seed) == ([], 1)
    assert tmp_path / "diary.txt" not in edition.layout.sources(lessons=True)
    with pytest.raises(ValueError, match=r"use sackson\.edition\(folder\)\.load"):
        sackson.load(tmp_path / "saved.json")
