"""The table with its objectives and models."""

from collections.abc import Collection, Mapping
from math import dist, inf

from pygame import FRect

from sim.draw.areas import draw_area
from sim.draw.board import Board
from sim.draw.camera import Camera
from sim.draw.frame import draw_frame
from sim.draw.pen import Pen
from sim.draw.terrain import draw_terrain, raise_tags
from sim.draw.theme import (
    BACKDROP,
    CREAM,
    INK,
    Colour,
    side_ink,
)
from sim.draw.tokens import draw_token
from sim.games.skirmish.draw.craft import draw_craft
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.victory import holder
from sim.table.kept import kept
from sim.table.table import Table
from sim.table.terrain import Point, Spot
from sim.words import inches, level

HEADROOM = 1  # the terrain keeps roofs this little above a cut, so their models stay too


def glyph(fighter: Fighter) -> str:
    if fighter.place == "out":
        return "skull"
    return fighter.role if fighter.role in ("leader", "heavy", "juve") else "ganger"


def badges(fighter: Fighter) -> tuple[str, ...]:
    states = {"down": fighter.down, "pin": fighter.pinned, "warning": fighter.broken}
    states |= {"web": fighter.webbed, "hidden": fighter.hidden, "eye": fighter.overwatch}
    states |= {"hourglass": bool(fighter.resting or fighter.overheated), "pause": fighter.holding_fire}
    return tuple(name for name, holds in states.items() if holds)


def token_radius(rules: Rules, inch: float) -> float:
    """Tokens are larger than life until the zoom makes a base big enough to read."""
    return max(rules.fighter.radius * inch, min(12, 0.76 * inch))


@kept(256)
def _covered(table: Table, at: Spot, cut: float) -> bool:
    return any(at[2] + 1e-6 < piece.base <= cut for piece in table.over(at))


class SkirmishBoard(Board):
    """One drawing of a skirmish. Labels are gathered along the way, and drawn last."""

    def __init__(self, pen: Pen, camera: Camera, state: Skirmish, cut: float = inf) -> None:
        super().__init__(pen, camera, cut)
        self.state = state
        self.inch = camera.inch
        self.token = token_radius(state.rules, self.inch)
        raise_tags(self.labels, pen, camera, cut)
        for model in self.models():
            self.keep_clear(model.at, self.radius(model) + 2)

    def models(self) -> list[Fighter | Craft]:
        """Those that the level filter leaves in view, lowest first."""
        models: list[Fighter | Craft] = [each for each in self.state.craft.values() if each.on_table]
        return sorted(
            (each for each in [*models, *self.state.on_table] if each.at[2] <= self.cut + HEADROOM),
            key=lambda each: each.at[2],
        )

    def radius(self, model: Fighter | Craft) -> float:
        return self.token if isinstance(model, Fighter) else model.radius * self.inch

    def model_at(self, point: Point) -> Fighter | Craft | None:
        """The model under a point of the screen: a fighter before a craft; the nearest; the highest."""
        under = (each for each in self.models() if dist(self.at(each.at), point) <= self.radius(each) + 2)
        return min(
            under,
            key=lambda each: (isinstance(each, Craft), round(dist(self.at(each.at), point)), -each.at[2]),
            default=None,
        )

    def draw_ground(self, hurried: bool = False) -> None:
        draw_terrain(self.pen, self.camera, self.cut, hurried=hurried)
        for zone in self.state.scenario.objective.zones:
            side = holder(self.state, zone)
            if (zone.level or 0) <= self.cut:
                draw_area(
                    self.pen,
                    self.camera,
                    zone.shape,
                    CREAM if side is None else side_ink(side),
                    0.1,
                    hatched=True,
                )

    def draw_framed_ground(self, area: FRect, hurried: bool) -> None:
        """Fill an area with the bare table, between its rulers."""
        self.pen.box(area, BACKDROP)
        with self.pen.clipped(self.view):
            self.draw_ground(hurried)
        draw_frame(self.pen, self.camera)

    def name_fighter(self, fighter: Fighter) -> None:
        text = f"{fighter.name} · {level(fighter.at[2])}"
        self.note(text, fighter.at, side_ink(fighter.side), clear=self.token + 5)

    def name_things(self, but: Collection[str] = ()) -> None:
        """Label the zones and the craft, where more pressing labels have left room."""
        for craft in (each for each in self.models() if isinstance(each, Craft)):
            aboard = len(self.state.aboard(craft.name))
            text = craft.name
            if craft.stage == "wrecked":
                text += " · wreck"
            elif aboard:
                text += f" · {aboard} aboard"
            if (craft.kind != "pod" or aboard) and craft.name not in but:
                self._name(text, craft.at, side_ink(craft.side), self.radius(craft))
        for zone in self.state.scenario.objective.zones:
            side, (west, south, east, north) = holder(self.state, zone), zone.shape.bounds
            text = f"⚑ {zone.name}" + (f" · {inches(zone.level)}" if zone.level else "")
            x, y = (west + east) / 2, (south + north) / 2
            for edge, way in ((x, south), 180), ((x, north), 0), ((west, y), 270), ((east, y), 90):
                if (zone.level or 0) > self.cut or self._name(
                    text, edge, CREAM if side is None else side_ink(side), 0, way
                ):
                    break

    def _name(self, text: str, at: Point | Spot, colour: Colour, clear: float, way: float = 180) -> bool:
        near, tries = self.at(at), 12 if clear else 1
        return bool(
            self.view.collidepoint(near)
            and self.labels.add(text, near, INK, colour, clear=clear + 3, prefer=way, size=11, tries=tries)
        )

    def draw_models(
        self,
        selected: Collection[str] = (),
        spent: Collection[str] = (),
        moved: Mapping[str, Spot | None] = {},
    ) -> None:
        """`moved` draws models elsewhere than they stand, or with None not at all."""
        for model in self.models():
            if (at := moved.get(model.name, model.at)) is None:
                continue
            if isinstance(model, Craft):
                opacity = 0.6 if _covered(self.state.table, at, self.cut) else 1
                self.draw_craft(model, at, wrecked=model.stage == "wrecked", opacity=opacity)
            else:
                self.draw_fighter(model, at, model.name in selected, model.name in spent)

    def draw_fighter(self, fighter: Fighter, at: Spot, selected: bool = False, dimmed: bool = False) -> None:
        draw_token(
            self.pen,
            self.at(at),
            self.token,
            fighter.side,
            glyph(fighter),
            facing=None if fighter.down else fighter.facing,
            dimmed=dimmed or fighter.down,
            covered=fighter.hidden or _covered(self.state.table, at, self.cut),
            selected=selected,
            badges=badges(fighter),
        )

    def draw_craft(
        self,
        craft: Craft,
        at: Point | Spot,
        *,
        wrecked: bool = False,
        opacity: float = 1,
        altitude: float = 0,
    ) -> None:
        if altitude:  # it looks larger, and no label may lie on it
            self.keep_clear(at, self.radius(craft) * (1 + altitude))
        draw_craft(
            self.pen,
            self.at(at),
            self.radius(craft),
            craft.side,
            craft.kind,
            heading=craft.heading,
            wrecked=wrecked,
            opacity=opacity,
            altitude=altitude,
            thrust=altitude > 0,
        )
