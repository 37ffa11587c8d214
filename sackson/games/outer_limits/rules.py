"""The rules of OUTER LIMITS, in the order of the page. Each `rules.name(...)` asks an open question."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any, Self

from sackson.engine import Rules, State, View
from sackson.games.outer_limits import refusals, unseen
from sackson.games.outer_limits.cards import (
    AREAS,
    CARD_AND_AREA,
    DECK,
    END,
    MONSTERS,
    MOVE_TO,
    PIECES,
    SCREEN,
    WILD,
    checked_hands,
    rest_of_deck,
)
from sackson.games.outer_limits.questions import DROP, KEEP, MAY, MUST

IDLE_ROUNDS = 3  # with no card played, after which the match is blocked


class OuterLimits(State):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.hands: list[list[str]] = [[] for _ in self.scores]
        self.deal: Sequence[Sequence[str]] = ()  # every card that was dealt
        self.areas: dict[int, tuple[str, ...]] = {}  # those with a screen, and the monster cards under it
        self.empty: tuple[int, ...] = AREAS  # the screen spaces that can be played to
        self.closed: tuple[tuple[int, int], ...] = ()  # cleared areas, and how many turns each has yet to wait
        self.completed: tuple[str, ...] = ()
        self.thrown: tuple[int, ...] = ()  # for each wild thrown off, whose it was
        self.idle = 0  # turns in a row with no card played
        self.won: Sequence[int] = ()
        # This turn
        self.played: tuple[str, ...] = ()
        self.open: list[int] = []  # the areas that can still take a monster card
        self.cleared: tuple[int, ...] = ()
        self.screens = 0
        self.wilds = KEEP  # what he does with his wilds now

    # "There is a deck of 8 screen cards, 32 monster cards, and 2 wild cards. These are dealt out equally"

    @classmethod
    def draw(cls, rules: Rules, kind: str, number: int, rng: Random) -> list[list[str]]:
        deck = sorted(DECK, key=lambda card: rng.random())  # quicker than rng.shuffle
        return [sorted(hand) for hand in rules.remainder(tuple(deck), rules.players)]

    @classmethod
    def checked(cls, rules: Rules, kind: str, outcome: Any) -> list[list[str]]:
        return checked_hands(outcome, rules.players)

    def settle(self, outcome: list[list[str]]) -> None:
        self.chance, self.deal = None, outcome
        self.hands = [list(hand) for hand in outcome]
        self.scores = [-len(hand) for hand in outcome]
        self.see_to_wilds(self.hands[0])

    # "If they have a screen card and there is an empty screen, the card must be played."
    # "A player [...] may play one monster card to each area under a screen card, if he is able. The first monster
    # pc. in an area can be any monster. After that they must belong to that monster."

    def legal_moves(self) -> list[str]:
        hand = self.hands[self.to_move]
        if self.empty and SCREEN in hand and self.rules.screens_per_turn(self.screens, len(self.empty)):
            return [MOVE_TO[area][SCREEN] for area in self.empty]
        if self.wilds == MUST:
            return [WILD]
        moves = []
        for area in self.open:
            begun = self.areas[area]
            if not begun:
                moves += self.beginnings(hand, MOVE_TO[area])
            elif begun[0] in hand:
                moves.append(MOVE_TO[area][begun[0]])
        if not moves or self.rules.monsters(self.played, len(hand)):
            moves.append(END)
        return [WILD, *moves] if self.wilds == MAY else moves

    def beginnings(self, hand: list[str], move_with: dict[str, str]) -> list[str]:
        allowed = self.rules.first_monster(MONSTERS, sum(self.areas.values(), ()))
        return [move_with[monster] for monster in allowed if monster in hand]

    @classmethod
    def all_moves(cls, rules: Rules) -> list[str]:
        return [*CARD_AND_AREA, WILD, END]

    def refusal(self, move: str) -> str:
        return refusals.why_not(move, self.view([self.to_move]), self.to_move, self.legal_moves())

    def play(self, move: str) -> None:
        if move == END:
            self.end_turn()
            return
        hand = self.hands[self.to_move]
        self.played += (move,)
        if move == WILD:
            self.throw_off(hand, 1)
        else:
            card, area = CARD_AND_AREA[move]
            hand.remove(card)
            self.scores[self.to_move] += 1
            if card == SCREEN:
                self.put_screen(area)
            else:
                self.open.remove(area)
                self.areas[area] += (card,)
                if len(self.areas[area]) == PIECES:
                    self.complete(area)
        self.see_to_wilds(hand)

    def put_screen(self, area: int) -> None:
        self.areas[area] = ()
        self.empty = tuple([space for space in self.empty if space != area])
        self.screens += 1
        if area not in self.cleared:
            self.open = sorted([*self.open, area])

    # "When a monster is completed the 4 monster cards & the screen card are eliminated from the game opening those
    # spaces for the new cards."

    def complete(self, area: int) -> None:
        self.completed += (self.areas.pop(area)[0],)
        self.cleared += (area,)
        self.reopen(area, self.rules.refill(area, self.rules.players))

    def reopen(self, area: int, after_turns: int) -> None:
        if after_turns:
            self.closed += ((area, after_turns),)
        else:
            self.empty = tuple(sorted((*self.empty, area)))

    # "When a player plays all his cards he wins. Wild cards are thrown off when the others are completed."

    def see_to_wilds(self, hand: list[str]) -> None:
        self.wilds = KEEP
        if WILD in hand:
            self.wilds = self.rules.wilds(len(hand) - hand.count(WILD), self.played, len(self.cleared))
            if self.wilds == DROP:
                self.throw_off(hand, hand.count(WILD))
        if not hand:
            self.ending, self.won = "finished", (self.to_move,)

    def throw_off(self, hand: list[str], wilds: int) -> None:
        del hand[-wilds:]  # they sort last
        self.scores[self.to_move] += wilds
        self.thrown += (self.to_move,) * wilds

    # The page does not say what happens if nobody can play, or will.

    def end_turn(self) -> None:
        players = len(self.hands)
        self.idle = 0 if self.played else self.idle + 1
        self.played, self.cleared, self.screens = (), (), 0
        self.open = sorted(self.areas)
        if self.closed:
            waiting, self.closed = self.closed, ()
            for area, turns in waiting:
                self.reopen(area, turns - 1)
        if self.idle == IDLE_ROUNDS * players:
            self.won = self.rules.blocked(tuple(range(players)), tuple(map(len, self.hands)))
            self.ending = "blocked"
        else:
            self.to_move = (self.to_move + 1) % players
            self.see_to_wilds(self.hands[self.to_move])

    def winners(self) -> list[int]:
        return sorted(self.won)

    # What the engine asks of every game

    def at_rest(self) -> bool:
        return not self.played or self.ending is not None

    def view(self, seats: Collection[int]) -> View:
        waits = dict(self.closed)
        return {
            "hands": [list(hand) if seat in seats else None for seat, hand in enumerate(self.hands)],
            "held": [len(hand) for hand in self.hands],
            "not_dealt": len(DECK) - sum(map(len, self.deal)),
            "areas": [
                {"screen": area in self.areas, "cards": list(self.areas.get(area, ())), "waits": waits.get(area, 0)}
                for area in AREAS
            ],
            "completed": list(self.completed),
            "thrown": list(self.thrown),
            "played": list(self.played),
            "cleared": list(self.cleared),
            "idle": self.idle,
        }

    @classmethod
    def imagine(cls, rules: Rules, view: View, rng: Random) -> Self:
        state, areas = cls(rules), dict(zip(AREAS, view["areas"], strict=True))
        state.chance, state.to_move, state.scores = None, view["to_move"], list(view["scores"])
        state.hands = unseen.guess_hands(rules, view, rng)
        state.deal = [unseen.played_cards(view), *map(tuple, state.hands)]
        state.areas = {number: tuple(area["cards"]) for number, area in areas.items() if area["screen"]}
        state.closed = tuple((number, area["waits"]) for number, area in areas.items() if area["waits"])
        state.empty = tuple(number for number, area in areas.items() if not area["screen"] and not area["waits"])
        state.completed, state.thrown, state.idle = tuple(view["completed"]), tuple(view["thrown"]), view["idle"]
        state.played, state.cleared = tuple(view["played"]), tuple(view["cleared"])
        laid = [CARD_AND_AREA[move] for move in state.played if move != WILD]
        state.screens = sum(card == SCREEN for card, _ in laid)
        state.open = sorted(state.areas.keys() - {area for card, area in laid if card != SCREEN})
        state.see_to_wilds(state.hands[state.to_move])
        return state

    def position(self) -> Any:
        return [list(hand) for hand in self.hands], dict(self.areas), self.completed

    def pieces(self) -> list[str]:
        return [*sum(self.hands, unseen.played_cards(self.view(()))), *rest_of_deck(*self.deal)]

    def copy(self) -> Self:
        twin = self._shallow_copy("areas", "open")
        twin.hands = [hand.copy() for hand in self.hands]
        return twin
