"""Ships and sites in words and on cards."""

from pygame import FRect

from sim.draw import theme
from sim.draw.pen import Pen
from sim.games.fleet.draw.badges import ICONS, draw_badge, draw_health, pinned_down
from sim.games.fleet.draw.hulls import draw_ship, length_of
from sim.games.fleet.draw.scenery import SIZES, draw_site
from sim.games.fleet.rules.gunnery import armour_class, guns, leaving, small_arms
from sim.games.fleet.rules.ships import DRIVE, FRAME, SYSTEMS, Ship, Site, level
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.rules.tally import ills, ship_fate, site_fate
from sim.games.fleet.wording import EFFECTS
from sim.window.column import Column
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import split
from sim.words import count, signed


def portrait(
    pen: Pen, model: Ship | Site, centre: tuple[float, float], room: float, opacity: float = 1
) -> None:
    """Larger classes are still drawn larger, but by less than on the map."""
    if isinstance(model, Ship):
        draw_ship(pen, model, centre, room * (0.45 + 0.55 * min(1, length_of(model) / 100)), opacity)
    else:
        draw_site(
            pen,
            model,
            (centre[0], centre[1] + room * 0.23),
            room * (SIZES[model.kind] / SIZES["city"]) ** 0.6 * 1.15,
            opacity,
        )


def kind(model: Ship | Site) -> str:
    return (
        f"{model.design.name.capitalize()}, class {model.size}"
        if isinstance(model, Ship)
        else model.kind.capitalize()
    )


def damage_dice(state: Fleet, model: Ship | Site) -> str:
    dice, added = guns(state.rules, model)
    scaled = f" ÷ {state.rules.surface.scale}" if small_arms(model) else ""
    return f"{dice}d6{''.join(signed(each.value) for each in added)}{scaled}" if dice else "none"


def ties(state: Fleet, ship: Ship) -> list[str]:
    lines = [f"{'Has docked' if each.docked else 'Holds'} {each.name}" for each in state.held(ship)]
    if ship.held_by:
        lines.append(f"{'Docked in' if ship.docked else 'Held by'} {ship.held_by}")
    if ship.boarding:
        doing = f"{count(ship.cutting, 'round')} of cutting to go" if ship.cutting else "fighting inside"
        lines.append(f"Boarding {ship.boarding}: {doing}")
    return lines + [f"Boarded by {each.hands} from {each.name}" for each in state.boarders(ship)]


def dossier(state: Fleet, model: Ship | Site) -> str:
    """For a tooltip."""
    lines = [model.name]
    ac = armour_class(state.rules, model)
    if isinstance(model, Site) and model.kind == "city":
        lines += [
            f"{model.strength:,} still in it; {site_fate(model)[0]}",
            f"{leaving(state, model):,} leave each round",
        ]
    elif isinstance(model, Site):
        lines += [
            f"{kind(model)}. Strength {model.strength} of {model.full}",
            f"AC {ac}, aim {signed(model.aim)}, damage {damage_dice(state, model)}",
        ]
    else:
        design = model.design
        where = f"at {level(model.su)}" if model.stage == "present" else ship_fate(model)[0].lower()
        lines += [
            f"{kind(model)}, {where}",
            f"Hull {model.hull} of {design.hull}, {model.quality} crew of {model.hands}",
            f"AC {ac}, Move {design.move}, damage {damage_dice(state, model)}",
        ]
        if model.captain:
            lines.append(model.captain)
        lines += [f"Wingman: {each}" for each in model.wingmen]
        if model.wings:
            lines.append(f"{count(model.wings, 'wing')} aboard")
        lines += [each[0].upper() + each[1:] for each in ills(model)]
        lines += ties(state, model)
        if pinned_down(state, model):
            lines.append("Engaged: it cannot bombard this round")
    return "\n".join(lines)


def draw_systems(ui: Ui, ship: Ship, right: float, y: float) -> None:
    """A lamp for each, from `right` leftward."""
    for index, system in enumerate(reversed((*SYSTEMS, FRAME))):
        at = right - 9 - 21 * index, y
        how, colour = _lamp(ship, system)
        draw_badge(ui.pen, ICONS[system], at, 8, colour)
        rect = FRect(0, 0, 20, 20).move_to(center=at)
        ui.add(Hotspot(f"{ship.name}: {system}", rect, tip=f"{system.capitalize()}: {how}"))


def _lamp(ship: Ship, system: str) -> tuple[str, theme.Colour]:
    if system in ship.damaged:
        return f"damaged. {EFFECTS[system]}", theme.HIT
    if system == DRIVE and ship.drive != "sound":
        return ship.drive, theme.OBSTRUCTED
    if system == DRIVE and not ship.design.jumps:
        return "none", theme.DIVIDER
    return "sound", theme.FAINT


def show_model(column: Column, state: Fleet, model: Ship | Site) -> None:
    pen = column.pen
    rect = column.take(104)
    pen.box(rect, theme.CARD, 6)
    portrait(pen, model, (rect.left + 50, rect.top + 32), 76)
    left = rect.left + 102
    right = rect.right - 10
    figures = {"AC": str(armour_class(state.rules, model)), "Damage": damage_dice(state, model)}
    if isinstance(model, Ship):
        health = f"{model.hull} / {model.design.hull}"
        about = f"{kind(model)} · {model.quality}"
        figures |= {"Move": str(model.design.move), "Crew": str(model.hands)}
        figures |= {"Wings": str(model.wings)} if model.wings else {}
        draw_systems(column.ui, model, right, rect.top + 52)
    else:
        health = f"{model.strength:,} / {model.full:,}"
        about = kind(model)
        figures |= {"Aim": signed(model.aim)} if model.dice else {}
        if model.kind == "city":
            figures = {"AC": figures["AC"], "Safe": f"{model.saved:,}", "Dead": f"{model.dead:,}"}
    used = pen.text(health, (right, rect.top + 15), 13, bold=True, anchor="midright")
    pen.text(
        model.name,
        (left, rect.top + 15),
        15,
        theme.side_ink(model.side),
        bold=True,
        room=used.left - left - 8,
    )
    pen.text(about, (left, rect.top + 33), 12, theme.MUTED, room=right - left)
    lamps = 156 if isinstance(model, Ship) else 0
    draw_health(pen, FRect(left, rect.top + 49, right - left - lamps, 6), model)
    row = FRect(rect.left + 6, rect.top + 68, rect.width - 12, 32)
    for cell, (label, value) in zip(split(row, [1] * len(figures)), figures.items(), strict=True):
        pen.text(label, (cell.centerx, cell.top + 7), 10.5, theme.MUTED, anchor="center")
        pen.text(value, (cell.centerx, cell.top + 22), 13.5, bold=True, anchor="center")
    if isinstance(model, Ship) and (lines := ties(state, model)):
        column.text(". ".join(lines) + ".", theme.OBSTRUCTED, 12.5)
