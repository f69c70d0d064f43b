"""Lining up a shot: sight, range, modifiers, and which targets a fighter may choose."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sim.dice.exact import chance_that, chances
from sim.dice.rolls import Cup, Modifier, modifiers
from sim.dice.sources import Faces
from sim.engine.rulebook import rule
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.skirmish.rules.kit import Blow, Weapon
from sim.games.skirmish.rules.landing.stunts import shot_at_modifiers
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.seeing import Cover, cover, foes_in_sight, in_arc, view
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

    @property
    def needs(self) -> int:
        return self.base - sum(modifier.value for modifier in self.modifiers)

    @property
    def blow(self) -> Blow:
        return self.weapon.blow(self.shooter.profile)


def faces_to_hit(rules: Rules, needs: int) -> tuple[int, ...]:
    """The least that each die in turn must show. There are none if the shot cannot hit."""
    if needs <= 6:
        return (max(rules.shooting.easiest, needs),)
    second = needs - rules.shooting.second_die
    if needs > rules.shooting.hardest or second > 6:
        return ()
    return (6, second)


@rule("shooting.hit")
def roll_to_hit(rules: Rules, cup: Cup, needs: int) -> tuple[Faces, bool]:
    """The dice rolled, and whether they hit."""
    wanted = faces_to_hit(rules, needs)
    first = cup.roll("shooting.hit")
    if not wanted or first[0] < wanted[0]:
        return first, False
    if len(wanted) == 1:
        return first, True
    second = cup.roll("shooting.hit")
    return first + second, second[0] >= wanted[1]


@lru_cache(256)
def hit_chance(rules: Rules, needs: int) -> Fraction:
    return chance_that(chances(lambda cup: roll_to_hit(rules, cup, needs)), lambda rolled: rolled[1])


def line_up(
    state: Skirmish,
    shooter: Fighter,
    target: Fighter | Craft,
    weapon: Weapon,
    at: Spot | None = None,
    extra: tuple[Modifier, ...] = (),
) -> Shot:
    """The shot as sight and range make it, whichever way the shooter faces."""
    rules = state.rules
    eye = state.body(shooter)
    body = state.body(target, at)
    distance = gap(eye, body)
    if distance > weapon.range[1] + 1e-9:
        raise Refused(
            f"{target.name} is {inches(distance)} away; the {weapon.name} reaches {inches(weapon.range[1])}."
        )
    shelter = cover(state, eye, body)
    if shelter is None:
        raise Refused(f"{view(state, eye, body).blocked_by} hides {target.name} from {shooter.name}.")
    found = shot_modifiers(rules, weapon, distance, shelter) + _target_modifiers(rules, target)
    return Shot(shooter, target, weapon, body.at, distance, base_to_hit(rules, shooter.bs), found + extra)


def base_to_hit(rules: Rules, bs: int) -> int:
    """The roll needed before modifiers."""
    return rules.shooting.hit_base - bs


@rule("shooting.modifiers")
def shot_modifiers(rules: Rules, weapon: Weapon, distance: float, shelter: Cover) -> tuple[Modifier, ...]:
    """The modifiers to hit for range and cover."""
    if distance <= weapon.range[0] + 1e-9:
        for_range = ("short range", weapon.to_hit[0])
    else:
        for_range = ("long range", weapon.to_hit[1])
    for_cover = {"none": 0, "partial": rules.shooting.partial_cover, "full": rules.shooting.full_cover}
    return modifiers(for_range, (f"{shelter} cover", for_cover[shelter]))


def _target_modifiers(rules: Rules, target: Fighter | Craft) -> tuple[Modifier, ...]:
    named = []
    if isinstance(target, Craft):
        named.append(("large target", rules.shooting.large_target))
        named += shot_at_modifiers(rules, target)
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
    if fighter.action not in ("", "walk"):
        past = {"run": "ran", "charge": "charged", "overwatch": "went on overwatch"}
        did = past.get(fighter.action, fighter.action)
        raise Refused(f"{fighter.name} {did}, and has no shot this turn.")
    if not fighter.guns:
        raise Refused(f"{fighter.name} has no gun that can fire.")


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


def _check_no_nearer_target(state: Skirmish, shot: Shot) -> None:
    """The nearest enemy on its feet must be chosen, unless the target is easier to hit."""
    shooter = shot.shooter
    standing = (each for each in foes_in_sight(state, shooter) if not each.down)
    nearest = next((each for each in standing if _may_target(state, shooter, each)), shot.target)
    if gap(state.body(shooter), state.body(nearest)) < shot.distance - 1e-6:
        nearer = line_up(state, shooter, nearest, shot.weapon)
        if hit_chance(state.rules, nearer.needs) >= hit_chance(state.rules, shot.needs):
            raise Refused(f"{nearest.name} is nearer, and {shot.target.name} is no easier to hit.")


def _too_heavy(shooter: Fighter, weapon: Weapon) -> bool:
    return weapon.kind == "heavy" and bool(shooter.action)


def take_aim(state: Skirmish, shooter: Fighter, target: Fighter | Craft, weapon: Weapon) -> Shot:
    """A shot that the fighter may choose in its own turn. Any other is refused."""
    check_can_shoot(state, shooter)
    _check_target(state, shooter, target)
    if weapon.name in shooter.empty:
        raise Refused(f"The {weapon.name} is out of ammo.")
    if weapon not in shooter.guns:
        raise Refused(f"The {weapon.name} cannot be fired.")
    if _too_heavy(shooter, weapon):
        raise Refused(f"{shooter.name} moved, so the {weapon.name} cannot fire.")
    shot = line_up(state, shooter, target, weapon)
    if isinstance(target, Fighter):
        _check_no_nearer_target(state, shot)
    return shot


def could_shoot(state: Skirmish, shooter: Fighter, target: Fighter | Craft) -> bool:
    """Whether a fighter would have a shot that could hit a target this turn, if it faced it."""
    turned = replace(shooter, facing=bearing_to(shooter.at, target.at))
    if not can_shoot(state, turned) or not _may_target(state, turned, target):
        return False
    return any(not _too_heavy(turned, shot.weapon) for shot in shots_at(state, turned, target))


def legal_shots(state: Skirmish, shooter: Fighter) -> Iterator[Shot]:
    """Every shot that a fighter may choose now."""
    if not can_shoot(state, shooter):
        return
    targets: list[Fighter | Craft] = [*state.enemies(shooter.side), *state.fleet(1 - shooter.side)]
    for target in targets:
        if not _may_target(state, shooter, target):
            continue
        for weapon in shooter.guns:
            try:
                yield take_aim(state, shooter, target, weapon)
            except Refused:
                continue
