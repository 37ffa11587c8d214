"""A reader's lines, rules and unfinished set-up, from one presenter to the next."""

import json

import pytest

import sackson
from sackson.explorer.keeping import InTheBrowser
from sackson.explorer.presenter import ExplorerPresenter
from sackson.hosts.kept_files import InFiles
from sackson.screens.runner import InlineRunner
from support.presenting import do, refused, settle

GAME = sackson.game("constellation")
STORED = sackson.edition().opening_match(GAME)
NOBODY = "def nobody(mover):\n    return None"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("JPY_SESSION_NAME", "essay.ipynb")
    return tmp_path / "sackson"


def shown(subject=STORED, **options):
    """A notebook's board, once a browser has drawn it."""
    presenter = ExplorerPresenter(subject, keeper=InFiles(), **{"runner": InlineRunner()} | options)
    presenter.handle({"do": "restore", "resume": True})
    return presenter


def played(presenter, moves=1):
    for _ in range(moves):
        do(presenter, "play", move=settle(presenter)["table"]["legal"][0])
    return presenter


def screen(presenter):
    return {key: presenter.state[key] for key in ("table", "steps", "page", "rules", "rulesets")}


def lines(presenter):
    return presenter.state["steps"]["lines"]


def as_a_browser_brings_it(presenter, **changes):
    return json.loads(json.dumps(presenter.state["kept"])) | {"resume": True} | changes


@pytest.mark.parametrize("name", sackson.game_names())
def test_every_game_comes_back_as_it_was_left(name):
    first = played(shown(name), 3)
    do(first, "seat", seat=1, who="random")
    do(first, "step", by=-1)
    do(first, "page", view="verbatim")
    assert screen(shown(name)) == screen(first)


def test_lines_own_code_a_ruleset_and_a_half_made_set_up_all_come_back(runner):
    first = shown(runner=runner)
    do(first, "deal")
    played(first, 2)
    do(first, "own", name="last_whites", source=NOBODY)
    do(first, "name_rules", title="Harsh")
    do(first, "edit_setup")
    do(first, "change_setup", change="a1")
    second = shown(runner=runner)
    assert screen(second) == screen(first)
    assert len(lines(second)) == 3 and second.state["table"]["editing"]
    assert do(second, "save")["download"] == do(first, "save")["download"]
    assert shown(GAME.with_rules(markers=9)).state["rulesets"]["all"][-1]["title"] == "Harsh"


def test_a_board_that_no_browser_shows_reads_and_writes_nothing(folder):
    played(ExplorerPresenter(GAME, keeper=InFiles()))
    assert not folder.exists()
    played(shown(GAME))
    assert ExplorerPresenter(GAME, keeper=InFiles()).match.moves == []


def test_a_cell_that_has_changed_shows_its_new_board_and_has_the_old_lines_in_the_menu():
    old = played(shown(GAME)).match.moves
    for seed in (5, 6):  # and the boards that nobody played on do not pile up
        board = shown(GAME.start(seed))
        assert (board.match.seed, lines(board)) == (seed, ["The first match", "The first match (2)"])
    do(board, "line", index=1)
    assert board.match.moves == old


def test_two_boards_on_one_file_lose_nothing_of_each_others():
    one, other = shown(), shown()
    for board, seed in ((one, 1), (other, 2)):
        do(board, "deal", seed=seed)
    played(one, 2), played(other, 1)
    third, matches = shown(), []
    for index in range(len(lines(third))):
        do(third, "line", index=index)
        matches.append(third.match.moves)
    assert sorted(matches) == sorted([one.match.moves, other.match.moves, STORED.moves])


def test_a_second_view_changes_nothing():
    board = shown()
    parted = do(board, "rule", name="last_whites", value="finisher")
    assert board.handle({"do": "restore", "resume": True}) is parted


def test_what_is_deleted_stays_deleted_and_starting_afresh_keeps_only_the_rulesets():
    board = shown()
    assert "only line" in refused(board, "delete_line")["text"]
    do(board, "deal")
    do(board, "rule", name="markers", value=9)
    do(board, "name_rules", title="Few")
    do(board := shown(), "delete_line")
    assert lines(shown()) == [STORED.title, "New deal"]
    do(board, "afresh")
    board = shown()
    assert (lines(board), board.state["rulesets"]["all"][-1]["title"]) == ([STORED.title], "Few")


def test_a_line_that_no_longer_opens_is_told_of_and_left_in_the_file(folder):
    board = shown()
    do(board, "deal", seed=1)
    do(played(board), "deal", seed=2)
    [file] = (folder / "boards").iterdir()
    file.write_text(file.read_text().replace('\\"moves\\":[\\"', '\\"moves\\":[\\"zz'))
    board = shown()
    assert "1 item cannot be opened. The record does not replay" in board.state["notice"]["text"]
    assert len(lines(played(board))) == 2 and "zz" in file.read_text()


@pytest.mark.parametrize("text", ["", "{", "[]", '{"lines": 3}', '{"format": 2}'])
def test_a_damaged_file_is_put_aside_and_a_newer_one_is_left_alone(folder, text):
    played(shown(GAME))
    [file] = (folder / "boards").iterdir()
    file.write_text(text)
    board = shown(GAME)
    assert ("newer sackson" if "2" in text else "put aside") in board.state["notice"]["text"]
    assert bool(played(board).state["kept"]["fault"]) == ("2" in text)
    assert text in [each.read_text() for each in file.parent.iterdir()]


def test_a_folder_that_cannot_be_written_is_told_of_and_play_goes_on(folder):
    board = shown(GAME)
    folder.write_text("in the way")
    assert "Not a directory" in played(board).state["kept"]["fault"]


def test_a_server_runs_no_code_that_a_browser_brings_back(tmp_path):
    source = f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{NOBODY}"
    site = ExplorerPresenter(STORED, runner=InlineRunner(), keeper=InTheBrowser())
    do(site, "deal")
    do(site, "own", name="last_whites", source=source)
    do(site, "name_rules", title="Mine")
    (tmp_path / "ran").unlink()
    server = ExplorerPresenter(STORED, runner=InlineRunner(), own_code=False, keeper=InTheBrowser())
    assert "2 items cannot be opened" in refused(server, "restore", **as_a_browser_brings_it(site))["text"]
    refused(server, "ruleset", title="Mine")
    assert len(lines(server)) == 2 and not (tmp_path / "ran").exists()


@pytest.mark.parametrize("junk", [None, 3, "x", [], {"k": None}, {"k": "{}"}, {"line": [], "order": [[]], "shown": 1}])
@pytest.mark.parametrize("key", ["format", "lines", "rulesets", "place"])
def test_whatever_a_browser_brings_back_the_board_stays_playable(key, junk):
    first, second = (ExplorerPresenter(GAME, keeper=InTheBrowser()) for _ in range(2))
    second.handle({"do": "restore"} | as_a_browser_brings_it(played(first), **{key: junk}))
    assert played(second).match.moves
