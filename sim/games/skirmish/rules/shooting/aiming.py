"""Lining up a shot: sight, range, modifiers, and which targets a fighter may choose."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sim.dice.exact import chance_that, chances
from sim.dice.rolls import Cup, Modifier, modifiers
from sim.dice.sources import Faces
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.seeing import Cover, cover, foes_in_sight, in_arc, view
from sim.games.skirmish.rules.wounds.harm import can_be_hit
from sim.table.terrain import Spot, bearing_to, gap
from sim.words import inches


class Shot(NamedTuple):
    shooter: Fighter
    target: Fighter | Craft
    weapon: Weapon
    at: Spot  # where the target is shot at
    distance: float
    base: int  # the roll needed before modifiers
    modifiers: tuple[Modifier, ...]

    @property
    def needs(self) -> int:
        return self.base - sum(modifier.value for modifier in self.modifiers)


@rule("shooting.hit")
def roll_to_hit(rules: Rules, cup: Cup, needs: int) -> tuple[Faces, bool]:
    faces = cup.roll("shooting.hit")
    if needs <= 6:
        return faces, faces[0] >= max(2, needs)
    if faces[0] < 6 or needs > 9:
        return faces, False
    second = cup.roll("shooting.hit")
    return faces + second, second[0] >= needs - 3


@lru_cache(256)
def hit_chance(rules: Rules, needs: int) -> Fraction:
    return chance_that(chances(lambda cup: roll_to_hit(rules, cup, needs)), lambda rolled: rolled[1])


def needed(needs: int) -> str:
    if needs > 6:
        return f"a 6, then {needs - 3} or more" if needs <= 9 else f"{needs}, which cannot be rolled"
    return f"{max(2, needs)} or more"


def line_up(
    state: Skirmish,
    shooter: Fighter,
    target: Fighter | Craft,
    weapon: Weapon,
    at: Spot | None = None,
    extra: tuple[Modifier, ...] = (),
) -> Shot:
    """The shot as sight and range make it, whichever way the shooter faces."""
    rules, eye, body = state.rules, state.body(shooter), state.body(target, at)
    distance = gap(eye, body)
    if distance > weapon.range[1] + 1e-9:
        raise Refused(
            f"{target.name} is {inches(distance)} away; the {weapon.name} reaches {inches(weapon.range[1])}."
        )
    if (shelter := cover(state, eye, body)) is None:
        raise Refused(f"{view(state, eye, body).blocked_by} hides {target.name} from {shooter.name}.")
    found = shot_modifiers(rules, weapon, distance, shelter) + _target_modifiers(rules, target)
    return Shot(shooter, target, weapon, body.at, distance, base_to_hit(rules, shooter.bs), found + extra)


def base_to_hit(rules: Rules, bs: int) -> int:
    return rules.shooting.hit_base - bs


@rule("shooting.modifiers")
def shot_modifiers(rules: Rules, weapon: Weapon, distance: float, shelter: Cover) -> tuple[Modifier, ...]:
    """The modifiers to hit for range and cover."""
    if distance <= weapon.range[0] + 1e-9:
        for_range = ("short range", weapon.to_hit[0])
    else:
        for_range = ("long range", weapon.to_hit[1])
    return modifiers(for_range, (f"{shelter} cover", cover_modifier(rules, shelter)))


def _target_modifiers(rules: Rules, target: Fighter | Craft) -> tuple[Modifier, ...]:
    named = []
    if isinstance(target, Craft):
        named.append(("large target", rules.shooting.large_target))
        if target.hot:
            named.append(("Hot and Heavy", rules.hot_and_heavy.to_hit))
    elif target.moved >= rules.shooting.fast_move:
        named.append(("fast target", rules.shooting.fast_target))
    return modifiers(*named)


def needs_to_hit(rules: Rules, bs: int, weapon: Weapon, distance: float, shelter: Cover) -> int:
    """The roll that hits a fighter who has not moved fast. `hit_chance` gives the chance of making it."""
    found = shot_modifiers(rules, weapon, distance, shelter)
    return base_to_hit(rules, bs) - sum(modifier.value for modifier in found)


def shots_at(
    state: Skirmish,
    shooter: Fighter,
    target: Fighter | Craft,
    at: Spot | None = None,
    extra: tuple[Modifier, ...] = (),
) -> Iterator[Shot]:
    """A shot with each gun that could hit."""
    for weapon in shooter.guns:
        try:
            shot = line_up(state, shooter, target, weapon, at, extra)
        except Refused:
            continue
        if hit_chance(state.rules, shot.needs):
            yield shot


def unfit(state: Skirmish, fighter: Fighter) -> str | None:
    """Why a fighter can neither move nor shoot as it likes."""
    if fighter.place != "table":
        return f"{fighter.name} is not on the table."
    for word, holds in (("down", fighter.down), ("broken", fighter.broken), ("pinned", fighter.pinned)):
        if holds:
            return f"{fighter.name} is {word}."
    return f"{fighter.name} is fighting hand-to-hand." if state.engaged(fighter) else None


def cannot_shoot(state: Skirmish, fighter: Fighter) -> str | None:
    """Why a fighter has no shot in its own shooting phase."""
    if reason := unfit(state, fighter):
        return reason
    if fighter.shot:
        return f"{fighter.name} has already shot this turn."
    if fighter.action not in ("", "walk"):
        did = {"run": "ran", "charge": "charged", "overwatch": "went on overwatch"}.get(
            fighter.action, fighter.action
        )
        return f"{fighter.name} {did}, and has no shot this turn."
    return None if fighter.guns else f"{fighter.name} has no gun that can fire."


def take_aim(state: Skirmish, shooter: Fighter, target: Fighter | Craft, weapon: Weapon) -> Shot:
    """A shot that the fighter may choose in its own turn, or the reason why it may not."""
    if reason := cannot_shoot(state, shooter) or _no_target(state, shooter, target):
        raise Refused(reason)
    if weapon not in shooter.guns:
        raise Refused(
            f"The {weapon.name} {'is out of ammo' if weapon.name in shooter.empty else 'cannot be fired'}."
        )
    if _too_heavy(shooter, weapon):
        raise Refused(f"{shooter.name} moved, so the {weapon.name} cannot fire.")
    shot = line_up(state, shooter, target, weapon)
    if isinstance(target, Fighter):
        rivals = (
            each
            for each in foes_in_sight(state, shooter)
            if not each.down and not _no_target(state, shooter, each)
        )
        nearest = next(rivals, target)
        if gap(state.body(shooter), state.body(nearest)) < shot.distance - 1e-6:
            nearer = line_up(state, shooter, nearest, weapon)
            if hit_chance(state.rules, nearer.needs) >= hit_chance(state.rules, shot.needs):
                raise Refused(f"{nearest.name} is nearer, and {target.name} is no easier to hit.")
    return shot


def _too_heavy(shooter: Fighter, weapon: Weapon) -> bool:
    return weapon.kind == "heavy" and bool(shooter.action)


def could_shoot(state: Skirmish, shooter: Fighter, target: Fighter | Craft) -> bool:
    """Whether a fighter would have a shot that could hit a target this turn, if it faced it."""
    turned = replace(shooter, facing=bearing_to(shooter.at, target.at))
    if cannot_shoot(state, turned) or _no_target(state, turned, target):
        return False
    return any(not _too_heavy(turned, shot.weapon) for shot in shots_at(state, turned, target))


def _no_target(state: Skirmish, shooter: Fighter, target: Fighter | Craft) -> str | None:
    if target.side == shooter.side:
        return f"{target.name} is on {shooter.name}'s own side."
    if isinstance(target, Craft):
        if not target.on_table or not can_be_hit(target):
            return f"Of all craft, only a landed ship can be shot at, and {target.name} is not one."
    elif target.place != "table":
        return f"{target.name} is not on the table."
    elif target.hidden:
        return f"{target.name} is hiding."
    elif state.beset(target):
        return f"{target.name} is in a hand-to-hand fight, and no one fires into that."
    return (
        None if in_arc(state, shooter, target.at) else f"{target.name} is outside {shooter.name}'s front arc."
    )


def legal_shots(state: Skirmish, shooter: Fighter) -> Iterator[Shot]:
    if cannot_shoot(state, shooter):
        return
    targets: list[Fighter | Craft] = [*state.enemies(shooter.side), *state.fleet(1 - shooter.side)]
    for target in targets:
        for weapon in () if _no_target(state, shooter, target) else shooter.guns:
            try:
                yield take_aim(state, shooter, target, weapon)
            except Refused:
                continue


def cover_modifier(rules: Rules, shelter: str) -> int:
    return {"none": 0, "partial": rules.shooting.partial_cover, "full": rules.shooting.full_cover}[shelter]
