"""An edition that varies one of our games."""

import pytest

import sackson
from sackson import authoring
from sackson.engine.story import Story
from sackson.explorer.presenter import ExplorerPresenter
from sackson.parts import Mistake, doubt
from support.editions import harbour

STERN = '''
import sackson
from sackson.parts import doubt

Constellation = sackson.game("constellation").state


class Stern(Constellation):
    class last_whites(Constellation.last_whites):
        default = "first_seat"

        def first_seat():
            """Conjecture: South takes them, whoever moved last."""
            return 0

    @doubt("one point for each marker")
    class corners:
        """What is a marker in a corner worth?"""

        def one(square):
            """Stated: One point, like any other."""
            return 1

        def five(square):
            """Conjecture: Five points."""
            return 5 if square in ("a1", "a8", "h1", "h8") else 1

    def worth(self, square):
        return self.rules.corners(square)


GAME = Stern.game()
'''


@pytest.fixture(scope="module")
def stern(tmp_path_factory):
    return sackson.edition(harbour(tmp_path_factory.mktemp("varied"), {"games/stern.py": STERN})).game("stern")


def test_a_new_doubt_and_a_replaced_clause_rule_and_ours_is_left_alone(stern):
    ours = sackson.game("constellation")
    scores = []
    for game in (ours, stern, stern.with_rules(corners="five")):
        match = game.with_rules(markers=4).start(setups=[["a1", "a2", "a3", "a4"]])
        match.play("a1")
        scores.append(match.scores[0])
    assert scores == [1, 1, 5]
    assert stern.clauses["worth"].quote == ours.clauses["worth"].quote
    assert "corners" in stern.clauses["worth"].source
    assert "corners" not in ours.questions
    assert "first_seat" not in ours.questions["last_whites"].readings


def test_a_new_reading_joins_ours(stern):
    question, ours = stern.questions["last_whites"], sackson.game("constellation").questions["last_whites"]
    assert list(question.readings) == ["first_seat", *ours.readings]
    assert (question.wording, question.quotes, question.arguments) == (ours.wording, ours.quotes, ours.arguments)
    assert sackson.witness(stern, "last_whites").moves
    assert authoring.check(stern, matches=5).faults == []


def test_it_has_its_own_title_and_our_picture_but_not_our_claims(stern):
    ours = sackson.game("constellation")
    assert (stern.title, stern.credit, stern.claims) == ("STERN", f"A variation of CONSTELLATION. {ours.credit}", {})
    assert [q.name for q in stern.questions.values() if q.star][:2] == ["last_whites", "corners"]
    assert (stern.picture, stern.strides, stern.paper.aim) == (ours.picture, ours.strides, ours.paper.aim)


def test_the_credit_says_which_readings_are_whose(stern):
    for shown in (ExplorerPresenter(stern).state["rules"]["credit"], sackson.paper.rule_sheet(stern)):
        assert "The club made the readings. The rules and drawings taken over from CONSTELLATION" in shown
        assert "model-labelled" in shown
        assert "heirs hold the rights" in shown


@pytest.mark.parametrize("name", sackson.edition().own_games)
def test_each_of_our_games_can_take_a_further_reading_of_every_doubt(name):
    ours = sackson.game(name)
    members = {}
    for question in ours.questions.values():
        first = question.readings[question.default].function
        again = type(first)(first.__code__, first.__globals__, "again", first.__defaults__, first.__closure__)
        members[question.name] = type(
            "More", (getattr(ours.state, question.name),), {"again": again, "default": "again"}
        )
    varied = type("Varied", (ours.state,), members).game()
    match = sackson.edition().opening_match(ours)
    match = match.after(min(len(match.moves), 40))
    same = varied.with_rules(**match.game.changes).start_with(match.seed, match.chance)
    for move in match.moves:
        same.play(move)
    told = [[said.text for said in story.told(len(story.frames) - 1, ())] for story in map(Story, (match, same))]
    assert told[0] == told[1]
    presenter = ExplorerPresenter(same)
    assert not any(presenter.handle({"do": "go", "frame": at})["notice"] for at in range(len(same.moves)))
    assert "VARIED" in sackson.paper.rule_sheet(varied)
    assert "VARIED" in sackson.paper.kit(varied)


def test_our_bots_and_drawings_follow_the_variation(stern):
    assert isinstance(sackson.game("constellation").state(stern.rulings), stern.state)


def test_a_keyword_of_none_goes_back_to_what_is_derived():
    ours = sackson.game("constellation")
    plain = type("Plain", (ours.state,), {}).game(picture=None)
    assert plain.picture is not ours.picture
    assert "The table. Round 1." in plain.picture(plain.start(1).view(0))


def test_a_proof_is_not_taken_over_and_a_default_must_be_a_reading():
    base = sackson.game("constellation").state

    class Wider(base):
        @doubt("Claude had a game")
        class whites_in_line(base.whites_in_line):
            pass

    question = Wider.game().questions["whites_in_line"]
    assert sackson.game("constellation").questions["whites_in_line"].proof
    assert (question.proof, list(map(str, question.quotes))) == ("", ["Claude had a game"])

    class Slip(base):
        class last_whites(base.last_whites):
            default = "finishr"

    with pytest.raises(Mistake, match="no reading finishr to be its default"):
        Slip.game()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def worth(", "def unrelated(", "No clause asks corners"),
        ("    def worth(", "    def isolatd(self):\n        pass\n\n    def worth(", "Did you mean isolated?"),
        ("GAME = Stern.game()", "", "it has the rules Stern, but makes no game"),
    ],
)
def test_a_slip_that_would_leave_the_variation_out_is_a_fault(tmp_path, old, new, cause):
    [fault] = sackson.edition(harbour(tmp_path, {"games/stern.py": STERN.replace(old, new)})).faults
    assert cause in fault
