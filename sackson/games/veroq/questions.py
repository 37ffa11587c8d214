"""VEROQ: what the page of 10 September 1970 leaves open."""

from collections.abc import Sequence

from sackson import diary
from sackson.engine import Number, Question, answers
from sackson.games.veroq.deck import HOUSES, MINORS, Card, card

PAGE = diary.page("1970-09-10")
quote = PAGE.quote

NUMBERS = (
    Number(
        "columns",
        "Columns in a match (a conjecture: the ending is missing)",
        4,
        1,
        20,
        quote("Diagram of 8 columns labeled A or B"),
    ),
)

_A_CARD = (
    "a card has .house (“sun”), .figure (“knight”), .hierarchy (“major” or “minor”), "
    ".pair (“vassal”) and .rank (4 at the top, down to 1)"
)
_KNIGHT, _LOVER, _VASSAL, _MAID = (card(f"sun-{figure}") for figure in ("knight", "lover", "vassal", "maid"))

counter = Question(
    "counter",
    "Which card can rebel against the winning card, or suppress it?",
    quotes=[quote("a rebellion or surpression")],
    star=True,
    note="In a rebellion a minor overturns a major; a suppression goes the other way. We call both counters.",
    arguments={
        "card": f"the card just played, which is of the house led and the other hierarchy; {_A_CARD}",
        "winning": "the card that is winning the trick",
        "between": "how many cards were played between the two",
    },
    answer=answers.yes_or_no("True if the card is a counter to the winning card."),
    examples=[(_VASSAL, _KNIGHT, 0), (_MAID, _KNIGHT, 1), (_LOVER, _MAID, 2)],
)


@counter.reading(
    "paired", "inferred", "Only its own pair, as the Vassal is the Knight’s.", quote("the card it acts upon")
)
def its_pair(card: Card, winning: Card, between: int) -> bool:
    return card.figure == winning.pair


@counter.reading("any_rank", "inferred", "Any card of its house in the other hierarchy.")
def any_rank(card: Card, winning: Card, between: int) -> bool:
    return True


earlier_cards = Question(
    "earlier_cards",
    "When the hierarchy changes, do earlier cards count again?",
    quotes=[quote("which changes the hievanchy")],
    star=True,
    arguments={
        "counter": f"the card that has just rebelled or suppressed; {_A_CARD}",
        "in_house": "the trick’s cards of the house led, in the order played, ending with the counter",
    },
    answer=answers.one_of("the card that is now winning.", "in_house"),
    examples=[(_VASSAL, (_KNIGHT, _VASSAL)), (_MAID, (_LOVER, _VASSAL, _MAID))],
)


@earlier_cards.reading("dead", "inferred", "No. The counter itself becomes the winning card.")
def the_counter(counter: Card, in_house: Sequence[Card]) -> Card:
    return counter


@earlier_cards.reading(
    "revive",
    "inferred",
    "Yes. Of that house’s cards in the trick, the best in the new hierarchy is winning.",
    quote("High card in the house and hierarchy led wins"),
)
def highest_so_far(counter: Card, in_house: Sequence[Card]) -> Card:
    in_hierarchy = [card for card in in_house if card.hierarchy == counter.hierarchy]
    return max(in_hierarchy, key=lambda card: card.rank)


run = Question(
    "run",
    "Which tricks are “won at the end”?",
    quotes=[quote("the number of tricks won at the end")],
    star=True,
    note="Our default follows his game for two, of 7 April 1971, in which the closing run is the multiplier.",
    arguments={"won": "for each of the eight tricks in turn, True if it went to the side that took the last"},
    answer=answers.number("the number by which that side’s tricks are multiplied.", 0, 100),
    examples=[((True,) * 8,), ((False,) * 7 + (True,),), ((True, True, False, True, False, True, True, True),)],
)


@run.reading("closing_run", "inferred", "The side’s unbroken run up to the last trick.")
def closing_run(won: Sequence[bool]) -> int:
    length = 0
    for taken in won:
        length = length + 1 if taken else 0
    return length


@run.reading("total", "inferred", "All that the side has when play ends, so its tricks are squared.")
def all_its_tricks(won: Sequence[bool]) -> int:
    return sum(won)


leading_team = Question(
    "leading_team",
    "Which team is “leading” in a column?",
    quotes=[quote("games won by the leading team")],
    star=True,
    arguments={
        "points": "the two sides’ totals in the column, the larger first",
        "games": "how many games each has won in it, in the same order",
    },
    answer=answers.number("the number by which the difference is multiplied.", 0, 100),
    examples=[((30, 12), (1, 3)), ((21, 4), (2, 1)), ((58, 0), (4, 0))],
)


@leading_team.reading("points", "inferred", "The one with more points. Its games are the multiplier.")
def ahead_on_points(points: Sequence[int], games: Sequence[int]) -> int:
    return games[0]


@leading_team.reading("games", "inferred", "The one with more games, though the side with more points scores.")
def ahead_on_games(points: Sequence[int], games: Sequence[int]) -> int:
    return max(games)


minor_order = Question(
    "minor_order",
    "Which of the minors is high?",
    quotes=[quote("High card")],
    note="The pairs stay the same in any order.",
    arguments={
        "house": "“sun” or “flower”, which are red, or “arrow” or “pyramid”, which are black",
        "minors": "“vassal”, “sinner”, “child” and “maid”: the pairs of the majors, from the Knight down",
    },
    answer=answers.some_of("the four minors of that house, from the top.", "minors", at_least=len(MINORS)),
    examples=[(house, MINORS) for house in HOUSES],
)


@minor_order.reading("vassal_high", "inferred", "The Vassal. Each minor ranks as its major does.")
def vassal_high(house: str, minors: Sequence[str]) -> Sequence[str]:
    return minors


@minor_order.reading("maid_high", "conjecture", "The Maid. The minors run the other way.")
def maid_high(house: str, minors: Sequence[str]) -> Sequence[str]:
    return minors[::-1]


dummy_played_by = Question(
    "dummy_played_by",
    "Who chooses the dummy’s cards?",
    quotes=[quote("opens his hand as a dummy")],
    arguments={"dealer": "the dealer’s seat, from 0 (South) clockwise to 3", "dummy": "his partner’s seat"},
    answer=answers.number("the seat that plays the dummy’s cards in this deal.", 0, 3),
    examples=[(0, 2), (1, 3), (2, 0), (3, 1)],
)


@dummy_played_by.reading("dealer", "inferred", "The dealer, as the declarer does in bridge.")
def the_dealer(dealer: int, dummy: int) -> int:
    return dealer


@dummy_played_by.reading("partner", "inferred", "His partner. The page says only that he opens his hand.")
def the_partner(dealer: int, dummy: int) -> int:
    return dummy


QUESTIONS = (counter, earlier_cards, run, leading_team, minor_order, dummy_played_by)
