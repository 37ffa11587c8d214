"""Matches that were already played give a study's figures, and nothing is left out without being named."""

import csv
import io
import json
import pickle
from random import Random

import pytest

import sackson
from sackson import lab
from sackson.cli import main
from sackson.engine import Measure, links, record
from support.bluff import BLUFF
from support.declared import CLASSICS_FOLDER, declared
from support.playing import at_random, our_games

GAME = sackson.game("constellation")
SHORT = GAME.with_rules(markers=6, rounds=1)


def matches(game, many):
    return [at_random(game.start(seed), Random(seed)) for seed in range(many)]


def saved(folder, played):
    for number, match in enumerate(played):
        (folder / f"{number}.json").write_text(record.dumps(match))
    return folder


def why(seen):
    return {name.replace("\\", "/").rpartition("/")[2]: kind for name, kind, _ in seen.left_out}


@pytest.mark.parametrize("game", [*our_games(), sackson.game("concensus").with_rules(move_limit=20)], ids=repr)
def test_a_studys_own_matches_give_its_figures_as_objects_and_as_files(game, tmp_path):
    measures = [Measure("first", "First move", lambda match: len(match.moves[0]))]
    study = sackson.simulate(game, 5, measures=measures)
    played = [study.match(number) for number in range(5)]
    for given in (played, saved(tmp_path, played)):
        [playtest] = lab.observe(given, bot_matches=5, measures=measures).playtests
        assert json.dumps(playtest.figures) == json.dumps(study.figures) == json.dumps(playtest.bots.figures)
        assert record.dumps(playtest.match(4)) == record.dumps(played[4])


def test_a_match_at_the_engines_limit_of_moves_counts():
    match = at_random(declared("hex").state.game(max_moves=4).start(0), Random(0))
    assert lab.observe(match, None).playtests[0]["move_limit"].value == 1


def test_matches_are_grouped_by_their_rules_and_labelled_by_their_names():
    played = [*matches(SHORT, 2), *matches(GAME.with_rules(rounds=1).with_rules(markers=6), 3)[2:], *matches(BLUFF, 1)]
    played[0].ruleset, played[2].ruleset = "<b>Quick", "Brisk"
    played += matches(GAME, 1)
    played[-1].ruleset = "Brisk"
    seen = lab.observe(played, "greedy", 3)
    assert [(p.game.name, p.matches, p.ruleset) for p in seen.playtests] == [
        ("bluff", 1, ""),
        ("constellation", 3, "<b>Quick and Brisk"),
        ("constellation", 1, "Brisk"),
    ]
    assert seen.playtests[1].bots.figures == sackson.simulate(SHORT, 3, "greedy").figures
    assert "<b>Quick" not in seen._repr_html_()
    assert "−" not in repr(seen)


def test_a_ruleset_of_the_game_names_the_matches_that_have_its_rules():
    game = declared("liars_dice").state.game(rulesets=[sackson.engine.Ruleset("dudo", "Dudo", {"wild": "ones"})])
    seen = lab.observe([*matches(game.with_rules(wild="ones"), 2), *matches(game, 1)], None)
    assert [playtest.ruleset for playtest in seen.playtests] == ["Dudo", ""]


def test_too_few_matches_are_called_so_and_show_no_difference_from_the_bots():
    played = [sackson.play_out(GAME.start(seed), ["greedy", "greedy"]) for seed in range(20)]
    few, enough = (lab.observe(played[:many], bot_matches=100).playtests[0] for many in (19, 20))
    assert (few.too_few, few.differences, enough.too_few) == (True, [], False)
    assert "Too few to judge by: only 19 matches" in " ".join(repr(few).split())
    assert "Too few" not in repr(enough)
    assert "length" in enough.differences
    assert "win_rate_0" not in enough.differences


def test_all_that_is_left_out_is_counted_and_named(tmp_path):
    [match] = matches(SHORT, 1)
    text, data = record.dumps(match), record.data(match)
    files = {
        "a.json": (text, None),
        "a (1).json": (json.dumps(data | {"title": "Again"}), "repeated"),
        "half.json": (record.dumps(match.after(2)), "unfinished"),
        "cut.json": (text[:90], "damaged"),
        "empty.json": ("", "damaged"),
        "illegal.json": (json.dumps(data | {"moves": ["z9"]}), "damaged"),
        "numbers.json": (json.dumps(data | {"moves": [[1]]}), "damaged"),
        "long.json": (json.dumps(data | {"moves": [*match.moves, "end"]}), "damaged"),
        "result.json": (json.dumps(data | {"result": {"scores": [99, 0]}}), "damaged"),
        "rule.json": (json.dumps(data | {"rules": {"markers": [1]}}), "damaged"),
        "newer.json": (json.dumps(data | {"format": 99}), "damaged"),
        "chess.json": (json.dumps(data | {"game": "chess"}), "unknown_game"),
        "notes.txt": ("It was fun.", "not_a_record"),
        "study.json": (sackson.simulate(SHORT, 1).to_json(), "not_a_record"),
        ".hidden": ("", None),
    }
    (folder := tmp_path / "group 1").mkdir()
    for name, (contents, _) in files.items():
        (folder / name).write_text(contents, "utf-16")
    seen = lab.observe(tmp_path, None)
    expected = {name: kind for name, (_, kind) in files.items() if kind}
    assert (seen.matches, why(seen)) == (1, expected)
    assert seen.to_dict()["counts"]["damaged"] == 8
    for shown in (repr(seen), seen._repr_html_(), seen.to_json(), seen.to_csv()):
        assert all(name in shown for name in expected)
    assert "Move 1: 'z9' is not legal" in repr(seen)


def test_a_match_its_file_and_its_link_are_one_match(tmp_path):
    [match] = matches(SHORT, 1)
    twin = SHORT.start(1, setups=match.setups)
    for move in match.moves:
        twin.play(move)
    given = {"Ann": match, "Bo": saved(tmp_path, [match]) / "0.json", "Cy": links.token(match, 0), "Di": twin}
    seen = lab.observe(given, None)
    assert (seen.playtests[0].names, why(seen)) == (["Ann", "Di"], {"Bo": "repeated", "Cy": "repeated"})
    assert pickle.loads(pickle.dumps(seen)).to_dict() == seen.to_dict()


def with_code(folder, name, source):
    data = record.data(matches(SHORT, 1)[0])
    del data["result"]
    data["rules"]["last_whites"] = {"code": source}
    (folder / name).write_text(json.dumps(data))


def test_a_readers_code_runs_only_if_it_is_trusted(tmp_path):
    (folder := tmp_path / "records").mkdir()
    with_code(folder, "own.json", f"open({str(tmp_path / 'ran')!r}, 'w').close()\ndef mine(mover):\n    return mover")
    assert why(lab.observe(folder)) == {"own.json": "untrusted"}
    assert not (tmp_path / "ran").exists()
    with_code(folder, "hangs.json", "def mine(mover):\n    while True: pass")
    with_code(folder, "raises.json", "def mine(mover):\n    return 1 / 0")
    seen = lab.observe(folder, bot_matches=3, trust=True, patience=0.3)
    assert (seen.matches, why(seen)) == (1, {"hangs.json": "damaged", "raises.json": "damaged"})


def test_code_that_fails_only_for_the_bots_costs_only_their_figures():
    played = matches(SHORT.with_rules(last_whites=sackson.Code("def mine(mover):\n    return mover")), 1)
    seat = played[0].after(len(played[0].moves) - 1).to_move
    other = SHORT.with_rules(last_whites=sackson.Code(f"def mine(mover):\n    return {{{seat}: mover}}[mover]"))
    [playtest] = lab.observe(played[0].under(other), bot_matches=50).playtests
    assert (playtest.matches, playtest.bots) == (1, None)
    assert "The bots could not play" in repr(playtest)


def test_the_matches_that_another_reading_would_have_changed_and_where():
    found = sackson.witness(GAME, "lone_at_start", readings=("first_take", "stays"))
    match, other = sackson.play_out(found), found.other.rules["lone_at_start"]
    same = next(each for each in matches(match.game, 9) if each.under(found.other).diverges_at is None)
    seen = lab.observe({"same": same, "parts": match, "another game": matches(BLUFF, 1)[0]}, None)
    [change] = seen.changed_by(lone_at_start=other).changes
    assert (change.name, change.move) == ("parts", len(found.moves))
    assert (change.match().moves, change.match().other.rules) == (match.moves, found.other.rules)
    tried = seen.changed_by().to_dict()["tried"]
    readings = [q.readings for game in (GAME, BLUFF) for q in game.questions.values()]
    assert len(tried) == sum(len(each) - 1 for each in readings)
    assert "It changes the deal" in repr(seen.changed_by("start"))
    assert {change.move for change in seen.changed_by(markers=20, board=9).changes} == {0}


def test_the_command(tmp_path, capsys):
    saved(tmp_path, [*matches(SHORT, 3), SHORT.start(0)])
    seen = lab.observe(tmp_path, "greedy", 5)
    changes = seen.changed_by("last_whites")

    def printed(*words):
        assert main(["observe", str(tmp_path), "--bots=greedy", "--matches=5", *words]) == 0
        return capsys.readouterr()

    assert json.loads(printed("--json").out) == seen.to_dict()
    assert printed().out.startswith(repr(seen))
    assert json.loads(printed("--json", "--changed-by", "last_whites=finisher").out)["changed_by"] == changes.to_dict()
    out, err = printed("--csv", "--changed-by", "last_whites")
    assert [int(row["move"]) for row in csv.DictReader(io.StringIO(out))] == [c.move for c in changes.changes] != []
    assert "3.json was left out" in err


def test_the_command_with_an_edition_and_its_errors(tmp_path, capsys):
    (tmp_path / "empty").mkdir()
    file = saved(tmp_path, matches(declared("liars_dice"), 1)) / "0.json"
    edition = ["--edition", CLASSICS_FOLDER.parent, "--bots=none"]
    assert main(["observe", str(file), *map(str, edition)]) == 0
    assert "LIAR’S DICE\n1 match played" in capsys.readouterr().out
    for words, cause in (
        ([file], "0.json: 'liars_dice' is not a known game"),
        ([tmp_path / "empty"], "empty: no match could be read"),
        ([tmp_path / "typo.json"], "typo.json: No such file"),
        ([file, *edition, "--changed-by", "wilds"], "Did you mean 'wild'?"),
        ([file, *edition, "--changed-by", "wild=twos"], "'twos' is not a reading"),
    ):
        assert main(["observe", *map(str, words)]) == 1
        [line] = capsys.readouterr().err.splitlines()
        assert cause in line
