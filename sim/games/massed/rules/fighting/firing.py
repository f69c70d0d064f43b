"""An attack: its counter, its dice and its casualties, and the exact odds of all three."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from sim.dice.rolls import Check, Roll, modifiers
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.games.massed.rules.events import Aimed, Blows
from sim.games.massed.rules.field import COVERS, Cover
from sim.games.massed.rules.fighting.aiming import Share, check_shares, dice_of, has_target, weapon_of
from sim.games.massed.rules.fighting.sight import ranges
from sim.games.massed.rules.fighting.suppression import ALWAYS, Pressure, Target, pressure
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Command, Massed, Play, change, remove, take_go
from sim.games.massed.rules.turn.morale import chance_to_act, dares
from sim.games.massed.rules.units import Order, Profile, Unit, Weapon
from sim.saved import saved
from sim.table.shapes import TOUCH, Floats
from sim.words import count

Dice = dict[Weapon, int]
FIRES_IN: dict[Order, str] = {"first fire": "first fire", "advance": "advance fire"}


@rule("massed.fire")
def hit_check(rules: Rules, weapon: Weapon, cover: Cover) -> Check:
    """For each die."""
    by_cover = {"": 0, "soft": rules.massed.soft_cover, "hard": rules.massed.hard_cover}
    added = modifiers((f"{cover} cover", by_cover[cover]))
    return Check(1, weapon.to_hit, added, always_passes=ALWAYS * (rules.six_always_hits == "on"))


def save_check(weapon: Weapon, profile: Profile) -> Check | None:
    """For each hit. None if no roll could save it."""
    check = Check(1, profile.save, modifiers((weapon.name, weapon.save)))
    return check if profile.save and check.chance else None


def kill_chance(rules: Rules, weapon: Weapon, profile: Profile, cover: Cover) -> float:
    save = save_check(weapon, profile)
    return float(hit_check(rules, weapon, cover).chance) * (1 - float(save.chance) if save else 1)


def needs(check: Check) -> str:
    """The face that each die must show: "5+"."""
    least = next((face for face in range(1, 7) if check.passes((face,))), None)
    return f"{least or check.target - sum(each.value for each in check.modifiers)}+"


class Lot(NamedTuple):
    """Stands of one kind in one kind of cover, which take their hits together."""

    profile: Profile
    cover: Cover
    numbers: list[int]  # the nearest first
    dice: Dice


def lots(state: Massed, unit: Unit, target: Unit, dice: Dice) -> list[Lot]:
    away, covers = ranges(state, unit, target), state.field.cover(target.points).tolist()
    found: dict[tuple[str, int], Lot] = {}
    nearest = np.argsort(away.min(0), kind="stable").tolist()
    dealt: dict[int, Dice] = {}
    for weapon, many in dice.items():
        reach = away[[weapon in each.profile.weapons for each in unit.alive]].min(0).tolist()
        exposed = [index for index in nearest if reach[index] <= weapon.range + TOUCH]
        for place, index in enumerate(exposed):
            dealt.setdefault(index, {})[weapon] = many // len(exposed) + (place < many % len(exposed))
    for index in filter(dealt.__contains__, nearest):
        profile, cover = target.alive[index].profile, covers[index]
        lot = found.setdefault((profile.name, cover), Lot(profile, COVERS[cover], [], {}))
        lot.numbers.append(target.numbers[index])
        lot.dice.update(
            {weapon: lot.dice.get(weapon, 0) + many for weapon, many in dealt[index].items() if many}
        )
    return list(found.values())


def as_target(unit: Unit) -> Target:
    return Target(unit.models, unit.armoured, unit.counters, unit.firers, unit.morale)


def pressure_on(rules: Rules, target: Unit, dice: Dice) -> Pressure:
    return pressure(rules, as_target(target), [(many, weapon.save) for weapon, many in dice.items()])


def by_target(unit: Unit, shares: Sequence[Share]) -> dict[str, Dice]:
    found: dict[str, Dice] = {}
    for target, name, many in shares:
        dice, weapon = found.setdefault(target, {}), weapon_of(unit, name)
        dice[weapon] = dice.get(weapon, 0) + many
    return found


class Forecast(NamedTuple):
    pressure: Pressure
    may_act: float  # for the rest of this turn
    losses: list[float]  # the chance of each number of stands
    lots: list[Lot]

    @property
    def mean_losses(self) -> float:
        return sum(many * chance for many, chance in enumerate(self.losses))


@lru_cache(1024)
def _binomial(dice: int, chance: float) -> Floats:
    return np.array([comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)])


def forecast(state: Massed, unit: Unit, target: Unit, dice: Dice) -> Forecast:
    """If the unit does fire."""
    rules, losses, struck = state.rules, np.ones(1), lots(state, unit, target, dice)
    for lot in struck:
        kills, most = np.ones(1), len(lot.numbers)
        for weapon, many in lot.dice.items():
            kills = np.convolve(kills, _binomial(many, kill_chance(rules, weapon, lot.profile, lot.cover)))
        losses = np.convolve(losses, [*kills[:most], kills[most:].sum()])
    pressed = pressure_on(rules, target, dice)
    return Forecast(pressed, float(chance_to_act(rules, target, pressed.counters)), losses.tolist(), struck)


def cannot_fire(state: Massed, unit: Unit) -> str | None:
    """In this phase, whatever its targets."""
    if unit.order not in FIRES_IN:
        why = "falling back" if unit.falling_back else "on charge orders"
        return f"{unit.name} is {why}, and does not shoot."
    if FIRES_IN[unit.order] != state.phase:
        return f"{unit.name} is on {unit.order} orders, and shoots in the {FIRES_IN[unit.order]} phase."
    if unit.may_act is False:
        return f"{unit.name} is pinned: it failed its check this turn."
    return f"{unit.name} has had its go." if state.phase in unit.done else None


def can_fire(state: Massed, unit: Unit) -> bool:
    return cannot_fire(state, unit) is None and has_target(state, unit)


@saved("massed.fire")
@dataclass(frozen=True)
class Fire(Command):
    unit: str
    shares: tuple[Share, ...]

    def check(self, state: Massed) -> None:
        state.require_phase("firing", "first fire", "advance fire")
        if reason := cannot_fire(state, unit := state.own(self.unit)):
            raise Refused(reason)
        check_shares(state, unit, self.shares)

    def run(self, play: Play) -> None:
        if dares(play, unit := take_go(play, self.unit)):
            for name, dice in by_target(unit, self.shares).items():
                struck = lots(play.state, unit, play.state.units[name], dice)
                _press(play, unit, play.state.units[name], dice)
                for lot in struck:
                    for weapon, many in lot.dice.items():
                        _volley(play, unit, name, lot, weapon, many)


def _press(play: Play, unit: Unit, target: Unit, dice: Dice) -> None:
    pressed, many = pressure_on(play.state.rules, target, dice), sum(dice.values())
    change(play, target.name, counters=pressed.counters, firers=target.firers + 1)
    words = "massed.targets", "", "", ""
    if pressed.needed is not None:
        halved = f" count as {pressed.counted:g}" * (pressed.counted != many)
        law = "weapons" if halved else "more" if pressed.needed > target.models else "threshold"
        verdict = count(pressed.counters, "counter") if pressed.gained else "No counter"
        text = f"{dice_of(many)} from {unit.name}{halved}, needed {pressed.needed}"
        words = f"suppression.{law}", f"Fire on {target.name}", verdict, text
    aimed = Aimed(
        *words, "warning" if pressed.gained else "plain", target=target.name,
        start=unit.centre, end=target.centre, dice=many, suppressed=pressed.gained,
    )  # fmt: skip
    log(play, unit, aimed)


def _volley(play: Play, unit: Unit, name: str, lot: Lot, weapon: Weapon, dice: int) -> None:
    target, hit = play.state.units[name], hit_check(play.state.rules, weapon, lot.cover)
    left = [number for number in lot.numbers if not target.stands[number].lost]
    if not left:
        return

    def tell(law: str, title: str, verdict: str, text: str, roll: Roll | None, kills: int) -> None:
        fallen = tuple(target.stands[number].at for number in left[:kills])
        if kills > len(left):
            text += f". Only {count(len(left), 'such stand')} could be hit"
        if fallen:
            remove(play, name, left[:kills])
        event = Blows(
            law, title, f"{len(fallen)} lost" if fallen else verdict,
            text, "harm" if fallen else "plain",
            target=name, roll=roll, at=target.stands[left[0]].at, fallen=fallen,
        )  # fmt: skip
        log(play, unit, event)

    title, where = f"{weapon.name.capitalize()} at {name}", f" in {lot.cover} cover" * bool(lot.cover)
    if not hit.chance:
        tell("massed.fire", title, "Cannot hit", f"{dice_of(dice)} would need {needs(hit)}{where}", None, 0)
        return
    faces, save = cup_of(play, unit).roll("massed.fire", dice), save_check(weapon, lot.profile)
    hits = sum(hit.passes((face,)) for face in faces)
    text = f"{dice_of(dice)} needing {needs(hit)}{where}: {count(hits, 'hit')}"
    text += ", no save" * bool(hits and not save)
    roll = Roll(faces, chance=float(hit.chance), successes=hits)
    tell("massed.fire", title, count(hits, "hit") if hits else "Miss", text, roll, 0 if save else hits)
    if hits and save:
        faces = cup_of(play, target).roll("massed.save", hits)
        saved = sum(save.passes((face,)) for face in faces)
        text = f"{dice_of(hits)} needing {needs(save)}: {saved} saved"
        roll = Roll(faces, chance=float(1 - save.chance), successes=hits - saved)  # the firer's luck
        tell("massed.save", f"{name} saves", "Saved", text, roll, hits - saved)
