"""The exact chances of what one hit does, from the rules that play it."""

from fractions import Fraction
from functools import lru_cache

from sim.dice.exact import chances, then
from sim.frozen import replace
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.kit import Blow, Profile
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.wounds.harm import Hit, can_be_hit, highest_of, injured, injury_to, will_reroll

Model = Fighter | Craft

_NO_ONE = Fighter(name="", side=0, role="", profile=Profile(0, 0, 0, 0, 0, 0, 0, 0, 0), weapons=())


def as_target(model: Model) -> Model:
    """A model with only what bears on a hit, so that like targets share their odds."""
    if isinstance(model, Craft):
        ship = Craft(name="", side=0, kind="ship", radius=0, height=0, stage="landed")
        return replace(ship, armour=model.armour, hull=model.hull, damage=model.damage)
    return replace(
        _NO_ONE,
        profile=model.profile,
        save=model.save,
        armour=model.armour,
        wounds_lost=model.wounds_lost,
        flesh_wounds=model.flesh_wounds,
        down=model.down,
        skills=tuple(filter(_bears_on_a_hit, model.traits)),
    )


def _bears_on_a_hit(trait: Trait) -> bool:
    return any(effect.on in ("wound", "flesh-wound") for effect in trait.effects)


def was_wounded(before: Model, after: Model) -> bool:
    """Whether a model has come to more harm than being pinned or webbed."""
    if isinstance(before, Craft) or isinstance(after, Craft):
        return after != before
    return replace(after, pinned=before.pinned, webbed=before.webbed) != before


@lru_cache(4096)
def after_hit(rules: Rules, model: Model, blow: Blow, pins: bool) -> dict[Model, Fraction]:
    """The chance of each way that one hit can leave a model."""
    if not can_be_hit(model):
        return {model: Fraction(1)}
    if isinstance(model, Craft):
        return chances(lambda cup: Hit(rules, cup, blow).on_ship(model))

    def after_saves(end: tuple[Fighter, bool]) -> dict[Model, Fraction]:
        fighter, wounded = end
        return _after_wound(rules, fighter, blow) if wounded else {fighter: Fraction(1)}

    return then(chances(lambda cup: Hit(rules, cup, blow).up_to_damage(model, pins)), after_saves)


def _after_wound(rules: Rules, fighter: Fighter, blow: Blow) -> dict[Model, Fraction]:
    damaged = chances(lambda cup: Hit(rules, cup, blow).lose_wounds(fighter))
    return then(damaged, lambda end: _after_injury(rules, end[0], blow, dice=end[1]))


def _after_injury(rules: Rules, fighter: Fighter, blow: Blow, dice: int) -> dict[Model, Fraction]:
    """Only the highest die counts, so each face is tried once, however many dice there are."""
    if not dice:
        return {fighter: Fraction(1)}
    highest = highest_of(dice)

    def standing(face: int) -> dict[int, Fraction]:
        return highest if will_reroll(rules, fighter, blow, dice, face) else {face: Fraction(1)}

    def result(face: int) -> dict[Model, Fraction]:
        injury, _ = injury_to(rules, fighter, blow, face)
        return {injured(fighter, injury): Fraction(1)}

    return then(then(highest, standing), result)
