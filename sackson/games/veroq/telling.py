"""Each step of VEROQ in a sentence, with the words behind it."""

from collections.abc import Iterator, Sequence
from typing import Any

from sackson.engine import Said, Step, View
from sackson.engine.telling import count
from sackson.games.veroq import questions, rules
from sackson.games.veroq.deck import HAND, MAJORS, SEATS, SIDES, spoken
from sackson.games.veroq.questions import quote

DEALT = quote("is dealt out evenly between the players")
FIRST_LEAD = quote("the player on the dummy's right leads to the first trick")
ONLY_BY_FOLLOWING = quote("you can only win a trick by following")
HIGH_CARD = quote("High card in the house and hierarchy led wins")
AT_ANY_TIME = quote("can be acted upon at any time during the trick")
LINED_UP = quote("all tricks are lined up in one line")
LAST_TRICK = quote("The side winning the last trick")
BOTH_HAVE_WON = quote("until each item has a won one game in that column")
FOUR_GAMES = quote("team has won 4 games")
DIFFERENCE = quote("the difference between the team's totals")
BREAKS_OFF = quote("This result is entered (cont. on 9/9)")

Json = dict[str, Any]


def tell(step: Step) -> Iterator[Said]:
    view = step.after
    if step.seat is None:
        yield from _deal(view)
        return
    yield from _card(view, step.seat)
    if len(view["trick"]) < 4:
        return
    number, winner = len(view["line"]), view["line"][-1]["winner"]
    if number < HAND:
        yield Said(f"{SEATS[winner]} takes trick {number} for {SIDES[winner % 2]}.", LINED_UP)
    else:
        yield Said(f"{SEATS[winner]} takes the last trick, so {SIDES[winner % 2]} wins the game.", LAST_TRICK)
        yield from _scoring(view)


def _deal(view: View) -> Iterator[Said]:
    dealer, dummy, chooser = view["dealer"], view["dummy"], view["dummy_played_by"]
    played = "plays it himself" if chooser == dummy else f"{SEATS[chooser]} will play it"
    yield Said(f"Deal {view['deal']}: {SEATS[dealer]} deals {HAND} cards each.", DEALT)
    yield Said(f"{SEATS[dummy]} opens his hand, and {played}.", questions.dummy_played_by)
    yield Said(f"{SEATS[view['turn']]} is to lead.", FIRST_LEAD)


def _card(view: View, seat: int) -> Iterator[Said]:
    *earlier, play = view["trick"]
    whose = "the" if play["seat"] == seat else "the dummy’s"
    card, effect = f"{whose} {spoken(play['card'])}", play["effect"]
    if effect == rules.LEAD:
        yield Said(f"{SEATS[seat]} leads {card}.", HIGH_CARD if view["line"] else FIRST_LEAD)
        return
    plays, winning = f"{SEATS[seat]} plays {card}", figure(earlier[-1]["winning"])
    by_rank = HIGH_CARD if winning.lower() in MAJORS else questions.minor_order
    if effect == rules.OFF_HOUSE:
        yield Said(f"{plays}, out of house.", ONLY_BY_FOLLOWING)
    elif effect == rules.HIGHER:
        yield Said(f"{plays}, which outranks the {winning} and takes over.", by_rank)
    elif effect == rules.LOWER:
        yield Said(f"{plays}, which ranks below the {winning}.", by_rank)
    elif effect == rules.NO_COUNTER:
        yield Said(f"{plays}, of the other hierarchy, but no counter to the {winning}.", questions.counter)
    else:
        act = "a rebellion against" if effect == rules.REBELLION else "a suppression of"
        yield Said(f"{plays}: {act} the {winning}.", questions.counter)
        if is_late(view["trick"]):
            yield Said("It comes late, which is allowed.", AT_ANY_TIME)
        now = f"The {figure(play['winning'])}{'' if play['winning'] == play['card'] else ', played earlier,'}"
        yield Said(f"{now} is winning.", questions.earlier_cards)


def _scoring(view: View) -> Iterator[Said]:
    number, column = len(view["sheet"]), view["sheet"][-1]
    entry, result = column["entries"][-1], column["result"]
    sum_ = f"{entry['run']} at the end × {count(entry['tricks'], 'trick')} = {entry['run'] * entry['tricks']}"
    yield Said(f"It enters {sum_} in column {number}.", questions.run)
    if result is None:
        return
    if column["entries"][0]["side"] == entry["side"]:
        yield Said(f"{SIDES[entry['side']]} has won four games, which closes the column.", FOUR_GAMES)
    else:
        yield Said("Both sides have won a game, which closes the column.", BOTH_HAVE_WON)
    if result["side"] is None:
        yield Said(f"It is tied at {result['totals'][0]}, and scores nothing.", DIFFERENCE)
    else:
        yield Said(f"{SIDES[result['side']]} scores {arithmetic(result)} = {result['score']}.", questions.leading_team)
    if view["ending"]:
        yield Said(f"Our copy breaks off here. Ending after {count(number, 'column')} is a conjecture.", BREAKS_OFF)


def arithmetic(result: Json) -> str:
    """How a column's score comes about: the difference of its totals, times the multiplier."""
    return f"({max(result['totals'])} − {min(result['totals'])}) × {result['multiplier']}"


def is_late(plays: Sequence[Json]) -> bool:
    """Whether the last of these plays is a counter that does not immediately follow the card it acts upon."""
    return plays[-1]["effect"] in rules.COUNTERS and plays[-2]["winning"] != plays[-2]["card"]


def figure(name: str) -> str:
    """Like "Knight"."""
    return name.partition("-")[2].title()
