"""The table's picture says what the terrain is."""

from math import inf
from typing import get_args

import numpy as np
import pygame
import pytest
import shapely

from sim.draw.areas import draw_area
from sim.draw.camera import Camera
from sim.draw.pen import Pen
from sim.draw.scatter.bands import draw_scatter
from sim.draw.terrain import draw_terrain, tag_rects
from sim.files.scenario import load_scenario, shipped_scenarios
from sim.table.table import Table
from sim.table.terrain import Piece, PieceKind

VIEW = (20, 20, 480, 480)
TWO_DICE = [max(0, 6 - abs(total - 7)) / 36 for total in range(13)]
STEPS = Table(
    48, 48, tuple(Piece(f"{top} high", shapely.box(top * 4 - 8, 30, top * 4, 38), top) for top in (3, 6, 9))
)
BRIDGE = Table(48, 48, (Piece("Bridge", shapely.box(10, 20, 38, 24), 9, 8.75, kind="walkway"),))


def blank(table):
    pygame.font.init()
    return Pen(pygame.Surface((520, 520), 0, 32)), Camera(table, VIEW)


def drawn(table, cut=inf):
    pen, camera = blank(table)
    draw_terrain(pen, camera, cut)
    return pen, camera


def lightness(pen, camera, point, reach=15):
    x, y = map(round, camera.to_screen(point))
    return np.median(
        pygame.surfarray.array3d(pen.surface)[x - reach : x + reach, y - reach : y + reach].mean(2)
    )


def test_higher_is_lighter():
    pen, camera = drawn(STEPS)
    shades = [lightness(pen, camera, point) for point in ((24, 10), (8, 34), (20, 34), (32, 34))]
    assert min(np.diff(shades)) > 20


def test_a_taller_piece_casts_a_longer_shadow():
    (pen, camera), bare = drawn(STEPS), drawn(Table(48, 48, ()))
    low, tall = (lightness(*bare, (x, 28.2), 3) - lightness(pen, camera, (x, 28.2), 3) for x in (9, 33))
    assert tall > low + 10


def test_the_cut_removes_upper_floors_and_their_tags():
    whole, cut = drawn(BRIDGE), drawn(BRIDGE, 6)
    assert lightness(*whole, (15, 22)) > 150 > 90 > lightness(*cut, (15, 22))
    assert len(tag_rects(*whole)) == 1
    assert tag_rects(*cut, 6) == []


def test_the_scatter_map_is_centred_on_the_aim():
    pen, camera = blank(Table(48, 48, ()))
    draw_scatter(pen, camera, (18, 30), TWO_DICE)
    painted = np.argwhere(pygame.surfarray.array3d(pen.surface).any(2))
    assert painted.mean(0) == pytest.approx(camera.to_screen((18, 30)), abs=1.5)
    assert np.ptp(painted[:, 0]) / 2 / camera.inch == pytest.approx(12.5, abs=0.6)


def test_an_area_keeps_its_hole():
    pen, camera = blank(BRIDGE)
    draw_area(pen, camera, shapely.box(10, 10, 40, 40) - shapely.box(20, 20, 30, 30), (255, 255, 255), 0.5)
    assert lightness(pen, camera, (15, 15)) > 100
    assert lightness(pen, camera, (25, 25)) == 0


@pytest.mark.parametrize("walkable", [True, False])
def test_every_kind_draws_on_awkward_shapes(walkable):
    awkward = [
        shapely.box(1, 1, 1.05, 1.05),
        shapely.box(3, 1, 3.02, 30),
        shapely.Polygon([(6, 1), (20, 1), (6, 1.5)]),
        shapely.Point(20, 20).buffer(6) - shapely.Point(20, 20).buffer(4),
        shapely.box(40, 40, 200, 200),
    ]
    pieces = [
        Piece(kind, shape, 3, 2.75, walkable, kind) for kind in get_args(PieceKind) for shape in awkward
    ]
    assert lightness(*drawn(Table(48, 48, tuple(pieces))), (44, 44)) > 0


@pytest.mark.parametrize("name", [each.id for each in shipped_scenarios() if each.game == "skirmish"])
def test_a_shipped_table_stays_in_its_view_and_its_tags_stay_apart(name):
    pen, camera = drawn(load_scenario(name).table)
    painted = np.argwhere(pygame.surfarray.array3d(pen.surface).any(2))
    assert (painted.min(), painted.max()) == (20, 499)
    tags = tag_rects(pen, camera)
    assert tags
    assert all(len(tag.collidelistall(tags)) == 1 for tag in tags)
