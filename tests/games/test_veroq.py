"""VEROQ: rulings worked out from the page."""

import json
import re
from random import Random
from xml.etree import ElementTree

import pytest

import sackson
from sackson.engine.story import Story
from sackson.explorer.presenter import ExplorerPresenter
from sackson.games.veroq.telling import is_late
from sackson.parts import HIGH_DECK
from support import ROOT
from support.playing import all_that_a_seat_gets, at_random, played
from support.presenting import do, refused

DECK, HOUSES = tuple(HIGH_DECK.named), HIGH_DECK.houses
VEROQ = sackson.game("veroq")
SOUTH, WEST, NORTH, EAST = range(4)
BY_HOUSE = [[card for card in DECK if card.startswith(house)] for house in HOUSES]  # South has the suns
STORED = ROOT / "notebooks" / "matches" / "veroq.json"


def trick(cards, **rules):
    """A first trick, led by West. A bare figure is a Sun."""
    moves = [card if "-" in card else f"sun-{card}" for card in cards.split()]
    hands, rest = [[], [], [], []], [card for card in DECK if card not in moves]
    for seat, move in enumerate(moves, WEST):
        hands[seat % 4].append(move)
    return played(
        VEROQ.with_rules(**rules), [[hand + [rest.pop() for _ in range(8 - len(hand))] for hand in hands]], moves
    )


def winning(match):
    """The figure that was winning after each card of the trick."""
    return " ".join(play["winning"].partition("-")[2] for play in match.view(0)["trick"])


def deal_for(line, number):
    """A deal and its moves, in which the tricks go to these sides in turn, like "AABABBBB".

    A trick that changes sides is taken by the next player, with a card just above the one led.
    """
    couples = [(DECK[place + 1], DECK[place]) for place in range(0, 32, 2)]
    leader, hands, moves = (number + 1) % 4, [[], [], [], []], []
    for index, side in enumerate(line):
        (low, high), others = couples[index], couples[index + 8]  # a red couple, and a black one that does nothing
        keeps = "AB"[leader % 2] == side
        cards = [high, low, *others] if keeps else [low, high, *others]
        for seat, card in enumerate(cards, leader):
            hands[seat % 4].append(card)
        moves += cards
        leader = (leader + (not keeps)) % 4
    return hands, moves


def games(lines, **rules):
    deals = [deal_for(line, number) for number, line in enumerate(lines.split())]
    return played(VEROQ.with_rules(**rules), [hands for hands, _ in deals], [m for _, moves in deals for m in moves])


def points(match):
    """The entries of each column, like ["A15 B24"]."""
    return [
        " ".join(f"{'AB'[entry['side']]}{entry['run'] * entry['tricks']}" for entry in column["entries"])
        for column in match.view(0)["sheet"]
    ]


def last_step(match, seats=()):
    """The sentences and the picture for the last move."""
    story = Story(match)
    frame = story.first_frame(len(match.moves))
    return " ".join(said.text for said in story.told(frame, seats)), match.game.picture(story.view(frame, seats))


def words_in(picture):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(picture).findall(".//{*}text")]


# The trick


@pytest.mark.parametrize(
    ("cards", "rules", "after_each", "winner"),
    [
        ("father priest lover knight", {}, "father priest priest knight", SOUTH),
        ("lover arrow-knight flower-maid pyramid-vassal", {}, "lover lover lover lover", WEST),
        ("lover vassal sinner child", {}, "lover lover lover lover", WEST),
        ("knight vassal priest father", {}, "knight vassal vassal vassal", NORTH),
        ("maid lover child vassal", {}, "maid lover lover lover", NORTH),
        ("knight arrow-maid lover vassal", {}, "knight knight knight vassal", SOUTH),
        ("lover maid child father", {}, "lover maid child father", SOUTH),
        ("lover knight maid arrow-maid", {}, "lover knight knight knight", NORTH),  # only the winning card is acted on
        ("knight maid arrow-maid flower-maid", {}, "knight knight knight knight", WEST),
        ("knight maid arrow-maid flower-maid", {"counter": "any_rank"}, "knight maid maid maid", NORTH),
        ("knight maid lover arrow-maid", {"counter": "any_rank"}, "knight maid lover lover", EAST),
        ("lover vassal maid arrow-maid", {}, "lover lover maid maid", EAST),
        ("lover vassal maid arrow-maid", {"earlier_cards": "revive"}, "lover lover vassal vassal", NORTH),
        ("child vassal maid sinner", {}, "child vassal vassal vassal", NORTH),
        ("child vassal maid sinner", {"minor_order": "maid_high"}, "child child maid maid", EAST),
        ("knight maid vassal arrow-maid", {"minor_order": "maid_high"}, "knight knight vassal vassal", EAST),
    ],
)
def test_a_trick_is_resolved_card_by_card(cards, rules, after_each, winner):
    match = trick(cards, **rules)
    assert winning(match) == after_each
    assert match.view(0)["turn"] == match.view(0)["line"][0]["winner"] == winner


def test_the_deal_passes_on_and_the_player_on_the_dummys_right_leads():
    match = games("AAAAAAAA BBBBBBBB AAAAAAAA BBBBBBBB AAAAAAAA")
    views = [match.after(32 * deal).view(0) for deal in range(5)]
    assert [(v["dealer"], v["dummy"], v["to_move"]) for v in views] == [
        (SOUTH, NORTH, WEST),
        (WEST, EAST, NORTH),
        (NORTH, SOUTH, EAST),
        (EAST, WEST, SOUTH),
        (SOUTH, NORTH, WEST),
    ]


@pytest.mark.parametrize(("reading", "seat"), [("dealer", SOUTH), ("partner", NORTH), (lambda dealer: 3, EAST)])
def test_who_plays_the_dummy(reading, seat):
    match = played(VEROQ.with_rules(dummy_played_by=reading), [BY_HOUSE], "flower-maid")
    assert (match.to_move, match.legal_moves()) == (seat, BY_HOUSE[NORTH])
    assert sackson.play_out(match).ending == "finished"


# The score


@pytest.mark.parametrize(
    ("line", "closing_run", "total"),
    [("AAAAAAAB", "B1", "B1"), ("ABABBAAA", "A15", "A25"), ("BBBBBBBB", "B64", "B64"), ("AAAAAABA", "A7", "A49")],
)
def test_the_side_with_the_last_trick_enters_its_run_times_its_tricks(line, closing_run, total):
    assert (points(games(line)), points(games(line, run="total"))) == ([closing_run], [total])
    assert games(line).scores == [0, 0, 0, 0]


def test_a_column_closes_when_both_sides_have_won():
    match = games("ABABBAAA BBBBBBAA AAAAAAAB BBBBBBBB")
    assert points(match) == ["A15 A4 B1", "B64"]
    assert match.scores == [(19 - 1) * 2, 0, 36, 0]


def test_a_column_closes_when_one_side_has_won_four():
    match = games("AAAAAAAB " * 4, columns=1)
    assert (match.scores, match.winners, match.ending) == ([0, 4 * 4, 0, 16], [WEST, EAST], "finished")


def test_a_tied_column_scores_nothing():
    match = games("BBBBBBAA AAAAAABB", columns=1)
    assert (match.scores, match.winners) == ([0, 0, 0, 0], [0, 1, 2, 3])
    assert "It is tied at 4" in last_step(match)[0]


@pytest.mark.parametrize(("reading", "multiplier"), [("points", 1), ("games", 3), (lambda games: sum(games), 4)])
def test_the_leading_team_when_one_big_game_outweighs_three_small(reading, multiplier):
    match = games("BBBBBBBA BBBBBBBA BBBBBBBA BBBBBBBB", leading_team=reading)
    assert match.scores[:2] == [0, (64 - 3) * multiplier]


def test_the_outlook_counts_the_open_column_as_if_it_closed_now():
    match = games("AAAAAAAA AAAAAAAB AAAAAABB AAAAABBB")
    state = VEROQ.state.imagine(VEROQ.rulings, match.view(match.to_move), Random(0))
    assert state.scores == [63, 0, 63, 0]
    assert list(state.outlook()) == [63, (4 + 9) * 2, 63, 26]


# A reader's own readings


def test_a_counter_that_must_come_at_once():
    def at_once(card, winning, between):
        return card.figure == winning.pair and between == 0

    assert winning(trick("knight vassal", counter=at_once)) == "knight vassal"
    assert winning(trick("knight arrow-maid vassal", counter=at_once)) == "knight knight knight"


def test_a_counter_that_raises_the_lowest_card():
    def lowest(counter, in_house):
        return min((card for card in in_house if card.hierarchy == counter.hierarchy), key=lambda card: card.rank)

    match = trick("knight maid vassal", earlier_cards=lowest)
    assert winning(match) == "knight knight maid"
    assert "The Maid, played earlier, is winning." in last_step(match)[0]


def test_minors_that_run_backwards_in_the_red_houses_only():
    def by_colour(house, minors):
        return minors[::-1] if house in ("sun", "flower") else minors

    assert winning(trick("child maid", minor_order=by_colour)) == "child maid"
    assert winning(trick("arrow-child arrow-maid", minor_order=by_colour)) == "child child"


def test_a_run_that_counts_the_last_four_tricks():
    assert points(games("BBBBABAA", run=lambda won: sum(won[-4:]))) == ["A9"]


def test_an_order_that_leaves_out_a_minor_is_refused():
    with pytest.raises(sackson.ReadingError, match="at least 4"):
        VEROQ.with_rules(minor_order=lambda minors: minors[:3]).start(0)


# Refusals and set-ups


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("Sun Knight", "written like “sun-knight”"),
        ("flower-maid", "Flower Maid has been played already"),
        ("sun-knight", r"must come from the dummy \(North\), who does not hold the Sun Knight"),
    ],
)
def test_a_refusal_names_its_reason(move, reason):
    with pytest.raises(sackson.IllegalMove, match=reason):
        played(VEROQ, [BY_HOUSE], ["flower-maid", move])


@pytest.mark.parametrize(
    ("hands", "reason"),
    [
        (BY_HOUSE[:3], "one for each of the 4 players"),
        ("abcd", "one for each of the 4 players"),
        ([*BY_HOUSE[:3], None], "East’s hand must be a list"),
        ([*BY_HOUSE[:3], ["moon-knight"]], "'moon-knight' is not a card"),
        ([*BY_HOUSE[:3], [["sun-knight"]]], "is not a card"),
        ([*BY_HOUSE[:3], BY_HOUSE[0]], "Sun Knight is dealt twice, to South’s hand and East’s hand"),
        ([*BY_HOUSE[:3], BY_HOUSE[3][1:]], "East’s hand has 7 cards and needs 8"),
        ([DECK[:9], DECK[9:16], *BY_HOUSE[2:]], "South’s hand has 9 cards.*West’s hand has 7"),
    ],
)
def test_an_impossible_deal_is_refused(hands, reason):
    with pytest.raises(ValueError, match=reason):
        VEROQ.start(setups=[hands])


def test_the_order_of_a_hand_is_no_part_of_a_deal():
    assert VEROQ.start(setups=[[hand[::-1] for hand in BY_HOUSE]]).setups == [BY_HOUSE]


def test_the_editor_exchanges_and_gives_cards_and_refuses_an_uneven_deal():
    presenter = ExplorerPresenter(VEROQ.start(0, setups=[BY_HOUSE]))
    do(presenter, "edit_setup")
    do(presenter, "change_setup", change="sun-knight@arrow-maid")
    do(presenter, "change_setup", change="flower-maid@East")
    refusal = refused(presenter, "apply_setup")["text"]
    assert "West’s hand has 7 cards" in refusal
    assert "East’s hand has 9 cards" in refusal
    assert "is not a change" in refused(presenter, "change_setup", change="sun-knight@nobody")["text"]
    do(presenter, "change_setup", change="pyramid-maid@West")
    do(presenter, "apply_setup")
    gained = [set(new) - set(old) for new, old in zip(presenter.match.setups[0], BY_HOUSE, strict=True)]
    assert gained == [{"arrow-maid"}, {"pyramid-maid"}, {"sun-knight"}, {"flower-maid"}]


# Secrets and bots


@pytest.mark.parametrize("reading", ["dealer", "partner"])
@pytest.mark.parametrize("seat", range(4))
def test_a_seat_learns_nothing_of_closed_hands_later_deals_or_the_seed(seat, reading):
    game = VEROQ.with_rules(dummy_played_by=reading)
    one = at_random(game.start(1), Random(seat), 13)
    hands = one.setups[0]
    closed = [other for other in range(4) if other not in (seat, NORTH)]
    kept = [[card for card in hands[other] if card not in one.moves] for other in closed]
    for other, own, next_ in zip(closed, kept, kept[1:] + kept[:1], strict=True):
        hands[other] = [card for card in hands[other] if card not in own[:3]] + next_[:3]
    other_match = played(game, [hands, BY_HOUSE], one.moves, seed=2)
    assert all_that_a_seat_gets(one, seat) == all_that_a_seat_gets(other_match, seat)
    assert one.view(closed[0]) != other_match.view(closed[0])


def test_imagined_deals_vary_and_keep_the_whole_deck():
    match = at_random(VEROQ.start(1), Random(1), 9)
    states = [VEROQ.state.imagine(VEROQ.rulings, match.view(match.to_move), Random(seed)) for seed in range(5)]
    assert all(sorted(state.pieces()) == sorted(DECK) for state in states)
    assert len({str(state.hands) for state in states}) == 5


@pytest.mark.parametrize(("bots", "winners"), [(["greedy", "random"], [0, 2]), (["random", "greedy"], [1, 3])])
def test_greedy_clearly_beats_random(bots, winners):
    assert sum(sackson.play_out(VEROQ.start(seed), bots * 2).winners == winners for seed in range(20)) >= 18


# Words and pictures


def test_each_counter_is_named_in_the_telling_and_on_the_table():
    told, picture = last_step(trick("lover maid child father"))
    assert told.startswith("South plays the Sun Father: a suppression of the Child. The Father is winning.")
    assert {"rebellion", "suppression", "South takes trick 1"} <= set(words_in(picture))
    assert "It comes late" in last_step(trick("knight arrow-maid vassal"))[0]


def test_a_card_in_hand_says_what_it_is_and_what_it_would_do():
    _, picture = last_step(trick("knight vassal").after(1))
    assert "North, the dummy: Sun Vassal, minor, rank 4, pair of the Knight. Would rebel against the Knight" in picture


def test_the_sheet_shows_its_arithmetic_and_the_missing_page():
    told, picture = last_step(games("ABABBAAA BBBBBBAA AAAAAAAB", columns=1))
    assert {"3×5=15", "2×2=4", "1×1=1", "(19 − 1) × 2", "= 36 to A"} <= set(words_in(picture))
    assert "that page is missing" in picture
    assert "A scores (19 − 1) × 2 = 36. Our copy breaks off here." in told


def test_a_long_sheet_shows_its_latest_four_columns():
    _, picture = last_step(games("AAAAAAAA AAAAAAAB " * 5 + "AAAAAAAA", columns=9))
    assert re.findall(r"Column (\d+):", picture) == ["3", "4", "5", "6"]


def test_the_key_shows_every_card_as_ranked_and_says_what_is_attested():
    key = VEROQ.key.picture(VEROQ.with_rules(minor_order="maid_high"))
    assert key.count(", pair of the") == 32
    assert "Sun Maid, minor, rank 4, pair of the Lover" in key
    assert [words_in(key).count(word) for word in ("attested", "inferred")] == [1, 3]


# The essay and its match


def test_the_stored_match_opens_with_a_rebellion_a_suppression_and_a_late_counter():
    match = sackson.load(STORED)
    tricks = {move: match.after(move).view(0)["trick"] for move in range(1, 32)}
    counters = {move: plays for move, plays in tricks.items() if plays[-1]["effect"] in ("rebellion", "suppression")}
    assert {plays[-1]["effect"] for plays in counters.values()} == {"rebellion", "suppression"}
    assert any(map(is_late, counters.values()))
    assert all(plays[-1]["effect"] in match.comments[move] for move, plays in counters.items())
    assert "reconstruction" in match.title and match.ending == "finished"


def test_the_essay_quotes_the_whole_passage_and_describes_the_stored_match():
    cells = json.loads((ROOT / "notebooks" / "veroq.ipynb").read_text(encoding="utf-8"))["cells"]
    [opening] = [cell["source"] for cell in cells if "## The page\n" in cell["source"]]
    quoted = " ".join(word for line in opening if line.startswith(">") for word in line[1:].split())
    assert quoted == VEROQ.pages[0].text[VEROQ.passage.start :]
    match = sackson.load(STORED)
    assert match.moves[:4] == ["arrow-lover", "arrow-child", "pyramid-lover", "arrow-maid"]
    assert match.view(0)["sheet"][0]["entries"][0] == {"side": 0, "run": 3, "tricks": 5}
