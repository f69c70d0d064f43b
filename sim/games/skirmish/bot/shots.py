"""The shooting phase: the best shot for each fighter, and then whoever has not fired hides."""

from collections.abc import Iterator

from sim.engine.players import Choice
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.worth import hit_worth, hits
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.shooting.aiming import Shot, legal_shots
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import shot_odds
from sim.games.skirmish.rules.state import Skirmish
from sim.table.terrain import apart
from sim.words import percent

WORTH_THE_AMMO = 0.025
WORTH_HIDING = 0.015
HIDDEN_ENEMY = 0.05  # the danger from each enemy that it cannot see
SAFE_RADII = 2  # it fires no blast that is aimed within this many of its radii of a friend


def shots(state: Skirmish) -> Iterator[Choice]:
    for fighter in state.deployed(state.side):
        shot = max(legal_shots(state, fighter), key=lambda each: _worth(state, each), default=None)
        if shot and _worth(state, shot) >= WORTH_THE_AMMO:
            yield Choice(Shoot(fighter.name, shot.target.name, shot.weapon.name), _why(state, shot))


def _why(state: Skirmish, shot: Shot) -> str:
    odds = shot_odds(state, shot)
    if isinstance(shot.target, Fighter):
        effect = f"{percent(odds.taken_out, 0)} to take out"
    else:
        effect = f"{percent(odds.wounded, 0)} to damage"
    return f"Fires at {shot.target.name}: {percent(odds.hit, 0)} to hit, {effect}"


def _worth(state: Skirmish, shot: Shot) -> float:
    gun = shot.weapon
    own = state.deployed(state.side)
    if gun.radius and any(apart(each.at, shot.at) < SAFE_RADII * gun.radius for each in own):
        return 0
    return hits(state.rules, gun, shot.needs) * hit_worth(state, shot.target, gun.blow(shot.shooter.profile))


def hides(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    for fighter in state.deployed(state.side):
        if fighter.steady and not fighter.hidden and not fighter.shot:
            danger = outlook.danger[outlook.chart.nearest(fighter.at)] + HIDDEN_ENEMY * len(outlook.hiding)
            if outlook.temperament.caution * danger > WORTH_HIDING:
                yield Choice(Hide(fighter.name), "Has no shot worth taking, so keeps out of sight")
