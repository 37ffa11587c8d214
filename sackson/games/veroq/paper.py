"""VEROQ on paper. The worked examples are reckoned by the rules in force."""

from collections.abc import Iterator, Sequence

from sackson.engine import Game, svg
from sackson.engine.paper import CARD, GREY, TINT, Batch, Paper, Piece, Section, choice, number, ours
from sackson.games.veroq import deck, faces, sheet
from sackson.games.veroq.deck import HOUSES, MAJORS, MINORS, SIDES, Card, spoken
from sackson.games.veroq.rules import COUNTERS, HIGHER, LOWER, NO_COUNTER, OFF_HOUSE, Veroq
from sackson.markup import Content, tag

TRICK = ("sun-priest", "sun-vassal", "arrow-knight", "sun-sinner")
WON = (True, True, False, True, False, False, True, True)
COLUMN = (sheet.Entry(0, 1, 4), sheet.Entry(0, 2, 3), sheet.Entry(1, 3, 6))

_EFFECTS = {
    OFF_HOUSE: "is of another house",
    NO_COUNTER: "is no counter to the winning card",
    HIGHER: "is higher, and takes over",
    LOWER: "is lower than the winning card",
    **dict(zip(COUNTERS, ("rebels", "suppresses"), strict=True)),
}


def _rules(game: Game) -> Iterator[Section]:
    yield Section(
        "The deck",
        [
            [
                "The High Deck has four houses, or suits: Sun, Flower, Arrow and Pyramid. Each has two hierarchies: "
                "four majors, whose rank is in a solid box, and four minors.",
                ours(
                    "inferred",
                    "From the top, the majors are Knight, Priest, Father and Lover, and their pairs among the minors "
                    "are Vassal, Sinner, Child and Maid.",
                    "This page explains no card. The names, and the pair Knight and Vassal, are from the pages of "
                    "27 December 1963 and 17 December 1965. We infer the ranking and the remaining pairs.",
                ),
                choice(
                    "minor_order",
                    vassal_high="The minors rank in that order too.",
                    maid_high="The minors rank the other way, with the Maid at the top.",
                ),
                "A card shows its rank, and 4 is high.",
            ]
        ],
    )
    yield Section(
        "A deal",
        [
            [
                "Partners sit opposite: South and North are side A, and West and East are side B.",
                ours("repair", "South deals first, and the deal passes to the left.", "The page does not say."),
                "Shuffle, and deal eight cards each. The dealer’s partner lays their hand face up, as the dummy.",
                choice(
                    "dummy_played_by",
                    dealer="The dealer chooses the dummy’s card when its turn comes.",
                    partner="They still choose their own cards.",
                ),
            ]
        ],
    )
    yield _trick(game)
    yield _scoring(game)


def _trick(game: Game) -> Section:
    return Section(
        "A trick",
        [
            "The player on the dealer’s left leads any card. Going clockwise, each other hand plays any card: you "
            "need not follow the house led, but a card of another house never wins.",
            [
                "The lead is winning at first. A later card of its house takes over if it is higher in the same "
                "hierarchy as the winning card, or if it counters that card, at any time in the trick.",
                choice(
                    "counter",
                    paired="Only the winning card’s own pair counters it, as the Vassal and the Knight do each other.",
                    any_rank="Any card of that house in the other hierarchy counters it, whatever its rank.",
                ),
                "A minor’s counter is a rebellion, and a major’s is a suppression.",
                choice(
                    "earlier_cards",
                    dead="The counter is now the winning card; those played before it stay beaten.",
                    revive="The highest card so far of that house in the counter’s hierarchy is now the winning card, "
                    "even if it was played earlier.",
                ),
            ],
            _example(game),
            "The hand that wins a trick leads to the next. Lay all eight tricks in one line, in order, each turned "
            "towards the side that won it.",
        ],
    )


def _example(game: Game) -> str:
    lead, *plays = Veroq(game.rulings).account(0, TRICK)
    told = [f"The {spoken(play['card'])} {_EFFECTS[play['effect']]}." for play in plays]
    winner = spoken(plays[-1]["winning"])
    return f"For example, the {spoken(lead['card'])} is led. {' '.join(told)} So the {winner} wins."


def _sum(one: int, other: int) -> str:
    return f"{one} × {other} = {one * other}".replace(" ", "\N{NO-BREAK SPACE}")


def _scoring(game: Game) -> Section:
    run, result = game.rulings.run(WON), sheet.result(game.rulings, COLUMN)
    a, b = result.totals
    return Section(
        "Scoring",
        [
            [
                "Only the side that wins the last trick scores: it has won a game.",
                choice(
                    "run",
                    closing_run="Multiply its tricks by the number that it won in a row at the end.",
                    total="Multiply the number of its tricks by itself.",
                ),
                f"So winning tricks 1, 2, 4, 7 and 8 makes {_sum(sum(WON), run)} points. "
                "Write them on that side’s half of the open column, and deal again.",
            ],
            [
                "Close a column once each side has a game in it, or either has four. The side with more "
                "points in it scores the difference, times a number of games.",
                choice(
                    "leading_team",
                    points="That number is the games that it won in the column.",
                    games="That number is the most games that either side won in the column.",
                ),
                f"So if A has {a} points from two games and B has {b} from one, B scores "
                f"{_sum(b - a, result.multiplier)}. A tied column scores nothing.",
            ],
            [
                number("columns", f"The match ends when column {game.rules['columns']} closes.", "conjecture"),
                ours(
                    "conjecture",
                    "Add up the columns’ scores: the higher total wins, and equal totals share the win.",
                    "The entry goes on to a page that we lack, before it says how the game ends.",
                ),
            ],
        ],
    )


def _pieces(game: Game, seed: int) -> Iterator[Batch]:
    cards, minors = game.rulings.table(deck.ranked), game.rulings.table(deck.minor_orders)
    printed = [_card(card) for card in faces.arranged(cards, cards)]
    yield Batch(
        "32 cards and 4 reminders",
        [*printed, *[_reminder([minors[house] for house in HOUSES])] * 4],
        "The signs, emblems and rank numbers are ours: we have not seen the High Deck.",
    )
    columns = range(1, game.rules["columns"] + 1)
    sheets = [_score_sheet(columns[first : first + 4]) for first in range(0, len(columns), 4)]
    yield Batch("A score sheet", sheets, "The number of columns is a conjecture.")


def _card(card: Card) -> Piece:
    """It reads either way up, and its corner shows all that matters when the hand is fanned."""
    (width, height), ink, major = CARD, faces.colour(card.house), card.hierarchy == "major"
    end = [
        svg.rect((3, 3, 8, 9), ink if major else "none", rx=1, stroke=ink, stroke_width=0.3),
        svg.text(7, 7.5, card.rank, 7, "#fff" if major else ink, font_weight="bold"),
        faces.sign(card.house, 7, 17, 0.34),
        faces.emblem(card.figure if major else card.pair, 7, 24.5, 0.5),
        svg.text(14, 7.5, card.figure.title(), 6.2, ink, "start", font_weight="bold" if major else None),
        svg.text(14, 14, f"{card.house.title()} {card.hierarchy}", 3.2, anchor="start"),
        svg.text(14, 18.2, f"pair: {card.pair.title()}", 3.2, GREY, "start", font_style="italic"),
    ]
    turned = tag("g", end, transform=f"rotate(180 {width / 2:g} {height / 2:g})")
    return Piece(card.name, width, height, [end, turned, faces.sign(card.house, width / 2, height / 2, 0.95)])


def _reminder(orders: Sequence[Sequence[str]]) -> Piece:
    """The pairs, with the minors' ranks if every house agrees on them."""
    width, height = CARD
    drawn: list[Content] = [
        svg.text(width / 2, 8, "The pairs", 4.6),
        svg.text(5, 17, "majors", 3.2, GREY, "start", font_style="italic"),
        svg.text(width - 5, 17, "minors", 3.2, GREY, "end", font_style="italic"),
    ]
    for row, (major, minor) in enumerate(zip(MAJORS, MINORS, strict=True)):
        y, ranks = 25 + 9 * row, {4 - order.index(minor) for order in orders}
        drawn += [
            svg.text(5, y, f"{4 - row} {major.title()}", 4, anchor="start", font_weight="bold"),
            faces.emblem(major, width / 2 + 1, y, 0.5),
            svg.text(width - 5, y, minor.title() + f" {min(ranks)}" * (len(ranks) == 1), 4, anchor="end"),
        ]
    lines = ("Only the house led can win.", "Only the last trick’s side scores.")
    drawn += [svg.text(width / 2, 64 + 5 * row, line, 3.2, font_style="italic") for row, line in enumerate(lines)]
    return Piece("reminder", width, height, drawn)


def _score_sheet(columns: range) -> Piece:
    stub, half, pitch = 28, 19, 8
    rows = ["", "", *(f"Game {place + 1}" for place in range(sheet.GAMES_TO_CLOSE)), "Points", "Score", "Total so far"]
    width, height = stub + 2 * half * len(columns), 4 + pitch * len(rows)
    path = "".join(f"M4 {4 + pitch * row}H{width}" for row in range(2, len(rows) + 1))
    drawn: list[Content] = [svg.rect((4, 4 + pitch * 7, width - 4, pitch), TINT)]
    drawn += [svg.text(5, 8 + pitch * row, name, 3.4, anchor="start") for row, name in enumerate(rows) if name]
    for place, column in enumerate(columns):
        x = stub + 2 * half * place
        path += f"M{x + half} 12V{height}"
        drawn += [
            tag("path", d=f"M{x} 4V{height}", stroke=svg.INK, stroke_width=0.5),
            svg.text(x + half, 8, f"Column {column}", 3.6),
            [svg.text(x + half * (side + 0.5), 16, name, 4, font_weight="bold") for side, name in enumerate(SIDES)],
        ]
    return Piece("score sheet", width + 4, height + 4, [drawn, tag("path", d=path, stroke=GREY, stroke_width=0.2)])


PAPER = Paper(
    "A trick-taking game in which a minor card can rebel against a major one. Win the last trick of a deal to score.",
    _rules,
    _pieces,
    "a pencil",
)
