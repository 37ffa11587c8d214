"""VEROQ for four hands, in the order of the page of 10 September 1970."""

from collections.abc import Sequence
from typing import Any

from sackson.engine import answers
from sackson.parts import HIGH_DECK, Card, Deal, Memory, Table, Value, Zone, clause, doubt, fixed, number, setup, shown

SEATS, SIDES = ("South", "West", "North", "East"), ("A", "B")  # seat s is on side s % 2
HAND = 8

# What a card does to the trick
LEAD, OFF_HOUSE, HIGHER, LOWER, NO_COUNTER = "lead", "off_house", "higher", "lower", "no_counter"
REBELLION, SUPPRESSION = COUNTERS = "rebellion", "suppression"

Json = dict[str, Any]


class Veroq(Table):
    """A game of tricks in which a minor card can rebel against a major one. Win the last trick of a deal to score."""

    page = "1970-09-10"
    passage = "Wald and Arthur showed us"
    credit = "Arthur and Wald Amberstone’s game"
    notes = {"a 4-hand version": "His game for two is on the page of 7 April 1971."}
    players, sides = 4, ((0, 2), (1, 3))

    columns = number("8 columns labeled A or B", "Columns (a conjecture)", default=4, high=20, evidence="conjecture")
    games_to_close = number("team has won 4 games", "Games that close a column", high=6)

    hands = Zone(HIGH_DECK, each=True, seen="is_open", counts="held")
    trick, gone = Zone(HIGH_DECK, key="played"), Zone(HIGH_DECK)
    winning = Value("")  # the card that is winning the trick
    line = Value(())  # this deal's tricks: the leader, the cards, the winner
    sheet = Value((), kept=True)  # the columns: their entries, and once they are closed their results
    dealer, dummy, chooser = Memory(0), Memory(2), Memory(2, key="dummy_played_by")
    deals = Memory(0, key="deal")
    hand = Memory(0)  # the one that is to play
    minors, column_count = Memory(None), Memory(columns, key="columns")

    @clause("The HIGH DECK", fixed=True, heading="The deck")
    def order_minors(self) -> dict[str, Sequence[str]]:
        """The High Deck has four houses, or suits: Sun, Flower, Arrow and Pyramid. Each has two hierarchies: four
        majors, whose rank is in a solid box, and four minors. A card shows its rank, and 4 is high.

        Inferred: From the top, the majors are Knight, Priest, Father and Lover, and their pairs among the minors are
        Vassal, Sinner, Child and Maid. (This page explains no card. The names, and the pair Knight and Vassal, are from
        the pages of 27 December 1963 and 17 December 1965. We infer the ranking and the remaining pairs.)"""
        return {house: self.rules.minor_order(house, HIGH_DECK.minors) for house in HIGH_DECK.houses}

    @doubt("High card", answer=answers.some_of("the four minors of that house, from the top.", "minors", at_least=4))
    class minor_order:
        """Which of the minors is high? The pairs stay the same in any order.
        house: “sun” or “flower”, which are red, or “arrow” or “pyramid”, which are black
        minors: “vassal”, “sinner”, “child” and “maid”: the pairs of the majors, from the Knight down"""

        def vassal_high(house: str, minors: Sequence[str]) -> Sequence[str]:
            """Inferred: The Vassal is high: each minor ranks as its major does."""
            return minors

        def maid_high(house: str, minors: Sequence[str]) -> Sequence[str]:
            """Conjecture: The Maid is high: the minors run the other way."""
            return minors[::-1]

    @setup("is dealt out evenly between the players", Deal(hands=HAND), heading="A deal")
    def deal(self) -> None:
        """Partners sit opposite: South and North are side A, and West and East are side B. Deal eight cards each.

        Repair: South deals first, and the deal passes to the left."""
        self.deals, self.minors = self.round, self.order_minors()
        self.dealer, self.dummy = (self.round - 1) % 4, (self.round + 1) % 4
        self.chooser = self.rules.dummy_played_by(self.dealer, self.dummy)
        self.lead_first()

    @clause("The dealer's partner opens his hand as a dummy")
    def is_open(self, owner: int, seat: int | None) -> bool:
        """The dealer’s partner lays their hand face up, as the dummy."""
        return owner in (seat, self.dummy)

    @doubt("opens his hand as a dummy", answer=answers.number("", 0, 3))
    class dummy_played_by:
        """Who chooses the dummy’s cards?
        dealer: the dealer’s seat, from 0 (South) clockwise to 3
        dummy: his partner’s seat
        returns: the seat that plays the dummy’s cards in this deal."""

        def dealer(dealer: int, dummy: int) -> int:
            """Inferred: The dealer chooses the dummy’s cards, as the declarer does in bridge."""
            return dealer

        def partner(dealer: int, dummy: int) -> int:
            """Inferred: The dummy chooses his own cards. The page says only that he opens his hand."""
            return dummy

    @clause("the player on the dummy's right leads to the first trick", heading="A trick")
    def lead_first(self) -> None:
        """The player on the dealer’s left leads any card."""
        self.call_on((self.dummy - 1) % 4)

    def call_on(self, hand: int) -> None:
        self.hand = hand
        self.ask(self.chooser if hand == self.dummy else hand, self.lay)

    @clause("There is no necessity of following in house", choose=lambda self: self.hands[self.hand], among=HIGH_DECK)
    def lay(self, card: Card) -> None:
        """Going clockwise, each other hand plays any card: you need not follow the house led."""
        trick = self.trick
        self.hands[self.hand].remove(card)
        self.winning = self.contest(trick, self.winning, card)[1]
        trick.append(card)
        if len(trick) < 4:
            self.call_on((self.hand + 1) % 4)
        else:
            self.line_up()

    @clause("you can only win a trick by following. High card in the house and hierarchy led wins")
    def contest(self, trick: Sequence[Card], winning: Card, card: Card) -> tuple[str, Card]:
        """The lead is winning at first, and a card of another house never wins. A later card of its house takes over
        if it is higher in the same hierarchy as the winning card."""
        if not trick:
            return LEAD, card
        if card.house != winning.house:
            return OFF_HOUSE, winning
        ranked = self.ranked().named
        if card.hierarchy == winning.hierarchy:
            return (HIGHER, card) if ranked[card].rank > ranked[winning].rank else (LOWER, winning)
        return self.act_upon([ranked[played] for played in trick], ranked[winning], ranked[card])

    @clause("Instead the winning cand card can be acted upon at any time during the trick")
    def act_upon(self, trick: list[Card], winning: Card, card: Card) -> tuple[str, Card]:
        """So does one that counters the winning card, at any time in the trick. A minor’s counter is a rebellion, and a
        major’s is a suppression."""
        if not self.rules.counter(card, winning, len(trick) - 1 - trick.index(winning)):
            return NO_COUNTER, winning
        in_house = tuple([played for played in (*trick, card) if played.house == card.house])
        return REBELLION if card.hierarchy == "minor" else SUPPRESSION, self.rules.earlier_cards(card, in_house)

    @doubt("a rebellion or surpression", star=True)
    class counter:
        """Which card can rebel against the winning card, or suppress it? In a rebellion a minor overturns a major; a
        suppression goes the other way. We call both counters.
        card: the card just played, which is of the house led and the other hierarchy; a card has .house (“sun”),
            .figure (“knight”), .hierarchy (“major” or “minor”), .pair (“vassal”) and .rank (4 at the top, down to 1)
        winning: the card that is winning the trick
        between: how many cards were played between the two
        returns: True if the card is a counter to the winning card."""

        def paired(card: Card, winning: Card, between: int) -> bool:
            """Inferred, from “the card it acts upon”: Only its own pair counters a card, as the Vassal the Knight."""
            return bool(card.figure == winning.pair)

        def any_rank(card: Card, winning: Card, between: int) -> bool:
            """Inferred: Any card of its house in the other hierarchy counters a card, whatever its rank."""
            return True

    @doubt("which changes the hievanchy", star=True, answer=answers.one_of("the card that is now winning.", "in_house"))
    class earlier_cards:
        """When the hierarchy changes, do earlier cards count again?
        counter: the card that has just rebelled or suppressed, with .house, .figure, .hierarchy, .pair and .rank
        in_house: the trick’s cards of the house led, in the order played, ending with the counter"""

        def dead(counter: Card, in_house: Sequence[Card]) -> Card:
            """Inferred: No. The counter itself becomes the winning card, and those before it stay beaten."""
            return counter

        def revive(counter: Card, in_house: Sequence[Card]) -> Card:
            """Inferred, from “High card in the house and hierarchy led wins”: Yes. Of that house’s cards in the trick,
            the best in the new hierarchy is winning."""
            in_hierarchy = [card for card in in_house if card.hierarchy == counter.hierarchy]
            return max(in_hierarchy, key=lambda card: card.rank)

    @clause("all tricks are lined up in one line")
    def line_up(self) -> None:
        """The hand that wins a trick leads to the next. Lay all eight tricks in one line, in order, each turned towards
        the side that won it."""
        leader = (self.hand + 1) % 4
        winner = (leader + self.trick.index(self.winning)) % 4
        self.line += ({"leader": leader, "cards": tuple(self.trick), "winner": winner},)
        self.gone += self.trick
        self.trick, self.winning = [], ""
        if self.hands[winner]:
            self.call_on(winner)
        else:
            self.end_game(winner % 2)

    @clause("The score is the number of tricks won at the end multiplied by the total number", heading="Scoring")
    def end_game(self, side: int) -> None:
        """Only the side that wins the last trick scores: it has won a game. Multiply the number of its tricks by those
        that it “won at the end”."""
        won = tuple([trick["winner"] % 2 == side for trick in self.line])
        self.enter({"side": side, "run": self.rules.run(won), "tricks": sum(won)})

    @doubt("the number of tricks won at the end", star=True, answer=answers.number("", 0, 100, halves=True))
    class run:
        """Which tricks are “won at the end”? Our default follows his game for two, of 7 April 1971, in which the
        closing run is the multiplier.
        won: for each of the eight tricks in turn, True if it went to the side that took the last
        returns: the number by which that side’s tricks are multiplied."""

        def closing_run(won: Sequence[bool]) -> int:
            """Inferred: Those are the side’s unbroken run up to the last trick."""
            return [*won[::-1], False].index(False)

        def total(won: Sequence[bool]) -> int:
            """Inferred: Those are all that the side has when play ends, so its tricks are squared."""
            return sum(won)

    @clause("Keep scores in columns as shown. Play in each column until each item has a won one game in that column")
    def enter(self, game: Json) -> None:
        """Write the points on that side’s half of the open column, and deal again. Close a column once each side has a
        game in it, or either has {games_to_close}."""
        closed, games = tuple(column for column in self.sheet if column["result"]), (*self.open_games(), game)
        is_full = games[0]["side"] != game["side"] or len(games) == self.rules.games_to_close
        self.sheet = (*closed, {"entries": games, "result": self.reckon(games) if is_full else None})
        self.add_up(self.sheet[-1]["result"])

    @clause("The score for the column is the difference between the team's totals multiplied by the number of games")
    def reckon(self, games: Sequence[Json]) -> Json:
        """The side with more points in it scores the difference, times a number of games. A tie scores nothing."""
        points = [[game["run"] * game["tricks"] for game in games if game["side"] == side] for side in (0, 1)]
        totals, (ahead, behind) = tuple(map(sum, points)), sorted(points, key=sum, reverse=True)
        lead = sum(ahead) - sum(behind)
        times = lead and self.rules.leading_team((sum(ahead), sum(behind)), (len(ahead), len(behind)))
        side = points.index(ahead) if lead else None
        return {"side": side, "totals": totals, "multiplier": times, "score": lead * times}

    @doubt("games won by the leading team", star=True, answer=answers.number("", 0, 100, halves=True))
    class leading_team:
        """Which team is “leading” in a column?
        points: the two sides’ totals in the column, the larger first
        games: how many games each has won in it, in the same order
        returns: the number by which the difference is multiplied."""

        def points(points: Sequence[int], games: Sequence[int]) -> int:
            """Inferred: The multiplier is the games won by the side with more points."""
            return games[0]

        def games(points: Sequence[int], games: Sequence[int]) -> int:
            """Inferred: The multiplier is the most games that either side won, whichever side scores."""
            return max(games)

    @clause("This result is entered (cont. on 9/9)")
    def add_up(self, result: Json | None) -> None:
        """The match ends when column {columns} closes.

        Conjecture: Add up the columns’ scores: the higher total wins, and equal totals share the win. (The entry goes
        on to a page that we lack, before it says how the game ends.)"""
        if result and result["score"]:
            self.score(result["side"], result["score"])
        self.finish() if result and len(self.sheet) == self.rules.columns else self.next_round()

    # Beyond the page

    @fixed
    def ranked(self) -> Any:
        return HIGH_DECK.ranked(self.order_minors())

    def open_games(self) -> tuple[Json, ...]:
        return tuple(self.sheet[-1]["entries"]) if self.sheet and not self.sheet[-1]["result"] else ()

    @shown
    def turn(self) -> int | None:
        return self.hand if self.hands[self.hand] else None

    @shown
    def would(self, seats: Sequence[int]) -> dict[str, tuple[str, Card]]:
        in_sight = any(self.is_open(self.hand, seat) for seat in (None, *seats))
        return {card: self.contest(self.trick, self.winning, card) for card in self.hands[self.hand] if in_sight}

    @shown
    def trick_(self) -> list[Json]:
        """A trick stays on the table until the next is led."""
        if self.line and not self.trick:
            return self.account(self.line[-1]["leader"], self.line[-1]["cards"])
        return self.account(self.hand - len(self.trick), self.trick)

    def account(self, leader: int, trick: Sequence[Card]) -> list[Json]:
        """A trick card by card: whose it is, what it did, and which card was winning after it."""
        plays, winning = [], Card("")
        for index, card in enumerate(trick):
            effect, winning = self.contest(trick[:index], winning, card)
            plays.append({"seat": (leader + index) % 4, "card": card, "effect": effect, "winning": winning})
        return plays

    def why_not(self, move: str) -> str:
        if move not in HIGH_DECK.named:
            return "A move is a card, written like “sun-knight”: a house, and then a figure."
        if move in self.gone + self.trick:
            return f"The {HIGH_DECK.spoken(move)} has been played already."
        hand = f"the dummy ({SEATS[self.hand]})" if self.hand == self.dummy else SEATS[self.hand]
        return f"The next card must come from {hand}, who does not hold the {HIGH_DECK.spoken(move)}."

    def at_rest(self) -> bool:
        return not self.trick

    def outlook(self) -> Sequence[float]:
        """The scores as they would be if the open column were closed now."""
        result = self.reckon(self.open_games())
        return [score + result["score"] * (seat % 2 == result["side"]) for seat, score in enumerate(self.scores)]
