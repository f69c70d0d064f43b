"""What a charge is worth, to the side to play and to its enemy."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.bot.outlook import Outlook, threat
from sim.games.skirmish.bot.worth import ANYONE, beating, felling, importance
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.movement import after_charge, plan_charge
from sim.games.skirmish.rules.movement.pace import allowance
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.wounds.fights import corners_if
from sim.games.skirmish.rules.wounds.melee import Corner, round_odds
from sim.table.shapes import Array, Floats
from sim.table.terrain import apart
from sim.words import percent

DETOUR = 1  # the inches by which the chart may overrate the walk of a charge
FOR_GOOD = 1.2  # whoever falls in a fight is out of action, where one who is shot down may get up
LEFT_STANDING = 0.35  # the share of a spot's danger that a charger faces, as no one fires into a fight
IN_THE_OPEN = 0.7  # and that one faces who falls short, among other targets
FALLING_SHORT = 0.08  # what it costs not to choose exactly where to stop
LONG_SHOT = 0.1  # the most by which the exact odds may better a rough guess at a charge's worth


class Onset(NamedTuple):
    worth: float
    enemy: Fighter
    reason: str


def charges(
    state: Skirmish, outlook: Outlook, fighter: Fighter, progress: Floats, caution: float, to_beat: float
) -> list[Onset]:
    """The charges that may be worth more than `to_beat`. `progress` is each waypoint's worth in itself."""
    if fighter.down:
        return []
    chart = outlook.chart
    reach = _reach(outlook, fighter)
    fury = outlook.temperament.fury
    found = []
    for enemy in state.enemies(fighter.side):
        if apart(fighter.at, enemy.at) > reach:
            continue
        waypoint = chart.nearest(enemy.at)
        if chart.costs(fighter.at)[waypoint] > reach + DETOUR:
            continue
        others = [each.name != enemy.name for each in outlook.foes]
        danger = caution * threat(outlook.fire_on_waypoints[others, waypoint])
        if enemy.down:
            worth = FOR_GOOD * importance(state, enemy) + progress[waypoint] - danger
            if (
                outlook.turns_left
                and worth > to_beat
                and not state.beset(enemy)
                and _gets_there(state, fighter, enemy)
            ):
                found.append(Onset(worth, enemy, f"Charges {enemy.name}, who is down, to finish it"))
            continue
        ground = progress[waypoint] - LEFT_STANDING * danger
        gain = FOR_GOOD * fury * beating(state, fighter, enemy)
        loss = FOR_GOOD * beating(state, enemy, fighter)
        win, lose = _usual_odds(state.rules, _bare(fighter), _bare(enemy))
        if ground + win * gain - lose * loss + LONG_SHOT < to_beat and not state.beset(enemy):
            continue
        if odds := charge_odds(state, fighter, enemy):
            win, lose = odds
            reason = f"Charges {enemy.name}: {percent(win, 0)} to win the fight"
            if state.beset(enemy):
                reason = f"Gangs up on {enemy.name}: {percent(win, 0)} to win its round"
            if win * gain > lose * loss:
                found.append(Onset(ground + win * gain - lose * loss, enemy, reason))
    return found


def dashes(outlook: Outlook, fighter: Fighter, progress: Floats, caution: float) -> list[Onset]:
    """The charges that would fall short. They go as far as a run, where an enemy is too near for one."""
    chart = outlook.chart
    _, run = allowance(outlook.state, fighter)
    costs = chart.costs(fighter.at)
    reach = _reach(outlook, fighter)
    found = []
    for enemy in outlook.foes:
        if reach + DETOUR < costs[chart.nearest(enemy.at)] < run + outlook.state.rules.move.charge_beyond:
            end = np.where(costs <= run + DETOUR, chart.costs(enemy.at), np.inf).argmin()
            worth = progress[end] - caution * IN_THE_OPEN * outlook.danger[end] - FALLING_SHORT
            found.append(Onset(worth, enemy, f"Charges toward {enemy.name}, to gain ground"))
    return found


def charge_threat(outlook: Outlook, fighter: Fighter, waypoints: Array) -> Floats:
    """A row for each enemy: what it would gain by charging the fighter on each of those waypoints."""
    rules = outlook.state.rules
    rows = np.zeros((len(outlook.foes), len(waypoints)))
    for row, enemy in enumerate(outlook.foes):
        reach = _reach(outlook, enemy)
        if fighter.down or not enemy.steady or apart(fighter.at, enemy.at) > reach + _reach(outlook, fighter):
            continue
        charger = _bare(enemy)
        charged = _bare(fighter)
        win, lose = _usual_odds(rules, charger, charged)
        gain = win * _felling(rules, charger, charged) - lose * _felling(rules, charged, charger)
        rows[row] = FOR_GOOD * max(0, gain) * (outlook.chart.costs(enemy.at)[waypoints] <= reach)
    return rows


def _reach(outlook: Outlook, fighter: Fighter) -> float:
    """How far from centre to centre a fighter can charge."""
    _, run = allowance(outlook.state, fighter)
    return run + 2 * outlook.chart.body.radius


def _bare(fighter: Fighter) -> Fighter:
    """A fighter with only what bears on a fight, so that like fighters share their odds."""
    return replace(
        ANYONE,
        profile=fighter.profile,
        weapons=fighter.weapons,
        save=fighter.save,
        armour=fighter.armour,
        flesh_wounds=fighter.flesh_wounds,
        broken=fighter.broken,
        skills=fighter.skills,
        wargear=fighter.wargear,
    )


_felling = lru_cache(1024)(felling)


@lru_cache(1024)
def _usual_odds(rules: Rules, charger: Fighter, enemy: Fighter) -> tuple[float, float]:
    """The chances that a charger wins and loses, one against one on level ground."""
    return _odds(rules, Corner(charger, charged=True), Corner(enemy))


def _odds(rules: Rules, one: Corner, other: Corner) -> tuple[float, float]:
    odds = round_odds(rules, one, other)
    if odds is None:  # a house rule rolls too many dice to count
        return (1, 0) if one.fighter.profile.a > other.fighter.profile.a else (0, 1)
    return float(odds[0]), float(odds[1])


def _gets_there(state: Skirmish, fighter: Fighter, enemy: Fighter) -> Fighter | None:
    """The fighter at the end of a charge; None if it would not get there."""
    try:
        way = plan_charge(state, fighter, enemy)
    except Refused:
        return None
    return None if way.short else after_charge(state, fighter, enemy, way)


def charge_odds(state: Skirmish, fighter: Fighter, enemy: Fighter) -> tuple[float, float] | None:
    """The chances that a charger wins and loses its first round; None if the charge would not get there."""
    charger = _gets_there(state, fighter, enemy)
    return _odds(state.rules, *corners_if(state, charger, enemy)) if charger else None
