"""The left panel: both gangs, the reserves, what is in flight, and the objective."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import draw_meter
from sim.draw.icons import draw_icon
from sim.draw.theme import mix, side_ink
from sim.games.skirmish.rules.calling.travel import from_orbit, speed_of, travel_odds
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.strikes import Strike
from sim.games.skirmish.rules.turn.tally import losses_to_bottle
from sim.games.skirmish.rules.turn.victory import aim_of, extracted, holder
from sim.games.skirmish.window.describe import (
    arms,
    bottle_note,
    dossier,
    hq_profile,
    portrait,
    short_name,
    status,
    support_left,
    support_weapon,
    whereabouts,
)
from sim.games.skirmish.window.tool import Desk
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.ui import Hotspot
from sim.window.widgets import card, split
from sim.words import level, percent

STAGES = {
    "aloft": ("Arrived, and coming down", "NOW", theme.ACCENT),
    "overshot": ("Back next turn", "OVERSHOT", theme.OVERSHOOT),
    "landed": ("", "LANDED", theme.ON_TARGET),
    "wrecked": ("On the table", "WRECK", theme.HIT),
    "lost": ("Beyond the edge", "LOST", theme.HIT),
}
ICONS = {
    "out": "skull",
    "safe": "tick",
    "down": "down",
    "broken": "warning",
    "pinned": "pin",
    "overwatch": "eye",
}
ICONS |= {"hidden": "hidden", "no ammo": "crate", "fighting": "sword", "reserve": "teleport"}
ICONS |= {"webbed": "web", "gun resting": "hourglass", "holding fire": "pause"}


@dataclass
class Roster:
    desk: Desk
    column: Column
    state: Skirmish
    pick: Callable[[Fighter | Craft], object]
    spent: list[str]

    def __post_init__(self) -> None:
        self.pen = self.column.pen
        self.tight = False

    def draw(self, side: int) -> None:
        """With two lines to a fighter if all then fits, and otherwise with one."""
        ui, top = self.column.ui, self.column.y
        spots = len(ui.spots)
        with self.pen.clipped(FRect()):  # measure it, unseen
            self._fill(side)
        del ui.spots[spots:]
        self.tight = self.column.y - top > self.column.rect.height
        self.column.y = top
        self._fill(side)

    def _fill(self, side: int) -> None:
        """The objective and a side's craft come first, so that no size of gang pushes them out of view."""
        state, column = self.state, self.column
        if state.gang(1 - side):
            self._objective(side)
        self._hq(side)
        self._support(side)
        self._heading(side)
        for fighter in state.gang(side):
            if not fighter.in_reserve:
                self._fighter(fighter)
        if reserves := [each for each in state.gang(side) if each.in_reserve]:
            column.heading("Reserves", f"{len(reserves)} waiting")
            for fighter in reserves:
                self._reserve(fighter)
        if enemies := state.gang(1 - side):
            self._heading(1 - side)
            self._enemies(enemies)
            self._support_left(1 - side)
            self._support(1 - side)

    def _heading(self, side: int) -> None:
        state, top = self.state, self.column.y
        standing = sum(not each.down for each in state.deployed(side))
        lost = sum(each.lost for each in state.gang(side))
        self.column.heading(
            state.sides[side].name, f"{standing} up · {bottle_note(state, side)}", side_ink(side)
        )
        tip = f"{lost} of {len(state.gang(side))} down or out"
        if more := losses_to_bottle(state, side):
            tip += f": {more} more, and bottle tests begin"
        tip += f"\n{state.rules.explain('bottle.losses')}\n{state.rules.explain('bottle.spared')}"
        rect = FRect(self.column.rect.left, top, self.column.rect.width, self.column.y - top)
        self.column.ui.add(Hotspot(f"Bottle: {state.sides[side].name}", rect, tip=tip))

    def _support_left(self, side: int) -> None:
        if hq := self.state.sides[side].hq:
            top = self.column.y
            self.column.text(f"{hq.name} has {support_left(self.state, side)}.", theme.MUTED, 12)
            rect = FRect(self.column.rect.left, top, self.column.rect.width, self.column.y - top)
            self.column.ui.add(Hotspot("Enemy support", rect, tip=hq_profile(self.state.rules, hq)))
            self.column.y -= 3

    def _card(self, model: Fighter, rect: FRect, fill: theme.Colour = theme.CARD) -> None:
        spot = Hotspot(
            f"Roster: {model.name}", rect, partial(self.pick, model), card=partial(self.desk.show_card, model)
        )
        if self.column.ui.hovered and self.column.ui.hovered.name == spot.name:
            self.desk.pointed_in_list = model.name
        card(self.column.ui, spot, model.name == self.desk.selected, fill)

    def _fighter(self, fighter: Fighter) -> None:
        pen, gone = self.pen, fighter.place != "table"
        one_line = gone or self.tight
        rect = self.column.take(23, 2) if one_line else self.column.take(38, 3)
        self._card(fighter, rect)
        portrait(pen, fighter, (rect.left + 21, rect.centery), 8 if one_line else 12)
        right, line = rect.right - 8, rect.top + 12
        if found := self._status(fighter):
            word, colour = found
            fill = mix(theme.CARD, colour, 0.2)
            right = pen.chip(word.upper(), (right + 3, line), fill, colour, 10, anchor="midright").left - 6
        else:
            right = self._wounds(fighter, right, line)
        ink = theme.MUTED if gone or fighter.name in self.spent else theme.TEXT
        name = pen.text(
            fighter.name, (rect.left + 42, line), 13.5, ink, bold=True, room=right - rect.left - 42
        )
        if self.tight and not gone and right - name.right > 50:
            pen.text(arms(fighter), (name.right + 8, line), 12, theme.MUTED, room=right - name.right - 8)
        if not one_line:
            line += 16
            where = pen.text(whereabouts(fighter), (rect.right - 8, line), 12, theme.MUTED, anchor="midright")
            detail = f"{fighter.role.capitalize()} · {arms(fighter)}"
            pen.text(detail, (rect.left + 42, line), 12, theme.MUTED, room=where.left - rect.left - 50)

    def _status(self, fighter: Fighter) -> tuple[str, theme.Colour] | None:
        return ("fighting", theme.HIT) if fighter.able and self.state.engaged(fighter) else status(fighter)

    def _wounds(self, fighter: Fighter, right: float, middle: float) -> float:
        for wound in range(min(6, fighter.profile.w)):
            right -= 14
            self.pen.box(
                FRect(right + 2, middle - 3, 12, 6),
                theme.ON_TARGET if wound < fighter.wounds else theme.OBSTRUCTED,
                3,
            )
        return right - 6

    def _reserve(self, fighter: Fighter) -> None:
        rect = self.column.take(22, 1)
        self._card(fighter, rect, theme.PANEL)
        portrait(self.pen, fighter, (rect.left + 12, rect.centery), 8)
        craft = self.state.craft.get(fighter.craft)
        place = f"aboard {short_name(self.state, craft)}" if craft else whereabouts(fighter)
        where = self.pen.text(
            place,
            (rect.right - 4, rect.centery),
            12,
            theme.MUTED,
            anchor="midright",
            room=rect.width / 2,
        )
        self.pen.text(fighter.name, (rect.left + 28, rect.centery), 13, room=where.left - rect.left - 34)

    def _enemies(self, gang: list[Fighter]) -> None:
        height = 22 if self.tight else 26
        for first in range(0, len(gang), 2):
            for rect, fighter in zip(
                split(self.column.take(height, 2), [1, 1], 3), gang[first:], strict=False
            ):
                self._card(fighter, rect)
                portrait(self.pen, fighter, (rect.left + 14, rect.centery), 9)
                right = rect.right - 5
                if word := ("reserve", theme.MUTED) if fighter.in_reserve else self._status(fighter):
                    draw_icon(self.pen, ICONS[word[0]], (right - 7, rect.centery), 13, word[1])
                    right -= 17
                ink = theme.TEXT if fighter.able else theme.MUTED
                self.pen.text(
                    fighter.name, (rect.left + 28, rect.centery), 12.5, ink, room=right - rect.left - 28
                )

    def _hq(self, side: int) -> None:
        if (hq := self.state.sides[side].hq) is None:
            return
        called = self.state.sides[side].called and side == self.state.side
        self.column.heading(hq.name, "called this turn" if called else "in orbit")
        rects = split(self.column.take(24, 4), [1] * len(hq.batteries), 3) if hq.batteries else []
        for rect, battery in zip(rects, hq.batteries, strict=True):
            name, ink = battery.name.capitalize(), theme.FAINT if battery.empty else theme.SOFT
            about = support_weapon(self.state.rules, battery.weapon)
            tip = f"{name}{', out of ammo' if battery.empty else ''}\n{about}"
            card(self.column.ui, Hotspot(f"HQ {name}", rect, tip=tip))
            draw_icon(
                self.pen, "close" if battery.empty else "strike", (rect.left + 13, rect.centery), 12, ink
            )
            self.pen.text(name, (rect.left + 25, rect.centery), 12.5, ink, room=rect.width - 28)

    def _support(self, side: int) -> None:
        """The side's ships that are away from home, and whatever else it has in flight."""
        state, hq = self.state, self.state.sides[side].hq
        away = (each for each in state.fleet(side) if each.stage != "docked")
        crafts = [each for each in away if each.kind == "ship" or each.stage in ("inbound", "aloft")]
        shots = [each for each in (hq.batteries if hq else ()) if each.in_flight]
        for craft in crafts:
            name = short_name(state, craft)
            if craft.stage in ("inbound", "homebound"):
                title = name + (", going home" if craft.stage == "homebound" else "")
                icon = self._travelling(title, side, speed_of(state, craft), craft.rolls)
            else:
                landed = f"Hull {craft.hull - craft.damage}, {len(state.aboard(craft.name))} aboard"
                icon = self._staged(name, craft.stage, landed, dossier(state, craft))
            portrait(self.pen, craft, icon, 11)
        for battery in shots:
            name = battery.name.capitalize()
            if side == state.side and any(
                isinstance(step, Strike) and step.name == battery.name for step in state.stack
            ):
                icon = self._staged(name, "aloft", "", support_weapon(self.state.rules, battery.weapon))
            else:
                icon = self._travelling(name, side, battery.weapon.speed or 1, battery.rolls)
            draw_icon(self.pen, "strike", icon, 22, side_ink(side))

    def _staged(self, name: str, stage: str, otherwise: str, tip: str) -> Point:
        detail, note, colour = STAGES[stage]
        pick = partial(self.pick, self.state.craft[name]) if name in self.state.craft else None
        return self.column.item(name, detail or otherwise, pick, note=note, chip=colour, tip=tip, inset=42)[0]

    def _travelling(self, title: str, side: int, speed: int, rolls: int) -> Point:
        """With the chance of having arrived by each of the next turns."""
        state, pen, rect = self.state, self.pen, self.column.take(56, 4)
        rules = from_orbit(state, side)
        tip = f"{title}\nThe chance that it has arrived by each turn. {rules.explain('travel.roll')}"
        card(self.column.ui, Hotspot(f"In flight: {title}", rect, tip=tip))
        pen.text(title, (rect.left + 42, rect.top + 13), 13.5, bold=True, room=rect.width - 50)
        first = max(1, state.turn + (side <= state.side))
        parts = split(FRect(rect.left + 42, rect.top + 25, rect.width - 50, 24), [1] * 3, 10)
        for turn, (part, chance) in enumerate(
            zip(parts, travel_odds(rules, speed, rolls), strict=False), first
        ):
            pen.text(f"T{turn}", (part.left, part.top + 7), 11.5, theme.MUTED)
            pen.text(percent(chance, 0), (part.right, part.top + 7), 12, bold=True, anchor="midright")
            draw_meter(
                pen, FRect(part.left, part.bottom - 6, part.width, 5), float(chance), theme.SIDES[side]
            )
        return rect.left + 21, rect.centery

    def _objective(self, side: int) -> None:
        state, goal = self.state, self.state.scenario.objective
        note = {
            "hold": f"points: {state.sides[side].points} for, {state.sides[1 - side].points} against",
            "extract": f"{extracted(state, goal.side)} out so far",
        }
        self.column.heading("Zones" if goal.zones else "Objective", note.get(goal.kind, ""))
        if not goal.zones or any(each.must_survive for each in state.craft.values()):
            self.column.text(aim_of(state), size=12.5)
        for zone in goal.zones:
            rect, owner = self.column.take(19, 0), holder(state, zone)
            self.column.ui.add(
                Hotspot(f"Zone {zone.name}", rect, tip=f"{aim_of(state)}\n{state.rules.explain('victory')}")
            )
            held, ink = ("open", theme.MUTED) if owner is None else (state.sides[owner].name, side_ink(owner))
            draw_icon(self.pen, "flag", (rect.left + 8, rect.centery), 12, ink)
            used = self.pen.text(held, rect.midright, 12, ink, anchor="midright", room=rect.width * 0.42).left
            name = zone.name + (f", {level(zone.level)}" if zone.level is not None else "")
            self.pen.text(name, (rect.left + 22, rect.centery), 12.5, theme.SOFT, room=used - rect.left - 28)
