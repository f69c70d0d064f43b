"""Exact odds on a scenario's table, outside any game."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from sim.dice.rolls import Check
from sim.engine import battle
from sim.errors import BadInput
from sim.files import given
from sim.games.skirmish.files.duel import Ganger, duel, firing_range
from sim.games.skirmish.lab.best import MARKED, survey
from sim.games.skirmish.lab.plan import REACH, Goal, Plan, StrikeGoal, usual_objective
from sim.games.skirmish.odds import scatter as odds
from sim.games.skirmish.odds.duel import Attack, Round, attack_of, duel_shot, round_of
from sim.games.skirmish.odds.trial import trial_state
from sim.games.skirmish.results import BestPlaces, Landing, Strike, fields_of
from sim.games.skirmish.rules.calling import travel
from sim.games.skirmish.rules.kit import STOCK_RULES, SupportWeapon
from sim.games.skirmish.rules.landing.stunts import declared
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import on_top
from sim.games.skirmish.rules.scenario import Scenario, skirmish
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.seeing import Cover
from sim.orbit.comms import comms_check, weather
from sim.table.table import Table

BARE = Scenario(name="Bare table", table=Table(48, 48), rules=STOCK_RULES)
GOALS: dict[str, Goal] = {goal: goal for goal in get_args(Goal)}
STRIKE_GOALS: dict[str, StrikeGoal] = {goal: goal for goal in get_args(StrikeGoal)}
COVERS: dict[str, Cover] = {cover: cover for cover in get_args(Cover)}
MOST_PLACES = 8


def _side(scenario: Scenario, side: str | int | None) -> int:
    """A side's number, from its name or its number. The first if none is given."""
    names = [each.name for each in scenario.sides]
    if isinstance(side, str):
        return names.index(given.named("side", side, names))
    return 0 if side is None else given.whole("The side", side, 0, max(0, len(names) - 1))


def _trial(
    scenario: Scenario, side: str | int | None, ld: int | None = None, targeting: int | None = None
) -> tuple[Skirmish, Craft]:
    """As `trial_state`, for either side."""
    if _side(scenario, side) == 0:
        return trial_state(scenario, ld, targeting)
    state = Skirmish.of(scenario)
    fleet = tuple(replace(each, side=0) for each in state.fleet(1))
    alone, ship = trial_state(replace(scenario, sides=state.sides[1:], craft=fleet), ld, targeting)
    ship = replace(ship, side=1)
    while any(each.name == ship.name for each in state.fleet(0)):
        ship = replace(ship, name=f"{ship.name} 2")  # a stock ship must not displace an enemy's
    sides = state.sides[0], alone.sides[0]
    return replace(state, side=1, sides=sides, craft={**state.craft, ship.name: ship}), ship


def landing_trial(
    scenario: battle.Scenario, ld: int | None, side: str | int | None = None
) -> tuple[Skirmish, Craft]:
    return _trial(skirmish(scenario), side, ld=None if ld is None else given.whole("Leadership", ld, 1, 20))


def strike_trial(
    scenario: battle.Scenario,
    weapon: str | None,
    targeting: int | None,
    deviation: int | None,
    radius: float | None,
    side: str | int | None = None,
) -> tuple[Skirmish, SupportWeapon]:
    known = skirmish(scenario).support_weapons
    shot = SupportWeapon() if weapon is None else known[given.named("support weapon", weapon, known)]
    if deviation is not None:
        shot = replace(shot, deviation=given.whole("The deviation", deviation, 0, 12))
    if radius is not None:
        shot = replace(shot, radius=given.number("The radius", radius, 0, 24))
    if targeting is not None:
        targeting = given.whole("Targeting", targeting, 0, 24)
    state, _ = _trial(skirmish(scenario), side, targeting=targeting)
    # No ship is landing, so one that starts on the table stays there to be hit.
    return replace(state, craft=Skirmish.of(scenario).craft), shot


def strip_heading(heading: float) -> float:
    return given.number("The heading", heading, -360, 360) % 360


def trip(scenario: Scenario, time: int | str | None, speed: int | None) -> tuple[Rules, int]:
    state, ship = trial_state(skirmish(scenario))
    rules = travel.from_orbit(state, ship.side).changed({} if time is None else {"travel.time": time})
    usual = travel.speed_of(state, ship)
    return rules, usual if speed is None else given.whole("Speed", speed, 1, 60)


def call(scenario: Scenario, value: int | None, target: int | None) -> Check:
    rules = scenario.rules.changed({} if target is None else {"call.target": target})
    state, _ = trial_state(skirmish(scenario))
    value = state.hq(0).communications if value is None else given.whole("Communications", value, -30, 30)
    return comms_check(rules, value, weather(rules))


def landing_odds(
    scenario: battle.Scenario,
    at: Iterable[float],
    *,
    stunts: Iterable[str] = (),
    ld: int | None = None,
    side: str | int | None = None,
) -> Landing:
    """For the side's first ship, or the stock one. An illegal LZ raises `BadInput`."""
    plan = _landing_plan(scenario, stunts, ld, side)
    assert plan.ship
    found = odds.landing_odds(plan.state, plan.ship, given.place(at), plan.stunts)
    return Landing(plan=plan, **fields_of(found))


def _landing_plan(
    scenario: battle.Scenario, stunts: Iterable[str], ld: int | None, side: str | int | None
) -> Plan:
    state, ship = landing_trial(scenario, ld, side)
    return Plan(state, ship, tuple(each.name for each in declared(state.rules, given.names(stunts))))


def strike_odds(
    scenario: battle.Scenario,
    at: Iterable[float],
    *,
    weapon: str | None = None,
    targeting: int | None = None,
    deviation: int | None = None,
    radius: float | None = None,
    heading: float = 0,
    side: str | int | None = None,
) -> Strike:
    """For a shot from the side's HQ ship, or the stock one."""
    state, shot = strike_trial(scenario, weapon, targeting, deviation, radius, side)
    plan = Plan(state, shot, heading=strip_heading(heading))
    return Strike(plan=plan, **fields_of(plan.odds(given.point(at))))


def best_lz(
    scenario: battle.Scenario,
    *,
    stunts: Iterable[str] = (),
    ld: int | None = None,
    goal: str | None = None,
    objective: Iterable[float] | None = None,
    reach: float | None = None,
    top: int = MARKED,
    side: str | int | None = None,
) -> BestPlaces:
    """The LZs most likely to meet a goal. An objective or a reach implies the goal "near"."""
    plan = _landing_plan(scenario, stunts, ld, side)
    state = plan.state
    near = objective is not None or reach is not None
    wanted = GOALS[given.named("goal", goal or ("near" if near else "clear"), GOALS)]
    if near and wanted != "near":
        raise BadInput("--objective and --reach go with --goal near.")
    if objective is not None:
        point = on_top(state, given.place(objective))[:2]
    elif wanted == "near" and not state.scenario.objective.zones:
        raise BadInput("The scenario has no zone to be near. Give an objective, as with --objective X,Y.")
    else:
        point = usual_objective(state.scenario)
    reach = REACH if reach is None else given.number("The reach", reach, 0, 200)
    return _best(replace(plan, goal=wanted, objective=point, reach=reach), top)


def best_strike(
    scenario: battle.Scenario,
    *,
    weapon: str | None = None,
    targeting: int | None = None,
    deviation: int | None = None,
    radius: float | None = None,
    heading: float = 0,
    goal: str = "hits",
    top: int = MARKED,
    side: str | int | None = None,
) -> BestPlaces:
    """The aim points that hit most enemies and fewest friends or, with the goal "out", take them out."""
    state, shot = strike_trial(scenario, weapon, targeting, deviation, radius, side)
    wanted = STRIKE_GOALS[given.named("goal", goal, STRIKE_GOALS)]
    return _best(Plan(state, shot, heading=strip_heading(heading), strike_goal=wanted), top)


def _best(plan: Plan, top: int) -> BestPlaces:
    return BestPlaces(survey(plan, given.whole("The number of places (--top)", top, 1, MOST_PLACES)))


def travel_odds(
    scenario: Scenario = BARE, *, time: int | str | None = None, speed: int | None = None
) -> list[float]:
    """The chance of having arrived by each travel roll, ending at 1."""
    rules, speed = trip(scenario, time, speed)
    return travel.arrival_chances(rules, speed)


def comms_odds(scenario: Scenario = BARE, *, value: int | None = None, target: int | None = None) -> float:
    """The chance that a comms roll passes, in the scenario's weather."""
    return float(call(scenario, value, target).chance)


def cover_named(cover: str | None) -> Cover:
    return "none" if cover is None else COVERS[given.named("cover", cover, COVERS)]


def shot_odds(
    scenario: battle.Scenario = BARE,
    *,
    weapon: str,
    range: float,
    mode: str | None = None,
    bs: int | None = None,
    cover: str | None = None,
    armour: str | None = None,
    wargear: Iterable[str] = (),
    skills: Iterable[str] = (),
    target_skills: Iterable[str] = (),
) -> Attack:
    """What a stock ganger who stood still does to another, with the scenario's rules and kit."""
    attacker = Ganger([weapon], skills, wargear, bs=bs)
    target = Ganger(skills=target_skills, armour=armour)
    pair = firing_range(skirmish(scenario), attacker, target, range, mode)
    return attack_of(pair, duel_shot(pair, mode, cover_named(cover)))


def fight_odds(
    scenario: battle.Scenario = BARE,
    *,
    weapons: Iterable[str] = (),
    target_weapons: Iterable[str] = (),
    charging: bool = False,
    skills: Iterable[str] = (),
    target_skills: Iterable[str] = (),
) -> Round:
    """One round between stock gangers, with the scenario's rules and kit."""
    pair = duel(skirmish(scenario), Ganger(weapons, skills), Ganger(target_weapons, target_skills))
    return round_of(pair, charging)
