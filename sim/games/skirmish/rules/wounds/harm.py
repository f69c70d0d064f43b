"""What a hit does: pinning, wounds, saves and injuries, and damage to a ship."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from sim.dice.rolls import Check, Cup, Roll, modifiers
from sim.dice.sources import Faces
from sim.engine.events import Event, Tone
from sim.engine.rolling import Wording, against, on, told
from sim.engine.rulebook import rule
from sim.games.skirmish.rules.events.ground import Hurt, Wound
from sim.games.skirmish.rules.kit import Blow, Damage
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish, Step, change, put
from sim.saved import saved
from sim.words import count, listed

WOUND = Wording("shooting.wound", "Wound {}", ("Wounded", "harm"), ("No wound", "warning"))
SAVE = Wording("shooting.save", "Save: {}", ("Saved", "good"), ("Fails", "harm"))
ARMOUR = Wording("landing.damage", "{}", ("Pierced", "harm"), ("Glances off", "plain"))


def initiative_test(fighter: Fighter) -> Check:
    return Check(1, fighter.initiative, under=True, always_fails=6)


def leadership_test(ld: int) -> Check:
    return Check(2, ld, under=True)


@rule("shooting.wound")
def wound_check(rules: Rules, strength: int, toughness: int) -> Check | None:
    """None if the hit is too weak to wound."""
    if toughness - strength > rules.shooting.wound_limit:
        return None
    return Check(1, min(6, max(2, rules.shooting.wound_even + toughness - strength)))


def d3(face: int) -> int:
    return (face + 1) // 2


def roll_damage(cup: Cup, damage: Damage) -> tuple[int, Roll | None]:
    if isinstance(damage, int):
        return damage, None
    faces = cup.roll("shooting.damage")
    return d3(faces[0]) if damage == "d3" else faces[0], Roll(faces)


def hurt(fighter: Fighter, wound: Wound, rule: str, *entry: str, roll: Roll | None = None) -> Hurt:
    """The event for harm to a fighter, given as it was before. `entry` is any title, verdict and text."""
    title, verdict, text = entry or ("", "", "")
    tone: Tone = "harm" if wound in ("down", "out") else "warning"
    at, felled = fighter.at if fighter.place == "table" else None, tone == "harm" and not fighter.down
    return on(fighter, Hurt(rule, title, verdict, text, tone, roll=roll, wound=wound, at=at, felled=felled))


def taken_out(fighter: Fighter) -> Fighter:
    return replace(
        fighter, place="out", craft="", down=False, pinned=False, broken=False, hidden=False, overwatch=False
    )


@rule("injury")
def injure(rules: Rules, fighter: Fighter, faces: Faces, recovering: bool = False) -> tuple[Fighter, Hurt]:
    """The fighter after an injury roll, and the event. Of several dice, the highest stands."""
    worst = max(faces)
    roll = Roll(faces)
    title = f"{'Recovery' if recovering else 'Injury'}: {fighter.name}"
    rolled = str(roll) if len(faces) == 1 else f"The worst of {listed(map(str, faces))} is {worst}"
    if worst <= rules.injury.flesh:
        after = replace(fighter, flesh_wounds=fighter.flesh_wounds + 1, down=fighter.down and not recovering)
        if after.worn_out:
            text = f"{rolled}: a flesh wound that leaves no WS and no BS, so out of action"
            return taken_out(after), hurt(fighter, "out", "injury", title, "Out", text, roll=roll)
        text = f"{rolled}: {'stays down' if after.down else 'fights on'}, at −1 WS and BS"
        return after, hurt(fighter, "wounded", "injury", title, "Flesh wound", text, roll=roll)
    if worst >= rules.injury.out:
        text = f"{rolled}: out of action"
        return taken_out(fighter), hurt(fighter, "out", "injury", title, "Out", text, roll=roll)
    text = f"{rolled}, and {rules.injury.flesh + 1} to {rules.injury.out - 1} means down"
    after, verdict = replace(fighter, down=True, pinned=False), "Still down" if fighter.down else "Down"
    return after, hurt(fighter, "down", "injury", title, verdict, text, roll=roll)


def injury_dice(rules: Rules, wounds: int, lost: int) -> int:
    """One for each wound that a fighter loses, from its last on. `wounds` is how many it had."""
    dice = max(0, lost - max(0, wounds - 1))
    return dice if rules.surplus_wounds == "roll" else min(1, dice)


def armour_save(rules: Rules, fighter: Fighter, blow: Blow) -> int | None:
    """What a fighter's armour saves on against a hit, before the weapon's modifier."""
    if fighter.save and fighter.armour == "flak" and blow.blast:
        return min(fighter.save, rules.flak.blast_save)
    return fighter.save


def suffer(
    rules: Rules,
    cup: Cup,
    fighter: Fighter,
    blow: Blow,
    pins: bool,
    tell: Callable[[Fighter, Event], None] = lambda fighter, event: None,
) -> tuple[Fighter, int]:
    """One hit on a fighter, up to the injury roll: the fighter after it, and how many injury dice are due.

    `tell` is given each thing that happens, and the fighter just after it.
    """
    name, enemy = fighter.name, against(fighter)
    fighter = replace(fighter, overwatch=False)
    if pins and not fighter.down:
        # A fighter who is sitting out this turn loses the next one too.
        fighter = replace(fighter, pinned=True, action="" if fighter.action == "sat out" else fighter.action)
        tell(fighter, hurt(fighter, "pinned", "pinning"))
    wording = WOUND._replace(failed=("Pinned", "warning")) if fighter.pinned else WOUND
    if (check := wound_check(rules, blow.strength, fighter.profile.t)) is None:
        text = f"Strength {blow.strength} cannot wound Toughness {fighter.profile.t}"
        tell(fighter, on(fighter, Event(WOUND.rule, WOUND.title.format(name), wording.failed[0], text)))
        return fighter, 0
    roll = replace(cup, side=enemy.side).test(WOUND.rule, check)
    tell(fighter, told(enemy, wording, check, roll))
    if not roll.passed:
        return fighter, 0
    save = armour_save(rules, fighter, blow)
    if save and (check := Check(1, save, modifiers(("weapon", blow.save)))).chance:
        roll = cup.test(SAVE.rule, check)
        tell(fighter, told(fighter, SAVE, check, roll))
        if roll.passed:
            return fighter, 0
    lost, rolled = roll_damage(cup, blow.damage)
    dice = injury_dice(rules, fighter.wounds, lost)
    fighter = replace(fighter, wounds_lost=min(fighter.profile.w, fighter.wounds_lost + lost))
    if rolled or fighter.wounds:
        verdict, text = count(lost, "wound"), f"{name} has {count(fighter.wounds, 'wound')} left"
        tell(fighter, hurt(fighter, "wounded", "shooting.damage", "Damage", verdict, text, roll=rolled))
    return fighter, dice


def batter(rules: Rules, cup: Cup, ship: Craft, blow: Blow) -> Iterator[tuple[Craft, Event]]:
    """One hit on a ship: each thing that happens, and the ship after it."""
    check, enemy = Check(1, ship.armour + 1, modifiers(("Strength", blow.strength))), against(ship)
    roll = replace(cup, side=enemy.side).test(ARMOUR.rule, check)
    yield ship, told(enemy, ARMOUR, check, roll, f"{ship.name}: armour {ship.armour}")
    if roll.passed:
        lost, rolled = roll_damage(cup, blow.damage)
        ship = replace(ship, damage=min(ship.hull, ship.damage + lost))
        left, at = ship.hull - ship.damage, ship.at if ship.on_table else None
        wound: Wound = "damaged" if left else "shot down"
        title, verdict = f"Damage: {ship.name}", f"−{lost} hull" if left else "Shot down"
        text = f"{count(left, 'hull point')} of {ship.hull} left"
        yield ship, on(ship, Hurt(ARMOUR.rule, title, verdict, text, "harm", roll=rolled, wound=wound, at=at))


def can_be_hit(model: Fighter | Craft) -> bool:
    if isinstance(model, Fighter):
        return model.place not in ("out", "extracted")
    return model.kind == "ship" and model.stage in ("landed", "overshot") and model.damage < model.hull


def can_be_pinned(state: Skirmish, model: Fighter | Craft) -> bool:
    """No one in a hand-to-hand fight is."""
    return isinstance(model, Fighter) and not state.engaged(model)


def land_hit(play: Play, name: str, blow: Blow, pins: bool = True) -> None:
    def tell(fighter: Fighter, event: Event) -> None:
        put(play, fighter)
        play.emit(event)

    model = play.state.model(name)
    if not can_be_hit(model):
        return
    rules, cup = play.state.rules, play.cup(name, model.side)
    if isinstance(model, Fighter):
        fighter, dice = suffer(rules, cup, model, blow, pins and can_be_pinned(play.state, model), tell)
        if dice:
            tell(*injure(rules, fighter, cup.roll("injury", dice)))
    else:
        for ship, event in batter(rules, cup, model, blow):
            change(play, name, damage=ship.damage)
            play.emit(event)


@saved("recover")
@dataclass(frozen=True)
class Recover(Step):
    """A downed fighter rolls for injury again."""

    fighter: str

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if fighter.down:
            faces = play.cup(fighter.name, fighter.side).roll("injury")
            after, event = injure(play.state.rules, fighter, faces, recovering=True)
            put(play, after)
            play.emit(event)
