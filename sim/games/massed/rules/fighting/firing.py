"""An attack: its counter, its dice and its casualties."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sim.dice.rolls import Check, Roll, modifiers
from sim.engine.pools import roll_pool
from sim.engine.rolling import Actor, cup_of, log
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.massed.rules.events import Aimed, Hampered, Saves, Volley
from sim.games.massed.rules.field import COVERS, Cover
from sim.games.massed.rules.fighting.aiming import Arcs, Share, check_shares, weapon_of
from sim.games.massed.rules.fighting.sight import ranges
from sim.games.massed.rules.fighting.suppression import Pressure, as_target, pressure, share_kept
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Command, Massed, PhaseName, Play, put, remove, take_go
from sim.games.massed.rules.turn.morale import check_not_pinned, dares
from sim.games.massed.rules.units import Order, Profile, Unit, Weapon
from sim.saved import saved
from sim.table.shapes import TOUCH
from sim.table.terrain import Point

Dice = dict[Weapon, int]
FIRES_IN: dict[Order, PhaseName] = {"first fire": "first fire", "advance": "advance fire"}


@rule("massed.fire")
def hit_check(rules: Rules, weapon: Weapon, cover: Cover) -> Check:
    """What each attack die needs to hit."""
    by_cover = {"": 0, "soft": rules.massed.soft_cover, "hard": rules.massed.hard_cover}
    check = Check(1, weapon.to_hit, modifiers((f"{cover} cover", by_cover[cover])))
    return check._replace(always_passes=check.sides) if rules.six_always_hits == "on" else check


@rule("massed.save")
def save_check(rules: Rules, weapon: Weapon, profile: Profile) -> Check | None:
    """What a stand needs to save a hit, or None if no roll could."""
    check = Check(1, profile.save, modifiers((weapon.name, weapon.save)))
    return check if profile.save and check.chance else None


class Lot(NamedTuple):
    """Stands of one kind in one kind of cover, which take their hits together."""

    profile: Profile
    cover: Cover
    numbers: list[int]  # the nearest first
    dice: Dice


def lots(state: Massed, unit: Unit, target: Unit, dice: Dice) -> list[Lot]:
    """Deal the dice out evenly over the target's stands that they can reach, the nearest first."""
    away = ranges(state, unit, target)
    nearest = np.argsort(away.min(0), kind="stable").tolist()
    dealt: dict[int, Dice] = {}
    for weapon, many in dice.items():
        reach = away[[weapon in each.profile.weapons for each in unit.alive]].min(0).tolist()
        exposed = [index for index in nearest if reach[index] <= weapon.range + TOUCH]
        for place, index in enumerate(exposed):
            even, over = divmod(many, len(exposed))
            dealt.setdefault(index, {})[weapon] = even + 1 if place < over else even
    return in_lots(state, target, {index: dealt[index] for index in nearest if index in dealt})


def in_lots(state: Massed, target: Unit, dealt: dict[int, Dice]) -> list[Lot]:
    """`dealt` has the dice for some of the target's stands, the nearest first, by their places in `alive`."""
    covers = state.field.cover(target.points).tolist()
    found: dict[tuple[str, Cover], Lot] = {}
    for index in dealt:
        profile = target.alive[index].profile
        cover = COVERS[covers[index]]
        lot = found.setdefault((profile.name, cover), Lot(profile, cover, [], {}))
        lot.numbers.append(target.numbers[index])
        for weapon, many in dealt[index].items():
            if many:
                lot.dice[weapon] = lot.dice.get(weapon, 0) + many
    return list(found.values())


def pressure_on(rules: Rules, target: Unit, dice: Dice) -> Pressure:
    aimed = [(many, weapon.save) for weapon, many in dice.items()]
    return pressure(rules, as_target(rules, target), aimed)


def by_target(unit: Unit, shares: Sequence[Share]) -> dict[str, Dice]:
    found: dict[str, Dice] = {}
    for target, name, many in shares:
        dice = found.setdefault(target, {})
        weapon = weapon_of(unit, name)
        dice[weapon] = dice.get(weapon, 0) + many
    return found


def check_can_fire(state: Massed, unit: Unit) -> None:
    """Refuse a unit that cannot shoot in this phase, whatever its targets."""
    if unit.order not in FIRES_IN:
        why = "falling back" if unit.falling_back else "on charge orders"
        raise Refused(f"{unit.name} is {why}, and does not shoot.")
    phase = FIRES_IN[unit.order]
    if phase != state.phase:
        raise Refused(f"{unit.name} is on {unit.order} orders, and shoots in the {phase} phase.")
    check_not_pinned(unit)
    if phase in unit.done:
        raise Refused(f"{unit.name} has had its go.")


def still_to_fire(state: Massed, unit: Unit) -> bool:
    """Whether a unit's go at shooting is yet to come this turn. It is for the fire phases."""
    if unit.order not in FIRES_IN or FIRES_IN[unit.order] in unit.done:
        return False
    return unit.order == "advance" or state.phase != "advance fire"


@saved("massed.fire")
@dataclass(frozen=True)
class Fire(Command):
    unit: str
    shares: tuple[Share, ...]

    def check(self, state: Massed) -> None:
        state.check_phase("firing", "first fire", "advance fire")
        unit = state.own(self.unit)
        check_can_fire(state, unit)
        check_shares(state, unit, self.shares)

    def run(self, play: Play) -> None:
        unit = take_go(play, self.unit)
        if not dares(play, unit):
            return
        _note_fewer_dice(play, unit)
        for name, dice in by_target(unit, self.shares).items():
            struck = lots(play.state, unit, play.state.units[name], dice)
            log(play, unit, press(play, unit.centre, play.state.units[name], dice))
            roll_lots(play, unit, name, struck)


def _note_fewer_dice(play: Play, unit: Unit) -> None:
    if share_kept(play.state.rules, unit.counters) == 1:
        return
    arcs = Arcs(play.state, unit)
    full = sum(arcs.in_reach.values())
    kept = sum(arcs.pool.values())
    if kept < full:
        log(play, unit, Hampered("suppression.half-move", what="dice", full=full, kept=kept))


def press(play: Play, start: Point, target: Unit, dice: Dice) -> Aimed:
    """Give the target a counter, if the dice are enough. Returns the event for the firer to log."""
    pressed = pressure_on(play.state.rules, target, dice)
    put(play, replace(target, counters=pressed.counters, fresh=pressed.fresh, firers=target.firers + 1))
    many = sum(dice.values())
    if pressed.needed is None:
        law = "massed.targets"
    elif pressed.counted != many:
        law = "suppression.weapons"
    elif pressed.needed > target.models:
        law = "suppression.more"
    else:
        law = "suppression.threshold"
    return Aimed(
        law,
        target=target.name,
        start=start,
        end=target.centre,
        dice=many,
        suppressed=pressed.gained,
        counted=pressed.counted,
        needed=pressed.needed,
    )


def roll_lots(play: Play, firer: Actor, target: str, struck: Sequence[Lot]) -> None:
    for lot in struck:
        for weapon in lot.dice:
            _volley(play, firer, play.state.units[target], lot, weapon)


def _volley(play: Play, firer: Actor, target: Unit, lot: Lot, weapon: Weapon) -> None:
    """Roll one weapon's dice at what is left of a lot, and then the saves."""
    left = [number for number in lot.numbers if not target.stands[number].lost]
    if not left:
        return
    hit = hit_check(play.state.rules, weapon, lot.cover)
    save = save_check(play.state.rules, weapon, lot.profile)
    at = target.stands[left[0]].at
    roll = None
    hits = 0
    if hit.chance:
        faces, hits = roll_pool(cup_of(play, firer), "massed.fire", hit, lot.dice[weapon])
        roll = _pool_roll(faces, hit, float(hit.chance), hits)
    volley = Volley(
        "massed.fire",
        target=target.name,
        roll=roll,
        at=at,
        fallen=() if save else _fell(play, target, left[:hits]),
        weapon=weapon.name,
        cover=lot.cover,
        dice=lot.dice[weapon],
        check=hit,
        hits=hits,
    )
    log(play, firer, volley)
    if hits and save:
        faces, saved_hits = roll_pool(cup_of(play, target), "massed.save", save, hits)
        unsaved = hits - saved_hits
        saves = Saves(
            "massed.save",
            target=target.name,
            roll=_pool_roll(faces, save, float(1 - save.chance), unsaved),  # the firer's luck
            at=at,
            fallen=_fell(play, target, left[:unsaved]),
            check=save,
            hits=hits,
            unsaved=unsaved,
        )
        log(play, firer, saves)


def _pool_roll(faces: tuple[int, ...], check: Check, chance: float, successes: int) -> Roll:
    """Luck is reckoned die by die, so it leaves out a house rule's checks of several dice."""
    if check.dice != 1:
        return Roll(faces, sides=check.sides)
    return Roll(faces, chance=chance, sides=check.sides, successes=successes)


def _fell(play: Play, target: Unit, numbers: list[int]) -> tuple[Point, ...]:
    """Remove those stands, and return where they stood."""
    if numbers:
        remove(play, target.name, numbers)
    return tuple(target.stands[number].at for number in numbers)
