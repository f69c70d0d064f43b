from dataclasses import replace
from itertools import combinations

import pygame
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pygame import FRect, Surface

from sim.draw.areas import draw_area
from sim.draw.camera import Camera
from sim.draw.dice import dice_height, draw_dice
from sim.draw.icons import ICONS, draw_icon
from sim.draw.labels import Labels
from sim.draw.marks import dashes
from sim.draw.pen import Pen
from sim.draw.scatter.distances import within
from sim.draw.theme import CREAM, INK, ON_TARGET
from sim.draw.tokens import draw_token
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.section import slices
from sim.games.skirmish.draw.side import Cutaway, draw_cutaway
from sim.games.skirmish.draw.side_view import Beam, draw_side_view
from sim.games.skirmish.draw.traces import draw_traces, fates
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.orbit.events import Aimed
from sim.table.table import Table
from sim.table.terrain import Piece
from tests.games.skirmish.games import blue, game, play, red


def blank(width=100, height=100):
    return Pen(Surface((width, height), pygame.SRCALPHA))


@given(st.lists(st.tuples(st.integers(-20, 320), st.integers(-20, 220)), min_size=1, max_size=8))
def test_labels_stay_inside_and_off_each_other(points):
    pen, token = blank(300, 200), FRect(130, 80, 40, 40)
    labels = Labels(pen, pen.area)
    labels.avoid(token)
    placed = [labels.add("Sheltered", point, CREAM, INK, clear=10) for point in points]
    assert all(rect and pen.area.contains(rect) for rect in placed)
    assert not any(one.colliderect(other) for one, other in combinations([token, *placed], 2))


@pytest.mark.parametrize(("keep", "drawn"), [(Labels.leave_open, True), (Labels.avoid, False)])
def test_a_tag_is_drawn_over_a_blast_but_not_over_a_model(keep, drawn):
    pen = blank()
    labels = Labels(pen, pen.area)
    labels.fix(FRect(40, 40, 20, 20), "3", CREAM, INK, 11)
    keep(labels, FRect(30, 30, 40, 40))
    labels.draw()
    assert bool(pen.surface.get_bounding_rect()) == drawn


@pytest.mark.parametrize(("foes", "green"), [([1], True), ([0], False)])
def test_a_foes_aim_is_not_green(foes, green):
    pen, state = blank(), game(red("Ann", 5, 5))
    board = SkirmishBoard(pen, Camera(state.table, pen.area), state)
    board.foes = foes
    draw_traces(board, [Aimed("landing.check", aim=(20, 20, 0), dice=2)])
    assert bool(pygame.mask.from_threshold(pen.surface, ON_TARGET, (30, 30, 30)).count()) == green


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_as_many_pips_as_its_face(face):
    pen = blank()
    pen.surface.fill(CREAM)
    draw_dice(pen, [face], (10, 10), 40, room=80)
    assert len(pygame.mask.from_threshold(pen.surface, INK, (30, 30, 30)).connected_components(8)) == face


@pytest.mark.parametrize("count", [1, 2, 7, 15])
def test_dice_stay_in_the_room_given(count):
    pen = blank(200, 200)
    rect = draw_dice(pen, [6] * count, (10, 10), 24, room=70)
    assert rect.width <= 70.01
    assert rect.height == pytest.approx(dice_height(count, 24, 70))
    assert rect.inflate(3, 3).contains(pen.surface.get_bounding_rect(128))


def test_the_sides_differ_in_shape():
    outlines = []
    for side in (0, 1):
        pen = blank()
        draw_token(pen, (50, 50), 30, side, "leader")
        outlines.append(pen.surface.get_bounding_rect(200))
    circle, hexagon = outlines
    assert abs(circle.height - circle.width) <= 1
    assert hexagon.height > hexagon.width + 5


def test_every_icon_is_its_own_and_an_unknown_name_is_a_ganger():
    def drawn(name):
        pen = blank(24, 24)
        draw_icon(pen, name, (12, 12), 20, CREAM)
        return pygame.image.tobytes(pen.surface, "RGBA")

    assert len({drawn(name) for name in ICONS}) == len(ICONS)
    assert drawn("quartermaster") == drawn("ganger")


def test_a_long_line_is_dashed_only_where_it_shows():
    assert 5 < len(dashes(blank(), [(-50_000, 50), (50_000, 50)])) < 15


def test_within_counts_the_inch_that_reaches_the_share():
    assert [within([0.5, 0.1, 0.3, 0.1], share) for share in (0.5, 0.51, 0.9, 1)] == [0, 1, 2, 3]


def test_the_side_view_shows_space_under_a_walkway():
    def view(*pieces):
        pen = blank(380, 170)
        draw_side_view(pen, pen.area, Table(20, 20, pieces), (0, 10), (20, 10))
        return [pen.surface.get_at((200, y)) for y in range(170)]

    shape = shapely.box(5, 9, 15, 11)
    empty, walkway = view(), view(Piece("Span", shape, 6, 5.75, kind="walkway"))
    assert walkway[:60] != empty[:60]
    assert walkway[60:] == empty[60:]
    assert view(Piece("Block", shape, 6))[130] != empty[130]


def test_only_pieces_beyond_the_cut_are_behind_it():
    table = Table(20, 20, (Piece("North", shapely.box(2, 11, 6, 13), 3),))
    assert [part[1:] for part in slices(table, (0, 10), (20, 10), behind=True)] == [(2, 6)]
    assert not slices(table, (20, 10), (0, 10), behind=True)


def test_a_sliver_of_an_area_may_cross_the_edge_of_the_view():
    sliver = (41.32669723770929, 6.709214269082277), (41.490811691, 6.909188309), (41.155032047, 6.500039629)
    area = shapely.MultiPolygon([shapely.box(20, 20, 28, 40), shapely.Polygon(sliver)])
    for step in range(40):
        pen = blank(200, 200)
        camera = Camera(Table(48, 48), (0, 0, 200, 200))
        bottom = camera.to_table((0, 208))[1]
        draw_area(pen, replace(camera, shift=(0, 6.51 + step / 100 - bottom)), area, CREAM, 1)
        assert pen.surface.get_at((100, 100)).a


@pytest.mark.parametrize("penetrating", [False, True])
def test_a_blasts_dome_stops_at_a_wall_that_shelters(penetrating):
    state = game(red("Ash", 2, 2), blue("Zed", 2, 20), Piece("Wall", shapely.box(13, 8, 13.3, 16), 3))

    def behind_the_wall(radius):
        pen = blank(380, 170)
        at = 12, 12, 0
        draw_cutaway(pen, pen.area, state, Cutaway.through(at, Beam(at, radius, penetrating, False)))
        return pen.surface.get_at((236, 146))

    assert (behind_the_wall(3) != behind_the_wall(0.5)) == penetrating


def test_a_webbed_fighter_is_tagged_as_webbed_and_not_just_pinned():
    state = game(red("Ash", 5, 5, weapons=("web pistol",)), blue("Zed", 5, 8), phase="shooting")
    outcome = play(state, Shoot("Ash", "Zed", "web pistol"), 6, 6)
    assert fates(outcome.events) == {"Zed": ["hit", "webbed"]}
