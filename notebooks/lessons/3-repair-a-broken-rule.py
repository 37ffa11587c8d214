"""Lesson 3: repair a broken rule, with OUTER LIMITS."""

from collections.abc import Sequence
from functools import cache, partial

import sackson
from sackson.engine import Game, Match, Measure
from sackson.lessons import (
    Board,
    Choice,
    Count,
    Gate,
    Goal,
    Lesson,
    Play,
    Predict,
    Repair,
    Step,
    Study,
    Table,
    Verdict,
    Write,
    passage,
    quoted,
)
from sackson.parts import series

PLAYABLE = sackson.edition(__file__).game("outer_limits")
GAME = PLAYABLE.with_rules(first_monster="any", players=2)  # as it is written
quote = partial(quoted, GAME)

REPAIRED = {"first_monster": "unstarted"}
DECK = [card for hand in GAME.start(1).setups[0] for card in hand]
MONSTERS = {
    "m1": "Ogle",
    "m2": "Tangle",
    "m3": "Clank",
    "m4": "Flit",
    "m5": "Munch",
    "m6": "Shag",
    "m7": "Drip",
    "m8": "Pinch",
}
BRACKETS = "95% intervals in brackets."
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
        (len(DECK) - DECK.count("wild")) % 4: "Have you counted all three kinds of card?",
        len(DECK) // 4: "That is the size of a hand. How many cards are in no hand?",
    }


def first_split(match: Match) -> tuple[int, str, list[int]] | None:
    """The move that first leaves a monster in more than one area, the monster, and those areas."""
    position = match.after(0)
    for number, move in enumerate(match.moves, 1):
        position.play(move)
        lying = [area["cards"][:1] for area in position.view(0)["areas"]]
        for monster in MONSTERS:
            if lying.count([monster]) > 1:
                return number, monster, [area for area, cards in enumerate(lying, 1) if cards == [monster]]
    return None


def splits_a_monster(match: Match) -> Verdict:
    if split := first_split(match):
        move, monster, areas = split
        return Verdict(
            True,
            f"Move {move} puts {MONSTERS[monster]} in areas {series(areas)}. It has just {DECK.count(monster)} "
            "cards, so neither area can ever be completed. If that happens twice, the board is dead.",
        )
    return Verdict(False, "Every monster on this board lies in one area, so each could still be completed.")


@cache
def careless() -> list[Match]:
    """The lesson's deal, with South playing at random, up to his first split and to just before it."""
    for seed in range(100):
        match = sackson.play_out(GAME.start(1), ["random", "greedy"], seed)
        if split := first_split(match):
            return [match.after(split[0]), match.after(split[0] - 1)]
    raise ValueError("No monster is ever split in this deal.")


SUSPECTS = {
    "monsters": "may play one monster card to each",
    "first_monster": "can be any monster",
    "screens_per_turn": "the card must be played",
    "refill": "opening those spaces for the new cards",
}


def other_reading(name: str) -> str:
    return next(reading for reading in GAME.questions[name].readings if reading != GAME.rules[name])


def blocked_without(name: str, results: Sequence) -> str:
    found = results[list(SUSPECTS).index(name)]
    return f"With the other reading of those words, {found.of('blocked').shown()} of matches are blocked."


def by_suspect(results: Sequence) -> Table:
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


UNBLOCKED = Goal("At most 5% blocked", "blocked", high=0.05, advice=why_blocked)
EQUAL = Measure("equal", "Deals with equal hands", equal_hands, share=True)
FIGURES = {
    "turns": "The length of a match",
    "choices": "The choices for a move",
    "win_rate_0": "The first seat’s wins",
    "margin": "The winner’s margin",
}


def moved(name: str, results: Sequence) -> str:
    clear = "a clear effect" if name in results[0].effects else "which luck alone could do"
    return f"{FIGURES[name]}: {results[0].of(name).shown(signed=True)}, {clear}."


# fmt: off
LESSON = Lesson(
    "Repair a broken rule",
    GAME,
    summary="Taken at its word, this summary of a published game can stop dead. Break it, find the cause, and mend it "
    "without spoiling the rest.",
    aims=[
        "Make a fault happen on purpose, and measure how often it happens by accident.",
        "Tell a cause from a symptom by changing one thing at a time.",
        "Test a repair against goals, and look for what it costs.",
    ],
    steps=[
        Step("Read it as a tester", minutes=10, blocks=[
            """Sackson saw this game in a shop, and noted how it went. It is a shopper’s summary, so any fault may be
            his and not the publisher’s. A tester takes each sentence at its word, and asks what the worst legal move
            would do.""",
            passage(GAME, "OUTER LIMITS (MB)", "in player's hands."),
            Count(
                "left_over",
                prompt=f"The cards are {quote('dealt out equally')}. With four players, how many are left over?",
                unit="cards",
                right=left_over,
                mistakes=deal_mistakes,
                hint="Add up the deck first.",
            ),
        ]),
        Step("Break it", minutes=15, blocks=[
            """This board plays the page as it is written, for two. You are South. Tap a lit card, and then an area if
            it fits more than one. The monsters and their names are ours.

            Do not try to win. Try to spoil an area of the board for good.""",
            Play(
                "spoil",
                prompt="Using only legal moves, leave an area that **can never be cleared**. Then check your board.",
                on=Board("break", GAME, plain=True),
                goal=splits_a_monster,
                solution=lambda: careless()[0],
                failures=lambda: careless()[1:],
                hint="An area clears when it holds all four cards of one monster. Where else could one of them be put?",
            ),
        ]),
        Step("Measure it", minutes=10, blocks=[
            """You did that on purpose. Does it happen by accident? We call a match *blocked* when play goes three
            times round the table with no card played.""",
            Predict(
                "blocked_random",
                prompt="Two bots make legal moves **at random**. What share of their matches is blocked?",
                study=Study(GAME, "random", MATCHES),
                figure="blocked",
                moral="Random bots are poor players and good testers: they try what no sensible person would.",
            ),
            Gate("blocked_random", "The next prediction appears when you have made this one."),
            Predict(
                "blocked_greedy",
                prompt="""Two **greedy** bots play a card whenever they can. They add to a monster before they begin
                    one, and begin a fresh one if they hold any. What share is blocked now?""",
                study=Study(GAME, "greedy", MATCHES),
                figure="blocked",
                moral="Testers who know how a game is meant to go may never meet its worst fault.",
            ),
        ]),
        Step("Find the cause, and mend it", minutes=20, blocks=[
            "Each of these phrases has a second reading. We will try them one at a time, and leave the rest as it is.",
            Choice(
                "cause",
                prompt="Which phrase, read the other way, removes most of the blocked matches?",
                options={name: quote(words) for name, words in SUSPECTS.items()},
                needs=[Study(GAME, "random", MATCHES, rules={name: other_reading(name)}) for name in SUSPECTS],
                right=lambda found: [min(zip(SUSPECTS, found, strict=True), key=lambda f: f[1].of("blocked").value)[0]],
                why=blocked_without,
                table=by_suspect,
                moral="Those that remain come from bots holding back cards that they could play.",
                hint="Which words allowed the move that you made in step 2?",
            ),
            Gate("cause", "The repair bench appears when you have found the cause."),
            Repair(
                "repair",
                prompt="""Mend the game with **one change**, so that at most 5% of the matches between random bots are
                    blocked. Try the tempting ones too: see what naming a winner does, or adding players.""",
                study=Study(GAME, "random", MATCHES),
                may_change=["players", "blocked", "monsters", "first_monster"],
                most_changes=1,
                goals=[UNBLOCKED],
                moral="That removes the cause, and forbids only moves that spoil the game. Good repairs are small.",
                example=REPAIRED,
                tempting=[{"blocked": "fewest_cards"}, {"players": 4}, {"monsters": "forced"}],
            ),
        ]),
        Step("Meet a publisher’s brief", minutes=25, blocks=[
            """A real repair has more than one goal, and they pull against each other. Here is a brief that we have
            made up. The game starts with that one change made, and with four players.""",
            Choice(
                "cost",
                prompt="""Random bots can still block a match by waiting. We could **force** a player to lay a
                    monster card whenever he can. Which of these would that clearly change?""",
                options=FIGURES,
                needs=[Study(PLAYABLE, "random", MATCHES, rules=REPAIRED, change={"monsters": "forced"})],
                right=lambda found: [name for name in FIGURES if name in found[0].effects],
                why=moved,
                moral="Every rule that prevents something also takes a decision from the players.",
                hint="What can a player no longer decide, and what does that do to the pace?",
                several=True,
            ),
            Repair(
                "brief",
                prompt="""Meet all four goals at once, with random bots. More than one set of rules does. Change one
                    thing at a time, and say what you expect before each test.

                    - At most 1% of matches are blocked.
                    - Everyone is dealt the same number of cards.
                    - A match lasts at most 16 turns, on average.
                    - A move has at least 2.2 choices, on average.""",
                study=Study(PLAYABLE, "random", MATCHES, rules=REPAIRED, measures=(EQUAL,)),
                may_change=["players", "monsters", "screens_per_turn", "remainder", "wilds", "refill"],
                goals=[
                    Goal("At most 1% blocked", "blocked", high=0.01, advice=why_blocked),
                    Goal("Equal hands", "equal", low=1, advice="The deck does not divide among these players."),
                    Goal("At most 16 turns", "turns", high=16, advice="It is too long: what lets a turn be idle?"),
                    Goal("At least 2.2 choices", "choices", low=2.2,
                         advice="There is too little to decide: what would open more areas at once?"),
                ],
                moral="That meets the brief. Compare with a neighbour: did you get there by the same changes?",
                example={"monsters": "forced", "screens_per_turn": "all", "remainder": "no_wilds"},
                tempting=[{"monsters": "forced", "remainder": "no_wilds"}, {"remainder": "set_aside"}],
            ),
        ]),
        Step("Write the erratum", minutes=10, blocks=[
            Write(
                "erratum",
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
            Board("mended", PLAYABLE),
        ]),
    ],
    extras=[
        Repair(
            "own",
            prompt="Mend the game with a function of your own, so that at most 5% of the matches are blocked.",
            study=Study(GAME, "random", MATCHES),
            may_change=["first_monster"],
            goals=[UNBLOCKED],
            moral="Your rule keeps the board alive.",
            example=REPAIRED,
            tempting=[{}],
        ),
    ],
)
