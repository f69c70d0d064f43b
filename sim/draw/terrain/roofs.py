"""Pieces with broad tops: buildings, tanks, pads, canopies, floors and rock."""

import math

import numpy as np
import shapely
from numpy.random import Generator
from shapely import Polygon

from sim.draw.terrain import shapes
from sim.draw.terrain.fittings import fit_out
from sim.draw.terrain.levels import Shown
from sim.draw.terrain.paints import (
    HAZARD,
    LAMP,
    MOSS,
    OCHRE,
    OUTLINE,
    RUST,
    SAND,
    STEEL,
    TEAL,
    at_height,
    darker,
    lighter,
    pick,
)
from sim.draw.terrain.shapes import Shape, edges, hatching, inset, moved, spokes, thickness, within
from sim.draw.terrain.sketch import Sketch
from sim.draw.terrain.solids import (
    block,
    no_footing,
    railing,
    raised,
    slabs,
    south_edges,
    sunken,
    wall_depth,
    windows,
)
from sim.draw.theme import Colour, mix


def building(sketch: Sketch, shown: Shown, luck: Generator) -> None:
    piece = shown.piece
    colour = at_height(piece.top, pick(luck, STEEL, SAND, TEAL, STEEL), 0.12)
    top = block(sketch, shown, colour)
    windows(sketch, shown, luck)
    if not piece.walkable:
        _pitched(sketch, shown, top, at_height(piece.top, pick(luck, RUST, TEAL, RUST), 0.42))
        return
    raised(sketch, top, lighter(colour, 0.2))
    # A band of paint on the parapet tells one building from the next.
    fronts = south_edges(inset(top, 0.12), 0.7)
    trim = shapes.dashes(fronts[shapes.lengths(fronts) > 3], 5, 0.4)
    sketch.lines(trim, mix(colour, pick(luck, RUST, TEAL, OCHRE), 0.9), 0.2)
    deck, felt = inset(top, min(0.26, thickness(top) / 5)), darker(colour, 0.05)
    sunken(sketch, deck, felt)
    slabs(sketch, inset(deck, 0.1), shown.axes.along, felt, 1.3, luck)
    fit_out(sketch, shown, deck, colour, luck)


def _pitched(sketch: Sketch, shown: Shown, top: Shape, colour: Colour) -> None:
    """Corrugated slopes, which plainly cannot be stood on."""
    if top.is_empty:
        return
    if shapes.is_round(shown.piece.shape):
        _dome(sketch, top, colour)
        return
    axes = shapes.axes_of(top, shown.axes.along)
    bays = min(12, max(1, round(axes.width / 5)))
    slope = axes.width / bays / 2
    north_west = np.dot(axes.turned().along, (-0.6, 1)) > 0
    for index in range(2 * bays):
        across = (index + 0.5) * slope - axes.width / 2
        side = Polygon(axes.box(0, across, axes.length + 1, slope)) & top
        shade = lighter(colour, 0.12) if index % 2 == north_west else darker(colour, 0.2)
        sketch.fill(side, shade)
        sketch.lines(within(axes.ribs(0.3), side), darker(shade, 0.22), 0.07)
    ridges = within(axes.turned().ribs(slope)[::2], inset(top, 0.03))
    sketch.lines(ridges, darker(colour, 0.5), 0.3)
    sketch.lines(ridges, lighter(colour, 0.35), 0.16)


def _dome(sketch: Sketch, top: Shape, colour: Colour, steepness: float = 1.2) -> None:
    reach = shapes.widest_circle(top).length
    for step in range(10):
        share = step / 10
        cap = moved(inset(top, reach * share**1.5), -0.42 * reach * share**1.5, 0.46 * reach * share**1.5)
        light = (share - 0.45) * 0.75 * steepness
        sketch.fill(cap, lighter(colour, light) if light > 0 else darker(colour, -light))
    middle = top.centroid.coords[0]
    if shapes.is_round(top.convex_hull) or top.area < 5 * reach**2:
        seams = np.concatenate([spokes(middle, reach * 0.2, reach * 2, 12), edges(inset(top, reach * 0.38))])
    else:
        seams = shapes.axes_of(top).ribs(1.3)
    sketch.lines(within(seams, top), (20, 22, 40, 52), 0.045)
    if top.contains(shapely.Point(middle).buffer(reach * 0.3, 2)):
        _manhole(sketch, middle, min(0.55, reach * 0.27), colour)


def _manhole(sketch: Sketch, middle: tuple[float, ...], radius: float, colour: Colour) -> None:
    for share, shade in ((1, darker(colour, 0.5)), (0.88, lighter(colour, 0.3)), (0.6, RUST), (0.38, colour)):
        sketch.discs(middle, radius * share, shade)


def tank(sketch: Sketch, shown: Shown, luck: Generator) -> None:
    piece = shown.piece
    colour = at_height(piece.top, pick(luck, TEAL, TEAL, STEEL), 0.5 if piece.shape.area < 4 else 0.24)
    top = block(sketch, shown, colour)
    if top.is_empty:
        return
    hoop = south_edges(inset(piece.shape, 0.1), 0.35) + np.array([0, wall_depth(shown) * 0.45])
    sketch.lines(
        within(hoop, inset(piece.shape, 0.12)), darker(mix(colour, RUST, 0.8), 0.2), wall_depth(shown) / 4
    )
    if not piece.walkable:
        _dome(sketch, top, colour)
        return
    # A railed walk runs round a shallow dome.
    raised(sketch, top, darker(colour, 0.2))
    reach, middle = thickness(top), top.centroid.coords[0]
    sketch.lines(within(spokes(middle, 0, reach * 9, 48), top), darker(colour, 0.4))
    if not (deck := inset(top, min(0.4, reach / 5))).is_empty:
        _dome(sketch, deck, colour, 0.7)
    railing(sketch, edges(inset(top, 0.06)), colour)


def pad(sketch: Sketch, shown: Shown, luck: Generator) -> None:
    colour = at_height(shown.piece.top)
    top = block(sketch, shown, colour)
    if top.is_empty:
        return
    sketch.fill(top, darker(colour, 0.6))
    sketch.fill(shapes.stripes(top, 0.3, (1, 0.45)), HAZARD)
    deck = inset(top, min(0.32, thickness(top) / 5))
    raised(sketch, deck, colour)
    slabs(sketch, inset(deck, 0.08), shown.axes.along, colour, 1.5, luck)
    middle, rim = shapes.widest_circle(top).coords
    reach, paint = math.dist(middle, rim), lighter(colour, 0.55)
    if top.contains(top.centroid.buffer(reach * 0.95, 4)):
        middle = top.centroid.coords[0]
    if reach > 2 and shown.piece.walkable:
        centre = shapely.Point(middle)
        sketch.fill(centre.buffer(reach * 0.6), (20, 22, 40, 60))
        sketch.fill(centre.buffer(reach * 0.62) - centre.buffer(reach * 0.58), paint)
        sketch.lines(spokes(middle, reach * 0.67, reach * 0.82, 4, math.pi / 4), paint, 0.16)
        letter = np.array([[(-1, -1.3), (-1, 1.3)], [(1, -1.3), (1, 1.3)], [(-1, 0), (1, 0)]])
        sketch.lines(letter * reach * 0.18 + middle, paint, reach * 0.085)
        corners = edges(inset(top, 0.2))[:, 0]
        lamps = corners[:: 1 + len(corners) // 13]
        sketch.discs(lamps, 0.19, OUTLINE)
        sketch.discs(lamps, 0.12, lighter(LAMP, 0.5))
    no_footing(sketch, shown, deck, colour)


def canopy(sketch: Sketch, shown: Shown, luck: Generator) -> None:
    piece = shown.piece
    colour = at_height(piece.top, pick(luck, TEAL, STEEL), 0.2)
    top = block(sketch, shown, colour)
    raised(sketch, top, lighter(colour, 0.15))
    sheet = inset(top, min(0.22, thickness(top) / 5))
    if sheet.is_empty:
        return
    axes = shapes.axes_of(sheet, shown.axes.along)
    if piece.walkable:
        sunken(sketch, sheet, colour)
        sketch.fill(shapes.stripes(inset(sheet, 0.08), 0.9, axes.along), darker(colour, 0.13))
    else:
        _pitched(sketch, shown, sheet, colour)
    if min(axes.length, axes.width) > 6:
        for across in (-axes.width / 4, axes.width / 4):
            lights = Polygon(axes.box(0, across, axes.length, 1.1)) & inset(sheet, 0.9)
            sketch.fill(inset(lights, -0.08), darker(colour, 0.5))
            sketch.fill(lights, mix(colour, (52, 96, 124), 0.7))
            sketch.lines(hatching(lights, 0.9, axes.along), lighter(colour, 0.2), 0.06)
    beams = within(axes.ribs(4.5), sheet)
    sketch.lines(beams, darker(colour, 0.45), 0.24)
    sketch.lines(beams, lighter(colour, 0.3), 0.13)
    # Caps show where the pillars stand, which matters to a ship flying in.
    for other in shown.touching:
        if other.kind == "pillar" and other.top >= piece.base:
            cap = other.shape & piece.shape
            sketch.fill(cap, OUTLINE)
            raised(sketch, inset(cap, 0.07), lighter(colour, 0.2))


def floor(sketch: Sketch, shown: Shown, luck: Generator) -> None:
    """A thin slab is a ruin's bare concrete; anything thicker is living rock."""
    piece = shown.piece
    if piece.top - piece.base >= 1:
        rock(sketch, shown, luck)
        return
    colour = at_height(piece.top, SAND, 0.25)
    top = block(sketch, shown, colour)
    raised(sketch, top, colour)
    deck = inset(top, 0.1)
    slabs(sketch, deck, shown.axes.along, colour, 1, luck)
    _wear(sketch, deck, colour, luck)
    _debris(sketch, deck, colour, luck)
    no_footing(sketch, shown, deck, colour)


def _debris(sketch: Sketch, deck: Shape, colour: Colour, luck: Generator) -> None:
    """Scorch marks and fallen brick, mostly along the edges."""
    heaps = shapes.strewn(deck - inset(deck, 0.9), min(deck.area / 2.5, 80), luck)
    if not len(heaps):
        return
    for size in (1.3, 0.8):
        soot = shapely.union_all(shapely.polygons(shapes.lumps(heaps, size, luck, 11)))
        sketch.fill(soot & deck, (34, 28, 40, 30))
    middles = heaps.repeat(9, 0) + luck.normal(0, 0.36, (len(heaps) * 9, 2))
    bricks = shapes.lumps(middles[shapely.contains_xy(inset(deck, 0.2), *middles.T)], 0.22, luck, 4)
    sketch.patches(bricks + np.array([0.05, -0.06]), darker(colour, 0.55))
    sketch.patches(bricks[::2], mix(colour, RUST, 0.6))
    sketch.patches(bricks[1::2], lighter(colour, 0.12))


def rock(sketch: Sketch, shown: Shown, luck: Generator) -> None:
    colour = at_height(shown.piece.top, SAND, 0.6)
    top = block(sketch, shown, colour)
    if top.is_empty:
        return
    sketch.fill(top, darker(colour, 0.12))
    # Facets run in from the edge to a plateau, or to a peak where there is no footing.
    reach = min(0.55, thickness(top) / 3) if shown.piece.walkable else thickness(top) * 0.72
    plateau = shapely.segmentize(inset(top, reach), 1.5)
    slopes = shapely.get_parts(shapely.constrained_delaunay_triangles(shapely.segmentize(top, 1.1) - plateau))
    if len(slopes) and not plateau.is_empty:
        outward = np.diff(
            shapely.get_coordinates(shapely.shortest_line(plateau, shapely.centroid(slopes))), axis=0
        )[::2]
        light = outward @ (-0.65, 0.75) / (np.linalg.norm(outward, axis=1) + 1e-9) + luck.normal(
            0, 0.35, len(slopes)
        )
        facets = shapely.get_coordinates(slopes).reshape(-1, 4, 2)
        tones = darker(colour, 0.38), darker(colour, 0.24), darker(colour, 0.08), lighter(colour, 0.17)
        for index, tone in enumerate(tones):
            sketch.patches(facets[np.digitize(light, (-0.6, 0, 0.6)) == index], tone)
    sketch.fill(plateau, colour)
    _wear(sketch, plateau, colour, luck)


def _wear(sketch: Sketch, deck: Shape, colour: Colour, luck: Generator) -> None:
    area, room = deck.area, inset(deck, 0.3)
    for stain in (darker(colour, 0.07), mix(colour, MOSS, 0.2)):
        sketch.patches(shapes.lumps(shapes.strewn(inset(deck, 0.7), area / 12, luck), 0.7, luck, 11), stain)
    sketch.lines(
        within(shapes.cracks(shapes.strewn(deck, area / 10, luck), 0.28, luck), deck), darker(colour, 0.36)
    )
    stones = shapes.lumps(shapes.strewn(room, area / 2, luck), 0.17, luck)
    sketch.patches(stones + np.array([0.05, -0.05]), darker(colour, 0.35))
    sketch.patches(stones, lighter(colour, 0.15))
