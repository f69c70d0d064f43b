"""The left panel: the objective, both fleets, and what is on the surface."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.theme import mix, side_ink
from sim.engine.events import TurnBegan
from sim.games.fleet.draw.badges import ICONS, draw_badge, draw_health, pinned_down, status
from sim.games.fleet.odds import Pace, pace
from sim.games.fleet.rules.events import Evacuated
from sim.games.fleet.rules.ships import Ship, Site, level
from sim.games.fleet.rules.state import REFIT, Fleet
from sim.games.fleet.rules.tally import aim_of
from sim.games.fleet.rules.victory import weight
from sim.games.fleet.window.describe import dossier, portrait
from sim.games.fleet.window.outlook import show_cost, show_evacuation, show_party, show_threats
from sim.games.fleet.window.tool import Desk
from sim.window.column import Column
from sim.window.ui import Hotspot
from sim.window.widgets import card

# Heights, each with the gap beneath it
TALL = 41
SHORT = 24
HEADING = 28
OBJECTIVE = 170
FORECASTS = 250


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
        self._objective(viewer)
        # The viewer's ships get two lines each, if there is room for that beside the longest forecast.
        needed = 2 * HEADING + SHORT * len(state.models()) + (TALL - SHORT) * len(state.raised(viewer))
        roomy = needed + (FORECASTS if state.sites else OBJECTIVE) <= column.rect.height
        for side in viewer, 1 - viewer:
            column.heading(state.sides[side].name, f"total class {weight(state, side)}", side_ink(side))
            for ship in sorted(
                (each for each in state.ships.values() if each.side == side),
                key=lambda each: each.stage != "present",
            ):
                self._row(ship, roomy and side == viewer and ship.stage == "present")
            for site in (each for each in state.sites.values() if each.side == side):
                self._row(site, False)

    def _objective(self, viewer: int) -> None:
        state = self.state
        column = self.column
        goal = self.state.objective
        battles = state.scenario.battles
        column.heading("Objective", f"battle {state.battle} of {battles}" if battles > 1 else "")
        column.text(
            "Make the ships ready for the next battle." if state.now == REFIT else aim_of(state), size=12
        )
        if state.now == REFIT:
            return
        if goal.kind == "evacuate":
            show_evacuation(column, state, self._pace(), viewer == goal.side)
        if state.result:
            show_cost(column, state, self.desk.match.events(0))
            return
        for side in 0, 1:
            if state.cities(1 - side) and self.desk.shows("odds"):
                show_threats(column, state, side)
        if parties := [each for each in state.ships.values() if each.boarding]:
            column.heading("Boarding", "to take it in time")
            for ship in parties:
                show_party(column, state, ship)

    def _pace(self) -> Pace:
        """While the cities are seen to empty, it is the next round's, so that no one is counted twice."""
        match = self.desk.match
        playback = match.playback
        if playback.queue and playback.past and isinstance(playback.past[-1], Evacuated):
            next_round = (beat.state for beat in playback.queue if isinstance(beat.event, TurnBegan))
            return pace(next(next_round, match.state))
        return pace(self.state)

    def _status(self, model: Ship | Site, here: bool) -> tuple[str, theme.Colour] | None:
        if isinstance(model, Site):
            return None if here else ("lost", theme.HIT)
        if not status(model) and pinned_down(self.state, model):
            return "engaged", theme.CLEAR
        return status(model)

    def _row(self, model: Ship | Site, tall: bool) -> None:
        pen = self.column.pen
        ui = self.column.ui
        rect = self.column.take(TALL - 3 if tall else SHORT - 2, 3 if tall else 2)
        spot = Hotspot(f"Roster: {model.name}", rect, partial(self.pick, model))
        if ui.hovered and ui.hovered.name == spot.name:
            spot = spot._replace(tip=dossier(self.state, model))
            self.desk.pointed_in_list = model.name
        card(ui, spot, model.name == self.desk.selected)
        here = model.stage == "present" if isinstance(model, Ship) else model.exposed or model.kind == "city"
        portrait(pen, model, (rect.left + 27, rect.centery), 42 if tall else 34, 1 if here else 0.45)
        left = rect.left + 56
        right = rect.right - 8
        y = rect.top + 11.5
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
