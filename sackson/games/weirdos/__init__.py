"""THE WEIRDOS, a game to which Sackson gives one line (11 May 1964). All of it here is our conjecture."""

from sackson.games.weirdos import bots, picture, rules

GAME = rules.Weirdos.game(
    order="meeting coming_out getting_home safe_squares",
    picture=picture.picture,
    editor=picture.EDITOR,
    figures={"begin": picture.the_way},
    kit=picture.kit,
    bring="a die if you have one",
    bots={"greedy": bots.greedy},
    strides=("roll", "move"),
    max_moves=5000,
)
