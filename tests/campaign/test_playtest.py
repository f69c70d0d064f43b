"""Playtests of a campaign: its measures, its settings, its sways and its comparisons."""

import csv
import random

import pytest

import sim
from sim.campaign.running import Running
from sim.errors import BadInput
from sim.files.options import Options
from sim.files.save import write_save
from sim.playtest import pools
from sim.playtest.campaigns import load_campaigns, reached, won
from sim.playtest.matchup import Row
from sim.playtest.plan import make_plan, read
from sim.playtest.sway import sways
from sim.playtest.versus import arm_from
from tests.campaign.races import SEASON, battle, write
from tests.playtest.tiny import in_process

pytestmark = pytest.mark.usefixtures("races")
LOSES_A_SHOE = 'when = "lost"\nsays = "{side} loses a shoe."\nloses = "shoe"'


@pytest.fixture(autouse=True)
def _no_processes(monkeypatch):
    monkeypatch.setattr(pools, "local", in_process)


def matchup(folder, *battles, head=""):
    return load_campaigns(write(folder, *battles, head=head), Options())


def lengths(campaigns):
    return [each["race.length"].default for each in campaigns.by_battle.values()]


def made_up(campaigns, **winners):
    scored = {each for name, side in winners.items() for each in (reached(name), won(name, side))}
    totals = tuple(each in scored for each in campaigns.measures)
    return Row(0, list(winners.values())[-1], "", 0, totals, (), ())


def test_its_figures_are_those_of_the_campaigns_that_its_seeds_play(tmp_path):
    path = write(tmp_path, *SEASON)
    found = sim.run_playtest(path, 12, seed=1, jobs=1, csv=tmp_path / "a.csv", report=tmp_path / "a.html")
    plan = load_campaigns(path, Options()).plan
    played = [Running.start(plan, seed) for seed in range(1, 13)]
    winners = [each.leave_to_bots().winner for each in played]
    assert found["wins"] == {"Red": winners.count(0), "Blue": winners.count(1)}
    # The sides change seats in the Semi.
    semi = [each.standing.fought[1].winner for each in played]
    assert found["measures"]["won.Semi.Blue"]["value"] == semi.count(1) / 12
    after_win = [won for won, each in zip(semi, played, strict=True) if each.standing.fought[0].winner == 0]
    assert found["sways"][0]["after_win"]["value"] == after_win.count(0) / len(after_win)
    assert found["sways"][0]["verdict"] == "Too few games to tell"
    assert "whatever made the earlier win" in (tmp_path / "a.html").read_text("utf-8")
    rows = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [row["won.Semi.Blue"] for row in rows] == [str(int(each == 1)) for each in semi]


def test_a_setting_for_one_battle_goes_over_one_for_all(tmp_path):
    base = matchup(tmp_path, battle("Heat", "options.race.length = 5"), battle("Final"))
    assert lengths(base) == [5, 8]
    assert lengths(base.changed(read(base, {"final:race.length": 4, "race.length": 6}))) == [6, 4]
    assert lengths(base.changed({"Final:race.length": 4}).changed({"race.length": 6})) == [6, 6]
    # The first battle's value is not the baseline's everywhere, so it needs an arm of its own.
    assert len(make_plan(base, 1, 1, sweep=("race.length", "5,8")).arms) == 3


def test_a_setting_is_played(tmp_path):
    base = matchup(tmp_path, battle("Heat"), battle("Final"))
    short = base.changed({"race.length": 2})
    mixed = short.changed({"Final:race.length": 20})
    assert short.row(1).turns < mixed.row(1).turns
    assert short.route(short.row(1))["Heat"] == mixed.route(mixed.row(1))["Heat"]


def test_another_campaign_or_house_rules_can_be_compared(tmp_path):
    base = matchup(tmp_path, battle("Heat"), battle("Final"))
    (tmp_path / "other").mkdir()
    other = write(tmp_path / "other", battle("Heat", "", LOSES_A_SHOE), battle("Final"), battle("Extra"))
    house = tmp_path / "long.toml"
    house.write_text("options.race.length = 12\n")
    plan = make_plan(base, 1, 1, arm_from(base, [other, house]))
    assert [each.text for each in plan.arms[1].changes] == [
        "Battle Extra is added",
        "In Heat and Final: race.length is 12, not 8",
        "In Heat: Its consequences are changed",
        "In Final: Where it leads is changed",
    ]
    with pytest.raises(BadInput, match="is no campaign"):
        arm_from(base, [tmp_path / "track.toml"])


def test_the_command_takes_a_save_and_reports_a_failure_with_its_seed(tmp_path, facts, monkeypatch):
    write_save(tmp_path / "so-far.hotlz", matchup(tmp_path, *SEASON).play(9))
    go_on = Running.go_on
    monkeypatch.setattr(Running, "go_on", lambda self: 1 / 0 if self.campaign.seed == 2 else go_on(self))
    found = facts("playtest so-far.hotlz --games 3 --seed 1 --jobs 1 --versus Semi:race.length=3")
    assert found["games"] == 2
    assert found["failed"] == [{"seed": 2, "reason": "ZeroDivisionError: division by zero"}]
    assert found["versus"][0]["differences"] == ["Semi:race.length is 3, not 8"]


def test_a_sway_follows_the_road_that_each_campaign_took(tmp_path):
    fork = 'next = { Red = "High", Blue = "Low", draw = "Low" }'
    campaigns = matchup(tmp_path, battle("Heat", fork), battle("High", 'next = "end"'), battle("Low"))
    rows = [made_up(campaigns, Heat=0, High=int(each >= 56)) for each in range(70)]
    rows += [made_up(campaigns, Heat=1, Low=int(each >= 48)) for each in range(80)]
    sway = sways(campaigns, rows)[0]
    assert (sway.on, sway.later) == ("next", ("High", "Low"))
    # Newcombe's own example: 56 of 70 against 48 of 80.
    assert (sway.size, sway.low, sway.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


@pytest.mark.parametrize(("link", "least", "most"), [(0, 0, 4), (0.4, 36, 40)])
def test_a_sway_is_seldom_seen_unless_it_is_there(tmp_path, link, least, most):
    campaigns = matchup(tmp_path, battle("Heat"), battle("Final"))
    rows = {(heat, final): made_up(campaigns, Heat=heat, Final=final) for heat in (0, 1) for final in (0, 1)}
    chances = [1 + link if heat == final else 1 - link for heat, final in rows]
    runs = (random.Random(seed).choices(list(rows.values()), chances, k=100) for seed in range(40))
    assert least <= sum(sways(campaigns, run)[0].real for run in runs) <= most
