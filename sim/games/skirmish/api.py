"""Exact odds on a scenario's table, outside any game."""

from collections.abc import Iterable
from dataclasses import replace

from sim.dice.rolls import Check
from sim.engine import battle
from sim.files import given
from sim.games.skirmish.odds import scatter as odds
from sim.games.skirmish.odds.trial import trial_state
from sim.games.skirmish.rules.calling import travel
from sim.games.skirmish.rules.calling.calls import comms_check, weather
from sim.games.skirmish.rules.kit import STOCK_RULES, SupportWeapon
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.scenario import Scenario, skirmish
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.table.table import Table

BARE = Scenario(name="Bare table", table=Table(48, 48), rules=STOCK_RULES)


def landing_trial(scenario: battle.Scenario, ld: int | None) -> tuple[Skirmish, Craft]:
    return trial_state(skirmish(scenario), ld=None if ld is None else given.whole("Leadership", ld, 1, 20))


def strike_trial(
    scenario: battle.Scenario,
    weapon: str | None,
    targeting: int | None,
    deviation: int | None,
    radius: float | None,
) -> tuple[Skirmish, SupportWeapon]:
    known = skirmish(scenario).support_weapons
    shot = SupportWeapon() if weapon is None else known[given.named("support weapon", weapon, known)]
    if deviation is not None:
        shot = replace(shot, deviation=given.whole("The deviation", deviation, 0, 12))
    if radius is not None:
        shot = replace(shot, radius=given.number("The radius", radius, 0, 24))
    if targeting is not None:
        targeting = given.whole("Targeting", targeting, 0, 24)
    state, _ = trial_state(skirmish(scenario), targeting=targeting)
    # No ship is landing, so one that starts on the table stays there to be hit.
    return replace(state, craft=Skirmish.of(scenario).craft), shot


def trip(scenario: Scenario, time: int | str | None, speed: int | None) -> tuple[Rules, int]:
    rules = scenario.rules.changed({} if time is None else {"travel.time": time})
    state, ship = trial_state(skirmish(scenario))
    usual = travel.speed_of(state, ship)
    return rules, usual if speed is None else given.whole("Speed", speed, 1, 60)


def call(scenario: Scenario, value: int | None, target: int | None) -> Check:
    rules = scenario.rules.changed({} if target is None else {"call.target": target})
    state, _ = trial_state(skirmish(scenario))
    value = state.hq(0).communications if value is None else given.whole("Communications", value, -30, 30)
    return comms_check(rules, value, weather(rules))


def landing_odds(
    scenario: Scenario, at: Iterable[float], *, stunts: Iterable[str] = (), ld: int | None = None
) -> odds.LandingOdds:
    """For the first side's first ship, or the stock one. An illegal LZ raises `BadInput`."""
    state, ship = landing_trial(scenario, ld)
    return odds.landing_odds(state, ship, given.place(at), given.names(stunts))


def strike_odds(
    scenario: Scenario,
    at: Iterable[float],
    *,
    weapon: str | None = None,
    targeting: int | None = None,
    deviation: int | None = None,
    radius: float | None = None,
) -> odds.StrikeOdds:
    """For a shot from the first side's HQ ship, or the stock one."""
    state, shot = strike_trial(scenario, weapon, targeting, deviation, radius)
    return odds.strike_odds(state, shot, state.hq(0).targeting, given.point(at))


def travel_odds(
    scenario: Scenario = BARE, *, time: int | str | None = None, speed: int | None = None
) -> list[float]:
    """The chance of having arrived by each travel roll, ending at 1."""
    rules, speed = trip(scenario, time, speed)
    return travel.arrival_chances(rules, speed)


def comms_odds(scenario: Scenario = BARE, *, value: int | None = None, target: int | None = None) -> float:
    """The chance that a comms roll passes, in the scenario's weather."""
    return float(call(scenario, value, target).chance)
