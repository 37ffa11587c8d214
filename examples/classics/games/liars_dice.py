"""Hidden dice, and bids that must rise."""

from sackson.parts import Die, Roll, Table, Value, Zone, clause, doubt, number, setup


class LiarsDice(Table):
    """Bid on dice that you cannot all see, or call the bluff."""

    page = "liars_dice.txt"
    title = "LIAR’S DICE"
    credit = "A traditional game"

    dice = number("rolls {1} die under his cup", "Dice for each player", high=5)
    die = Die(6)
    cups = Zone(die, each=True, seen="sees_cup")
    last_bid = Value(())

    @setup("Each of two players rolls", Roll(die, cups=dice))
    def shake(self):
        """Each player rolls under his cup, and looks."""
        self.ask(0, self.bid)

    @clause("and looks at it")
    def sees_cup(self, owner, seat):
        """Nobody else may look until the end."""
        return seat == owner or self.ending is not None

    @clause(
        "In turn they bid how many of all the dice show some face",
        choose=lambda self: self.higher_bids(self.last_bid),
        write="{} × {}",
        says="{mover} bids that at least {many} {many:shows/show} a {face}.",
    )
    def bid(self, many, face):
        self.last_bid = many, face
        self.ask(self.to_move + 1, self.bid, self.call)

    @clause("A bid must name more dice than the last, or as many with a higher face", fixed=True)
    def higher_bids(self, last):
        bids = ((many, face) for many in range(1, 2 * self.rules.dice + 1) for face in self.die.faces)
        return tuple(bid for bid in bids if bid > last)

    @clause("a player may call the last bidder a liar", word="liar", says="{mover} calls, and the cups are lifted.")
    def call(self):
        many, face = self.last_bid
        self.settle_bid(many, sum(shows in (face, self.rules.wild()) for cup in self.cups for shows in cup))

    @doubt("Sixes count as any face")
    class wild:
        """Which face is wild?"""

        def sixes():
            """Stated: A six counts as any face."""
            return 6

        def ones():
            """Inferred: A one counts as any face, as in Dudo."""
            return 1

        def none():
            """Inferred: No face is wild."""
            return

    @clause(
        "The bidder wins if there are as many as he said, and otherwise the caller does",
        says="He said {said}, and there {found:is/are} {found}.",
    )
    def settle_bid(self, said, found):
        self.win(self.to_move - 1 if found >= said else self.to_move)


GAME = LiarsDice.game()
