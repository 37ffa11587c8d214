"""VEROQ on paper. The worked examples are reckoned by the rules in force."""

from collections.abc import Iterator
from itertools import pairwise

from sackson.engine import Game, Key
from sackson.engine.paper import Batch, score_sheet
from sackson.games.veroq.rules import SIDES, Veroq
from sackson.games.veroq.telling import EFFECTS, figure
from sackson.parts import HIGH_DECK

TRICK = [HIGH_DECK.named[card] for card in ("sun-priest", "sun-vassal", "arrow-knight", "sun-sinner")]
COLUMN = [{"side": side, "run": run, "tricks": tricks} for side, run, tricks in ((0, 1, 4), (0, 2, 3), (1, 3, 6))]


def _sum(one: float, other: float) -> str:
    return f"{one} × {other} = {one * other:g}".replace(" ", "\N{NO-BREAK SPACE}")


def a_trick(game: Game) -> Iterator[str]:
    plays, spoken = Veroq(game.rulings).account(0, TRICK), HIGH_DECK.spoken
    told = ""
    for before, play in pairwise(plays):
        _, does, _ = EFFECTS.get(play["effect"], ("", "", ""))
        told += f" Then the {spoken(play['card'])}{does.format(figure(before['winning']))}."
    yield f"Say that the {spoken(TRICK[0])} is led.{told} So the {spoken(plays[-1]['winning'])} wins."


def a_game(game: Game) -> Iterator[str]:
    won = tuple(trick in (1, 2, 4, 7, 8) for trick in range(1, 9))
    yield f"So winning tricks 1, 2, 4, 7 and 8 makes {_sum(sum(won), game.rulings.run(won))} points."


def a_column(game: Game) -> Iterator[str]:
    result = Veroq(game.rulings).reckon(COLUMN)
    a, b = result["totals"]
    yield f"So if A has {a} points from two games and B has {b} from one, B scores {_sum(b - a, result['multiplier'])}."


def _key(game: Game) -> str:
    return str(Veroq(game.rulings).ranked().key.picture(game))


KEY = Key("Key to the High Deck", _key)


def kit(game: Game, seed: int) -> Iterator[Batch]:
    deck, columns = Veroq(game.rulings).ranked(), range(1, game.rules["columns"] + 1)
    reminder = deck.reminder("Only the house led can win.", "Only the last trick’s side scores.")
    yield Batch("32 cards and 4 reminders", [*map(deck.printed, deck.arranged(deck.cards)), *[reminder] * 4], deck.note)
    rows = [*(f"Game {place + 1}" for place in range(game.rules["games_to_close"])), "Points", "Score", "Total so far"]
    headings = [f"Column {column}" for column in columns]
    sheets = [score_sheet(headings[at : at + 4], rows, SIDES, shaded="Score") for at in range(0, len(headings), 4)]
    yield Batch("A score sheet", sheets, "The number of columns is a conjecture.")
