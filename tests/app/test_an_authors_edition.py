"""`sackson serve --edition`, on an edition in which much is broken."""

import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from sackson.editions import opened
from sackson.hosts.app import programme
from support import run_async
from support.app import Visitor, served
from support.editions import HARBOUR, edit, harbour
from support.schooling import numbers_of

DUEL = (HARBOUR / "games" / "duel.py").read_text(encoding="utf-8")
LESSON = """
import sackson
from sackson.lessons import Board, Lesson, Marks, Step, Write, passage

GAME = sackson.edition(__file__).game("{game}")
MARKS = Marks("marks", "Mark what you doubt.", passage=passage(GAME, "Duel is", "score wins."), ruling="ruling")
STEPS = [Step("Read", [MARKS, Write("ruling", "How do you rule?")]), Step("Play", [Board("board", GAME)])]
LESSON = Lesson("The <better> card", GAME, STEPS)
"""


def variant(name, picture=None):
    drawn = f"def draw(view):\n    {picture}\n\n\nGAME.picture = draw\n" if picture else ""
    return DUEL.replace("Duel.game()", f'Duel.game("{name}")') + drawn


def store_a_match(folder, name):
    match = opened(folder).game(name).start(1)
    match.play(match.legal_moves()[0])
    (folder / "notebooks" / "matches").mkdir(parents=True, exist_ok=True)
    match.save(file := folder / "notebooks" / "matches" / f"{name}.json")
    return file


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {
        "games/unloadable.py": "1 / 0",
        "games/undrawable.py": variant("undrawable", "return view['nothing']"),
        "games/stale.py": variant("stale"),
        "notebooks/lessons/1-unloadable.py": "import nothing",
        "notebooks/lessons/2-duel.py": LESSON.format(game="duel"),
        "notebooks/lessons/3-undrawable.py": LESSON.format(game="undrawable"),
    }
    made = harbour(tmp_path_factory.mktemp("author"), files)
    store_a_match(made, "duel")
    edit(store_a_match(made, "stale"), '"moves": ["', '"moves": ["x')
    return made


@pytest.fixture(scope="module")
def app(folder):
    with (
        (folder.parent / "log").open("w+") as log,
        served(folder.parent, f"--edition={folder}", "--no-site", log=log) as at,
    ):
        yield at


def test_the_pages_are_the_editions_and_say_nothing_of_sackson(app):
    home, teach = (Visitor(app).get(path).text.partition("</head>")[2] for path in ("", "teach"))
    for page in (home, teach):
        assert "Harbour &lt;Games&gt; &amp; Co" in page and "Free to copy for teaching. The club made the" in page
        assert [word for word in ("Sackson", "diary", "model-labelled", "undrawable", "<Games>") if word in page] == []
    assert "invented club’s notebook" in home and "The &lt;better&gt; card" in home
    assert "game=duel&amp;stored" in home and "game=stale&amp;stored" not in home and "play?game=stale" in home


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("play?game=unloadable", "harbour/games/unloadable.py: line 1: It raised ZeroDivisionError"),
        ("paper?game=undrawable", "harbour/games/undrawable.py: line"),
        ("play?game=stale&stored", "harbour/notebooks/matches/stale.json: the record does not replay"),
        ("lesson?n=1", "harbour/notebooks/lessons/1-unloadable.py: line 1"),
        ("lesson?n=3", "harbour/games/undrawable.py: line"),
    ],
)
def test_what_is_broken_is_told_once_at_the_start_and_refused_without_the_servers_paths(app, folder, path, cause):
    page = Visitor(app).get(path).text
    assert "has a fault" in page and cause in page and str(folder.parent) not in page
    assert (folder.parent / "log").read_text().count(cause) == 1


def test_an_authors_game_is_played_linked_studied_printed_and_taught(app, folder):
    game = opened(folder).game("duel")

    async def visit():
        visitor, student = Visitor(app), Visitor(app)
        tab = await visitor.open("play?game=duel&stored")
        link = urlsplit((await tab.do("link"))["link"]["address"])
        assert (await visitor.open(f"play#{link.fragment}")).state["steps"]["moves"] == 1
        await tab.do("open", text=(folder / "notebooks" / "matches" / "duel.json").read_text())
        await tab.do("lab", what="study", matches=20)
        fault = (await tab.send("open", text='{"kind": "sackson match", "format": 1, "game": "unloadable"}'))["notice"]
        assert "unloadable.py" in fault["text"] and str(folder.parent) not in fault["text"]
        assert (await (await visitor.open("archive")).send("play", game="duel"))["board"]["table"]["legal"]
        assert "The club made the readings." in visitor.get("paper?game=duel").text

        code = visitor.post("teach", game="duel", read_first="on").partition("=")[2]
        reading = await student.open(f"class?code={code}")
        await reading.do("join")
        mark = (await reading.do("mark", **numbers_of(game, "the better card")))["latest"]
        await reading.do("ruling", mark=mark, text="The lower.")
        assert (await reading.do("commit"))["readings_by"] == "The club made the readings."
        await reading.do("choose", name="better", reading="near")
        number = (await reading.do("hand_in"))["lesson"]
        assert (await student.open(f"lesson?n={number}&class={code}")).state["at"] == 2

        state = await tab.until(lambda state: not state["lab"]["running"], sending="poll")
        assert state["lab"]["sheets"][0]["method"].startswith("20 matches")

    run_async(visit())


def test_a_game_that_hangs_when_drawn_is_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(programme, "PATIENCE", 0.2)
    files = {"games/duel.py": variant("duel", "while True: pass")}
    offered = programme.Programme(opened(harbour(tmp_path, files)))
    [fault] = offered.faults
    assert "duel.py: " in fault and "It hangs" in fault and offered.games == []


def test_a_faulty_manifest_stops_the_server_with_one_line_and_touches_no_file(tmp_path):
    options = [f"--edition={harbour(tmp_path, {'edition.toml': 'title ='})}", f"--classes={tmp_path}/classes.sqlite"]
    ended = subprocess.run([sys.executable, "-m", "sackson", "serve", *options], capture_output=True, text=True)
    [line] = ended.stderr.splitlines()
    assert ended.returncode == 1 and "edition.toml: it is not valid TOML" in line
    assert not (tmp_path / "classes.sqlite").exists()
