"""A match survives what goes wrong round it, and a game with little in it still works everywhere."""

import json
import pickle
import subprocess
import sys
import warnings
from random import Random

import pytest

import sackson
from sackson import Code, ReadingError, lab
from sackson.authoring import check, trials
from sackson.authoring.faults import Broken
from sackson.engine import Game, Number, Question, State, answers, links, record
from sackson.engine.chance import Generator
from sackson.explorer.gallery import portrait
from sackson.lab import adapters
from support import optional
from support.declared import SHIPPED
from support.playing import at_random, played

prize = Question(
    "prize", "What does the last stick score?", arguments={}, answer=answers.number("points.", 0, 5, halves=True)
)
prize.reading("half", "conjecture", "Half a point.")(lambda: 0.5)
spare = Question("spare", "Is this ever asked?", arguments={}, answer=answers.yes_or_no("whether it is."))
spare.reading("no", "conjecture", "No.")(lambda: False)
spare.reading("yes", "conjecture", "Yes.")(lambda: True)


class Sticks(State):
    """A game with no chance and no set-up: take one stick or two, and score for the last."""

    def __init__(self, rules):
        super().__init__(rules)
        self.chance, self.left = None, 5

    def legal_moves(self):
        return ["1", "2"][: self.left]

    def play(self, move):
        self.left -= int(move)
        if not self.left:
            self.scores[self.to_move] += self.rules.prize() + self.rules.bonus
            self.ending = "finished"
        self.to_move = 1 - self.to_move

    def has_secrets(self):
        return False

    def view(self, seats):
        return {"left": self.left}

    @classmethod
    def imagine(cls, rules, view, rng):
        state = cls(rules)
        state.chance, state.left, state.to_move = None, view["left"], view["to_move"]
        return state

    def essence(self):
        return self.left


class SticksWithASetUp(Sticks):
    def __init__(self, rules):
        super().__init__(rules)
        self.chance = "setup"


def sticks(state=Sticks, *more):
    bonus = Number("bonus", "Bonus", 0, low=0, high=3, halves=True)
    return Game("sticks", title="STICKS", state=state, seats=("A", "B"), questions=[prize, *more], numbers=[bonus])


@pytest.fixture
def finished():
    return at_random(sackson.game("constellation").start(1), Random(1))


def test_a_move_whose_reading_has_begun_to_raise_loses_nothing():
    limit = [2]
    match = sackson.game("constellation").with_rules(extra_take=lambda isolations: len(isolations) < limit[0]).start(7)
    at_random(match, Random(0), 12)
    twin, before = match.copy(), (match.moves, match.view(0))
    limit[0] = "3"
    with pytest.raises(ReadingError, match="Your reading of extra_take: It raised TypeError"):
        match.play(match.legal_moves()[0])
    assert (match.moves, match.view(0)) == before
    limit[0] = 2
    assert at_random(match, Random(1)).view(0) == at_random(twin, Random(1)).view(0)


def test_an_interrupted_move_loses_nothing(monkeypatch):
    def interrupted(state, move):
        state.left = 0
        raise KeyboardInterrupt

    match = played(sticks(), [], "1 1")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Sticks, "play", interrupted)
        match.play("1")
    assert (match.moves, match.view(0)["left"]) == (["1", "1"], 3)


def test_a_record_whose_result_differs_loads_with_a_warning(tmp_path, finished):
    path = tmp_path / "m.json"
    finished.save(path)
    with warnings.catch_warnings(action="error"):
        sackson.load(path)
    stored = json.loads(path.read_text())
    stored["result"]["scores"] = [1, 2]
    path.write_text(json.dumps(stored))
    with pytest.warns(UserWarning, match=r"m\.json: Its moves no longer give the recorded result.* not \[1, 2\]\.$"):
        assert sackson.load(path).scores == finished.scores


def test_a_reading_that_is_unsteady_is_suspected(tmp_path, monkeypatch):
    monkeypatch.setitem(sackson.edition().registered, "sticks", sticks())
    monkeypatch.setenv("PRIZE", "1")
    game = sticks().with_rules(prize=Code("import os\ndef prize(): return int(os.environ['PRIZE'])"))
    played(game, [], "2 2 1").save(tmp_path / "m.json")
    monkeypatch.setenv("PRIZE", "2")
    with pytest.warns(UserWarning, match=r"scores \[2, 0\], not \[1, 0\]\. Your own code may not give the same answer"):
        sackson.load(tmp_path / "m.json", trust=True)


@pytest.mark.parametrize(
    "pasted",
    ["{}", " {}\n", "#{}", " http://localhost/play#{}", "<http://localhost/play#{}>", "file:///site/index.html#{}"],
)
def test_a_link_loads_as_it_is_pasted(finished, pasted):
    token = links.token(finished, 0)
    assert sackson.load(pasted.format(token)).moves == finished.moves
    with pytest.raises(ValueError, match="the link is damaged or cut short"):
        sackson.load(pasted.format(token[:60]))


@pytest.mark.parametrize("name", ["m1.json", "m1.the-long-match-of-last-night.json"])
def test_a_file_with_a_name_like_a_token_is_still_a_file(finished, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    finished.save(name)
    assert sackson.load(name).moves == finished.moves


@pytest.mark.parametrize("depth", [100, 480, 900, 100_000])
@pytest.mark.parametrize("field", ["setups", "moves", "seed"])
def test_a_record_that_is_nested_deeply_is_refused(field, depth):
    stored = json.loads(record.dumps(sackson.game("veroq").start(1))) | {field: "here"}
    with pytest.raises(ValueError, match=r"nested more than 32 deep|damaged|is not a move"):
        record.loads(json.dumps(stored).replace('"here"', "[" * depth + "]" * depth), sackson.game)


def in_another_process(things, expression):
    """The value of an expression for each `thing`, in a new interpreter, as JSON."""
    script = f"import json, pickle, sys\nprint(json.dumps([{expression} for thing in pickle.load(sys.stdin.buffer)]))"
    ran = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(things), capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    return json.loads(ran.stdout)


def test_games_matches_and_studies_open_in_another_process():
    things = []
    for game in map(sackson.game, SHIPPED):
        name, first = next(iter(game.clauses.items()))
        question = next(iter(game.questions.values()))
        game = game.with_rules(**{question.name: list(question.readings)[-1]})
        match = at_random(game.with_rules(**{name: Code(first.source)}).start(3), Random(3), 7)
        things.append((game, match, sackson.simulate(game, 2)))
    facts = (
        "[repr(thing), thing[0].start(1).setups, thing[1].view(0), thing[2].match(1).moves,"
        " thing[1].play(thing[1].legal_moves()[0]), thing[1]._repr_html_()]"
    )
    assert in_another_process(things, facts) == [eval(facts, {"thing": thing}) for thing in things]


def test_the_adapters_open_in_another_process():
    optional("pyspiel")
    optional("pettingzoo")
    game = sackson.game("veroq")
    spiel, environment, rng = adapters.openspiel(game), adapters.pettingzoo(game), Random(0)
    state = spiel.new_initial_state()
    for _ in range(9):
        state.apply_action(rng.choice(state.legal_actions()))
    environment.reset(seed=3)
    environment.step(environment.observe(environment.agent_selection)["action_mask"].argmax())
    facts = (
        "[thing[0].num_players(), thing[1].information_state_string(1), thing[1].legal_actions(),"
        " thing[2].agent_selection, thing[2].observe(thing[2].agent_selection)['action_mask'].tolist()]"
    )
    thing = spiel, state, environment
    assert in_another_process([thing], facts) == [eval(facts, {"thing": thing})]


@pytest.mark.parametrize(("state", "setups"), [(Sticks, []), (SticksWithASetUp, [None])])
def test_a_game_with_no_chance_needs_no_stubs(state, setups, monkeypatch):
    game = sticks(state)
    monkeypatch.setitem(sackson.edition().registered, "sticks", game)
    assert check(game, matches=5).faults == []
    assert game.start(1).setups == setups
    assert sackson.simulate(game, 20)["length"].value >= 3
    trials.is_a_picture(portrait(sackson.edition(), game), "The portrait")
    assert "<b>STICKS</b>" in sackson.gallery()._repr_html_()


def test_a_game_with_no_set_up_has_a_card_on_the_apps_first_page(monkeypatch):
    optional("panel")
    from sackson.hosts.app import pages
    from sackson.hosts.app.programme import Programme

    monkeypatch.setitem(sackson.edition().registered, "sticks", sticks())
    assert '<a href="play?game=sticks">STICKS</a>' in pages.game_cards(Programme(sackson.edition()))[1]


def test_a_question_that_is_never_asked_is_a_fault_and_cannot_matter():
    game = sticks(Sticks, spare)
    [fault] = check(game, matches=5).faults
    assert "question spare" in str(fault)
    assert "The rules never ask it, so no reading can matter" in str(fault)
    assert lab.where(game, "spare", effort=200).text == "It cannot matter: the rules never ask rules.spare(...)."


def test_a_score_an_answer_and_a_number_can_be_half_a_point():
    match = played(sticks(), [], "2 2 1")
    assert repr(match) == "<STICKS, 3 moves, 0.5 to 0. A wins.>"
    assert record.loads(record.dumps(match), lambda name: match.game).scores == [0.5, 0]
    assert repr(match.under(sticks().with_rules(bonus=1.5)).scores) == "[2, 0]"
    assert match.under(sticks().with_rules(prize=lambda: 2.5)).scores == [2.5, 0]
    assert lab.solve(sticks().start(1), every_move=True).values == {"1": -0.5, "2": 0.5}
    with pytest.raises(ReadingError, match="It must be a whole or half number from 0 to 5"):
        match.under(sticks().with_rules(prize=lambda: 0.3))
    with pytest.raises(ValueError, match="bonus must be a whole or half number from 0 to 3"):
        sticks().with_rules(bonus=0.25)


def lose_a_card(state):
    pile = next(pile for pile in state.hands if pile)
    pile.pop()


LOSSES = {
    "veroq": lose_a_card,
    "outer_limits": lose_a_card,
    "constellation": lambda state: state.black.pop(),
    "concensus": lambda state: state.cards[1].clear(),
    "weirdos": lambda state: state.steps[0].pop(),
}


@pytest.mark.parametrize("name", LOSSES)
def test_a_piece_that_is_lost_is_noticed(name, monkeypatch):
    game = sackson.game(name).with_rules()
    match = at_random(game.start(1), Random(1), 30 if name == "concensus" else 1)
    trials.keeps_its_pieces(match)
    table = type(match._state)
    play = table.play
    monkeypatch.setattr(table, "play", lambda state, move: (play(state, move), LOSSES[name](state)))
    with pytest.raises(Broken, match="The pieces change"):
        trials.keeps_its_pieces(match)


@pytest.mark.parametrize("key", ["", "1/setup/0", "-7/roll/12", "é" * 200])
def test_the_quick_generator_gives_what_pythons_own_does(key):
    def draws(rng):
        sizes = [(size, many) for size in (0, 1, 6, 25, 39, 40, 64, 66, 67, 100, 300) for many in range(size + 1)]
        samples = [rng.sample(kind(range(size)), many) for size, many in sizes for kind in (list, tuple)]
        others = rng.sample(range(64), 15), rng.sample("ab", 7, counts=[4, 5]), rng.random(), rng.gauss(0, 1)
        return samples, others, rng.getstate()

    assert draws(Generator(key)) == draws(Random(key))
