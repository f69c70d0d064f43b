"""The left panel: the objective, both fleets, and what is on the surface."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import draw_meter
from sim.draw.theme import mix, side_ink
from sim.games.fleet.draw.starmap import ICONS, draw_badge, draw_health, pinned_down, status
from sim.games.fleet.rules.ships import Ship, Site, level
from sim.games.fleet.rules.state import REFIT, Fleet
from sim.games.fleet.rules.tally import aim_of
from sim.games.fleet.rules.victory import lives_to_spare, people_safe, weight
from sim.games.fleet.window.describe import dossier, portrait
from sim.games.fleet.window.tool import Desk
from sim.window.column import Column
from sim.window.ui import Hotspot
from sim.window.widgets import card

ROOMY = 20  # the most models for which the viewer's ships get two lines each


@dataclass
class Roster:
    desk: Desk
    column: Column
    state: Fleet
    pick: Callable[[Ship | Site], object]
    spent: list[str]

    def draw(self, viewer: int) -> None:
        state = self.state
        column = self.column
        self._objective()
        roomy = len(state.ships) + len(state.sites) <= ROOMY
        for side in viewer, 1 - viewer:
            column.heading(state.sides[side].name, f"total class {weight(state, side)}", side_ink(side))
            for ship in sorted(
                (each for each in state.ships.values() if each.side == side),
                key=lambda each: each.stage != "present",
            ):
                self._row(ship, roomy and side == viewer and ship.stage == "present")
            for site in (each for each in state.sites.values() if each.side == side):
                self._row(site, False)

    def _objective(self) -> None:
        state = self.state
        column = self.column
        goal = self.state.objective
        battles = state.scenario.battles
        column.heading("Objective", f"battle {state.battle} of {battles}" if battles > 1 else "")
        column.text(
            "Make the ships ready for the second battle." if state.now == REFIT else aim_of(state), size=12
        )
        if goal.kind == "evacuate":
            safe = people_safe(state, goal.side)
            rect = column.take(16, 2)
            spare = lives_to_spare(state)
            used = column.pen.text(f"{safe:,} safe", rect.midleft, 12.5, theme.ON_TARGET, bold=True)
            words = f"lost at {spare + 1:,} more dead" if spare >= 0 and safe < goal.people else ""
            column.pen.text(
                words, rect.midright, 12, theme.MUTED, anchor="midright", room=rect.right - used.right - 8
            )
            draw_meter(column.pen, column.take(6, 4), safe / goal.people, theme.ON_TARGET)

    def _status(self, model: Ship | Site, here: bool) -> tuple[str, theme.Colour] | None:
        if isinstance(model, Site):
            return None if here else ("lost", theme.HIT)
        if not status(model) and pinned_down(self.state, model):
            return "engaged", theme.CLEAR
        return status(model)

    def _row(self, model: Ship | Site, tall: bool) -> None:
        pen = self.column.pen
        ui = self.column.ui
        rect = self.column.take(38 if tall else 23, 3 if tall else 2)
        spot = Hotspot(f"Roster: {model.name}", rect, partial(self.pick, model))
        if ui.hovered and ui.hovered.name == spot.name:
            spot = spot._replace(tip=dossier(self.state, model))
            self.desk.pointed_in_list = model.name
        card(ui, spot, model.name == self.desk.selected)
        here = model.stage == "present" if isinstance(model, Ship) else model.exposed or model.kind == "city"
        portrait(pen, model, (rect.left + 27, rect.centery), 42 if tall else 34, 1 if here else 0.45)
        left = rect.left + 56
        right = rect.right - 8
        y = rect.top + 12
        if here:
            draw_health(pen, FRect(right - 44, y - 2.5, 44, 5), model)
            right -= 50
        if said := self._status(model, here):
            word, colour = said
            fill = mix(theme.CARD, colour, 0.2)
            right = pen.chip(word.upper(), (right + 2, y), fill, colour, 9, anchor="midright").left - 5
        ink = theme.TEXT if here and model.name not in self.spent else theme.MUTED
        pen.text(model.name, (left, y), 13.5 if tall else 12.5, ink, bold=tall, room=right - left)
        if tall and isinstance(model, Ship):
            y = rect.top + 28
            right = pen.text(
                f"{model.hull}/{model.design.hull}", (rect.right - 8, y), 11.5, theme.MUTED, anchor="midright"
            ).left
            for system in model.damaged:
                right -= 15
                draw_badge(pen, ICONS[system], (right + 3, y), 6, theme.HIT)
            about = f"{model.design.name.capitalize()} · {level(model.su).removeprefix('the ')}"
            pen.text(about, (left, y), 11.5, theme.MUTED, room=right - left - 8)
