"""What the table shows agrees with the rules."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
import shapely

from sim.dice.rolls import Roll
from sim.draw.terrain.ground import sketch_patches
from sim.draw.terrain.levels import luck_of
from sim.draw.terrain.sketch import Sketch
from sim.engine.events import Event, Line, TurnBegan
from sim.engine.history import History
from sim.files.scenario import load_scenario
from sim.games.massed.bot import Bot
from sim.games.massed.draw.figures import look_of
from sim.games.massed.draw.sight import sight_of
from sim.games.massed.draw.traces import verdicts
from sim.games.massed.draw.trays import tray_of
from sim.games.massed.files.kit import stock_kit
from sim.games.massed.game import MASSED, set_up
from sim.games.massed.rules.events import PassedOver
from sim.games.massed.rules.fighting.sight import seen_between
from sim.games.massed.rules.turn.turn import Orders
from sim.games.massed.rules.units import Profile, Weapon
from sim.table.table import Table
from sim.table.terrain import Ground


@pytest.fixture(scope="module")
def orchards():
    return set_up(load_scenario("kessel-orchards"))


@pytest.mark.parametrize(
    "shift", [(0, 0), (-5, 11), (20, 28)], ids=["in the open", "in an orchard", "midway"]
)
def test_the_lit_ground_is_what_the_unit_could_shoot_at(orchards, shift):
    unit = orchards.units["Baker"]
    unit = unit.at(unit.points + shift)
    field = orchards.field
    points = np.random.default_rng(1).uniform((0, 0), (120, 110), (1500, 2))
    points = points[~shapely.intersects_xy(field.walls(1), *points.T)]
    away = seen_between(field, unit.points, points).min(0)
    lit = shapely.intersects_xy(sight_of(field, unit).seen, *points.T)
    clear_cut = abs(away - 50) > 0.05
    assert (lit == (away <= 50))[clear_cut].all() and 100 < lit.sum() < 1200


def test_the_trays_of_units_that_mingle_do_not_overlap(orchards):
    able = orchards.units["Able"]
    baker = orchards.units["Baker"].at(able.points + np.array([7.5, 1.5]))
    state = replace(orchards, units={**orchards.units, "Baker": baker})
    assert tray_of(state, able).disjoint(tray_of(state, baker))
    for unit in able, baker:
        assert shapely.intersects_xy(tray_of(state, unit), *unit.points.T).all()


def test_a_unit_cut_in_two_keeps_one_tray(orchards):
    able = orchards.units["Able"]
    able = able.at(able.points + np.repeat([(0, 20), (0, 0)], 5, 0))
    assert tray_of(replace(orchards, units={"Able": able}), able).geom_type == "Polygon"


def test_a_look_follows_from_the_profile():
    looks = {name: look_of(each)[:3] for name, each in stock_kit().profiles.items()}
    assert looks["guard heavy weapons"] == ("foot", "heavy", False)
    assert looks["armoured infantry"] == ("foot", "rifle", True)
    assert look_of(Profile("nest", move=0, weapons=(Weapon("guns", dice=3),)))[:2] == ("dug in", "heavy")
    assert look_of(Profile("riders", 30, assault=1, weapons=(Weapon("pistols", 15),)))[:2] == (
        "bike",
        "blade",
    )


def test_units_with_no_target_are_passed_over_with_a_word_that_lasts_only_that_turn(orchards):
    history = History(MASSED, orchards, 1)
    for side in 0, 1:
        history.play(Orders(tuple((each.name, "first fire") for each in orchards.army(side))))
    while history.state.turn == 1:
        history.play(Bot().decide(history.state).command)
    events = history.events
    (passed,) = (each for each in events if isinstance(each, PassedOver) and each.side == 1)
    assert "Jackal" in passed.units and passed.line.text.endswith("have no target in range and in sight")
    assert isinstance(events[-1], TurnBegan)
    assert verdicts(events[:-1])["Jackal"][0] == "No target" and not verdicts(events)


def test_pinned_and_acts_do_not_stay_into_the_next_turn():
    def check(name, verdict):
        return Event("suppression.effect", actor=name, roll=Roll((4,)), line=Line(name, verdict))

    events = [check("Able", "Pinned"), TurnBegan("massed.turn", turn=2), check("Baker", "Acts")]
    assert verdicts(events[:1])["Able"][0] == "Pinned"
    assert list(verdicts(events)) == ["Baker"]


def test_a_trench_is_hard_cover_and_a_hill_or_a_field_is_none():
    state = set_up(load_scenario("gallows-ridge"))
    assert state.table.land == "moor"
    assert state.field.cover(np.array([(38, 66), (28, 56), (30, 34)], float)).tolist() == [2, 0, 0]


def test_a_table_is_grass_by_default_and_an_orchard_is_soft_cover(orchards):
    assert orchards.table.land == "grass"
    assert orchards.field.cover(np.array([(99.0, 54)])).tolist() == [1]


@pytest.mark.parametrize(
    "shape",
    [
        shapely.box(2, 2, 2.1, 2.1),
        shapely.box(-20, 4, 30, 4.2),
        shapely.Point(5, 5).buffer(4) - shapely.Point(5, 5).buffer(2),
    ],
)
def test_each_kind_of_ground_can_be_drawn_in_an_awkward_shape(shape):
    for kind in "orchard", "trench", "field", "hill", "track", "railway":
        sketch = Sketch()
        sketch_patches(sketch, Table(10, 10, ground=(Ground("Patch", shape, kind),)), luck_of(kind))
        picture = pygame.Surface((100, 100), 0, 32)
        sketch.paint(picture, (0, 100), 10)
        assert pygame.surfarray.array3d(picture).any() or kind == "hill"
