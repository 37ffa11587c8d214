"""`sackson new`, and what a game from outside the package gets."""

import json
import os
import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest
import yaml

import sackson
from sackson import authoring
from sackson.archive import Archive
from sackson.authoring import notebooks, scaffold
from sackson.diary.display import credit
from sackson.explorer.presenter import ExplorerPresenter
from sackson.reading_room import ArchivePresenter


@pytest.fixture(autouse=True)
def nothing_stays_registered(monkeypatch):
    monkeypatch.setattr(sackson.edition(), "registered", {})


@pytest.fixture
def unrun(monkeypatch):
    """Leave the new notebook unrun, which takes seconds, where a test is about the other files."""
    monkeypatch.setattr(notebooks, "run_and_save", lambda path: None)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return authoring.new(tmp_path_factory.mktemp("games") / "Card Row").parent


def game_in(folder):
    [file] = (path for path in folder.glob("*.py") if not path.name.startswith("test_"))
    return runpy.run_path(str(file))["GAME"]


def run(folder, *command):
    return subprocess.run([sys.executable, "-B", "-m", *command], cwd=folder, capture_output=True, text=True)


def test_a_new_folder_passes_its_tests_and_the_check(folder):
    assert sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()) == [
        *(".github/workflows/check.yml", ".gitignore", "README.md", "card_row.ipynb", "card_row.py"),
        *("matches/first.json", "page.txt", "pytest.ini", "test_card_row.py"),
    ]
    assert "3 passed" in run(folder, "pytest", "-q", "-p", "no:cacheprovider").stdout
    assert repr(authoring.check(folder)) == "Checked 1 game, 1 notebook and 1 stored match, and found no fault."


def test_its_game_gets_the_explorer_bots_witnesses_and_studies(folder):
    game = game_in(folder)
    presenter = ExplorerPresenter(game.start(setups=[[2, 6, 1, 5, 3, 4]]))
    assert presenter.state["table"]["legal"] == ["2", "4"]
    table = presenter.handle({"do": "play", "move": "4"})["table"]
    assert 'aria-label="row: 2, 6, 1, 5, 3"' in table["svg"]
    assert len(sackson.witness(game, "which_card").moves) == 1
    assert sackson.lab.simulate(game, 200, "greedy", against="random")["edge"].low > 0
    studied = run(
        folder, "sackson", "simulate", "card_row.py", "--rule", "which_card=any", "--bots", "greedy", "--json"
    )
    assert json.loads(studied.stdout)["win_rate"] == [1, 0]  # 6 + 4 + 2 against 5 + 3 + 1


def test_a_page_that_is_not_from_the_diary_is_not_credited_to_its_transcribers(folder):
    assert "Strong" not in credit(game_in(folder).pages[0])


@pytest.mark.parametrize(
    ("source", "wheel", "installed"),
    [
        ("", False, None),
        ("git+https://example.org/s@1", False, "-m pip install sackson @ git+https://example.org/s@1"),
        ("", True, "-m pip install ./vendor/sackson-1-py3-none-any.whl"),
    ],
)
def test_the_workflow_never_installs_a_package_by_our_name_alone(folder, here, source, wheel, installed):
    steps = yaml.safe_load((folder / ".github/workflows/check.yml").read_text())["jobs"]["check"]["steps"]
    install, *rest = (step["run"] for step in steps if "run" in step)
    assert rest == ["python -m pytest", "sackson check ."]
    (here / "vendor").mkdir()
    if wheel:
        (here / "vendor" / "sackson-1-py3-none-any.whl").touch()
    script, variables = 'python() { echo "$@"; }\n' + install, os.environ | {"SACKSON_SOURCE": source}
    done = subprocess.run(["bash", "-e", "-c", script], env=variables, capture_output=True, text=True)
    assert (done.returncode, done.stdout.strip()) == (0, installed) if installed else done.returncode == 1


@pytest.mark.parametrize(
    ("address", "source"),
    [
        ("https://me:secret@example.org/a/sackson.git", "git+https://example.org/a/sackson.git@abc1"),
        ("file:///home/me/sackson", ""),
    ],
)
def test_the_workflow_pins_a_public_origin_without_its_password(monkeypatch, address, source):
    origin = json.dumps({"url": address, "vcs_info": {"vcs": "git", "commit_id": "abc1"}})
    monkeypatch.setattr("importlib.metadata.distribution", lambda name: SimpleNamespace(read_text=lambda file: origin))
    assert scaffold._source() == source


def test_it_is_built_round_an_entry_that_runs_over_two_pages(command, here, unrun):
    with Archive(here / "archive") as archive:
        first = 'MONDAY 2 MARCH 1964\n\nRain. Tried ZIG ZAG with "3 <pegs>" \\ each. It dragged. (cont. on 3/1)'
        archive.add_text(first)
        archive.add_text("SUNDAY 1 MARCH 1964\n\nLunch out.\n(cont. from 3/2) A peg may jump one or two others.")
    assert command("new", "zig-zag", "--page", "1964-03-02", "--archive", "archive")[0] == 0
    game = game_in(here / "zig-zag")
    assert [str(page.date) for page in game.pages] == ["1964-03-02", "1964-03-01"]
    assert str(game.questions["which_card"].quotes[0]) == 'ZIG ZAG with "3 <pegs>" \\ each'
    assert {reading.evidence for reading in game.questions["which_card"].readings.values()} == {"conjecture"}
    assert "Strong" in credit(game.pages[0])

    command("new", "pegs", "--page", "1964-03-02", "--archive", "archive", "--quote", "may  jump one")
    [quote] = game_in(here / "pegs").questions["which_card"].quotes
    assert (str(quote), str(quote.page.date)) == ("may jump one", "1964-03-01")


@pytest.mark.parametrize("date", ["1964-05-11", "1965-11-06", "1970-09-10"])
def test_a_page_that_ships_is_copied_with_its_gaps_and_notes(here, unrun, date):
    game = game_in(authoring.new("mine", date).parent)
    assert game.pages[0].to_dict() == sackson.diary.page(date).to_dict()
    assert len(str(game.questions["which_card"].quotes[0]).split()) > 2


@pytest.mark.parametrize(
    ("typed", "module"),
    [("Échecs d’or", "echecs_dor"), ("random", "game_random"), ("pandas", "game_pandas"), ("3 up", "game_3_up")],
)
def test_any_name_gives_a_module_that_python_can_import(here, unrun, typed, module):
    (here / typed / ".git").mkdir(parents=True)
    assert authoring.new(typed).name == f"{module}.ipynb"
    assert game_in(here / typed).name == module.removeprefix("game_")


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["mine"], "mine: it exists already, and nothing is overwritten"),
        (["mine/notes"], "mine/notes: it exists already"),
        (["mine/notes/below"], "Not a directory"),
        (["weirdos"], "Choose another, like my_weirdos."),
        (["***"], "'***' cannot name a game"),
        (["a", "--archive", "mine"], "add --page TITLE"),
        (["a", "--page", "1964-05-12"], "1964"),
        (["a", "--page", "1964-05-11", "--archive", "gone"], "gone"),
        (["a", "--page", "1964-05-11", "--quote", "no such words"], "“no such words” is not on the page"),
    ],
)
def test_a_refusal_is_one_line_and_leaves_everything_as_it_was(command, here, arguments, error):
    (here / "mine").mkdir()
    (here / "mine" / "notes").write_text("kept")
    status, [line] = command("new", *arguments)
    assert status == 1 and error in line
    assert sorted(here.rglob("*")) == [here / "mine", here / "mine" / "notes"]
    assert (here / "mine" / "notes").read_text() == "kept"


def test_an_interruption_leaves_no_half_made_folder(here, monkeypatch):
    def interrupted(path):
        raise KeyboardInterrupt

    monkeypatch.setattr(notebooks, "run_and_save", interrupted)
    with pytest.raises(KeyboardInterrupt):
        authoring.new("mine")
    assert list(here.iterdir()) == []


def test_the_archive_starts_a_game_from_the_open_page_and_only_in_the_working_folder(here, unrun):
    presenter = ArchivePresenter(importing=True, boards=ExplorerPresenter)
    presenter.show("1964-05-11")
    start = presenter.page.text.index("a monster motif")
    state = presenter.handle({"do": "start_game", "name": "../Up/Monsters", "span": [start, start + 15]})
    assert state["can_start"] and state["started"]["notebook"] == "up_monsters/up_monsters.ipynb"
    assert str(game_in(here / "up_monsters").questions["which_card"].quotes[0]) == "a monster motif"
    assert "exists already" in presenter.handle({"do": "start_game", "name": "up monsters"})["started"]["error"]


def test_a_host_that_turns_importing_off_neither_offers_nor_starts_one(here):
    state = ArchivePresenter(boards=ExplorerPresenter).handle({"do": "start_game", "name": "mine"})
    assert (state["can_start"], state["notice"]) == (False, "A game cannot be started from here.")
    assert list(here.iterdir()) == []
