"""Who is under a flamer's template."""

from fractions import Fraction
from typing import NamedTuple

from sim.engine.rolling import against, cup_of, on
from sim.frozen import replace
from sim.games.skirmish.rules.events.shooting import UnderTemplate
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish
from sim.games.skirmish.rules.strikes.blast import danger, exposed, partial_check
from sim.table.blasts import HAIR
from sim.table.shapes import TOUCH
from sim.table.teardrop import Teardrop
from sim.table.terrain import Spot, bearing_to, toward


class Under(NamedTuple):
    """A model whose base a template covers, at least in part."""

    model: Fighter | Craft
    wholly: bool
    wall: str = ""  # that shelters it
    other_level: bool = False

    @property
    def sheltered(self) -> bool:
        return bool(self.wall) or self.other_level

    def chance(self, rules: Rules) -> Fraction:
        """That it is hit."""
        if self.sheltered:
            return Fraction(0)
        return Fraction(1) if self.wholly else partial_check(rules).chance


def teardrop(state: Skirmish, shooter: Fighter, weapon: Weapon, at: Spot) -> Teardrop:
    """The template, from the edge of the firer's base towards a spot."""
    heading = bearing_to(shooter.at, at)
    tip = toward(shooter.at, heading, state.body(shooter).radius)
    return Teardrop(tip, heading, weapon.range[1], weapon.template)


def under_template(
    state: Skirmish, shooter: Fighter, weapon: Weapon, target: Fighter | Craft, at: Spot
) -> list[Under]:
    """Everyone under a template that is aimed at a target on that spot. It lies on the target's level."""
    shape = teardrop(state, shooter, weapon, at)
    models = {each.name: each for each in exposed(state) if each.name != shooter.name}
    models[target.name] = replace(target, at=at)
    found = []
    for model in models.values():
        body = state.body(model)
        outside = shape.outside(body.at)
        if outside > body.radius - HAIR:
            continue
        zone = danger(state.rules, body, shape.length + state.body(shooter).radius, penetrating=False)
        # What the firer stands on, or looks down over, is not in the way.
        wall = zone.wall_before(state.table, shooter.at, above=shooter.at[2] + TOUCH)
        under = Under(
            model,
            wholly=outside <= HAIR - body.radius,
            wall=(wall.name or "A wall") if wall else "",
            other_level=not zone.low <= at[2] <= zone.high,
        )
        found.append(under)
    return found


def roll_for(play: Play, under: Under) -> bool:
    """Settle whether a model under a template is hit."""
    model = under.model
    if under.sheltered:
        event = UnderTemplate("shooting.template", fate="sheltered", wall=under.wall, height=model.at[2])
        play.emit(on(model, event))
        return False
    roll = None
    if not under.wholly:
        roll = cup_of(play, against(model)).test("shooting.template", partial_check(play.state.rules))
    hit = roll is None or bool(roll.passed)
    event = UnderTemplate("shooting.template", roll=roll, fate="hit" if hit else "missed")
    play.emit(on(against(model), event))
    return hit
