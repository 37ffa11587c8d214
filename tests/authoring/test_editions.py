"""`sackson check` on editions, and `--update`."""

import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

import sackson
from support.editions import HARBOUR, edit, harbour

QUICK = ("--matches", 3, "--jobs", 2)
CURE = "If the change was meant, run `sackson check --update`."
DUEL = (HARBOUR / "games/duel.py").read_text("utf-8")
MANIFEST = (HARBOUR / "edition.toml").read_text("utf-8")


def called(name):
    return DUEL.replace("Duel.game()", f"Duel.game({name!r})")


def store(folder, name, **changes):
    """A match in which South scores 6 and 1, and North 2."""
    match = (
        sackson.edition(HARBOUR).game("duel").start_with(0, {"setup": [[list("147"), list("235")]], "roll": [6, 1, 2]})
    )
    for move in "724315":
        match.play(move)
    match.title, match.comments = "Mine", {1: "Bold.", 6: "Over."}
    path = folder / "notebooks/matches" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    match.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
    return path


def notebook(*cells):
    outputs = [[new_output("stream", name="stdout", text=printed)] * bool(printed) for _, printed in cells]
    made = [
        new_code_cell(cell[0], execution_count=1, outputs=saved) for cell, saved in zip(cells, outputs, strict=True)
    ]
    return nbformat.writes(new_notebook(cells=made))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_each_fault_of_an_edition_is_told_once_and_hides_no_other(command, here):
    sections = '[games.duel]\nessay = "gone.md"\n[games.near]\nmatch = "notebooks/matches/a.json"\n'
    folder = harbour(
        here,
        {
            "edition.toml": MANIFEST + sections,
            "games/helpers.py": "import yaml\nNAME = 'near'\n",
            "games/near.py": "from helpers import NAME\nfrom .duel import GAME as OLD, Duel\n"
            "class Near(Duel): pass\nGAME = Near.game(NAME)\nimport sackson\n",
            "games/broken.py": "1 / 0\n" + called("broken"),
            "transcriptions/bad.txt": "\0",
            "notebooks/lessons/1-empty.py": "",
            "notebooks/lessons/2-echo.py": "import sackson\nsackson.edition(__file__).game('broken')",
            "site/sackson-site.json": "{}",
            "site/old.ipynb": "",
        },
    )
    store(folder, "a.json")
    status, lines = command("check", "harbour", *QUICK)
    assert status == 1
    assert [line.removeprefix("harbour/")[:70] for line in lines] == [
        "edition.toml: The essay of duel, gone.md, is missing.",
        "transcriptions/bad.txt: It is not text in UTF-8, cp1252, or UTF-16 wit",
        "games/broken.py: line 1, on import: It raised ZeroDivisionError: divis",
        "notebooks/matches/a.json: It is a match of duel, so near cannot open o",
        "notebooks/lessons/1-empty.py: It has no lesson. End it with LESSON = L",
        "Note: harbour/games/helpers.py imports yaml, so its game cannot be pla",
        "Note: harbour/notebooks/lessons/2-echo.py was stopped by the fault in ",
        "Checked 2 games and 1 stored match, and found 5 faults.",
    ]


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"edition.toml": "title = "}, "harbour/edition.toml: It is not valid TOML"),
        ({"games/twin.py": DUEL}, "harbour/games/twin.py: Its game is called duel, a name that games/duel.py has."),
        ({"games/slow.py": "while True: pass"}, "harbour/games/slow.py: line 1, on import: It hangs"),
    ],
)
def test_an_edition_that_cannot_be_opened_has_one_fault_and_its_games_are_still_tried(command, here, files, fault):
    harbour(here, files | {"notebooks/essay.ipynb": notebook(("import sackson\nsackson.edition('..')", ""))})
    status, lines = command("check", "harbour", "--json", "--patience", 2, *QUICK)
    report = json.loads("".join(lines))
    [found] = report["faults"]
    assert ": ".join(filter(None, [found["file"], found["where"], found["cause"]])).startswith(fault)
    assert status == 1 and "duel" in report["games"]
    assert "harbour/notebooks/essay.ipynb was not run, because of the faults above." in report["notes"]


def test_a_match_alone_is_replayed_with_the_game_of_its_own_edition(command, here):
    match = store(harbour(here), "a.json")
    other = shutil.copytree(here / "harbour", here / "other")
    edit(other / "games/duel.py", "pips)), pips)", "pips)), 1)")
    status, [fault, _] = command("check", match, other, *QUICK)
    assert status == 1 and fault.startswith("other/notebooks/matches/a.json: result: ") and fault.endswith(CURE)


def test_an_update_keeps_what_it_can_loses_nothing_and_is_done_once(command, here):
    folder = harbour(here)
    sound, damaged = store(folder, "sound.json"), store(folder, "damaged.json", moves="72")
    scored = store(folder, "scored.json", result={"scores": [0, 0]}, mine="kept")
    renamed = store(folder, "renamed.json", rules={"gone": "high"})
    illegal = store(folder, "illegal.json", moves=["7", "2", "7"])
    illegal.with_suffix(".json.old").write_text("an earlier one")
    before = contents(folder)
    status, [fault, *updates, _] = command("check", "--update", "harbour", *QUICK)
    assert status == 1 and fault.startswith("harbour/notebooks/matches/damaged.json: It does not load")
    assert [line.removeprefix("Updated harbour/notebooks/matches/") for line in updates] == [
        "illegal.json: It is replaced by a match of random bots, which keeps its first 2 moves. "
        "The old one is kept as illegal.json.old2.",
        "renamed.json: Its moves are kept, under the rules as they are now. The old one is kept as renamed.json.old.",
        "scored.json: Its moves still replay, and its result is now scores [7, 2], winners [0].",
    ]
    after, edition = contents(folder), sackson.edition(folder)
    assert {path for path in before if before[path] != after[path]} == {scored, renamed, illegal}
    assert [after[path] for path in after.keys() - before.keys()].count(before[illegal]) == 1
    assert json.loads(after[scored])["mine"] == "kept"
    assert (edition.load(renamed).title, edition.load(renamed).moves) == ("Mine", edition.load(sound).moves)
    assert (edition.load(illegal).comments, edition.load(illegal).ending) == ({1: "Bold."}, "finished")
    damaged.unlink()
    del after[damaged]
    assert command("check", "--update", "harbour", *QUICK) == (
        0,
        ["Checked 1 game and 4 stored matches, and found no fault."],
    )
    assert contents(folder) == after


def test_an_update_hides_no_fault_of_a_game(command, here):
    folder = harbour(here)
    store(folder, "a.json", result={"scores": [0, 0]})
    store(folder, "b.json", rules={"better": "near"})
    edit(folder / "games/duel.py", "abs(value - pips)", "1 / 0")
    before = contents(folder)
    status, [crash, stale, _] = command("check", "--update", "harbour", *QUICK)
    assert status == 1 and "ZeroDivisionError" in crash
    assert stale.endswith("It was not updated, because of the other faults.")
    assert contents(folder) == before


def test_a_notebook_that_never_repeats_itself_is_not_saved(command, here):
    (here / "b.ipynb").write_text(notebook(("import os\nprint(os.urandom(9).hex())", "1\n")))
    before = contents(here)
    status, [unsteady, _] = command("check", "--update", ".", *QUICK)
    assert status == 1 and "It differs from run to run" in unsteady
    assert contents(here) == before
