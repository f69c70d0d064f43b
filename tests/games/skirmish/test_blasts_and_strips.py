"""Support weapons with several blasts or a strip, and the odds of harm for any strike."""

import os
import random
from collections import Counter
from dataclasses import replace
from math import sqrt

import numpy as np
import pytest

import sim
from sim.dice.sources import Seeded
from sim.errors import Refused
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.lab.best import survey
from sim.games.skirmish.lab.goals import Judge
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.odds.scatter import strike_odds
from sim.games.skirmish.odds.trial import trial_strike
from sim.games.skirmish.rules.calling.calls import CallStrike
from sim.games.skirmish.rules.events.support import Caught, Struck
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.models import Battery
from sim.games.skirmish.rules.strikes.blast import danger, exposed
from sim.games.skirmish.rules.strikes.strikes import Aim, Strike
from sim.orbit.events import Aimed
from sim.table.cover import by_distance, cover, shares_by_distance
from sim.table.spread import Spread, Wind
from tests.games.skirmish.games import KIT, blue, game, next_turn, play, red, resolve
from tests.tables import block

TRIALS = int(os.environ.get("HOTLZ_STRIKE_TRIALS", 300))
MIXES = int(os.environ.get("HOTLZ_STRIKE_MIXES", 4))
STRIP = SupportWeapon("strafe", radius=1, length=10, strength=1)
CLUSTER = SupportWeapon("cluster", radius=1, blasts=3, strength=1)
TOUGH = replace(KIT.profiles["ganger"], t=9)  # so that a hit needs no more dice
YARD = (
    block("Wall", 21, 20, 21.5, 26, 3, walkable=False),
    block("Tower", 25, 25, 29, 29, 5),
    blue("Behind", 20, 23),
    blue("Open", 24, 23),
    blue("Brink", 25.6, 26, 5),
    red("Near", 26, 21),
    red("Far", 23, 29, save=4),
)


def armed(state, *weapons):
    hq = replace(state.hq(0), batteries=tuple(map(Battery, weapons)))
    return replace(state, sides=(replace(state.sides[0], hq=hq), state.sides[1]))


def fates(outcome):
    return [(each.target, each.fate) for each in outcome.events if isinstance(each, Caught)]


@pytest.mark.parametrize(("heading", "caught"), [(0, "North"), (90, "East"), (270, "East")])
def test_a_strip_lies_along_its_heading(heading, caught):
    state = game(blue("North", 24, 29.4, profile=TOUGH), blue("East", 29.4, 24, profile=TOUGH))
    outcome = resolve(armed(state, STRIP), Strike("strafe", (24, 24), heading), 1, 1)
    assert fates(outcome) == [(caught, "hit")]


def test_a_wall_shelters_from_a_strip_beside_it_but_not_from_one_that_crosses_it():
    state = game(block("Wall", 25, 10, 25.2, 40, 3), blue("Ann", 25.8, 24, profile=TOUGH))
    state = armed(state, replace(STRIP, radius=3))
    assert fates(resolve(state, Strike("strafe", (24, 24), 0), 1, 1)) == [("Ann", "sheltered")]
    assert fates(resolve(state, Strike("strafe", (24, 24), 90), 1, 1)) == [("Ann", "hit")]


def test_blasts_share_one_targeting_roll_and_each_can_hit():
    state = armed(game(blue("Ann", 24, 26, profile=TOUGH)), CLUSTER)
    outcome = resolve(state, Strike("cluster", (24, 24)), 4, 4, 2, 5, 2, bearings=[0, 90, 0])
    assert [each.dice for each in outcome.events if isinstance(each, Aimed)] == [1]
    assert [each.end for each in outcome.events if isinstance(each, Struck)] == [(24, 26), (29, 24), (24, 26)]
    assert fates(outcome) == [("Ann", "hit")] * 2


def test_a_heading_is_given_with_the_aim_at_the_call_or_on_arrival():
    slow = replace(STRIP, speed=9)
    early = armed(
        game(red("Caller", 2, 2), blue("Foe", 46, 46), options={"aim_at": "call", "channel": "clear"}), slow
    )
    away = play(early, CallStrike("strafe", (24, 24), 30), 6).state
    assert [each.heading for each in next_turn(away, 6, 6, 1, 1).events if isinstance(each, Struck)] == [30]

    late = armed(game(red("Caller", 2, 2), blue("Foe", 46, 46), options={"channel": "clear"}), slow)
    with pytest.raises(Refused, match="when it arrives"):
        play(late, CallStrike("strafe", None, 30))
    arrived = next_turn(play(late, CallStrike("strafe"), 6).state, 6, 6).state
    assert [
        each.heading for each in play(arrived, Aim((24, 24), 60), 1, 1).events if isinstance(each, Struck)
    ] == [60]


def test_blasts_are_independent_only_given_their_dice():
    """With no dice, 21 times in 36, all hit. Otherwise each needs the hit die's 1 in 2."""
    state = game(
        blue("Ann", 24, 24),
        options={"scatter.hit-faces": 3, "wind.inches": 12, "scatter.directions": 2, "wind.bearing": 90},
    )
    odds = strike_odds(state, CLUSTER, 7, (24, 24))
    assert odds.hit["Ann"] == pytest.approx(21 / 36 + 15 / 36 * 7 / 8)
    assert (odds.any_enemy, odds.any_friend) == (pytest.approx(odds.hit["Ann"]), 0)


def test_each_hit_is_another_chance_to_take_a_fighter_out():
    state = game(blue("Ann", 24, 24))
    odds = strike_odds(state, replace(CLUSTER, strength=3), 12, (24, 24))
    assert odds.out["Ann"] == pytest.approx(1 - (11 / 12) ** 3, abs=0.001)  # three flesh wounds add a trifle


def test_the_arcs_agree_with_the_closed_form_for_discs():
    state = game(*YARD)
    dangers = tuple(danger(state.rules, state.body(each), 2.5, False) for each in exposed(state))
    for aim, wind in ((24, 23, 0), Wind()), ((22, 24, 0), Wind()), ((27, 27, 5), Wind(3, 200)):
        spread = Spread((1 / 12,) * 12, wind=wind)
        found = cover(state.table, dangers, aim, spread)
        wholly, at_all = shares_by_distance(state.table, dangers, aim, spread)
        assert by_distance(found, found.wholly, spread) == pytest.approx(wholly, abs=1e-6)
        assert by_distance(found, found.at_all, spread) == pytest.approx(at_all, abs=1e-6)


@pytest.mark.parametrize("heading", [0, 37, 90])
def test_the_arcs_of_a_strip_agree_with_a_fine_ring_of_points(heading):
    state = game(*YARD)
    marker = replace(STRIP, radius=2, length=5).marker(heading)
    dangers = tuple(danger(state.rules, state.body(each), marker, False) for each in exposed(state))
    spread = Spread((1 / 9,) * 9)
    exact = shares_by_distance(state.table, dangers, (23.1, 24.2, 0), spread)
    sampled = shares_by_distance(state.table, dangers, (23.1, 24.2, 0), replace(spread, directions=3001))
    assert np.array(exact) == pytest.approx(np.array(sampled), abs=0.002)


@pytest.mark.parametrize("seed", range(MIXES))
def test_the_odds_match_the_engine(seed):
    rng = random.Random(seed)
    options = {
        "scatter.die": rng.choice(["d2", "d3", "d6", "artillery"]),
        "scatter.hit-faces": rng.choice([0, 2]),
        "scatter.directions": rng.choice([0, 0, 4, 12]),
        "wind.inches": rng.choice([0, 2]),
        "wind.bearing": rng.randrange(360),
    }
    weapon = SupportWeapon(
        deviation=rng.choice([0, 1, 2]),
        radius=rng.choice([1, 2.5]),
        strength=rng.choice([3, 6]),
        damage=rng.choice([1, "d3"]),
        penetrating=rng.random() < 0.3,
        blasts=rng.choice([2, 4]) if seed % 2 else 1,
        length=rng.choice([3, 8]) if seed % 4 > 1 else 0,
    )
    state = game(*YARD, options=options)
    aim = rng.choice([(23, 23), (25.5, 25.5)])
    heading = rng.randrange(180)
    seen = Counter()
    for trial in range(TRIALS):
        outcome = trial_strike(state, weapon, aim, Seeded(f"{seed}/{trial}"), heading)
        hit = {name for name, fate in fates(outcome) if fate == "hit"}
        seen.update(("hit", name) for name in hit)
        seen.update({("any", state.fighters[name].side) for name in hit})
        seen.update(("out", each.name) for each in outcome.state.fighters.values() if each.place == "out")
    odds = strike_odds(state, weapon, 7, aim, heading)
    exact = {("any", 1): odds.any_enemy, ("any", 0): odds.any_friend}
    exact |= {("hit", name): chance for name, chance in odds.hit.items()}
    exact |= {("out", name): chance for name, chance in odds.out.items()}
    for key, chance in exact.items():
        slack = 4 * sqrt(chance * (1 - chance) / TRIALS) + (2 / TRIALS if chance else 0)
        assert seen[key] / TRIALS == pytest.approx(chance, abs=slack), key


@pytest.mark.parametrize("goal", ["hits", "out"])
def test_the_map_agrees_with_the_exact_odds(goal):
    weapon = SupportWeapon(radius=1.5, blasts=2, length=4, deviation=1, strength=6)
    plan = Plan(game(*YARD[:2], *YARD[3:6]), weapon, heading=60, strike_goal=goal)
    judge = Judge(plan)
    scores = judge.map()
    for x, y in (23, 24), (26, 27), (27, 20):
        assert scores[4 * x, 4 * y] == pytest.approx(judge.score(plan.odds((x, y))), abs=0.02)


def test_the_best_aim_for_taking_out_passes_over_those_whom_it_cannot_harm():
    state = game(
        blue("Ogre", 10, 10, profile=TOUGH), blue("Troll", 11, 10, profile=TOUGH), blue("Ann", 38, 38)
    )
    plan = Plan(state, SupportWeapon())
    assert survey(plan).best[0].at[0] < 15
    assert survey(replace(plan, strike_goal="out")).best[0].at[0] > 35


FIELD = """
table = { width = 48, depth = 48 }
options = { aim_at = "call", channel = "clear" }
support_weapon.strafe = { radius = 1, length = 12, blasts = 2, speed = 9, ammo = 1 }
[[side]]
name = "Red"
hq = { weapons = ["strafe"], targeting = 12 }
fighter = [{ name = "Caller", at = [2, 2] }]
[[side]]
name = "Blue"
hq = false
fighter = [{ name = "West", at = [30, 40] }, { name = "East", at = [40, 40] }]
"""


@pytest.fixture
def field(tmp_path):
    (tmp_path / "field.toml").write_text(FIELD, "utf-8")
    return tmp_path / "field.toml"


def test_the_commands_take_a_heading(field, facts):
    along = facts(f"odds strike '{field}' --weapon strafe --at 35,40 --heading 90")
    across = facts(f"odds strike '{field}' --weapon strafe --at 35,40")
    assert (along["any_enemy"], along["any_friend"], across["any_enemy"]) == (1, 0, 0)
    assert along["out"]["West"] > 0.2
    rolled = facts(f"roll strike '{field}' --weapon strafe --at 35,40 --heading 90")
    assert (rolled["hit"], len(rolled["positions"])) == (["West", "East"], 2)
    best = facts(f"odds best-strike '{field}' --weapon strafe --heading 90 --top 1")["best"][0]
    assert best["score"] == pytest.approx(2)


def test_a_heading_in_flight_is_saved(field, tmp_path):
    game = sim.Game(sim.load(field), seed=1)
    game.call_strike("strafe", (35, 40), heading=90)
    game.save(tmp_path / "game.json")
    resumed = sim.Game.load(tmp_path / "game.json")
    while resumed.turn < 4 and not resumed.result:
        resumed.done()
    assert sum("a line of 12″ at 090°" in each.text for each in resumed.events) == 2


def test_the_bot_lays_a_strip_along_its_enemies():
    state = armed(
        game(red("Caller", 2, 2), blue("West", 30, 40), blue("East", 40, 40)), replace(STRIP, strength=4)
    )
    assert Bot().decide(state).command == CallStrike("strafe", (35, 40), 90)
