"""Range, sight, cover, saves, the sharing of dice, and the forecast."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon, box

from sim.dice.exact import chances
from sim.engine.game import Play
from sim.engine.luck import luck
from sim.games.massed.odds import forecast
from sim.games.massed.rules.fighting.aiming import Arcs, Share
from sim.games.massed.rules.fighting.firing import Fire, by_target
from sim.games.massed.wording import line_for
from sim.table.rays import Obstacles
from sim.table.terrain import Ground, Piece
from tests.games.massed.armies import (
    ARMOURED,
    BOSSES,
    GUARD,
    HEAVY,
    KIT,
    MOB,
    TANK,
    battle,
    blue,
    fire,
    play,
    red,
)

ONE = red("A", 1, 50, 10)
SPARE = blue("Spare", 1, 190, 190)  # so that the game goes on
RIFLES = KIT.weapons["rifles"]


def patch(kind, *bounds):
    return Ground(kind.capitalize(), box(*bounds), kind)


def kills(*things, faces, weapon="rifles", **setup):
    return play(battle(*things, SPARE, **setup), fire("A", weapon, B=1), *faces)[0].units["B"].stands[0].lost


def test_the_stock_stands():
    def row(kind):
        guns = [(each.range, each.dice, each.to_hit, each.save) for each in kind.weapons]
        return kind.move, kind.save, kind.assault, guns, kind.morale

    assert [row(KIT.profiles[each]) for each in (GUARD, HEAVY, MOB, BOSSES, ARMOURED, TANK)] == [
        (10, 0, 0, [(50, 1, 5, 0)], 4),
        (10, 0, 0, [(75, 2, 5, -1)], 4),
        (10, 0, 1, [(50, 1, 5, 0)], 4),
        (10, 6, 4, [(50, 2, 5, -2)], 4),
        (10, 5, 2, [(50, 1, 5, 0)], 2),
        (20, 3, 2, [(75, 1, 5, -2), (75, 1, 5, -1)], 4),
    ]


def test_range_is_from_centre_to_centre():
    assert fire("A", B=1).refusal(battle(ONE, blue("B", 1, 50, 60))) is None
    too_far = fire("A", B=1).refusal(battle(ONE, blue("B", 1, 50, 60.01)))
    assert too_far == "B is 50.1 cm away; the range of the rifles is 50 cm."


@pytest.mark.parametrize(
    ("thing", "blocker"),
    [
        (Piece("Barn", box(49.9, 20, 60, 25), 5), "Barn"),
        (Piece("Barn", box(50.1, 20, 60, 25), 5), None),
        (Piece("Kerb", box(40, 20, 60, 25), 1), None),
        (Piece("Bridge", box(40, 20, 60, 25), 6, 5), None),
        (patch("wood", 40, 20, 60, 39.9), "Wood"),
        (patch("wood", 40, 20, 60, 40.1), None),
        (patch("ruin", 40, 10.1, 60, 20), "Ruin"),
        (patch("ruin", 40, 9.9, 60, 20), None),
        (patch("rubble", 40, 20, 60, 30), None),
        (blue("Screen", 5, 50, 25), None),
    ],
)
def test_one_ray_decides_sight(thing, blocker):
    refusal = fire("A", B=1).refusal(battle(ONE, blue("B", 1, 50, 40), thing))
    assert refusal == (blocker and f"B is out of sight, behind {blocker}.")


@pytest.mark.parametrize(
    ("kind", "sixes", "needs"), [("road", "off", 5), ("wood", "off", 6), ("wood", "on", 6), ("ruin", "on", 6)]
)
def test_to_hit(kind, sixes, needs):
    things, options = (ONE, blue("B", 1, 50, 40), patch(kind, 40, 35, 60, 45)), {"six_always_hits": sixes}
    assert [kills(*things, faces=[face], options=options) for face in (needs - 1, needs)] == [False, True]


def test_hard_cover_can_put_a_hit_out_of_reach_but_not_a_counter():
    state, events = play(battle(ONE, blue("B", 1, 50, 40), patch("ruin", 40, 35, 60, 45)), fire("A", B=1))
    assert events[-1].line.text == "1 die would need 7+ in hard cover"
    assert (state.units["B"].models, state.units["B"].counters) == (1, 1)


@pytest.mark.parametrize(
    ("firer", "weapon", "target", "needs"),
    [(GUARD, "rifles", ARMOURED, 5), (HEAVY, "heavy weapons", ARMOURED, 6), (TANK, "battle cannon", TANK, 5)],
)
def test_saves(firer, weapon, target, needs):
    things = red("A", 1, 50, 10, kind=firer), blue("B", 1, 50, 40, kind=target)
    assert [kills(*things, faces=[5, face], weapon=weapon) for face in (needs - 1, needs)] == [True, False]


def test_a_save_that_cannot_be_made_is_not_rolled():
    things = red("A", 1, 50, 10, kind=HEAVY), blue("B", 1, 50, 40, kind=BOSSES)
    assert kills(*things, faces=[5], weapon="heavy weapons")


def test_the_nearest_fall_first_and_the_unseen_never():
    wall = Piece("Wall", box(52, 38, 80, 38.5), 5)
    state = battle(red("A", 5, 44, 10), blue("B", 6, 54, 40, tested=True), wall)
    one, _ = play(state, fire("A", B=1), 6)
    assert [each.lost for each in one.units["B"].stands] == [True] + [False] * 5
    every, events = play(state, fire("A", B=5), *[6] * 5)
    assert [each.lost for each in every.units["B"].stands] == [True] * 3 + [False] * 3
    assert events[-1].line.text.endswith("Only 3 such stands could be hit")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (fire("A", B=3, C=2), "A has 4 dice of rifles, not 5."),
        (fire("A", B=-1, C=5), "A share is at least one die, not -1."),
        (fire("A"), "Aim some of A's dice at a target first."),
        (fire("A", "rifle", B=1), "A has no rifle. Did you mean rifles?"),
        (fire("A", Late=1), "Late is on your own side."),
        (fire("B", A=1), "B is not a unit of Red, whose go it is."),
        (fire("Late", B=1), "Late is on advance orders, and shoots in the advance fire phase."),
        (fire("Fast", B=1), "Fast is on charge orders, and does not shoot."),
        (fire("Done", B=1), "Done has had its go."),
    ],
)
def test_refusals(command, reason):
    own = red("Late", 1, 70, 10, order="advance"), red("Fast", 1, 75, 10, order="charge")
    done = red("Done", 1, 80, 10, done=("first fire",))
    state = battle(red("A", 4, 50, 10), *own, done, blue("B", 4, 50, 40), blue("C", 4, 50, 50))
    assert command.refusal(state) == reason


def test_a_stand_can_give_its_die_only_to_a_target_that_it_reaches():
    state = battle(red("A", 4, 100, 10), blue("B", 1, 49, 10), blue("C", 1, 100, 40))
    assert fire("A", C=2, B=2).refusal(state) is None
    assert fire("A", B=3).refusal(state).startswith("Only 2 spare dice of rifles can reach B, not 3.")


@given(
    st.lists(st.sets(st.sampled_from("XYZ")), min_size=1, max_size=5),
    st.lists(st.sampled_from("XYZ"), max_size=4),
)
def test_spare_dice_agree_with_trying_every_way(reaches, wanted):
    arcs = Arcs(battle(ONE, SPARE), ONE)
    arcs.dice = {RIFLES: [sorted(each) for each in reaches]}
    arcs.pool = {RIFLES: len(reaches)}
    asked = Counter(wanted)
    ways = [way for way in map(Counter, product(*([*each, None] for each in reaches))) if way >= asked]
    if ways:
        shares = [Share(name, "rifles", 1) for name in wanted]
        assert arcs.spare(shares, "X", RIFLES) == max(way["X"] for way in ways) - asked["X"]


def test_close_combat_keeps_other_fire_out_and_its_own_in():
    state = battle(red("A", 1, 50, 37), red("C", 1, 50, 10), blue("B", 1, 50, 40), blue("D", 1, 60, 40))
    assert fire("A", B=1).refusal(state) is None
    assert fire("A", D=1).refusal(state) == "A is in close combat, and can shoot only at B."
    assert fire("C", B=1).refusal(state) == "B is in close combat with A."


def test_the_forecast_is_what_play_gives_over_every_fall_of_the_dice():
    target = blue("B", [MOB, MOB, ARMOURED], 50, 40, tested=True)
    state = battle(red("A", [GUARD, HEAVY], 50, 10), target, SPARE, patch("wood", 40, 35, 48, 45))
    command = Fire("A", (Share("B", "rifles", 1), Share("B", "heavy weapons", 2)))

    def losses(cup):
        command.run(trial := Play(state, cup.dice, line_for))
        return 3 - trial.state.units["B"].models

    played = chances(losses)
    found = forecast(state, state.units["A"], target, by_target(state.units["A"], command.shares)["B"])
    assert len(played) > 2
    assert found.losses == pytest.approx([float(played.get(many, 0)) for many in range(len(found.losses))])


@pytest.mark.parametrize("seed", range(3))
def test_rays_agree_with_shapely_and_are_the_same_both_ways(seed):
    ring = box(20, 20, 50, 50).difference(box(28, 28, 42, 42))
    shapes = [ring, Point(70, 30).buffer(9), Polygon([(50, 60), (90, 62), (88, 90), (70, 68), (52, 88)])]
    starts, ends = np.random.default_rng(seed).uniform(0, 100, (2, 25, 2))
    seen = Obstacles(shapes).clear(starts, ends)
    assert (seen == Obstacles(shapes).clear(ends, starts).T).all() and 0.2 < seen.mean() < 0.9
    for (row, start), (column, end) in product(enumerate(starts), enumerate(ends)):
        ray = LineString([start, end])
        assert seen[row, column] != any(
            it.intersects(ray) and not it.intersects(ray.boundary) for it in shapes
        )


def test_every_attack_die_and_save_counts_toward_luck():
    state = battle(red("A", 3, 50, 10), blue("B", 6, 50, 40, kind=ARMOURED), SPARE)
    _, events = play(state, fire("A", B=3), 5, 6, 1, 2, 6)
    assert luck(events, 0)[:3] == (5, 3, pytest.approx(3 * 1 / 3 + 2 * 2 / 3))
