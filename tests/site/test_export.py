"""The exported files."""

import subprocess
import sys
import zipfile
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import sackson
from sackson.cli import main
from sackson.hosts.site import assets, building, essays, lessons, runtime
from sackson.hosts.site.layout import Site
from support import ROOT
from support.exported import shared_site

GAME = sackson.game("constellation")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shared_site(tmp_path_factory)


@pytest.fixture(scope="module")
def pages(folder):
    return {path: BeautifulSoup(path.read_bytes(), "lxml") for path in folder.rglob("*.html")}


@pytest.fixture(scope="module")
def bare():
    """A site with no pages, and with stand-ins for Pyodide's files."""
    site = Site(python=True)
    assets.add(site, dict.fromkeys(runtime.SHA256, b""))
    return site


def test_every_address_leads_to_a_file_of_the_site_and_nothing_is_loaded_from_outside(folder, pages):
    reached = set()
    for path, page in pages.items():
        for element in page.select("[href], [src]"):
            address = urlsplit(element.get("href") or element["src"])
            if address.scheme == "data" or (element.name == "a" and address.scheme == "https"):
                continue
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            assert target.is_file(), (path, address)
            assert target.is_relative_to(folder)
            if address.fragment and target.name != "play.html":
                assert pages[target].find(id=address.fragment) or pages[target].find(id=unquote(address.fragment))
            reached |= {target} - {path}
    assert set(pages) - reached <= {folder / "play.html"}


def test_home_leads_to_every_game_essay_and_page(folder, pages):
    linked = {link["href"] for link in pages[folder / "index.html"].select("main a")}
    shipped = [path.name for path in (ROOT / "sackson" / "games").iterdir() if (path / "__init__.py").exists()]
    assert {f"games/{name}.html" for name in shipped} <= linked
    assert {f"essays/{path.stem}.html" for path in (ROOT / "notebooks").glob("*.ipynb")} <= linked
    assert {"pages/1964-05-11.html", "pages/1965-11-06.html", "pages/1970-09-10.html"} <= linked
    assert "Claude had a game he called" in pages[folder / "pages" / "1970-09-10.html"].get_text()


def test_no_essay_is_left_with_a_still_of_an_explorer(folder, pages):
    written = {path: page for path, page in pages.items() if folder / "essays" in path.parents}
    assert [path for path, page in written.items() if "This is a still" in page.get_text()] == []
    assert [path for path in written if "key" in path.relative_to(folder).as_posix()] == []
    assert written[folder / "essays" / "outer-limits.html"].select("[data-stored][data-move='15']")


def test_lessons_are_live_only_if_they_need_no_code_and_the_site_has_python(folder, pages, bare):
    live = ["1.html", "2.html", "3.html"] * runtime.is_cached()
    assert sorted(path.name for path in folder.glob("lessons/*")) == live
    cards = [link["href"] for link in pages[folder / "index.html"].select("#lessons h3 a")]
    assert cards[: len(live)] == [f"lessons/{name}" for name in live]
    assert cards[3] == "essays/lessons/4-write-a-game.html"
    assert lessons.live(bare, "lessons/2-predict-then-simulate.ipynb").number == 2
    assert lessons.live(Site(python=False), "lessons/2-predict-then-simulate.ipynb") is None


def test_stored_matches_are_small(folder):
    assert max(path.stat().st_size for path in (folder / "stored").iterdir()) < 400_000


def test_pyodide_comes_with_its_licence_notice(bare):
    notice = bare.files["python/NOTICE.txt"].decode()
    assert all(words in notice for words in ("Mozilla Public License", runtime.VERSION, "Redistribution and use"))


def test_the_workers_package_needs_only_the_standard_library(bare, tmp_path):
    (tmp_path / "bundle.zip").write_bytes(bare.files["python/sackson.zip"])
    zipfile.ZipFile(tmp_path / "bundle.zip").extractall(tmp_path)
    script = """if True:
        import json, sackson
        from sackson.hosts.site.inside import Worker
        worker = Worker(print)
        assert "state" in json.loads(worker.answer(json.dumps({"opening": {"lesson": 3, "links": ""}})))
        worker.answer(json.dumps({"opening": {"archive": True}}))
        found = json.loads(worker.answer(json.dumps({"message": {"do": "search", "words": "monster"}})))
        print(sackson.__file__, found["state"]["finder"]["total"], len(sackson.paper.kit("veroq")) > 0)"""
    done = subprocess.run([sys.executable, "-ES", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == f"{tmp_path / 'sackson' / '__init__.py'} 1 True\n", done.stderr


def test_without_pyodide_the_command_says_so_and_reminds_of_the_rights(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(building, "_games", lambda: [GAME])
    monkeypatch.setattr(essays, "add", lambda *given: [])
    assert main(["export", str(tmp_path), "--no-pyodide"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert all(words in said for words in ("no Python", "The Strong’s volunteers", "heirs", "consulted before"))
    assert (tmp_path / "games" / "constellation.html").is_file()
    assert not (tmp_path / "python").exists()


def converted(bare, folder, notebooks):
    for name, cells in notebooks.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(new_notebook(cells=cells), folder / name)
    site = Site(python=True)
    site.files = dict(bare.files)
    written = essays.add(site, folder, {GAME: "games/constellation.html"})
    return {essay.name: BeautifulSoup(site.files[essay.path], "lxml").main for essay in written}


def shown(html):
    return new_code_cell("x", outputs=[new_output("display_data", {"text/html": html})])


def test_links_between_notebooks_work_and_keys_stay_out(bare, tmp_path):
    text = "# A <b>&amp; B\n\n[up](../my%20essay.ipynb#Part) [key](keys/1.ipynb) [out](../../docs/lab.md)"
    hidden = ("lessons/keys/1.ipynb", "lessons/1-key.ipynb", "Teacher notes.ipynb", ".ipynb_checkpoints/a.ipynb")
    notebooks = {name: [new_markdown_cell(text)] for name in ("my essay.ipynb", "lessons/monkeys.ipynb", *hidden)}
    found = converted(bare, tmp_path, notebooks)
    assert sorted(found) == ["lessons/monkeys.ipynb", "my essay.ipynb"]
    assert [link["href"] for link in found["lessons/monkeys.ipynb"].select("a")] == ["../my%20essay.html#Part"]
    assert "up key out" in found["lessons/monkeys.ipynb"].get_text()


def test_advice_that_holds_only_in_jupyterlab_is_left_out(bare, tmp_path):
    text = (
        "# T\n\nIt is *his*. Choose **Run ▸ Run All Cells** to play. You need no Python. Is 1 < 2?\n\n*Run All Cells.*"
    )
    [page] = converted(bare, tmp_path, {"a.ipynb": [new_markdown_cell(text)]}).values()
    assert [str(paragraph) for paragraph in page.select("p:not([class])")] == [
        "<p>It is <em>his</em>. Is 1 &lt; 2?</p>"
    ]


def test_each_still_is_a_live_board_or_leads_to_one(bare, tmp_path):
    match = sackson.edition().opening_match(GAME)
    explorer = sackson.explore(match, move=5)
    coded = match.under(GAME.with_rules(last_whites=sackson.Code("def nobody(**given):\n    return None")))
    stills = [explorer._repr_mimebundle_()[0]["text/html"], match.after(3)._repr_html_(), coded._repr_html_()]
    stills.append(stills[0].replace("data-match", "data-other"))
    explorer.close()
    [page] = converted(bare, tmp_path, {"a.ipynb": [shown(still) for still in stills]}).values()
    assert [screen["data-move"] for screen in page.select("[data-stored]")] == ["5"]
    third, with_code, fallback = (link["href"] for link in page.select("a"))
    assert sackson.load(f"https://example.org/{third}").moves == match.moves[:3]
    assert (with_code.partition("#")[0], fallback) == ("../play.html", "../games/constellation.html")


@pytest.mark.parametrize("text", ["", "{", "[]", '{"nbformat": 4}', '{"nbformat": 9, "cells": []}'])
def test_a_damaged_notebook_is_named(bare, tmp_path, text):
    (tmp_path / "bad.ipynb").write_text(text)
    with pytest.raises(ValueError, match=r"bad\.ipynb: it cannot be read as a notebook"):
        converted(bare, tmp_path, {})
