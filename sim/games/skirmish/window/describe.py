"""Models in a few words, and their small pictures in lists."""

from collections import Counter

from sim.draw import theme
from sim.draw.pen import Pen
from sim.draw.theme import Colour
from sim.draw.tokens import draw_token
from sim.games.skirmish.draw.board import glyph
from sim.games.skirmish.draw.craft import draw_craft
from sim.games.skirmish.rules.kit import Blow, SupportWeapon, Weapon
from sim.games.skirmish.rules.models import HQ, Craft, Fighter
from sim.games.skirmish.rules.referee import CHARACTERISTICS
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.ammo import ammo_check
from sim.games.skirmish.rules.shooting.guns import ways_to_fire
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.tally import losses_to_bottle
from sim.games.skirmish.rules.turn.victory import stands_on_lead
from sim.games.skirmish.rules.wounds.harm import armour_save, initiative_of
from sim.table.terrain import Point
from sim.window.column import Column
from sim.words import count, inches, level, listed, percent

KINDS = {"ship": "Drop ship", "pod": "Drop pod", "supply": "Supply pod"}


def portrait(pen: Pen, model: Fighter | Craft, at: Point, radius: float = 12) -> None:
    if isinstance(model, Craft):
        draw_craft(pen, at, radius * 1.25, model.side, model.kind, wrecked=model.stage in ("wrecked", "lost"))
    else:
        draw_token(pen, at, radius, model.side, glyph(model), dimmed=model.lost)


def statuses(fighter: Fighter) -> list[tuple[str, Colour]]:
    """A fighter's states, the most pressing first."""
    loaded = fighter.guns or fighter.resting
    states = [
        (fighter.place == "out", "out", theme.HIT),
        (fighter.place == "extracted", "safe", theme.ON_TARGET),
        (fighter.down, "down", theme.HIT),
        (fighter.broken, "broken", theme.OBSTRUCTED),
        (fighter.webbed, "webbed", theme.OBSTRUCTED),
        (fighter.pinned, "pinned", theme.OBSTRUCTED),
        (fighter.overwatch, "overwatch", theme.OVERSHOOT),
        (fighter.hidden, "hidden", theme.ON_TARGET),
        (bool(fighter.empty) and not loaded, "no ammo", theme.OBSTRUCTED),
        (bool(fighter.resting or fighter.overheated), "gun resting", theme.OBSTRUCTED),
        (fighter.holding_fire, "holding fire", theme.OVERSHOOT),
    ]
    return [(word, colour) for holds, word, colour in states if holds]


def status(fighter: Fighter) -> tuple[str, Colour] | None:
    """The most pressing thing about a fighter."""
    return next(iter(statuses(fighter)), None)


def whereabouts(fighter: Fighter) -> str:
    places = {
        "table": level(fighter.at[2]),
        "hq": "HQ ship",
        "aboard": f"aboard {fighter.craft}",
        "edge": "off the edge",
    }
    return places.get(fighter.place, "")


def arms(fighter: Fighter) -> str:
    names = [each.name for each in fighter.weapons]
    return ", ".join([name for name in names if name != "knife"] or names)


def characteristic(name: str) -> str:
    return "Ld" if name == "ld" else name.upper()


def _weapon(fighter: Fighter, weapon: Weapon) -> str:
    facts = [f"Strength {weapon.blow(fighter.profile).strength}"]
    if weapon.web:
        facts = ["webs"]
    if weapon.kind != "melee":
        facts.insert(0, f"{weapon.range[0]:g}/{inches(weapon.range[1])}")
    extras = {
        "heavy": weapon.kind == "heavy",
        "parry": weapon.parry,
        "out of ammo": weapon.name in fighter.empty,
    }
    facts += [word for word, holds in extras.items() if holds]
    return f"{weapon.label.capitalize()}: {', '.join(facts)}"


def armour_of(rules: Rules, fighter: Fighter) -> str:
    name = fighter.armour.capitalize() or "Armour"
    if not fighter.save:
        return f"{name}: no save"
    against_blasts = armour_save(rules, fighter, Blow(1, blast=True))
    if against_blasts == fighter.save:
        return f"{name}: saves on {fighter.save}+"
    return f"{name}: saves on {fighter.save}+, or {against_blasts}+ against blasts"


def support_weapon(rules: Rules, weapon: SupportWeapon) -> str:
    size = inches(2 * weapon.radius)
    shape = "blast"
    if weapon.length:
        size = f"{inches(weapon.length + 2 * weapon.radius)} × {size}"
        shape = "strip"
    blast = f"{size} {shape}" if weapon.blasts == 1 else f"{weapon.blasts} {shape}s of {size}"
    if weapon.penetrating:
        blast += " on every level"
    reloads = ammo_check(rules, weapon.ammo).chance
    return f"{blast}, Strength {weapon.strength}, {percent(reloads, 0)} to reload"


def bottle_note(state: Skirmish, side: int) -> str:
    """How far a gang is from taking bottle tests."""
    more = losses_to_bottle(state, side)
    if more is None:
        return "never bottles"
    if more:
        return f"bottle in {more}"
    if stands_on_lead(state, side):
        return "stands while ahead"
    first = state.rules.bottle.first_turn
    return f"bottle from turn {first}" if state.turn < first else "bottle tests"


def support_left(state: Skirmish, side: int) -> str:
    """What a side's HQ ship can still send, as a list in words."""
    hq = state.hq(side)
    docked = Counter(KINDS[each.kind].lower() for each in state.fleet(side) if each.stage == "docked")
    left = [each.name for each in hq.batteries if not each.empty]
    left += [count(many, kind) for kind, many in docked.items()]
    if hq.teleporter:
        left.append("a teleporter")
    text = f"{listed(left) or 'nothing'} left"
    if empty := [each.name for each in hq.batteries if each.empty]:
        text += f"; {listed(empty)} empty"
    return text


def hq_profile(rules: Rules, hq: HQ) -> str:
    """For a tooltip."""
    figures = f"Comms {hq.communications}, Speed {hq.speed}, Targeting {hq.targeting}, Armour {hq.armour}"
    weapons = [f"{each.name.capitalize()}: {support_weapon(rules, each.weapon)}" for each in hq.batteries]
    return "\n".join([hq.name, figures, *weapons])


def short_name(state: Skirmish, craft: Craft) -> str:
    """Without its side's name, where that is plain from the place."""
    name = craft.name.removeprefix(f"{state.sides[craft.side].name} ") or craft.name
    return name if name == craft.name else name[0].upper() + name[1:]


def dossier(state: Skirmish, model: Fighter | Craft) -> str:
    """For a tooltip."""
    if isinstance(model, Craft):
        lines = [f"{model.name} · {KINDS[model.kind].lower()}"]
        if model.kind == "ship":
            lines += [
                f"Hull {model.hull - model.damage}/{model.hull}, armour {model.armour}, Speed {model.speed}"
            ]
            lines += [", ".join([f"Pilot {model.pilot}".strip(), f"Ld {model.ld}", *model.skills])]
        elif model.kind == "supply":
            lines += ["A fighter who ends a move touching it gets empty guns back."]
        if aboard := state.aboard(model.name):
            lines.append(f"Aboard: {listed([each.name for each in aboard])}")
        return "\n".join(lines)
    now = {"ws": model.ws, "bs": model.bs, "w": model.wounds, "i": initiative_of(state.rules, model)}
    profile = " ".join(
        f"{characteristic(name)}{now.get(name, getattr(model.profile, name)):g}" for name in CHARACTERISTICS
    )
    facts = [model.name, model.role, whereabouts(model), (status(model) or ("",))[0]]
    lines = [" · ".join(filter(None, facts)), profile]
    for weapon in dict.fromkeys(model.weapons):
        lines += [_weapon(model, way) for way in ways_to_fire(state.rules, model, weapon)]
    if model.save:
        lines.append(armour_of(state.rules, model))
    if played := [each.title for each in model.traits if each.played]:
        lines.append(", ".join(played))
    return "\n".join(lines)


def show_model(column: Column, state: Skirmish, model: Fighter | Craft, detail: str) -> None:
    """The card of the model that is selected."""
    portrait(column.pen, model, column.item(model.name, detail, selected=True, tip=dossier(state, model))[0])
