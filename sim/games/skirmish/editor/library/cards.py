"""A gang laid out as cards: its ships, and then its fighters."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.theme import Colour
from sim.files.editing.statements import Address
from sim.games.skirmish.editor.outfit import NOT_PLAYED
from sim.games.skirmish.files.gangs import Gang
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.window.card import WIDTH, float_card
from sim.games.skirmish.window.describe import portrait
from sim.games.skirmish.wording.changes import damage_changes
from sim.window.column import Column
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import card, split
from sim.words import count

NARROWEST = 250
GAP, INSET = 8, 10
HEAD, FIGURES, LINE = 36, 38, 17  # heights
LABEL, SIZE = 56, 12.5


class Line(NamedTuple):
    label: str
    text: str
    ink: Colour = theme.SOFT


class Card(NamedTuple):
    address: Address
    name: str
    note: str
    model: Fighter | Craft | None  # None is the HQ ship
    figures: dict[str, float]
    lines: list[Line]


def fill_cards(
    column: Column,
    gang: Gang,
    choose: Callable[[Address], object] | None = None,
    selected: Collection[Address] = (),
) -> None:
    column.heading("Ships")
    ships = [_ship_card(index, ship) for index, ship in enumerate(gang.ships)]
    _fill_grid(column, [_hq_card(gang), *ships], choose, selected)
    column.heading(count(len(gang.fighters), "fighter"))
    fighters = [_fighter_card(index, fighter) for index, fighter in enumerate(gang.fighters)]
    _fill_grid(column, fighters, choose, selected)


def float_full_card(ui: Ui, gang: Gang) -> None:
    """The whole card of the fighter who is pointed at, beside the small one."""
    spot = ui.under_mouse()
    for fighter in gang.fighters:
        if spot and spot.name == _spot_name(fighter.name):
            corners = [(spot.rect.right + GAP, spot.rect.top), (spot.rect.left - WIDTH - GAP, spot.rect.top)]
            float_card(
                ui,
                STOCK_RULES,
                fighter,
                corners,
                [ui.mouse, spot.rect.center, (spot.rect.right - 30, spot.rect.centery)],
            )


def _spot_name(name: str) -> str:
    return f"Card: {name}"


def _hq_card(gang: Gang) -> Card:
    hq = gang.hq
    figures: dict[str, float] = {
        "Comms": hq.communications,
        "Speed": hq.speed,
        "Targeting": hq.targeting,
        "Armour": hq.armour,
    }
    fitted = [name for name, has in (("scanner", hq.scanner), ("teleporter", hq.teleporter)) if has]
    for kind, word in ("pod", "drop pod"), ("supply", "supply pod"):
        if many := sum(each.kind == kind for each in gang.craft):
            fitted.append(count(many, word))
    lines = [
        Line("Arms", ", ".join(each.name for each in hq.batteries), theme.TEXT),
        Line("Has", ", ".join(fitted)),
        Line("Harm", ", ".join(each.words for each in damage_changes({}, gang.damage)), theme.HIT),
    ]
    return Card(("hq",), hq.name, "HQ ship", None, figures, lines)


def _ship_card(index: int, ship: Craft) -> Card:
    figures: dict[str, float] = {
        "Ld": ship.ld,
        "Speed": ship.speed,
        "Armour": ship.armour,
        "Hull": ship.hull - ship.damage,
        "Seats": ship.seats,
    }
    lines = [Line("Pilot", ship.pilot, theme.TEXT), Line("Skills", ", ".join(ship.skills))]
    return Card(("ship", index), ship.name, "drop ship", ship, figures, lines)


def _fighter_card(index: int, fighter: Fighter) -> Card:
    figures = {("Ld" if key == "ld" else key.upper()): value for key, value in vars(fighter.profile).items()}
    gear = [f"{fighter.armour} {fighter.save}+"] if fighter.save else []
    lines = [
        Line("Arms", ", ".join(each.name for each in fighter.weapons), theme.TEXT),
        Line("Gear", ", ".join(gear + _names(fighter.wargear, played=True))),
        Line("Skills", ", ".join(_names(fighter.skills, played=True))),
        Line("Injuries", ", ".join(fighter.injuries)),
    ]
    if idle := _names(fighter.traits, played=False):
        lines.append(Line("Also", f"{', '.join(idle)} ({NOT_PLAYED})", theme.OBSTRUCTED))
    note = f"{fighter.role} · {fighter.xp} XP" if fighter.xp else fighter.role
    return Card(("fighter", index), fighter.name, note, fighter, figures, lines)


def _names(traits: Sequence[Trait], played: bool) -> list[str]:
    return [each.name for each in traits if each.played == played]


def _fill_grid(
    column: Column,
    cards: Sequence[Card],
    choose: Callable[[Address], object] | None,
    selected: Collection[Address],
) -> None:
    pen = column.pen
    across = max(1, int((column.rect.width + GAP) // (NARROWEST + GAP)))
    width = (column.rect.width + GAP) / across - GAP
    for start in range(0, len(cards), across):
        row = cards[start : start + across]
        texts = [_wrapped(pen, each.lines, width - 2 * INSET - LABEL) for each in row]
        room = column.take(HEAD + FIGURES + LINE * max(map(len, texts)) + INSET, GAP)
        if not room.colliderect(pen.area):
            continue
        for rect, each, lines in zip(split(room, [1] * across, GAP), row, texts, strict=False):
            click = partial(choose, each.address) if choose else None
            card(column.ui, Hotspot(_spot_name(each.name), rect, click), each.address in selected)
            _draw_card(pen, rect.inflate(-2 * INSET, 0), each, lines)


def _wrapped(pen: Pen, lines: Sequence[Line], room: float) -> list[Line]:
    """A line for each row of text. Only the first of an entry has its label."""
    rows = []
    for line in lines:
        for index, text in enumerate(pen.wrap(line.text, room, SIZE) if line.text else ()):
            rows.append(Line("" if index else line.label, text, line.ink))
    return rows


def _draw_card(pen: Pen, rect: FRect, it: Card, lines: Sequence[Line]) -> None:
    y = rect.top + HEAD / 2 + 1
    if it.model:
        portrait(pen, it.model, (rect.left + 11, y), 10)
    else:
        draw_icon(pen, "radio", (rect.left + 11, y), 18, theme.side_ink(0))
    note = pen.text(it.note, (rect.right, y), 12, theme.MUTED, anchor="midright", room=rect.width / 2)
    pen.text(it.name, (rect.left + 29, y), 14.5, bold=True, room=note.left - rect.left - 35)
    strip = FRect(rect.left, rect.top + HEAD, rect.width, FIGURES - 4)
    pen.box(strip, theme.PANEL, 4)
    for cell, (label, value) in zip(split(strip, [1] * len(it.figures), 0), it.figures.items(), strict=True):
        pen.text(label, (cell.centerx, cell.top + 9), 10.5, theme.MUTED, anchor="center")
        pen.text(f"{value:g}", (cell.centerx, cell.top + 23), 13.5, bold=True, anchor="center")
    for index, line in enumerate(lines):
        y = rect.top + HEAD + FIGURES + LINE * (index + 0.5) + 2
        pen.text(line.label, (rect.left, y), 11.5, theme.MUTED)
        pen.text(line.text, (rect.left + LABEL, y), SIZE, line.ink)
