"""Lesson 5: the designer's loop, with CONSTELLATION."""

from collections.abc import Sequence
from functools import partial

import sackson
from sackson.engine import Game, Match
from sackson.lessons import Board, Choice, Gate, Lesson, Playtest, Predict, Step, Study, Table, Write, passage, quoted

GAME = sackson.edition(__file__).game("constellation").with_rules(rounds=1)
quote = partial(quoted, GAME)

HIS = GAME.rulesets
PEOPLE = ["person", "person"]
BOTS = [Study(GAME, "greedy"), *(Study(GAME, "greedy", rules=each.rules) for each in HIS.values())]


def sample(game: Game) -> Match:
    """For the key, where bots must stand in for people."""
    return sackson.play_out(game.start(1), "greedy", 1)


def turns(name: str, results: Sequence) -> float:
    return results[1 + list(HIS).index(name)].of("turns").value


def lasts(name: str, results: Sequence) -> str:
    return f"{HIS[name].title}: {turns(name, results):.1f} turns, against {results[0].of('turns').value:.1f}."


def by_variation(results: Sequence) -> Table:
    titles = ["As first played", *(each.title for each in HIS.values())]
    rows = [
        [title, found.of("turns").shown(), found.of("margin").shown()]
        for title, found in zip(titles, results, strict=True)
    ]
    method = f"One round. {results[0].method} 95% intervals in brackets."
    return Table("His three variations", method, ["Rules", "Turns", "Winner’s margin"], rows)


# fmt: off
LESSON = Lesson(
    "Playtest and revise",
    GAME,
    summary="Sackson played a game with people, noted a verdict, changed a rule and played again. Go round that loop "
    "yourself, and see what bots can and cannot add.",
    aims=[
        "Name a version of the rules, and say what you expect of it before you play.",
        "Give a verdict that points to a change, make the change, and play again.",
        "Set a match between people beside the bots’, without trusting one match too far.",
    ],
    steps=[
        Step("Read his playtest", minutes=10, blocks=[
            """Claude Soucie showed Sackson this game on 10 September 1970. First come the rules, and then all
            his testing, in three sentences.""",
            passage(GAME, "Claude had a game", "about the same success."),
            Choice(
                "complaint",
                prompt="Which words give the **verdict that led to** his changes?",
                options={
                    "rounds": quote("play a number of rounds"),
                    "quick": quote("was over quickly"),
                    "more": quote("Tried with more pcs."),
                    "improved": quote("not necessarily improved it"),
                },
                right="quick",
                why={
                    "rounds": "That is a rule of the game, and no verdict on it.",
                    "more": "That is a change. What was it meant to cure?",
                    "improved": "That is a verdict, but it came after the changes.",
                },
                moral="It names a fault that a change could cure. “Worked o.k.” alone would have led nowhere.",
            ),
        ]),
        Step("Name it, and predict", minutes=10, blocks=[
            """Your first version is Claude’s game for two, cut to **one round** so that there is time to play again.

            - **Alone**, you will play against a bot.
            - **On one screen**, two of you will take turns.
            - **In a class**, go back to the class’s page, and hand in your reading if you have not. Make this version
              under **Your group**, with the rounds set to 1. Give the same name and prediction here. When you have
              played at your table, copy the link **Step through this match**.""",
            Write(
                "first_plan",
                prompt="""**Name** this version, and say what you **expect**: how many turns your match will last, and
                    how it will feel. You cannot change this afterwards.""",
                points="Could a match prove you wrong? A prediction that nothing could upset tests nothing.",
                example="Claude’s Own. About 8 turns, and the last take will decide it, so it will feel like luck.",
                least=8,
                final=True,
            ),
            Gate("first_plan", "A prediction about the bots appears when you have made your own."),
            Predict(
                "bots_turns",
                prompt="Two **greedy** bots each take what scores most at once. How many turns does a match last?",
                study=BOTS[0],
                figure="turns",
                unit="turns",
                most=100,
                moral="A turn is all that one player does before the other moves.",
            ),
        ]),
        Step("Play, and give a verdict", minutes=20, blocks=[
            Gate("first_plan", "The board appears when you have made your prediction, in step 2."),
            """Tap a black marker to take it. If you are alone, give North to the greedy bot; on a phone, that menu is
            under **More**. Play to win, and notice when you have to think and when you do not.""",
            Playtest(
                "first_match",
                prompt="Play **one match** to its end, and keep it.",
                on=Board("first", GAME, seats=PEOPLE, plain=True),
                solution=lambda: sample(GAME),
                moral="Hold it against your prediction.",
            ),
            Gate("first_match", "Your verdict comes after the match."),
            Write(
                "first_verdict",
                prompt="""Give your **verdict**, before you hear anyone else’s. Was it too short or too long? Did your
                    choices matter? Would you play again? End with the one thing that you would mend.""",
                points="Does it say what happened at the table, and not only whether you liked it?",
                example="Over before I had a plan. Only the last two takes needed thought. I would mend the length.",
                least=10,
            ),
        ]),
        Step("Revise, and play again", minutes=25, blocks=[
            Gate("first_verdict", "A revision answers a verdict. Give yours first, in step 3."),
            f"""Change **one thing**, to mend what your verdict named. Sackson tried more pieces,
            {quote('a definite starting position')} and {quote('a larger field')}. You can take one of his, or change
            any other number or reading.""",
            Write(
                "second_plan",
                prompt="**Name** your second version. Say what you are **changing**, and what you **expect** it to do.",
                points="Did you change only one thing? Did you say what might get worse?",
                example="Crowded Sky: 25 markers. Twice the turns, and time for a plan, but the opening may be dull.",
                least=10,
                final=True,
            ),
            Gate("second_plan", "The board appears when you have said what you expect."),
            """Type a new number into the page, or pick another reading among the questions. If you take one of his from
            **Rulesets**, set the rounds back to 1. The seats are under **More**. In a class, revise your version under
            **Your group**, and play it at your table.""",
            Playtest(
                "second_match",
                prompt="Play **one match under your new rules**, and keep it.",
                on=Board("second", GAME, seats=PEOPLE),
                revises="first_match",
                solution=lambda: sample(GAME.with_rules(**HIS["more_pieces"].rules)),
                moral="Did the change do what you said?",
            ),
            Gate("second_match", "Your verdict comes after the match."),
            Write(
                "second_verdict",
                prompt="Give your **verdict** on the second version. Is it better, or only different?",
                points="You knew the game better the second time. Could that explain what you felt?",
                example="Longer, as I said, but the first ten takes were idle. The ending was the same. Not better.",
                least=10,
            ),
        ]),
        Step("Set people beside bots", minutes=15, blocks=[
            f"""He says that his first two changes {quote('lengthened the game')}, and that the third had
            {quote('about the same success')}. He gives no numbers, so the 25 markers and the fixed layout are ours.""",
            Choice(
                "longest",
                prompt="Between greedy bots, which of his variations makes a match **longest**?",
                options={name: each.title for name, each in HIS.items()},
                needs=BOTS,
                right=lambda found: max(HIS, key=lambda name: turns(name, found)),
                why=lasts,
                table=by_variation,
                moral="Bots can say that it is longer. Only he could add that it was not necessarily better.",
                hint="A round ends when the last black marker has gone. What makes that take longer?",
            ),
            Choice(
                "one_match",
                prompt="""Suppose that your match lasted 8 turns, and that the bots’ mean is 5.12 (4.98 to 5.25),
                    as in step 2. What follows?""",
                options={
                    "slower": "People take more turns than these bots.",
                    "faulty": "The bots’ study is faulty.",
                    "little": "Little, until more matches between people are in.",
                },
                right="little",
                why={
                    "slower": "Perhaps, but the interval is for the mean. Single matches fall far outside it.",
                    "faulty": "A study of bots says what bots do, whatever people do.",
                },
                moral="It takes about twenty matches under the same rules. A class can play that many.",
            ),
        ]),
        Step("Write the diary entry", minutes=10, blocks=[
            Write(
                "entry",
                prompt="""Write up today as he would have, in a few lines: what you played, the verdict, the change, and
                    what came of it. Add what he left out: the numbers, and what you will try next.""",
                points="Could a stranger set up both versions from your entry? Does it keep what people felt apart "
                "from what the bots measured? Does it say where your prediction was wrong?",
                example="Played Claude’s Own, one round with 15 markers. Over before we had a plan. Tried 25 markers: "
                "about twice the turns, as with the bots, but the opening was idle. Next, 15 markers on 6 by 6.",
                least=25,
            ),
        ]),
    ],
)
