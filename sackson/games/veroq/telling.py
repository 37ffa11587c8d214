"""Each step of VEROQ in a sentence, with the words behind it."""

from collections.abc import Iterator, Sequence

from sackson.engine import Said, Step, View
from sackson.games.veroq import rules
from sackson.games.veroq.rules import HAND, SEATS, SIDES, Json, Veroq
from sackson.parts import HIGH_DECK, count

cite = Veroq.cite
HIGH_CARD, LAST_TRICK = "High card in the house and hierarchy led wins", "The side winning the last trick"
EFFECTS = {  # what a card would do, what it did, and the words behind that; {} is the card that was winning
    rules.OFF_HOUSE: ("Out of house: cannot win", ", out of house", "you can only win a trick by following"),
    rules.HIGHER: ("Would outrank the {}", ", which outranks the {} and takes over", HIGH_CARD),
    rules.LOWER: ("Ranks below the {}", ", which ranks below the {}", HIGH_CARD),
    rules.NO_COUNTER: ("No counter to the {}", ", of the other hierarchy, but no counter to the {}", "counter"),
    rules.REBELLION: ("Would rebel against the {}", ": a rebellion against the {}", "counter"),
    rules.SUPPRESSION: ("Would suppress the {}", ": a suppression of the {}", "counter"),
}


def tell(step: Step) -> Iterator[Said]:
    view = step.after
    if step.seat is None:
        dummy, chooser = view["dummy"], view["dummy_played_by"]
        played = "plays it himself" if chooser == dummy else f"{SEATS[chooser]} will play it"
        yield Said(f"Deal {view['deal']}: {SEATS[view['dealer']]} deals {HAND} cards each.", cite("deal"))
        yield Said(f"{SEATS[dummy]} opens his hand, and {played}.", cite("dummy_played_by"))
        yield Said(f"{SEATS[view['turn']]} is to lead.", cite("lead_first"))
        return
    yield from _card(view, step.seat)
    if len(view["trick"]) == 4:
        name, side = SEATS[view["line"][-1]["winner"]], SIDES[view["line"][-1]["winner"] % 2]
        if view["turn"] is not None:
            yield Said(f"{name} takes trick {len(view['line'])} for {side}.", cite("line_up"))
        else:
            yield Said(f"{name} takes the last trick, so {side} wins the game.", cite(LAST_TRICK))
            yield from _scoring(view)


def _card(view: View, seat: int) -> Iterator[Said]:
    *earlier, play = view["trick"]
    card = f"{'the' if play['seat'] == seat else 'the dummy’s'} {HIGH_DECK.spoken(play['card'])}"
    if not earlier:
        yield Said(f"{SEATS[seat]} leads {card}.", cite(HIGH_CARD if view["line"] else "lead_first"))
        return
    (_, does, because), winning = EFFECTS.get(play["effect"], ("", "", "contest")), figure(earlier[-1]["winning"])
    because = "minor_order" if because == HIGH_CARD and winning.lower() in HIGH_DECK.minors else because
    yield Said(f"{SEATS[seat]} plays {card}{does.format(winning)}.", cite(because))
    if is_late(view["trick"]):
        yield Said("It comes late, which is allowed.", cite("can be acted upon at any time during the trick"))
    if play["effect"] in rules.COUNTERS:
        which = ", played earlier," * (play["winning"] != play["card"])
        yield Said(f"The {figure(play['winning'])}{which} is winning.", cite("earlier_cards"))


def _scoring(view: View) -> Iterator[Said]:
    number, entries, result = len(view["sheet"]), view["sheet"][-1]["entries"], view["sheet"][-1]["result"]
    side, run, tricks = (entries[-1][key] for key in ("side", "run", "tricks"))
    points = f"{run} at the end × {count(tricks, 'trick')} = {run * tricks}"
    yield Said(f"It enters {points} in column {number}.", cite("run"))
    if result is None:
        return
    if entries[0]["side"] == side:
        games = count(len(entries), "game")
        yield Said(f"{SIDES[side]} has won {games}, which closes the column.", cite("team has won 4 games"))
    else:
        yield Said("Both sides have won a game, which closes the column.", cite("enter"))
    if result["side"] is None:
        yield Said(f"It is tied at {result['totals'][0]}, and scores nothing.", cite("the difference"))
    else:
        yield Said(f"{SIDES[result['side']]} scores {arithmetic(result)} = {result['score']}.", cite("leading_team"))
    if view["ending"]:
        yield Said(f"Our copy breaks off here. Ending after {count(number, 'column')} is a conjecture.", cite("add_up"))


def arithmetic(result: Json) -> str:
    """How a column's score comes about: the difference of its totals, times the multiplier."""
    return f"({max(result['totals'])} − {min(result['totals'])}) × {result['multiplier']}"


def is_late(plays: Sequence[Json]) -> bool:
    """Whether the last of these plays is a counter that does not immediately follow the card it acts upon."""
    return plays[-1]["effect"] in rules.COUNTERS and plays[-2]["winning"] != plays[-2]["card"]


def figure(name: str) -> str:
    """Like "Knight"."""
    return name.partition("-")[2].title()
