"""The strip under a ship's name: its hull, its damaged systems and its state."""

from collections.abc import Sequence

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import draw_meter
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.theme import Colour, mix, side_ink
from sim.games.fleet.draw.hulls import length_of
from sim.games.fleet.rules.ships import FRAME, Ship, Site
from sim.games.fleet.rules.state import Fleet
from sim.table.terrain import Point

Badge = tuple[str, Colour]  # an icon or a word, and its colour

ICONS = {
    "engines": "move",
    "weapons": "crosshair",
    "jump drive": "teleport",
    "screens": "shield",
    "sensors": "eye",
    "communications": "radio",
    FRAME: "warning",
}
# Widths at full size
BADGE = 16
LEAST_BAR = 28
LETTER = 6.4
WORD = 9  # the size of its letters


def health_colour(share: float) -> Colour:
    return theme.ON_TARGET if share > 0.6 else theme.OBSTRUCTED if share > 0.3 else theme.HIT


def draw_health(pen: Pen, rect: FRect, model: Ship | Site) -> None:
    """A city's bar is its people: safe, still there, and dead."""
    if isinstance(model, Site) and model.kind == "city":
        pen.box(rect, theme.HIT if model.dead else theme.CLEAR)
        parts = (model.saved + model.strength, theme.CLEAR), (model.saved, theme.SIDES[model.side])
        for many, colour in parts:
            pen.box(FRect(rect.topleft, (rect.width * many / model.full, rect.height)), colour)
        return
    share = model.hull / model.design.hull if isinstance(model, Ship) else model.strength / model.full
    draw_meter(pen, rect, share, health_colour(share))
    pen.box(rect.inflate(2, 2), None, rect.height, theme.DIVIDER if share else theme.HIT)


def draw_badge(pen: Pen, icon: str, at: Point, radius: float, colour: Colour) -> None:
    pen.disc(at, radius + 1, theme.INK)
    pen.disc(at, radius, colour)
    draw_icon(pen, icon, at, radius * 1.45, theme.INK)


def status(ship: Ship) -> Badge | None:
    """The one word that matters most."""
    if ship.stage != "present":
        word = {"waiting": "battle 2", "jumped": "jumped"}.get(ship.stage)
        return (word, theme.OVERSHOOT) if word else ("lost", theme.HIT)
    words = (
        (ship.docked, "docked", theme.OVERSHOOT),
        (ship.boarding and ship.cutting, "cutting", theme.OBSTRUCTED),
        (ship.boarding, "inside", theme.OBSTRUCTED),
        (ship.waking, "waking", theme.CLEAR),
        (ship.dead and ship.prize, "prize", side_ink(ship.side)),
        (ship.dead, "dark" if ship.off else "adrift", theme.HIT),
        (ship.jumping, "jumping", theme.OVERSHOOT),
    )
    return next(((word, colour) for holds, word, colour in words if holds), None)


def pinned_down(state: Fleet, ship: Ship) -> bool:
    """Whether it is engaged, where that matters."""
    return ship.engaged and ship.powered and bool(state.ground(1 - ship.side))


def badges_of(state: Fleet, ship: Ship, bombarding: bool) -> list[Badge]:
    badges = [(ICONS[each], theme.OBSTRUCTED if each == FRAME else theme.HIT) for each in ship.damaged]
    if any(each.docked for each in state.held(ship)):
        badges.append(("crate", theme.OVERSHOOT))
    if pinned_down(state, ship):
        badges.append(("sword", theme.CLEAR))
    elif bombarding and not state.result:
        badges.append(("strike", theme.OBSTRUCTED))
    return badges


def _word_width(ship: Ship) -> float:
    word = status(ship)
    return LETTER * len(word[0]) + 12 if word else 0


def strip_width(ship: Ship) -> float:
    """It has room for a badge that comes and goes, so that ships do not shuffle as they are engaged."""
    return LEAST_BAR + BADGE * (len(ship.damaged) + 1) + _word_width(ship)


def draw_strip(
    pen: Pen, ship: Ship, badges: Sequence[Badge], centre: Point, zoom: float, worded: bool
) -> None:
    (x, y) = centre
    said = status(ship) if worded else None
    extras = BADGE * len(badges) + (_word_width(ship) if said else 0)
    bar = max(LEAST_BAR, length_of(ship) * 0.7 - extras)
    left = x - (bar + extras) * zoom / 2
    draw_health(pen, FRect(left, y - 2 * zoom, bar * zoom, 4 * zoom), ship)
    left += (bar + 2) * zoom
    for icon, colour in badges:
        draw_badge(pen, icon, (left + BADGE * zoom / 2, y), 6.8 * zoom, colour)
        left += BADGE * zoom
    if said:
        word, colour = said
        rect = FRect(left + zoom, y - 7 * zoom, (_word_width(ship) - 3) * zoom, 14 * zoom)
        pen.box(rect, mix(theme.INK, colour, 0.2), 4 * zoom)
        pen.text(word.upper(), rect.center, WORD * zoom, colour, bold=True, anchor="center")
