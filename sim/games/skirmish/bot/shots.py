"""The shooting phase: the best shot for each fighter, and then whoever has not fired hides."""

import math
from collections.abc import Iterator
from operator import itemgetter

from sim.engine.players import Choice
from sim.games.skirmish.bot.objective import in_turn
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.worth import FURTHER_SHOTS, ammo_cost, burst_of, hit_worth, thrift
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.shooting.aiming import (
    Shot,
    could_share,
    is_reckless,
    legal_shots,
    on_target,
    share,
)
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import bystanders, shot_odds
from sim.games.skirmish.rules.state import Skirmish
from sim.table.terrain import apart
from sim.words import percent

WORTH_A_SHOT = 0.01
WORTH_BEING_SEEN = 0.04
WORTH_HIDING = 0.015
UNSEEN_DANGER = 0.05  # from each enemy that it cannot see, and from orbit
KEEPS_LOW = "Has no shot worth taking, so keeps out of sight"
FRIENDS = 2  # how many enemies a friend counts for, where a throw may go astray
SAFE_RADII = 2  # it fires no blast that is aimed within this many of its radii of a friend


def shots(state: Skirmish) -> Iterator[Choice]:
    for fighter in in_turn(state, lambda each: each.shot):
        rated = [(_net_worth(state, each), each) for each in legal_shots(state, fighter)]
        worth, shot = max(rated, key=itemgetter(0), default=(0, None))
        if shot and worth >= (WORTH_BEING_SEEN if fighter.hidden else WORTH_A_SHOT):
            shared = [share(state, shot, [other]) for other in could_share(state, shot)]
            _, shot = max(
                [(worth, shot), *((_net_worth(state, each), each) for each in shared)], key=itemgetter(0)
            )
            yield Choice(Shoot.of(shot), _why(state, shot))


def _net_worth(state: Skirmish, shot: Shot) -> float:
    return _worth(state, shot) - ammo_cost(state, shot.shooter, shot.weapon)


def _why(state: Skirmish, shot: Shot) -> str:
    odds = shot_odds(state, shot)
    if shot.weapon.web:
        effect = f"{percent(odds.webbed, 0)} to web"
    elif isinstance(shot.target, Fighter):
        effect = f"{percent(odds.taken_out, 0)} to take out"
    else:
        effect = f"{percent(odds.wounded, 0)} to damage"
    hit = percent(odds.hit, 0)
    if shot.shared:
        return f"Fires at {shot.target.name} ({hit} to hit), and at {shot.shared[0].target.name} too"
    return f"Fires at {shot.target.name}: {hit} to hit, {effect}"


def _worth(state: Skirmish, shot: Shot) -> float:
    gun = shot.weapon
    if gun.template or (gun.radius and gun.kind == "grenade"):
        return thrift(gun) * _worth_over_an_area(state, shot)
    own = state.deployed(state.side)
    if gun.radius and any(apart(each.at, shot.at) < SAFE_RADII * gun.radius for each in own):
        return 0
    targets = (shot, *shot.shared)
    # Each shot's part in a burst is worth less, the more of them fall on one target.
    crowding = math.pow(len(shot.in_turn) / len(targets), FURTHER_SHOTS) / len(shot.in_turn)
    worth = sum(_worth_alone(state, each) for aimed in targets for each in aimed.in_turn)
    return thrift(gun) * crowding * worth


def _worth_alone(state: Skirmish, shot: Shot) -> float:
    expected = burst_of(state.rules, shot.weapon) * float(on_target(state.rules, shot))
    return expected * hit_worth(state, shot.target, shot.blow)


def _worth_over_an_area(state: Skirmish, shot: Shot) -> float:
    """A flame or a thrown blast counts for all whom it may hit. It is never laid over a friend."""
    if is_reckless(state, shot):
        return 0
    worth = 0.0
    for name, chance in {shot.target.name: shot_odds(state, shot).hit, **bystanders(state, shot)}.items():
        model = state.model(name)
        weight = -FRIENDS if model.side == state.side else 1
        worth += weight * chance * hit_worth(state, model, shot.blow)
    return worth


def hides(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    for fighter in state.deployed(state.side):
        if not fighter.shot and fighter.action in ("", "walk") and wants_to_hide(outlook, fighter):
            yield Choice(Hide(fighter.name), KEEPS_LOW)


def hides_after_walking(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    """Those who have walked to where they have no shot. There may be no shooting phase to hide in."""
    for fighter in state.deployed(state.side):
        if fighter.action != "walk" or not wants_to_hide(outlook, fighter):
            continue
        at_ship = outlook.shots_at_quarry(fighter, moved=True)[outlook.chart.nearest(fighter.at)]
        if not at_ship and not outlook.shots(fighter, outlook.lines_to(fighter), moved=True).any():
            yield Choice(Hide(fighter.name), KEEPS_LOW)


def wants_to_hide(outlook: Outlook, fighter: Fighter) -> bool:
    if not fighter.steady or fighter.hidden:
        return False
    danger = outlook.danger[outlook.chart.nearest(fighter.at)] + UNSEEN_DANGER * len(outlook.hiding)
    if outlook.under_guns:
        danger += UNSEEN_DANGER
    return bool(outlook.temperament.caution * danger > WORTH_HIDING)
