"""The scatter lab's figures, against the exact odds and against the engine's own landings."""

import csv
import json
from dataclasses import replace
from math import dist, tau

import numpy as np
import pygame
import pytest
import shapely
from click.testing import CliRunner

from sim.cli import main
from sim.dice.sources import Seeded
from sim.errors import Refused
from sim.games.skirmish.lab.best import survey, tapes
from sim.games.skirmish.lab.drops import drop, expected, tally
from sim.games.skirmish.lab.figures import Figure
from sim.games.skirmish.lab.fire import GOLDEN_ANGLE, pot_shot_odds
from sim.games.skirmish.lab.goals import Judge
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.lab.study import study
from sim.games.skirmish.lab.stunts import by_leadership, rank_stunts
from sim.games.skirmish.odds.trial import trial_landing
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.turn.seeing import lookouts, watchers
from sim.table.exposure import unseen
from sim.table.grid import grid_of
from tests.games.skirmish.games import KIT, blue, game, pod, red, ship
from tests.tables import block

YARD = (
    block("Hut", 10, 10, 20, 18, 6),
    block("Wall", 12, 28, 36, 28.5, 4, walkable=False),
    block("Canopy", 30, 4, 44, 16, 4.25, base=4),
    blue("Near", 26, 33),
    blue("Far", 28, 34),
    red("Friend", 24, 24),
)
LZ = 23, 20, 0
BARRAGE = KIT.support_weapons["barrage"]


def planned(load=None, things=YARD, options=(), **more):
    load = load or ship(stage="aloft", ld=7)
    state = game(*things, *[load] * (load is not BARRAGE), options=options)
    return Plan(state, load, **{"objective": (16, 22)} | more)


def touchdowns(plan, aim, many):
    """Where evenly spread scatters come to rest, by plain geometry and with no grid."""
    spread, nth, table = np.array(plan.spread.distances[1:]), np.arange(many), plan.state.table
    away = 1 + np.searchsorted(spread.cumsum(), (nth + 0.5) / many * spread.sum())
    x, y = (aim[axis] + away * np.sin(np.radians(nth * GOLDEN_ANGLE) + axis * tau / 4) for axis in (0, 1))
    ends = shapely.points(x, y)[(x >= 0) & (x <= table.width) & (y >= 0) & (y <= table.depth)]
    room = room_for(plan.state, plan.load)
    if plan.crashes_if_obstructed:
        ends = ends[shapely.intersects(room.region.geometry, ends)]
    heights, areas = map(np.array, zip(*room.levels.items(), strict=True))
    level = shapely.distance(areas[:, None], ends).round(5).argmin(axis=0)
    rests = shapely.get_coordinates(shapely.shortest_line(areas[level], ends))[::2]
    return np.column_stack([rests, heights[level]])


def exact(plan, point, many):
    judge, odds, state = Judge(plan), plan.odds(point), plan.state
    if not plan.approximate:
        return judge.score(odds)
    rests = touchdowns(plan, point, many)
    if plan.goal == "near":
        good = np.hypot(*(rests[:, :2] - plan.objective).T) <= plan.reach
    else:
        good = unseen(room_for(state, plan.load), tuple(map(state.body, lookouts(state, 0))), rests)
    return odds.on_target * judge.meets(plan.load, odds.aim) + (1 - odds.on_target) * good.sum() / many


def worst_error(plan, nodes, many=3000):
    """Of the map, at its best place and at that many legal nodes."""
    found, step = survey(plan), grid_of(plan.state.table).step
    legal = np.random.default_rng(1).permutation(np.argwhere(~np.isnan(found.scores)))[:nodes] * step
    return max(
        abs(found.scores[round(x / step), round(y / step)] - exact(plan, (x, y), many))
        for x, y in [found.best[0].at[:2], *legal.tolist()]
    )


def within_luck(times, trials, chance):
    return abs(times - trials * chance) <= 4 * (trials * chance * (1 - chance)) ** 0.5 + 0.5


@pytest.mark.parametrize(
    ("nodes", "more"),
    [
        (30, {}),
        (30, {"stunts": ("nifty-flying",)}),
        (30, {"load": pod(stage="aloft")}),
        (30, {"load": BARRAGE}),
        (3, {"goal": "near"}),
        (3, {"goal": "near", "options": {"obstructed_landing": "crash"}}),
        (3, {"goal": "unseen"}),
    ],
)
def test_the_map_is_within_a_point_of_exact(nodes, more):
    assert worst_error(planned(**more), nodes) <= 0.01


@pytest.mark.parametrize("stunts", [(), ("nifty-flying",)])
def test_the_map_colours_just_the_legal_lzs(stunts):
    plan = planned(things=(*YARD, block("Post", 36, 6, 37, 7, 4)), stunts=stunts)
    scores = Judge(plan).map()
    for x, y in np.random.default_rng(2).integers(0, 193, (80, 2)).tolist():
        try:
            plan.odds((x / 4, y / 4))
        except Refused:
            assert np.isnan(scores[x, y])
        else:
            assert 0 < scores[x, y] <= 1


def test_the_unseen_map_follows_the_rule_of_sight():
    plan = planned()
    state, spots = plan.state, touchdowns(plan, LZ, 60)
    hidden = [not any(watchers(state, 0, plan.load.body(tuple(at)))) for at in spots.tolist()]
    viewers = tuple(map(state.body, state.enemies(0)))
    assert unseen(room_for(state, plan.load), viewers, spots).tolist() == hidden
    judge = Judge(replace(plan, goal="unseen"))
    assert [judge.meets(plan.load, tuple(at)) for at in spots.tolist()] == hidden
    assert 5 < sum(hidden) < len(hidden) - 5


def test_the_best_places_are_exact_ranked_and_apart():
    plan = planned()
    found = survey(plan)
    scores = [place.score for place in found.best]
    assert len(scores) == 5 and scores == sorted(scores, reverse=True)
    assert scores[0] >= np.nanmax(found.scores) - 0.005
    for place in found.best:
        odds = plan.odds(place.at)
        assert place.score == odds.on_target + odds.clear
        assert all(dist(place.at[:2], other.at[:2]) >= 6 for other in found.best if other is not place)


def test_of_equal_places_the_middle_is_best():
    assert survey(planned(ship(stage="aloft", ld=12), things=())).best[0].at == (24, 24, 0)


def test_the_best_strike_spares_friends():
    pairs = blue("A", 12, 24), blue("B", 13.5, 24), blue("C", 34.5, 24), blue("D", 36, 24)
    for friend, pair in ((12.7, 25), (35.25, 24)), ((35.2, 25), (12.75, 24)):
        best = survey(planned(BARRAGE, (*pairs, red("Friend", *friend)))).best[0]
        assert dist(best.at[:2], pair) < 2


def test_with_nowhere_worth_aiming_it_says_why():
    lonely = survey(planned(BARRAGE, [red("Friend", 24, 24)]))
    assert not lonely.best and "more enemies than friends" in lonely.why_none
    paved = survey(planned(things=[block("Spikes", -1, -1, 49, 49, 3, walkable=False)]))
    assert not paved.best and "No point on the table is clear" in paved.why_none


def test_tapes_run_from_the_two_nearest_edges():
    assert list(map(str, tapes(game().table, (40, 10.25)))) == ["8″ from east", "10.25″ from south"]


@pytest.mark.parametrize("more", [{"stunts": ("hot-and-heavy",)}, {"load": pod(stage="aloft")}])
def test_real_landings_agree_with_the_figures(more):
    plan = planned(goal="near", **more)
    odds, drops = plan.odds(LZ), [drop(plan, LZ, str(seed)) for seed in range(300)]
    figures, counted = study(plan, odds), tally(plan, odds, drops)
    assert all(within_luck(counted[name], 300, chance) for name, chance in expected(plan, odds).items())
    landed = [each.at for each in drops if each.outcome != "overshoot"]
    assert within_luck(sum(dist(at, plan.objective) <= plan.reach for at in landed), 300, figures.score)
    assert figures.score > 0.2 and counted["obstructed"] > 10
    assert sum(figures.levels.values()) == pytest.approx(1 - odds.overshoot, abs=0.005)
    assert figures.density.sum() / 16 == pytest.approx(odds.clear + odds.obstructed, abs=0.02)


def test_the_levels_are_where_ships_end_up():
    plan = planned()
    levels, heights = study(plan, odds := plan.odds(LZ)).levels, touchdowns(plan, LZ, 3000)[:, 2]
    for roof in 4.25, 6:
        assert levels[roof] == pytest.approx((heights == roof).sum() / 3000 * (1 - odds.on_target), abs=0.005)


def test_real_strikes_agree_with_the_figures():
    plan, aim = planned(BARRAGE), (6, 8, 0)
    odds = plan.odds(aim)
    counted = tally(plan, odds, [drop(plan, aim, str(seed)) for seed in range(300)])
    assert all(within_luck(counted[name], 300, chance) for name, chance in expected(plan, odds).items())
    assert sum(counted.values()) == 300 and counted["off_table"]


@pytest.mark.parametrize("at", ["lz", "touchdown"])
def test_real_pot_shots_do_the_expected_damage(at):
    gunners = [
        blue(name, x, 32, role="heavy", weapons=["heavy stubber"]) for name, x in (("A", 22), ("B", 26))
    ]
    sloppy = {"pot_shots_at": at, "landing.mishap-above": 0, "landing.crash-on": 7, "ship.armour": 5}
    plan = planned(ship(stage="aloft", armour=5), gunners, sloppy)
    fire = pot_shot_odds(plan, plan.load, LZ)
    outcomes = (trial_landing(plan.state, plan.load, LZ, (), Seeded(str(seed))) for seed in range(200))
    lost = np.array([min(plan.load.hull, each.state.craft["Ship"].damage) for each in outcomes])
    assert set(fire.fires) == {"A", "B"} and fire.hull_lost > 0.5
    assert lost.mean() == pytest.approx(fire.hull_lost, abs=3 * lost.std() / 200**0.5)
    assert within_luck((lost == plan.load.hull).sum(), 200, fire.shot_down)


def test_all_sixteen_combinations_are_ranked_by_the_goal():
    plan = planned()
    rows = rank_stunts(plan, plan.load, LZ)
    assert len({row.stunts for row in rows}) == 16
    assert [round(row.score, 9) for row in rows] == sorted(
        (round(row.score, 9) for row in rows), reverse=True
    )
    for row in rows:
        odds = replace(plan, stunts=row.stunts).odds(LZ)
        assert (row.odds, row.score) == (odds, odds.on_target + odds.clear)


def test_under_a_roof_only_nifty_flying_is_ranked():
    plan = planned()
    rows = rank_stunts(plan, plan.load, (37, 10, 0))
    assert [(bool(row.odds), "nifty-flying" in row.stunts) for row in rows[7:9]] == [
        (True, True),
        (False, False),
    ]


def test_with_no_real_chance_of_the_goal_the_safest_stunts_lead():
    plan = planned(goal="near", objective=(47, 47), reach=2)
    assert rank_stunts(plan, plan.load, (5, 5, 0))[0].stunts == ()


def test_the_chart_across_leadership_is_exact():
    plan = planned()
    chart = by_leadership(plan, plan.load)
    assert [36 * skill.on_target for skill in chart[None]] == pytest.approx([3, 6, 10, 15, 21, 26])
    assert [36 * skill.mishap for skill in chart["hot-and-heavy"]] == pytest.approx([3] * 6)
    assert chart[None][2].mean_miss == pytest.approx(plan.odds(LZ).mean_distance)


def test_an_approximate_chance_never_reads_as_certain():
    assert [str(Figure(each, "chance", True)) for each in (0, 0.416, 1)] == ["<1%", "≈42%", ">99%"]


@pytest.fixture
def hotlz(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.toml").write_text('name = "=1+1 <b>"\n[table]\nwidth = 48\ndepth = 36\n')
    return lambda line: CliRunner().invoke(main, f"odds {line}", catch_exceptions=False)


def test_the_command_agrees_with_odds_landing_and_writes_its_files(hotlz, tmp_path):
    best = json.loads(hotlz("best-lz t.toml --ld 6 --top 2 --json --png m.png --csv m.csv").stdout)["best"]
    odds = json.loads(hotlz("landing t.toml --ld 6 --at 24,18 --json").stdout)
    assert len(best) == 2 and best[0]["at"] == [24, 18] and best[0]["tape"] == {"west": 24, "south": 18}
    assert best[0]["probability"] == pytest.approx(odds["on_target"] + odds["clear"])
    rows = list(csv.reader((tmp_path / "m.csv").read_text("utf-8-sig").splitlines()))
    assert ["scenario", "", "'=1+1 <b>"] in rows and ["best", "1 at x", "24.0"] in rows
    assert pygame.image.load(tmp_path / "m.png").width > 2000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--goal unsen", "unseen"),
        ("--goal near", "--objective"),
        ("--goal clear --reach 4", "--goal near"),
        ("--objective 60,2", "off the table"),
        ("--top 0", "--top"),
    ],
)
def test_the_command_refuses_with_the_cause(hotlz, options, cause):
    result = hotlz(f"best-lz t.toml {options}")
    assert result.exit_code == 2 and cause in result.stderr
