"""OUTER LIMITS: rulings worked out from the rules, from small deals in which the other cards stay out."""

import re
from collections import Counter
from random import Random

import pytest

import sackson
from sackson.engine.story import Story
from sackson.explorer.presenter import ExplorerPresenter
from support import ROOT
from support.playing import all_that_a_seat_gets, at_random, played

GAME = sackson.game("outer_limits")
DECK = sorted([f"m{monster}" for monster in range(1, 9)] * 4 + ["screen"] * 8 + ["wild"] * 2)


def table(hands, moves="", **rules):
    """A match from hands written like "screen m1 / m1 m2"."""
    deal = [hand.split() for hand in hands.split("/")]
    return played(GAME.with_rules(players=len(deal), **rules), [deal], moves)


def told(match, step=-1):
    story = Story(match)
    return " ".join(said.text for said in story.told(range(len(story.frames))[step], ()))


def drawn(match, seat=0):
    return match.game.picture(match.view(seat))


def stored(name):
    return sackson.load(ROOT / "notebooks" / "matches" / f"{name}.json")


# North has just completed Ogle (m1) in area 1.
BUILT = "screen m1 m1 m2 / screen m1 m1 m3", "screen@1 m1@1 end screen@2 m1@1 end m1@1 end m1@1"
JAM = (
    "screen screen m1 m1 m2 m2 m5 / screen screen m1 m1 m2 m2 m6 m6",
    "screen@1 m1@1 end screen@2 m1@1 m1@2 end screen@3 m1@1 m2@3 end screen@4 m2@3 m2@4 end m2@3",
)


def test_a_screen_must_be_played_before_anything_else():
    assert table("screen m1 / m1").legal_moves() == ["screen@1", "screen@2", "screen@3", "screen@4"]
    assert table("screen m1 m2 / screen m1", "screen@2 m1@2 end").legal_moves() == ["screen@1", "screen@3", "screen@4"]


def test_each_area_takes_one_card_in_a_turn_and_only_of_its_own_monster():
    match = table("screen m1 m5 / screen m1 m1 m2 m2", "screen@1 m1@1 end screen@2")
    assert match.legal_moves() == ["m1@1", "m2@2", "end"]
    match.play("m1@1")
    match.play("m2@2")
    assert (match.legal_moves(), match.scores) == (["end"], [-1, -2])


def test_the_fourth_card_clears_the_area_and_its_screen():
    view = table(*BUILT).view(0)
    assert (view["areas"][0]["screen"], view["areas"][0]["cards"], view["completed"]) == (False, [], ["m1"])


def test_a_player_wins_as_soon_as_his_hand_is_empty():
    match = table("screen m1 / m1 m2 wild", "screen@1 m1@1")
    assert (match.ending, match.winners, match.scores) == ("finished", [0], [0, -3])


def test_three_idle_rounds_block_the_match_and_a_card_starts_the_count_again():
    match = table("screen m1 / m2 m2 / m3", "screen@1 end" + " end" * 6 + " m2@1 end" + " end" * 8)
    assert match.ending is None
    match.play("end")
    assert match.ending == "blocked"


SECOND_AREA = "screen m1 m5 / screen m1 m2", "screen@1 m1@1 end screen@2"
ONE_PLAYED = "screen m1 m5 / screen m1 m2 m6", "screen@1 m1@1 end screen@2 m1@1"
SCREENS = "screen screen screen m1 / m2"


def only_the_odd_monsters(monsters):
    return monsters[::2]


def at_least_one_card(played):
    return bool(played)


def two_screens(screens):
    return screens < 2


def a_wild_for_a_monster(others, played, completed):
    return "may play one" if completed > played.count("wild") else "keep"


def a_round_later(players):
    return players + 1


@pytest.mark.parametrize(
    ("position", "rules", "legal"),
    [
        (SECOND_AREA, {"first_monster": "unstarted"}, "m1@1 m2@2 end"),
        (SECOND_AREA, {"first_monster": "any"}, "m1@1 m1@2 m2@2 end"),
        (SECOND_AREA, {"first_monster": only_the_odd_monsters}, "m1@1 m1@2 end"),
        (SECOND_AREA, {"monsters": "forced"}, "m1@1 m2@2"),
        (("screen m1 / m1 m2", "screen@1 end"), {"monsters": at_least_one_card}, "m1@1 m2@1"),
        (ONE_PLAYED, {"monsters": at_least_one_card}, "m2@2 m6@2 end"),
        ((SCREENS, "screen@1"), {"screens_per_turn": "one"}, "m1@1 end"),
        ((SCREENS, "screen@1 screen@2"), {"screens_per_turn": "all"}, "screen@3 screen@4"),
        ((SCREENS, "screen@1 screen@2"), {"screens_per_turn": two_screens}, "m1@1 m1@2 end"),
        (
            ("screen m1 m1 m2 / m1 m1 wild", "screen@1 m1@1 end m1@1 end m1@1 end m1@1"),
            {"wilds": a_wild_for_a_monster},
            "wild end",
        ),
    ],
)
def test_the_readings_part(position, rules, legal):
    assert table(*position, **rules).legal_moves() == legal.split()


# All four spaces are full when South completes Ogle, so he has played no screen in this turn.
FULL = (
    "screen screen screen m1 m1 m2 m2 / screen screen screen m1 m1 m3",
    "screen@1 end screen@2 m1@1 end screen@3 m1@1 end screen@4 m1@1 end m1@1",
)


def test_a_cleared_space_is_empty_from_the_next_turn():
    match = table(*FULL)
    assert match.legal_moves() == ["m2@2", "m2@3", "m2@4", "end"]
    match.play("end")
    assert match.legal_moves() == ["screen@1"]


def test_a_space_refilled_at_once_takes_no_monster_in_that_turn():
    match = table(*FULL, refill="at_once")
    assert match.legal_moves() == ["screen@1"]
    match.play("screen@1")
    assert match.legal_moves() == ["m2@2", "m2@3", "m2@4", "end"]


def test_a_reader_can_keep_a_space_shut_for_longer():
    hands, moves = FULL
    assert "screen@1" not in table(hands, moves + " end end", refill=a_round_later).legal_moves()
    assert table(hands, moves + " end end end", refill=a_round_later).legal_moves() == ["screen@1"]


def test_a_reading_of_refill_differs_only_when_a_move_does():
    match = table(*BUILT)
    assert match.under(match.game.with_rules(refill="at_once")).diverges_at is None


WILDS = "screen m1 wild wild / m2 m3", "screen@1 m1@1"


def test_free_wilds_go_with_the_last_card():
    match = table(*WILDS)
    assert (match.winners, match.scores) == ([0], [0, -2])
    assert told(match).endswith("South throws off both wild cards. South has no card left. South wins.")


def test_wilds_can_take_a_turn_each():
    match = table(*WILDS, wilds="a_turn_each")
    for only in ["end", "end", "wild", "end", "end", "wild"]:
        assert match.legal_moves() == [only]
        match.play(only)
    assert match.winners == [0]


def test_wilds_that_go_as_a_turn_begins_win_for_their_holder():
    match = table(
        WILDS[0], WILDS[1] + " end end", wilds=lambda others, played: "keep" if others or played else "drop all"
    )
    assert match.winners == [0]
    assert told(match).startswith("North plays no card. South throws off both wild cards.")


@pytest.mark.parametrize(
    ("reading", "players", "sizes"),
    [
        ("deal_all", 4, [11, 11, 10, 10]),
        ("set_aside", 4, [10] * 4),
        ("no_wilds", 4, [10] * 4),
        ("no_wilds", 3, [14] * 3),
        ("no_wilds", 2, [21] * 2),
        (lambda deck, players: [deck[7 * seat : 7 * seat + 7] for seat in range(players)], 4, [7] * 4),
    ],
)
def test_the_remainder_of_the_deal(reading, players, sizes):
    (hands,) = GAME.with_rules(remainder=reading, players=players).start(1).setups
    assert [len(hand) for hand in hands] == sizes


def test_only_no_wilds_always_leaves_the_wilds_out():
    def wilds_dealt(reading):
        deals = (GAME.with_rules(remainder=reading).start(seed).setups[0] for seed in range(40))
        return {sum(hand.count("wild") for hand in hands) for hands in deals}

    assert (wilds_dealt("deal_all"), wilds_dealt("no_wilds")) == ({2}, {0})
    assert wilds_dealt("set_aside") >= {1, 2}


@pytest.mark.parametrize(
    ("reading", "winners"), [("draw", []), ("fewest_cards", [0, 2]), (lambda seats: seats[1:2], [1])]
)
def test_who_wins_a_blocked_match(reading, winners):
    match = table("m1 / m2 m2 / m3", "end " * 9, blocked=reading)
    assert (match.ending, match.winners) == ("blocked", winners)


@pytest.mark.parametrize(
    "rules",
    [
        {"first_monster": lambda: []},
        {"first_monster": lambda monsters: monsters[::-1], "monsters": "forced"},
        {"screens_per_turn": lambda: False},
        {"refill": lambda: 100},
        {"refill": "at_once", "screens_per_turn": "all", "wilds": lambda: "may play one"},
        *({"wilds": lambda fate=fate: fate} for fate in ("keep", "must play one", "drop all")),
    ],
)
def test_odd_rulings_still_end_and_are_told_and_drawn(rules):
    game = GAME.with_rules(**rules)
    for seed in range(4):
        story = Story(at_random(game.start(seed), Random(seed)))
        assert story.frames[-1].state.ending in ("finished", "blocked")
        for index, frame in enumerate(story.frames):
            assert Counter(frame.state.pieces()) == Counter(DECK)
            assert story.told(index, ())
        assert game.picture(story.view(index, [0])).startswith("<svg")


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"wilds": lambda: True}, "must be one of 'keep'"),
        ({"remainder": lambda deck: [deck] * 4}, "the deck has only"),
        ({"remainder": lambda deck: deck}, "must be a list"),
        ({"first_monster": lambda: ["screen"]}, "is not one of `monsters`"),
    ],
)
def test_nonsense_from_a_reading_is_named(rules, cause):
    with pytest.raises(sackson.ReadingError, match=cause):
        sackson.play_out(GAME.with_rules(**rules).start(1))


@pytest.mark.parametrize(
    ("position", "rules", "move", "rule"),
    [
        (SECOND_AREA, {}, "m1@5", "a card and an area from 1 to 4"),
        (SECOND_AREA, {}, "m5@2", "holds no Munch (m5) card"),
        (SECOND_AREA, {}, "m2@3", "area 3 has none"),
        (SECOND_AREA, {}, "m2@1", "must all belong to Ogle (m1)"),
        (SECOND_AREA, {}, "m1@2", "it lies in another area (first_monster)"),
        (SECOND_AREA, {"monsters": "forced"}, "end", "so he must (monsters)"),
        (("screen m1 m1 / m2", "screen@1 m1@1"), {}, "m1@1", "has had one. No other area can take it now"),
        ((SCREENS, ""), {}, "end", "the screen must be played first"),
        ((SCREENS, "screen@1"), {}, "screen@1", "has a screen already"),
        ((SCREENS, "screen@1"), {}, "screen@2", "no more screens in this turn"),
        (FULL, {}, "screen@1", "does not count as empty yet (refill)"),
        ((WILDS[0], "screen@1"), {}, "wild", "cannot throw off a wild card now"),
        ((WILDS[0], WILDS[1] + " end end"), {"wilds": "a_turn_each"}, "end", "must throw off a wild card first"),
    ],
)
def test_a_refusal_names_the_rule(position, rules, move, rule):
    with pytest.raises(sackson.IllegalMove, match=re.escape(rule)):
        table(*position, **rules).play(move)


@pytest.mark.parametrize(
    ("hands", "reason"),
    [
        ("m1 m2", "a list of hands"),
        (["m1", "m2"], "hand must be a list of cards"),
        ([["m1"]], "each of the 2 players, not 1"),
        ([["m1"], ["m9"]], "'m9' is not a card"),
        ([["m1"], [["m2"]]], "is not a card"),
        ([["m1"] * 3, ["m1"] * 2], "5 m1 cards, and the deck has only 4"),
        ([["screen"] * 9, ["m1"]], "the deck has only 8"),
        ([["m1"], []], "second hand is empty"),
        ([["wild"], ["m1"]], "first hand holds only wild cards"),
    ],
)
def test_an_impossible_deal_is_refused(hands, reason):
    with pytest.raises(ValueError, match=reason):
        GAME.with_rules(players=2).start(setups=[hands])


def test_the_editor_moves_a_card_between_hands_and_out_of_the_deal():
    game, hands = GAME.with_rules(players=2), [["m1", "m2"], ["m3"]]
    for change in ("0:m1>1", "1:m3>out", "out:wild>0", "0:m2>0"):
        assert f'data-pick="{change.split(">")[0]}"' in game.editor.picture(game, hands)
        hands = game.editor.change(game, hands, change)
    assert hands == [["m2", "wild"], ["m1"]]
    for wrong in ("", "0:m8>1", "0:m2>2", "{pick}>1"):
        with pytest.raises(ValueError, match="does not move a card"):
            game.editor.change(game, hands, wrong)


def test_a_jam_says_why_as_soon_as_no_area_can_take_a_card():
    match = table(*JAM, first_monster="any")
    why = "Ogle is split between areas 1 and 2. Tangle is split between areas 3 and 4."
    assert match.ending is None
    assert why in told(match) and f"The board is jammed. {why}" in drawn(match)
    assert "jammed" not in drawn(match.after(len(match.moves) - 1))


def test_a_jam_for_want_of_screens_says_so():
    game = GAME.with_rules(players=2, first_monster="any", monsters="forced")
    matches = (sackson.play_out(game.start(seed), "random") for seed in range(200))
    match = next(match for match in matches if match.ending == "blocked" and len(match.view(0)["completed"]) == 6)
    assert "The board is jammed" in drawn(match)
    assert "All the screens are used, so none is left for areas" in told(match)


def test_a_match_that_the_players_let_stop_is_not_called_jammed():
    match = table("screen m1 m1 / screen m2", "screen@1 m1@1 end screen@2 end" + " end" * 6)
    assert told(match) == (
        "North plays no card. No card has been played for 6 turns. No screen has come for areas 3 and 4. "
        "Nobody has begun a monster in area 2. The rest of Ogle is held back, or was not dealt. "
        "The match is blocked. Nobody wins."
    )
    assert "jammed" not in drawn(match)


def test_the_repair_never_jams_players_who_always_play():
    game = GAME.with_rules(monsters="forced")
    assert {at_random(game.start(seed), Random(seed)).ending for seed in range(100)} == {"finished"}


def test_a_monster_stays_in_sight_as_it_is_completed():
    assert "Area 1, Ogle, completed!" in drawn(table(*BUILT))
    assert "Area 1, needs a screen" in drawn(table(BUILT[0], BUILT[1] + " end"))


def test_a_seat_cannot_tell_a_player_who_would_not_play_from_one_who_could_not():
    moves = "screen@1 m1@1 end end end"
    able, unable = table("screen m1 m2 / m1 wild / m3 m3", moves), table("screen m1 m2 / m4 m5 / m6 wild", moves)
    assert all_that_a_seat_gets(able, 0) == all_that_a_seat_gets(unable, 0)
    assert all_that_a_seat_gets(able, 1) != all_that_a_seat_gets(unable, 1)


def test_a_seat_learns_nothing_of_the_seed_or_of_the_cards_set_aside():
    game = GAME.with_rules(remainder="set_aside")
    hands = game.start(1).setups[0]
    rest = [*(Counter(DECK) - Counter(hands[0])).elements()]
    other = [hands[0], rest[:10], rest[10:20], rest[20:30]]
    moves = sackson.play_out(game.start(1)).moves[:2]
    assert all_that_a_seat_gets(played(game, [hands], moves, 1), 0) == all_that_a_seat_gets(
        played(game, [other], moves, 2), 0
    )


def test_an_imagined_deal_varies_and_keeps_to_what_the_rules_make_known():
    def imagined(match):
        states = [match.game.state.imagine(match.game.rulings, match.view(0), Random(seed)) for seed in range(200)]
        assert all(Counter(state.pieces()) == Counter(DECK) for state in states)
        return {tuple(state.hands[1]) for state in states}

    hands = imagined(GAME.with_rules(remainder="no_wilds").start(1))
    assert len(hands) > 100 and not any("wild" in hand for hand in hands)
    assert ("wild",) not in imagined(table("m1 / m2"))
    assert ("wild",) in imagined(table("m1 / m2", wilds="a_turn_each"))


def test_a_turn_with_nothing_to_play_ends_by_itself():
    presenter = ExplorerPresenter(table("m1 / screen m2 m3"))
    assert presenter.state["tick"] is not None
    presenter.handle({"do": "tick", "revision": presenter.state["revision"]})
    assert presenter.match.moves == ["end"]


def test_greedy_beats_random():
    game = GAME.with_rules(players=2)
    seatings = [["greedy", "random"], ["random", "greedy"]]
    assert sum(sackson.play_out(game.start(seed), seatings[seed % 2]).winners == [seed % 2] for seed in range(60)) >= 50


def test_the_ordinary_match_is_won_under_the_default_readings():
    match = stored("outer-limits")
    assert (match.game.changes, match.ending) == ({}, "finished")
    assert "reconstruction" in match.title and len(match.comments) >= 4


def test_the_stored_jam_comes_of_the_literal_rule():
    match = stored("outer-limits-jam")
    assert (match.game.rules["first_monster"], match.ending) == ("any", "blocked")
    assert "reconstruction" in match.title and "The board is jammed" in drawn(match)
    repaired = match.under(match.game.with_rules(first_monster="unstarted"))
    assert "can be any monster" in match.comments[repaired.diverges_at + 1].lower()
    assert sackson.play_out(repaired).ending == "finished"
