"""Lesson 3: repair a broken rule, with OUTER LIMITS."""

import math
from functools import cache, partial

from sackson import lab
from sackson.editions import default
from sackson.engine import Game, Match, Measure
from sackson.engine.story import Story
from sackson.engine.telling import series
from sackson.games.outer_limits import cards
from sackson.games.outer_limits.rules import OuterLimits
from sackson.games.outer_limits.telling import splits
from sackson.lessons.exercises import Choice, Count, Results, Verdict, Write
from sackson.lessons.lab_exercises import BRACKETS, Goal, Predict, Repair
from sackson.lessons.orders import Study, changes
from sackson.lessons.plan import Board, Gate, Lesson, Step
from sackson.lessons.prose import passage, quoted
from sackson.lessons.table_exercises import Play
from sackson.tables import Table

PAGE = default().game("outer_limits").pages[0]
quote = partial(quoted, PAGE)

WRITTEN = changes(first_monster="any", players=2)
REPAIRED = changes(first_monster="unstarted")
GAME = default().game("outer_limits").with_rules(**dict(WRITTEN))
DECK = OuterLimits(GAME.rulings).deck.cards
MATCHES = 400


def left_over() -> tuple[int, str]:
    hands = GAME.questions["remainder"].readings["set_aside"].function(DECK, 4)
    spare = len(DECK) - sum(map(len, hands))
    return (
        spare,
        f"Four hands of {len(hands[0])} leave {spare} of {len(DECK)}. That is a small hole in the rules.",
    )


def deal_mistakes() -> dict[int, str]:
    return {
        (len(DECK) - DECK.count(cards.WILD)) % 4: "Have you counted all three kinds of card?",
        len(DECK) // 4: "That is the size of a hand. How many cards are in no hand?",
    }


def splits_a_monster(match: Match) -> Verdict:
    story = Story(match)
    for index, frame in enumerate(story.frames):
        for monster, areas in splits(story.view(index, ())).items():
            return Verdict(
                True,
                f"Move {frame.moves} puts {cards.NAMES[monster]} in areas {series(areas)}. It has just {cards.PIECES} "
                "cards, so neither area can ever be completed. If that happens twice, the board is dead.",
            )
    return Verdict(False, "Every monster on this board lies in one area, so each could still be completed.")


@cache
def careless() -> list[Match]:
    """The lesson's deal, with South playing at random, up to his first split and to just before it."""
    for seed in range(100):
        match = lab.play_out(GAME.start(1), ["random", "greedy"], seed)
        if splits_a_monster(match).right:
            moves = next(n for n in range(len(match.moves) + 1) if splits(match.after(n).view(0)))
            return [match.after(moves), match.after(moves - 1)]
    raise ValueError("No monster is ever split in this deal.")


SUSPECTS = {
    "monsters": "may play one monster card to each",
    "first_monster": "can be any monster",
    "screens_per_turn": "the card must be played",
    "refill": "opening those spaces for the new cards",
}


def other_reading(name: str) -> str:
    return next(reading for reading in GAME.questions[name].readings if reading != GAME.rules[name])


def blocked_without(name: str, results: Results) -> str:
    found = results[list(SUSPECTS).index(name)]
    return f"With the other reading of those words, {found.of('blocked').shown()} of matches are blocked."


def by_suspect(results: Results) -> Table:
    rows = [
        [quote(words), found.of("blocked").shown()] for words, found in zip(SUSPECTS.values(), results, strict=True)
    ]
    return Table(
        "One change at a time", f"{results[0].method} {BRACKETS}", ["Words read the other way", "Blocked"], rows
    )


def why_blocked(game: Game) -> str:
    rules = game.rules
    if callable(rules["first_monster"]):
        return "Matches are still blocked. Can your function ever let a monster be split, or let none be begun?"
    if rules["first_monster"] == "any":
        if rules["blocked"] != GAME.rules["blocked"]:
            return "Naming a winner treats the symptom: play still stops with the hands full."
        if rules["players"] != GAME.rules["players"]:
            return "More players make a jam rarer, but a monster can still be split."
        return "A monster can still be split between two areas."
    if rules["remainder"] == "set_aside" and len(DECK) % game.players:
        return "A card that stays out may be a screen or a piece of a monster, which then can never be completed."
    return "Players who may hold cards back can all sit waiting."


def equal_hands(match: Match) -> bool:
    return len(set(map(len, match.setups[0]))) == 1


UNBLOCKED = Goal("At most 5% blocked", "blocked", 0, 0.05, why_blocked)
EQUAL = Measure("equal", "Deals with equal hands", equal_hands, share=True)
FIGURES = {
    "turns": "The length of a match",
    "choices": "The choices for a move",
    "win_rate_0": "The first seat’s wins",
    "margin": "The winner’s margin",
}


def moved(name: str, results: Results) -> str:
    clear = "a clear effect" if name in results[0].effects else "which luck alone could do"
    return f"{FIGURES[name]}: {results[0].of(name).shown(signed=True)}, {clear}."


# fmt: off
LESSON = Lesson(
    3, "Repair a broken rule", "outer_limits",
    "Taken at its word, this summary of a published game can stop dead. Break it, find the cause, and mend it without "
    "spoiling the rest.",
    [
        "Make a fault happen on purpose, and measure how often it happens by accident.",
        "Tell a cause from a symptom by changing one thing at a time.",
        "Test a repair against goals, and look for what it costs.",
    ],
    [
        Step("Read it as a tester", 10, [
            """Sackson saw this game in a shop, and noted how it went. It is a shopper’s summary, so any fault may be
            his and not the publisher’s. A tester takes each sentence at its word, and asks what the worst legal move
            would do.""",
            passage(PAGE, "OUTER LIMITS (MB)", "in player's hands."),
            Count(
                name="left_over",
                prompt=f"The cards are {quote('dealt out equally')}. With four players, how many are left over?",
                unit="cards",
                right=left_over,
                mistakes=deal_mistakes,
                hint="Add up the deck first.",
            ),
        ]),
        Step("Break it", 15, [
            """This board plays the page as it is written, for two. You are South. Tap a lit card, and then an area if
            it fits more than one. The monsters and their names are ours.

            Do not try to win. Try to spoil an area of the board for good.""",
            Board("break", lambda: GAME, plain=True),
            Play(
                name="spoil",
                prompt="Using only legal moves, leave an area that **can never be cleared**. Then check your board.",
                board="break",
                game="outer_limits",
                test=splits_a_monster,
                solution=lambda: careless()[0],
                failures=lambda: careless()[1:],
                hint="An area clears when it holds all four cards of one monster. Where else could one of them be put?",
            ),
        ]),
        Step("Measure it", 10, [
            """You did that on purpose. Does it happen by accident? We call a match *blocked* when play goes three
            times round the table with no card played.""",
            Predict(
                name="blocked_random",
                prompt="Two bots make legal moves **at random**. What share of their matches is blocked?",
                needs=[Study("outer_limits", "random", MATCHES, WRITTEN)],
                figure="blocked",
                unit="%",
                most=100,
                moral="Random bots are poor players and good testers: they try what no sensible person would.",
            ),
            Gate("blocked_random", "The next prediction appears when you have made this one."),
            Predict(
                name="blocked_greedy",
                prompt="""Two **greedy** bots play a card whenever they can. They add to a monster before they begin
                    one, and begin a fresh one if they hold any. What share is blocked now?""",
                needs=[Study("outer_limits", "greedy", MATCHES, WRITTEN)],
                figure="blocked",
                unit="%",
                most=100,
                moral="Testers who know how a game is meant to go may never meet its worst fault.",
            ),
        ]),
        Step("Find the cause, and mend it", 20, [
            "Each of these phrases has a second reading. We will try them one at a time, and leave the rest as it is.",
            Choice(
                name="cause",
                prompt="Which phrase, read the other way, removes most of the blocked matches?",
                options={name: quote(words) for name, words in SUSPECTS.items()},
                needs=[
                    Study("outer_limits", "random", MATCHES, changes(**dict(WRITTEN) | {name: other_reading(name)}))
                    for name in SUSPECTS
                ],
                right=lambda found: [min(zip(SUSPECTS, found, strict=True), key=lambda f: f[1].of("blocked").value)[0]],
                why=blocked_without,
                table=by_suspect,
                moral="Those that remain come from bots holding back cards that they could play.",
                hint="Which words allowed the move that you made in step 2?",
            ),
            Gate("cause", "The repair bench appears when you have found the cause."),
            Repair(
                name="repair",
                prompt="""Mend the game with **one change**, so that at most 5% of the matches between random bots are
                    blocked. Try the tempting ones too: see what naming a winner does, or adding players.""",
                study=Study("outer_limits", "random", MATCHES, WRITTEN),
                may_change=["players", "blocked", "monsters", "first_monster"],
                most_changes=1,
                goals=[UNBLOCKED],
                moral="That removes the cause, and forbids only moves that spoil the game. Good repairs are small.",
                example=dict(REPAIRED),
                tempting=[{"blocked": "fewest_cards"}, {"players": 4}, {"monsters": "forced"}],
            ),
        ]),
        Step("Meet a publisher’s brief", 25, [
            """A real repair has more than one goal, and they pull against each other. Here is a brief that we have
            made up. The game starts with that one change made, and with four players.""",
            Choice(
                name="cost",
                prompt="""Random bots can still block a match by waiting. We could **force** a player to lay a
                    monster card whenever he can. Which of these would that clearly change?""",
                options=FIGURES,
                needs=[Study("outer_limits", "random", MATCHES, REPAIRED, change=changes(monsters="forced"))],
                right=lambda found: [name for name in FIGURES if name in found[0].effects],
                why=moved,
                moral="Every rule that prevents something also takes a decision from the players.",
                hint="What can a player no longer decide, and what does that do to the pace?",
                several=True,
            ),
            Repair(
                name="brief",
                prompt="""Meet all four goals at once, with random bots. More than one set of rules does. Change one
                    thing at a time, and say what you expect before each test.

                    - At most 1% of matches are blocked.
                    - Everyone is dealt the same number of cards.
                    - A match lasts at most 16 turns, on average.
                    - A move has at least 2.2 choices, on average.""",
                study=Study("outer_limits", "random", MATCHES, REPAIRED, measures=(EQUAL,)),
                may_change=["players", "monsters", "screens_per_turn", "remainder", "wilds", "refill"],
                goals=[
                    Goal("At most 1% blocked", "blocked", 0, 0.01, why_blocked),
                    Goal("Equal hands", "equal", 1, 1, lambda game: "The deck does not divide among these players."),
                    Goal("At most 16 turns", "turns", 0, 16, lambda game: "It is too long: what lets a turn be idle?"),
                    Goal("At least 2.2 choices", "choices", 2.2, math.inf,
                         lambda game: "There is too little to decide: what would open more areas at once?"),
                ],
                moral="That meets the brief. Compare with a neighbour: did you get there by the same changes?",
                example={"monsters": "forced", "screens_per_turn": "all", "remainder": "no_wilds"},
                tempting=[{"monsters": "forced", "remainder": "no_wilds"}, {"remainder": "set_aside"}],
            ),
        ]),
        Step("Write the erratum", 10, [
            Write(
                name="erratum",
                prompt="""Write the slip that goes into the box: the new rule in one sentence that a child could follow,
                    and then one sentence for the publisher on how you know that it works.""",
                points="Does your rule say what a player may not do, in the game’s own words? Does your evidence name "
                "the figure before and after, the bots and the number of matches? What would you still ask people?",
                example="You may not begin a monster that already lies in another area. With this rule, the share of "
                "blocked matches between two random bots falls from most of them to almost none, in 400 matches.",
                least=15,
            ),
            Gate("erratum", "A board for playing the mended game appears when you have written this."),
            "Bots cannot say whether the mended game is fun. Switch to your own rules here, and play it.",
            Board("mended", partial(default().game, "outer_limits")),
        ]),
    ],
    extras=[
        Repair(
            name="own",
            prompt="Mend the game with a function of your own, so that at most 5% of the matches are blocked.",
            study=Study("outer_limits", "random", MATCHES, WRITTEN),
            may_change=["first_monster"],
            goals=[UNBLOCKED],
            moral="Your rule keeps the board alive.",
            example=dict(REPAIRED),
            tempting=[{}],
        ),
    ],
)
