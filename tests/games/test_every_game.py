"""What holds for every registered game, and for one from outside the package, under random readings.

The trials are those of `sackson check`; tests/authoring shows that each of them can fail.
"""

from functools import cache
from random import Random

import pytest

import sackson
from sackson.authoring import leaks, trials
from sackson.engine.chance import chance_generator
from support.bluff import BLUFF
from support.playing import at_random, our_games, random_rules, reference_matches

GAMES = {game.name: game for game in [*our_games(), BLUFF]}

every_game = pytest.mark.parametrize("name", GAMES)


@cache
def random_match(name, seed):
    return trials.played(random_rules(GAMES[name], Random(seed)), seed)


@every_game
@pytest.mark.parametrize("seed", range(12))
def test_play_ends_with_its_pieces_and_the_record_replays(name, seed):
    match = random_match(name, seed)
    assert match.ending in ("finished", "blocked", "move_limit")
    assert len(match.moves) < match.game.max_moves
    assert list(match.after(0)._state.pieces())
    trials.keeps_its_pieces(match)
    trials.replays(match)


@every_game
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "trial",
    [
        trials.draws_steadily,
        trials.refuses_cleanly,
        trials.views_and_copies_are_fresh,
        leaks.imagines_what_it_sees,
        leaks.hides_as_much_out_of_turn,
        leaks.keeps_secret_moves,
        leaks.admits_its_secrets,
    ],
)
def test_a_match_keeps_to_the_protocol_and_keeps_its_secrets(name, seed, trial):
    trial(random_match(name, seed))


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_every_step_is_told_and_drawn_for_any_viewer(name, seed):
    trials.is_told_and_drawn(random_match(name, seed))
    trials.draws_its_key_and_editor(random_match(name, seed))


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


@pytest.mark.parametrize("name", [game.name for game in our_games()])
def test_the_matches_of_a_separate_implementation_replay_exactly(name):
    for line, known in enumerate(reference_matches(name), 1):
        match = sackson.Match(
            GAMES[name].with_rules(**known["rules"]), 0, {"setup": known["setups"], **known.get("chance", {})}
        )
        for move, seat, choices in zip(known["moves"], known["to_move"], known["choices"], strict=True):
            assert (match.to_move, len(match.legal_moves())) == (seat, choices), line
            match.play(move)
        assert (match.scores, match.winners, match.ending) == (known["scores"], known["winners"], known["ending"]), line
