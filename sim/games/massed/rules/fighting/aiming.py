"""Which of a unit's dice can be aimed at which enemy, and how they may be shared out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from sim.errors import Refused
from sim.games.massed.rules.fighting.sight import engagements, nearest_seen, ranges, seen_between
from sim.games.massed.rules.fighting.suppression import dice_kept, share_kept
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Unit, Weapon
from sim.table.rays import distances
from sim.table.shapes import TOUCH, Floats
from sim.words import centimetres, count, listed, suggest


class Share(NamedTuple):
    target: str
    weapon: str
    dice: int


def dice_of(many: float) -> str:
    return "1 die" if many == 1 else f"{many:g} dice"


def at_least(length: float) -> str:
    """Rounded up, so that a length just over a limit never reads as the limit."""
    return centimetres(np.ceil(length * 10 - TOUCH) / 10)


def weapon_of(unit: Unit, name: str) -> Weapon:
    known = {each.name: each for each in unit.dice}
    if name not in known:
        raise Refused(f"{unit.name} has no {name}. {suggest(name, known)}".strip())
    return known[name]


def fair_game(state: Massed, unit: Unit) -> list[Unit]:
    """The enemies that close combat does not rule out."""
    fighting = engagements(state)
    if unit.name in fighting:
        return [each for each in state.on_table if each.name in fighting[unit.name]]
    return [each for each in state.deployed(1 - unit.side) if each.name not in fighting]


def _dice_in_reach(unit: Unit, nearest: Floats) -> int:
    """`nearest` is how far each stand is from the nearest enemy that it sees."""
    stands = zip(unit.alive, nearest.tolist(), strict=True)
    return sum(
        each.dice for stand, away in stands for each in stand.profile.weapons if away <= each.range + TOUCH
    )


def has_target(state: Massed, unit: Unit) -> bool:
    def find() -> bool:
        if not share_kept(state.rules, unit.counters):
            return False
        nearest = nearest_seen(state, unit, fair_game(state, unit))
        return bool(_dice_in_reach(unit, nearest.min(1, initial=np.inf)))

    return state.known(("has a target", unit.name), find)


def exchange(state: Massed, unit: Unit) -> dict[str, tuple[int, int]]:
    """For a unit that might stand elsewhere: the dice that it could aim at each enemy, and they at it."""
    enemies = state.deployed(1 - unit.side)
    found = {}
    first = 0
    seen = seen_between(state.field, unit.points, np.vstack([each.points for each in enemies]))
    for enemy in enemies:
        part = seen[:, first : first + enemy.models]
        first += enemy.models
        found[enemy.name] = _dice_in_reach(unit, part.min(1)), _dice_in_reach(enemy, part.min(0))
    return found


class Arcs:
    """For each of a unit's dice, by weapon, the targets that its stand has in range and in sight."""

    def __init__(self, state: Massed, unit: Unit) -> None:
        self.unit = unit
        enemies = fair_game(state, unit)
        self.dice: dict[Weapon, list[list[str]]] = {weapon: [] for weapon in unit.dice}
        for stand, row in zip(unit.alive, nearest_seen(state, unit, enemies).tolist(), strict=True):
            for weapon in stand.profile.weapons:
                reach = weapon.range + TOUCH
                names = [each.name for each, away in zip(enemies, row, strict=True) if away <= reach]
                self.dice[weapon] += [names] * weapon.dice
        reached = {name for dice in self.dice.values() for die in dice for name in die}
        self.targets = [each for each in enemies if each.name in reached]
        self.in_reach = {weapon: sum(map(bool, dice)) for weapon, dice in self.dice.items()}
        share = share_kept(state.rules, unit.counters)
        self.hampered = share < 1
        self.pool = dice_kept(self.in_reach, share) if self.hampered else unit.dice  # all that it may roll

    def spare(self, shares: Iterable[Share], target: str, weapon: Weapon) -> int:
        """How many more of a weapon's dice can go to a target, while every share is still met."""
        dice = self.dice[weapon]
        given: dict[int, str] = {}

        def find(name: str, tried: set[int]) -> bool:
            """Give a target a die, if need be by finding another for the target that has it now."""
            able = [index for index, die in enumerate(dice) if name in die]
            for index in able:
                if index not in given:
                    given[index] = name
                    return True
            for index in able:
                other = given[index]
                if index not in tried and other != name:
                    tried.update(each for each, has in given.items() if has == other)
                    if find(other, tried | {each for each, has in given.items() if has == name}):
                        given[index] = name
                        return True
            return False

        wanted = [share for share in shares if share.weapon == weapon.name]
        left = max(0, self.pool[weapon] - sum(share.dice for share in wanted))
        if not wanted:
            return min(left, sum(target in die for die in dice))
        for share in wanted:
            for _ in range(share.dice):
                find(share.target, set())
        before = len(given)
        while len(given) < len(dice) and find(target, set()):
            pass
        return min(left, len(given) - before)


def check_reach(state: Massed, arcs: Arcs, target: Unit, weapons: Sequence[Weapon]) -> None:
    """Refuse a target at which none of those weapons can be aimed."""
    if any(arcs.spare((), target.name, each) for each in weapons):
        return
    unit = arcs.unit
    if any(target.name in die for each in weapons for die in arcs.dice[each]):
        raise Refused(
            f"{unit.name} is suppressed, and has no die of {listed(each.name for each in weapons)}."
        )
    fighting = engagements(state)
    if unit.name in fighting and target.name not in fighting[unit.name]:
        foes = listed(sorted(fighting[unit.name]))
        raise Refused(f"{unit.name} is in close combat, and can shoot only at {foes}.")
    if target.name in fighting and unit.name not in fighting:
        raise Refused(f"{target.name} is in close combat with {listed(sorted(fighting[target.name]))}.")
    armed = [any(each in stand.profile.weapons for each in weapons) for stand in unit.alive]
    longest = max(weapons, key=lambda each: each.range)
    apart = distances(unit.points[armed], target.points)
    nearest = apart.min()
    if nearest <= longest.range + TOUCH:
        nearest = ranges(state, unit, target)[armed].min()
    if np.isfinite(nearest):
        away = at_least(nearest)
        reach = centimetres(longest.range)
        raise Refused(f"{target.name} is {away} away; the range of the {longest.name} is {reach}.")
    one, other = np.unravel_index(apart.argmin(), apart.shape)
    if blocker := state.field.blocker(unit.points[armed][one], target.points[other]):
        raise Refused(f"{target.name} is out of sight, behind {blocker}.")
    raise Refused(f"{target.name} is out of sight.")


def check_shares(state: Massed, unit: Unit, shares: Sequence[Share]) -> None:
    if not shares:
        raise Refused(f"Aim some of {unit.name}'s dice at a target first.")
    for share in shares:
        state.enemy(share.target)
        weapon = weapon_of(unit, share.weapon)
        if share.dice < 1:
            raise Refused(f"A share is at least one die, not {share.dice}.")
        asked = sum(each.dice for each in shares if each.weapon == weapon.name)
        if asked > unit.dice[weapon]:
            raise Refused(f"{unit.name} has {dice_of(unit.dice[weapon])} of {weapon.name}, not {asked}.")
    arcs = Arcs(state, unit)
    for index, share in enumerate(shares):
        weapon = weapon_of(unit, share.weapon)
        target = state.units[share.target]
        check_reach(state, arcs, target, [weapon])
        asked = sum(each.dice for each in shares if each.weapon == weapon.name)
        if asked > arcs.pool[weapon]:
            most = dice_of(arcs.pool[weapon])
            raise Refused(f"{unit.name} is suppressed, and may roll {most} of {weapon.name}, not {asked}.")
        spare = arcs.spare(shares[:index], target.name, weapon)
        if share.dice > spare:
            raise Refused(
                f"Only {count(spare, 'spare die', 'spare dice')} of {weapon.name} can reach {target.name}, "
                f"not {share.dice}. The other stands are out of range or sight, or have their targets."
            )
