"""What holds for every registered game, and for one from outside the package, under random readings."""

import json
from collections import Counter
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest

import sackson
from sackson.engine import record
from sackson.engine.match import chance_generator
from sackson.engine.story import Story
from support import DATA
from support.bluff import BLUFF
from support.playing import at_random, our_games, random_rules, reference_matches

GAMES = {game.name: game for game in [*our_games(), BLUFF]}

every_game = pytest.mark.parametrize("name", GAMES)


def random_match(name, seed):
    rng = Random(seed)
    return at_random(random_rules(GAMES[name], rng).start(seed), rng)


@every_game
@pytest.mark.parametrize("seed", range(12))
def test_play_ends_with_its_pieces_and_the_record_replays(name, seed):
    match = random_match(name, seed)
    assert match.ending in ("finished", "blocked", "move_limit")
    assert len(match.moves) < match.game.max_moves
    assert (match.to_move, match.legal_moves()) == (None, [])
    assert set(match.moves) <= set(match.game.state.all_moves(match.game.rulings) or match.moves)

    frames = Story(match).frames
    assert Counter(frames[0].state.pieces())
    for before, after in pairwise(frames):
        if after.chance != "setup":
            assert Counter(after.state.pieces()) == Counter(before.state.pieces())

    text = record.dumps(match)
    loaded = record.loads(text, GAMES.__getitem__)
    assert record.dumps(loaded) == text
    assert [loaded.view(seat) for seat in range(match.game.players)] == [
        match.view(seat) for seat in range(match.game.players)
    ]
    assert match.under(match.game).diverges_at is None


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_an_illegal_move_changes_nothing(name, seed):
    whole = random_match(name, seed)
    match = whole.after(0)
    for move in whole.moves[:60]:
        before = record.dumps(match), match.view(match.to_move), match.legal_moves()
        for wrong in ["", "nonsense", None, 3, *sorted(set(whole.moves) - set(match.legal_moves()))[:4]]:
            with pytest.raises(sackson.IllegalMove):
                match.play(wrong)
        assert (record.dumps(match), match.view(match.to_move), match.legal_moves()) == before
        match.play(move)


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_a_position_imagined_from_a_view_gives_that_view_and_those_moves(name, seed):
    whole, rng = random_match(name, seed), Random(seed)
    game, match = whole.game, whole.after(0)
    for move in whole.moves[:150]:
        view = match.view(match.to_move)
        assert json.loads(json.dumps(view)) == view
        imagined = game.state.imagine(game.rulings, view, rng)
        assert game.view(imagined, [match.to_move]) == view
        assert list(imagined.legal_moves()) == match.legal_moves()
        twin = imagined.copy()
        twin.play(move)
        assert game.view(imagined, [match.to_move]) == view
        match.play(move)


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_every_step_is_told_and_drawn_for_any_viewer(name, seed):
    story, rng = Story(random_match(name, seed)), Random(seed)
    players, last = story.game.players, len(story.frames) - 1
    for index in range(last + 1):
        seats = rng.choice([(), (rng.randrange(players),), range(players)])
        assert all(said.text for said in story.told(index, seats)) and story.told(index, seats)
        if index % 10 == 0 or index == last:
            assert ElementTree.fromstring(story.game.picture(story.view(index, seats))).get("aria-label")


@every_game
def test_chance_depends_on_the_seed_and_not_on_the_play(name):
    game = GAMES[name]
    one, other = (at_random(game.start(5), Random(play)).chance for play in (1, 2))
    for kind in one:
        shared = min(len(one[kind]), len(other[kind]))
        assert one[kind][:shared] == other[kind][:shared]
    assert one["setup"][0] == game.state.draw(game.rulings, "setup", 0, chance_generator(5, "setup", 0))


@every_game
def test_the_code_shown_for_a_reading_plays_as_that_reading(name):
    game = GAMES[name]
    for question in game.questions.values():
        for reading in question.readings.values():
            ours = game.with_rules(**{question.name: reading.name})
            typed = game.with_rules(**{question.name: sackson.Code(reading.source)})
            match = at_random(ours.start(3), Random(3), 200)
            assert match.under(typed).diverges_at is None, (question.name, reading.name)
            assert typed.start(3).setups[0] == match.setups[0]


@pytest.mark.parametrize("name", [name for name in GAMES if (DATA / "matches" / f"{name}.jsonl").exists()])
def test_the_matches_of_a_separate_implementation_replay_exactly(name):
    for line, known in enumerate(reference_matches(name), 1):
        match = GAMES[name].with_rules(**known["rules"]).start(0, setups=known["setups"])
        for move, seat, choices in zip(known["moves"], known["to_move"], known["choices"], strict=True):
            assert (match.to_move, len(match.legal_moves())) == (seat, choices), line
            match.play(move)
        assert (match.scores, match.winners, match.ending) == (known["scores"], known["winners"], known["ending"]), line
