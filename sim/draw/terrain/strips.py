"""Narrow and small pieces: walkways, walls, barricades, containers, pipes, pillars and ladders."""

import numpy as np
import shapely
from numpy.random import Generator

from sim.draw.terrain import shapes
from sim.draw.terrain.levels import Shown
from sim.draw.terrain.paints import (
    BRICK,
    HAZARD,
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
from sim.draw.terrain.shapes import Axes, edges, hatching, inset, moved, runs, thickness, within
from sim.draw.terrain.sketch import Sketch
from sim.draw.terrain.solids import block, no_footing, outlined, railing, raised, sunken
from sim.draw.theme import mix
from sim.table.terrain import Ladder


def walkway(sketch: Sketch, shown: Shown, _: Generator) -> None:
    piece, colour = shown.piece, at_height(shown.piece.top)
    level = [other for other in shown.touching if other.walkable and abs(other.top - piece.top) < 0.01]
    joins = shapely.union_all([other.shape.buffer(0.02, 1) for other in level])
    # It is carried over the parapet of each roof that it meets, so that the way on looks open.
    deck: shapes.Shape = piece.shape
    for other in level:
        if other.kind != "walkway" and (piece.shape & other.shape).area < 0.05:
            sill = shapely.line_merge(piece.shape.boundary & other.shape.buffer(0.02, 1)).simplify(0.05)
            deck |= sill.buffer(0.9, cap_style="flat") & other.shape
    if level:
        joins |= (deck - piece.shape).buffer(0.02, 1)
    deck = inset(inset(deck, -0.03), 0.03).simplify(0.02)
    sketch.fill(inset(deck, -0.05) - joins, OUTLINE)
    inside = outlined(sketch, deck)
    sketch.fill(inside, darker(colour, 0.12))
    sketch.fill(deck & inset(joins, 0.03) if level else joins, darker(colour, 0.12))
    for run, share in runs(deck):
        slats = run.ribs(0.3)
        sketch.lines(within(slats, share & inside), darker(colour, 0.42), 0.07)
        sketch.lines(within(run.ribs(2.4), share & inside), lighter(colour, 0.12), 0.16)
    for depth, shade in ((0.24, darker(colour, 0.45)), (0.13, None)):
        rails = edges(inset(deck, depth))
        rails = within(rails, deck - inset(joins, -0.15)) if level else rails
        if shade:
            sketch.lines(rails, shade, 0.07)
        else:
            railing(sketch, rails, colour)
    no_footing(sketch, shown, inside, colour)


def wall(sketch: Sketch, shown: Shown, luck: Generator) -> None:
    # Brick, so that a ruin's walls stand out from its floors.
    colour = darker(at_height(shown.piece.top, BRICK, 0.7), 0.02 * min(shown.piece.top, 9))
    top = block(sketch, shown, colour)
    raised(sketch, top, colour if shown.piece.walkable else darker(colour, 0.1), 0.04)
    for run, share in runs(shown.piece.shape):
        sketch.lines(within(run.ribs(luck.uniform(1, 1.4)), share & top), darker(colour, 0.45), 0.05)
    if shown.piece.walkable:
        sunken(sketch, inset(top, 0.25) if thickness(top) > 0.9 else shapely.Polygon(), colour)
    elif thickness(top) > 0.55:
        no_footing(sketch, shown, inset(top, 0.14), colour)


def barricade(sketch: Sketch, shown: Shown, luck: Generator) -> None:
    """Painted concrete, or sandbags if it is broad or curved."""
    shape = shown.piece.shape
    bags = thickness(shape) > 0.6 or len(shape.exterior.coords) > 10
    colour = at_height(shown.piece.top + 1, OCHRE, 0.6)
    top = block(sketch, shown, colour)
    sketch.fill(top, darker(colour, 0.55) if bags else (44, 44, 52))
    for run, share in runs(shape):
        if not bags:
            sketch.fill(shapes.stripes(share & top, 0.22, run.along + run.turned().along), HAZARD)
            continue
        count, rows = min(60, max(1, round(run.length / 0.7))), min(8, max(1, round(run.width / 0.4)))
        long, wide = run.length / count, run.width / rows
        sacks = [
            run.box(
                (i + 0.5 * (1 + row % 2)) * long - run.length / 2,
                (row + 0.5) * wide - run.width / 2,
                long - 0.08,
                wide - 0.07,
                min(long, wide) / 6,
            )
            for row in range(rows)
            for i in range(-1, count)
        ]
        sketch.fill(
            shapes.together(sacks).buffer(0) & share & top,
            lighter(colour, luck.uniform(0, 0.1)),
        )


def container(sketch: Sketch, shown: Shown, luck: Generator) -> None:
    """A ribbed freight box, a braced crate if it is small and square, or a drum if it is round."""
    piece, axes = shown.piece, shown.axes
    crate = axes.length < 2.6 and axes.width > 0.7 * axes.length
    colour = at_height(
        piece.top, pick(luck, OCHRE, SAND) if crate else pick(luck, RUST, TEAL, STEEL, OCHRE, RUST), 0.66
    )
    top = block(sketch, shown, colour)
    raised(sketch, top, lighter(colour, 0.08), 0.05)
    lid = inset(top, min(0.16, thickness(top) / 4))
    if lid.is_empty:
        return
    sunken(sketch, lid, darker(colour, 0.06), 0.05)
    inner = shapes.axes_of(lid, axes.along)
    if shapes.is_round(piece.shape):
        sketch.discs(inner.at((inner.length / 5, 0)), inner.width / 9, darker(colour, 0.5))
    elif crate:
        corners = inner.box(0, 0, inner.length, inner.width)[::2]
        sketch.lines(within(corners[[[0, 2], [1, 3]]], lid), lighter(colour, 0.14), 0.13)
    else:
        ribs = inner.ribs(0.33)
        sketch.lines(within(ribs, inset(lid, 0.07)), darker(colour, 0.33), 0.1)
        sketch.lines(within(ribs + inner.along * 0.09, inset(lid, 0.07)), lighter(colour, 0.14), 0.04)
    if piece.shape.area > 3:
        no_footing(sketch, shown, lid, colour)


def pipe(sketch: Sketch, shown: Shown, luck: Generator) -> None:
    piece = shown.piece
    colour = at_height(piece.top, pick(luck, STEEL, RUST, TEAL), 0.4)
    inside = outlined(sketch, piece.shape)
    bore = thickness(inside)
    sketch.fill(inside, darker(colour, 0.45))
    for depth, shade in ((0.13, darker(colour, 0.18)), (0.26, colour), (0.42, lighter(colour, 0.35))):
        sketch.fill(moved(inset(inside, bore * depth), -bore * depth * 0.4, bore * depth * 0.4), shade)
    for run, share in runs(piece.shape):
        flanges = within(run.ribs(1.7), share)
        sketch.lines(flanges, OUTLINE, 0.32)
        sketch.lines(within(flanges, inside), lighter(colour, 0.22), 0.19)
    if piece.walkable and bore > 1:
        tread = inset(inside, bore * 0.28)
        sketch.fill(tread, colour)
        sketch.lines(hatching(tread, 0.3, shown.axes.along), darker(colour, 0.35), 0.06)


def pillar(sketch: Sketch, shown: Shown, _: Generator) -> None:
    """A column, or a chimney if it is round and cannot be stood on."""
    piece = shown.piece
    colour = at_height(piece.top, SAND, 0.2)
    top = block(sketch, shown, colour)
    raised(sketch, top, colour)
    size = thickness(top)
    if shapes.is_round(piece.shape) and not piece.walkable:
        for depth, shade in ((0.16, mix(colour, RUST, 0.85)), (0.36, (52, 44, 52)), (0.5, OUTLINE)):
            sketch.fill(inset(top, size * depth), shade)
    else:
        sunken(sketch, inset(top, size * 0.35), darker(colour, 0.15), 0.05)
        if size > 0.8:
            no_footing(sketch, shown, inset(top, size * 0.35), colour)


def ladder(sketch: Sketch, steps: Ladder, outward: shapes.Points) -> None:
    """Drawn leaning out from the edge that it climbs."""
    axes = Axes(np.array(steps.at) + outward * 0.2, outward, 1.25, 0.56)
    rails = axes.at([[(-0.62, side), (0.62, side)] for side in (-0.28, 0.28)])
    sketch.patches(axes.box(0, 0, 1.36, 0.8, 0.05), (*OUTLINE[:3], 215))
    sketch.lines(axes.ribs(0.25), (214, 190, 116), 0.075)
    sketch.lines(rails, (236, 212, 134), 0.09)
