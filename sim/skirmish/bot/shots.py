"""The shooting phase: the best shot for each fighter, and then whoever has not fired hides."""

from collections.abc import Iterator

from sim.skirmish.aiming import Shot, legal_shots
from sim.skirmish.bot.choice import Choice
from sim.skirmish.bot.outlook import Outlook
from sim.skirmish.bot.worth import harm, importance
from sim.skirmish.hiding import Hide
from sim.skirmish.models import Fighter
from sim.skirmish.shooting import Shoot
from sim.skirmish.shot_odds import shot_odds
from sim.skirmish.state import Skirmish
from sim.table.terrain import apart
from sim.words import percent

WORTH_THE_AMMO = 0.025


def shots(state: Skirmish) -> Iterator[Choice]:
    for fighter in state.deployed(state.side):
        rated = [
            (importance(state, shot.target) * harm(odds := shot_odds(state, shot), shot.target), shot, odds)
            for shot in legal_shots(state, fighter)
            if not _endangers_friends(state, shot)
        ]
        for worth, shot, odds in sorted(rated, key=lambda each: -each[0]):
            if worth >= WORTH_THE_AMMO:
                effect = (
                    f"{percent(odds.taken_out, 0)} to take out"
                    if isinstance(shot.target, Fighter)
                    else f"{percent(odds.wounded, 0)} to damage"
                )
                reason = f"Fires at {shot.target.name}: {percent(odds.hit, 0)} to hit, {effect}"
                yield Choice(Shoot(fighter.name, shot.target.name, shot.weapon.name), reason)


def _endangers_friends(state: Skirmish, shot: Shot) -> bool:
    near = shot.weapon.radius + 2
    return bool(shot.weapon.radius) and any(
        apart(each.at, shot.at) < near for each in state.deployed(state.side)
    )


def hides(state: Skirmish, outlook: Outlook) -> Iterator[Choice]:
    for fighter in state.deployed(state.side):
        if (
            fighter.steady
            and not fighter.hidden
            and not fighter.shot
            and fighter.action in ("", "walk", "overwatch")
        ):
            danger = outlook.danger[outlook.chart.nearest(fighter.at)] + 0.05 * len(outlook.hiding)
            if outlook.temperament.caution * danger > 0.015:
                yield Choice(Hide(fighter.name), "Has no shot worth taking, so keeps out of sight")
