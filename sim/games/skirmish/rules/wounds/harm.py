"""What a hit does: pinning, wounds, saves and injuries, and damage to a ship."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Literal

from sim.dice.limits import MOST_DICE
from sim.dice.rolls import Check, Cup, Roll, modifiers
from sim.engine.events import Event, Tested
from sim.engine.rolling import Actor, against, by, cup_of, on
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.effects import modifiers_to, save_against
from sim.games.skirmish.rules.events.ground import (
    Hurt,
    Injured,
    InjuryRerolled,
    Noted,
    TestedAgain,
    TookDamage,
    TooWeak,
    Wound,
)
from sim.games.skirmish.rules.kit import Blow, Damage, dice_of
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish, Step, put
from sim.saved import saved
from sim.table.terrain import Spot

Injury = Literal["flesh wound", "down", "out"]
HARMLESS = Blow(strength=0, damage=0)


def initiative_of(rules: Rules, fighter: Fighter) -> int:
    """A fighter's Initiative, which carapace armour lowers."""
    if fighter.armour == "carapace":
        return ceil(fighter.profile.i / rules.carapace.divisor)
    return fighter.profile.i


@rule("pinning")
def initiative_test(rules: Rules, initiative: int) -> Check:
    """The test to get up when pinned, and every other Initiative test."""
    return Check(1, initiative, under=True, always_fails=rules.initiative.always_fails)


def initiative_check(rules: Rules, fighter: Fighter) -> Check:
    return initiative_test(rules, initiative_of(rules, fighter))


@rule("shooting.wound")
def wound_check(rules: Rules, strength: int, toughness: int) -> Check | None:
    """The roll to wound; None if the hit is too weak."""
    if toughness - strength > rules.shooting.wound_limit:
        return None
    needs = max(rules.shooting.wound_best, rules.shooting.wound_even + toughness - strength)
    return Check(1, min(rules.shooting.wound_worst, needs))


def armour_save(rules: Rules, fighter: Fighter, blow: Blow) -> int | None:
    """What a fighter's armour saves on against a hit, before the weapon's modifier."""
    if fighter.save and fighter.armour == "flak" and blow.blast:
        return min(fighter.save, rules.flak.blast_save)
    return fighter.save


@rule("shooting.save")
def save_check(rules: Rules, save: int | None, blow: Blow) -> Check | None:
    """The roll of armour that saves on that number; None if there is none, or it cannot stop this hit."""
    if not save:
        return None
    check = Check(1, save, modifiers(("weapon", blow.save)))
    return check if check.chance else None


def d3(face: int) -> int:
    return (face + 1) // 2


@rule("shooting.damage")
def roll_damage(rules: Rules, cup: Cup, damage: Damage) -> tuple[int, Roll | None]:
    """The wounds or hull points lost, and the roll if there was one."""
    if isinstance(damage, int):
        return damage, None
    dice, sides, plus = dice_of(damage)
    if sides == 3:
        faces = cup.roll("shooting.damage", dice)
        return sum(map(d3, faces)) + plus, Roll(faces)
    faces = cup.roll("shooting.damage", dice, sides)
    return sum(faces) + plus, Roll(faces, sides=sides)


@rule("landing.damage")
def pierce_check(rules: Rules, strength: int, armour: int) -> Check:
    """A d6 plus Strength must beat a ship's armour."""
    return Check(1, armour + 1, modifiers(("Strength", strength)))


@rule("injury.dice")
def injury_dice(rules: Rules, wounds: int, lost: int) -> int:
    """The d6 of injury for a fighter who had that many wounds, and has lost that many to one hit."""
    dice = max(0, lost - max(0, wounds - 1))
    return min(MOST_DICE, dice) if rules.surplus_wounds == "roll" else min(1, dice)


@rule("injury")
def injury_on(rules: Rules, face: int) -> Injury:
    """What the highest die of an injury roll means."""
    if face <= rules.injury.flesh:
        return "flesh wound"
    if face >= rules.injury.out:
        return "out"
    return "down"


def injury_to(rules: Rules, fighter: Fighter, blow: Blow, face: int) -> tuple[Injury, str]:
    """What that die means for this fighter and this hit; and the skill or rule, if any, that changed it."""
    usual = injury_on(rules, face)
    injury = usual
    why = ""
    if grit := modifiers_to(fighter.traits, "flesh-wound"):
        counted = face - sum(each.value for each in grit)
        shifted = injury_on(rules, max(1, min(6, counted)))
        if "flesh wound" in (usual, shifted) and shifted != usual:
            injury = shifted
            why = grit[0].name
    if injury == "down" and blow.high_impact and face >= rules.injury.high_impact:
        return "out", "high impact"
    if injury == "down" and blow.takes_out:
        return "out", "the weapon takes out whoever it downs"
    return injury, why


def highest_of(dice: int) -> dict[int, Fraction]:
    """The chance that each face is the highest of that many d6."""
    return {face: Fraction(face**dice - (face - 1) ** dice, 6**dice) for face in range(1, 7)}


def will_reroll(rules: Rules, fighter: Fighter, blow: Blow, dice: int, face: int) -> bool:
    """Whether the attacker may re-roll an injury with that highest die, and would gain on average."""
    if not blow.reroll_injury:
        return False

    def harm(face: int) -> int:
        after = injured(fighter, injury_to(rules, fighter, blow, face)[0])
        return 2 if after.place == "out" else int(after.down)

    return sum(harm(again) * chance for again, chance in highest_of(dice).items()) > harm(face)


def taken_out(fighter: Fighter) -> Fighter:
    return replace(
        fighter,
        place="out",
        craft="",
        down=False,
        pinned=False,
        webbed=False,
        broken=False,
        hidden=False,
        overwatch=False,
    )


def injured(fighter: Fighter, injury: Injury, recovering: bool = False) -> Fighter:
    """The fighter after an injury. One who is down gets up on a flesh wound only in recovery."""
    if injury == "out":
        return taken_out(fighter)
    if injury == "down":
        return replace(fighter, down=True, pinned=False, webbed=False)
    after = replace(fighter, flesh_wounds=fighter.flesh_wounds + 1, down=fighter.down and not recovering)
    return taken_out(after) if after.worn_out else after


def spot_of(model: Fighter | Craft) -> Spot | None:
    """Where a model stands; None if it is not on the table."""
    on_table = model.on_table if isinstance(model, Craft) else model.place == "table"
    return model.at if on_table else None


def _unrecorded(model: Fighter | Craft, event: Event) -> None:
    """The odds want only how a hit ends."""


@dataclass(frozen=True)
class Hit:
    """One hit, worked through a roll at a time. Play and the odds both use it."""

    rules: Rules
    cup: Cup
    blow: Blow
    record: Callable[[Fighter | Craft, Event], None] = _unrecorded  # each event, and the model just after it

    def on_fighter(self, fighter: Fighter, pins: bool) -> tuple[Fighter, int]:
        """The fighter after the hit, and how many injury dice it must then roll."""
        fighter, wounded = self.up_to_damage(fighter, pins)
        return self.lose_wounds(fighter) if wounded else (fighter, 0)

    def up_to_damage(self, fighter: Fighter, pins: bool) -> tuple[Fighter, bool]:
        """The fighter once pinned, and whether the hit wounds it and is not saved."""
        if self.blow == HARMLESS:
            return fighter, False
        fighter = replace(fighter, overwatch=False)
        if pins and not fighter.down:
            fighter = self._pin(fighter)
        if self.blow.web or not self._wounds(fighter):
            return fighter, False
        return fighter, not (self._saved_by_armour(fighter) or self._saved_further(fighter))

    def on_ship(self, ship: Craft) -> Craft:
        """The ship after the hit."""
        if self.blow.web:
            return ship
        check = pierce_check(self.rules, self.blow.strength, ship.armour)
        if not self._test(ship, against(ship), "landing.damage", check):
            return ship
        lost, roll = roll_damage(self.rules, self.cup, self.blow.damage)
        ship = replace(ship, damage=min(ship.hull, ship.damage + lost))
        wound: Wound = "damaged" if ship.damage < ship.hull else "shot down"
        event = TookDamage(
            "landing.damage", roll=roll, wound=wound, at=spot_of(ship), lost=lost, wounding=True
        )
        self.record(ship, on(ship, event))
        return ship

    def _pin(self, fighter: Fighter) -> Fighter:
        webbed = self.blow.web or (fighter.webbed and fighter.pinned)
        fighter = replace(fighter, pinned=True, webbed=webbed)
        if fighter.action == "sat out":  # it loses the next turn too
            fighter = replace(fighter, action="")
        self.record(fighter, on(fighter, Hurt("pinning", wound="pinned", at=spot_of(fighter))))
        if self.blow.web:
            self.record(fighter, by(fighter, Noted("pinning.web", what="webbed")))
        return fighter

    def _wounds(self, fighter: Fighter) -> bool:
        if self.blow.always_wounds:
            self.record(fighter, by(fighter, Noted("injury.needles", what="needled")))
            return True
        check = wound_check(self.rules, self.blow.strength, fighter.profile.t)
        if check is None:
            event = TooWeak("shooting.wound", strength=self.blow.strength, toughness=fighter.profile.t)
            self.record(fighter, on(fighter, event))
            return False
        return self._test(fighter, against(fighter), "shooting.wound", check)

    def _saved_by_armour(self, fighter: Fighter) -> bool:
        check = save_check(self.rules, armour_save(self.rules, fighter, self.blow), self.blow)
        return check is not None and self._test(fighter, fighter, "shooting.save", check)

    def _saved_further(self, fighter: Fighter) -> bool:
        save = save_against(fighter.traits, "wound")
        if save is None:
            return False
        check = Check(1, int(save.value))
        roll = replace(self.cup, side=fighter.side).test("injury.further-save", check)
        event = TestedAgain("injury.further-save", roll=roll, check=check, thanks_to=save.name)
        self.record(fighter, by(fighter, event))
        return bool(roll.passed)

    def lose_wounds(self, fighter: Fighter) -> tuple[Fighter, int]:
        """The fighter after a wound that was not saved, and how many injury dice it must then roll."""
        lost, roll = roll_damage(self.rules, self.cup, self.blow.damage)
        dice = injury_dice(self.rules, fighter.wounds, lost)
        fighter = replace(fighter, wounds_lost=min(fighter.profile.w, fighter.wounds_lost + lost))
        if roll or fighter.wounds:  # otherwise the injury roll says it all
            event = TookDamage(
                "shooting.damage",
                roll=roll,
                wound="wounded",
                at=spot_of(fighter),
                lost=lost,
                wounding=not dice,
            )
            self.record(fighter, on(fighter, event))
        return fighter, dice

    def _test(self, model: Fighter | Craft, roller: Actor, rule: str, check: Check) -> bool:
        roll = replace(self.cup, side=roller.side).test(rule, check)
        self.record(model, by(roller, Tested(rule, roll=roll, check=check)))
        return bool(roll.passed)


def can_be_hit(model: Fighter | Craft) -> bool:
    if isinstance(model, Fighter):
        return model.place not in ("out", "extracted")
    return model.kind == "ship" and model.stage in ("landed", "overshot") and model.damage < model.hull


def can_be_pinned(state: Skirmish, model: Fighter | Craft) -> bool:
    """Only a fighter can be pinned, and not while it is in a hand-to-hand fight."""
    return isinstance(model, Fighter) and not state.engaged(model)


def land_hit(play: Play, name: str, blow: Blow, pins: bool = True, by: str = "") -> None:
    """Resolve one hit on a fighter or a ship. `by` names whoever caused it."""

    def record(model: Fighter | Craft, event: Event) -> None:
        put(play, model)
        if isinstance(event, Hurt) and event.wounding:
            _credit(play, by, model)
        play.emit(replace(event, actor=by) if isinstance(event, Hurt) else event)

    model = play.state.model(name)
    if not can_be_hit(model):
        return
    hit = Hit(play.state.rules, cup_of(play, model), blow, record)
    if isinstance(model, Craft):
        hit.on_ship(model)
        return
    fighter, dice = hit.on_fighter(model, pins and can_be_pinned(play.state, model))
    if dice:
        _roll_injury(play, fighter, dice, blow, by)


def _credit(play: Play, name: str, victim: Fighter | Craft) -> None:
    """Count a wounding hit toward a fighter's experience, if it was on an enemy."""
    state = play.state
    if name in state.fighters and state.fighters[name].side != victim.side:
        play.state = replace(state, hits={**state.hits, name: state.hits.get(name, 0) + 1})


def _roll_injury(
    play: Play, fighter: Fighter, dice: int, blow: Blow = HARMLESS, cause: str = "", recovering: bool = False
) -> None:
    rules = play.state.rules
    faces = cup_of(play, fighter).roll("injury", dice)
    if will_reroll(rules, fighter, blow, dice, max(faces)):
        set_aside = InjuryRerolled(
            "injury.re-roll", actor=cause, roll=Roll(faces), thanks_to=blow.reroll_injury
        )
        play.emit(on(fighter, set_aside))
        faces = cup_of(play, fighter).roll("injury", dice)
    injury, why = injury_to(rules, fighter, blow, max(faces))
    after = injured(fighter, injury, recovering)
    wound: Wound = "wounded" if injury == "flesh wound" else injury
    if after.place == "out":
        wound = "out"
    event = Injured(
        "injury",
        actor=cause,
        roll=Roll(faces),
        wound=wound,
        at=spot_of(fighter),
        felled=wound != "wounded" and not fighter.down,
        recovering=recovering,
        worn_out=injury == "flesh wound" and wound == "out",
        wounding=not recovering,
        high_impact=blow.high_impact,
        thanks_to=why,
    )
    put(play, after)
    _credit(play, cause, fighter)
    play.emit(on(fighter, event))


@saved("recover")
@dataclass(frozen=True)
class Recover(Step):
    """A downed fighter rolls for injury again."""

    fighter: str

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if fighter.down:
            _roll_injury(play, fighter, dice=1, recovering=True)
