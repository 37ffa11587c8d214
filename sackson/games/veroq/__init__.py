"""VEROQ for four hands, played with the High Deck (10 September 1970)."""

from sackson.games.veroq import bots, paper, picture, rules, telling

GAME = rules.Veroq.game(
    order="counter earlier_cards run leading_team minor_order",
    picture=picture.picture,
    tell=telling.tell,
    key=paper.KEY,
    figures={"act_upon": paper.a_trick, "end_game": paper.a_game, "reckon": paper.a_column},
    kit=paper.kit,
    bots={"greedy": bots.greedy},
    strides=("card", "trick"),
)
