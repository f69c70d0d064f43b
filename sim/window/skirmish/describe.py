"""Models in a few words, and their small pictures in lists."""

from sim.draw import theme
from sim.draw.craft import draw_craft
from sim.draw.pen import Pen
from sim.draw.skirmish.board import glyph
from sim.draw.theme import Colour
from sim.draw.tokens import draw_token
from sim.skirmish.kit import SupportWeapon, Weapon
from sim.skirmish.models import Craft, Fighter
from sim.skirmish.referee import CHARACTERISTICS
from sim.skirmish.state import Skirmish
from sim.table.terrain import Point
from sim.words import inches, level, listed, signed

KINDS = {"ship": "Drop ship", "pod": "Drop pod", "supply": "Supply pod"}


def portrait(pen: Pen, model: Fighter | Craft, at: Point, radius: float = 12) -> None:
    if isinstance(model, Craft):
        draw_craft(pen, at, radius * 1.25, model.side, model.kind, wrecked=model.stage in ("wrecked", "lost"))
    else:
        draw_token(pen, at, radius, model.side, glyph(model), dimmed=model.lost)


def status(fighter: Fighter) -> tuple[str, Colour] | None:
    """The most pressing thing about a fighter."""
    states = [
        (fighter.place == "out", "out", theme.HIT),
        (fighter.place == "extracted", "safe", theme.ON_TARGET),
        (fighter.down, "down", theme.HIT),
        (fighter.broken, "broken", theme.OBSTRUCTED),
        (fighter.pinned, "pinned", theme.OBSTRUCTED),
        (fighter.overwatch, "overwatch", theme.OVERSHOOT),
        (fighter.hidden, "hidden", theme.ON_TARGET),
        (bool(fighter.empty) and not fighter.guns, "no ammo", theme.OBSTRUCTED),
    ]
    return next(((word, colour) for holds, word, colour in states if holds), None)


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
    reach = f"{weapon.range[0]:g}/{inches(weapon.range[1])}, " * (weapon.kind != "melee")
    extras = (
        ", heavy" * (weapon.kind == "heavy")
        + ", parry" * weapon.parry
        + ", out of ammo" * (weapon.name in fighter.empty)
    )
    return f"{weapon.name.capitalize()}: {reach}Strength {weapon.blow(fighter.profile).strength}{extras}"


def support_weapon(weapon: SupportWeapon) -> str:
    extras = ", every level" * weapon.penetrating + f", save {signed(weapon.save)}" * bool(weapon.save)
    return f"{inches(2 * weapon.radius)} blast, Strength {weapon.strength}{extras}"


def dossier(state: Skirmish, model: Fighter | Craft) -> str:
    """For a tooltip."""
    if isinstance(model, Craft):
        lines = [f"{model.name} · {KINDS[model.kind].lower()}"]
        if model.kind == "ship":
            lines += [
                f"Hull {model.hull - model.damage}/{model.hull}, armour {model.armour}, Speed {model.speed}"
            ]
            lines += [", ".join([f"Pilot {model.pilot}".strip(), f"Ld {model.ld}", *model.skills])]
        aboard = [each.name for each in state.aboard(model.name)]
        return "\n".join([*lines, *[f"Aboard: {listed(aboard)}"] * bool(aboard)])
    now = {"ws": model.ws, "bs": model.bs, "w": model.wounds}
    profile = " ".join(
        f"{characteristic(name)}{now.get(name, getattr(model.profile, name)):g}" for name in CHARACTERISTICS
    )
    facts = [model.name, model.role, whereabouts(model), (status(model) or ("",))[0]]
    armour = [f"Armour save {model.save}+"] * bool(model.save)
    return "\n".join(
        [" · ".join(filter(None, facts)), profile, *(_weapon(model, each) for each in model.weapons), *armour]
    )
