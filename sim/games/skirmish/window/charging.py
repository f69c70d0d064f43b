"""The preview of a charge: the odds of its first round, and all that goes into them."""

from typing import NamedTuple

from sim.dice.rolls import Modifier
from sim.draw import theme
from sim.games.skirmish.rules.effects import permission, save_against
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.advancing import Way
from sim.games.skirmish.rules.movement.movement import after_charge
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.wounds.blows import hits_of
from sim.games.skirmish.rules.wounds.fights import corners_if
from sim.games.skirmish.rules.wounds.melee import Corner, Odds, Stance, disarming, round_odds, squared_up
from sim.window.column import Column
from sim.words import count, percent


class ChargePreview(NamedTuple):
    odds: Odds | None
    lines: list[str]


def preview_of(state: Skirmish, fighter: Fighter, enemy: Fighter, way: Way) -> ChargePreview:
    if way.short:
        return ChargePreview(None, [])
    if enemy.down:
        return ChargePreview(None, [f"{enemy.name} is down, and is out unless a friend is in the fight."])
    rules = state.rules
    one, other = corners_if(state, after_charge(state, fighter, enemy, way), enemy)
    mine, theirs = squared_up(rules, one.against(rules, other), other.against(rules, one))
    lines = [_summary(rules, one, other, mine), _summary(rules, other, one, theirs)]
    return ChargePreview(round_odds(rules, one, other), lines)


def _with(words: str, named: tuple[Modifier, ...]) -> str:
    return f"{words} ({', '.join(map(str, named))})" if named else words


def _summary(rules: Rules, one: Corner, other: Corner, mine: Stance) -> str:
    """One fighter's dice, modifiers, weapon and skills."""
    fighter = one.fighter
    parts = [_with(count(mine.dice, "die", "dice"), mine.more_dice), *map(str, mine.modifiers)]
    if mine.parries:
        parts.append(count(mine.parries, "parry", "parries"))
    if mine.cannot_be_parried:
        parts.append("cannot be parried")
    if mine.fumble > 1:
        parts.append(f"each 1 gives away {mine.fumble}")
    if mine.loses_ties:
        parts.append("loses ties")
    hit = hits_of(rules, fighter, other.fighter, 1)
    parts.append(_with(f"{hit.weapon or 'bare hands'} S{hit.blow.strength}", hit.modifiers))
    if attempt := disarming(rules, one, other):
        parts.append(f"{attempt.skill} on {attempt.check.target}+")
    if aside := save_against(fighter.traits, "hit-in-fight"):
        parts.append(f"{aside.name} on {aside.value:g}+")
    if butt := permission(fighter.traits, "head-butt"):
        parts.append(butt.name)
    if jump := permission(fighter.traits, "jump-back"):
        parts.append(f"may leave first by {jump.name}")
    return f"{fighter.name}: {', '.join(parts)}"


def show_charge(column: Column, enemy: Fighter, way: Way, preview: ChargePreview) -> None:
    column.heading(f"Charging {enemy.name}", "falls short" if way.short else "")
    odds = preview.odds
    column.figure("Wins the fight", percent(odds[0], 0) if odds else "–", theme.ON_TARGET)
    column.figure("Loses it", percent(odds[1], 0) if odds else "–", theme.HIT)
    column.y += 6
    for line in preview.lines:
        column.text(line, size=12)
