"""The rule sheet that a declared game gets."""

import base64
import re

import pytest

import sackson
from sackson import paper
from sackson.engine.paper import Amount, Choice, Figure, Ours
from sackson.parts import Table, clause, number, setup
from support.drawings import labels
from support.samplers import NAMES, declared


def sections(game):
    return dict(game.paper.rules(game))


def sentences(game):
    return [said for each in sections(game).values() for one in each if isinstance(one, list) for said in one]


@pytest.mark.parametrize("name", NAMES)
def test_a_sheet_prints_and_gives_no_sentence_twice(name):
    game = declared(name)
    said = [*map(repr, sentences(game))]
    assert said and len(said) == len(set(said))
    assert "The start of a match" in paper.rule_sheet(game)


def test_a_clause_with_no_docstring_gives_the_whole_sentence_of_the_page():
    game = declared("nine_mens_morris")
    quoted = [said for said in sentences(game) if isinstance(said, str) and said.startswith("“")]
    assert "“A player loses when he has only two men, or cannot move.”" in quoted
    assert all(said[1:-1] in game.pages[0].text for said in quoted)


def test_each_number_marks_words_of_its_own_and_is_as_in_force():
    assert sections(declared("crazy_eights").with_rules(cards=1, players=3))["Set up"][0][:2] == [
        Amount("cards", "Deal 1 card to each of the", "stated"),
        Amount("players", "3 players.", "inferred"),
    ]


def test_a_number_that_is_named_twice_is_marked_once():
    marked = [said.number for said in sentences(sackson.game("constellation")) if isinstance(said, Amount)]
    assert sorted(marked) == ["board", "markers", "players", "rounds"]


def test_the_size_of_the_board_is_part_of_the_set_up():
    game = declared("breakthrough").with_rules(size=6)
    assert sections(game)["Set up"][0] == [Amount("size", "Squares to a side: 6.", "stated")]


def test_a_doubt_follows_the_clause_that_asks_it():
    (choice,) = (said for said in sentences(declared("hex")) if isinstance(said, Choice))
    assert choice.question == "swap_rule" and choice.words["no"] == "The first stone stays Black’s."


def test_a_doubt_that_is_asked_through_super_follows_the_clause_too():
    game = sackson.game("constellation_partners")
    assert [said.question for said in sentences(game) if isinstance(said, Choice)].count("take_whites") == 1


def test_the_picture_of_the_start_shows_one_hand():
    figure = sections(declared("hearts"))["Set up"][-1]
    assert isinstance(figure, Figure) and figure.caption == "The start of a match, as South sees it."
    picture = base64.b64decode(re.search(r'base64,([^"]+)', figure.picture.drawing)[1]).decode()
    assert "West’s hand: 13 cards" in labels(picture)


class Short(Table):
    """Say <b>stop</b>."""

    goes = number(default=3)

    @setup()
    def begin(self):
        """Repair: South begins. So he is first. (Somebody must.)"""
        self.ask(0, self.stop)

    @clause(word="stop")
    def stop(self):
        """You have {goes:turn}. Say <script>stop</script>."""
        self.finish()


def test_a_rule_of_the_authors_has_its_evidence_and_its_reason():
    assert sections(Short.game())["Set up"][0] == [Ours("repair", "South begins. So he is first.", "Somebody must.")]


def test_an_authors_words_stay_text():
    page = paper.rule_sheet(Short.game())
    assert "Say &lt;script&gt;stop" in page and "<script" not in page and "<b>stop" not in page
