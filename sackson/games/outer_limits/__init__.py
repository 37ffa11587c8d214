"""OUTER LIMITS, a Milton Bradley game that Sackson saw in a shop (11 May 1964)."""

from sackson.games.outer_limits import picture, rules, studies, telling

GAME = rules.OuterLimits.game(
    order="first_monster monsters screens_per_turn wilds remainder",
    claims=studies.CLAIMS,
    bots={"greedy": studies.greedy},
    middle=picture.board,
    tell=telling.tell,
    figures={"share_out": picture.the_deal},
    kit=picture.kit,
    bring="",
    strides=("card", "turn"),
)
