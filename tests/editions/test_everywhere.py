"""An author's game in the commands, the explorer, the reading room and on paper."""

import json
import os
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

import sackson
from sackson.archive import Archive
from sackson.authoring.examining import unquoted
from sackson.cli import main
from sackson.explorer.presenter import ExplorerPresenter
from sackson.reading_room import ArchivePresenter
from support.editions import HARBOUR, harbour

SAID = ("Edited for the Harbour games club.", "Free to copy for teaching.", "The club made the readings.")
OURS = ("model-labelled", "Sackson", "Strong")


@pytest.fixture
def run(capsys):
    def printed(*words, status=0):
        assert main([str(word) for word in words]) == status
        return "".join(capsys.readouterr())

    return printed


def is_the_clubs(text):
    return all(said in text for said in SAID) and not any(word in text for word in OURS)


def test_the_labs_commands_take_an_edition(run):
    def figures(*words):
        return json.loads(run(*words, "duel", "--edition", HARBOUR, "--matches", 20, "--json"))

    assert figures("simulate", "--jobs", 2) == sackson.simulate(sackson.edition(HARBOUR).game("duel"), 20).to_dict()
    assert figures("compare", "--to", "better=near")["kind"] == "sackson comparison"
    assert figures("sweep", "--over", "cards=2,3")["kind"] == "sackson sweep"
    assert figures("claims") == []
    assert "better=high and better=near part" in run("witness", "duel", "better", "--edition", HARBOUR)
    assert "'duel' is not a known game" in run("simulate", "duel", status=1)


@pytest.mark.parametrize("named", [("duel", "--edition", HARBOUR), (HARBOUR / "games" / "duel.py",)])
def test_sheets_carry_the_manifests_credit(run, tmp_path, named):
    sheets = run("print", *named, "--out", tmp_path).splitlines()
    assert len(sheets) == 2
    for sheet in map(tmp_path.joinpath, sheets):
        assert is_the_clubs(BeautifulSoup(sheet.read_text("utf-8"), "html.parser").footer.text)


def test_the_explorer_and_the_gallery_carry_it_too():
    edition = sackson.edition(HARBOUR)
    assert is_the_clubs(ExplorerPresenter("duel", edition=edition).state["rules"]["credit"])
    assert is_the_clubs(sackson.gallery(HARBOUR)._repr_html_())
    assert "model-labelled" in ExplorerPresenter("veroq").state["rules"]["credit"]


def test_a_game_that_cannot_be_drawn_leaves_the_rest_of_the_gallery(tmp_path):
    source = "from duel import Duel\nGAME = Duel.game('blind', picture=lambda view: 1 / 0)"
    gallery = BeautifulSoup(sackson.gallery(harbour(tmp_path, {"games/z.py": source}))._repr_html_(), "html.parser")
    assert len(gallery.select("img")) == 1
    assert "z.py: line 2: It raised ZeroDivisionError" in gallery.text


def test_its_pages_are_searched_cited_and_played_as_its_own(run):
    assert "DUEL" in run("search", "pack numbered", "--edition", HARBOUR)
    with Archive(edition=HARBOUR) as archive:
        presenter = ArchivePresenter(archive, boards=ExplorerPresenter)
        assert is_the_clubs(presenter.state["credit"])
        assert (presenter.state["title"], presenter.state["page"]["playable"]) == (
            "Harbour <Games> & Co",
            [["duel", "DUEL"]],
        )
        assert presenter.handle({"do": "play", "game": "duel"})["board"]["title"] == "DUEL"
        assert archive.cite("DUEL") == "DUEL, undated page. The author’s own page."
        assert is_the_clubs(" ".join(ElementTree.fromstring(archive.export("tei")).itertext()))


def test_a_file_with_two_games_or_none_says_so_and_moves_of_two_words_are_kept_apart(run, tmp_path):
    two = tmp_path / "two.py"
    source = (HARBOUR / "games" / "duel.py").read_text("utf-8").replace("choose=hands", 'choose=hands, write="lay {}"')
    two.write_text(
        source.replace('"duel.txt"', repr(str(HARBOUR / "transcriptions" / "duel.txt"))) + "B = Duel.game('b')"
    )
    assert f"it defines the games duel and b. Choose one, like {two}:duel" in run("witness", two, "better", status=1)
    assert "; lay " in run("witness", f"{two}:b", "better")
    (tmp_path / "none.py").touch()
    assert "it defines no game" in run("simulate", tmp_path / "none.py", status=1)


def test_a_command_inside_an_edition_says_to_name_it(run, monkeypatch):
    monkeypatch.chdir(HARBOUR)
    assert run("print", "duel", status=1).endswith("add --edition .\n")


@pytest.mark.parametrize(("day", "is_his"), [("Tuesday 3 March 2026", False), ("Thursday 4 March 1971", True)])
def test_a_typed_page_is_not_given_to_sackson_unsaid(tmp_path, day, is_his):
    page = (HARBOUR / "transcriptions" / "duel.txt").read_text("utf-8")
    game = sackson.edition(harbour(tmp_path, {"transcriptions/duel.txt": f"{day}\n{page}"})).game("duel")
    assert ("That does not extend to Sid Sackson’s diary" in sackson.paper.rule_sheet(game)) == is_his
    assert any("is credited to Sackson" in note for note in unquoted(game)) == is_his


def test_notebooks_opens_the_edition_in_place_or_a_copy_that_runs(run, tmp_path, monkeypatch):
    folder, started = harbour(tmp_path, {"notebooks/a.ipynb": "{}", "notebooks/duel.ipynb": "{}"}), []

    def start(program, command):
        started.extend(command)
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "execv", start)
    run("notebooks", "--edition", folder, "--", "--allow-root", status=130)
    assert started[-3:] == [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/lab/tree/notebooks/duel.ipynb",
        "--allow-root",
    ]
    assert "5 files copied" in run("notebooks", tmp_path / "copy", "--edition", folder, "--copy-only")
    assert sackson.edition(tmp_path / "copy").game_names() == ["duel"]
