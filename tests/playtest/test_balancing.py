from contextlib import contextmanager

import numpy as np
import pytest

from sim.engine.rulebook import Setting, shown
from sim.errors import BadInput
from sim.playtest import pools
from sim.playtest.balance_answer import Answer, Point
from sim.playtest.balance_report import facts
from sim.playtest.balancing import Search, ask, next_round, values_between
from sim.playtest.plan import sweep_values
from tests.playtest.curves import evenly, question, searched, trial
from tests.playtest.tiny import in_process
from tests.playtest.toy import Toy


@pytest.mark.parametrize(("usual", "told"), [(49, True), (90, False)])
def test_it_says_if_the_present_value_may_be_even_already(usual, told):
    found = facts(searched(question(games=100, usual=usual), lambda x: x / 100, 1))
    assert (f"The present value, {usual}, is within" in found["verdict"]) == told


def test_five_wins_running_are_not_yet_beyond_luck():
    assert [Point(1, (wins, 0), 0, 0).uneven for wins in (5, 6)] == [False, True]


def test_large_numbers_are_read_and_written_as_people_write_them():
    people = Setting("people", "", "", 1, low=1, high=10**8)
    assert values_between(people, "8,000..1,200,000")[0] == 8000
    assert sweep_values(people, "8000..12000:2000") == [8000, 10000, 12000]
    with pytest.raises(BadInput, match="A sweep takes from 2"):
        sweep_values(people, "1..100000000")
    assert shown(people.read("1,234,567")) == "1234567"
    with pytest.raises(BadInput, match="from 1 to 100000000, not '1,5'"):
        people.read("1,5")


def test_the_interval_holds_the_crossing_and_is_narrower_than_a_sweeps():
    asked = question("0..30", 200)
    curves = ["steady", "steep, falling", "levelling off", "a step"] * 5
    ours, swept = (
        np.mean([trial(curve, seed, asked, rounds) for seed, curve in enumerate(curves)], axis=0)
        for rounds in (next_round, evenly)
    )
    assert ours[0] >= 0.9
    assert ours[2] < 0.85 * swept[2]


@pytest.mark.parametrize(
    ("chance", "draws", "games", "wanted", "says"),
    [
        (lambda x: 0.5 + (4 - x) / 8, 0, 600, ("found", 4), "favour Blues"),
        (lambda x: 0.5 + (x - 4) / 8, 0.4, 900, ("found", 4), "were draws"),
        (lambda x: 0.15 if x < 4 else 0.7, 0, 400, ("step", None), "Take 4"),
        (lambda x: 0.3 - x / 30, 0, 400, ("none", None), "Try lower values"),
        (lambda x: 0.7, 0, 400, ("flat", None), "no clear difference"),
        (lambda x: 0.5, 0, 400, ("flat", 6), "as well as any"),
        (lambda x: 0.9 - abs(x - 4) / 5, 0, 600, ("found", 6), "turn back"),
        (lambda x: 0.5, 1, 40, ("undecided", None), "Every game was a draw"),
    ],
)
def test_each_kind_of_curve(chance, draws, games, wanted, says):
    found = facts(searched(question("1..7", games, usual=6), chance, 1, draws))
    assert (found["outcome"], found["value"]) == wanted
    assert says in found["verdict"]
    assert found["games"] == sum(each["games"] for each in found["points"]) <= games


def test_a_few_games_are_called_too_few():
    found = facts(searched(question("1..7", 8), lambda x: x / 8, 1))
    assert found["outcome"] == "unsure" and "Try 400 games" in found["verdict"]
    assert found["high"] - found["low"] >= 4


def test_a_range_is_cut_into_round_numbers():
    assert values_between(Setting("x", "", "", 1, low=-9, high=9, never=(0,)), "−2 .. 2") == (-2, -1, 1, 2)
    assert values_between(Setting("x", "", "", 1.0, high=9), "0.25..6")[:3] == (0.25, 0.3, 0.4)
    assert values_between(Setting("x", "", "", 1, high=10**6), "1..20000")[:3] == (1, 200, 400)


@pytest.mark.parametrize("span", ["0.5", "0.8..0.2", "0.5..0.5", "0..2", "a..b", "..1", "0...1", "0..nan"])
def test_a_bad_range_is_refused(span):
    with pytest.raises(BadInput):
        ask(Toy(), "edge", span, 100, 1)


@pytest.fixture
def opened(monkeypatch):
    pools_opened = []

    @contextmanager
    def counted(packed, size):
        pools_opened.append(size)
        with in_process(packed, size) as pool:
            yield pool

    monkeypatch.setattr(pools, "local", counted)
    return pools_opened


def test_the_workers_are_started_once_and_their_number_changes_nothing(opened):
    found = []
    for jobs in 1, 3:
        search = Search(ask(Toy(), "edge", "0.2..0.9", 100, 5))
        search.run(jobs)
        found.append(facts(Answer(search.question, search.results)))
    assert opened == [1, 3]
    assert found[0] == found[1]
    assert found[0]["low"] < 0.5 < found[0]["high"] and found[0]["games"] == 100


class Brittle(Toy):
    def row(self, seed):
        if self.changes["edge"] == 0.5:
            raise ValueError("No such game")
        return super().row(seed)


def test_a_value_that_fails_is_reported_and_not_played_again(opened):
    search = Search(ask(Brittle(), "edge", "0..1", 84, 5))
    search.run(1)
    found = facts(Answer(search.question, search.results))
    assert [each["value"] for each in found["failed"]] == [0.5] * 3
    assert found["games"] == 81 and "No such game" in found["verdict"]
