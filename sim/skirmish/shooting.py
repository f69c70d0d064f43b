"""Firing a shot that has been lined up."""

from dataclasses import dataclass

from sim.dice.rolls import Cup, Roll
from sim.dice.sources import Faces
from sim.engine.events import Event
from sim.engine.rulebook import Rulebook, rule
from sim.errors import Refused
from sim.skirmish.aiming import Shot, hit_chance, needed, roll_to_hit, take_aim
from sim.skirmish.ammo import roll_ammo
from sim.skirmish.blast import burst
from sim.skirmish.events import Fired, Scattered, Struck
from sim.skirmish.harm import can_be_hit, d3, land_hit
from sim.skirmish.kit import Weapon
from sim.skirmish.state import Command, Play, Skirmish, change
from sim.table.terrain import toward
from sim.words import count, degrees, find, inches, suggest


@rule("shooting.sustained")
def roll_shots(rules: Rulebook, cup: Cup, weapon: Weapon) -> tuple[Faces, int]:
    faces = cup.roll("shooting.sustained", weapon.sustained)
    return faces, sum(map(d3, faces)) or 1


@rule("shooting.blast")
def roll_miss(rules: Rulebook, cup: Cup, distance: float) -> tuple[Faces, float]:
    """How far a blast that misses scatters."""
    faces = cup.roll("shooting.blast", 1, 5)
    return faces, min(faces[0] * rules.length("shooting.blast-step"), distance / 2)


def fire(play: Play, shot: Shot, title: str = "") -> None:
    shooter, weapon, rules = shot.shooter, shot.weapon, play.state.rules
    name, side, blow = shooter.name, shooter.side, weapon.blow(shooter.profile)
    cup, ammo_due = play.cup(name, side), False
    change(play, name, hidden=False)
    faces, shots = roll_shots(rules, cup, weapon)
    if faces:
        text = f"Each die is halved and rounded up for {name}'s {weapon.name}"
        play.emit(
            Event(
                "shooting.sustained",
                "Sustained fire",
                count(shots, "shot"),
                text,
                side=side,
                actor=name,
                roll=Roll(faces),
            )
        )
    for _ in range(shots):
        if not can_be_hit(play.state.model(shot.target.name)):
            break
        faces, hit = roll_to_hit(rules, cup, shot.needs)
        ammo_due |= faces[0] >= rules["shooting.ammo-on"]
        play.emit(_fired(rules, shot, faces, hit, title))
        if weapon.radius:
            _blast(play, shot, hit)
        elif hit:
            land_hit(play, shot.target.name, blow)
    if ammo_due and play.state.fighters[name].place == "table":
        ammo = roll_ammo(play, "shooting.ammo", name, side, weapon.name, weapon.ammo, blow)
        if ammo.empty:
            change(play, name, empty=(*shooter.empty, weapon.name))
        if ammo.explosion:
            land_hit(play, name, ammo.explosion)


def _fired(rules: Rulebook, shot: Shot, faces: Faces, hit: bool, title: str) -> Fired:
    shooter = shot.shooter
    reasons = f" ({', '.join(map(str, shot.modifiers))})" if shot.modifiers else ""
    rolled = " then ".join(map(str, faces))
    text = f"{shot.weapon.name.capitalize()}: rolled {rolled}, needed {needed(shot.needs)}{reasons}"
    roll = Roll(faces, shot.modifiers, shot.base, hit, float(hit_chance(rules, shot.needs)))
    return Fired(
        "shooting.hit", f"{title or shooter.name} at {shot.target.name}", "Hit" if hit else "Miss", text,
        "harm" if hit else "plain", side=shooter.side, actor=shooter.name, target=shot.target.name, roll=roll,
        start=shooter.at, end=shot.at, hit=hit,
    )  # fmt: skip


def _blast(play: Play, shot: Shot, hit: bool) -> None:
    name, side, end = shot.shooter.name, shot.shooter.side, shot.at[:2]
    if not hit:
        cup = play.cup(name, side)
        faces, distance = roll_miss(play.state.rules, cup, shot.distance)
        bearing = cup.bearing("scatter.direction")
        end = toward(shot.at, bearing, distance)
        play.emit(
            Scattered(
                "shooting.blast", "Scatter", f"{inches(distance)} at {degrees(bearing)}",
                f"A d5 = {faces[0]}, and never more than half the range", side=side, actor=name,
                roll=Roll(faces), aim=shot.at, end=end, distance=distance, bearing=bearing,
            )
        )  # fmt: skip
    at = (*end, shot.at[2]) if play.state.table.holds(end) else None
    radius, blow = shot.weapon.radius, shot.weapon.blow(shot.shooter.profile)
    play.emit(
        Struck(
            "shooting.blast", side=side, actor=name, aim=shot.at, end=end, at=at, radius=radius, orbital=False
        )
    )
    if at:
        burst(play, at, radius, blow)
    if hit and play.state.model(shot.target.name).at != shot.at:
        land_hit(play, shot.target.name, blow)  # a ship hit over its LZ has already flown on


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
