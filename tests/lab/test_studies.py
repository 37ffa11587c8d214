import csv
import io
import json
import subprocess
import sys

import joblib
import pytest

import sackson
from sackson import lab
from sackson.engine import Measure
from sackson.engine.story import Story
from sackson.lab.outcomes import lead_changes
from support import ROOT, optional
from support.bluff import BLUFF
from support.playing import our_games

GAME = sackson.game("constellation")


@pytest.mark.parametrize("game", [*our_games(), BLUFF], ids=repr)
def test_the_figures_are_those_of_its_matches_played_again_with_every_check(game):
    study = sackson.simulate(game, matches=8, seed=3)
    matches = [study.match(number) for number in range(8)]
    assert (study.matches, study.moves) == (8, sum(len(match.moves) for match in matches))
    assert study.win_rate == [sum(seat in match.winners for match in matches) / 8 for seat in range(game.players)]
    finished = [match for match in matches if match.ending == "finished"]
    scores = [sorted(match.scores[side[0]] for side in game.sides) for match in finished]
    assert study["margin"].value == pytest.approx(sum(s[-1] - s[-2] for s in scores) / len(finished))
    positions = [f.state for m in finished for f in Story(m).frames if not (f.state.ending or f.state.chance)]
    assert study["choices"].value == pytest.approx(sum(len(s.legal_moves()) for s in positions) / len(positions))


def test_the_quick_path_for_random_bots_plays_as_the_random_bot_does():
    def by_hand(game, view, moves, rng):
        return moves[int(rng.random() * len(moves))]

    assert sackson.simulate(GAME, 20).figures == sackson.simulate(GAME, 20, by_hand).figures


def test_a_lead_changes_only_when_another_side_takes_it_alone():
    assert lead_changes([[0, 0], [1, 0], [1, 1], [2, 1], [2, 2], [2, 3], [5, 3]], {0: 1, 1: 1}) == 2
    assert lead_changes([[1, 0, 1, 0], [1, 2, 1, 2]], dict.fromkeys(range(4), 2)) == 1


def test_blocked_and_unfinished_matches_are_counted_apart():
    study = sackson.simulate(sackson.game("concensus").with_rules(move_limit=30), 200)
    assert 0.5 < study["move_limit"].value < 0.9
    assert study["turns"].value < 29
    assert study.example("move_limit").ending == "move_limit"
    assert study.example("blocked") is None
    never = sackson.simulate(sackson.game("concensus").with_rules(move_limit=2), 5)
    assert never["length"].shown() == "not measured"
    assert "no match was finished" in repr(never)
    assert "no match was finished" not in repr(study)
    assert json.loads(never.to_json())["figures"][0]["value"] is None


def test_partners_who_win_together_are_no_shared_win():
    study = sackson.simulate("constellation_partners", 100)
    assert study["shared_wins"].value < 0.2
    assert study.example("shared_wins").winners == [0, 1, 2, 3]


def test_each_figure_leads_to_a_match_that_shows_it():
    study = sackson.simulate(GAME, 200)
    assert 1 in study.example("win_rate_1").winners
    assert abs(len(study.example("length").moves) - study["length"].value) <= 0.5
    comeback = study.example("comebacks")
    rests = [frame.state.scores for frame in Story(comeback).frames if frame.move and frame.state.at_rest()]
    assert rests[(len(rests) - 1) // 2][comeback.winners[0]] < max(rests[(len(rests) - 1) // 2])


def own_study(jobs):
    def last(game, view, moves, rng):
        return rng.choice(moves[-2:])

    measure = Measure("first", "First card", lambda match: int(match.moves[0]))
    game = BLUFF.with_rules(ties=lambda cards: cards[-1])
    return [
        sackson.simulate(game, 50, last, 4, jobs, measures=[measure]).to_dict(),
        lab.compare(GAME, GAME.with_rules(markers=9), 50, "greedy", jobs=jobs).to_dict(),
    ]


def test_the_figures_are_the_same_for_any_number_of_jobs(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    assert own_study(2) == own_study(1)


def test_a_dask_cluster_takes_the_work_with_no_other_change(monkeypatch):
    dask = optional("dask.distributed")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    with (
        dask.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        dask.Client(cluster),
        dask.get_task_stream() as tasks,
        joblib.parallel_config(backend="dask"),
    ):
        spread = own_study(-1)
    assert len(tasks.data) > 2
    assert spread == own_study(1)


def test_a_one_job_study_needs_only_the_standard_library():
    script = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import sackson\n"
    script += "print(sackson.simulate('constellation', 9), sackson.witness('constellation', 'last_whites'))"
    printed = subprocess.run([sys.executable, "-I", "-S", "-c", script], capture_output=True, check=True).stdout
    assert printed.decode() == f"{sackson.simulate(GAME, 9)} {sackson.witness(GAME, 'last_whites')}\n"


def test_progress_is_reported_and_can_stop_the_work():
    done = []
    sackson.simulate(GAME, 100, progress=done.append)
    assert len(done) > 2
    assert done == sorted(done)
    assert done[-1] == 1

    def stop(part):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sackson.simulate(GAME, 10**6, progress=stop)


def test_results_come_as_a_frame_csv_and_json_that_name_their_method(tmp_path):
    measure = Measure("odd", "=cmd()|<script>", lambda match: len(match.moves) % 2, share=True)
    study = sackson.simulate(GAME, 20, "greedy", 5, measures=[measure])
    rows = list(csv.DictReader(io.StringIO(study.to_csv(tmp_path / "study.csv"))))
    assert {(row["bots"], row["matches"], row["seed"]) for row in rows} == {("greedy", "20", "5")}
    assert rows[-1]["label"] == "'=cmd()|<script>"
    assert (tmp_path / "study.csv").read_bytes().decode() == study.to_csv()
    assert study.to_frame().set_index("name").loc["margin", "value"] == study["margin"].value
    assert json.loads(study.to_json())["win_rate"] == study.win_rate
    assert "<script>" not in study._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"matches": 0}, "from 1 to 1000000"),
        ({"matches": 10**9}, "from 1 to 1000000"),
        ({"bots": "clever"}, "Choose from: random, greedy, mcts"),
        ({"bots": ["random"] * 3}, "each of the 2 seats"),
        ({"jobs": 0}, "jobs must be"),
        ({"seed": "x"}, "The seed must be"),
        ({"measures": [Measure("m", "M", lambda match: "x")]}, "The measure m gave 'x'"),
        ({"measures": [Measure("margin", "M", lambda match: 1)], "matches": 1}, "already has a figure"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        sackson.simulate(GAME, **arguments)


def test_wins_that_add_up_to_over_all_the_matches_are_explained():
    shared, single = (sackson.simulate(name, 60, progress=False) for name in ("constellation", "weirdos"))
    assert sum(shared.win_rate) > 1 and "A shared win counts for each" in repr(shared)
    assert sum(single.win_rate) <= 1.000001 and "A shared win" not in repr(single)
