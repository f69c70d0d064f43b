"""Other dice, the hit die, clock directions and wind: in play, in the odds, and the one against the other."""

import json
import os
import random
from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import sqrt

import numpy as np
import pytest
import shapely
from click.testing import CliRunner
from icepool import Die, d6

from sim.dice.exact import sums
from sim.dice.sources import Seeded
from sim.engine.luck import luck
from sim.errors import BadInput, Refused
from sim.games.skirmish.commands.roll import roll
from sim.games.skirmish.lab.goals import Judge
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.odds.scatter import landing_odds, pod_odds, strike_odds, teleport_odds
from sim.games.skirmish.odds.trial import trial_landing, trial_strike
from sim.games.skirmish.rules.events.support import CameDown, Caught, Struck
from sim.games.skirmish.rules.kit import STOCK_RULES as RULES
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.piloting import Flight, check_odds
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.strikes.blast import danger, exposed
from sim.orbit.events import Scattered
from sim.table.blasts import covered_from
from sim.table.scatter import Region
from sim.table.spread import Spread, Wind
from sim.table.surfaces import surfaces
from tests.games.skirmish.games import KIT, blue, events, game, only, play, pod, red, ship
from tests.games.skirmish.test_odds import SHIP, YARD, exact

FIXED = {"landing_scatter": "fixed"}
EAST_WIND = {"wind.inches": 4, "wind.bearing": 90}
MODELS = {
    "stock": {},
    "scatter die": FIXED | {"scatter.hit-faces": 2},
    "artillery": {"scatter.die": "artillery"},
    "d20": {"scatter.die": "d20"},
    "gale": {"wind.inches": 6, "wind.bearing": 70},
    "compass": {"scatter.directions": 4},
    "clock": {"scatter.directions": 12},
    "d20 gale": {"scatter.die": "d20", "wind.inches": 6, "wind.bearing": 70},
    "d20 gale 36": {"scatter.die": "d20", "scatter.directions": 36, "wind.inches": 6, "wind.bearing": 70},
}
COMBINATIONS = int(os.environ.get("HOTLZ_SCATTER_MODELS", "4"))
TRIALS = 500
CROWD = blue("Street", 9, 11), blue("Roof", 12, 10, 6), red("Step", 12, 14, 0.75), blue("Behind", 6, 16)


def distances(options, rules=RULES):
    return check_odds(rules.changed(options), Flight(8)).distances


def land(options, *dice, lz=(24, 24), stunts=(), bearings=(), pieces=()):
    return play(game(SHIP, *pieces, options=options), Land(lz, stunts), *dice, bearings=bearings)


@pytest.mark.parametrize(
    ("options", "on_target", "mean"),
    [
        ({"scatter.die": "D3"}, F(5, 12), F(28, 9)),
        ({"scatter.hit-faces": 2}, F(11, 18), F(98, 27)),
        ({"scatter.directions": 4} | EAST_WIND, F(5, 12), F(49, 9)),
    ],
)
def test_the_reference_figures(options, on_target, mean):
    found = distances(options)
    assert (found[0], sum(inches * chance for inches, chance in found.items())) == (on_target, mean)


def test_the_reference_figure_for_the_artillery_die():
    found = distances({"scatter.die": "artillery"})
    assert sum(inches * chance for inches, chance in found.items()) == F(70, 9)
    assert found == exact((2 @ d6).map(lambda total: max(0, total - 6)) @ Die([2, 4, 6, 8, 10, 0]))


@pytest.mark.parametrize(
    ("lz", "edge"), [((24, 2), "south"), ((2, 24), "west"), ((24, 46), "north"), ((46, 24), "east")]
)
def test_the_reference_figure_for_four_directions(lz, edge):
    odds = landing_odds(game(SHIP, options=FIXED | {"scatter.directions": 4}), SHIP, lz)
    assert odds.overshoot == odds.edges[edge] == pytest.approx(35 / 144, abs=1e-15)


def test_fixed_scatter_leaves_mishaps_and_stunts_to_the_check():
    assert distances(FIXED) == sums(2)
    odds = check_odds(RULES.changed(FIXED), Flight(8, ("precise-placement",)))
    assert (odds.distances[0], odds.sloppy + odds.crash) == (F(7, 12), F(1, 6))


@pytest.mark.parametrize(("dice", "bearings", "at"), [((5,), [], (24, 24, 0)), ((4, 1, 2), [0], (28, 27, 0))])
def test_the_hit_die_saves_a_ship_from_scatter_and_wind(dice, bearings, at):
    outcome = land(MODELS["scatter die"] | EAST_WIND, 4, 4, *dice, bearings=bearings)
    assert only(outcome, CameDown).at == at
    assert luck(outcome.events, 0)[:3] == (1, dice == (5,), pytest.approx(1 / 3))


@pytest.mark.parametrize(
    ("options", "dice"), [({"scatter.hit-faces": 1}, (6,)), ({"scatter.die": "artillery"}, (0, 0))]
)
def test_nifty_flying_gets_under_cover_whenever_nothing_scatters(options, dice):
    outcome = land(options | EAST_WIND, 3, 3, *dice, lz=(3, 3, 0), stunts=("nifty-flying",), pieces=YARD)
    down = only(outcome, CameDown)
    assert (down.at, down.outcome) == ((3, 3, 0), "on_target")


def test_the_log_explains_a_misfire_a_direction_and_the_wind():
    options = {"scatter.die": "artillery", "scatter.directions": 12} | EAST_WIND
    scattered = only(land(options, 4, 4, 10, 0, bearings=[173]), Scattered)
    assert scattered.end == (28, 14)
    assert scattered.line.text == (
        "2 artillery dice = 10 inches (1 misfire, counting 0), on a bearing of 180° (6 o'clock). "
        "The wind carries it 4″ at 090°"
    )
    with pytest.raises(Refused, match="An artillery die has no 3"):
        land(options, 4, 4, 3, 2)


def test_a_ship_that_is_blown_back_has_still_scattered():
    down = only(land(EAST_WIND, 4, 4, 2, 2, bearings=[270]), CameDown)
    assert (down.at, down.outcome, down.line.verdict) == ((24, 24, 0), "clear", "Blown back")


def test_a_referee_gives_artillery_dice_and_a_bearing_on_the_command_line():
    options = ["scatter.die=artillery", "scatter.directions=12", "scatter.hit-faces=2"]
    command = ["landing", "cinder-wells", "--at", "26,17", "--json", *(f"--rule={each}" for each in options)]

    def rolled(dice):
        told = json.loads(CliRunner().invoke(roll, [*command, "--dice", dice, "--bearing", "100"]).output)
        return told["distance"], told["bearing"], told["unused_dice"]

    assert rolled("4,4,3,10,M") == (10, 90, [])
    assert rolled("4,4,3,0,misfire") == (0, None, [])
    assert rolled("4,4,5,10,8") == (0, None, [10, 8])


def test_a_missed_missile_takes_no_notice():
    def miss(options):
        models = red("Ash", 5, 5, weapons=("frag missile",)), blue("Rex", 5, 25)
        state = game(*models, phase="shooting", options=options)
        return only(play(state, Shoot("Ash", "Rex", "frag missile"), 1, 5, bearings=[47]), Scattered)

    assert miss(MODELS["d20 gale 36"] | {"scatter.hit-faces": 5}) == miss({})


def test_pods_and_the_teleporter_follow_but_are_never_fixed():
    state = game(options=MODELS["scatter die"])
    on_target = pod_odds(state, pod(), (24, 24)).on_target, teleport_odds(state, (24, 24)).on_target
    assert on_target == pytest.approx((11 / 18, 14 / 27))


def test_play_and_odds_follow_a_swapped_distance():
    rules = RULES.swapped("scatter.distance", lambda rules, faces: faces[-1])
    state = game(SHIP, rules=rules)
    assert only(play(state, Land((24, 24)), 4, 4, 5, 2, bearings=[0]), CameDown).at == (24, 29, 0)
    assert distances({}, rules) == exact(
        (2 @ d6).map(lambda total: d6.highest(total - 6) if total > 6 else 0)
    )
    with pytest.raises(BadInput, match="too many dice"):
        distances(FIXED | {"scatter.die": "d20", "landing.deviation-dice": 12}, rules)


def test_the_share_of_a_spread_in_an_area():
    east = Region(shapely.box(10, 0, 20, 20))
    assert Spread((0.5, 0, 0.5)).share_in(east, (10, 10)) == pytest.approx(0.75)
    assert Spread((0.5, 0, 0.5), 4).share_in(east, (10, 10)) == pytest.approx(0.875)  # the outline counts
    assert Spread((0.5, 0, 0.5), 0, Wind(5, 90)).share_in(east, (8, 10)) == pytest.approx(0.5)


@pytest.mark.parametrize("aim", [(0, 0), (5, 0), (3, 44), (24, 24)])
def test_a_drifted_ring_leaves_by_the_edges_that_its_points_do(aim):
    table = game().table
    for wind in Wind(9, 250), Wind(40, 45):
        ring, points = (Spread((0, 0.5, *[0] * 28, 0.5), directions, wind) for directions in (0, 9001))
        assert ring.off_edges(table, aim) == pytest.approx(points.off_edges(table, aim), abs=3e-4)


def test_many_points_are_ruled_as_play_rules_each_even_on_rims():
    state = game(SHIP, ship(4, 20, name="Other"), *CROWD, *YARD)
    table = state.table
    points = list(product(range(21), np.arange(0, 19, 0.5).tolist()))
    x, y = np.array(points, float).T
    spots = [(*point, table.highest(point).height) for point in points]
    assert surfaces(table).heights(x, y).tolist() == [spot[2] for spot in spots]
    room = room_for(state, SHIP)
    assert room.region.holds_each(x, y).tolist() == [room.refusal(point) is None for point in points]
    dangers = tuple(danger(state.rules, state.body(each), 3.5, False) for each in exposed(state))
    reached = [[each.reached_from(table, spot) for spot in spots] for each in dangers]
    assert covered_from(table, dangers, x, y)[1].tolist() == reached


@pytest.mark.parametrize("model", ["gale", "compass", "d20 gale 36"])
def test_the_best_lz_map_agrees_with_the_exact_odds(model):
    plan = Plan(game(SHIP, *YARD, options=MODELS[model]), SHIP)
    judge = Judge(plan)
    scores = judge.map()
    for x, y in (5, 10), (22, 8), (46, 30), (14, 8):
        assert scores[4 * x, 4 * y] == pytest.approx(judge.score(plan.odds((x, y))), abs=0.01)


def agree(counts, odds):
    for name in {*counts, *odds}:
        chance = odds.get(name, 0)
        slack = 4 * sqrt(chance * (1 - chance) / TRIALS) + (1 / TRIALS if chance else 0)
        assert counts[name] / TRIALS == pytest.approx(chance, abs=slack), name


def edge_of(state, at):
    """The edge at which a ship left; None at a corner."""
    sides = {"north": at[1] == state.table.depth, "east": at[0] == state.table.width}
    sides |= {"south": at[1] == 0, "west": at[0] == 0}
    found = [edge for edge, there in sides.items() if there]
    return found[0] if len(found) == 1 else None


@pytest.mark.parametrize("seed", range(COMBINATIONS))
def test_the_odds_are_the_frequencies_of_play_under_any_settings(seed):
    rng = random.Random(seed)
    options = {
        "scatter.die": rng.choice(["d2", "d3", "d6", "d10", "d20", "artillery", "artillery"]),
        "scatter.hit-faces": rng.choice([0, 0, 1, 2, 4]),
        "scatter.directions": rng.choice([2, 4, 4, 7, 8, 12, 36]) if seed % 2 else 0,
        "wind.inches": rng.choice([0, 2, 3.5, 8]),
        "wind.bearing": rng.choice([0, 90, 180, 270, 213]),
        "landing_scatter": rng.choice(["leadership", "fixed"]),
        "nerve.friend": 0,
    }
    state = game(SHIP, *YARD, options=options)
    lz, stunts = rng.choice(
        [((5, 10), ()), ((3, 4, 0), ("nifty-flying",)), ((14, 8), ("precise-placement",))]
    )
    downs = [only(trial_landing(state, SHIP, lz, stunts, Seeded(n)), CameDown) for n in range(TRIALS)]
    odds = landing_odds(state, SHIP, lz, stunts)
    ends = {name: getattr(odds, name) for name in ("on_target", "clear", "obstructed", "overshoot")}
    agree(Counter(down.outcome for down in downs), ends)
    edges = Counter(edge_of(state, down.at) for down in downs if down.outcome == "overshoot")
    if not edges[None]:
        agree(edges, odds.edges)

    state = game(*CROWD, *YARD, options=options)
    weapon = KIT.support_weapons[rng.choice(["barrage", "torpedo"])]
    levels = Counter()
    hit = Counter()
    for n in range(TRIALS):
        outcome = trial_strike(state, weapon, (9, 12), Seeded(n))
        levels[(only(outcome, Struck).at or ["off"])[-1]] += 1
        hit.update(each.target for each in events(outcome, Caught) if each.fate == "hit")
    odds = strike_odds(state, weapon, 7, (9, 12))
    agree(levels, odds.levels | {"off": odds.off_table})
    agree(hit, odds.hit)
