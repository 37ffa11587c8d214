"""CONCENSUS: rulings worked out from the rules, on a board where every number's place is known."""

from random import Random

import pytest

import sackson
from sackson.engine.story import Story
from sackson.games.concensus.board import decide
from sackson.games.concensus.board import tied as ties
from sackson.lab.bots import choose
from support import ROOT
from support.playing import all_that_a_seat_gets, at_random, played

GAME = sackson.game("concensus")
FOUR = GAME.with_rules(players=4)
IN_ORDER = list(range(1, 37))
BACKWARDS = IN_ORDER[::-1]


def board(colours, start, numbers=IN_ORDER):
    """A set-up given by number. Unless told otherwise, the board is numbered like a card."""
    return {"numbers": numbers, "colours": [colours.get(n, []) for n in numbers], "start": numbers.index(start)}


def walk(setup, way, **rules):
    """Four players move the marker as one."""
    return played(FOUR.with_rules(**rules), [setup], [direction for direction in way.split() for _ in range(4)])


def card(match, seat=0):
    return match.view(0)["cards"][seat]


def marker(match):
    view = match.view(0)
    return view["numbers"][view["marker"]]


def told(match, seats=()):
    return " ".join(said.text for said in Story(match).told(len(match.moves), seats))


def visits(times):
    """From the space to the left of a number, enter that number this often."""
    return " left ".join(["right"] * times)


ONLY_15 = board({15: [0]}, 14)
TOP_ROW = board({number: [0, 2] for number in range(1, 7)} | {3: [0, 1, 2]}, 6)


@pytest.mark.parametrize(
    ("ballots", "direction", "tied", "number"),
    [
        ("up up up left left right", "up", [], 9),
        ("up up up right right right", "right", ["up"], 16),
        ("up left down up left down", "down", ["left", "up"], 21),
        ("up up left left right down", "left", ["up"], 14),
    ],
)
def test_the_most_votes_move_the_marker_and_a_tie_goes_right_down_left_up(ballots, direction, tied, number):
    ballots = ballots.split()
    assert (decide(ballots), ties(ballots)) == (direction, tied)
    assert marker(played(GAME, [board({}, 15)], ballots[:-1])) == 15
    match = played(GAME, [board({}, 15)], ballots)
    assert (marker(match), match.view(0)["ballots"], match.to_move) == (number, ballots, 0)
    assert ("It is a tie" in told(match)) == bool(tied)


@pytest.mark.parametrize(("start", "way", "end"), [(12, "right", 7), (7, "left", 12), (3, "up", 33), (33, "down", 3)])
def test_the_board_wraps_within_a_row_or_column(start, way, end):
    match = walk(board({}, start), way)
    assert marker(match) == end
    assert f"goes {way} to {end}, across the edge" in told(match)


def test_each_colour_covers_the_number_and_a_spare_colour_does_nothing():
    match = walk(board({15: [0, 2, 5]}, 14), "right")
    assert (match.view(0)["cards"], match.scores) == ([[15], [], [15], []], [1, 0, 1, 0])
    assert "Marilyn and Dale cover 15." in told(match)


def test_spills_go_right_below_left_above_and_then_find_no_room():
    match = walk(ONLY_15, visits(6))
    assert match.view(0)["spills"][0] == [16, 21, 14, 20, 9, 13]  # 20 and 13 are from 14, on the way back
    assert "sixth entry" in told(match) and "Marilyn has no free neighbour" in told(match)


def test_all_who_complete_a_line_on_one_entry_win():
    match = walk(TOP_ROW, "right " * 6)
    assert (match.scores, match.winners, match.ending) == ([6, 1, 6, 0], [0, 2], "finished")
    assert match.view(1)["full_lines"] == [[[1, 2, 3, 4, 5, 6]], [], [[1, 2, 3, 4, 5, 6]], []]
    assert "Marilyn and Dale complete the line 1, 2, 3, 4, 5, 6." in told(match)
    assert "Winning line: 1, 2, 3, 4, 5 and 6." in GAME.picture(match.view(1))


def test_nobody_wins_at_the_move_limit_unless_the_last_move_does():
    short = walk(TOP_ROW, "right " * 5, move_limit=5)
    assert (short.ending, short.winners) == ("move_limit", [])
    assert walk(TOP_ROW, "right " * 6, move_limit=6).winners == [0, 2]


def broken_diagonal(rows):
    return [[rows[row][(row + 1) % 6] for row in range(6)]]


# For each question: a board, the marker's way, what to look at, and what each reading gives. The last is a reader's.
RULINGS = {
    # Marilyn spills onto 16 from 15, and then the marker enters 16, which is Dave's, twice.
    "who_spills": (
        board({15: [0], 16: [1]}, 14),
        "right left right right right left",
        lambda match: (card(match, 0), card(match, 1)),
        {
            "covered": ([15, 16, 17], [16, 17]),
            "colours": ([15, 16], [16, 17]),
            lambda score: score < 1: ([15], [16]),
        },
    ),
    "spill_on": (
        board({15: [0]}, 16, BACKWARDS),
        visits(2),
        card,
        {"card": [15, 16], "board": [14, 15], lambda number: [37 - number]: [15, 22]},
    ),
    # The marker comes from the corner, 1, so only 2 is ever covered as it is entered.
    "etc": (
        board({2: [0]}, 32),
        " up ".join(["down"] * 5),
        card,
        {
            "around": [1, 2, 3, 8],
            "two": [2, 3, 8],
            "onward": [1, 2, 3, 4, 8],
            lambda: [(1, 1), (2, 2)]: [2, 9, 16],
        },
    ),
    "later_entries": (
        board({15: [0]}, 9),
        " up ".join(["down"] * 4),
        card,
        {"spill": [14, 15, 16, 21], "nothing": [15, 16], lambda entry: entry % 2 == 0: [15, 16, 21]},
    ),
    "step_back": (
        ONLY_15,
        "right",
        lambda match: match.legal_moves(),
        {
            "allowed": ["right", "down", "left", "up"],
            "barred": ["right", "down", "up"],
            lambda directions, last: {way for way in directions if way != last}: ["down", "left", "up"],
        },
    ),
    "card_edges": (
        board({12: [0]}, 11),
        visits(2),
        card,
        {"stop": [12, 18], "wrap": [7, 12], lambda number: number % 36 + 1: [12, 13]},
    ),
    # Marilyn spills onto 16 and Dave onto 16 too, but he has 13 as well. Then their colours come up on 16.
    "early_cover": (
        board({13: [1], 15: [0, 1], 16: [0, 1]}, 18),
        "right right right left right right",
        lambda match: (17 in card(match, 0), 17 in card(match, 1)),
        {"nothing": (False, False), "spill": (True, True), lambda score: score < 3: (True, False)},
    ),
    # Marilyn spills onto the start, 16, and the marker then enters it.
    "start_entered": (
        board({15: [0]}, 16),
        "left left right right",
        lambda match: (card(match), match.view(0)["entries"][15]),
        {"no": ([15, 16], 1), "yes": ([15, 16, 17], 2), lambda: 2: ([15, 16, 17], 3)},
    ),
    "lines": (
        board({2: [0], 8: [0], 9: [0], 15: [0], 16: [0], 22: [0], 23: [0], 29: [0], 30: [0]}, 1),
        "right down right down right down right down right",
        lambda match: match.scores[0],
        {"diagonals": 4, "straight": 2, broken_diagonal: 5},
    ),
    "run_on": (
        board({16: [0], 17: [0, 1]}, 13),
        "right",
        lambda match: (marker(match), card(match)),
        {"one_space": (14, []), "until_new": (16, [16]), lambda covers: covers < 2: (17, [16, 17])},
    ),
}


@pytest.mark.parametrize("question", RULINGS)
def test_the_readings_part_and_a_readers_own_gives_a_ruling_that_none_of_ours_gives(question):
    setup, way, look, expected = RULINGS[question]
    assert [name for name in expected if isinstance(name, str)] == list(GAME.questions[question].readings)
    assert len({str(ruling) for ruling in expected.values()}) == len(expected)
    for reading, ruling in expected.items():
        assert look(walk(setup, way, **{question: reading})) == ruling, reading


def test_every_question_of_play_has_a_ruling_above():
    assert RULINGS.keys() == {name for name, question in GAME.questions.items() if question.affects == "play"}


def test_a_spill_on_the_board_wraps_whatever_a_card_does():
    assert card(walk(board({12: [0]}, 11), visits(2), spill_on="board", card_edges="stop")) == [7, 12]


def test_a_count_of_entries_is_no_difference_until_someone_spills():
    setup, way, _, _ = RULINGS["start_entered"]
    assert walk(setup, way).under(FOUR.with_rules(start_entered="yes")).diverges_at == 15


@pytest.mark.parametrize("reading", ["until_new", lambda: True])
def test_a_marker_that_runs_on_stops_where_it_began_and_that_is_one_move(reading):
    match = walk(board({}, 15), "down", run_on=reading, move_limit=2)
    assert (marker(match), sum(match.view(0)["entries"]), match.ending) == (15, 6, None)
    assert told(match).count("The marker runs on") == 5


def test_a_win_stops_a_marker_that_runs_on():
    match = walk(TOP_ROW, "right right", run_on=lambda spaces: spaces < 5)
    assert (marker(match), match.winners) == (6, [0, 2])


def test_the_sets_of_squares():
    def sizes(reading):
        [setup] = GAME.with_rules(squares=reading).start(4).setups
        assert setup["colours"][setup["start"]] == []
        different = len({tuple(square) for square in setup["colours"]})
        return [sum(len(square) == size for square in setup["colours"]) for size in range(4)], different

    assert sizes("triples_and_pairs") == ([1, 0, 15, 20], 36)
    assert sizes("all_triples") == ([1, 0, 0, 35], 21)
    assert sizes(lambda triples, pairs: [(), *triples, *pairs[:9], *({n} for n in range(6))]) == ([1, 6, 9, 20], 36)


def test_the_table_shows_the_loss_and_calls_only_our_sets_a_conjecture():
    assert "Our conjecture: 20 triples, 15 pairs and 1 blank, 20 + 15 + 1 = 36" in GAME.picture(GAME.start(1).view(0))
    assert "This set-up: 35 blanks and 1 other" in GAME.picture(walk(ONLY_15, "").view(0))
    assert "20 + 15 + 1 = 36" in GAME.key.picture(GAME)


@pytest.mark.parametrize(
    ("question", "answer", "reason"),
    [
        ("spill_on", [37], "from 1 to 36"),
        ("etc", [1, 0], "figures in a step must be a list"),
        ("etc", [(6, 0)], "from -5 to 5"),
        ("etc", [(1, 0)] * 121, "at most 120"),
        ("lines", [], "no lines, and must name at least one"),
        ("lines", [[1, 2, 3]], "6 numbers"),
        ("lines", [[1, 2, 3, 4, 5, 5]], "5 comes twice"),
        ("step_back", [], "at least 1"),
        ("card_edges", 0, "from 1 to 36"),
        ("squares", [[0]] * 35, "36 squares"),
    ],
)
def test_nonsense_from_a_readers_function_is_refused(question, answer, reason):
    with pytest.raises(sackson.ReadingError, match=reason):
        at_random(GAME.with_rules(**{question: lambda: answer}).start(1), Random(1))


def test_a_refusal_names_its_rule():
    with pytest.raises(sackson.IllegalMove, match=r"just moved right, and no vote may undo that \(step_back\)"):
        walk(ONLY_15, "right left", step_back="barred")
    with pytest.raises(sackson.IllegalMove, match="A move is a vote"):
        walk(ONLY_15, "north")


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (IN_ORDER, "has “numbers”, “colours” and “start”"),
        ({"numbers": IN_ORDER, "start": 0}, "has “numbers”, “colours” and “start”"),
        (ONLY_15 | {"numbers": IN_ORDER[1:]}, "36 numbers, not 35"),
        (ONLY_15 | {"numbers": [2, *IN_ORDER[1:]]}, "number 2 comes twice"),
        (ONLY_15 | {"numbers": list(range(36))}, "from 1 to 36, not 0"),
        (ONLY_15 | {"numbers": [True, *IN_ORDER[1:]]}, "from 1 to 36, not True"),
        (ONLY_15 | {"colours": "red"}, "squares must be a list"),
        (ONLY_15 | {"colours": [3] * 36}, "colours must be a list"),
        (ONLY_15 | {"colours": [[6]] * 36}, "from 0 to 5, not 6"),
        (ONLY_15 | {"colours": [[1, 1]] * 36}, "colour 1 comes twice"),
        (ONLY_15 | {"start": 36}, "starting space must be a whole number from 0 to 35"),
    ],
)
def test_an_impossible_setup_is_refused_with_the_reason(setup, reason):
    with pytest.raises(ValueError, match=reason):
        GAME.start(setups=[setup])


def test_the_editor_swaps_squares_and_the_start_goes_with_its_square():
    swapped = GAME.editor.change(GAME, GAME.editor.change(GAME, ONLY_15, "square 14@0"), "square 35@13")
    assert swapped == board({1: [0]}, 36)


def test_the_editor_can_turn_any_setup_into_any_other():
    [setup], [wanted] = GAME.start(1).setups, GAME.with_rules(squares="all_triples").start(2).setups
    clicks = [f"start@{wanted['start']}"]
    for space in range(36):
        clicks += [f"colour {colour}@{space}" for colour in {*setup["colours"][space]} ^ {*wanted["colours"][space]}]
        clicks += [f"number {wanted['numbers'][space]}@{space}"]
    picture = GAME.editor.picture(GAME, setup)
    for click in clicks:
        pick, space = click.split("@")
        assert f'data-pick="{pick}"' in picture and f'data-move="{{pick}}@{space}"' in picture
        setup = GAME.editor.change(GAME, setup, click)
    assert setup == wanted


@pytest.mark.parametrize("click", ["", "start", "start@36", "colour 6@0", "number 0@0", "square 1@-1"])
def test_the_editor_refuses_what_is_not_on_its_picture(click):
    with pytest.raises(ValueError, match="not a change of the set-up"):
        GAME.editor.change(GAME, ONLY_15, click)


def test_a_seat_learns_nothing_of_secret_votes_or_of_the_seed():
    def gets(votes, seed, game=GAME):
        return all_that_a_seat_gets(played(game, [TOP_ROW], ["right"] * 6 + votes.split(), seed), 2)

    assert gets("up left down right", 1) == gets("down down down up", 2)
    assert gets("up left down right", 1) != gets("up left up right", 1)  # its own vote
    aloud = GAME.with_rules(voting="open")
    assert gets("up left down right", 1, aloud) != gets("down down down up", 1, aloud)


@pytest.mark.parametrize(
    ("reading", "votes", "secrets"),
    [
        ("secret", ["hidden", "hidden", "down"], True),
        ("open", ["up", "left", "down"], False),
        (lambda voter, viewer: viewer == voter + 1, ["hidden", "left", "down"], True),
    ],
)
def test_who_sees_a_vote(reading, votes, secrets):
    match = played(GAME.with_rules(voting=reading), [ONLY_15], "up left down")
    assert match.view(2)["votes"] == votes
    assert Story(match).frames[-1].state.has_secrets() == secrets
    assert told(match, [0]) == ("Dale votes in secret." if secrets else "Dale votes down.")


def test_a_blocker_votes_against_a_win_that_it_does_not_share():
    # Going right to 6 wins for Marilyn and Dale, and is the only move that gives Dave anything.
    setup = board({number: [0, 2] for number in range(1, 6)} | {6: [0, 1, 2]}, 6)
    match = walk(setup, "right " * 5)
    assert choose(match, "blocker") == "right"
    match.play("right")
    assert choose(match, "greedy") == "right"
    assert {choose(match, "blocker", seed) for seed in range(30)} == {"down", "left", "up"}


def test_greedy_beats_random():
    seats = ["random"] * 5 + ["greedy"]
    winners = [seat for seed in range(40) for seat in sackson.play_out(GAME.start(seed), seats).winners]
    assert winners.count(5) > 2 * max(winners.count(seat) for seat in range(5))


def test_the_stored_match_has_the_six_whom_he_names_and_three_finish_together():
    match = sackson.load(ROOT / "notebooks" / "matches" / "concensus.json")
    *others, diarist = match.game.seat_names
    assert f"{', '.join(others)} & myself" in GAME.pages[0].text and diarist == "Sackson"
    assert (match.game.changes, len(match.winners), match.ending) == ({}, 3, "finished")
    assert "reconstruction" in match.title and {0, len(match.moves)} < match.comments.keys()
