"""Firing a shot that has been lined up."""

from dataclasses import dataclass, replace

from sim.dice.rolls import Cup, Roll
from sim.dice.sources import Faces
from sim.engine.events import Event
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.games.skirmish.rules.events.ground import Fired
from sim.games.skirmish.rules.events.support import Struck
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.landing.scattering import stray
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import Shot, hit_chance, needed, roll_to_hit, take_aim
from sim.games.skirmish.rules.shooting.ammo import roll_ammo
from sim.games.skirmish.rules.state import Command, Play, Skirmish, change
from sim.games.skirmish.rules.strikes.blast import burst
from sim.games.skirmish.rules.wounds.harm import can_be_hit, d3, land_hit
from sim.saved import saved
from sim.table.blasts import resting_height
from sim.words import count, find, suggest


@rule("shooting.sustained")
def roll_shots(rules: Rules, cup: Cup, weapon: Weapon) -> tuple[Faces, int]:
    faces = cup.roll("shooting.sustained", weapon.sustained)
    return faces, sum(map(d3, faces)) or 1


@rule("shooting.blast")
def roll_miss(rules: Rules, cup: Cup, distance: float) -> tuple[Faces, float]:
    """How far a blast that misses scatters."""
    faces = cup.roll("shooting.blast", 1, 5)
    return faces, min(faces[0] * rules.shooting.blast_step, distance / 2)


def fire(play: Play, shot: Shot, title: str = "") -> None:
    shooter, weapon, rules = shot.shooter, shot.weapon, play.state.rules
    name, blow = shooter.name, weapon.blow(shooter.profile)
    cup, ammo_due = cup_of(play, shooter), False
    change(play, name, hidden=False)
    faces, shots = roll_shots(rules, cup, weapon)
    if faces:
        verdict, text = count(shots, "shot"), f"Each die is halved and rounded up for {name}'s {weapon.name}"
        log(play, shooter, Event("shooting.sustained", "Sustained fire", verdict, text, roll=Roll(faces)))
    for _ in range(shots):
        if not can_be_hit(play.state.model(shot.target.name)):
            break
        faces, hit = roll_to_hit(rules, cup, shot.needs)
        ammo_due |= faces[0] >= rules.shooting.ammo_on
        log(play, shooter, _fired(rules, shot, faces, hit, title or name))
        if weapon.radius:
            _blast(play, shot, hit)
        elif hit:
            land_hit(play, shot.target.name, blow)
    if ammo_due and play.state.fighters[name].place == "table":
        ammo = roll_ammo(play, shooter, "shooting.ammo", weapon.name, weapon.ammo, blow)
        if ammo.empty:
            change(play, name, empty=(*shooter.empty, weapon.name))
        if ammo.explosion:
            land_hit(play, name, ammo.explosion)


def _fired(rules: Rules, shot: Shot, faces: Faces, hit: bool, title: str) -> Fired:
    target, start = shot.target.name, shot.shooter.at
    reasons = f" ({', '.join(map(str, shot.modifiers))})" if shot.modifiers else ""
    rolled = " then ".join(map(str, faces))
    text = f"{shot.weapon.name.capitalize()}: rolled {rolled}, needed {needed(shot.needs)}{reasons}"
    roll = Roll(faces, shot.modifiers, shot.base, hit, float(hit_chance(rules, shot.needs)))
    entry = "shooting.hit", f"{title} at {target}", "Hit" if hit else "Miss", text
    return Fired(
        *entry, "harm" if hit else "plain", target=target, roll=roll, start=start, end=shot.at, hit=hit
    )


def _blast(play: Play, shot: Shot, hit: bool) -> None:
    shooter, rule, radius, end = shot.shooter, "shooting.blast", shot.weapon.radius, shot.at[:2]
    if not hit:
        faces, distance = roll_miss(play.state.rules, cup_of(play, shooter), shot.distance)
        why = f"A d5 = {sum(faces)}, and never more than half the range"
        end = stray(play, shooter, rule, shot.at, Roll(faces), distance, why)
    table = play.state.table
    height = shot.at[2] if end == shot.at[:2] else resting_height(table, end, shot.at[2])
    at = (*end, height) if table.holds(end) else None
    log(play, shooter, Struck(rule, aim=shot.at, end=end, at=at, radius=radius, orbital=False))
    if at:
        # A ship shot at over its LZ is caught there, wherever it went on to.
        passing = replace(shot.target, at=shot.at) if isinstance(shot.target, Craft) else None
        burst(play, at, radius, shot.weapon.blow(shooter.profile), passing=passing)


@saved("shoot")
@dataclass(frozen=True)
class Shoot(Command):
    fighter: str
    target: str
    weapon: str

    def shot(self, state: Skirmish) -> Shot:
        shooter = state.own_fighter(self.fighter)
        weapons = {weapon.name: weapon for weapon in shooter.weapons}
        if (name := find(self.weapon, weapons)) is None:
            raise Refused(f"{shooter.name} has no {self.weapon}. {suggest(self.weapon, weapons)}".strip())
        return take_aim(state, shooter, state.model(self.target), weapons[name])

    def check(self, state: Skirmish) -> None:
        state.require_phase("shooting", "shooting")
        self.shot(state)

    def run(self, play: Play) -> None:
        shot = self.shot(play.state)
        change(play, self.fighter, shot=True)
        fire(play, shot)
