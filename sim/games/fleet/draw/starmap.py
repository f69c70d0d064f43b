"""The map, with its ships, their states and the lines between them."""

from collections.abc import Collection, Mapping, Sequence

from pygame import FRect

from sim.draw import theme
from sim.draw.charts import draw_meter
from sim.draw.icons import draw_icon
from sim.draw.labels import Labels
from sim.draw.marks import draw_dashed
from sim.draw.pen import Pen
from sim.draw.sketch import glow
from sim.draw.theme import Colour, faded, mix, side_ink
from sim.engine.events import Event
from sim.games.fleet.draw.chart import GUTTER, LINE, Chart
from sim.games.fleet.draw.hulls import draw_ship, length_of
from sim.games.fleet.draw.scenery import SIZES, draw_site, sky
from sim.games.fleet.rules.events import Closed, Damaged, Fired, Flew
from sim.games.fleet.rules.ships import ATMOSPHERE, FRAME, SURFACE, Ship, Site
from sim.games.fleet.rules.state import Fleet
from sim.table.terrain import Point

ICONS = {
    "engines": "move",
    "weapons": "crosshair",
    "jump drive": "teleport",
    "screens": "shield",
    "sensors": "eye",
    "communications": "radio",
    FRAME: "warning",
}
FOOT = {ATMOSPHERE: "Atmos.", SURFACE: "Surface"}
RULE: Colour = (150, 175, 220, 52)


def health_colour(share: float) -> Colour:
    return theme.ON_TARGET if share > 0.6 else theme.OBSTRUCTED if share > 0.3 else theme.HIT


def draw_health(pen: Pen, rect: FRect, model: Ship | Site) -> None:
    """A city's bar is its people: safe, still there, and dead."""
    if isinstance(model, Site) and model.kind == "city":
        pen.box(rect, theme.HIT if model.dead else theme.CLEAR)
        for many, colour in (model.saved + model.strength, theme.CLEAR), (model.saved, theme.ON_TARGET):
            pen.box(FRect(rect.topleft, (rect.width * many / model.full, rect.height)), colour)
        return
    share = model.hull / model.design.hull if isinstance(model, Ship) else model.strength / model.full
    draw_meter(pen, rect, share, health_colour(share))
    pen.box(rect.inflate(2, 2), None, rect.height, theme.DIVIDER if share else theme.HIT)


def draw_badge(pen: Pen, icon: str, at: Point, radius: float, colour: Colour) -> None:
    pen.disc(at, radius + 1, theme.INK)
    pen.disc(at, radius, colour)
    draw_icon(pen, icon, at, radius * 1.45, theme.INK)


def status(ship: Ship) -> tuple[str, Colour] | None:
    """The one word that matters most."""
    if ship.stage != "present":
        word = {"waiting": "battle 2", "jumped": "jumped"}.get(ship.stage)
        return (word, theme.OVERSHOOT) if word else ("lost", theme.HIT)
    words = (
        (ship.docked, "docked", theme.OVERSHOOT),
        (ship.boarding and ship.cutting, f"cutting {ship.cutting}", theme.OBSTRUCTED),
        (ship.boarding, f"boarding {ship.hands}", theme.OBSTRUCTED),
        (ship.waking, "waking", theme.ON_TARGET),
        (ship.dead and ship.prize, "prize", theme.ON_TARGET),
        (ship.dead, "dark" if ship.off else "adrift", theme.HIT),
        (ship.jumping, "jumping", theme.OVERSHOOT),
    )
    return next(((word, colour) for holds, word, colour in words if holds), None)


def pinned_down(state: Fleet, ship: Ship) -> bool:
    """Whether it is engaged, where that matters."""
    return ship.engaged and ship.powered and bool(state.ground(1 - ship.side))


class Starmap:
    def __init__(self, pen: Pen, chart: Chart, state: Fleet) -> None:
        self.pen = pen
        self.chart = chart
        self.state = state
        self.zoom = chart.zoom
        self.labels = Labels(pen, chart.rect)
        ships = (each for each in state.ships.values() if each.exposed and each.name in chart.spots)
        self.models: list[Ship | Site] = [*state.sites.values(), *ships]
        self.cells = {each.name: chart.cell(each) for each in self.models}
        for cell in self.cells.values():
            self.labels.avoid(cell.inflate(-8, -8))

    def at(self, name: str) -> Point:
        return self.chart.spots[name]

    def model_at(self, point: Point) -> Ship | Site | None:
        return next((each for each in self.models if self.cells[each.name].collidepoint(point)), None)

    def draw_sky(self) -> None:
        pen = self.pen
        chart = self.chart
        scenario = self.state.scenario
        horizon, air = (
            round(each * pen.scale) for each in (chart.horizon - chart.rect.top, LINE * 1.15 * self.zoom)
        )
        pen.stamp(
            sky(pen.pixels(chart.rect).size, horizon, air, scenario.planet, pen.scale),
            chart.rect.topleft,
            "topleft",
        )

    def draw_space(self, lit: Mapping[int, bool] = {}) -> None:
        """`lit` are the rows that can be clicked, and whether each is pointed at."""
        pen = self.pen
        chart = self.chart
        scenario = self.state.scenario
        goal = self.state.objective
        self.draw_sky()
        for su, row in chart.rows.items():
            pen.box(FRect(row.left + 10, row.top, row.width - 20, 1), RULE)
            if su in lit:
                self.tint(su, theme.SIDES[self.state.side], 0.24 if lit[su] else 0.1 + 0.03 * (su % 2))
                pen.box(FRect(row.left, row.top + 2, 4, row.height - 3), theme.SIDES[self.state.side])
            elif su % 2 and su > ATMOSPHERE:
                self.tint(su, RULE, 0.04)
            if su > ATMOSPHERE:
                number = pen.text(
                    str(su),
                    (row.left + GUTTER - 22, row.centery),
                    14,
                    theme.MUTED,
                    bold=True,
                    anchor="midright",
                )
                pen.text("SU", (number.right + 3, row.centery + 1), 9.5, theme.FAINT)
            else:
                pen.text(FOOT[su].upper(), (row.left + 12, row.top + 10), 9.5, theme.SOFT, bold=True)
            if goal.kind == "prize" and su == goal.home:
                pen.box(row, faded(theme.SIDES[goal.side], 0.1))
                at = row.right - 12, row.top + 11
                pen.text(
                    f"HOME: BRING {goal.ship.upper()} HERE",
                    at,
                    10,
                    side_ink(goal.side),
                    bold=True,
                    anchor="midright",
                    room=row.width / 2,
                )
        at = chart.rect.right - 12, chart.rect.bottom - 10
        pen.text(scenario.planet.upper(), at, 10, theme.FAINT, bold=True, anchor="midright", room=200)

    def tint(self, su: int, colour: Colour, opacity: float) -> None:
        row = self.chart.rows[su]
        self.pen.box(FRect(row.left, row.top + 1, row.width, row.height - 1), faded(colour, opacity))

    def draw_models(
        self, selected: str = "", spent: Collection[str] = (), fading: tuple[str, float] = ("", 1)
    ) -> None:
        self._draw_ties()
        for model in self.models:
            cell = self.cells[model.name]
            opacity = fading[1] if model.name == fading[0] else 1
            if model.name == selected:
                glow(self.pen, self.at(model.name), cell.width * 0.7, theme.SIDES[model.side], 0.5)
                self.frame(model, side_ink(model.side))
            self.draw_model(model, self.at(model.name), opacity * (0.62 if model.name in spent else 1))
            if opacity == 1:
                self._caption(model, cell, model.name in spent)

    def draw_model(self, model: Ship | Site, at: Point, opacity: float = 1) -> None:
        if isinstance(model, Ship):
            draw_ship(self.pen, model, at, length_of(model) * self.zoom, opacity)
        else:
            draw_site(
                self.pen, model, (at[0], at[1] + 15 * self.zoom), SIZES[model.kind] * self.zoom, opacity
            )

    def frame(self, model: Ship | Site, colour: Colour) -> None:
        self.pen.box(self.chart.cell(model).inflate(2, 2), None, 8, colour, 1.5)

    def tag(self, model: Ship | Site, text: str, colour: Colour, solid: bool = False) -> None:
        """A figure at its corner."""
        x = self.chart.cell(model).right
        y = self.at(model.name)[1]
        y += self.zoom * (13 if isinstance(model, Ship) and status(model) else -15)
        fill, ink = (colour, theme.INK) if solid else (theme.INK, colour)
        self.pen.chip(text, (x + 4, y), fill, ink, 10.5, anchor="midright", edge=mix(theme.INK, colour, 0.5))

    def _caption(self, model: Ship | Site, cell: FRect, spent: bool) -> None:
        pen = self.pen
        zoom = self.zoom
        (x, y) = self.at(model.name)
        art = length_of(model) if isinstance(model, Ship) else SIZES[model.kind]
        draw_health(pen, FRect(0, 0, max(30, art * 0.7) * zoom, 4).move_to(center=(x, y + 23 * zoom)), model)
        ink = theme.MUTED if spent or not model.exposed else mix(side_ink(model.side), theme.TEXT, 0.45)
        room = cell.width + 4
        pen.text(
            model.name, (x, y + 33.5 * zoom), max(9, 11.5 * zoom), ink, bold=True, anchor="center", room=room
        )
        if isinstance(model, Site):
            if model.kind == "city":
                pen.text(
                    f"{model.strength:,} left",
                    (x, y + 47 * zoom),
                    max(9, 11 * zoom),
                    theme.SOFT,
                    anchor="center",
                )
            return
        radius = max(5.5, 7 * zoom)
        badges = [(ICONS[each], theme.OBSTRUCTED if each == FRAME else theme.HIT) for each in model.damaged]
        badges += [("crate", theme.OVERSHOOT) for each in self.state.held(model) if each.docked]
        if pinned_down(self.state, model):
            badges.append(("sword", theme.CLEAR))
        for index, (icon, colour) in enumerate(badges):
            draw_badge(pen, icon, (cell.left + radius * (1.4 + 2.1 * index), y + 12 * zoom), radius, colour)
        if word := status(model):
            at = x, y - 17 * zoom
            pen.chip(word[0].upper(), at, mix(theme.INK, word[1], 0.16), word[1], max(8, 9 * zoom))

    def _draw_ties(self) -> None:
        """A boarding is a tube, and a grapple two cables."""
        pen = self.pen
        zoom = self.zoom
        ships = {each.name: each for each in self.models if isinstance(each, Ship)}
        for ship in ships.values():
            if other := ships.get(ship.boarding):
                ends = self._between(ship, other)
                pen.line(*ends, theme.INK, 9 * zoom)
                pen.line(*ends, theme.OBSTRUCTED, 6 * zoom)
            other = ships.get(ship.held_by)
            if other and other.boarding != ship.name:
                start, (x, y) = self._between(other, ship)
                for apart in -8 * zoom, 8 * zoom:
                    pen.line(start, (x, y + apart), theme.CREAM, 1.5)
                    pen.disc((x, y + apart), 2.5, theme.CREAM)

    def _between(self, one: Ship, other: Ship) -> tuple[Point, Point]:
        """From hull to hull."""
        (x, y) = self.at(one.name)
        (to_x, to_y) = self.at(other.name)
        way = 0.46 * self.zoom * (1 if to_x > x else -1)
        return (x + way * length_of(one), y), (to_x - way * length_of(other), to_y)

    def draw_trails(self, events: Sequence[Event]) -> None:
        """Under the ships: where they came from, and who fired on whom."""
        spots = self.chart.spots
        for event in events:
            ink = mix(theme.BACKDROP, theme.SIDES[event.side], 0.6)
            if isinstance(event, Flew) and event.actor in spots:
                x, y = spots[event.actor]
                start = x, self.chart.rows[event.origin].centery
                draw_dashed(self.pen, [start, (x, y)], ink, 1.2)
                self.pen.disc(start, 3, ink)
            elif isinstance(event, Fired | Closed) and event.actor in spots and event.target in spots:
                if event.hit:
                    self.pen.line(spots[event.actor], spots[event.target], ink, 1.6)
                else:
                    draw_dashed(
                        self.pen, [spots[event.actor], spots[event.target]], mix(theme.BACKDROP, ink, 0.6), 1
                    )

    def draw_losses(self, events: Sequence[Event]) -> None:
        losses: dict[str, int] = {}
        for event in events:
            if isinstance(event, Damaged) and event.points and event.target in self.chart.spots:
                losses[event.target] = losses.get(event.target, 0) + event.points
        for name, points in losses.items():
            cell = self.chart.cell(self.state.model(name))
            self.pen.chip(
                f"−{points:,}",
                (cell.right + 4, cell.top + 29 * self.zoom),
                theme.HIT,
                theme.INK,
                10.5,
                anchor="midright",
            )
