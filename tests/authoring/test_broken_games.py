"""Each fault that the checks look for in a game, proved on a copy of duel.py that has just that fault."""

import re
import runpy

import pytest

import sackson
from sackson.authoring import check
from sackson.authoring.examining import MAX_FAULTS

HANDS = '"hands": [list(hand) if seat in seats else None for seat, hand in enumerate(self.hands)],'
GONE = '"gone": list(self.gone),'
MOVES = "return [str(card) for card in self.hands[self.to_move]]"
END = 'self.ending = "finished"'
AT_REST = "    def at_rest(self):"
MAKE = "max_moves=300"

BROKEN = {
    "a crash in the rules": (
        [END, "self.ending = self.gone[99]"],
        "crash",
        r"line \d+, game duel, seed 0, after 5 moves: It raised IndexError: list index out of range",
    ),
    "a crash under one reading": (
        ["return high - low", "return 6 // (high - low - 1)"],
        "crash",
        r"line 29, game duel, question worth, reading gap, seed \d+, after \d moves?: It raised ZeroDivisionError",
    ),
    "a crash of the default reading on its example": (
        ["    return 1\n", "    return points\n"],
        "crash",
        r"line 24, game duel, question worth, reading one: It raised NameError: name 'points' is not defined",
    ),
    "an exit": ([END, "raise SystemExit(0)"], "crash", "It raised SystemExit: 0"),
    "a crash in the picture": ([MAKE, 'picture=lambda view: view["board"]'], "crash", "It raised KeyError: 'board'"),
    "a crash in a bot": (
        [MAKE, 'bots={"sly": lambda game, view, moves, rng: moves[2]}'],
        "crash",
        "the sly bot, seed 0, after 2 moves: It raised IndexError",
    ),
    "a hang": (
        ["return high - low", "while high < 7:\n        pass\n    return 1"],
        "hang",
        r"line (29|30), game duel, question worth, reading gap, seed \d+, after \d moves?: It hangs",
    ),
    "play that goes on for ever": (
        [END, 'self.chance, self.gone = "setup", []'],
        "endless",
        "game duel, seed 0, after 299 moves: The match never ends: it was still going after 300 moves",
    ),
    "play that goes on for ever under one reading": (
        [END, 'self.chance, self.ending = ("setup", None) if self.rules.worth(7, 1) > 1 else (None, "finished")'],
        "endless",
        "question worth, reading gap, seed 3, after 299 moves: The match never ends",
    ),
    "no move and no end": ([END, "pass"], "endless", "after 6 moves: There is no legal move, but the match has not"),
    "chance that goes on for ever": (
        ["for hand in outcome], None", 'for hand in outcome], "setup"'],
        "endless",
        "1,000 steps of chance came with no move",
    ),
    "both hands in the view": (
        [HANDS, '"hands": [list(hand) for hand in self.hands],'],
        "leak",
        r'South is shown view\["hands"\]\[1\], which `imagine` treats as hidden',
    ),
    "a figure that is worked out from a hidden hand": (
        [GONE, GONE + '"strength": sum(self.hands[1]),'],
        "leak",
        r'South is shown view\["strength"\]',
    ),
    "the mover's hand shown to all": (
        ["list(hand) if seat in seats", "list(hand) if seat == self.to_move"],
        "leak",
        r'On South’s turn North is shown view\["hands"\]\[0\]',
    ),
    "more for an onlooker than for a seat": (
        ["list(hand) if seat in seats", "list(hand) if seat in seats or not seats"],
        "leak",
        r'An onlooker is shown view\["hands"\]\[1\]',
    ),
    "legal moves that depend on the other hand": (
        [MOVES, f"{MOVES}[: 1 + sum(self.hands[1 - self.to_move]) % 2]"],
        "leak",
        "legal moves, .*, depend on what that seat cannot see",
    ),
    "a refusal that tells": (
        ['"You do not hold it."', 'f"North holds {self.hands[1]}."'],
        "leak",
        r"The refusal of '\d' tells South something hidden: North holds",
    ),
    "a secret move in the view": (
        ["card if 0 in seats else None for", "card for", "[unseen.pop() for _ in", "[card for card in"],
        "leak",
        r'seen_by keeps this move secret, but view\["laid"\] shows it',
    ),
    "secrets that it denies": (
        [AT_REST, f"    def has_secrets(self):\n        return False\n\n{AT_REST}"],
        "leak",
        r'has_secrets is False, so one screen shows all, but a seat may not see view\["hands"\]\[1\]',
    ),
    "a view of everything, which imagine believes": (
        [
            *(HANDS, '"hands": [list(hand) for hand in self.hands],'),
            *("card if 0 in seats else None for", "card for", "[unseen.pop() for _ in", "[card for card in"),
            *("sorted(unseen[1:])", 'list(view["hands"][1 - seat])', "return self.to_move in seats", "return True"),
        ],
        "leak",
        "Every seat is shown everything, but has_secrets is True",
    ),
    "a slip in imagine": (
        ['list(view["gone"]), list', "[], list"],
        "protocol",
        r'imagine must give a position with the same view, but view\["gone"\] differs',
    ),
    "an answer that its question forbids": (
        ["return high - low", "return high + low - 1"],
        "protocol",
        r"question worth, reading gap, .*It returned \d+\. It must be a whole number from 0 to 7",
    ),
    "a faulty example": (["[(7, 1)]", "[7, 1]"], "protocol", r"An example of worth must be a tuple of \(high, low\)"),
    "moves that are not strings": (["[str(card) for", "[card for"], "protocol", "Each move must be a string"),
    "an unknown ending": ([END, 'self.ending = "won"'], "protocol", "ending is 'won', and must be one of finished"),
    "a lost piece": (["self.gone + self.laid, []", "self.gone + [high], []"], "protocol", r"The pieces change: \[\d\]"),
    "a view that is not JSON": ([GONE, GONE + '"at": (1, 2),'], "protocol", r'view\["at"\] is not plain JSON'),
    "a view that shares the state's list": (
        ["list(hand) if seat", "hand if seat"],
        "protocol",
        r"view\[\"hands\"\]\[0\] is the state's own",
    ),
    "a shallow copy": (
        [AT_REST, f"    def copy(self):\n        return __import__('copy').copy(self)\n\n{AT_REST}"],
        "protocol",
        "`copy` is too shallow",
    ),
    "a deal from another generator": (
        ["deck = rng.", "deck = OTHER.", "class Duel", "OTHER = __import__('random').Random(1)\n\n\nclass Duel"],
        "protocol",
        "It must use only its `rng`",
    ),
    "a count kept outside the state": (
        ["    return 1\n", "    CALLS.append(1)\n    return len(CALLS) % 7\n", "CARDS = [", "CALLS = []\nCARDS = ["],
        "protocol",
        "The same moves give another match",
    ),
    "a step that is not told": ([MAKE, "tell=lambda step: []"], "protocol", "tell must give each step at least one"),
    "a picture that is not SVG": ([MAKE, 'picture=lambda view: "<svg>"'], "protocol", "not well-formed SVG"),
    "a bot that cheats": ([MAKE, 'bots={"sly": lambda *given: "9"}'], "protocol", "The bot sly gave '9'"),
}


@pytest.fixture
def game_of(duel, here):
    def made(*changes):
        (here / "duel.py").write_text(duel(*changes), encoding="utf-8")
        return runpy.run_path(str(here / "duel.py"))["GAME"]

    return made


def test_the_sound_game_passes(game_of):
    report = check(game_of())
    assert report and report.passed
    assert repr(report) == "Checked 1 game, and found no fault."


@pytest.mark.parametrize("fault", BROKEN)
def test_a_fault_is_reported_once_with_its_place_and_cause(game_of, fault):
    changes, kind, words = BROKEN[fault]
    report = check(game_of(*changes), matches=20, patience=1 if kind == "hang" else 10)
    assert not report
    assert [found.kind for found in report.faults] == [kind], report
    assert re.search(words, str(report.faults[0])), report


def test_the_seed_in_a_report_gives_the_same_crash(game_of):
    game = game_of(END, f"{END} if self.gone[-1] != 4 else 1 / 0")
    [fault] = check(game).faults
    with pytest.raises(ZeroDivisionError):
        sackson.play_out(game.start(int(re.search(r"seed (\d+)", fault.where)[1])), "random")


def test_a_crash_that_needs_two_rules_together_names_both_and_no_third(game_of):
    game = game_of(
        *(END, f"{END} if self.rules.worth(7, 1) == 1 or self.rules.lives < 4 else 1 / 0"),
        *(MAKE, 'numbers=[Number("lives", "Lives", 3, 1, 4), Number("spare", "Spare", 5, 1, 9)]'),
        *("Game, Question", "Game, Number, Question"),
    )
    [fault] = check(game).faults
    assert "game duel, question worth, reading gap, with lives=4, seed" in fault.where


def test_a_game_with_many_faults_gets_a_short_report(game_of):
    game = game_of()
    for number in range(20):
        game.questions["worth"].reading(f"r{number}", "conjecture", "Too many.")(lambda high, low: 99)
    assert len(check(game).faults) == MAX_FAULTS


def test_a_reading_of_ones_own_is_checked_in_one_of_our_games():
    game = sackson.game("weirdos").with_rules(players=2, meeting=lambda step: step - 7)
    [fault] = check(game, matches=1).faults
    assert fault.where == "game weirdos, question meeting, reading my own"
    assert fault.cause.startswith("It returned -2.")
