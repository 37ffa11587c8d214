"""CONCENSUS (6 November 1965)."""

from sackson.games.concensus import artwork, editor, paper, picture, rules, studies, telling

GAME = rules.Concensus.game(
    order="who_spills spill_on etc later_entries voting step_back card_edges early_cover start_entered lines",
    claims=studies.CLAIMS,
    bots={"greedy": studies.greedy, "blocker": studies.blocker},
    picture=picture.picture,
    tell=telling.tell,
    editor=editor.EDITOR,
    key=artwork.KEY,
    figures={"lay_out": paper.the_colours, "spill": paper.a_spill},
    kit=paper.kit,
    bring="a pencil each",
    strides=("vote", "move of the marker"),
    long_stride=True,
)
