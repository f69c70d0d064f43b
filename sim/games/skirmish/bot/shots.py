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


def shots(state: Skirmish) -> Iterator[Choice]:
    for fighter in state.deployed(state.side):
        shot = max(legal_shots(state, fighter), key=lambda each: _worth(state, each), default=None)
        if shot and _worth(state, shot) >= WORTH_THE_AMMO:
            odds = shot_odds(state, shot)
            effect = (
                f"{percent(odds.taken_out, 0)} to take out"
                if isinstance(shot.target, Fighter)
                else f"{percent(odds.wounded, 0)} to damage"
            )
            reason = f"Fires at {shot.target.name}: {percent(odds.hit, 0)} to hit, {effect}"
            yield Choice(Shoot(fighter.name, shot.target.name, shot.weapon.name), reason)


def _worth(state: Skirmish, shot: Shot) -> float:
    gun, own = shot.weapon, state.deployed(state.side)
    if gun.radius and any(apart(each.at, shot.at) < 2 * gun.radius for each in own):
        return 0
    return hits(state.rules, gun, shot.needs) * hit_worth(state, shot.target, gun.blow(shot.shooter.profile))


def hides(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    for fighter in state.deployed(state.side):
        if fighter.steady and not fighter.hidden and not fighter.shot:
            danger = outlook.danger[outlook.chart.nearest(fighter.at)] + 0.05 * len(outlook.hiding)
            if outlook.temperament.caution * danger > WORTH_HIDING:
                yield Choice(Hide(fighter.name), "Has no shot worth taking, so keeps out of sight")
