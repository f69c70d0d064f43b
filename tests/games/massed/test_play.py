"""Whole games: nothing illegal ever comes about, every moment can be saved, and the bot has a purpose."""

import json
from itertools import combinations
from math import dist

import numpy as np
import pytest
import shapely

from sim.engine.history import History
from sim.engine.luck import luck
from sim.engine.players import play_out
from sim.files.save import Save, read_save, write_save
from sim.files.saves.encode import whole
from sim.files.scenario import load_scenario
from sim.games.massed.bot import Bot
from sim.games.massed.bot.chart import chart_of
from sim.games.massed.game import MASSED, set_up
from sim.games.massed.playtest import Games
from sim.games.massed.rules.events import Marched
from sim.games.massed.rules.fighting.sight import gaps
from sim.games.massed.rules.movement.formation import stragglers
from sim.games.massed.rules.movement.movement import reach_of
from sim.games.massed.rules.turn.turn import Orders
from sim.games.massed.rules.units import STOCK_RULES
from sim.playtest.batch import Batch
from sim.playtest.findings import Findings
from sim.playtest.plan import make_plan
from tests.games.massed.armies import ARMOURED, HEAVY, Random, battle, blue, red
from tests.playtest.games import FIXTURES

SMALL = FIXTURES / "massed-1.toml"


def check_march(before, beat):
    event, state = beat.event, beat.state
    unit, rules = state.units[event.actor], state.rules
    for path, radius in zip(event.paths, unit.radii(rules), strict=True):
        assert sum(map(dist, path, path[1:])) <= reach_of(rules, unit) + 1e-6
        assert state.table.holds(path[-1])
        way = shapely.LineString(path * 2 if len(path) == 1 else path)
        assert all(each.shape.distance(way) > radius - 0.02 for each in state.field.solids)
    assert all(dist(*pair) > 2 - 1e-5 for pair in combinations(unit.points, 2))
    assert all(gaps(rules, unit, each).min() > -1e-5 for each in state.on_table if each is not unit)
    astray = stragglers(rules, before.units[unit.name].points) if unit.falling_back else 0
    assert stragglers(rules, unit.points) <= astray
    assert unit.falling_back or unit.may_act or not unit.counters


def check_game(history):
    before = history.start
    for beat in (beat for entry in history.entries for beat in entry.beats):
        assert beat.event.rule in before.rules.rules
        if isinstance(beat.event, Marched):
            check_march(before, beat)
        for name, unit in beat.state.units.items():
            assert unit.models <= before.units[name].models
            assert unit.counters <= before.units[name].counters + (before.rules.suppression.switch == "on")
        before = beat.state
    assert history.state.result and history.state.turn <= history.state.rules.massed.turns


@pytest.mark.parametrize("seed", range(8))
def test_random_play_keeps_the_rules(seed):
    options = {
        "suppression": "off" if seed == 7 else "on",
        "suppression_step": ("counters", "firers")[seed % 2],
    }
    check_game(play_out(MASSED, set_up(load_scenario(SMALL, options)), seed, [Random(seed), Random(-seed)]))


@pytest.mark.parametrize(("name", "side"), [("kessel-orchards", 0), ("iron-junction", 1)])
def test_the_bot_beats_a_random_player_on_each_shipped_table(name, side):
    scenario = load_scenario(name)
    assert all(sum(each.side == army for each in scenario.units) >= 8 for army in (0, 1))
    history = play_out(MASSED, set_up(scenario), 1, [Bot(), Random(1)][:: -1 if side else 1])
    check_game(history)
    assert history.state.result.winner == side
    assert luck(history.events, 1 - side).rolls


def test_a_game_saved_and_opened_at_every_decision_is_the_same_game(tmp_path):
    start, path = set_up(load_scenario(SMALL, {"massed.turns": 2})), tmp_path / "game.hotlz"
    straight, history = play_out(MASSED, start, 3, [Random(3), Bot()]), History(MASSED, start, 3)
    for entry in straight.entries[1:]:
        write_save(path, Save(history))
        history = read_save(path).history
        assert whole(history.play(entry.command).state.units) == whole(entry.state.units)
    assert history.events == straight.events


def test_a_format_1_save_opens_whole_and_plays_on():
    path = FIXTURES / "massed-save-1.hotlz"
    history, entries = read_save(path).history, json.loads(path.read_bytes())["content"]["entries"]
    assert len(history.events) == sum(len(each["beats"]) for each in entries) > 50
    assert history.state.turn == 3 and any(each.counters for each in history.state.on_table)
    while not history.state.result:
        history.play(Bot().decide(history.state).command)


def shares(*things, **setup):
    return {each.target: each.dice for each in Bot().decide(battle(*things, **setup)).command.shares}


def test_the_bot_splits_its_fire_to_suppress_two_and_does_not_without_the_rule():
    things = red("A", 10, 50, 10), blue("X", 4, 40, 40, kind=HEAVY), blue("Y", 5, 60, 40, kind=HEAVY)
    split = shares(*things)
    assert split["X"] >= 4 and split["Y"] >= 5
    assert len(shares(*things, options={"suppression": "off"})) == 1


def test_the_bot_follows_a_house_rule_for_the_threshold():
    stricter = STOCK_RULES.swapped("suppression.threshold", lambda rules, counted, needed: counted > needed)
    things = red("A", 11, 50, 10), blue("X", 4, 40, 40, kind=HEAVY), blue("Y", 5, 60, 40, kind=HEAVY)
    assert shares(*things, rules=stricter) == {"X": 5, "Y": 6}


def test_the_bots_chart_is_near_to_the_true_cover_and_sight():
    field = set_up(load_scenario("kessel-orchards")).field
    chart = chart_of(field)
    points = np.random.default_rng(1).uniform(0, 1, (150, 2)) * (field.table.width, field.table.depth)
    assert (chart.at(points, chart.cover) == field.cover(points)).mean() > 0.95
    assert (chart.sees(points, points) == field.screens.clear(points, points)).mean() > 0.85


def test_the_bot_masses_on_a_unit_that_has_yet_to_fire():
    done, waiting = blue("X", 6, 35, 40, done=("first fire",)), blue("Y", 6, 65, 40, kind=HEAVY, counters=1)
    assert shares(red("A", 8, 50, 10), done, waiting) == {"Y": 8}
    assert shares(red("A", 10, 50, 10), blue("X", 6, 35, 40, kind=ARMOURED), blue("Y", 6, 65, 40)) == {
        "Y": 10
    }


def test_the_bot_does_not_read_secret_orders():
    history = History(MASSED, set_up(load_scenario(SMALL)), 1)
    given = []
    for order in "first fire", "advance", "charge":
        orders = Orders(tuple((each.name, order) for each in history.state.army(0)))
        given.append(Bot().decide(MASSED.apply(history.state, orders, None).state))
    assert len(set(given)) == 1


def test_a_playtest_counts_what_suppression_does():
    contest = Games(load_scenario(SMALL))
    for switch in "on", "off":
        games = contest.changed({"suppression": switch})
        totals = dict(zip(((it.name, it.side) for it in games.measures), games.row(2).totals, strict=True))
        state = games.play(2).history.state
        assert [totals["points", side] for side in (0, 1)] == [side.points for side in state.sides]
        assert bool(totals["counters", 0] + totals["counters", 1]) == (switch == "on")


def test_a_playtest_has_no_lines_for_barrages_if_none_is_called():
    batch = Batch(make_plan(Games(load_scenario(SMALL)), 1, 2))
    batch.results[0][2] = batch.plan.base.row(2)
    lines = Findings(batch).lines
    assert "Suppression" in lines
    assert "Barrages" not in lines
