"""Lining up a shot: sight, range, and which targets a fighter may choose."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from sim.dice.rolls import Modifier
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.skirmish.rules.effects import (
    Given,
    permission,
    reroll_of,
    save_against,
)
from sim.games.skirmish.rules.kit import Blow, Weapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.guns import (
    firings,
    further_guns,
    has_moved,
    may_fire_running,
    must_stand_still,
    ready_guns,
    situation_of,
    stretched,
    traits_with,
    ways_to_fire,
)
from sim.games.skirmish.rules.shooting.template import Under, under_template
from sim.games.skirmish.rules.shooting.to_hit import (
    at_short_range,
    avoid_check,
    base_to_hit,
    hit_chance,
    modifiers_for,
)
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.blast import danger, exposed
from sim.games.skirmish.rules.turn.seeing import cover, foes_in_sight, in_arc, view
from sim.games.skirmish.rules.wounds.harm import can_be_hit
from sim.table.terrain import Spot, bearing_to, gap
from sim.words import inches


class Shot(NamedTuple):
    """A shot that is lined up, and not yet rolled."""

    shooter: Fighter
    target: Fighter | Craft
    weapon: Weapon
    at: Spot  # where the target is shot at
    distance: float
    base: int  # the roll needed before modifiers
    modifiers: tuple[Modifier, ...]
    helped_by: tuple[str, ...] = ()  # skills and sights that bear on it, and are no modifier
    avoid: Given | None = None  # the target's roll to avoid a hit
    under: tuple[Under, ...] = ()  # a template, which has no roll to hit
    skill: str = ""  # that gives the `further` shots
    further: tuple["Shot", ...] = ()  # at the same target
    two_guns: bool = False  # they come from other guns
    shared: tuple["Shot", ...] = ()  # the same attack, at each other target that shares its shots

    @property
    def needs(self) -> int:
        return self.base - sum(modifier.value for modifier in self.modifiers)

    @property
    def blow(self) -> Blow:
        blow = self.weapon.blow(self.shooter.profile)
        if self.shooter.traits:
            situation = situation_of(self.shooter, self.weapon)
            if given := reroll_of(self.shooter.traits, "injury-caused", situation):
                return replace(blow, reroll_injury=given.name)
        return blow

    @property
    def in_turn(self) -> tuple["Shot", ...]:
        """This shot, and those that a skill adds to it."""
        return self, *self.further

    @property
    def can_be_shared(self) -> bool:
        return (
            bool(self.weapon.sustained or self.further)
            and not self.weapon.template
            and not self.weapon.radius
        )


def on_target(rules: Rules, shot: Shot) -> Fraction:
    """The chance that one shot hits, and is not avoided. A blast that misses may catch its target too."""
    if shot.weapon.template:
        chances = (each.chance(rules) for each in shot.under if each.model.name == shot.target.name)
        return next(chances, Fraction(0))
    chance = hit_chance(rules, shot.needs)
    if shot.avoid:
        chance *= 1 - avoid_check(rules, int(shot.avoid.value)).chance
    return chance


def line_up(
    state: Skirmish,
    shooter: Fighter,
    target: Fighter | Craft,
    weapon: Weapon,
    at: Spot | None = None,
    extra: tuple[Modifier, ...] = (),
) -> Shot:
    """The shot as sight and range make it, whichever way the shooter faces.

    In the shooter's own turn it has any further shots that a skill gives.
    """
    if not weapon.mode and (weapon.launches or weapon.kind == "grenade"):
        ways = ways_to_fire(state.rules, shooter, weapon)
        if not ways:
            raise Refused(f"{shooter.name} has nothing for the {weapon.name} to fire.")
        weapon = ways[0]
    shot = _single_shot(state, shooter, target, weapon, at, extra)
    if state.side != shooter.side:
        return shot
    for skill, guns, two_guns in further_guns(shooter, weapon):
        further = []
        for gun in guns:
            with suppress(Refused):  # a second pistol may not reach
                further.append(_single_shot(state, shooter, target, gun, at, extra))
        if len(further) > len(shot.further):
            shot = shot._replace(skill=skill, further=tuple(further), two_guns=two_guns)
    return shot


def _single_shot(
    state: Skirmish,
    shooter: Fighter,
    target: Fighter | Craft,
    weapon: Weapon,
    at: Spot | None,
    extra: tuple[Modifier, ...],
) -> Shot:
    rules = state.rules
    eye = state.body(shooter)
    body = state.body(target, at)
    distance = gap(eye, body)
    sighted, stretches = stretched(shooter, weapon)
    reach = sighted.range[1]
    if distance > reach + 1e-9:
        raise Refused(
            f"{target.name} is {inches(distance)} away; the {weapon.label} reaches {inches(reach)}."
        )
    shelter = cover(state, eye, body)
    if shelter is None:
        raise Refused(f"{view(state, eye, body).blocked_by} hides {target.name} from {shooter.name}.")
    if weapon.template:
        under = tuple(under_template(state, shooter, weapon, target, body.at))
        return Shot(shooter, target, weapon, body.at, distance, base=0, modifiers=(), under=under)
    found = modifiers_for(rules, shooter, target, weapon, distance, shelter)
    shot = Shot(shooter, target, weapon, body.at, distance, base_to_hit(rules, shooter.bs), found + extra)
    if not shooter.traits:
        return shot
    avoid = None
    if isinstance(target, Fighter):
        avoid = save_against(traits_with(shooter, weapon), "target-avoids", situation_of(shooter, weapon))
    if distance <= weapon.range[1] and at_short_range(weapon, distance) == at_short_range(sighted, distance):
        stretches = []  # they made no difference
    return shot._replace(helped_by=tuple(each.name for each in stretches), avoid=avoid)


def shots_at(
    state: Skirmish,
    shooter: Fighter,
    target: Fighter | Craft,
    at: Spot | None = None,
    extra: tuple[Modifier, ...] = (),
) -> Iterator[Shot]:
    """A shot with each gun that could hit, and that a fighter would fire without being told to."""
    for weapon in firings(state.rules, shooter):
        if isinstance(target, Craft) and (weapon.web or weapon.one_shot):
            continue
        try:
            shot = line_up(state, shooter, target, weapon, at, extra)
        except Refused:
            continue
        if on_target(state.rules, shot) and not is_reckless(state, shot):
            yield shot


def is_reckless(state: Skirmish, shot: Shot) -> bool:
    """Whether a flame, or a grenade that lands where it is thrown, would cover any of the firer's side."""
    side = shot.shooter.side
    weapon = shot.weapon
    if weapon.template:
        return any(each.model.side == side and not each.sheltered for each in shot.under)
    if weapon.kind != "grenade" or not weapon.radius:
        return False
    friends = (state.body(each) for each in exposed(state) if each.side == side)
    zones = (danger(state.rules, body, weapon.radius, penetrating=False) for body in friends)
    return any(zone.reached_from(state.table, shot.at) for zone in zones)


def check_fit(state: Skirmish, fighter: Fighter) -> None:
    """Refuse a fighter who can neither move nor shoot as it likes."""
    if fighter.place != "table":
        raise Refused(f"{fighter.name} is not on the table.")
    if fighter.down:
        raise Refused(f"{fighter.name} is down.")
    if fighter.broken:
        raise Refused(f"{fighter.name} is broken.")
    if fighter.pinned:
        raise Refused(f"{fighter.name} is pinned.")
    if state.engaged(fighter):
        raise Refused(f"{fighter.name} is fighting hand-to-hand.")


def is_fit(state: Skirmish, fighter: Fighter) -> bool:
    return refusal(check_fit, state, fighter) is None


def check_can_shoot(state: Skirmish, fighter: Fighter) -> None:
    """Refuse a fighter who has no shot in its own shooting phase."""
    check_fit(state, fighter)
    if fighter.shot:
        raise Refused(f"{fighter.name} has already shot this turn.")
    on_the_run = fighter.action == "run" and any(may_fire_running(fighter, gun) for gun in fighter.guns)
    if fighter.action not in ("", "walk") and not on_the_run:
        past = {"run": "ran", "charge": "charged", "overwatch": "went on overwatch"}
        did = past.get(fighter.action, fighter.action)
        raise Refused(f"{fighter.name} {did}, and has no shot this turn.")
    if not fighter.guns:
        raise Refused(f"{fighter.name} has no gun that can fire.")
    if not ready_guns(fighter):
        raise Refused(f"{fighter.name}'s {fighter.guns[0].name} is resting after a shot at full power.")


def can_shoot(state: Skirmish, fighter: Fighter) -> bool:
    return refusal(check_can_shoot, state, fighter) is None


def _check_target(state: Skirmish, shooter: Fighter, target: Fighter | Craft) -> None:
    if target.side == shooter.side:
        raise Refused(f"{target.name} is on {shooter.name}'s own side.")
    if isinstance(target, Craft):
        if not target.on_table or not can_be_hit(target):
            raise Refused(f"Of all craft, only a landed ship can be shot at, and {target.name} is not one.")
    elif target.place != "table":
        raise Refused(f"{target.name} is not on the table.")
    elif target.hidden:
        raise Refused(f"{target.name} is hiding.")
    elif state.beset(target):
        raise Refused(f"{target.name} is in a hand-to-hand fight, and no one fires into that.")
    if not in_arc(state, shooter, target.at):
        raise Refused(f"{target.name} is outside {shooter.name}'s front arc.")


def _may_target(state: Skirmish, shooter: Fighter, target: Fighter | Craft) -> bool:
    return refusal(_check_target, state, shooter, target) is None


def _nearer_target(state: Skirmish, shot: Shot) -> str:
    """The nearest enemy on its feet, if it must be chosen since the target is no easier to hit."""
    shooter = shot.shooter
    if isinstance(shot.target, Craft):
        return ""
    standing = (each for each in foes_in_sight(state, shooter) if not each.down)
    nearest = next((each for each in standing if _may_target(state, shooter, each)), shot.target)
    if gap(state.body(shooter), state.body(nearest)) < shot.distance - 1e-6:
        nearer = line_up(state, shooter, nearest, shot.weapon)
        if on_target(state.rules, nearer) >= on_target(state.rules, shot):
            return nearest.name
    return ""


def too_hurried(shooter: Fighter, weapon: Weapon) -> bool:
    """Whether the fighter's move this turn keeps the weapon from firing."""
    if shooter.action == "run" and not may_fire_running(shooter, weapon):
        return True
    return has_moved(shooter) and must_stand_still(shooter, weapon)


def take_aim(state: Skirmish, shooter: Fighter, target: Fighter | Craft, weapon: Weapon) -> Shot:
    """A shot that the fighter may choose in its own turn. Any other is refused."""
    check_can_shoot(state, shooter)
    _check_target(state, shooter, target)
    if weapon.kind == "melee":
        raise Refused(f"The {weapon.name} cannot be fired.")
    if all(each.name != weapon.name for each in shooter.guns):
        raise Refused(f"The {weapon.name} is out of ammo.")
    if all(each.name != weapon.name for each in ready_guns(shooter)):
        raise Refused(f"The {weapon.name} is resting after a shot at full power.")
    if too_hurried(shooter, weapon):
        raise Refused(f"{shooter.name} moved, so the {weapon.name} cannot fire.")
    shot = line_up(state, shooter, target, weapon)
    nearer = _nearer_target(state, shot)
    if not nearer:
        return shot
    free_choice = permission(shooter.traits, "any-target", situation_of(shooter, weapon))
    if not free_choice:
        raise Refused(f"{nearer} is nearer, and {target.name} is no easier to hit.")
    return shot._replace(helped_by=tuple(dict.fromkeys((*shot.helped_by, free_choice.name))))


def share(state: Skirmish, shot: Shot, others: Iterable[Fighter | Craft]) -> Shot:
    """The attack, with its shots dealt in turn to its target and to each of the others."""
    shooter = shot.shooter
    first = shot.target
    reach = state.rules.shooting.share_within
    shared: list[Shot] = []
    for other in others:
        if not shot.can_be_shared:
            raise Refused(f"The {shot.weapon.label} has no shots to share among targets.")
        if other.name in (first.name, *(each.target.name for each in shared)):
            raise Refused(f"{other.name} is a target already.")
        _check_target(state, shooter, other)
        away = gap(state.body(first), state.body(other))
        if away > reach + 1e-9:
            raise Refused(f"{other.name} is {inches(away)} from {first.name}; shots spread {inches(reach)}.")
        theirs = line_up(state, shooter, other, shot.weapon)
        if [each.weapon for each in theirs.further] != [each.weapon for each in shot.further]:
            raise Refused(f"Both pistols must reach both {first.name} and {other.name}.")
        shared.append(theirs)
    return shot._replace(shared=tuple(shared))


def could_share(state: Skirmish, shot: Shot) -> list[Fighter]:
    """The enemies with whom an attack's shots may be shared."""
    if not shot.can_be_shared:
        return []
    return [each for each in state.enemies(shot.shooter.side) if not refusal(share, state, shot, [each])]


def could_shoot(state: Skirmish, shooter: Fighter, target: Fighter | Craft) -> bool:
    """Whether a fighter would have a shot that could hit a target this turn, if it faced it."""
    turned = replace(shooter, facing=bearing_to(shooter.at, target.at))
    if not can_shoot(state, turned) or not _may_target(state, turned, target):
        return False
    return any(not too_hurried(turned, shot.weapon) for shot in shots_at(state, turned, target))


def legal_shots(state: Skirmish, shooter: Fighter) -> Iterator[Shot]:
    """Every shot that a fighter may choose now."""
    if not can_shoot(state, shooter):
        return
    targets: list[Fighter | Craft] = [*state.enemies(shooter.side), *state.fleet(1 - shooter.side)]
    eye = state.body(shooter)
    for target in targets:
        if not _may_target(state, shooter, target) or not view(state, eye, state.body(target)).visible:
            continue
        for weapon in firings(state.rules, shooter):
            try:
                yield take_aim(state, shooter, target, weapon)
            except Refused:
                continue
