"""The exact odds, against worked figures, against icepool, and against the engine's own dice."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction as F
from math import sqrt

import pytest
from icepool import d6

from sim.dice.exact import sums
from sim.dice.rolls import Roll
from sim.dice.sources import Scripted, Seeded
from sim.games.skirmish.game import SKIRMISH
from sim.games.skirmish.odds.scatter import landing_odds, pod_odds, scatter_odds, strike_odds, teleport_odds
from sim.games.skirmish.odds.trial import trial_landing, trial_state, trial_strike
from sim.games.skirmish.rules.calling.travel import travel_odds
from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.events.support import CameDown, Caught, Struck
from sim.games.skirmish.rules.kit import STOCK_RULES as RULES
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.piloting import Flight, check_odds
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import shot_odds
from sim.games.skirmish.rules.wounds.melee import Stance, fight_odds
from sim.orbit.comms import comms_check
from sim.orbit.scattering import spread_of, targeting_odds
from tests.games.skirmish.games import KIT, blue, events, game, only, play, pod, red, ship
from tests.tables import block

SHIP, TRIALS = ship(stage="aloft"), 1500
QUICK, HOT, PRECISE = "touch-and-go", "hot-and-heavy", "precise-placement"
YARD = (
    block("Tower", 10, 4, 18, 12, 6),
    block("Step", 10, 12, 16, 16, 0.75),
    block("Wall", 2, 14, 8, 15, 3, walkable=False),
    block("Deck", 0, 0, 7, 6, 3, base=2.75),
)


def exact(die):
    return {outcome: die.probability(outcome) for outcome in die if die.probability(outcome)}


def agree(counts, odds):
    """Each frequency is within four standard errors of its chance."""
    for name in {*counts, *odds}:
        chance = odds.get(name, 0)
        error = sqrt(chance * (1 - chance) / TRIALS)
        assert counts[name] / TRIALS == pytest.approx(chance, abs=4 * error + 1e-9), name


def test_the_reference_figures_for_a_landing():
    def odds(*stunts, ld=8):
        return check_odds(RULES, Flight(ld, stunts))

    assert [odds(ld=ld).distances[0] for ld in (7, 8, 9)] == [F(5, 18), F(5, 12), F(7, 12)]
    assert odds(PRECISE).distances[0] == F(7, 12)
    assert (odds(HOT).distances[0], odds(HOT).sloppy, odds(HOT).crash) == (F(1, 6), F(5, 72), F(1, 72))
    assert odds(QUICK, HOT).crash == F(5, 108)
    assert sum(inches * chance for inches, chance in odds().distances.items()) == F(49, 9)
    assert odds(PRECISE).sloppy + odds(PRECISE).crash == F(1, 6)


def test_the_reference_figure_for_leaving_the_table():
    spread = spread_of(RULES, sums(2))
    assert round(scatter_odds(game(), (24, 2, 0), spread).off_table, 4) == 0.3852


def test_the_reference_figures_for_travel_targeting_and_comms():
    assert travel_odds(RULES, 3) == [F(1, 36), F(193, 648), F(9389, 11664), F(417629, 419904), 1]
    assert [targeting_odds(RULES, 7, deviation)[0] for deviation in (0, 2)] == [F(7, 12), F(5, 18)]
    assert comms_check(RULES, 2).chance == F(13, 18)


@pytest.mark.parametrize(
    ("ld", "stunts", "added"), [(8, (), 0), (6, (QUICK, HOT), 4), (9, (HOT, PRECISE), 2)]
)
def test_a_landing_check_agrees_with_icepool(ld, stunts, added):
    def total(roll):
        return roll + added + 3 * (PRECISE in stunts and roll > ld)

    def distance(roll):
        return 0 if PRECISE in stunts and roll < ld else max(0, 2 + total(roll) - ld) @ d6

    odds, mishap = check_odds(RULES, Flight(ld, stunts)), (2 @ d6).map(total).probability(">", 12)
    assert odds.distances == exact((2 @ d6).map(distance))
    assert (odds.sloppy, odds.crash) == (mishap * 5 / 6, mishap / 6)


@pytest.mark.parametrize(("targeting", "deviation"), [(7, 0), (5, 2), (12, 0)])
def test_targeting_agrees_with_icepool(targeting, deviation):
    dice = (2 @ d6).map(lambda roll: max(0, deviation + roll - targeting))
    assert targeting_odds(RULES, targeting, deviation) == exact(dice @ d6)


def test_sustained_fire_agrees_with_icepool():
    skilled = replace(KIT.profiles["ganger"], ws=10)  # so that no run of flesh wounds puts him out
    state = game(red("Ash", 5, 5, weapons=("heavy stubber",)), blue("Rex", 5, 15, save=4, profile=skilled))
    odds = shot_odds(state, Shoot("Ash", "Rex", "heavy stubber").shot(state))
    shots, hit = 2 @ ((d6 + 1) // 2), d6 >= 4
    injured = hit & (d6 >= 3) & (d6 - 1 < 4)
    each = {"hit": hit, "wounded": injured, "taken_out": injured & (d6 >= 2), "out": injured & (d6 == 6)}
    for name, die in each.items():
        assert getattr(odds, name) == pytest.approx((shots @ die).probability(">", 0)), name


def test_a_fight_agrees_with_icepool():
    lead = d6.map(lambda mine: d6.map(lambda theirs: mine + (theirs == 1) - theirs - (mine == 1)))
    odds = fight_odds(RULES, Stance(1, 1, (), 4), Stance(1, 1, (), 3))
    assert odds == (lead.probability(">=", 0), lead.probability("<", 0))


@pytest.mark.parametrize(("lz", "stunts"), [((5, 10), (QUICK, HOT)), ((3, 3, 0), ("nifty-flying", PRECISE))])
def test_landing_odds_are_the_frequencies_of_real_landings(lz, stunts):
    state, seen = game(SHIP, ship(4, 20, name="Other"), *YARD), Counter()
    for seed in range(TRIALS):
        down = only(trial_landing(state, SHIP, lz, stunts, Seeded(seed)), CameDown)
        seen.update(filter(None, (down.outcome, down.mishap)))
    odds = landing_odds(state, SHIP, lz, stunts)
    ends = {name: getattr(odds, name) for name in ("on_target", "clear", "obstructed", "overshoot")}
    assert sum(ends.values()) == pytest.approx(1)
    agree(seen, ends | {"sloppy": odds.sloppy, "crash": odds.crash})


@pytest.mark.parametrize("weapon", ["barrage", "torpedo"])
def test_strike_odds_are_the_frequencies_of_real_strikes(weapon):
    models = blue("Street", 9, 11), blue("Roof", 12, 10, 6), red("Step", 12, 14, 0.75), ship(5, 9, hull=12)
    state, weapon = game(*models, *YARD, options={"nerve.friend": 0}), KIT.support_weapons[weapon]
    levels, hit = Counter(), Counter()
    for seed in range(TRIALS):
        outcome = trial_strike(state, weapon, (9.5, 12.5), Seeded(seed))
        levels[(only(outcome, Struck).at or ["off"])[-1]] += 1
        hit.update(each.target for each in events(outcome, Caught) if each.fate == "hit")
    odds = strike_odds(state, weapon, 7, (9.5, 12.5))
    assert len(odds.levels) == 4
    agree(levels, odds.levels | {"off": odds.off_table})
    agree(hit, odds.hit)


@pytest.mark.parametrize(
    ("weapon", "target"),
    [
        ("autogun", blue("Rex", 5, 20, 5, save=5)),
        ("heavy stubber", blue("Rex", 5, 20)),
        ("meltagun", blue("Rex", 5, 15, profile=replace(KIT.profiles["ganger"], w=3))),
        ("frag missile", blue("Rex", 5, 20, save=6, armour="flak", flesh_wounds=2, wounds_lost=1)),
        ("autocannon", ship(5, 20, name="Rex", side=1, armour=11)),
    ],
)
def test_shot_odds_are_the_frequencies_of_real_shots(weapon, target):
    ledge = [block("Ledge", 0, 19.5, 20, 30, target.at[2])] if target.at[2] else []
    state, seen = game(red("Ash", 5, 5, weapons=(weapon,)), target, *ledge, phase="shooting"), Counter()
    shoot = Shoot("Ash", "Rex", weapon)
    for seed in range(TRIALS):
        outcome = SKIRMISH.apply(state, shoot, Seeded(seed))
        after, harms = (
            outcome.state.model("Rex"),
            events(outcome, "shooting.wound") + events(outcome, "landing.damage"),
        )
        seen["hit"] += any(each.actor == "Rex" for each in harms)
        if "Rex" in state.craft:
            seen.update(wounded=after.damage > 0, out=after.stage == "wrecked")
        else:
            wounded = replace(after, pinned=False, at=target.at) != target
            seen.update(pinned=after.pinned, wounded=wounded, down=after.down, out=after.place == "out")
            seen.update(falls=after.at != target.at)
    agree(seen, shot_odds(state, shoot.shot(state))._asdict())


def test_surplus_wounds_agree_with_icepool():
    state = game(red("Ash", 5, 5, weapons=("meltagun",)), blue("Rex", 5, 15))
    worst = d6.map(lambda wounds: d6.highest(wounds))
    odds = shot_odds(state, Shoot("Ash", "Rex", "meltagun").shot(state))
    assert odds.out == pytest.approx(1 / 2 * 5 / 6 * worst.probability(6))
    assert odds.taken_out == pytest.approx(1 / 2 * 5 / 6 * worst.probability(">", 1))


def test_a_shots_odds_count_a_fatal_fall():
    state = game(red("Ash", 5, 5), blue("Rex", 5, 20, 13), block("Ledge", 0, 19.5, 20, 30, 13))
    odds = shot_odds(state, Shoot("Ash", "Rex", "autogun").shot(state))
    assert (odds.falls, odds.out) == pytest.approx((odds.hit * 11 / 24, odds.hit * (1 / 12 + 11 / 24)))


def test_a_shot_cannot_put_down_whoever_is_down_already():
    state = game(red("Ash", 5, 5), blue("Rex", 5, 15, down=True, wounds_lost=1))
    odds = shot_odds(state, Shoot("Ash", "Rex", "autogun").shot(state))
    assert odds.taken_out == odds.out == pytest.approx(2 / 3 / 2 / 6)


def test_pods_and_the_teleporter_use_their_own_deviation():
    on_target = pod_odds(game(), pod(), (24, 24)).on_target, teleport_odds(game(), (24, 24)).on_target
    assert on_target == pytest.approx((5 / 12, 5 / 18))


def test_play_and_odds_follow_a_changed_number():
    state = game(SHIP, options={"landing.deviation-dice": 0})
    assert only(play(state, Land((24, 24)), 4, 4), CameDown).outcome == "on_target"
    assert landing_odds(state, SHIP, (24, 24)).on_target == pytest.approx(26 / 36)


def test_play_and_odds_follow_a_swapped_landing_check():
    def coin(rules, cup, flight):
        roll = Roll(cup.roll("landing.check"), target=flight.ld)
        return roll, roll.total % 2

    state = game(SHIP, rules=RULES.swapped("landing.check", coin))
    assert play(state, Land((24, 24)), 5, 2, bearings=[0]).state.craft["Ship"].at == (24, 26, 0)
    assert landing_odds(state, SHIP, (24, 24)).distances == pytest.approx((1 / 2, *[1 / 12] * 6))


def test_play_and_odds_follow_a_swapped_roll_to_hit():
    rules = RULES.swapped("shooting.hit", lambda rules, cup, needs: (faces := cup.roll("hit"), faces == (1,)))
    state, shoot = (
        game(red("Ash", 5, 5), blue("Rex", 5, 9), phase="shooting", rules=rules),
        Shoot("Ash", "Rex", "autogun"),
    )
    assert only(play(state, shoot, 1, 1), Fired).hit
    assert shot_odds(state, shoot.shot(state)).hit == pytest.approx(1 / 6)


def test_a_trial_needs_only_a_table():
    state, craft = trial_state(replace(game().scenario, sides=()), ld=9, targeting=12)
    assert only(trial_landing(state, craft, (9, 9), (), Scripted([3, 4])), CameDown).at == (9, 9, 0)
    assert only(trial_strike(state, SupportWeapon(), (9, 9), Scripted([6, 6])), Struck).at == (9, 9, 0)
