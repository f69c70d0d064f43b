import csv
import re
from html import unescape
from pathlib import Path

import pytest

import sim
from sim.files.scenario import parse_scenario
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.stunts import stunts_of
from sim.playtest import verdicts
from sim.playtest.batch import Batch
from sim.playtest.data import facts, write_games
from sim.playtest.findings import WINS, Findings
from sim.playtest.matchup import Failure
from sim.playtest.plan import make_plan, matchup_of, sweep_values
from sim.playtest.summary import write_summary
from tests.playtest.tiny import TINY, findings_of, tiny
from tests.playtest.toy import Toy


@pytest.fixture(scope="module")
def pilots():
    return findings_of(tiny(**{"Mule.ld": 5}), 30, versus={"mule.LD": "10"}, first_turn=True)


def page_of(findings, folder):
    write_summary(findings, folder / "report.html", "tiny.toml")
    return (folder / "report.html").read_text("utf-8")


def test_a_good_pilot_clearly_lands_better(pilots):
    measures = facts(pilots)["versus"][0]["measures"]
    hits, miss = measures["landings_on_target.=1+1"], measures["landing_miss.=1+1"]
    assert hits["real"] and hits["change"] > 0.4 and miss["real"] and miss["change"] < -8
    assert re.search(
        "could have seen.*Beyond luck.*Landings on target", verdicts.verdict(pilots, pilots.variants[0])[1]
    )


def test_a_measure_that_is_judged_alone_shows_a_smaller_difference(pilots):
    batch = Batch(make_plan(pilots.plan.base, 30, 1, {"Mule.ld": 10}, measure="Landings on target.=1+1"))
    batch.results = [arm.results for arm in pilots.arms[:2]]
    alone = Findings(batch)
    (measure,) = alone.plan.asked
    by_itself, among_all = (each.variants[0].differences[measure] for each in (alone, pilots))
    assert by_itself.luck < among_all.luck and by_itself.needed < among_all.needed
    assert facts(alone)["versus"][0]["verdict"].startswith("It makes a difference to landings on target")


def test_a_short_run_asks_for_more_games():
    short = findings_of(Toy(), 12, versus={"edge": 0.6})
    assert re.match("Too few games.*About 390 games are needed", facts(short)["verdict"])
    assert re.search("About .* games in each arm are needed", facts(short)["versus"][0]["verdict"])
    assert verdicts.balance(findings_of(Toy(), 600))[0] == "The sides are even"


def test_unrelated_rolls_match_across_arms():
    rolls = []
    for ld in 5, 10:
        games = {seed: tiny(**{"Mule.ld": ld}).play(seed).history for seed in range(4)}
        beats = (
            (seed, beat) for seed, game in games.items() for entry in game.entries for beat in entry.beats
        )
        rolls.append({(seed, ask): rolled for seed, beat in beats for ask, rolled in beat.rolls})
    shared = rolls[0].keys() & rolls[1].keys()
    assert rolls[0].keys() != rolls[1].keys() and len({ask.rule for _, ask in shared}) > 3
    assert all(rolls[0][key] == rolls[1][key] for key in shared)


def test_a_change_that_never_comes_into_play_is_called_so():
    found = findings_of(tiny(), 3, versus={"sweep.radius": 3})
    assert verdicts.verdict(found, found.variants[0])[0] == "Every game went the same way"


def test_the_first_turn_is_measured_for_any_game():
    found = findings_of(Toy({"edge": 0.7}), 400, first_turn=True)
    assert found.first_turn.real and found.first_turn.change == pytest.approx(0.4, abs=0.1)
    assert verdicts.first_turn(found).startswith("Going first is worth")
    assert not findings_of(Toy(), 400, first_turn=True).first_turn.real
    assert verdicts.balance(found)[0] == "Heads have the edge" and found.base.never_fired == ["edge"]


def test_a_side_keeps_its_figures_when_it_goes_second(pilots):
    swapped = pilots.arms[-1]
    landings = [found.value for each, found in swapped.estimates.items() if each.name == "landings"]
    assert landings[0] > landings[1] == 0
    assert {side for name, side, *_ in swapped.cells if name == "Ships landed"} == {0}
    row = next(row for row in swapped.rows if row.winner is not None)
    state = swapped.matchup.play(row.seed).history.state
    assert (
        state.sides[0].name == "<b>Blues"
        and state.sides[state.result.winner].name == pilots.sides[row.winner]
    )


def test_a_row_agrees_with_the_game_that_a_script_plays():
    matchup, hits = tiny(), 0
    for seed in range(8):
        game, row = sim.Game(parse_scenario(TINY), seed), matchup.row(seed)
        while game.waiting_for:
            game.bot()
        said = [(event.rule, event.verdict) for event in game.events]
        totals = {
            (each.name, each.side): total for each, total in zip(matchup.measures, row.totals, strict=True)
        }
        assert (row.winner, row.turns) == (game.result.winner, game.turn)
        assert totals["timeouts", None] == all("Bottle out" not in each for each in said) * (
            "no one" not in row.reason
        )
        assert totals["landings_on_target", 0] == said.count(("landing.check", "On target"))
        assert totals["strikes_on_target", 0] == said.count(("orbital.targeting", "On target"))
        assert totals["enemies_hit", 0] + totals["friends_hit", 0] == said.count(("orbital.blast", "Hit"))
        assert row.fired[matchup.counted.index("shooting.hit")] == sum(
            rule == "shooting.hit" for rule, _ in said
        )
        hits += totals["enemies_hit", 0]
    assert hits


def test_every_counted_rule_can_fire():
    home = Path(sim.__file__).parent
    sources = [*(home / "games" / "skirmish").rglob("*.py"), *(home / "orbit").rglob("*.py")]
    text = "".join(path.read_text("utf-8") for path in sources)
    text += "".join(f'"{stunt}"' for stunt in stunts_of(tiny().rules))  # these are data
    assert [name for name in tiny().counted if f'"{name}"' not in text] == []


def test_paths_and_rules_reach_the_game():
    changes = {"pilot.ld": 3, "Mule.hull": 7, "Orla.bs": 6, "=1+1.hq.targeting": 2, "lance.radius": 4.5}
    state = tiny(**changes, **{"lasgun.strength": 9}).play(1).history.start
    found = state.craft["Mule"].ld, state.craft["Mule"].hull, state.fighters["Orla"].bs, state.hq(0).targeting
    assert (*found, state.battery(0, "lance").weapon.radius) == tuple(changes.values())
    assert [state.fighters[name].guns[0].strength for name in ("Vex", "Orla")] == [9, 9]


def test_a_house_rule_outlasts_a_change_of_numbers():
    house = sim.swap_rule(parse_scenario(TINY), "landing.check", lambda usual, cup, flight: 1 / 0)
    with pytest.raises(sim.BadInput, match=r"landing\.check raised ZeroDivisionError"):
        matchup_of(house).changed({"pilot.ld": 3}).play(1)


@pytest.mark.parametrize(
    ("policy", "flown"),
    [
        ({"stunts": "always"}, set(stunts_of(STOCK_RULES))),
        ({"stunts": "never"}, set()),
        ({"stunts": "never", "hot-and-heavy": "always"}, {"hot-and-heavy"}),
    ],
)
def test_stunt_policies(policy, flown):
    game = tiny(**{f"=1+1.{name}": how for name, how in policy.items()}).play(1).history
    assert [set(each.command.stunts) for each in game.entries if isinstance(each.command, Land)] == [flown]


def test_a_sweeps_values_and_arms():
    matchup = tiny()
    assert sweep_values(matchup.settings["ship.radius"], "1..2:0.5") == [1, 1.5, 2]
    assert sweep_values(matchup.settings["travel.time"], "close orbit,18") == [12, 18]
    assert make_plan(matchup, 1, 1, sweep=("Mule.ld", "7..9")).points == ((7, 1), (8, 0), (9, 2))
    plan = make_plan(matchup, 1, 1, {"storm": "on"}, ("Mule.ld", "8,9"))
    assert [arm.label for arm in plan.arms[1:]] == ["storm = on, Mule.ld = 8", "storm = on, Mule.ld = 9"]


def test_the_report_is_one_file_in_which_names_stay_text(pilots, tmp_path):
    page = page_of(pilots, tmp_path)
    assert "<b>Blues" not in page and "<b>Yard" not in page and "&lt;b&gt;Blues" in page
    assert not re.search(r'<script|<link|url\(|@import|(src|href)="(?!#|data:)', page)
    for words in (*verdicts.verdict(pilots, pilots.variants[0]), verdicts.first_turn(pilots), "Never fired"):
        assert words in unescape(page)
    assert "hotlz playtest tiny.toml --rule Mule.ld=10 --replay SEED" in page
    marks = sum(len(arm.cells) for arm in pilots.arms[:2])
    assert page.count('href="#mark') == marks > 20


def test_a_sweep_is_plotted(tmp_path):
    found = findings_of(tiny(), 2, sweep=("Mule.ld", "7..9"))
    lines = re.findall(r'<polyline fill="none" points="(.*?)"', page_of(found, tmp_path))
    heights = [float(point.split(",")[1]) for point in lines[0].split()]
    top = found.top(list(WINS))
    assert heights == pytest.approx([160 - 150 * each.value / top for each in found.curve(WINS[0])], abs=0.1)


def test_failed_and_unplayed_games_are_left_out_of_their_pairs(tmp_path):
    batch = Batch(make_plan(matchup := tiny(), 4, 1, {"storm": "on"}))
    assert "No game was finished" in page_of(Findings(batch), tmp_path)
    rows = {seed: matchup.row(seed)._replace(winner=seed % 2) for seed in (1, 2, 3)}
    batch.results = [rows, {1: Failure(1, "=<u>Oops"), 2: rows[2]}]
    found = Findings(batch)
    assert found.stopped and found.variants[0].differences[WINS[0]][:2] == (1, 1)
    assert "Seed 1: =&lt;u&gt;Oops" in page_of(found, tmp_path)
    write_games(found, tmp_path / "games.csv")
    _, *sheet = csv.reader((tmp_path / "games.csv").read_text("utf-8-sig").splitlines())
    assert [row[1:4] for row in sheet[:2]] == [["1", "win", "<b>Blues"], ["2", "win", "'=1+1"]]
    assert len(sheet) == 5 and sheet[3][:5] == ["storm = on", "1", "failed", "", "'=<u>Oops"]
