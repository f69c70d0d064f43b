"""A skirmish seen from the side, cut along a line."""

from collections.abc import Mapping
from dataclasses import replace
from math import cos, radians
from typing import NamedTuple, Self

from pygame import FRect

from sim.draw.pen import Pen
from sim.draw.theme import TEXT, Colour
from sim.games.skirmish.draw.side_view import Beam, Figure, FigureKind, SightLine, draw_side_view
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.ladders import ladder_under
from sim.games.skirmish.rules.state import Skirmish, fighter_body
from sim.games.skirmish.rules.strikes.blast import danger
from sim.games.skirmish.rules.turn.seeing import cover, ruling_on
from sim.games.skirmish.wording.support import RULED
from sim.table.sight import deciding_rays
from sim.table.standing import floors
from sim.table.terrain import Body, Point, Spot, apart, bearing_to, toward

HALF = 11  # inches each way that a cut through one point shows
NEAR = 1.5  # models this near to the line are shown


class Cutaway(NamedTuple):
    start: Point
    end: Point
    beam: Beam | None = None
    sight: SightLine | None = None
    notes: Mapping[str, tuple[str, Colour]] = {}  # these models are shown wherever they are
    ghosts: tuple[tuple[Body, int], ...] = ()  # fighters that are not there, with their sides

    @classmethod
    def through(
        cls, at: Point | Spot, beam: Beam | None = None, notes: Mapping[str, tuple[str, Colour]] = {}
    ) -> Self:
        """Looking north."""
        return cls((at[0] - HALF, at[1]), (at[0] + HALF, at[1]), beam, notes=notes)

    @classmethod
    def between(cls, state: Skirmish, viewer: Body, target: Body, side: int = 0) -> Self:
        """Along the ray that decided what the viewer sees, with west on the left."""
        ray, arrives = deciding_rays(state.table, viewer, target, state.hulls(but=target.name))
        shelter = cover(state, viewer, target)
        if ruling_on(state, viewer, target):
            label = f"Referee: {RULED[shelter or 'unseen']}"
        elif not ray.stop:
            label = ""
        elif shelter:
            label = f"{shelter.capitalize()} cover: {ray.stopped_by}"
        else:
            label = f"Blocked by {ray.stopped_by}"
        west, east = sorted((ray.start, ray.end))
        bearing = bearing_to(west, east) if apart(west, east) else 90
        margin = max(2.5, HALF - apart(west, east) / 2)
        real = set(state.bodies())
        return cls(
            toward(west, bearing, -margin),
            toward(east, bearing, margin),
            sight=SightLine(ray, arrives, label),
            ghosts=tuple((body, side) for body in (viewer, target) if body not in real),
        )


def _on_cut(state: Skirmish, cut: Cutaway, model: Fighter | Craft) -> bool:
    """Near the line, and with its floor in the cut, so that it does not seem to stand on air."""
    at = model.at
    bearing = bearing_to(cut.start, cut.end)
    along = apart(cut.start, at) * cos(radians(bearing_to(cut.start, at) - bearing))
    foot = toward(cut.start, bearing, min(max(along, 0), apart(cut.start, cut.end)))
    if cut.sight and isinstance(model, Craft):  # A hull stops a ray, so it shows just when the cut meets it.
        return apart(at, foot) <= model.radius
    if apart(at, foot) > NEAR:
        return False
    if isinstance(model, Fighter) and ladder_under(state, model):
        return True
    return any(abs(floor.height - at[2]) < 0.5 for floor in floors(state.table, foot))


def _with_walls(state: Skirmish, beam: Beam) -> Beam:
    zone = danger(state.rules, fighter_body(state.rules, beam.at, ""), beam.radius, beam.penetrating)
    return replace(beam, walls=tuple(zone.walls(state.table)))


def draw_cutaway(pen: Pen, rect: FRect, state: Skirmish, cut: Cutaway) -> None:
    figures = [Figure(body, side, "fighter") for body, side in cut.ghosts]
    models: list[Fighter | Craft] = [*state.craft.values(), *state.fighters.values()]
    for model in models:
        there = model.on_table if isinstance(model, Craft) else model.place == "table"
        if model.name in cut.notes or (there and _on_cut(state, cut, model)):
            label, colour = cut.notes.get(model.name, ("", TEXT))
            if isinstance(model, Craft):
                kind: FigureKind = "wreck" if model.stage == "wrecked" else "ship"
                figures.append(Figure(model.body(), model.side, kind, label, colour))
            else:
                figures.append(Figure(state.body(model), model.side, "fighter", label, colour, model.lost))
    beam = _with_walls(state, cut.beam) if cut.beam else None
    draw_side_view(pen, rect, state.table, cut.start, cut.end, figures=figures, beam=beam, sight=cut.sight)
