"""The table's surface: stained earth, and the roads, paving, rubble and sludge that lie on it."""

from collections.abc import Callable, Mapping

import numpy as np
import pygame
import shapely
from numpy.random import Generator
from pygame import Surface
from shapely import Polygon

from sim.draw.terrain import shapes
from sim.draw.terrain.backdrop import backdrop
from sim.draw.terrain.country import field, hill, railways, tracks
from sim.draw.terrain.cover import orchard, ruin, trench, wood
from sim.draw.terrain.levels import Shown, luck_of
from sim.draw.terrain.paints import HAZARD, LAMP, LANDS, Earth, at_height, darker, lighter
from sim.draw.terrain.shapes import Points, Shape, dashes, edges, inset, lumps, moved, strewn, within
from sim.draw.terrain.sketch import Sketch
from sim.draw.terrain.solids import slabs, south_edges
from sim.draw.theme import Colour, mix
from sim.table.table import Table
from sim.table.terrain import GroundKind

EARTH = at_height(0)
ASPHALT: Colour = (49, 52, 68)
CONCRETE: Colour = (75, 79, 96)
WASH = 320  # pixels along the longer side of a soft picture


def sketch_ground(sketch: Sketch, table: Table, shown: list[Shown]) -> None:
    luck, whole = luck_of("earth"), shapely.box(0, 0, table.width, table.depth)
    if picture := backdrop(table.picture):
        sketch.print(picture, table.width, table.depth)
    else:
        sketch.wash(_earth(table, luck), table.width, table.depth)
        _litter(sketch, whole, LANDS[table.land], luck)
    sketch_patches(sketch, table, luck)
    if not picture:
        sketch.wash(_light(table, shown, luck), table.width, table.depth)
    grid = 4 if table.unit == "cm" else 6  # 10 cm, or 6″
    across = [[(x, 0), (x, table.depth)] for x in np.arange(grid, table.width, grid)[:200]]
    up = [[(0, y), (table.width, y)] for y in np.arange(grid, table.depth, grid)[:200]]
    sketch.lines(across + up, (210, 220, 255, 22), 0.03)


def sketch_patches(sketch: Sketch, table: Table, luck: Generator) -> None:
    whole = shapely.box(0, 0, table.width, table.depth)
    lying = [
        (patch, part) for patch in table.ground for part in shapes.polygons(patch.shape & inset(whole, -12))
    ]

    def ways(kind: GroundKind) -> list[Polygon]:
        return [_run_off(shape, whole) for patch, shape in lying if patch.kind == kind]

    def lay(looks: Mapping[GroundKind, Callable[[Sketch, Shape, Generator], None]]) -> None:
        for patch, shape in lying:
            if patch.kind in looks:
                looks[patch.kind](sketch, shape, luck_of(patch.name))

    lay({"field": field})
    lay({"hill": hill})
    tracks(sketch, ways("track"), luck)
    _roads(sketch, ways("road"), luck)
    lay({"paving": _paving, "rubble": _rubble, "sludge": _sludge})
    railways(sketch, ways("railway"), luck)
    lay({"wood": wood, "orchard": orchard, "ruin": ruin, "trench": trench})
    for patch, shape in lying:
        if patch.difficult:
            sketch.lines(dashes(edges(inset(shape, 0.04)), 0.45, 0.5), mix(EARTH, HAZARD, 0.5), 0.06)


def _wash_size(table: Table) -> tuple[int, int]:
    inch = WASH / max(table.width, table.depth)
    return max(2, round(table.width * inch)), max(2, round(table.depth * inch))


def _clouds(size: tuple[int, int], coarsest: int, luck: Generator) -> Points:
    """Noise about zero, blotchy at every size from `coarsest` pixels down."""
    total = np.zeros(size)
    for octave in range(4):
        cell = max(1, coarsest / 2.6**octave)
        greys = luck.integers(256, size=(int(size[0] / cell) + 2, int(size[1] / cell) + 2, 1)).repeat(3, 2)
        stretched = pygame.transform.smoothscale(pygame.surfarray.make_surface(greys), size)
        total += (pygame.surfarray.pixels_red(stretched) / 128 - 1) * 0.62**octave
    return total


def _earth(table: Table, luck: Generator) -> Surface:
    size = _wash_size(table)
    land = LANDS[table.land]
    broad, fine = land.stains
    colours = np.full((*size, 3), land.soil, float)
    for stain, coarsest, spread in ((broad, 44, 0.3), (fine, 26, -0.35)):
        colours += np.clip(_clouds(size, coarsest, luck)[..., None] + spread, 0, 0.85) * (stain - colours)
    return pygame.surfarray.make_surface(colours + luck.normal(0, 1.2, (*size, 1)))


def _light(table: Table, shown: list[Shown], luck: Generator) -> Surface:
    """Grime everywhere, gloom at the foot of each wall, and lamplight under windows."""
    size = _wash_size(table)
    scale = np.array([size[0] / table.width, -size[1] / table.depth])
    layer = Surface(size, 0, 32)
    standing = [each.piece for each in shown if each.piece.base < 0.5]
    for piece in standing:
        if piece.kind == "building":
            for lamp in dashes(south_edges(piece.shape, 0.6), 3.5, 0)[:, 0]:
                middle = (lamp - (0, 0.45)) * scale + (0, size[1])
                pygame.draw.circle(layer, (0, 255, 0), middle.tolist(), 0.75 * scale[0])
    for piece in standing:
        for index, ring in enumerate(shapes.rings(piece.shape)):
            pygame.draw.polygon(layer, (0 if index else 255, 0, 0), (ring * scale + (0, size[1])).tolist())
    soft = pygame.surfarray.array3d(pygame.transform.box_blur(pygame.transform.box_blur(layer, 3), 2)) / 255
    gloom = np.clip(soft[..., 0] * 0.62 + _clouds(size, 16, luck) * 0.075 + 0.04, 1e-3, 1)
    glow = soft[..., 1] * 0.5
    share = (glow / (glow + gloom))[..., None]
    picture = Surface(size, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(picture)[:] = share * LAMP + (1 - share) * (14, 14, 28)
    pygame.surfarray.pixels_alpha(picture)[:] = 255 * np.minimum(gloom + glow, 1)
    return picture


def _stones(sketch: Sketch, middles: Points, size: float, colour: Colour, luck: Generator) -> None:
    stones = lumps(middles, size, luck)
    sketch.patches(stones + np.array([0.3, -0.35]) * size, darker(EARTH, 0.45))
    sketch.patches(stones[::2], colour)
    sketch.patches(stones[1::2], darker(colour, 0.18))


def _litter(sketch: Sketch, earth: Shape, land: Earth, luck: Generator) -> None:
    area = min(earth.area, 6000)
    bare = area / 8 if land.overgrown else area
    green = area * 6 if land.overgrown else area
    sketch.lines(shapes.cracks(strewn(earth, bare / 50, luck), 0.32, luck), darker(land.soil, 0.3))
    heaps = strewn(earth, bare / 45, luck).repeat(7, 0)
    grit = np.concatenate([heaps + luck.normal(0, 0.42, heaps.shape), strewn(earth, bare / 9, luck)])
    _stones(sketch, grit, 0.15, (106, 100, 112), luck)
    clumps = strewn(earth, green / 55, luck).repeat(5, 0)
    roots = (clumps + luck.normal(0, 0.38, clumps.shape)).repeat(5, 0)
    blades = np.stack([roots, roots + luck.uniform(-0.19, 0.19, roots.shape)], 1)
    sketch.lines(blades[::2], land.tufts, 0.05)
    sketch.lines(blades[1::2], darker(land.tufts, 0.2), 0.05)


def _run_off(road: Polygon, whole: Polygon) -> Polygon:
    """A road that ends at the table's edge carries on past it, with no kerb across its end."""
    corners = shapely.get_coordinates(road.exterior)
    outward = np.isclose(corners, whole.bounds[2:]) * 3 - np.isclose(corners, 0) * 3
    longer = Polygon(corners + outward, list(road.interiors))
    # A road that merely runs along the edge keeps its width.
    return longer if longer.is_valid and longer.area < road.area + 10 * shapes.thickness(road) else road


def _roads(sketch: Sketch, roads: list[Polygon], luck: Generator) -> None:
    """All at once, so that kerbs and markings stop at junctions."""
    network = shapely.union_all(roads)
    if network.is_empty:
        return
    sketch.fill(network, lighter(EARTH, 0.12))
    surface = inset(network, 0.16)
    sketch.lines(dashes(edges(inset(network, 0.08)), 1, 0.06), darker(EARTH, 0.3), 0.14)
    sketch.fill(surface, ASPHALT)
    straights = [run for road in roads for run, _ in shapes.runs(road)]
    lanes = [Polygon(run.box(0, 0, run.length, run.width)) for run in straights]
    for run, lane in zip(straights, lanes, strict=True):
        ends = np.array([(-run.length / 2, 0), (run.length / 2, 0)])
        tracks = run.at([ends + np.array([0, run.width * share]) for share in (-0.33, -0.15, 0.15, 0.33)])
        sketch.lines(within(tracks, inset(surface, 0.3)), darker(ASPHALT, 0.13), 0.3)
        crossing = [
            other for way, other in zip(straights, lanes, strict=True)
            if abs(way.along @ run.along) < 0.5 and other.distance(lane) < 0.01
        ]  # fmt: skip
        middle = inset(network, run.width * 0.47)
        for other in crossing:
            middle -= inset(other, -0.8)
        sketch.lines(dashes(within(run.at([ends]), middle), 1.7, 0.5), mix(ASPHALT, HAZARD, 0.6), 0.11)
    sketch.lines(edges(inset(network, 0.42)), lighter(ASPHALT, 0.15), 0.05)
    sketch.lines(within(shapes.cracks(strewn(surface, 60, luck), 0.3, luck), surface), darker(ASPHALT, 0.5))
    drains = strewn(inset(surface, 0.8), 24, luck)
    for radius, shade in ((0.36, darker(ASPHALT, 0.5)), (0.29, lighter(ASPHALT, 0.1)), (0.17, ASPHALT)):
        sketch.discs(drains, radius, shade)


def _paving(sketch: Sketch, shape: Shape, luck: Generator) -> None:
    sketch.fill(shape, lighter(CONCRETE, 0.08))
    yard = inset(shape, 0.14)
    sketch.fill(yard, CONCRETE)
    slabs(sketch, yard, shapes.axes_of(shape).along, CONCRETE, 2, luck)
    sketch.lines(dashes(edges(inset(shape, 0.5)), 1.2, 0.62), mix(CONCRETE, HAZARD, 0.36), 0.08)
    spills = strewn(inset(yard, 1.2), yard.area / 40, luck).repeat(4, 0)
    sketch.patches(lumps(spills + luck.uniform(-0.4, 0.4, spills.shape), 0.55, luck, 12), (16, 16, 30, 34))
    sketch.lines(
        within(shapes.cracks(strewn(yard, yard.area / 25, luck), 0.3, luck), yard), darker(CONCRETE, 0.35)
    )


def _rubble(sketch: Sketch, shape: Shape, luck: Generator) -> None:
    sketch.fill(shape, (98, 88, 92, 120))
    sketch.fill(inset(shape, 0.45), (108, 98, 100, 110))
    area = shape.envelope.area
    _stones(sketch, strewn(inset(shape, 0.2), area * 7, luck), 0.14, (112, 106, 116), luck)
    _stones(sketch, strewn(inset(shape, 0.35), area * 1.2, luck), 0.26, (132, 98, 90), luck)
    starts = strewn(inset(shape, 0.9), area / 4, luck)
    beams = np.stack([starts, starts + luck.uniform(-0.6, 0.6, starts.shape)], 1)
    sketch.lines(beams, (46, 38, 44), 0.1)
    _stones(sketch, strewn(inset(shape, 0.6), area * 0.9, luck), 0.42, (124, 122, 134), luck)


def _sludge(sketch: Sketch, shape: Shape, luck: Generator) -> None:
    ooze: Colour = (54, 88, 80)
    sketch.fill(shape, (44, 48, 54))
    # Rounded, so that even a rough outline holds a pool.
    bend = min(0.9, shapes.thickness(shape) / 3)
    pool = shape.buffer(-0.18 - bend, 4).buffer(bend, 4)
    sketch.fill(pool, darker(ooze, 0.42))
    sketch.fill(pool & moved(pool, 0.12, -0.14), ooze)
    for depth in (1, 2, 3):
        sketch.fill(pool.buffer(-0.38 * depth, 4), mix(ooze, (88, 128, 92), depth * 0.2))
    sketch.lines(dashes(edges(pool.buffer(-0.55, 2)), 0.9, 0.6), lighter(ooze, 0.22))
    bubbles = strewn(inset(pool, 0.35), shape.area * 0.8, luck)
    sketch.discs(bubbles, 0.1, (128, 164, 124))
    sketch.discs(bubbles + np.array([0.015, -0.015]), 0.05, ooze)
