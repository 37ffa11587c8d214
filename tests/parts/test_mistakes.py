"""A mistake in a declaration is refused on loading, with its file, its line and what to do."""

import runpy
from pathlib import Path
from random import Random

import pytest

from sackson.parts import Mistake
from support.playing import at_random

SOURCE = '''\
from sackson.parts import *

class High(Table):
    """Play the highest card."""

    page = "page.txt"
    cards = number("Deal 3 cards")
    deck = Deck(range(1, 10))
    hands = Zone(deck, each=True, seen=OWNER)
    pile = Zone(deck)
    turns = Value(0)

    @setup("to each player", Deal(hands=cards))
    def deal(self):
        self.ask(0, self.lay)

    @clause("In turn lay one", choose=hands, says="{mover} lays {card}.")
    def lay(self, card):
        self.hands[self.to_move].remove(card)
        self.pile.append(card)
        self.score(self.to_move, self.rules.worth(card.value))
        self.ask(self.to_move + 1, self.lay, otherwise=self.end)

    @doubt("and score it")
    class worth:
        """What does a card score?"""

        def one(value):
            """Conjecture: One point."""
            return 1

    @clause("The most wins")
    def end(self):
        self.finish()

GAME = High.game()
'''
PAGE = "Deal 3 cards to each player. In turn lay one, and score it. The most wins."

SETUP = '@setup("to each player", Deal(hands=cards))'

# For some text of the source: what is written in its place, the line that is blamed, and part of what is said.
SLIPS = {
    '"page.txt"': [
        ('"pag.txt"', 3, "or its path from this file’s folder"),
        ('"empty.txt"', 3, "empty.txt: it"),
        ("3", 3, "A page is a Page, a file’s name or a date"),
    ],
    "page =": [("pages =", 7, 'Give one, like page = "page.txt"')],
    "In turn lay one": [("In turn lay two", 17, "The nearest words are “In turn lay")],
    'number("Deal 3 cards")': [
        ("number(3)", 7, 'Write number("…", default=3)'),
        ('number("to each")', 7, "hold no numbers for its default"),
        ('number("Deal 3 cards", 3)', 7, "For a default, write default=3"),
        ('number("Deal 3 cards", low="1")', 7, "low= and high= are whole numbers"),
        ('number("Deal 3 cards", lo=1)', 7, "number takes no lo=. Did you mean low?"),
        ('number("Deal 3 cards", high=2)', 7, "The default, 3, is not from 1 to 2"),
        ('number("Deal 3 cards", default=7)', 13, "The deal needs 14 cards, and the deck has only 9"),
        ('number("Deal 3 cards", default=2.5)', 13, "Give hands a whole number"),
        ('number("Deal 3 cards"),', 7, "The comma makes cards a tuple"),
    ],
    "Deck(range(1, 10))": [
        ("Deck(9)", 8, "like Deck(range(1, 8)), not 9"),
        ("Deck()", 8, "The deck is empty"),
        ("range(1, 10)", 9, "A zone holds a Deck, a Die or a board’s places"),
        ("Deck(1, 2, 3)", 8, "Deck cannot take these arguments. Write Deck(pieces, copies=…"),
        ("Deck([[1, 2], [3, 4]])", 8, "Deck cannot take that (unhashable type: 'list')"),
        ('Deck(suit="abc")', 8, "Give suit a list of values"),
        ("Deck(range(1, cards))", 8, "A reader can change a declared number, so it has no value here"),
        ('Deck(range(9), copies="2")', 8, "Give a whole count of the card 0, not '2'"),
        ('Deck(range(9), face="red")', 8, "face= takes a function"),
        ("Deck(range(9), size=3)", 8, "size= is a width and a height"),
    ],
    "Zone(deck)": [
        ("Zone()", 10, "Write Zone(of, each=…, piles=…, seen=…"),
        ("Zone", 3, "pile needs brackets"),
        ("Zone(deck),", 10, "The comma makes pile a tuple"),
        ("[]", 3, "Every match would share pile"),
        ("hands", 9, "pile and hands are one part"),
        ("Zone(deck, hidden=True)", 10, "Zone takes no hidden="),
        ("Zone(deck, OWNER)", 10, "Zone cannot take these arguments"),
        ("Zone(deck, seen=OWNER)", 10, "Add each=True"),
        ('Zone(deck, seen="nobody")', 10, "seen= takes ALL, OWNER"),
        ('Zone(deck, seen="peek")', 10, "There is no method called peek"),
        ('Zone(deck, seen="end")', 10, "end must take (self, owner, seat)"),
        ("Zone(deck, each=2)", 10, "For 2 shared piles, write piles="),
    ],
    "turns = Value(0)": [
        ("turns = Value([[]])", 11, "Use tuples inside"),
        ("turns = Value({'a': {}})", 11, "Use tuples inside"),
        ("round = Value(0)", 11, "A Table has a round of its own"),
        ("cash = Money('5')", 11, "like Money(20)"),
        ("board = Grid(30)", 11, "A side has from 1 to 26 cells"),
        ("board = Grid(cards)", 11, "give that a high="),
        ("board = HexGrid('3', shape='hexagon')", 11, "A side has from 1 to 26 cells"),
        ("board = Track(0)", 11, "A track has from 2 to 200 places"),
        ("board = Track(5, marks={9: 'a'})", 11, "marks= is a dict from places, 0 to 4"),
        ("board = Graph('York Bath')", 11, "The point 'Bath' has no position"),
        ("board = Graph('a b', at={'a': 1, 'b': 2})", 11, "A position is a pair"),
        ("die = Die(1)", 11, "A die has from 2 to 100 sides"),
        ("die = Die(1, 2, 3)", 11, "Write Die(sides)"),
        ("spinner = Spinner([1, 2])", 11, 'like Spinner(1, 2, "miss")'),
        ("men = OnBoard(deck)", 11, "OnBoard takes a Grid, HexGrid, Graph or Track first, not <Deck>"),
        ("players = 2, 4", 3, "Write players = 2, or number("),
        ("players = 2.0", 3, "Write players = 2, or number("),
        ("players = 4", 13, "The deal needs 12 cards"),
        ("seats = 'Red'", 3, "Name each seat once"),
        ("sides = 2", 3, "sides = (0, 2), (1, 3)"),
        ("notes = ['x']", 3, "notes is a dict"),
        ("title = 1964", 3, "Put the title in quotation marks"),
        ("def __init__(self): pass", 11, "A Table has no __init__"),
        ("def score(self): pass", 11, "A Table has a score of its own"),
        ("def could_hold(self, card): pass", 11, "could_hold must take (self, seat, piece)"),
    ],
    "Deal(hands=cards)": [
        ("Deal(hand=cards)", 13, "Choose from: hands, pile"),
        ("Deal(hands, 3)", 13, "like Deal(hands=7, stock=REST)"),
        ("Deal(hands=cards + 1)", 13, "do the sum in a clause"),
        ("Deal(hands=[1, 2, 3])", 13, "3 counts for the 2 piles of hands"),
        ("Deal", 13, "After the words comes a Deal"),
        ("deal=Deal(hands=3)", 13, "setup takes no deal="),
        ("Shuffle(deck)", 13, "Give a zone of a deck"),
        ("Shuffle(pile)", 13, "To shuffle a deck, deal it"),
        ("Roll(6)", 13, "like Roll(Die(6))"),
        ("Roll(Die(6), '2')", 13, "Give a whole number of dice"),
        ("Scatter(pile, 2)", 13, "Scatter takes one zone on a board"),
    ],
    SETUP: [("@setup", 13, "A decorator needs its brackets"), ("@clause()", 3, "Nothing begins the game")],
    '@clause("The most wins")': [
        ("@setup()", 32, "deal is the @setup already"),
        ('@clause("The most", "wins")', 32, "Write clause(words, choose=…"),
        ('@doubt("The most")', 32, "Put @doubt above a class"),
        ("@clause(chance=Draw(pile))", 32, "end must place what was drawn"),
    ],
    "choose=hands": [
        ("chose=hands", 17, "clause takes no chose=. Did you mean choose?"),
        ("choose=deck", 17, "choose= takes a zone, a list, a method or its name, or Bids"),
        ("choose='playable'", 17, "There is no method called playable"),
        ("choose=lambda: [1]", 17, "must take (self)"),
        ("choose=lambda self: self.hand", 17, "Did you mean hands?"),
        ("choose=[]", 17, "choose= has no options"),
        ("choose=turns", 17, "that part is one number"),
        ("choose=Bids(5)", 17, "Bids takes the Money that is declared above"),
        ("choose=Bids(Money(3))", 17, "Declare that part in the class"),
        ("choose=hands, word='x'", 17, "Give one of choose, word, chance and fixed"),
        ("choose=hands, write='{card}'", 17, "a pattern with {} for each part"),
        ("choose=hands, write='{} {}'", 17, "write= has one {}"),
        ("heading='Play'", 15, "lay is not a move"),
    ],
    "{card}": [("{crd}", 17, "cannot use {crd}. Choose from: card,"), ("{card", 17, "has a stray brace")],
    "lay(self, card)": [
        ("lay(card)", 17, "Write def lay(self, choice)"),
        ("lay(self, card, seat)", 17, "lay is given one thing from the zone"),
    ],
    "end(self)": [("end()", 32, "it takes self first"), ("end(self, seat)", 22, "Write def end(self)")],
    "self.ask(0, self.lay)": [
        ("self.ask(self.lay)", 15, "Write self.ask(seat, move, others…, otherwise=…)"),
        ("self.ask(self.lay, 0)", 15, "Give a seat first"),
        ("self.ask('South', self.lay)", 15, "Give a seat first"),
        ("self.ask(0, 'lay')", 15, "ask takes the clause itself"),
        ("self.ask(0, self.lay())", 15, "To ask for it, leave out the brackets"),
        ("self.ask(0, self.end)", 15, "end is not a move"),
        ("self.ask(0, self.lya)", 15, "Did you mean lay?"),
        ("self.wait_for(self.lay)", 15, "lay is not a clause that follows chance"),
        ("self.auction(0, self.lay)", 15, "Write def lay(self, buyer, price)"),
        ("self.total = 0", 15, "like total = Value(0)"),
        ("self.players = 3", 15, "cannot be changed during play"),
        ("self.turns = self.cards", 15, "self.rules.cards"),
        ("self.turns = self.rules.card", 15, "Did you mean cards?"),
        ("self.turns = self.rules.cards()", 15, "Write self.rules.cards without brackets"),
        ("self.rules.cards = 3", 15, "The rules cannot be changed during play"),
        ("self.deck.shuffle()", 15, "deck has no shuffle"),
    ],
    "self.finish()": [
        ("self.finish(self.to_move)", 34, "finish takes a list of winners"),
        ("self.win()", 34, "Write self.win(seat)"),
    ],
    "otherwise=self.end": [("otherwise=self.finish", 32, "Nothing leads to end")],
    "self.rules.worth(card.value)": [
        ("1", 24, "No clause asks worth, so no reading can matter"),
        ("self.worth(1)", 21, "self.rules.worth"),
        ("self.rules.worth()", 21, "in order: self.rules.worth(value)"),
        ("self.rules.worth(value=1)", 21, "in order: self.rules.worth(value)"),
    ],
    '@doubt("and score it")': [
        ("@doubt", 24, "A doubt needs its brackets"),
        ('@doubt("and score it", answer=int)', 24, "An answer comes from `answers`"),
        ('@doubt("and score it", example=[1])', 24, "Did you mean examples?"),
    ],
    '"""What does a card score?"""': [("", 24, "Ask the doubt worth in a docstring")],
    "def one(value)": [
        ("def one(self, value)", 28, "Take self out of one"),
        ("@staticmethod\n        def one(value)", 24, "Take the decorator off one"),
    ],
    "Conjecture: One": [
        ("One", 28, "Begin the docstring of one with its evidence"),
        ('Stated, from "zz": One', 28, "The quotation “zz” is not on the page"),
    ],
    "High.game()": [
        ("High.game(3)", 36, "game() takes the game’s name first"),
        ("High.game(pictur=3)", 36, "Did you mean 'picture'?"),
        ("High.game(order=['cards'])", 36, "order= is one string"),
    ],
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.txt").write_text(PAGE, encoding="utf-8")
    Path("empty.txt").touch()

    def changed(*texts):
        source = SOURCE
        for old, new in zip(texts[::2], texts[1::2], strict=True):
            assert source.count(old) == 1, old
            source = source.replace(old, new)
        Path("high.py").write_text(source, encoding="utf-8")
        return runpy.run_path(str(tmp_path / "high.py"))["GAME"]

    return changed


def test_with_no_slip_it_plays(load):
    assert at_random(load().start(1), Random(1)).scores == [3, 3]


@pytest.mark.parametrize(("old", "new", "line", "advice"), [(old, *slip) for old in SLIPS for slip in SLIPS[old]])
def test_a_slip_is_refused_on_loading(load, old, new, line, advice):
    with pytest.raises(Mistake) as refusal:
        load(old, new)
    assert str(refusal.value).startswith(f"high.py: line {line}: ")
    assert advice in str(refusal.value)


def test_every_misquotation_is_reported_at_once(load):
    with pytest.raises(Mistake, match=r"line 7: .*“Deal 4 cards”.* line 32: .*“The least wins”"):
        load("Deal 3 cards", "Deal 4 cards", "The most wins", "The least wins")


@pytest.mark.parametrize(
    ("old", "new", "blamed"),
    [("self.ask(0, self.lay)", "return self.lay", "line 13: The clause deal"), ("self.finish()", "pass", "line 32: ")],
)
def test_a_clause_that_does_not_say_what_comes_next_is_named_when_it_runs(load, old, new, blamed):
    game = load(old, new)
    with pytest.raises(Mistake, match=rf"^high\.py: {blamed}.* has not said what comes next\. End it with self\.ask"):
        at_random(game.start(1), Random(1))
