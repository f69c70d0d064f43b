"""Firing a shot that has been lined up."""

from dataclasses import dataclass

from sim.dice.rolls import Cup, Roll
from sim.dice.sources import Faces
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.events.shooting import Fired, SustainedFire
from sim.games.skirmish.rules.events.support import Struck
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.landing.scattering import stray
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import Shot, hit_chance, roll_to_hit, take_aim
from sim.games.skirmish.rules.shooting.ammo import calls_for_ammo, roll_ammo
from sim.games.skirmish.rules.state import Command, Play, Skirmish, put
from sim.games.skirmish.rules.strikes.blast import burst
from sim.games.skirmish.rules.wounds.harm import can_be_hit, d3, land_hit
from sim.saved import saved
from sim.table.blasts import resting_height
from sim.words import find, suggest


@rule("shooting.sustained")
def roll_shots(rules: Rules, cup: Cup, weapon: Weapon) -> tuple[Faces, int]:
    """The sustained-fire dice, and how many shots they give. A weapon with none fires once."""
    if not weapon.sustained:
        return (), 1
    faces = cup.roll("shooting.sustained", weapon.sustained)
    return faces, sum(map(d3, faces))


@rule("shooting.blast")
def roll_miss(rules: Rules, cup: Cup, distance: float) -> tuple[Faces, float]:
    """The die, and how far it scatters a blast that missed at that range."""
    faces = cup.roll("shooting.blast", sides=rules.shooting.blast_die)
    return faces, min(faces[0] * rules.shooting.blast_step, distance * rules.shooting.blast_limit)


def fire(play: Play, shot: Shot, overwatch: bool = False) -> None:
    """Roll each of the weapon's shots, and then for ammo if any of them calls for it."""
    rules = play.state.rules
    shooter = shot.shooter
    put(play, replace(play.state.fighters[shooter.name], hidden=False))
    faces, shots = roll_shots(rules, cup_of(play, shooter), shot.weapon)
    if faces:
        event = SustainedFire("shooting.sustained", roll=Roll(faces), weapon=shot.weapon.name, shots=shots)
        log(play, shooter, event)
    ammo_due = False
    for _ in range(shots):
        if not can_be_hit(play.state.model(shot.target.name)):
            break
        faces = _fire_once(play, shot, overwatch)
        if calls_for_ammo(rules, faces):
            ammo_due = True
    if ammo_due and play.state.fighters[shooter.name].place == "table":
        _spend_ammo(play, shot)


def _fire_once(play: Play, shot: Shot, overwatch: bool) -> Faces:
    """Resolve one shot, and return its dice to hit."""
    rules = play.state.rules
    faces, hit = roll_to_hit(rules, cup_of(play, shot.shooter), shot.needs)
    chance = float(hit_chance(rules, shot.needs))
    event = Fired(
        "shooting.hit",
        target=shot.target.name,
        roll=Roll(faces, shot.modifiers, target=shot.base, passed=hit, chance=chance),
        start=shot.shooter.at,
        end=shot.at,
        hit=hit,
        weapon=shot.weapon.name,
        overwatch=overwatch,
    )
    log(play, shot.shooter, event)
    if shot.weapon.radius:
        _blast(play, shot, hit)
    elif hit:
        land_hit(play, shot.target.name, shot.blow)
    return faces


def _spend_ammo(play: Play, shot: Shot) -> None:
    weapon = shot.weapon
    shooter = play.state.fighters[shot.shooter.name]
    ammo = roll_ammo(play, shooter, "shooting.ammo", weapon.name, weapon.ammo, shot.blow)
    if ammo.empty:
        put(play, replace(shooter, empty=(*shooter.empty, weapon.name)))
    if ammo.explosion:
        land_hit(play, shooter.name, ammo.explosion)


def _blast(play: Play, shot: Shot, hit: bool) -> None:
    shooter = shot.shooter
    radius = shot.weapon.radius
    end = shot.at[:2]
    if not hit:
        faces, distance = roll_miss(play.state.rules, cup_of(play, shooter), shot.distance)
        end = stray(play, shooter, "shooting.blast", shot.at, Roll(faces), distance)
    table = play.state.table
    height = shot.at[2] if end == shot.at[:2] else resting_height(table, end, shot.at[2])
    at = (*end, height) if table.holds(end) else None
    log(play, shooter, Struck("shooting.blast", aim=shot.at, end=end, at=at, radius=radius, orbital=False))
    if at:
        # A ship shot at over its LZ is caught there, wherever it went on to.
        passing = replace(shot.target, at=shot.at) if isinstance(shot.target, Craft) else None
        burst(play, at, radius, shot.blow, passing=passing)


@saved("shoot")
@dataclass(frozen=True)
class Shoot(Command):
    fighter: str
    target: str
    weapon: str

    def shot(self, state: Skirmish) -> Shot:
        shooter = state.own_fighter(self.fighter)
        weapons = {weapon.name: weapon for weapon in shooter.weapons}
        name = find(self.weapon, weapons)
        if name is None:
            raise Refused(f"{shooter.name} has no {self.weapon}. {suggest(self.weapon, weapons)}".strip())
        return take_aim(state, shooter, state.model(self.target), weapons[name])

    def check(self, state: Skirmish) -> None:
        state.require_phase("shooting", "shooting")
        self.shot(state)

    def run(self, play: Play) -> None:
        shot = self.shot(play.state)
        put(play, replace(shot.shooter, shot=True))
        fire(play, shot)
