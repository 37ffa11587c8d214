"""OUTER LIMITS on paper."""

from collections.abc import Iterator

from sackson.engine import Game, svg
from sackson.engine.paper import CARD, GREY, Batch, Figure, Paper, Piece, Section, choice, number, ours
from sackson.games.outer_limits import faces
from sackson.games.outer_limits.cards import AREAS, DECK, NAMES, PIECES, SCREEN, WILD
from sackson.games.outer_limits.rules import IDLE_ROUNDS
from sackson.markup import Content, tag

AREA = 72, 222
STEP = 13  # by which the cards of a monster overlap, so that each name shows


def _rules(game: Game) -> Iterator[Section]:
    yield _setup(game)
    yield Section(
        "Screens",
        [
            [
                "At any point in your turn, if you hold a screen and a screen space is empty, you must play the screen "
                "to an empty space of your choice before you do anything else.",
                choice(
                    "screens_per_turn",
                    one="But you never play more than one screen in a turn.",
                    all="Go on until you have no screen left, or no space is empty.",
                ),
            ]
        ],
    )
    yield _monsters()
    yield Section(
        "Wild cards",
        [
            [
                "A wild card never goes on the board, and stands for no other card. It only makes your hand look "
                "larger than it is.",
                choice(
                    "wilds",
                    free="As soon as you hold nothing else, throw all your wilds away.",
                    a_turn_each="When you begin a turn with nothing else, throw one wild away, and the turn ends.",
                ),
            ]
        ],
    )
    yield Section(
        "Winning",
        [
            "You win the moment that your hand is empty.",
            [
                ours(
                    "repair",
                    f"If nobody plays a card for {IDLE_ROUNDS * game.players} turns in a row, the match is blocked.",
                    "The page does not foresee that play can stop.",
                ),
                choice("blocked", draw="Then nobody wins.", fewest_cards="Then all who hold the fewest cards win."),
            ],
        ],
    )


def _setup(game: Game) -> Section:
    each, odd = divmod(len(DECK), game.players)
    evenly = f"Deal them all: {each} each."
    deck = [_shown(card, place) for place, card in enumerate((SCREEN, "m1", "m5", "m8", WILD))]
    return Section(
        "Set up",
        [
            "Lay the four areas side by side as the board. Each has a screen space, and room for one monster below it. "
            "The deck has 8 screens, 2 wild cards, and four like cards of each of 8 monsters.",
            Figure(Piece("A screen, three monsters and a wild card", 90, 23, deck), _OUR_DRAWINGS),
            [
                number("players", f"Shuffle the cards for {game.players} players.", "inferred"),
                choice(
                    "remainder",
                    deal_all=f"Deal them all: {each + 1} each to the first two to play, and {each} to the others."
                    if odd
                    else evenly,
                    set_aside=f"Deal {each} each, and put the other two aside unseen." if odd else evenly,
                    no_wilds=f"Leave out the two wilds, and deal {each} each." if odd else evenly,
                ),
                "Hide your cards, but not how many you have. Nobody ever draws a card.",
                ours(
                    "repair",
                    "The player on the dealer’s left begins, and play goes clockwise.",
                    "The page does not say.",
                ),
                "In your turn, see to screens first, and then to monsters.",
            ],
        ],
    )


def _monsters() -> Section:
    return Section(
        "Monsters",
        [
            [
                "In one turn you can add one monster card to each area that has a screen, including a screen that you "
                "have just played. If a monster has been begun there, the card must be of that monster.",
                choice(
                    "first_monster",
                    unstarted="Under a screen with no monster, you can begin any that does not lie in another area.",
                    any="Under a screen with no monster, you can begin any, even one that lies in another area. "
                    "(Neither part of it can then be completed.)",
                ),
                choice(
                    "monsters",
                    optional="You may keep back any monster cards that you like.",
                    forced="You must go on for as long as you have a card that you can play.",
                ),
                "Say when your turn is over, even if you played nothing.",
            ],
            [
                "The fourth card completes a monster. Put its cards and its screen out of the game.",
                choice(
                    "refill",
                    next_turn="That screen space counts as empty only from the next player’s turn.",
                    at_once="That screen space is empty at once, but the area takes no more monsters in this turn.",
                ),
            ],
        ],
    )


_OUR_DRAWINGS = "The drawings and the monsters’ names are ours: the page describes no card."


def _shown(card: str, place: int) -> Content:
    frame = svg.rect((0, 0, *CARD), "none", rx=4, stroke=GREY, stroke_width=0.7)
    return tag("g", frame, _card(card).drawing, transform=f"translate({0.3 + 18 * place:g} 0.3) scale(0.29)")


def _pieces(game: Game, seed: int) -> Iterator[Batch]:
    yield Batch(f"{len(DECK)} cards", [_card(card) for card in DECK], _OUR_DRAWINGS)
    yield Batch("The board’s 4 areas", [*map(_area, AREAS)], "The layout is ours: his drawing is not transcribed.")


def _card(card: str) -> Piece:
    width, height = CARD
    name = NAMES.get(card, card.title())
    note = {SCREEN: "must be played", WILD: "thrown off last"}.get(card, f"one of {PIECES}")
    picture = (
        _screen() if card == SCREEN else faces.emblem(card, (11, 17, 35, 46) if card in NAMES else (16, 27, 25, 25))
    )
    drawing = [
        svg.text(4, 7.5, name, 6, anchor="start", font_weight="bold"),
        card in NAMES and svg.text(width - 4, 7.5, card, 3.4, GREY, "end"),
        picture,
        svg.text(width / 2, height - 7, note, 3.4, GREY, font_style="italic"),
    ]
    return Piece(card, width, height, drawing)


def _screen() -> Content:
    """The table's television set in outline, to spare ink."""
    return tag(
        "g",
        svg.rect((6, 26, 45, 28), "none", rx=3),
        svg.rect((9, 29, 31, 22), "none", rx=6),
        tag("path", d="M12 40h3q2.4-13 4.8 0t4.8 0 4.8 0 4.8 0h3M43 47h5m-5 2.5h5M22 19l6.5 7 6.5-7", fill="none"),
        [tag("circle", cx=45.5, cy=y, r=2.2, fill="none") for y in (33, 40)],
        stroke=svg.INK,
        stroke_width=0.7,
        stroke_linecap="round",
    )


def _area(area: int) -> Piece:
    (width, height), (across, down) = AREA, CARD
    left, top = (width - across) / 2 - 1, 98
    pen = {"stroke": GREY, "stroke_width": "0.3"}
    drawing = [
        svg.text(width / 2, 7.5, f"Area {area}", 5.5),
        svg.rect((left, 14, across + 2, down + 2), "none", rx=2, **pen),
        svg.text(width / 2, 15 + down / 2, "screen space", 4.5, GREY, font_style="italic"),
        svg.rect((left, top, across + 2, down + 2 + STEP * (PIECES - 1)), "none", rx=2, **pen),
        [svg.text(left - 3, top + 7 + STEP * place, place + 1, 3.6, GREY) for place in range(PIECES)],
        [
            tag("path", d=f"M{left:g} {top + STEP * place}h{across + 2}", stroke_dasharray="0.6 1.2", **pen)
            for place in range(1, PIECES)
        ],
        svg.text(width / 2, top + 78, "one monster", 4.5, GREY, font_style="italic"),
    ]
    return Piece(f"area {area}", width, height, drawing)


PAPER = Paper("Build monsters under the screens, and be the first to get rid of all your cards.", _rules, _pieces)
