"""What a hit does: pinning, wounds, saves and injuries, and damage to a ship."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sim.dice.rolls import Check, Cup, Roll, modifiers
from sim.engine.events import Event, Tone
from sim.engine.rulebook import Rulebook, rule
from sim.skirmish.events import Hurt, Wound
from sim.skirmish.kit import Blow, Damage
from sim.skirmish.models import Craft, Fighter
from sim.skirmish.rolling import told
from sim.skirmish.state import Play, Step, change, put
from sim.words import count


def initiative_test(fighter: Fighter) -> Check:
    return Check(1, fighter.profile.i, under=True, always_fails=6)


def leadership_test(ld: int) -> Check:
    return Check(2, ld, under=True)


@rule("shooting.wound")
def wound_check(rules: Rulebook, strength: int, toughness: int) -> Check | None:
    """None if the hit is too weak to wound."""
    if toughness - strength > rules["shooting.wound-limit"]:
        return None
    return Check(1, min(6, max(2, rules["shooting.wound-even"] + toughness - strength)))


def d3(face: int) -> int:
    return (face + 1) // 2


def roll_damage(cup: Cup, damage: Damage) -> tuple[int, Roll | None]:
    if isinstance(damage, int):
        return damage, None
    faces = cup.roll("shooting.damage")
    return d3(faces[0]) if damage == "d3" else faces[0], Roll(faces)


def hurt(
    fighter: Fighter, wound: Wound, name: str, title: str = "", verdict: str = "", text: str = "",
    roll: Roll | None = None,
) -> Hurt:  # fmt: skip
    """The event for harm to a fighter, given as it was before."""
    tone: Tone = "harm" if wound in ("down", "out") else "warning"
    return Hurt(
        name, title, verdict, text, tone, side=fighter.side, target=fighter.name, roll=roll, wound=wound,
        at=fighter.at if fighter.place == "table" else None, felled=tone == "harm" and not fighter.down,
    )  # fmt: skip


def taken_out(fighter: Fighter) -> Fighter:
    return replace(fighter, place="out", craft="", down=False, pinned=False, hidden=False, overwatch=False)


@rule("injury")
def injure(rules: Rulebook, cup: Cup, fighter: Fighter, recovering: bool = False) -> tuple[Fighter, Hurt]:
    roll, title = Roll(cup.roll("injury")), f"{'Recovery' if recovering else 'Injury'}: {fighter.name}"
    if roll.total <= rules["injury.flesh"]:
        after = replace(fighter, flesh_wounds=fighter.flesh_wounds + 1, down=fighter.down and not recovering)
        text = f"{roll}: {'stays down' if after.down else 'fights on'}, at −1 WS and BS"
        return after, hurt(fighter, "wounded", "injury", title, "Flesh wound", text, roll)
    if roll.total >= rules["injury.out"]:
        text = f"{roll}: out of action"
        return taken_out(fighter), hurt(fighter, "out", "injury", title, "Out", text, roll)
    text = f"{roll}, and {rules['injury.flesh'] + 1} to {rules['injury.out'] - 1} means down"
    verdict = "Still down" if fighter.down else "Down"
    return replace(fighter, down=True, pinned=False), hurt(
        fighter, "down", "injury", title, verdict, text, roll
    )


def suffer(
    rules: Rulebook, cup: Cup, fighter: Fighter, blow: Blow, pins: bool = True
) -> Iterator[tuple[Fighter, Event]]:
    """One hit on a fighter: each thing that happens, and the fighter after it."""
    name, side = fighter.name, fighter.side
    fighter = replace(fighter, overwatch=False)
    if pins and not fighter.down:
        # A fighter who is sitting out this turn loses the next one too.
        fighter = replace(fighter, pinned=True, action="" if fighter.action == "sat out" else fighter.action)
        yield fighter, hurt(fighter, "pinned", "pinning")
    stands, title = "Pinned" if fighter.pinned else "No wound", f"Wound {name}"
    if (check := wound_check(rules, blow.strength, fighter.profile.t)) is None:
        text = f"Strength {blow.strength} cannot wound Toughness {fighter.profile.t}"
        yield fighter, Event("shooting.wound", title, stands, text, side=side, target=name)
        return
    roll = replace(cup, side=1 - side).test("shooting.wound", check)
    yield (
        fighter,
        told("shooting.wound", title, check, roll, ("Wounded", "harm"), (stands, "warning"), 1 - side, name),
    )
    if not roll.passed:
        return
    if fighter.save and (check := Check(1, fighter.save, modifiers(("weapon", blow.save)))).chance:
        roll = cup.test("shooting.save", check)
        yield (
            fighter,
            told(
                "shooting.save",
                f"Save: {name}",
                check,
                roll,
                ("Saved", "good"),
                ("Fails", "harm"),
                side,
                name,
            ),
        )
        if roll.passed:
            return
    lost, rolled = roll_damage(cup, blow.damage)
    fighter = replace(fighter, wounds_lost=min(fighter.profile.w, fighter.wounds_lost + lost))
    if rolled or fighter.wounds:
        text = f"{name} has {count(fighter.wounds, 'wound')} left"
        yield (
            fighter,
            hurt(fighter, "wounded", "shooting.damage", "Damage", count(lost, "wound"), text, rolled),
        )
    if not fighter.wounds:
        yield injure(rules, cup, fighter)


def batter(rules: Rulebook, cup: Cup, ship: Craft, blow: Blow) -> Iterator[tuple[Craft, Event]]:
    """One hit on a ship: each thing that happens, and the ship after it."""
    check = Check(1, ship.armour + 1, modifiers(("Strength", blow.strength)))
    roll = replace(cup, side=1 - ship.side).test("landing.damage", check)
    name, title = ship.name, f"{ship.name}: armour {ship.armour}"
    yield (
        ship,
        told(
            "landing.damage",
            title,
            check,
            roll,
            ("Pierced", "harm"),
            ("Glances off", "plain"),
            1 - ship.side,
            name,
        ),
    )
    if roll.passed:
        lost, rolled = roll_damage(cup, blow.damage)
        ship = replace(ship, damage=min(ship.hull, ship.damage + lost))
        left = ship.hull - ship.damage
        yield ship, Hurt(
            "landing.damage", f"Damage: {name}", f"−{lost} hull" if left else "Shot down",
            f"{count(left, 'hull point')} of {ship.hull} left", "harm", side=ship.side, target=name,
            roll=rolled, wound="damaged" if left else "shot down", at=ship.at if ship.on_table else None,
        )  # fmt: skip


def can_be_hit(model: Fighter | Craft) -> bool:
    if isinstance(model, Fighter):
        return model.place not in ("out", "extracted")
    return model.kind == "ship" and model.stage in ("landed", "overshot") and model.damage < model.hull


def land_hit(play: Play, name: str, blow: Blow, pins: bool = True) -> None:
    model = play.state.model(name)
    if not can_be_hit(model):
        return
    rules, cup = play.state.rules, play.cup(name, model.side)
    if isinstance(model, Fighter):
        for fighter, event in suffer(rules, cup, model, blow, pins):
            put(play, fighter)
            play.emit(event)
    else:
        for ship, event in batter(rules, cup, model, blow):
            change(play, name, damage=ship.damage)
            play.emit(event)


@dataclass(frozen=True)
class Recover(Step):
    """A downed fighter rolls for injury again."""

    fighter: str

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if fighter.down:
            after, event = injure(play.state.rules, play.cup(fighter.name, fighter.side), fighter, True)
            put(play, after)
            play.emit(event)
