"""OUTER LIMITS, in the order of the page of 11 May 1964."""

from collections.abc import Sequence
from itertools import chain, compress, product
from random import Random
from typing import Any

from sackson.engine import answers
from sackson.games.outer_limits import cards
from sackson.games.outer_limits.cards import AREAS, CARD_AND_AREA, END, MONSTERS, PIECES, SCREEN, WILD, called
from sackson.parts import OWNER, REST, Deal, Deck, Memory, Table, Zone, clause, doubt, fixed, number, setup, shown

KEEP, MAY, MUST, DROP = FATES = "keep", "may play one", "must play one", "drop all"
IDLE_ROUNDS = 3  # with no card played, after which the match is blocked


class OuterLimits(Table):
    """Build monsters under the screens, and be the first to get rid of all your cards."""

    page = "1964-05-11"
    passage = "OUTER LIMITS (MB)"
    credit = "A Milton Bradley game, as Sackson noted it"
    notes = {"has 4 sections": "We call them areas.", "8 distinct monsters": "Their names are ours."}

    players = number("probably from 2 to 4", default=4, low=2, high=4)
    screen_cards = number("8 screen cards", "Screen cards", low=4, high=12)
    wild_cards = number("2 wild cards", "Wild cards", low=0, high=4)

    deck = Deck(dict.fromkeys(MONSTERS, PIECES) | {SCREEN: screen_cards, WILD: wild_cards}, **cards.LOOK)
    hands = Zone(deck, each=True, seen=OWNER, counts="held")
    screens, built, gone = Zone(deck, piles=4), Zone(deck, piles=4), Zone(deck)  # area 1 is pile 0
    completed = Memory(())  # the monsters, in order
    not_dealt, idle = Memory(0), Memory(0)  # cards; and turns in a row with no card played
    thrown = Memory(())  # for each wild thrown off, whose it was
    waits = Memory([0] * 4)  # for each area, how many turns must end before it counts as empty
    empty = Memory([*AREAS])  # the screen spaces that can be played to
    played, cleared, screens_played = Memory(()), Memory(()), Memory(0)  # in this turn
    open = Memory([])  # the areas that can still take a monster card in this turn

    @clause("These are dealt out equally to the players", heading="Set up")
    def share_out(self, rng: Random) -> list[list[str]]:
        """Lay the four areas side by side. Each has a screen space, and room for one monster below it. The deck has
        four like cards of each of 8 monsters, and {screen_cards:screen}. It also has {wild_cards:wild card}. Shuffle
        the cards for {players} players."""
        shuffled = sorted(self.deck.cards, key=lambda card: rng.random())
        return [sorted(hand) for hand in self.rules.remainder(tuple(shuffled), self.players)]

    @doubt("dealt out equally", star=True, affects="setup")
    class remainder:
        """How are 42 cards dealt equally to four players? For two or three players the deck divides evenly, and these
        readings all deal alike.
        deck: all the cards, shuffled
        returns: the hands, by seat. Cards that are in no hand stay out."""

        def deal_all(deck: Sequence[str], players: int) -> list[Sequence[str]]:
            """Repair: All are dealt. If they do not go evenly, the first seats get one card more."""
            return [deck[seat::players] for seat in range(players)]

        def set_aside(deck: Sequence[str], players: int) -> list[Sequence[str]]:
            """Inferred: Any odd cards stay out, unseen."""
            dealt = len(deck) - len(deck) % players
            return [deck[seat:dealt:players] for seat in range(players)]

        def no_wilds(deck: Sequence[str], players: int) -> list[Sequence[str]]:
            """Repair: The wild cards stay out, if that makes the deal even."""
            if len(deck) % players == deck.count("wild"):
                deck = [card for card in deck if card != "wild"]
            return [deck[seat::players] for seat in range(players)]

    @setup("There is a deck", Deal(hands=REST, by=share_out, check=cards.fit_to_play))
    def deal(self) -> None:
        """Hide your cards, but not how many you have. Nobody ever draws a card.

        Repair: The player on the dealer’s left begins, and play goes clockwise."""
        self.scores = [-len(hand) for hand in self.hands]
        self.not_dealt = len(self.deck.cards) + sum(self.scores)
        self.carry_on(0)

    @clause("Players in turn play cards to the board", heading="Your turn")
    def carry_on(self, seat: int) -> None:
        """See to screens first, and then to monsters."""
        hand = self.hands[seat]
        wilds = self.see_to_wilds(seat) if WILD in hand else KEEP
        if not hand:
            self.go_out(seat)
        elif self.empty and SCREEN in hand and self.rules.screens_per_turn(self.screens_played, len(self.empty)):
            self.ask(seat, self.put_screen)
        elif wilds == MUST:
            self.ask(seat, self.throw_wild)
        elif wilds == MAY:
            self.to_move = seat
            may_stop = self.rules.monsters(self.played, len(hand)) or not self.additions()
            self.ask(seat, self.throw_wild, self.add, *[self.end_turn] * may_stop)
        elif self.rules.monsters(self.played, len(hand)):
            self.ask(seat, self.add, self.end_turn)
        else:
            self.ask(seat, self.add, otherwise=self.end_turn)

    @doubt("may play one monster card to each", star=True)
    class monsters:
        """May a player hold back a monster card that he could play?
        played: his moves so far in this turn, like (“screen@2”, “m5@2”)
        cards_left: how many cards he holds
        returns: True if he may end his turn although he could play a monster card."""

        def optional(played: Sequence[str], cards_left: int) -> bool:
            """Stated: Yes. A screen “must” be played, but a monster card only “may” be."""
            return True

        def forced(played: Sequence[str], cards_left: int) -> bool:
            """Inferred, from “if he is able”: No. A player goes on playing monster cards for as long as he is able."""
            return False

    @doubt("the card must be played", star=True)
    class screens_per_turn:
        """How many screens must a player put down in one turn?
        screens: how many screens he has played in this turn
        spaces: how many screen spaces are empty, from 1 to 4
        returns: True if he must now play a screen that he holds. If not, he may not."""

        def one(screens: int, spaces: int) -> bool:
            """Inferred, from “whether he plays a screen card or not”: One screen at most is played in a turn."""
            return screens == 0

        def all(screens: int, spaces: int) -> bool:
            """Inferred: A player puts down as many screens as he holds, until no space is empty."""
            return True

    @clause("there is an empty screen, the card must be played", choose="spaces", write="{}@{}")
    def put_screen(self, screen: str, area: int) -> None:
        """If you hold a screen and a screen space is empty, you must play it there before you do anything else."""
        self.screens[area - 1].append(self.give_up(screen, area))
        self.empty.remove(area)
        self.screens_played += 1
        if area not in self.cleared:
            self.open = sorted([*self.open, area])
        self.carry_on(self.to_move)

    def spaces(self) -> tuple[tuple[str, int], ...]:
        return tuple(product([SCREEN], self.empty))

    def give_up(self, card: str, area: int) -> str:
        self.hands[self.to_move].remove(card)
        self.scores[self.to_move] += 1
        self.played += (f"{card}@{area}",)
        return card

    @clause("to each aer area under a screen card", choose="additions", write="{}@{}", heading="Monsters")
    def add(self, monster: str, area: int) -> None:
        """In one turn you can add one monster card to each area that has a screen, even one just played."""
        self.built[area - 1].append(self.give_up(monster, area))
        self.open.remove(area)
        if len(self.built[area - 1]) == PIECES:
            self.complete(area)
        self.carry_on(self.to_move)

    @clause("The first monster pc. in an area can be any monster. After that they must belong to that monster")
    def additions(self) -> tuple[tuple[str, int], ...]:
        """If a monster has been begun there, the card must be of that monster. If not, you begin one."""
        hand, found = self.hands[self.to_move], []
        for area in self.open:
            if not (begun := self.built[area - 1]):
                allowed = self.rules.first_monster(MONSTERS, tuple(chain(*self.built)))
                found += [(monster, area) for monster in allowed if monster in hand]
            elif begun[0] in hand:
                found.append((begun[0], area))
        return tuple(found)

    @doubt("can be any monster", star=True, answer=answers.some_of("", "monsters"))
    class first_monster:
        """Can a monster be begun that already lies in another area? A monster has only four cards. Once they are split
        between two areas neither can be completed, so both areas are lost for the rest of the match.
        monsters: all eight, “m1” to “m8”
        on_board: the monster cards that lie in the areas, like (“m5”, “m5”, “m2”)
        returns: the monsters that may be begun under a free screen."""

        def unstarted(monsters: Sequence[str], on_board: Sequence[str]) -> Sequence[str]:
            """Repair: No. Each monster is built in one area."""
            return [monster for monster in monsters if monster not in on_board]

        def any(monsters: Sequence[str], on_board: Sequence[str]) -> Sequence[str]:
            """Stated: Yes. As written, it can be one that lies in another area. This can jam the board for good."""
            return monsters

    @clause("the 4 monster cards & the screen card are eliminated from the game")
    def complete(self, area: int) -> None:
        """The fourth card completes a monster. Put its cards and its screen out of the game."""
        self.completed += (self.built[area - 1][0],)
        self.cleared += (area,)
        self.gone += self.built[area - 1] + self.screens[area - 1]
        self.built[area - 1], self.screens[area - 1] = [], []
        self.reopen(area, self.rules.refill(area, self.players))

    def reopen(self, area: int, after_turns: int) -> None:
        self.waits[area - 1] = after_turns
        if not after_turns:
            self.empty = sorted([*self.empty, area])

    @doubt("opening those spaces for the new cards", answer=answers.number("", 0, 100))
    class refill:
        """How soon does a cleared space take a new screen?
        area: the area just cleared, from 1 to 4
        returns: how many turns must end before its screen space counts as empty."""

        def next_turn(area: int, players: int) -> int:
            """Inferred: A cleared space counts as empty from the next player’s turn."""
            return 1

        def at_once(area: int, players: int) -> int:
            """Inferred: A cleared space is empty at once, though the area takes no second monster card in that turn."""
            return 0

    @clause("Wild cards are thrown off when the others are completed", heading="Wild cards")
    def see_to_wilds(self, seat: int) -> str:
        """A wild card never goes on the board, and stands for no other card. It only makes your hand look larger."""
        hand = self.hands[seat]
        fate: str = self.rules.wilds(len(hand) - hand.count(WILD), self.played, len(self.cleared))
        while fate == DROP and WILD in hand:
            self.throw_off(seat)
        return fate

    @doubt("thrown off when the others are completed", star=True, answer=answers.one_of("", FATES))
    class wilds:
        """Does it take a turn to throw off a wild card?
        others: how many cards he holds that are not wild
        completed: how many monsters he has completed in this turn
        returns: what he does with his wilds now: “keep”, “may play one”, “must play one”, or “drop all” with no move.
            It is asked as his turn begins, and after each card."""

        def free(others: int, played: Sequence[str], completed: int) -> str:
            """Inferred, from “They only serve to camoflague the number of cards left”: No. The wilds leave with a
            player’s last real card."""
            return "keep" if others else "drop all"

        def a_turn_each(others: int, played: Sequence[str], completed: int) -> str:
            """Inferred: Yes. When a player holds nothing else, each wild takes a turn of its own."""
            return "keep" if others or played else "must play one"

    @clause(word=WILD)
    def throw_wild(self) -> None:
        self.played += (WILD,)
        self.throw_off(self.to_move)
        self.carry_on(self.to_move)

    def throw_off(self, seat: int) -> None:
        self.hands[seat].remove(WILD)
        self.gone.append(WILD)
        self.scores[seat] += 1
        self.thrown += (seat,)

    @clause("When a player plays all his cards he wins", heading="Winning")
    def go_out(self, seat: int) -> None:
        """You win the moment that your hand is empty."""
        self.finish([seat])

    @clause(word="end", label="End turn")
    def end_turn(self) -> None:
        """Say when your turn is over, even if you played nothing.

        Repair: If play goes three times round the table with no card played, the match is blocked. (The page does not
        foresee that play can stop.)"""
        self.idle = 0 if self.played else self.idle + 1
        if self.played:
            self.played, self.cleared, self.screens_played = (), (), 0
            self.open = [*compress(AREAS, self.screens)]
        for area in AREAS if any(self.waits) else ():
            if self.waits[area - 1]:
                self.reopen(area, self.waits[area - 1] - 1)
        if self.idle == IDLE_ROUNDS * self.players:
            self.finish(self.rules.blocked(tuple(range(self.players)), tuple(map(len, self.hands))), blocked=True)
        else:
            self.carry_on((self.to_move + 1) % self.players)

    @doubt(examples=[((0, 1), (4, 2)), ((0, 1, 2, 3), (3, 1, 5, 1))], answer=answers.some_of("", "seats"))
    class blocked:
        """Who wins when play comes to a stop?
        cards_left: how many cards each of them holds
        returns: the seats that win."""

        def draw(seats: Sequence[int], cards_left: Sequence[int]) -> list[int]:
            """Repair: Nobody wins a blocked match, since nobody has played all his cards."""
            return []

        def fewest_cards(seats: Sequence[int], cards_left: Sequence[int]) -> list[int]:
            """Repair: A blocked match goes to whoever holds the fewest cards."""
            return [seat for seat in seats if cards_left[seat] == min(cards_left)]

    # Beyond the page

    @shown
    def areas(self) -> list[dict[str, Any]]:
        parts = zip(self.screens, self.built, self.waits, strict=True)
        return [{"screen": bool(screen), "cards": built, "waits": waits} for screen, built, waits in parts]

    def why_not(self, move: str) -> str:
        """The first rule that the move breaks."""
        if move not in (*CARD_AND_AREA, WILD, END):
            return "A move is “end”, “wild”, or a card and an area from 1 to 4, like “screen@2” or “m5@2”."
        (card, area), legal = CARD_AND_AREA.get(move, (move, 0)), list(self.legal_moves())
        has_screen, begun = self.screens[area - 1], self.built[area - 1]
        nowhere = "" if any(other.startswith(card) for other in legal) else " No other area can take it now."
        lies = ": it lies in another area" * any(card in other for other in self.built)
        monster = begun and called(begun[0])
        reasons = [
            (card != END and card not in self.hands[self.to_move], f"He holds no {called(card)} card."),
            (card == SCREEN and has_screen, f"Area {area} has a screen already."),
            (card == SCREEN and self.waits[area - 1], f"Area {area} does not count as empty yet (refill)."),
            (card == SCREEN, "He may play no more screens in this turn (screens_per_turn)."),
            (SCREEN in legal[0], "A space is empty, so the screen must be played first (screens_per_turn)."),
            (legal == [WILD], "He must throw off a wild card first (wilds)."),
            (card == WILD, "He cannot throw off a wild card now (wilds)."),
            (card == END, "He is able to play a monster card, so he must (monsters)."),
            (not has_screen, f"A monster card goes under a screen, and area {area} has none.{nowhere}"),
            (begun and card not in begun, f"The cards in area {area} must all belong to {monster}.{nowhere}"),
            (area not in self.open, f"An area takes one monster card a turn, and area {area} has had one.{nowhere}"),
            (True, f"{called(card)} may not be begun in area {area}{lies} (first_monster).{nowhere}"),
        ]
        return next(reason for holds, reason in reasons if holds)

    @fixed
    def ever_dealt(self) -> set[str]:
        """The kinds of card that the reading of `remainder` lets into a deal, going by a few."""
        return {card for seed in range(20) for hand in self.share_out(Random(seed)) for card in hand}

    def could_hold(self, seat: int, piece: str) -> bool:
        return not self.not_dealt or piece in self.ever_dealt()

    def is_plausible(self) -> bool:
        """Where wilds go by themselves, a player with nothing else would have won already."""
        return not any(set(hand) == {WILD} for hand in self.hands) or self.rules.wilds(0, (), 0) != DROP

    @classmethod
    def all_moves(cls, rules: object) -> list[str]:
        return [*CARD_AND_AREA, WILD, "end"]
