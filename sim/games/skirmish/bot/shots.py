"""The shooting phase: the best shot for each fighter, and then whoever has not fired hides."""

import math
from collections.abc import Iterator

from sim.engine.players import Choice
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.worth import FURTHER_SHOTS, burst_of, hit_worth, thrift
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

WORTH_THE_AMMO = 0.025
WORTH_HIDING = 0.015
HIDDEN_ENEMY = 0.05  # the danger from each enemy that it cannot see
FRIENDS = 2  # how many enemies a friend counts for, where a throw may go astray
SAFE_RADII = 2  # it fires no blast that is aimed within this many of its radii of a friend


def shots(state: Skirmish) -> Iterator[Choice]:
    for fighter in state.deployed(state.side):
        shot = max(legal_shots(state, fighter), key=lambda each: _worth(state, each), default=None)
        if shot and _worth(state, shot) >= WORTH_THE_AMMO:
            shared = (share(state, shot, [other]) for other in could_share(state, shot))
            shot = max((shot, *shared), key=lambda each: _worth(state, each))
            yield Choice(Shoot.of(shot), _why(state, shot))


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
        if fighter.steady and not fighter.hidden and not fighter.shot:
            danger = outlook.danger[outlook.chart.nearest(fighter.at)] + HIDDEN_ENEMY * len(outlook.hiding)
            if outlook.temperament.caution * danger > WORTH_HIDING:
                yield Choice(Hide(fighter.name), "Has no shot worth taking, so keeps out of sight")
