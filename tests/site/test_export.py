"""The exported files."""

import subprocess
import sys
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook, new_output

import sackson
from sackson.hosts.site import assets, bundle, export, notebooks, runtime, stills
from sackson.hosts.site.layout import Sheet, Site
from support import ROOT
from support.editions import harbour
from support.exported import dead_links, shared_site

GAME = sackson.game("constellation")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shared_site(tmp_path_factory)


@pytest.fixture(scope="module")
def pages(folder):
    return {
        path: BeautifulSoup(path.read_bytes(), "lxml")
        for path in folder.rglob("*.html")
        if "print" not in path.parts[-2]
    }


@pytest.fixture(scope="module")
def bare():
    """The files of a site with no pages, and with stand-ins for Pyodide's."""
    site = Site(sackson.edition(), python=True)
    assets.add(site, dict.fromkeys(runtime.SHA256, b""), bundle.files(site.edition))
    return site


def test_every_address_leads_to_a_file_of_the_site_and_nothing_is_loaded_from_outside(folder):
    assert dead_links(folder) == []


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


def test_the_archives_essay_leads_to_the_reading_room_and_speaks_of_no_widget(folder, pages):
    essay = pages[folder / "essays" / "archive.html"]
    assert essay.find("a", string="Open the reading room")["href"] == "../diary.html"
    assert "widget" not in essay.article.get_text()


def test_lessons_are_live_only_if_they_need_no_code_and_the_site_has_python(folder, pages):
    live = ["1.html", "2.html", "3.html", "5.html"] * runtime.is_cached()
    assert sorted(path.name for path in folder.glob("lessons/*")) == live
    cards = [link["href"] for link in pages[folder / "index.html"].select("#lessons h3 a")]
    assert [card for card in cards if card.startswith("lessons/")] == [f"lessons/{name}" for name in live]
    assert cards[3] == "essays/lessons/4-write-a-game.html"


def test_stored_matches_are_small(folder):
    assert max(path.stat().st_size for path in (folder / "stored").iterdir()) < 400_000


def test_pyodide_comes_with_its_licence_notice(bare):
    notice = bare.files["python/NOTICE.txt"].decode()
    assert all(
        words in notice for words in ("Mozilla Public License", runtime.VERSION, "Redistribution and use", "heirs")
    )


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


def converted(folder, cells):
    """An essay of an edition that includes ours."""
    (folder / "edition.toml").write_text('title = "T"\ninclude_sackson = true')
    nbformat.write(new_notebook(cells=cells), folder / "a.ipynb")
    site = Site(sackson.edition(folder), python=True)
    site.boards[GAME.name] = "games/constellation.html"
    body = notebooks.drawn(folder / "a.ipynb", folder).body
    stills.enliven(body, Sheet(site, "essays/a.html"), folder / "a.ipynb")
    return body, site.report.remarks


def shown(html):
    return new_code_cell("x", outputs=[new_output("display_data", {"text/html": html})])


def test_advice_that_holds_only_in_jupyterlab_is_left_out(tmp_path):
    text = (
        "# T\n\nIt is *his*. Choose **Run ▸ Run All Cells** to play. You need no Python. Is 1 < 2?\n\n*Run All Cells.*"
    )
    export(tmp_path / "site", edition=harbour(tmp_path, {"notebooks/a.md": text}), pyodide=False)
    page = BeautifulSoup((tmp_path / "site" / "essays" / "a.html").read_bytes(), "lxml").main
    assert [str(paragraph) for paragraph in page.select("p")] == ["<p>It is <em>his</em>. Is 1 &lt; 2?</p>"]


def test_each_still_is_a_live_board_or_leads_to_one(tmp_path):
    match = sackson.edition().opening_match(GAME)
    explorer = sackson.explore(match, move=5)
    coded = match.under(GAME.with_rules(last_whites=sackson.Code("def nobody(**given):\n    return None")))
    saved = [explorer._repr_mimebundle_()[0]["text/html"], match.after(3)._repr_html_(), coded._repr_html_()]
    saved.append(saved[0].replace("data-match", "data-other"))
    saved.append(saved[0].replace("moves&quot;:[", "moves&quot;:[&quot;z9&quot;,"))
    explorer.close()
    page, [remark] = converted(tmp_path, [shown(still) for still in saved])
    assert [screen["data-move"] for screen in page.select("[data-stored]")] == ["5"]
    third, with_code, fallback, outdated = (link["href"] for link in page.select("a"))
    assert sackson.load(f"https://example.org/{third}").moves == match.moves[:3]
    assert (with_code.partition("#")[0], fallback) == ("../play.html", "../games/constellation.html")
    assert outdated == fallback
    assert "sackson check --update" in remark


@pytest.mark.parametrize("text", ["", "{", "[]", '{"nbformat": 4}', '{"nbformat": 9, "cells": []}'])
def test_a_damaged_notebook_is_named(tmp_path, text):
    (tmp_path / "bad.ipynb").write_text(text)
    with pytest.raises(ValueError, match=r"bad\.ipynb: it cannot be read as a notebook"):
        notebooks.drawn(tmp_path / "bad.ipynb", tmp_path)
