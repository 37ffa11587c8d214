"""Lesson 2: predict, then simulate, with CONCENSUS."""

import math
from collections.abc import Sequence
from functools import partial

import sackson
from sackson.lessons import Board, Choice, Gate, Lesson, Predict, Reseed, Step, Study, Table, Write, passage, quoted
from sackson.parts import count, series

GAME = sackson.edition(__file__).game("concensus")
BRACKETS = "95% intervals in brackets."
quote = partial(quoted, GAME)

THREE = GAME.claims["three_together"].checks[0].figure
BY_BOTS = {
    bots: Study(GAME, bots, matches, measures=(THREE,))
    for bots, matches in (("random", 400), ("greedy", 200), ("blocker", 100))
}
BALLOTS = ["up", "left", "down", "up", "right", "left"]
DIRECTIONS = GAME.start(1).legal_moves()


def decided(results: Sequence = ()) -> str:
    match = GAME.start(1)
    for ballot in BALLOTS:
        match.play(ballot)
    return match.view(0)["trail"][0]


def tally(direction: str, results: Sequence) -> str:
    chosen = decided()
    level = [other for other in DIRECTIONS if other != chosen and BALLOTS.count(other) == BALLOTS.count(chosen)]
    votes = f"{direction.title()} has {count(BALLOTS.count(direction), 'vote')}"
    if direction == chosen:
        return f"{votes}, and comes before {series(level)} in his order." if level else f"{votes}, the most."
    if direction in level:
        return f"{votes}, but so has another direction. The page gives an order for ties."
    return f"{votes}, and another direction has more. His order is only for those that tie for the most."


SIZES = (20, 80, 320)
FACTORS = {"2": "Twice as many", "4": "Four times as many", "16": "Sixteen times as many"}
GROWING = [Study(GAME, "random", 25 * int(factor)) for factor in ("1", *FACTORS)]


def by_size(results: Sequence) -> Table:
    rows = [
        [found.method.split()[0], *(found.of(name).shown() for name in ("turns", "win_rate_0"))] for found in results
    ]
    method = f"By{results[0].method.partition(' by')[2]} {BRACKETS}"
    return Table("One question, asked at greater length", method, ["Matches", "Length", "The first seat wins"], rows)


def narrowing(factor: str, results: Sequence) -> float:
    """The width of the interval of the length, against that of the smallest study."""
    first, grown = results[0].of("turns"), results[1 + list(FACTORS).index(factor)].of("turns")
    return float((grown.high - grown.low) / (first.high - first.low))


def how_narrow(factor: str, results: Sequence) -> str:
    return f"With {FACTORS[factor].lower()} matches, the interval was {narrowing(factor, results):.0%} as wide."


VOTERS = {
    "random": "Players who vote at random",
    "greedy": "Players who each vote for their own card",
    "blocker": "Players who also vote against any win that they would not share",
}


def triples(bots: str, results: Sequence):
    return results[list(BY_BOTS).index(bots)].of(THREE.name)


def by_bots(results: Sequence) -> Table:
    rows = [[f.method.partition(",")[0], f.of(THREE.name).shown(), f.of("turns").shown()] for f in results]
    return Table("Three at once", f"Seed 0. {BRACKETS}", ["Study", THREE.label, "Length"], rows)


REMEDIES = {
    "run_on": ("His own: the marker runs on until it covers something", {"run_on": "until_new"}),
    "step_back": ("The marker may not be voted straight back", {"step_back": "barred"}),
    "players": ("Four play, and not six", {"players": 4}),
    "later_entries": ("A third visit to a number does nothing", {"later_entries": "nothing"}),
}


def lengthening(name: str, results: Sequence):
    return results[list(REMEDIES).index(name)].of("turns")


def way(figure) -> str:
    return "shorter" if figure.high < 0 else "longer" if figure.low > 0 else "unclear"


def effect(figure) -> str:
    said = "The interval takes in 0, so no effect shows" if way(figure) == "unclear" else f"It is clearly {way(figure)}"
    return f"That changes a match by {figure.shown(signed=True)} moves of the marker. {said}."


def by_remedy(results: Sequence) -> Table:
    rows = [[label, lengthening(name, results).shown(signed=True)] for name, (label, _) in REMEDIES.items()]
    return Table("Four changes", f"{results[0].method} {BRACKETS}", ["Change", "Moves of the marker"], rows)


# fmt: off
LESSON = Lesson(
    "Predict, then simulate",
    GAME,
    summary="Sackson’s own game fell flat at its first trial. Say what you expect of it, and then let bots play it "
    "hundreds of times.",
    aims=[
        "Commit to a number before you see the evidence.",
        "Read an interval, and know what more matches buy.",
        "Tell a result about the rules from a result about the players.",
    ],
    steps=[
        Step("Meet the game", minutes=15, blocks=[
            "He spent a whole day making the pieces, and then six people sat down to play.",
            passage(GAME, "Worked all day", "in our game.)"),
            """Our copy has gaps, so the colours on the squares are our conjecture. You hold the first seat, and five
            bots hold the others. To vote, tap a space beside the marker. Play a few moves, and watch how the cards
            fill. Do not play to the end yet.""",
            Board("vote", GAME, plain=True),
            Choice(
                "tally",
                prompt=f"The six votes are {series(BALLOTS)}. Which way does the marker go?",
                options={direction: direction.title() for direction in DIRECTIONS},
                right=decided,
                why=tally,
                moral="Four of the six did not get what they asked for. Keep that in mind.",
            ),
        ]),
        Step("How long is a match?", minutes=15, blocks=[
            """A result that you have already seen always looks obvious. So we predict first, and a prediction cannot
            be taken back. Nobody is marked for being far off: the surprise is what you came for.

            Reason it out. A card has 36 numbers, a player needs six in a line, and his colour is on about four
            squares in ten.""",
            Predict(
                "length_random",
                prompt="Six bots vote **at random**. On average, how many times does the marker move before one wins?",
                study=BY_BOTS["random"],
                figure="turns",
                unit="moves",
                most=400,
                moral="Each of those moves takes a vote of six people. How long would that take at a table?",
            ),
            Gate("length_random", "The next prediction appears when you have made this one."),
            Predict(
                "length_greedy",
                prompt="Now each bot is **greedy**: it votes for the move that most helps its own card. How many now?",
                study=BY_BOTS["greedy"],
                figure="turns",
                unit="moves",
                most=400,
                moral="The rules are the same, and only the players have changed. A figure belongs to both.",
            ),
        ]),
        Step("How far can a figure be trusted?", minutes=15, blocks=[
            """Another run of matches would give another average. The *interval* in brackets says how far to trust
            this one: intervals made in this way hold the true figure about 19 times in 20. A *seed* fixes all the
            luck of a study, so that anyone can repeat it.""",
            Reseed(
                "seed",
                prompt=f"""Choose a seed from 1 to 999 that your neighbours will not choose. Random bots will play
                    studies of {series(SIZES)} matches with it.""",
                studies=[Study(GAME, "random", size) for size in SIZES],
                table=by_size,
                moral="Compare with your neighbours, row by row. Who has the first seat doing best in the smallest "
                "study, and is it still so in the largest? Sackson had one match to go on.",
            ),
            Choice(
                "halving",
                prompt="About how many more matches does it take to make an interval **half as wide**?",
                options=FACTORS,
                needs=GROWING,
                right=lambda found: [min(FACTORS, key=lambda factor: abs(math.log(2 * narrowing(factor, found))))],
                why=how_narrow,
                table=by_size,
                moral="The width falls with the square root of the count, so precision is dear.",
                hint="Look at the widths of the length’s intervals in your own table.",
            ),
        ]),
        Step("Three at once", minutes=20, blocks=[
            f"""The entry ends with a remark: {quote('3 finished at the same time in our game')}. Was that a freak, or
            does the game do it by its nature? One match cannot say.""",
            Predict(
                "three_greedy",
                prompt="With six greedy bots, in what share of the matches do **three or more** win together?",
                study=BY_BOTS["greedy"],
                figure=THREE.name,
                moral="If his table played like these bots, how surprised should he have been?",
            ),
            Gate("three_greedy", "The rest of this step appears when you have made your prediction."),
            """When an event is unlikely under a model and happens at the first try, doubt the model. Think of what
            you would do at that table if you saw a rival one number from a line.""",
            Choice(
                "voters",
                prompt="Which players most often finish three at once?",
                options=VOTERS,
                needs=list(BY_BOTS.values()),
                right=lambda found: [max(VOTERS, key=lambda bots: triples(bots, found).value)],
                why=lambda bots, found: f"Those finish three at once in {triples(bots, found).shown()} of matches.",
                table=by_bots,
                moral="A lone winner has five votes against him. That may be what Sackson saw, but the page does not "
                "say how anyone voted.",
                hint="A winning move has to win a vote first. Who would vote for it?",
            ),
        ]),
        Step("Try his remedy", minutes=15, blocks=[
            """Seven weeks later, on a page that we do not hold, he found the voting slow and thought of a remedy. To
            test a change, we play *the same deals* under the old rule and the new, and look at the difference.""",
            Choice(
                "remedy",
                prompt="With random bots, which change **shortens** a match most?",
                options={name: label for name, (label, _) in REMEDIES.items()},
                needs=[Study(GAME, "random", 300, change=change) for _, change in REMEDIES.values()],
                right=lambda found: [min(REMEDIES, key=lambda name: lengthening(name, found).value)],
                why=lambda name, found: effect(lengthening(name, found)),
                table=by_remedy,
                moral="Set that beside the length of a whole match. An effect can be clear and still be small.",
            ),
            Gate("remedy", "One more question appears when you have answered this one."),
            Choice(
                "remedy_greedy",
                prompt="His remedy acts only when a move covers nothing. What will it do among **greedy** bots?",
                options={"shorter": "Shorten a match", "unclear": "Nothing that shows", "longer": "Lengthen a match"},
                needs=[Study(GAME, "greedy", 80, change=REMEDIES["run_on"][1])],
                right=lambda found: [way(found[0].of("turns"))],
                why=lambda chosen, found: f"{effect(found[0].of('turns'))} {found[0].method}",
                moral="How often would players who look at their cards vote for a move that covers nothing?",
            ),
        ]),
        Step("Report to the designer", minutes=10, blocks=[
            f"His verdict was: {quote('It was definitely not popular')}.",
            Write(
                "report",
                prompt="""Write him three sentences: one thing that the studies show, with its figure; one thing that
                    they cannot show; and the change that you would try next.""",
                points="Does your figure come with its interval, its bots and its number of matches? Have you kept "
                "what bots did apart from what people felt? Could your change be tested, and what do you predict?",
                example="Bots that vote against a rival’s win finish three at once far more often than greedy ones, so "
                "your ending may be no accident. No bot can say why your guests were bored. I would hide the cards, "
                "and I predict fewer shared wins.",
                least=15,
            ),
            Gate("report", "The whole explorer, with its lab, appears when you have written your report."),
            """If there is time, test an idea of your own. Switch a reading, predict what it does, and then open **The
            lab** and choose **Compare with the defaults**.""",
            Board("lab", GAME),
        ]),
    ],
)
