"""Saving and loading a match."""

import json
import math
from pathlib import Path

import pytest

import sackson
from sackson.engine import match as match_module
from support import DATA
from support.bluff import BLUFF

GAME = sackson.game("constellation")


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "match.json"
    sackson.play_out(GAME.with_rules(last_whites="finisher").start(7)).save(path)
    return path


@pytest.fixture
def bluff_is_registered(monkeypatch):
    monkeypatch.setattr(sackson.edition(), "registered", {})
    sackson.register(BLUFF)


@pytest.mark.parametrize("path", sorted((DATA / "records").glob("*.json")), ids=lambda path: path.name)
def test_a_record_of_a_released_format_opens_whole(path, bluff_is_registered):
    """These files are never regenerated."""
    stored, match = json.loads(path.read_text()), sackson.load(path, trust=True)
    assert {"scores": match.scores, "winners": match.winners, "ending": match.ending} == stored["result"]
    assert (match.moves, match.setups, match.title) == (stored["moves"], stored["setups"], stored["title"])
    assert {str(move): text for move, text in match.comments.items()} == stored["comments"]


def test_a_record_outlives_the_random_generator(tmp_path, monkeypatch, bluff_is_registered):
    match = sackson.play_out(BLUFF.start(2), "random")
    match.save(tmp_path / "bluff.json")
    monkeypatch.setattr(match_module, "chance_generator", None)
    loaded = sackson.load(tmp_path / "bluff.json")
    assert (loaded.chance, loaded.view(1)) == (match.chance, match.view(1))


def test_a_match_saved_half_way_goes_on_with_the_same_deals(tmp_path):
    match = GAME.start(7)
    match.play(match.legal_moves()[0])
    match.save(tmp_path / "half.json")
    assert sackson.play_out(sackson.load(tmp_path / "half.json")).setups == sackson.play_out(match).setups


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_opens_after_an_editor_has_saved_it(saved, encoding):
    scores = sackson.load(saved).scores
    saved.write_bytes(saved.read_text().replace("\n", "\r\n").encode(encoding))
    assert sackson.load(saved).scores == scores


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format 2, newer than this release's 1"),
        ({"kind": "chess"}, "not a sackson match record"),
        ({"game": "chess"}, "'chess' is not a known game"),
        ({"rules": {"last_whites": "me"}}, "'me' is not a reading of last_whites"),
        ({"moves": ["z9"]}, "does not replay. Move 1: 'z9' is not legal"),
        ({"moves": "a1"}, "\"moves\" is 'a1', not a list"),
        ({"setups": [["a1", "a1"]]}, "Set-up 1 is impossible. The square a1 is named twice"),
        ({"comments": {"one": "x"}}, "each comment"),
    ],
)
def test_a_faulty_record_is_refused_with_its_name_and_the_cause(saved, change, cause):
    saved.write_text(json.dumps(json.loads(saved.read_text()) | change))
    with pytest.raises(ValueError, match=f"match.json: .*{cause}"):
        sackson.load(saved)


def test_a_record_cut_off_anywhere_is_refused(saved):
    whole = saved.read_bytes().rstrip()
    for length in range(0, len(whole), 7):
        saved.write_bytes(whole[:length])
        with pytest.raises(ValueError, match="truncated" if length else "empty"):
            sackson.load(saved)


@pytest.mark.parametrize("content", [b"[1, 2]", b"1. e4 e5", b"\x89PNG\r\n\x1a\n\x00", b"[" * 100_000])
def test_a_foreign_file_is_refused(saved, content):
    saved.write_bytes(content)
    with pytest.raises(ValueError, match=r"not a sackson match record|not text"):
        sackson.load(saved)


def test_code_in_a_record_runs_only_when_trusted(saved, tmp_path):
    sign = tmp_path / "ran"
    code = f"open({str(sign)!r}, 'w').close()\ndef mine(mover):\n    return mover"
    stored = json.loads(saved.read_text())
    saved.write_text(json.dumps(stored | {"rules": stored["rules"] | {"last_whites": {"code": code}}}))
    with pytest.raises(ValueError, match=r"own code for last_whites, which has not been run.*trust=True"):
        sackson.load(saved)
    assert not sign.exists()
    assert sackson.load(saved, trust=True).scores == stored["result"]["scores"]
    assert sign.exists()


BONUS = 2


def rank(square):
    return int(square[1:])


def test_a_function_is_saved_with_the_helpers_constants_and_modules_that_it_uses(tmp_path):
    def by_rank(square):
        return math.ceil(rank(square) / 2) + BONUS

    match = sackson.play_out(GAME.with_rules(taken_markers=by_rank, last_whites=lambda mover: mover).start(1))
    match.save(tmp_path / "own.json")
    assert sackson.load(tmp_path / "own.json", trust=True).scores == match.scores


def test_a_failed_save_leaves_the_old_file(saved, monkeypatch):
    before, thing = saved.read_bytes(), object()
    with pytest.raises(ValueError, match="last_whites cannot be saved, because `thing`"):
        GAME.with_rules(last_whites=lambda mover: thing and mover).start(1).save(saved)

    def disk_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", disk_full)
    with pytest.raises(OSError, match=r"No space left on device: .*match\.json"):
        GAME.start(1).save(saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])
