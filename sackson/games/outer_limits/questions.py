"""OUTER LIMITS: what the page of 11 May 1964 leaves open."""

from collections.abc import Sequence
from typing import Any

from sackson import diary
from sackson.engine import Number, Question, answers
from sackson.games.outer_limits import cards

PAGE = diary.page("1964-05-11")
quote = PAGE.quote

NUMBERS = (Number("players", "Players", 4, 2, 4, quote("probably from 2 to 4")),)

PLAYED = "his moves so far in this turn, like (“screen@2”, “m5@2”)"

first_monster = Question(
    "first_monster",
    "Can a monster be begun that already lies in another area?",
    quotes=[quote("can be any monster")],
    star=True,
    note=(
        "A monster has only four cards. Once they are split between two areas neither can be completed, "
        "so both areas are lost for the rest of the match."
    ),
    arguments={
        "monsters": "all eight, “m1” to “m8”",
        "on_board": "the monster cards that lie in the areas, like (“m5”, “m5”, “m2”)",
    },
    answer=answers.some_of("the monsters that may be begun under a free screen.", "monsters"),
    examples=[(cards.MONSTERS, ()), (cards.MONSTERS, ("m5", "m5", "m2"))],
)


@first_monster.reading("unstarted", "repair", "No. Each monster is built in one area.")
def not_yet_begun(monsters: Sequence[str], on_board: Sequence[str]) -> Sequence[str]:
    return [monster for monster in monsters if monster not in on_board]


@first_monster.reading("any", "stated", "Yes, as written. This can jam the board for good.")
def any_monster(monsters: Sequence[str], on_board: Sequence[str]) -> Sequence[str]:
    return monsters


monsters = Question(
    "monsters",
    "May a player hold back a monster card that he could play?",
    quotes=[quote("may play one monster card to each")],
    star=True,
    arguments={"played": PLAYED, "cards_left": "how many cards he holds"},
    answer=answers.yes_or_no("True if he may end his turn although he could play a monster card."),
    examples=[((), 11), (("screen@2",), 6), (("screen@2", "m5@2"), 1)],
)


@monsters.reading("optional", "stated", "Yes. A screen “must” be played, but a monster card only “may” be.")
def may_hold_back(played: Sequence[str], cards_left: int) -> bool:
    return True


@monsters.reading("forced", "inferred", "No. He plays on for as long as he is able.", quote("if he is able"))
def must_play(played: Sequence[str], cards_left: int) -> bool:
    return False


screens_per_turn = Question(
    "screens_per_turn",
    "How many screens must a player put down in one turn?",
    quotes=[quote("the card must be played")],
    star=True,
    arguments={
        "screens": "how many screens he has played in this turn",
        "spaces": "how many screen spaces are empty, from 1 to 4",
    },
    answer=answers.yes_or_no("True if he must now play a screen that he holds. If not, he may not."),
    examples=[(0, 4), (1, 3), (2, 1)],
)


@screens_per_turn.reading("one", "inferred", "One at most.", quote("whether he plays a screen card or not"))
def one_screen(screens: int, spaces: int) -> bool:
    return screens == 0


@screens_per_turn.reading("all", "inferred", "As many as he holds, until no space is empty.")
def every_screen(screens: int, spaces: int) -> bool:
    return True


KEEP, MAY, MUST, DROP = FATES = ("keep", "may play one", "must play one", "drop all")


def _fate(answer: Any, arguments: answers.Arguments) -> str:
    if not isinstance(answer, str) or answer not in FATES:
        raise ValueError(f"It must be one of {', '.join(map(repr, FATES))}.")
    return answer


wilds = Question(
    "wilds",
    "Does it take a turn to throw off a wild card?",
    quotes=[quote("thrown off when the others are completed")],
    star=True,
    arguments={
        "others": "how many cards he holds that are not wild",
        "played": PLAYED,
        "completed": "how many monsters he has completed in this turn",
    },
    answer=answers.Answer(
        "what he does with his wilds now: “keep”, “may play one”, “must play one”, or “drop all” with no move. "
        "It is asked as his turn begins, and after each card.",
        _fate,
    ),
    examples=[(9, (), 0), (3, ("m5@2",), 1), (0, ("m5@2",), 0), (0, (), 0), (0, ("wild",), 0)],
)


@wilds.reading(
    "free",
    "inferred",
    "No. They leave with his last real card.",
    quote("They only serve to camoflague the number of cards left"),
)
def with_the_last_card(others: int, played: Sequence[str], completed: int) -> str:
    return "keep" if others else "drop all"


@wilds.reading("a_turn_each", "inferred", "Yes. When he holds nothing else, each takes a turn of its own.")
def a_turn_each(others: int, played: Sequence[str], completed: int) -> str:
    return "keep" if others or played else "must play one"


def _hands(answer: Any, arguments: answers.Arguments) -> list[list[str]]:
    return cards.checked_hands([answers.listed(hand) for hand in answers.listed(answer)], arguments["players"])


remainder = Question(
    "remainder",
    "How are 42 cards dealt equally to four players?",
    quotes=[quote("dealt out equally")],
    star=True,
    affects="setup",
    note="For two or three players the deck divides evenly, and these readings all deal alike.",
    arguments={"deck": "the 42 cards, shuffled", "players": "the number of seats"},
    answer=answers.Answer("the hands, by seat. Cards that are in no hand stay out.", _hands),
)


@remainder.reading("deal_all", "repair", "They cannot be. The first two seats get one card more.")
def deal_all(deck: Sequence[str], players: int) -> list[Sequence[str]]:
    return [deck[seat::players] for seat in range(players)]


@remainder.reading("set_aside", "inferred", "The two odd cards stay out, unseen.")
def set_aside(deck: Sequence[str], players: int) -> list[Sequence[str]]:
    dealt = len(deck) - len(deck) % players
    return [deck[seat:dealt:players] for seat in range(players)]


@remainder.reading("no_wilds", "repair", "The two wild cards stay out.")
def no_wilds(deck: Sequence[str], players: int) -> list[Sequence[str]]:
    if len(deck) % players == deck.count("wild"):
        deck = [card for card in deck if card != "wild"]
    return [deck[seat::players] for seat in range(players)]


refill = Question(
    "refill",
    "How soon does a cleared space take a new screen?",
    quotes=[quote("opening those spaces for the new cards")],
    arguments={"area": "the area just cleared, from 1 to 4", "players": "the number of seats"},
    answer=answers.number("how many turns must end before its screen space counts as empty.", 0, 100),
    examples=[(1, 2), (4, 4)],
)


@refill.reading("next_turn", "inferred", "From the next player’s turn.")
def next_turn(area: int, players: int) -> int:
    return 1


@refill.reading("at_once", "inferred", "At once, though the area takes no second monster card in that turn.")
def at_once(area: int, players: int) -> int:
    return 0


blocked = Question(
    "blocked",
    "Who wins when play comes to a stop?",
    note="We call a match blocked when play has gone three times round the table with no card played.",
    arguments={"seats": "the seats, counted from 0", "cards_left": "how many cards each of them holds"},
    answer=answers.some_of("the seats that win.", "seats"),
    examples=[((0, 1), (4, 2)), ((0, 1, 2, 3), (3, 1, 5, 1))],
)


@blocked.reading("draw", "repair", "Nobody, since nobody has played all his cards.")
def nobody(seats: Sequence[int], cards_left: Sequence[int]) -> list[int]:
    return []


@blocked.reading("fewest_cards", "repair", "Whoever holds the fewest cards.")
def fewest_cards(seats: Sequence[int], cards_left: Sequence[int]) -> list[int]:
    return [seat for seat in seats if cards_left[seat] == min(cards_left)]


QUESTIONS = (first_monster, monsters, screens_per_turn, wilds, remainder, refill, blocked)
