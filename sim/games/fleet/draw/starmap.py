"""The map, with its ships, their states and the lines between them."""

from collections.abc import Collection, Mapping, Sequence

from pygame import FRect

from sim.draw import theme
from sim.draw.labels import Labels
from sim.draw.marks import draw_dashed
from sim.draw.pen import Pen
from sim.draw.sketch import glow, star
from sim.draw.theme import Colour, faded, mix, side_ink
from sim.engine.events import Event
from sim.games.fleet.draw.badges import WORD, badges_of, draw_health, draw_strip
from sim.games.fleet.draw.chart import GUTTER, Chart
from sim.games.fleet.draw.hulls import FLAMES, draw_ship, length_of
from sim.games.fleet.draw.scenery import SIZES, draw_site, sky
from sim.games.fleet.draw.ties import between, draw_grapple, draw_progress, draw_tube
from sim.games.fleet.odds import threats
from sim.games.fleet.rules.events import Closed, Damaged, Fired, Flew
from sim.games.fleet.rules.ships import ATMOSPHERE, SURFACE, Ship, Site
from sim.games.fleet.rules.state import Fleet
from sim.table.terrain import Point

FOOT = {ATMOSPHERE: "Atmos.", SURFACE: "Surface"}
NAME = 11.5  # the size of a model's name
RULE: Colour = (150, 175, 220, 52)


def _heading(model: Ship | Site) -> int:
    """The first side faces right, and the second left."""
    return -1 if model.side else 1


class Starmap:
    least = 0.0  # lettering that would be smaller is left out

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

    def line_between(self, one: Ship | Site, other: Ship | Site) -> tuple[Point, Point]:
        """From the edge of one to the edge of the other, so that the line hides neither."""
        ends = []
        for model, far in (one, other), (other, one):
            length = length_of(model) if isinstance(model, Ship) else SIZES[model.kind]
            hull = FRect(0, 0, length * self.zoom, 30 * self.zoom).move_to(center=self.at(model.name))
            inside = hull.clipline(self.at(model.name), self.at(far.name))
            ends.append(inside[1] if inside else hull.center)
        return ends[0], ends[1]

    def model_at(self, point: Point) -> Ship | Site | None:
        return next((each for each in self.models if self.cells[each.name].collidepoint(point)), None)

    def draw_sky(self) -> None:
        pen = self.pen
        chart = self.chart
        scenario = self.state.scenario
        horizon = round((chart.horizon - chart.rect.top) * pen.scale)
        air = round((chart.rect.bottom - chart.horizon) * 1.2 * pen.scale)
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
                self.tint(su, theme.SIDES[self.state.side], 0.22 if lit[su] else 0.07 + 0.03 * (su % 2))
                pen.box(FRect(row.left, row.top + 2, 4, row.height - 3), theme.SIDES[self.state.side])
            elif su % 2 and su > ATMOSPHERE:
                self.tint(su, RULE, 0.04)
            if su > ATMOSPHERE:
                number = pen.text(
                    str(su),
                    (row.left + GUTTER - 22, row.centery),
                    14,
                    theme.SOFT,
                    bold=True,
                    anchor="midright",
                )
                pen.text("SU", (number.right + 3, row.centery + 1), 9.5, theme.MUTED)
            else:
                pen.text(FOOT[su].upper(), (row.left + 12, row.top + 10), 9.5, theme.SOFT, bold=True)
            if goal.kind == "prize" and su == goal.home:
                pen.box(row, faded(theme.SIDES[goal.side], 0.1))
                at = row.centerx + GUTTER, row.top + 9
                pen.text(
                    f"HOME: BRING {goal.ship.upper()} HERE",
                    at,
                    max(10, self.least),
                    side_ink(goal.side),
                    bold=True,
                    anchor="center",
                    room=row.width / 2,
                )
        at = chart.rect.right - 12, chart.rect.bottom - 10
        if self.least <= 10:
            pen.text(scenario.planet.upper(), at, 10, theme.FAINT, bold=True, anchor="midright", room=200)

    def tint(self, su: int, colour: Colour, opacity: float) -> None:
        row = self.chart.rows[su]
        self.pen.box(FRect(row.left, row.top + 1, row.width, row.height - 1), faded(colour, opacity))

    def draw_models(
        self,
        selected: str = "",
        spent: Collection[str] = (),
        fading: tuple[str, float] = ("", 1),
        displaced: Collection[str] = (),
    ) -> None:
        """The hulls of the `displaced` are left for an animation to draw."""
        pen = self.pen
        ships = {each.name: each for each in self.models if isinstance(each, Ship)}
        boardings = [(each, ships[each.boarding]) for each in ships.values() if each.boarding in ships]
        for ship in ships.values():
            holder = ships.get(ship.held_by)
            if holder and holder.boarding != ship.name:
                draw_grapple(pen, self.chart, holder, ship)
        for ship, target in boardings:
            draw_tube(pen, self.chart, ship, target)
        free = {each.ship for side in (0, 1) for each in threats(self.state, side) if not each.must_move}
        for model in self.models:
            opacity = fading[1] if model.name == fading[0] else 1
            if model.name == selected and not displaced:
                glow(pen, self.at(model.name), self.cells[selected].width * 0.7, theme.SIDES[model.side], 0.5)
                self.frame(model, side_ink(model.side))
            if model.name not in displaced:
                self.draw_model(model, self.at(model.name), opacity * (0.62 if model.name in spent else 1))
            if opacity == 1:
                self._caption(model, model.name in spent, model.name in free)
        for ship, target in boardings:
            draw_progress(pen, self.chart, ship, target, self.least)

    def draw_model(self, model: Ship | Site, at: Point, opacity: float = 1) -> None:
        if isinstance(model, Ship):
            length = length_of(model) * self.zoom
            if model.powered:
                stern = at[0] - _heading(model) * length * 0.5, at[1]
                glow(self.pen, stern, length * 0.3, FLAMES[model.side], 0.4 * opacity)
            draw_ship(self.pen, model, at, length, opacity)
        else:
            draw_site(
                self.pen, model, (at[0], at[1] + 13 * self.zoom), SIZES[model.kind] * self.zoom, opacity
            )

    def frame(self, model: Ship | Site, colour: Colour) -> None:
        self.pen.box(self.chart.cell(model).inflate(2, 2), None, 8, colour, 1.5)

    def tag(self, model: Ship | Site, text: str, colour: Colour, solid: bool = False) -> None:
        """A figure above its nose, where a hull is narrowest."""
        (x, y) = self.at(model.name)
        half = length_of(model) / 2 if isinstance(model, Ship) else SIZES[model.kind] / 2 + 6
        at = x + _heading(model) * (half + 2) * self.zoom, y - 19 * self.zoom
        fill, ink = (colour, theme.INK) if solid else (theme.INK, colour)
        self.pen.chip(text, at, fill, ink, max(9, 10 * self.zoom), edge=mix(theme.INK, colour, 0.5))

    def _caption(self, model: Ship | Site, spent: bool, bombarding: bool) -> None:
        """All of it lies beneath the model, so that none of it hides the model."""
        pen = self.pen
        zoom = self.zoom
        (x, y) = self.at(model.name)
        ink = theme.MUTED if spent or not model.exposed else mix(side_ink(model.side), theme.TEXT, 0.45)
        room = self.cells[model.name].width + 4
        size = max(9, NAME * zoom)
        if size >= self.least:
            pen.text(model.name, (x, y + 26 * zoom), size, ink, bold=True, anchor="center", room=room)
        if isinstance(model, Ship):
            badges = badges_of(self.state, model, bombarding) if size >= self.least else []
            draw_strip(pen, model, badges, (x, y + 40 * zoom), zoom, WORD * zoom >= self.least)
            return
        bar = FRect(0, 0, max(30, SIZES[model.kind] * 0.7) * zoom, 4 * zoom)
        draw_health(pen, bar.move_to(center=(x, y + 38 * zoom)), model)
        if model.kind == "city" and size - 1 >= self.least:
            pen.text(f"{model.strength:,} left", (x, y + 48 * zoom), size - 1, theme.SOFT, anchor="center")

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
        """Over the ships: where a ram struck, and astern of each ship what it has lost."""
        shown = self.cells
        losses: dict[str, int] = {}
        for event in events:
            if isinstance(event, Damaged) and event.points and event.target in shown:
                losses[event.target] = losses.get(event.target, 0) + event.points
            elif isinstance(event, Closed) and event.hit and event.rule == "ram.attempt":
                self._draw_dent(event.actor, event.target)
        for name, points in losses.items():
            model = self.state.model(name)
            (x, y) = self.at(name)
            if isinstance(model, Ship):
                x -= _heading(model) * (length_of(model) / 2 + 11) * self.zoom
            else:
                y -= 32 * self.zoom
            self.pen.chip(f"−{points:,}", (x, y), theme.HIT, theme.INK, max(9, 10.5 * self.zoom))

    def _draw_dent(self, rammer: str, target: str) -> None:
        if rammer in self.cells and target in self.cells:
            at = between(self.chart, self.state.ships[rammer], self.state.ships[target])[1]
            for colour, radius in (theme.INK, 14), (theme.HIT, 12), (theme.CREAM, 6):
                self.pen.polygon(star(radius * self.zoom, radius * self.zoom * 0.45, 8, at), colour)
